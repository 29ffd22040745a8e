"""What the checks observe of an answer that is a class."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from .exercise import Function, Stage, Unmet, gradients, with_gradients

Sizes = Sequence[tuple[int, ...]]  # the arguments of each model that is built


def layers(sizes: Sizes) -> Stage:
    return Stage(lambda: [(each,) for each in sizes], _layers)


def _layers(kind: Function, sizes: tuple[int, ...]) -> list[list[str]]:
    model = kind(*sizes)
    found = [[f"self.{name}", str(list(own.shape))] for name, own in model.named_parameters(recurse=False)]
    for name, layer in sorted(model.named_children()):
        if shapes := [str(list(parameter.shape)) for parameter in layer.parameters()]:
            found.append([f"self.{name}", *shapes])
    return found


def _in_order(model: nn.Module) -> list[nn.Parameter]:
    """By the names of the layers, which the tasks give. In a Sequential, the names are the learner's own."""
    own = [(name, [parameter]) for name, parameter in model.named_parameters(recurse=False)]
    inside = [(name, _in_order(layer)) for name, layer in model.named_children()]
    is_named = inside and not isinstance(model, nn.Sequential)
    groups = sorted(own + inside, key=lambda group: group[0]) if is_named else own + inside
    return [parameter for _, parameters in groups for parameter in parameters]


def built(kind: Function, sizes: tuple[int, ...]) -> nn.Module:
    """A model whose parameters depend on their names alone, and are large enough to make attention uneven."""
    model = kind(*sizes)
    torch.default_generator.manual_seed(0)
    for parameter in _in_order(model):
        nn.init.uniform_(parameter, -1, 1)
    return model


def outputs(kind: Function, sizes: tuple[int, ...], *inputs: Tensor) -> Any:
    model = built(kind, sizes)
    before = torch.get_rng_state()
    result = model(*inputs)
    if not torch.equal(before, torch.get_rng_state()):
        raise Unmet("slip.random")
    return result


def model_gradients(kind: Function, sizes: tuple[int, ...], *inputs: Tensor) -> list[Tensor]:
    model = built(kind, sizes)
    copies, leaves = with_gradients(inputs)
    return gradients(model(*copies)[0], _in_order(model) + leaves)
