"""The Transformer block of lessons 09 and 11. Lesson 12 loads real weights into it."""

import math

import torch
from torch import Tensor, nn


def scaled_attention(queries: Tensor, keys: Tensor, values: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
    """Contexts [..., query time, features] and weights [..., query time, key time], 0 where not `allowed`."""
    scores = queries @ keys.mT / math.sqrt(keys.shape[-1])
    weights = scores.masked_fill(~allowed, -torch.inf).softmax(dim=-1)
    return weights @ values, weights


class MultiHeadAttention(nn.Module):
    def __init__(self, features: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key = nn.Linear(features, features), nn.Linear(features, features)
        self.value, self.mix = nn.Linear(features, features), nn.Linear(features, features)

    def split(self, x: Tensor) -> Tensor:
        return x.unflatten(2, (self.heads, -1)).transpose(1, 2)  # [batch, heads, time, features / heads]

    def forward(self, x: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """x [batch, time, features], allowed [batch, 1 or time, time] -> new x, and each head's weights."""
        queries, keys, values = self.split(self.query(x)), self.split(self.key(x)), self.split(self.value(x))
        contexts, weights = scaled_attention(queries, keys, values, allowed[:, None])
        return self.mix(contexts.transpose(1, 2).flatten(2)), weights


class TransformerBlock(nn.Module):
    """Laid out as BERT's: each step is added to its input, and the sum is normalized."""

    def __init__(self, features: int, heads: int, hidden: int) -> None:
        super().__init__()
        self.attention = MultiHeadAttention(features, heads)
        self.feed_forward = nn.Sequential(nn.Linear(features, hidden), nn.GELU(), nn.Linear(hidden, features))
        self.norm_1, self.norm_2 = nn.LayerNorm(features), nn.LayerNorm(features)

    def forward(self, x: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        fetched, weights = self.attention(x, allowed)
        x = self.norm_1(x + fetched)
        return self.norm_2(x + self.feed_forward(x)), weights
