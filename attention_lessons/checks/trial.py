"""Run an answer on a stage's inputs, and watch what it does."""

import io
import linecache
import random
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from types import FrameType
from typing import Any

import numpy as np
import torch

from .compare import difference
from .exercise import Case, Function, Stage
from .uses import globals_of


@dataclass
class Trial:
    case: Case  # as it was before the answer ran
    outcome: Any = None  # the result, or the exception
    expected: Any = None  # the right answer's, once they have been compared
    changed_input: bool = False
    printed: str = ""
    line: tuple[int, str] | None = None  # the answer's line that raised, or else that returned
    is_blank: bool = False  # the function that raised does nothing else
    callee: tuple[str, dict[str, Any]] | None = None  # what that line had called, and with which arguments
    called: set[str] = field(default_factory=set)


def _cases(stage: Stage) -> list[Case]:
    """Made afresh each time, since a copy of a model would lose its gradients."""
    torch.default_generator.manual_seed(0)
    random.seed(0)
    np.random.seed(0)
    return stage.cases()


def _line(frame: FrameType, number: int) -> tuple[int, str]:
    return number, linecache.getline(frame.f_code.co_filename, number).strip()


def _note_error(error: Exception, own: Any, trial: Trial) -> None:
    frames = list(traceback.walk_tb(error.__traceback__))
    if places := [place for place, (frame, _) in enumerate(frames) if frame.f_globals is own]:
        frame, number = frames[places[-1]]
        trial.line = _line(frame, number)
        trial.is_blank = set(frame.f_code.co_names) <= {"NotImplementedError", "super", "__init__"}
        if inner := frames[places[-1] + 1 :]:
            code, values = inner[0][0].f_code, inner[0][0].f_locals
            arguments = code.co_varnames[: code.co_argcount]
            trial.callee = code.co_name, {name: values.get(name) for name in arguments}


def _run(answer: Function, stage: Stage, case: Case, trial: Trial, watched: bool) -> None:
    own = globals_of(answer)

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        if event == "call":
            trial.called.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}")
        elif event == "c_call":
            trial.called.add(f"built-in.{argument.__name__}")
        elif event == "return" and frame.f_globals is own and frame.f_code.co_name != "__init__":
            trial.line = _line(frame, frame.f_lineno)

    sys.setprofile(watch if watched else None)
    try:
        trial.outcome = stage.observe(answer, *case) if stage.observe else answer(*case)
    except Exception as error:
        trial.outcome, trial.line = error, None
        _note_error(error, own, trial)
    finally:
        sys.setprofile(None)


@contextmanager
def _apart() -> Iterator[None]:
    """A check may start anywhere, even under no_grad or in another check, and must leave no trace there."""
    profiler, states = sys.getprofile(), (random.getstate(), np.random.get_state())
    sys.setprofile(None)
    try:
        with (
            torch.random.fork_rng(devices=[]),
            torch.inference_mode(False),
            torch.enable_grad(),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
        sys.setprofile(profiler)


def trials(answer: Function, stage: Stage, watched: bool = False) -> list[Trial]:
    """A trial for each case. Only a `watched` one notes what was called and which line returned."""
    found = []
    with _apart():
        for case, untouched in zip(_cases(stage), _cases(stage), strict=True):
            found.append(trial := Trial(untouched))
            with redirect_stdout(io.StringIO()) as printed:
                _run(answer, stage, case, trial, watched)
            trial.printed = printed.getvalue()
            trial.changed_input = difference(case, untouched, tolerance=0) is not None
    return found


known_trials = cache(trials)  # for the course's answers and mistakes, which never change
