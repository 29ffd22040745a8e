"""What a model made of one text, in a form that views can show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from .vocab import UNK_ID, Vocab

if TYPE_CHECKING:
    from torch import Tensor


@dataclass(frozen=True)
class Prediction:
    tokens: list[str]
    weights: list[float]
    unknown: list[bool]
    probabilities: dict[Any, float]  # by label name
    cut: int = 0  # tokens beyond the model's length limit
    chosen: Any = None  # the label, where that need not be the likeliest

    @classmethod
    def of(
        cls,
        tokens: list[str],
        vocab: Vocab,
        logits: "Tensor",
        weights: "Tensor",
        label_names: Sequence[Any],
    ) -> Self:
        """From a model's output for a batch of one: logits [1, classes], weights [1, time]."""
        read = tokens[: weights.shape[1]] or [vocab.tokens[UNK_ID]]
        return cls(
            tokens=read,
            weights=weights[0, : len(read)].tolist(),
            unknown=[token not in vocab for token in read],
            probabilities=dict(zip(label_names, logits[0].softmax(dim=0).tolist(), strict=True)),
            cut=max(len(tokens) - len(read), 0),
        )

    @property
    def label(self) -> Any:
        likeliest = max(self.probabilities, key=self.probabilities.__getitem__)
        return likeliest if self.chosen is None else self.chosen

    @property
    def probability(self) -> float:
        return self.probabilities[self.label]
