"""What an exercise is: a right answer, inputs to try, and the wrong answers that people often write."""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor

from helpers.messages import CATALOGUE

Function = Callable[..., Any]
Case = tuple[Any, ...]
Cases = Callable[[], list[Case]]  # may draw on PyTorch's random numbers, which are seeded


class Stage(NamedTuple):
    cases: Cases
    observe: Function | None = None  # (answer, *case) -> what is compared; by default answer(*case)


class Exercise(NamedTuple):
    answer: Function
    stages: dict[str, Stage]  # by their keys in the catalogue. The stage "shapes" ignores the numbers
    avoid: str  # a pattern for functions that would do the work for the learner, as "module.name"


EXERCISES: dict[str, Exercise] = {}


def exercise(answer: Function, avoid: str = "", /, **stages: Stage | Cases) -> None:
    whole = {name: stage if isinstance(stage, Stage) else Stage(stage) for name, stage in stages.items()}
    EXERCISES[answer.__name__] = Exercise(answer, whole, avoid)


@cache
def mistakes(name: str) -> dict[str, Function]:
    """An exercise's known wrong answers. Its lesson's TOML file gives each as an `edit` of the right one."""
    answer, wrong = EXERCISES[name].answer, {}
    right = inspect.getsource(answer)
    for mistake, about in CATALOGUE[name].items():
        if "edit" in about:
            source, names = right, dict(vars(sys.modules[answer.__module__]))
            for old, new in about["edit"].items():
                source = source.replace(old, new)
            exec(source, names)
            wrong[mistake] = names[name]
    return wrong


def gradients(result: Tensor, inputs: Sequence[Tensor]) -> list[Tensor]:
    """The gradients of an uneven sum of `result`. They are zero where none gets through."""
    if not result.requires_grad:
        return [torch.zeros_like(tensor) for tensor in inputs]
    total = result.flatten() @ torch.arange(result.numel()).cos()
    return list(torch.autograd.grad(total, inputs, materialize_grads=True))
