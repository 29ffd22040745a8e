"""Run an answer on a stage's inputs, and watch what it does."""

import io
import linecache
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import torch

from .compare import difference
from .exercise import Case, Function, Stage


@dataclass
class Trial:
    case: Case  # as it was before the answer ran
    outcome: Any = None  # the result, or the exception
    changed_input: bool = False
    printed: str = ""
    line: tuple[int, str] | None = None  # the answer's line that raised, or else that returned
    called: set[str] = field(default_factory=set)


def _cases(stage: Stage) -> list[Case]:
    """Made afresh each time, since a copy of a model would lose its gradients."""
    torch.default_generator.manual_seed(0)
    return stage.cases()


def _line(frame: FrameType, number: int) -> tuple[int, str]:
    return number, linecache.getline(frame.f_code.co_filename, number).strip()


def _run(answer: Function, stage: Stage, case: Case, trial: Trial, watched: bool) -> None:
    own = getattr(getattr(answer, "forward", answer), "__globals__", None)

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        if event == "call":
            trial.called.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}")
        elif event == "c_call":
            trial.called.add(f"built-in.{argument.__name__}")
        elif event == "return" and frame.f_globals is own and frame.f_code.co_name != "__init__":
            trial.line = _line(frame, frame.f_lineno)

    profiler = sys.getprofile()
    sys.setprofile(watch if watched else profiler)
    try:
        trial.outcome = stage.observe(answer, *case) if stage.observe else answer(*case)
    except Exception as error:
        trial.outcome = error
        frames = [pair for pair in traceback.walk_tb(error.__traceback__) if pair[0].f_globals is own]
        trial.line = _line(*frames[-1]) if frames else None
    finally:
        sys.setprofile(profiler)


def trials(answer: Function, stage: Stage, watched: bool = False) -> list[Trial]:
    """A trial for each case. Only a `watched` one notes what was called and which line returned."""
    found = []
    with torch.random.fork_rng(devices=[]):  # a check must not shift the lesson's random numbers
        for case, untouched in zip(_cases(stage), _cases(stage), strict=True):
            found.append(trial := Trial(untouched))
            with redirect_stdout(io.StringIO()) as printed:
                _run(answer, stage, case, trial, watched)
            trial.printed = printed.getvalue()
            trial.changed_input = difference(case, untouched, tolerance=0) is not None
    return found
