"""One training loop, for any network from (inputs, lengths) to (logits, attention weights)."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.optim.swa_utils import AveragedModel

from helpers.messages import say

from .batching import padded_batches
from .calibration import best_temperature
from .progress import progress_bar

_AVERAGE_EVERY = 4  # steps; averaging after every step is slower and no better
_LEAST_GAIN = 1e-4  # in validation loss, for an epoch to count as better


class Examples(NamedTuple):
    rows: Sequence[Tensor]  # each [time, ...]
    targets: Tensor
    weights: Tensor | None = None  # of the classes


class Epoch(NamedTuple):
    epoch: int
    train_loss: float
    validation_loss: float
    validation_accuracy: float


@dataclass
class Outcome:
    network: nn.Module  # the averaged network of the best epoch, in evaluation mode
    temperature: float = 1.0  # what to divide its logits by
    history: list[Epoch] = field(default_factory=list)
    interrupted: bool = False
    best_epoch: int = 0


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


@torch.no_grad()
def logits_of(network: nn.Module, rows: Sequence[Tensor]) -> Tensor:
    """[rows, classes], on the CPU, for at least one row."""
    order, logits = [], []
    for chosen, inputs, lengths in padded_batches(rows, 128):
        order += chosen
        logits.append(network(inputs.to(device_of(network)), lengths)[0].cpu())
    return torch.cat(logits)[torch.tensor(order).argsort()]


def running_average(network: nn.Module, memory: float) -> AveragedModel:
    """Its `module` is a copy of `network` with the mean parameters of the last `memory` or so updates."""

    def blend(mean: Tensor, live: Tensor, updates: Tensor | int) -> Tensor:
        return mean.lerp_(live, 1 / min(int(updates) + 1, max(memory, 1)))

    return AveragedModel(network, avg_fn=blend).eval()


class Trainer:
    """Adam on mini-batches, with parameter averaging and early stopping."""

    def __init__(
        self,
        network: nn.Module,
        train: Examples,
        learning_rate: float,
        batch_size: int,
        least_epochs: int = 1,
    ) -> None:
        """A network may set rates of its own, in a method `parameter_groups`."""
        self.network, self.train, self.batch_size = network.train(), train, batch_size
        self.least_epochs = least_epochs
        own_groups = getattr(network, "parameter_groups", None)
        parameters = own_groups(learning_rate) if own_groups else network.parameters()
        self.optimizer = torch.optim.Adam(parameters, lr=learning_rate, fused=True)
        memory = max(least_epochs / 3, 1)  # epochs
        self.average = running_average(network, memory * len(train.rows) / batch_size / _AVERAGE_EVERY)

    def _loss(self, logits: Tensor, targets: Tensor) -> Tensor:
        if (weights := self.train.weights) is None:
            return cross_entropy(logits, targets.to(logits.device))
        # Not the weighted mean of the batch, which would undo the weights in a batch of one class.
        each = cross_entropy(logits, targets.to(logits.device), reduction="none")
        return (each * weights[targets].to(logits.device)).mean()

    def epoch(self) -> float:
        """One pass over the training rows. Returns the mean loss."""
        device, total = device_of(self.network), 0.0
        batches = padded_batches(self.train.rows, self.batch_size, shuffle=True)
        for step, (chosen, inputs, lengths) in enumerate(batches):
            self.optimizer.zero_grad()
            logits, _ = self.network(inputs.to(device), lengths)
            loss = self._loss(logits, self.train.targets[chosen])
            loss.backward()
            self.optimizer.step()
            total += loss.item() * len(chosen)
            if step % _AVERAGE_EVERY == 0:
                self.average.update_parameters(self.network)
        return total / len(self.train.rows)

    def fit(self, validation: Examples, max_epochs: int, patience: int, progress: bool) -> Outcome:
        """Train until `patience` epochs bring no lower validation loss, or until interrupted.

        No epoch before `least_epochs` counts as better than a later one.
        """
        outcome, best_loss = Outcome(self.average.module), math.inf
        try:
            with progress_bar("fit.progress", max_epochs, progress) as bar:
                for epoch in range(1, max_epochs + 1):
                    train_loss = self.epoch()
                    logits = logits_of(self.average.module, validation.rows)
                    # At its best temperature, an epoch is not marked down for mere overconfidence.
                    loss, temperature = best_temperature(logits, validation.targets, validation.weights)
                    if not math.isfinite(loss):
                        raise FloatingPointError(say("fit.diverged"))
                    accuracy = (logits.argmax(dim=1) == validation.targets).float().mean().item()
                    outcome.history.append(Epoch(epoch, train_loss, loss, accuracy))
                    if epoch <= self.least_epochs or loss < best_loss - _LEAST_GAIN:
                        best_loss, outcome.best_epoch, outcome.temperature = loss, epoch, temperature
                        outcome.network = copy.deepcopy(self.average.module)
                    bar.set_postfix_str(say("fit.accuracy", accuracy=accuracy), refresh=False)
                    bar.update()
                    if epoch - outcome.best_epoch >= patience:
                        break
        except KeyboardInterrupt:
            outcome.interrupted = True
        return outcome

    def repeat(self, first: Outcome, progress: bool) -> Outcome:
        """Train for as many epochs as were best in `first`. If interrupted, `first` stands."""
        try:
            with progress_bar("fit.again", first.best_epoch, progress) as bar:
                for _ in range(first.best_epoch):
                    if not math.isfinite(self.epoch()):
                        raise FloatingPointError(say("fit.diverged"))
                    bar.update()
        except KeyboardInterrupt:
            return replace(first, interrupted=True)
        return replace(first, network=self.average.module)
