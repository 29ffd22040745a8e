"""What an estimator needs of the part that turns texts into tensors, and how it goes through many texts."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from torch import Tensor

from .progress import progress_bar

_TEXTS, _CHARACTERS = 128, 30_000  # in one chunk


class Reading(NamedTuple):
    """One text, as the network takes it and as a person reads it."""

    inputs: Tensor  # [time, ...]
    tokens: list[str]
    owners: list[int]  # for each step of time, the token that gets its weight
    unknown: list[bool]  # for each token
    cut: int  # tokens that were not read


class Featurizer(Protocol):
    @property
    def max_length(self) -> int: ...

    def encode_all(self, texts: list[str]) -> tuple[list[Tensor], int]:
        """A tensor [time, ...] for each text, and how many of the texts were cut."""

    def read(self, text: str) -> Reading: ...

    def describe(self) -> dict[str, Any]:
        """What a model file must hold, beyond the settings, to make this featurizer again."""


def in_chunks(
    featurizer: Featurizer, texts: list[str], progress: bool
) -> Iterator[tuple[list[int], list[Tensor], int]]:
    """Row numbers, their tensors and how many were cut, for a few texts of similar length at a time."""
    order = sorted(range(len(texts)), key=lambda row: -len(texts[row]))
    with progress_bar("fit.reading", len(texts), progress, delay=1) as bar:
        start = 0
        while start < len(order):
            chosen = order[start : start + min(_TEXTS, _CHARACTERS // (len(texts[order[start]]) + 1) + 1)]
            start += len(chosen)
            yield chosen, *featurizer.encode_all([texts[row] for row in chosen])
            bar.update(len(chosen))
