"""Lesson 04: the BiLSTM with attention, and its training."""

from typing import Any

import torch
from torch import Tensor

from helpers.models import BiLSTMAttention
from helpers.padding import pad_batch
from helpers.training import train

from .exercise import Case, Function, Lesson, Stage, Unmet
from .inputs import MODELS, READY_MODEL, batches
from .modules import built, layers, model_gradients, outputs


def _schedules() -> list[Case]:
    batch = *pad_batch([[2, 3, 4], [5, 2], [3]]), torch.tensor([1, 0, 1])
    return [(*batch, epochs, rate) for epochs, rate in [(1, 0.1), (3, 0.05), (8, 0.02)]]


def _losses(train: Function, *schedule: Any) -> Any:
    losses = train(built(BiLSTMAttention, MODELS[0]), *schedule)
    numbers = [loss for loss in losses if isinstance(loss, float)] if isinstance(losses, list) else []
    if len(numbers) > 2 and all(loss == round(loss, 6) for loss in numbers):
        raise Unmet("slip.rounded")
    if isinstance(losses, list):  # the task asks for plain numbers, so a lone tensor must not pass for one
        return [loss.detach().requires_grad_() if isinstance(loss, Tensor) else loss for loss in losses]
    return losses


def _learned(train: Function, ids: Tensor, lengths: Tensor, *rest: Any) -> Tensor:
    model = built(BiLSTMAttention, MODELS[0])
    train(model, ids, lengths, *rest)
    return model(ids, lengths)[0].detach()


lesson = Lesson("04")
lesson.piece(
    BiLSTMAttention,
    READY_MODEL,
    layers=layers(MODELS),
    shapes=Stage(lambda: batches([3], [2, 2, 2], [1, 1]), outputs),
    values=Stage(lambda: batches([1], [2], [7]), outputs),
    padding=Stage(lambda: batches([2], extra=1) + batches([3], extra=9), outputs),
    batch_mates=Stage(lambda: batches([2, 2], [1, 3]) + batches([3, 1, 5, 3], extra=2), outputs),
    gradients=Stage(lambda: batches([2, 4]), model_gradients),
)
lesson.piece(
    train,
    shapes=Stage(_schedules, _losses),
    values=Stage(_schedules, _losses),
    learning=Stage(_schedules, _learned),
)
