"""Exercises on padding, masks and softmax."""

from typing import Any

import torch
from torch import Tensor

from ..padding import make_mask, pad_batch
from ..vocab import PAD_ID
from ._judge import exercise

_LENGTHS = [[3, 1, 2], [2, 5], [4]]


def padded_states() -> list[tuple[Any, ...]]:
    """States [batch, time, 4] with rubbish on the padding, and their lengths."""
    return [(torch.randn(len(lengths), max(lengths), 4), torch.tensor(lengths)) for lengths in _LENGTHS]


def _masked_states() -> list[tuple[Any, ...]]:
    return [(states - 1, make_mask(lengths, states.shape[1])) for states, lengths in padded_states()]


@exercise(
    lambda: [([[5, 6, 7], [8]], 3), ([[2, 3, 4, 5, 6], [7, 8]], 4), ([[9, 4]], 5)],
    zeros=lambda lists, length: pad_left(lists, length).masked_fill(pad_left(lists, length) == PAD_ID, 0),
    cut=lambda lists, length: pad_left([ids[:length] for ids in lists], length),
    right=lambda lists, length: pad_batch([ids[-length:] for ids in lists], length)[0],
)
def pad_left(id_lists: list[list[int]], length: int) -> Tensor:
    return pad_batch([ids[::-1] for ids in id_lists], length)[0].flip(1)


@exercise(
    padded_states,
    plain=lambda vectors, lengths: vectors.mean(dim=1),
    divisor=lambda vectors, lengths: masked_mean(vectors, lengths) * lengths[:, None] / vectors.shape[1],
    unmasked=lambda vectors, lengths: vectors.sum(dim=1) / lengths[:, None],
)
def masked_mean(vectors: Tensor, lengths: Tensor) -> Tensor:
    return torch.stack([row[:length].mean(dim=0) for row, length in zip(vectors, lengths, strict=True)])


@exercise(
    padded_states,
    last_column=lambda states, lengths: states[:, -1],
    off_by_one=lambda states, lengths: last_real(states, lengths + 1),
    every_row=lambda states, lengths: states[:, lengths - 1],
)
def last_real(states: Tensor, lengths: Tensor) -> Tensor:
    return states[torch.arange(len(states)), lengths - 1]


@exercise(
    lambda: [(torch.randn(2, 3), 0.5), (torch.randn(3, 3), 4.0), (torch.randn(1, 5), 1.0)],
    multiplied=lambda scores, temperature: (scores * temperature).softmax(dim=1),
    after=lambda scores, temperature: scores.softmax(dim=1) / temperature,
    axis=lambda scores, temperature: (scores / temperature).softmax(dim=0),
)
def tempered(scores: Tensor, temperature: float) -> Tensor:
    return (scores / temperature).softmax(dim=1)


@exercise(
    lambda: [(states[:, :, 0].softmax(dim=1), mask) for states, mask in _masked_states()],
    short=lambda weights, mask: weights * mask,
    softmax=lambda weights, mask: (weights * mask).softmax(dim=1),
    masked_softmax=lambda weights, mask: weights.masked_fill(~mask, -torch.inf).softmax(dim=1),
    whole_batch=lambda weights, mask: weights * mask / (weights * mask).sum(),
)
def repair(weights: Tensor, mask: Tensor) -> Tensor:
    return weights * mask / (weights * mask).sum(dim=1, keepdim=True)


def _shares(values: Tensor) -> Tensor:
    return values / values.sum(dim=1, keepdim=True)


@exercise(
    lambda: [
        (torch.randn(2, 3),),
        (torch.tensor([[1000.0, 999.0], [0.0, 1.0]]),),
        (torch.randn(1, 4) - 500,),
    ],
    overflow=lambda scores: _shares(scores.exp()),
    one_maximum=lambda scores: _shares((scores - scores.max()).exp()),
    axis=lambda scores: scores.softmax(dim=0),
)
def safe_softmax(scores: Tensor) -> Tensor:
    return scores.softmax(dim=1)


@exercise(
    lambda: [pad_batch(rows) for rows in ([[2, 3, 4], [5, 6]], [[7], [2, 3, 4, 5], [8, 9]], [[4, 5]])],
    whole_row=lambda ids, lengths: ids.flip(1),
    batch_axis=lambda ids, lengths: ids.flip(0),
    unchanged=lambda ids, lengths: ids,
)
def reverse_within(ids: Tensor, lengths: Tensor) -> Tensor:
    return torch.stack([torch.cat([row[:n].flip(0), row[n:]]) for row, n in zip(ids, lengths, strict=True)])


def _none_on_padding(weights: Tensor, lengths: Tensor) -> bool:
    return bool((weights[~make_mask(lengths, weights.shape[1])] == 0).all())


@exercise(
    lambda: [
        (torch.tensor(weights), torch.tensor([3, 2]))
        for weights in (
            [[0.5, 0.25, 0.25], [0.5, 0.5, 0.0]],
            [[0.3, 0.3, 0.4000002], [0.0, 1.0, 0.0]],
            [[0.5, 0.25, 0.25], [0.5, 0.25, 0.25]],
            [[0.5, 0.5, 1.0], [0.5, 0.5, 0.0]],
        )
    ],
    padding=lambda weights, lengths: weights_are_sound(weights, torch.tensor([3, 3])),
    sums=_none_on_padding,
    exact=lambda weights, lengths: _none_on_padding(weights, lengths) and bool((weights.sum(1) == 1).all()),
)
def weights_are_sound(weights: Tensor, lengths: Tensor) -> bool:
    return _none_on_padding(weights, lengths) and torch.allclose(weights.sum(dim=1), torch.tensor(1.0))


@exercise(
    _masked_states,
    zeros=lambda states, mask: (states * mask[:, :, None]).amax(dim=1),
    unmasked=lambda states, mask: states.amax(dim=1),
)
def max_pool(states: Tensor, mask: Tensor) -> Tensor:
    return states.masked_fill(~mask[:, :, None], -torch.inf).amax(dim=1)


def _keys(mask: Tensor) -> Tensor:
    return mask[:, None, :].expand(-1, mask.shape[1], -1)


@exercise(
    lambda: [(mask,) for _, mask in _masked_states()],
    future=lambda mask: _keys(mask).triu(),
    itself=lambda mask: _keys(mask).tril(-1),
    padding=lambda mask: _keys(torch.ones_like(mask)).tril(),
    queries=lambda mask: _keys(mask).mT.tril(),
)
def causal_mask(mask: Tensor) -> Tensor:
    return _keys(mask).tril()
