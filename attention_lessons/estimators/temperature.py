"""What to divide a model's logits by, so that it is as sure as it is right on texts that it has not met."""

from collections.abc import Sequence

from torch import Tensor
from torch.nn.functional import cross_entropy

FOR_NETWORKS = [2 ** (step / 4) for step in range(13)]  # 1 to 8
FOR_COUNTS = [2 ** (step / 2) for step in range(-2, 13)]  # 0.5 to 64: naive Bayes is far surer


def best_temperature(parts: Sequence[tuple[Tensor, Tensor]], choices: list[float]) -> tuple[float, float]:
    """The lowest loss, summed over held-out (logits, targets), and the temperature that gives it."""
    losses = [sum(cross_entropy(logits / t, targets).item() for logits, targets in parts) for t in choices]
    return min(zip(losses, choices, strict=True))
