"""Exercises on recurrent layers, gradients and scores."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ..models import BiGRUAttention
from ._judge import exercise
from ._tensors import last_real, padded_states


@exercise(
    lambda: [(2, 5), (50, 128), (7, 1)],
    one_direction=lambda embedding, hidden: lstm_parameters(embedding, hidden) // 2,
    one_bias=lambda embedding, hidden: lstm_parameters(embedding, hidden) - 8 * hidden,
    no_bias=lambda embedding, hidden: lstm_parameters(embedding, hidden) - 16 * hidden,
    three_blocks=lambda embedding, hidden: lstm_parameters(embedding, hidden) * 3 // 4,
)
def lstm_parameters(embedding_dim: int, hidden_dim: int) -> int:
    return 2 * 4 * hidden_dim * (embedding_dim + hidden_dim + 2)


@exercise(
    padded_states,
    same_end=last_real,
    last_column=lambda states, lengths: torch.cat([states[:, -1, :2], states[:, 0, 2:]], dim=1),
    swapped=lambda states, lengths: torch.cat([states[:, 0, :2], last_real(states, lengths)[:, 2:]], dim=1),
)
def query_from_states(states: Tensor, lengths: Tensor) -> Tensor:
    hidden = states.shape[2] // 2
    return torch.cat([last_real(states, lengths)[:, :hidden], states[:, 0, hidden:]], dim=1)


def _pronoun_cases() -> list[tuple[Any, ...]]:
    sentences = [["我", "爱", "你"], ["她", "不高兴"]]
    weights = torch.tensor([[0.1, 0.6, 0.3], [0.2, 0.8, 0.0]])
    return [(words, sentences, weights) for words in ({"我", "你", "她"}, {"爱"}, {"篮球"})]


def _found(words: set[str], token_lists: list[list[str]], weights: Tensor) -> list[float]:
    rows = zip(token_lists, weights.tolist(), strict=True)
    return [row[i] for tokens, row in rows for i, token in enumerate(tokens) if token in words]


@exercise(
    _pronoun_cases,
    total=lambda *case: sum(_found(*case)),
    per_token=lambda *case: sum(_found(*case)) / max(len(_found(*case)), 1),
)
def attention_on(words: set[str], token_lists: list[list[str]], weights: Tensor) -> float:
    return sum(_found(words, token_lists, weights)) / len(token_lists)


def _gru(x: Tensor, h: Tensor, cell: nn.GRUCell, mistake: str) -> Tensor:
    x_r, x_z, x_n = (cell.weight_ih @ x + cell.bias_ih).chunk(3)
    h_r, h_z, h_n = (cell.weight_hh @ h + cell.bias_hh).chunk(3)
    reset = 1 if mistake == "reset" else (x_r + h_r).sigmoid()
    update = (x_z + h_z).sigmoid()
    update = 1 - update if mistake == "update" else update
    candidate = (torch.sigmoid if mistake == "squash" else torch.tanh)(x_n + reset * h_n)
    return (1 - update) * candidate + update * h


@exercise(
    lambda: [(torch.randn(i), torch.randn(h), nn.GRUCell(i, h)) for i, h in [(2, 3), (4, 4), (5, 1)]],
    update=lambda *case: _gru(case[0], case[1], case[2], "update"),
    reset=lambda *case: _gru(case[0], case[1], case[2], "reset"),
    squash=lambda *case: _gru(case[0], case[1], case[2], "squash"),
)
def gru_step(x: Tensor, h: Tensor, cell: nn.GRUCell) -> Tensor:
    return cell(x, h)


@exercise(
    lambda: [
        (torch.tensor([[2.0, -1.0]]), ["good", "bad"]),
        (torch.tensor([[0.5, 1.5]]), ["bad", "good"]),
        (torch.tensor([[0.0, 1.0, 3.0]]), ["bad", "mixed", "good"]),
    ],
    logit=lambda logits, names: (verdict(logits, names)[0], logits.max()),
    sigmoid=lambda logits, names: (verdict(logits, names)[0], logits.max().sigmoid()),
    axis=lambda logits, names: (names[0], 1.0),
    index=lambda logits, names: verdict(logits, range(len(names))),
)
def verdict(logits: Tensor, label_names: list[str]) -> tuple[str, float]:
    return label_names[int(logits.argmax())], float(logits.softmax(dim=1).max())


def _gradient_cases() -> list[tuple[Any, ...]]:
    examples = [(torch.tensor(ids), torch.tensor([y])) for ids, y in [([2, 3], 0), ([4], 1), ([5, 2, 4], 1)]]
    return [(BiGRUAttention(6, 3, 2, 2), examples[:count]) for count in (3, 2, 1)]


@exercise(
    _gradient_cases,
    total=lambda model, examples: mean_gradient(model, examples) * len(examples),
    last=lambda model, examples: mean_gradient(model, examples[-1:]) / len(examples),
)
def mean_gradient(model: BiGRUAttention, examples: list[tuple[Tensor, Tensor]]) -> Tensor:
    loss = torch.stack([cross_entropy(model(ids)[0], label) for ids, label in examples]).mean()
    return torch.autograd.grad(loss, model.output.bias)[0]


@exercise(
    lambda: [(torch.randn(*shape),) for shape in [(2, 3, 2), (4, 2, 3), (6, 1, 2)]],
    reshaped=lambda final: final[-2:].reshape(final.shape[1], -1),
    first_layer=lambda final: top_layer_query(final[:2]),
    swapped=lambda final: top_layer_query(final[-2:].flip(0)),
)
def top_layer_query(final: Tensor) -> Tensor:
    return torch.cat([final[-2], final[-1]], dim=1)


@exercise(
    lambda: [
        (torch.randn(b, d), torch.randn(d, d), torch.randn(b, t, d)) for b, t, d in [(2, 3, 4), (3, 3, 3)]
    ],
    transposed=lambda query, matrix, states: bilinear_scores(query, matrix.T, states),
    unused=lambda query, matrix, states: bilinear_scores(query, torch.eye(len(matrix)), states),
)
def bilinear_scores(query: Tensor, matrix: Tensor, states: Tensor) -> Tensor:
    return torch.einsum("bd,de,bte->bt", query, matrix, states)
