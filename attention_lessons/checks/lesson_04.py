"""Lesson 04: the BiLSTM with attention, and its training."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from helpers.attention import attend
from helpers.padding import make_mask, pad_batch

from .exercise import Case, Function, Stage, exercise, gradients
from .inputs import MODELS, READY_STEP, batches, padded_states, pick, step_cases
from .modules import built, layers, model_gradients, outputs


def lstm_step(x: Tensor, state: Tensor, memory: Tensor, cell: nn.LSTMCell) -> tuple[Tensor, Tensor]:
    from_token = cell.weight_ih @ x + cell.bias_ih  # [4 * hidden]
    from_state = cell.weight_hh @ state + cell.bias_hh
    i, f, g, o = (from_token + from_state).chunk(4)  # each [hidden]
    new_memory = f.sigmoid() * memory + i.sigmoid() * g.tanh()
    new_state = o.sigmoid() * new_memory.tanh()
    return new_state, new_memory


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
        packed_states, (final, _) = self.lstm(packed)  # final: [direction, batch, hidden]
        states, _ = pad_packed_sequence(packed_states, batch_first=True, total_length=time)
        query = torch.cat([final[0], final[1]], dim=1)  # [batch, 2 * hidden]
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


def lstm_parameters(embedding_dim: int, hidden_dim: int) -> int:
    block = hidden_dim * embedding_dim + hidden_dim * hidden_dim + 2 * hidden_dim
    return 2 * 4 * block


def query_from_states(states: Tensor, lengths: Tensor) -> Tensor:
    hidden = states.shape[2] // 2
    forward = states[torch.arange(len(states)), lengths - 1, :hidden]
    backward = states[:, 0, hidden:]
    return torch.cat([forward, backward], dim=1)


def _step_gradients(
    step: Function, x: Tensor, state: Tensor, memory: Tensor, cell: nn.LSTMCell
) -> list[Tensor]:
    inputs = [tensor.clone().requires_grad_() for tensor in (x, state, memory)]
    return gradients(torch.cat(step(*inputs, cell)), [*inputs, *cell.parameters()])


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


def _sizes() -> list[Case]:
    return [(2, 5), (50, 128), (7, 1), (1, 1), *(tuple(pick(range(1, 300), 2)) for _ in range(3))]


exercise(
    lstm_step,
    READY_STEP,
    shapes=step_cases,
    values=step_cases,
    gradients=Stage(lambda: step_cases()[:4], _step_gradients),
)
exercise(
    BiLSTMAttention,
    r"helpers\.models\.",
    layers=layers(MODELS),
    shapes=Stage(lambda: batches([3], [2, 2, 2]), outputs),
    values=Stage(lambda: batches([1], [2], [7]), outputs),
    padding=Stage(lambda: batches([2], extra=1) + batches([3], extra=9), outputs),
    batch_mates=Stage(lambda: batches([2, 2], [1, 3]) + batches([3, 1, 5, 3], extra=2), outputs),
    gradients=Stage(lambda: batches([2, 4]), model_gradients),
)
exercise(
    train,
    shapes=Stage(_schedules, _losses),
    values=Stage(_schedules, _losses),
    learning=Stage(_schedules, _learned),
)
exercise(lstm_parameters, r"torch\.nn\.modules\.rnn\.", values=_sizes)
exercise(query_from_states, values=padded_states)
