"""Sentences of unequal length to rectangular tensors. Lesson 02 builds these."""

from collections.abc import Sequence

import torch
from torch import Tensor

from .messages import say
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
