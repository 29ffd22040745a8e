"""Make a model as sure as it is right on texts that it has not met, and let it find a rare class."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

_DOUBT = 1.0  # in summed loss: a fit that is worse by this little cannot be told from the best


def boosts_of(targets: np.ndarray) -> np.ndarray:
    """How much each class counts: as much more as it is rarer, from a third of the commonest down."""
    rarity = np.bincount(targets).max() / np.bincount(targets)
    return np.clip(2 * rarity - 3, 1, rarity)


def best_temperature(logits: Tensor, targets: Tensor, weights: Tensor | None) -> tuple[float, float]:
    """The lowest held-out loss, and the temperature from 1 to 8 that gives it."""
    choices = [2 ** (step / 4) for step in range(13)]
    return min((cross_entropy(logits / t, targets, weights).item(), t) for t in choices)


def calibrate(logits: Tensor, targets: Tensor, boosts: np.ndarray, least: float) -> tuple[float, Tensor]:
    """The temperature, and the shift after it, for held-out logits of a model that was trained with `boosts`.

    Few rows leave the temperature in doubt, and get the highest that they allow. The shift undoes
    the boosts, and the model's habit of expecting only those rare texts that it has met.
    """
    weights = torch.tensor(boosts)[targets] / boosts[targets].mean()
    wanted, fits = weights @ one_hot(targets, len(boosts)).double(), []
    for temperature in (least * 2 ** (step / 4) for step in range(40)):
        scaled, shift = logits.double() / temperature, torch.zeros(len(boosts)).double()
        for _ in range(30 if boosts.max() > 1 else 0):
            shift += ((wanted + 1e-3) / (weights @ (scaled + shift).softmax(dim=1) + 1e-3)).log()
        loss = weights @ cross_entropy(scaled + shift, targets, reduction="none")
        fits.append((loss.item(), temperature, shift - torch.tensor(boosts).log()))
    lowest = min(loss for loss, _, _ in fits)
    return [(temperature, shift) for loss, temperature, shift in fits if loss <= lowest + _DOUBT][-1]
