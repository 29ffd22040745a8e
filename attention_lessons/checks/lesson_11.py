"""Lesson 11: inside a Transformer."""

import torch
from torch import Tensor

from helpers.transformer import MultiHeadAttention, TransformerBlock

from .exercise import Case, differentiable, piece
from .inputs import READY_ATTENTION, attention_stages, masks


def layer_norm(x: Tensor) -> Tensor:
    centred = x - x.mean(dim=-1, keepdim=True)
    variance = (centred**2).mean(dim=-1, keepdim=True)
    return centred / (variance + 1e-5).sqrt()


def causal_mask(mask: Tensor) -> Tensor:
    steps = torch.arange(mask.shape[1])
    not_later = steps[None, :] <= steps[:, None]  # [query time, key time]
    return not_later & mask[:, None, :]


def _vectors() -> list[Case]:
    drawn = [
        (3 * torch.randn(*shape) + 2,)
        for shape in [(2, 2), (2, 3), (3, 3, 3), (2, 4, 6), (1, 1, 4), (2, 2, 1)]
    ]
    return [*drawn, (torch.tensor([[2.0, 2.0, 2.0], [0.0, 0.002, 0.01]]),)]


piece(
    MultiHeadAttention,
    READY_ATTENTION + r"|helpers\.transformer\.MultiHeadAttention\.",
    **attention_stages([(4, 2), (6, 2), (6, 3), (8, 1), (2, 2), (1, 1)]),
)
piece(
    layer_norm,
    r"built-in\.(native_)?layer_norm",
    values=_vectors,
    gradients=differentiable(lambda: _vectors()[:-2]),
)
piece(
    TransformerBlock,
    READY_ATTENTION + r"|helpers\.transformer\.TransformerBlock\.",
    **attention_stages([(4, 2, 8), (6, 3, 5), (8, 1, 3), (3, 3, 1), (1, 1, 1)]),
)
piece(causal_mask, values=lambda: [(mask,) for mask in masks()])
