"""Lesson 05: the BiGRU with attention, one sentence at a time."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from .exercise import Case, Stage, exercise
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
        states, final = self.gru(self.embedding(ids))  # [time, 2 * hidden], [2, hidden]
        query = torch.cat([final[0], final[1]])[None]  # [1, 2 * hidden]
        weights = (query @ states.T).softmax(dim=1)  # [1, time]
        context = weights @ states  # [1, 2 * hidden]
        return self.output(context), weights


def verdict(logits: Tensor, label_names: list[str]) -> tuple[str, float]:
    probabilities = logits.softmax(dim=1)[0]
    best = int(probabilities.argmax())
    return label_names[best], float(probabilities[best])


def mean_gradient(model: Any, examples: list[tuple[Tensor, Tensor]]) -> Tensor:
    model.zero_grad()
    for ids, label in examples:
        loss = cross_entropy(model(ids)[0], label) / len(examples)
        loss.backward()
    return model.output.bias.grad


def _steps() -> list[Case]:
    return [(x, state, nn.GRUCell(len(x), len(state))) for x, state, *_ in step_cases()]


def _sentences() -> list[Case]:
    return [(sizes, ids[0]) for sizes, ids, _ in batches([1], [2], [4], [11])]


def _logits() -> list[Case]:
    return [
        (torch.tensor([[2.0, -1.0]]), ["good", "bad"]),
        (torch.tensor([[0.5, 1.5]]), ["bad", "good"]),
        (torch.tensor([[0.0, 1.0, 3.0]]), ["bad", "mixed", "good"]),
        (torch.tensor([[-900.0, -3.0, -900.0]]), ["bad", "mixed", "good"]),
        (torch.tensor([[1000.0, 999.0]]), ["bad", "good"]),
        *((torch.randn(1, 5), list("abcde")) for _ in range(3)),
    ]


def _gradient_cases() -> list[Case]:
    examples = [(torch.tensor(ids), torch.tensor([y])) for ids, y in [([2, 3], 0), ([4], 1), ([5, 2, 4], 1)]]
    cases: list[Case] = [(BiGRUAttention(6, 3, 2, 2), examples[:count]) for count in (3, 2, 1, 2)]
    for model, _ in cases[1:]:
        cross_entropy(model(examples[0][0])[0], examples[1][1]).backward()  # old gradients lie there
    return cases


exercise(gru_step, READY_STEP, values=_steps)
exercise(
    BiGRUAttention,
    r"helpers\.(models|attention)\.",
    layers=layers(MODELS),
    shapes=Stage(_sentences, outputs),
    values=Stage(_sentences, outputs),
    gradients=Stage(lambda: _sentences()[2::4], model_gradients),
)
exercise(verdict, values=_logits)
exercise(mean_gradient, values=_gradient_cases)
