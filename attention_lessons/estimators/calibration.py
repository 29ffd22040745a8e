"""Make a model as sure as it is right on texts that it has not met, and let it find a rare class."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

_FALSE_ALARMS = 1 / 6  # the most texts of the common classes that the boosts may give to rare ones
_DOUBT = 1.5  # in summed loss: a fit that is worse by this little cannot be told from the best


def boosts_of(targets: np.ndarray) -> np.ndarray:
    """How much each class counts: as much more as it is rarer, from a third of the commonest down."""
    rarity = np.bincount(targets).max() / np.bincount(targets)
    return np.clip(2 * rarity - 3, 1, rarity)


def best_temperature(logits: Tensor, targets: Tensor, weights: Tensor | None) -> tuple[float, float]:
    """The lowest held-out loss, and the temperature from 1 to 8 that gives it."""
    choices = [2 ** (step / 4) for step in range(13)]
    return min((cross_entropy(logits / t, targets, weights).item(), t) for t in choices)


class Calibration(NamedTuple):
    temperature: float  # what to divide the logits by
    shift: np.ndarray  # what to add to them then
    boosts: np.ndarray  # what to multiply the probabilities by, to choose a label


def calibrate(logits: Tensor, targets: Tensor, boosts: np.ndarray, least: float) -> Calibration:
    """From the held-out logits of a model that was trained with `boosts`. `least` is the lowest temperature.

    Few rows leave the temperature in doubt, and get the highest that they allow. The shift undoes
    the boosts, and the model's habit of expecting only those rare texts that it has met.
    """
    weights = torch.tensor(boosts)[targets] / boosts[targets.numpy()].mean()
    wanted, fits = weights @ one_hot(targets, len(boosts)).double(), []
    for temperature in (least * 2 ** (step / 4) for step in range(40)):
        scaled, shift = logits.double() / temperature, torch.zeros(len(boosts)).double()
        for _ in range(30 if boosts.max() > 1 else 0):
            shift += ((wanted + 1e-3) / (weights @ (scaled + shift).softmax(dim=1) + 1e-3)).log()
        loss = weights @ cross_entropy(scaled + shift, targets, reduction="none")
        fits.append((loss.item(), temperature, shift.numpy() - np.log(boosts)))
    lowest = min(loss for loss, _, _ in fits)
    _, temperature, shifts = [fit for fit in fits if fit[0] <= lowest + _DOUBT][-1]

    common = logits.numpy()[boosts[targets.numpy()] == 1] / temperature + shifts
    for power in np.linspace(1, 0, 201):
        alarms = boosts[(common + power * np.log(boosts)).argmax(axis=1)] > 1
        if alarms.sum() <= _FALSE_ALARMS * len(alarms):
            break
    return Calibration(temperature, shifts, boosts**power)
