"""Lesson 06: bugs that still train."""

import torch
from torch import Tensor

from helpers.padding import make_mask, pad_batch

from .exercise import Case, exercise
from .inputs import id_lists, masks


def top_layer_query(final: Tensor) -> Tensor:
    return torch.cat([final[-2], final[-1]], dim=1)


def weights_are_sound(weights: Tensor, lengths: Tensor) -> bool:
    mask = make_mask(lengths, weights.shape[1])
    none_on_padding = bool((weights[~mask] == 0).all())
    return none_on_padding and torch.allclose(weights.sum(dim=1), torch.ones(len(weights)))


def reverse_within(ids: Tensor, lengths: Tensor) -> Tensor:
    result = ids.clone()
    for row, length in enumerate(lengths):
        result[row, :length] = ids[row, :length].flip(0)
    return result


def _final_states() -> list[Case]:
    return [(torch.randn(*shape),) for shape in [(2, 3, 2), (4, 2, 3), (6, 1, 2), (2, 1, 1), (8, 4, 4)]]


def _weights_to_judge() -> list[Case]:
    rows = [
        [[0.5, 0.25, 0.25], [0.5, 0.5, 0.0]],
        [[0.3, 0.3, 0.4000002], [0.0, 1.0, 0.0]],  # off by rounding only
        [[0.5, 0.25, 0.25], [0.5, 0.25, 0.25]],
        [[0.5, 0.25, 0.25], [0.5, 0.5, 1e-9]],
        [[0.5, 0.5, 1.0], [0.5, 0.5, 0.0]],
        [[0.5, 0.25, 0.25], [0.5, 0.48, 0.0]],
        [[0.5, 0.5, 0.5], [0.25, 0.25, 0.0]],  # right on average
        [[0.5, 0.25, 0.25], [torch.nan, torch.nan, 0.0]],
    ]
    cases: list[Case] = [(torch.tensor(weights), torch.tensor([3, 2])) for weights in rows]
    cases.append((torch.tensor([[1.0, 0.0, 1e-9, 0.0], [0.5, 0.5, 0.0, 0.0]]), torch.tensor([1, 2])))
    for mask in masks():
        cases.append((torch.randn(mask.shape).masked_fill(~mask, -torch.inf).softmax(dim=1), mask.sum(dim=1)))
    return cases


def _padded_ids() -> list[Case]:
    fixed = [pad_batch(rows) for rows in ([[2, 3, 4], [5, 6]], [[7], [2, 3, 4, 5], [8, 9]], [[4, 5]])]
    return [*fixed, *(pad_batch(*case) for case in id_lists([2], [6, 1, 3], length=8))]


exercise(top_layer_query, values=_final_states)
exercise(weights_are_sound, values=_weights_to_judge)
exercise(reverse_within, values=_padded_ids)
