"""TransformerClassifier's network: a learned query pools an encoder's states for a linear layer."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from helpers.attention import attend
from helpers.padding import make_mask

from .batching import padded_batches

_QUERY_PACE = 12  # how much faster than the linear layer the query moves; chosen on validation data
_TOP_RATE = 0.1  # of the learning rate: the pretrained layers are nearly right already


class PoolingNetwork(nn.Module):
    """Reads states [batch, time, features]. In each `window`, the marks at the two ends get no weight."""

    centre: Tensor
    spread: Tensor

    def __init__(
        self,
        features: int,
        classes: int,
        marks: tuple[int, int],
        dropout: float,
        top: nn.Module | None = None,
        window: int = 510,
    ) -> None:
        super().__init__()
        self.marks, self.top, self.window, self.dropout = marks, top, window, nn.Dropout(dropout)
        self.query = nn.Parameter(torch.zeros(features))  # so it starts as the plain mean
        self.output = nn.utils.skip_init(nn.Linear, features, classes)
        for parameter in self.output.parameters():
            nn.init.zeros_(parameter)  # few rows could not undo a random start
        self.register_buffer("centre", torch.zeros(features))
        self.register_buffer("spread", torch.ones(features))

    def pool(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        lengths, time = lengths.to(states.device), states.shape[1]
        if self.top is not None:
            real = make_mask(lengths, time).long()
            real[:, :: self.window] = 1  # a window of padding alone needs something to attend to
            parts = zip(states.split(self.window, dim=1), real.split(self.window, dim=1), strict=True)
            states = torch.cat([self.top(inputs_embeds=s, attention_mask=m)[0] for s, m in parts], dim=1)
        place = torch.arange(time, device=states.device) % self.window
        is_inside = (place >= self.marks[0]) & (place < self.window - self.marks[1])
        mask = make_mask(lengths - self.marks[1], time) & is_inside
        query = _QUERY_PACE * self.query / self.spread / len(self.query) ** 0.5
        return attend(query.expand(len(states), -1), states, mask)

    @torch.no_grad()
    def measure(self, rows: Sequence[Tensor]) -> None:
        """Find each feature's mean and spread, so that one learning rate suits any encoder."""
        self.eval()
        batches = padded_batches(rows[:: len(rows) // 2000 + 1], 32)
        contexts = torch.cat([self.pool(s.to(self.query.device), lengths)[0] for _, s, lengths in batches])
        spread = contexts.std(dim=0, correction=0)
        self.centre = contexts.mean(dim=0)
        self.spread = spread.clamp(min=max(0.1 * spread.mean().item(), 1e-3))

    def forward(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        context, weights = self.pool(states, lengths)
        return self.output(self.dropout((context - self.centre) / self.spread)), weights

    def parameter_groups(self, learning_rate: float) -> list[dict[str, Any]]:
        top = [] if self.top is None else list(self.top.parameters())
        return [
            {"params": [self.query, *self.output.parameters()]},
            {"params": top, "lr": _TOP_RATE * learning_rate},
        ]
