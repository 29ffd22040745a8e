"""Inputs that the checks of several lessons share."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from helpers.padding import make_mask, pad_batch

from .exercise import Case, Stage
from .modules import Sizes, layers, model_gradients, outputs

READY_MODEL = r"attention_lessons\.estimators\."
READY_STEP = r"built-in\.(lstm|gru|rnn_tanh)(_cell)?$"
READY_ATTENTION = r"built-in\.scaled_dot_product_attention|torch\.nn\.modules\.transformer\."
READY_ATTENTION += r"|torch\.nn\.functional\.multi_head_attention_forward"
WORDS = ["a", "bad", "day", "good", "no", "so"]
MODELS = [(6, 2, 3, 2), (9, 4, 2, 3), (13, 3, 5, 4), (3, 1, 1, 1)]  # vocabulary, embedding, hidden, classes
# Lengths, time and features. Some are square, where a wrong axis raises no error.
BATCHES = [([1, 2], 2, 2), ([3, 1, 2], 3, 4), ([2, 5], 7, 10), ([4], 4, 6), ([2, 2, 1, 3], 4, 4), ([1], 3, 2)]
BATCHES += [([1, 1], 1, 3), ([2, 1], 2, 1)]  # a bare squeeze() fails on an axis of size 1


def pick(options: Any, count: int) -> list[Any]:
    """`count` of `options` at random, with repeats."""
    return [options[index] for index in torch.randint(len(options), (count,)).tolist()]


def random_sentences(count: int) -> list[list[str]]:
    return [pick(WORDS, length) for length in pick(range(1, 7), count)]


def padded_states() -> list[Case]:
    """States [batch, time, features] with rubbish on the padding, and their lengths."""
    cases = [(torch.randn(len(lengths), *shape), torch.tensor(lengths)) for lengths, *shape in BATCHES]
    return [*cases, (torch.tensor([[[2.0, 0.0], [0.0, 0.0], [900.0, -900.0]]]), torch.tensor([2]))]


def masks() -> list[Tensor]:
    return [make_mask(torch.tensor(lengths), time) for lengths, time, _ in BATCHES]


def id_lists(*all_lengths: list[int], length: int) -> list[Case]:
    return [([pick([0, *range(2, 20)], count) for count in lengths], length) for lengths in all_lengths]


def batches(*all_lengths: list[int], extra: int = 0) -> list[Case]:
    cases: list[Case] = []
    for sizes in MODELS:
        for lengths in all_lengths:
            rows = [pick([0, *range(2, sizes[0])], length) for length in lengths]
            cases.append((sizes, *pad_batch(rows, max(lengths) + extra)))
    return cases


def step_cases() -> list[Case]:
    """A token's vector, a state, a memory and an LSTM cell. The last has huge numbers."""
    sizes = [(1, 1), (2, 3), (4, 4), (5, 2)]
    ordinary = [(torch.randn(e), torch.randn(h), torch.randn(h), nn.LSTMCell(e, h)) for e, h in sizes]
    huge = torch.tensor([300.0, -300.0]), torch.zeros(3), torch.tensor([900.0, -900.0, 2.0])
    return [*ordinary, (*huge, nn.LSTMCell(2, 3))]


def _vectors(all_sizes: Sizes, masked: bool = False) -> list[Case]:
    cases: list[Case] = []
    for sizes in all_sizes:
        for lengths in ([2], [3, 1], [2, 4, 3], [1]):
            time = max(lengths) + masked
            x = torch.randn(len(lengths), time, sizes[0])
            allowed = make_mask(torch.tensor(lengths if masked else [time] * len(lengths)), time)[:, None]
            cases.append((sizes, x, allowed))
            if masked:  # and with a row for each query
                cases.append((sizes, x, allowed.expand(-1, time, -1).tril()))
    return cases


def attention_stages(sizes: Sizes) -> dict[str, Stage]:
    """For a layer that takes vectors and what each of them is allowed to see."""
    return {
        "layers": layers(sizes),
        "shapes": Stage(partial(_vectors, sizes), outputs),
        "values": Stage(partial(_vectors, sizes), outputs),
        "mask": Stage(partial(_vectors, sizes, True), outputs),
        "gradients": Stage(lambda: _vectors(sizes, True)[2::8], model_gradients),
    }
