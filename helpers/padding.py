"""Sentences of unequal length to rectangular tensors."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ._catalogue import say
from .vocab import PAD_ID, UNK_ID


def pad_batch(id_lists: Sequence[Sequence[int]], length: int | None = None) -> tuple[Tensor, Tensor]:
    """Return ids [batch, time] and lengths [batch]. `length` pads or cuts to a fixed size."""
    if len(id_lists) == 0:
        raise ValueError(say("text.no_sentences"))
    if length is not None and length < 1:
        raise ValueError(say("text.length", length=length))
    rows = [list(ids[:length]) or [UNK_ID] for ids in id_lists]
    lengths = [len(row) for row in rows]
    time = length or max(lengths)
    return torch.tensor([row + [PAD_ID] * (time - len(row)) for row in rows]), torch.tensor(lengths)


def make_mask(lengths: Tensor, time: int) -> Tensor:
    """[batch, time]: True on real tokens, False on padding."""
    return torch.arange(time, device=lengths.device) < lengths[:, None]


def similar_length_batches(lengths: Sequence[int], batch_size: int, shuffle: bool = False) -> list[list[int]]:
    """Row numbers in batches that need little padding."""
    keys = torch.tensor(lengths, dtype=torch.float)
    if shuffle:
        keys *= 1 + 0.2 * torch.rand(len(keys))  # new batch-mates every epoch
    batches: list[list[int]] = []
    for row in keys.argsort(stable=True).tolist():
        # A far longer text starts a batch of its own, or the others would be padded to match it.
        if not batches or len(batches[-1]) == batch_size or lengths[row] > 2 * lengths[batches[-1][0]] + 16:
            batches.append([])
        batches[-1].append(row)
    return [batches[index] for index in torch.randperm(len(batches)).tolist()] if shuffle else batches
