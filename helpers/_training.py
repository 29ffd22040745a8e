"""The mini-batch loop behind AttentionClassifier. Lesson 07 explains each technique in it."""

import copy
import math
import os
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm.auto import tqdm

from ._catalogue import say
from .models import AttentionNetwork
from .padding import similar_length_batches
from .vocab import PAD_ID, UNK_ID

_TEMPERATURES = [2 ** (step / 4) for step in range(13)]  # 1 to 8
_AVERAGE_EVERY = 4  # steps; averaging after every step is slower and no better


class Examples(NamedTuple):
    rows: list[Tensor]  # each [time, pieces]
    targets: Tensor


def _batches(
    rows: Sequence[Tensor], size: int, shuffle: bool = False
) -> Iterator[tuple[list[int], Tensor, Tensor]]:
    lengths = [len(row) for row in rows]
    for chosen in similar_length_batches(lengths, size, shuffle):
        ids = pad_sequence([rows[i] for i in chosen], batch_first=True, padding_value=PAD_ID)
        yield chosen, ids, torch.tensor([lengths[i] for i in chosen])


@torch.no_grad()
def logits_of(network: AttentionNetwork, rows: Sequence[Tensor]) -> Tensor:
    """[rows, classes], on the CPU."""
    logits = torch.empty(len(rows), network.output.out_features)
    for chosen, ids, lengths in _batches(rows, 128):
        logits[chosen] = network(ids.to(network.output.weight.device), lengths)[0].cpu()
    return logits


class Trainer:
    """Trains `network`, and keeps a running average of its parameters in `average`."""

    def __init__(
        self, network: AttentionNetwork, rate: float, batch_size: int, word_dropout: float, noise: float
    ) -> None:
        self.network, self.average = network.train(), copy.deepcopy(network).eval()
        self.batch_size, self.word_dropout, self.noise = batch_size, word_dropout, noise
        pairs = zip(network.parameters(), self.average.parameters(), strict=True)
        self.pairs = [(live, mean) for live, mean in pairs if live.requires_grad]
        self.optimizer = torch.optim.Adam([live for live, _ in self.pairs], lr=rate, fused=True)
        self.updates = 0

    def epoch(self, train: Examples) -> float:
        """One pass over `train`. Returns the mean loss."""
        device, total = self.network.output.weight.device, 0.0
        memory = max(1.0, len(train.rows) / self.batch_size / _AVERAGE_EVERY)  # about one epoch
        for step, (chosen, ids, lengths) in enumerate(_batches(train.rows, self.batch_size, shuffle=True)):
            ids = ids.masked_fill(torch.rand(ids.shape) < self.word_dropout, UNK_ID)
            vectors = self.network.embedding(ids.to(device))
            logits, _ = self.network.from_vectors(vectors + self.noise * torch.randn_like(vectors), lengths)
            loss = cross_entropy(logits, train.targets[chosen].to(device))
            self.optimizer.zero_grad()
            loss.backward()
            self.optimizer.step()
            total += loss.item() * len(chosen)
            if step % _AVERAGE_EVERY == 0:
                self.updates += 1
                for live, mean in self.pairs:
                    mean.detach().lerp_(live.detach(), 1 / min(self.updates, memory))
        return total / len(train.rows)

    def fit(
        self, train: Examples, validation: Examples, max_epochs: int, patience: int, progress: bool
    ) -> tuple[AttentionNetwork, list[dict[str, float]]]:
        """Return the averaged network of the epoch with the lowest validation loss, and the history."""
        history: list[dict[str, float]] = []
        best, best_loss, best_epoch = self.average, math.inf, 0
        hidden = not progress or bool(os.environ.get("TQDM_DISABLE"))  # tqdm's notebook bar ignores it
        bar = tqdm(total=max_epochs, desc=say("fit.progress"), leave=False, disable=hidden)
        try:
            for epoch in range(1, max_epochs + 1):
                train_loss = self.epoch(train)
                logits = logits_of(self.average, validation.rows)
                # At its best temperature, an epoch is not marked down for mere overconfidence.
                loss, temperature = min(
                    (cross_entropy(logits / t, validation.targets).item(), t) for t in _TEMPERATURES
                )
                if not math.isfinite(loss):
                    raise FloatingPointError(say("fit.diverged"))
                accuracy = (logits.argmax(dim=1) == validation.targets).float().mean().item()
                history.append(
                    {
                        "epoch": epoch,
                        "train_loss": train_loss,
                        "validation_loss": loss,
                        "validation_accuracy": accuracy,
                    }
                )
                if loss < best_loss - 1e-4:
                    best, best_loss, best_epoch = _at_temperature(self.average, temperature), loss, epoch
                bar.set_postfix_str(say("fit.accuracy", accuracy=accuracy), refresh=False)
                bar.update()
                if epoch - best_epoch >= patience:
                    break
        except KeyboardInterrupt:
            warnings.warn(say("fit.interrupted", epochs=len(history)), stacklevel=3)
        finally:
            bar.close()
        return best, history


def _at_temperature(network: AttentionNetwork, temperature: float) -> AttentionNetwork:
    network = copy.deepcopy(network)
    for parameter in network.output.parameters():
        parameter.detach().div_(temperature)
    return network
