"""Mini-batches that hold little padding, and so waste little time."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from helpers.vocab import PAD_ID

_STEPS = 32_000  # in one batch, so that long texts take no more memory than short ones


def similar_length_batches(lengths: Sequence[int], batch_size: int, shuffle: bool = False) -> list[list[int]]:
    """Row numbers in batches that need little padding."""
    keys = torch.tensor(lengths, dtype=torch.float)
    if shuffle:
        keys *= 1 + 0.2 * torch.rand(len(keys))  # new batch-mates every epoch
    batches: list[list[int]] = []
    for row in keys.argsort(stable=True).tolist():
        # A far longer text starts a batch of its own, or the others would be padded to match it.
        is_full = not batches or len(batches[-1]) >= min(batch_size, _STEPS // max(lengths[row], 1))
        if is_full or lengths[row] > 2 * lengths[batches[-1][0]] + 16:
            batches.append([])
        batches[-1].append(row)
    return [batches[index] for index in torch.randperm(len(batches)).tolist()] if shuffle else batches


def padded_batches(
    rows: Sequence[Tensor], batch_size: int, shuffle: bool = False
) -> Iterator[tuple[list[int], Tensor, Tensor]]:
    """From rows [time, ...], each batch's row numbers, inputs [batch, time, ...] and lengths [batch]."""
    lengths = [len(row) for row in rows]
    for chosen in similar_length_batches(lengths, batch_size, shuffle):
        inputs = pad_sequence([rows[i] for i in chosen], batch_first=True, padding_value=PAD_ID)
        inputs = inputs.float() if inputs.is_floating_point() else inputs  # rows may be stored in less
        yield chosen, inputs, torch.tensor([lengths[i] for i in chosen])
