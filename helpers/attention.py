"""The one attention function behind every model in `helpers`. Lesson 03 builds it."""

import torch
from torch import Tensor

from .messages import say


def attend(query: Tensor, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Average `states` over time, weighted by how well each matches `query`.

    Takes [batch, features], [batch, time, features] and [batch, time].
    Returns the context [batch, features] and the weights [batch, time].
    """
    if not mask.any(dim=1).all():
        raise ValueError(say("model.empty_row"))
    scores = torch.einsum("bd,btd->bt", query, states)  # [batch, time]
    scores = scores.masked_fill(~mask, -torch.inf)  # padding will get exactly 0
    weights = scores.softmax(dim=1)  # along time
    context = torch.einsum("bt,btd->bd", weights, states)  # [batch, features]
    return context, weights
