"""Lesson 05: the BiGRU with attention, one sentence at a time."""

import torch
from torch import Tensor, nn

from .exercise import Case, Stage, differentiable, exercise, piece
from .inputs import MODELS, READY_STEP, batches, step_cases
from .modules import layers, model_gradients, outputs


def gru_step(x: Tensor, h: Tensor, cell: nn.GRUCell) -> Tensor:
    x_r, x_z, x_g = (cell.weight_ih @ x + cell.bias_ih).chunk(3)
    h_r, h_z, h_g = (cell.weight_hh @ h + cell.bias_hh).chunk(3)
    r, z = (x_r + h_r).sigmoid(), (x_z + h_z).sigmoid()
    g = (x_g + r * h_g).tanh()
    return z * h + (1 - z) * g


class BiGRUAttention(nn.Module):
    def __init__(self, vocab_size: int, embedding_dim: int, hidden_dim: int, num_classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocab_size, embedding_dim)
        self.gru = nn.GRU(embedding_dim, hidden_dim, bidirectional=True)
        self.output = nn.Linear(2 * hidden_dim, num_classes)

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        states, h_n = self.gru(self.embedding(ids))  # [time, 2 * hidden], [2, hidden]
        query = torch.cat([h_n[0], h_n[1]])[None]  # [1, 2 * hidden]
        weights = (query @ states.T).softmax(dim=1)  # [1, time]
        context = weights @ states  # [1, 2 * hidden]
        return self.output(context), weights


def _steps() -> list[Case]:
    return [(x, state, nn.GRUCell(len(x), len(state))) for x, state, *_ in step_cases()]


def _sentences() -> list[Case]:
    return [(sizes, ids[0]) for sizes, ids, _ in batches([1], [2], [4], [11])]


exercise(gru_step, READY_STEP, values=_steps, gradients=differentiable(lambda: _steps()[:4]))
piece(
    BiGRUAttention,
    r"helpers\.(models|attention)\.|my_work\.attend\.",
    layers=layers(MODELS),
    shapes=Stage(_sentences, outputs),
    values=Stage(_sentences, outputs),
    gradients=Stage(lambda: _sentences()[2::4], model_gradients),
)
