"""What an exercise is: a right answer, inputs to try, and the wrong answers that people often write."""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from helpers.messages import CATALOGUE

from .uses import values_read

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
    lesson: str
    is_piece: bool  # the course goes on with it


class Unmet(Exception):
    """A stage that judges behaviour raises this, with the key of the message that says what is wrong."""


EXERCISES: dict[str, Exercise] = {}


class Lesson(NamedTuple):
    """Registers one lesson's checks."""

    number: str

    def exercise(self, answer: Function, avoid: str = "", /, **stages: Stage | Cases) -> None:
        whole = {name: stage if isinstance(stage, Stage) else Stage(stage) for name, stage in stages.items()}
        EXERCISES[answer.__name__] = Exercise(answer, whole, avoid, self.number, False)

    def piece(self, answer: Function, avoid: str = "", /, **stages: Stage | Cases) -> None:
        self.exercise(answer, avoid, **stages)
        EXERCISES[answer.__name__] = EXERCISES[answer.__name__]._replace(is_piece=True)


@cache
def pieces_in(answer: Function) -> list[str]:
    """The pieces that one of the course's answers builds on. A lesson prints them as `mine.NAME`."""
    return sorted(values_read(answer).keys() & EXERCISES.keys())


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
            exec(compile(source, "<mistake>", "exec"), names)
            wrong[mistake] = names[name]
    return wrong


def gradients(result: Tensor, inputs: Sequence[Tensor]) -> list[Tensor]:
    """The gradients of an uneven sum of `result`. They are zero where none gets through."""
    if not result.requires_grad:
        return [torch.zeros_like(tensor) for tensor in inputs]
    total = result.flatten() @ torch.arange(result.numel()).cos()
    return list(torch.autograd.grad(total, inputs, materialize_grads=True))


def with_gradients(inputs: Sequence[Any]) -> tuple[list[Any], list[Tensor]]:
    """Copies of `inputs` that record gradients, and all their tensors that do."""
    copies = [
        x.clone().requires_grad_() if torch.is_tensor(x) and x.is_floating_point() else x for x in inputs
    ]
    leaves = [x for x in copies if torch.is_tensor(x) and x.requires_grad]
    return copies, leaves + [p for x in inputs if isinstance(x, nn.Module) for p in x.parameters()]


def differentiable(cases: Cases) -> Stage:
    """The stage that compares the gradients of all that a function returns, for all that it takes."""

    def observe(answer: Function, *case: Any) -> list[Tensor]:
        inputs, leaves = with_gradients(case)
        result = answer(*inputs)
        parts = result if isinstance(result, list | tuple) else [result]
        return gradients(torch.cat([part.flatten() for part in parts]), leaves)

    return Stage(cases, observe)
