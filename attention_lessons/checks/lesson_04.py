"""Lesson 04: the BiLSTM with attention, and its training."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from helpers.attention import attend
from helpers.padding import make_mask, pad_batch

from .exercise import Case, Function, Stage, piece
from .inputs import MODELS, batches
from .modules import built, layers, model_gradients, outputs


class BiLSTMAttention(nn.Module):
    def __init__(self, vocab_size: int, embedding_dim: int, hidden_dim: int, num_classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocab_size, embedding_dim)
        self.lstm = nn.LSTM(embedding_dim, hidden_dim, bidirectional=True, batch_first=True)
        self.output = nn.Linear(2 * hidden_dim, num_classes)

    def forward(self, ids: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        time = ids.shape[1]
        vectors = self.embedding(ids)  # [batch, time, embedding]
        packed = pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False)
        packed_states, (h_n, _) = self.lstm(packed)  # h_n: [direction, batch, hidden]
        states, _ = pad_packed_sequence(packed_states, batch_first=True, total_length=time)
        query = torch.cat([h_n[0], h_n[1]], dim=1)  # [batch, 2 * hidden]
        context, weights = attend(query, states, make_mask(lengths, time))
        return self.output(context), weights


def train(
    model: nn.Module, ids: Tensor, lengths: Tensor, targets: Tensor, epochs: int, rate: float
) -> list[float]:
    optimizer = torch.optim.Adam(model.parameters(), lr=rate)
    losses = []
    for _ in range(epochs):
        optimizer.zero_grad()
        logits, _ = model(ids, lengths)
        loss = cross_entropy(logits, targets)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses


def _schedules() -> list[Case]:
    batch = *pad_batch([[2, 3, 4], [5, 2], [3]]), torch.tensor([1, 0, 1])
    return [(*batch, epochs, rate) for epochs, rate in [(1, 0.1), (3, 0.05), (8, 0.02)]]


def _losses(train: Function, ids: Tensor, lengths: Tensor, targets: Tensor, epochs: int, rate: float) -> Any:
    losses = train(built(BiLSTMAttention, MODELS[0]), ids, lengths, targets, epochs, rate)
    if isinstance(losses, list):  # the task asks for plain numbers, so a lone tensor must not pass for one
        return [loss.detach().requires_grad_() if isinstance(loss, Tensor) else loss for loss in losses]
    return losses


def _learned(
    train: Function, ids: Tensor, lengths: Tensor, targets: Tensor, epochs: int, rate: float
) -> Tensor:
    model = built(BiLSTMAttention, MODELS[0])
    train(model, ids, lengths, targets, epochs, rate)
    return model(ids, lengths)[0].detach()


piece(
    BiLSTMAttention,
    r"helpers\.models\.",
    layers=layers(MODELS),
    shapes=Stage(lambda: batches([3], [2, 2, 2], [1, 1]), outputs),
    values=Stage(lambda: batches([1], [2], [7]), outputs),
    padding=Stage(lambda: batches([2], extra=1) + batches([3], extra=9), outputs),
    batch_mates=Stage(lambda: batches([2, 2], [1, 3]) + batches([3, 1, 5, 3], extra=2), outputs),
    gradients=Stage(lambda: batches([2, 4]), model_gradients),
)
piece(
    train,
    shapes=Stage(_schedules, _losses),
    values=Stage(_schedules, _losses),
    learning=Stage(_schedules, _learned),
)
