"""Run a learner's answer beside a right one, and beside the wrong ones that people often write."""

import inspect
import re
from dataclasses import dataclass
from typing import Any, Literal

from helpers.messages import say
from helpers.views import View, note

from .compare import TOLERANCE, Difference, difference, size
from .exercise import EXERCISES, Exercise, Function, mistakes
from .explain import explain
from .trial import Trial, trials

_COLOURS = {"passed": "#009E73", "failed": "#D55E00", "not attempted": "#888888", "not checked": "#888888"}


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Literal["passed", "failed", "not attempted", "not checked"]
    message: str
    mistake: str | None = None

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return note(self.message, _COLOURS[self.status]).html


def check(function: Function) -> Verdict:
    """Try a function or a class on many inputs. Its name says which exercise it answers."""
    name = getattr(function, "__name__", repr(function))
    if name not in EXERCISES:
        return Verdict("not checked", say("check.unknown", name=name))
    task = EXERCISES[name]
    runs = [trials(function, stage, watched=True) for stage in task.stages.values()]
    every = [trial for run in runs for trial in run]
    if all(isinstance(trial.outcome, NotImplementedError) for trial in runs[-1]):
        return Verdict("not attempted", say("check.not_attempted", name=name))
    if task.avoid and any(re.match(task.avoid, call) for trial in every for call in trial.called):
        return Verdict("failed", say("check.failed", why=say(f"{name}.shortcut")), "shortcut")

    stages = [say(f"stage.{stage}") for stage in task.stages]
    for index, (stage, run) in enumerate(zip(task.stages, runs, strict=True)):
        if failure := _smallest_failure(stage, run, trials(task.answer, task.stages[stage])):
            mistake, lines = _diagnosis(function, runs, stage, *failure)
            if len(stages) > 1:
                marks = [*(f"✓ {done}" for done in stages[:index]), f"✗ {stages[index]}"]
                lines.insert(0, " · ".join([*marks, *stages[index + 1 :]]))
            return Verdict("failed", say("check.failed", why="\n".join(lines)), mistake)
    marks = [" · ".join(f"✓ {done}" for done in stages)] if len(stages) > 1 else []
    return Verdict("passed", "\n".join([say("check.passed", name=name, count=len(every)), *marks]))


def _smallest_failure(stage: str, run: list[Trial], right: list[Trial]) -> tuple[Difference, Trial] | None:
    failures = []
    for trial, expected in zip(run, right, strict=True):
        # Wrong numbers in one result must not hide a wrong shape in the next.
        found = difference(trial.outcome, expected.outcome, 1e30 if stage == "shapes" else TOLERANCE)
        if found and trial.outcome is None:
            found = found._replace(kind="no_return")
        if found and stage == "shapes" and found.kind == "value":
            found = None
        if not found and trial.changed_input:
            found = Difference("changed_input", None, None)
        if found:
            failures.append((found, trial))
    return min(failures, key=lambda failure: size(failure[1].case), default=None)


def _behaves_like(wrong: Function, task: Exercise, runs: list[list[Trial]]) -> bool:
    pairs = (
        zip(run, trials(wrong, stage), strict=True)
        for stage, run in zip(task.stages.values(), runs, strict=True)
    )
    return not any(difference(yours.outcome, its.outcome) for stage in pairs for yours, its in stage)


def _diagnosis(
    function: Function, runs: list[list[Trial]], stage: str, found: Difference, trial: Trial
) -> tuple[str, list[str]]:
    name, task = function.__name__, EXERCISES[function.__name__]
    for mistake, wrong in mistakes(name).items():
        if _behaves_like(wrong, task, runs):
            return mistake, [say(f"{name}.{mistake}")]
    names = list(inspect.signature(getattr(task.answer, "forward", task.answer)).parameters)
    # A class is tried on its sizes and then on its inputs. `train` is given a model by its stage.
    names = ["sizes", *names[1:]][: len(trial.case)] if names[0] == "self" else names[-len(trial.case) :]
    about = [say(f"about.{stage}")] if len(task.stages) > 1 else []
    return found.kind, [*about, *explain(function, found, trial, names)]


def use(function: Function) -> Function:
    """Check `function` and show the verdict. Returns it if it passes, and otherwise the course's version."""
    from IPython.display import display

    verdict = check(function)
    if verdict.status == "not checked":
        display(verdict)
        return function
    passed = verdict.status == "passed"
    ending = say("use.yours" if passed else "use.courses", name=function.__name__)
    display(Verdict(verdict.status, f"{verdict.message}\n{ending}", verdict.mistake))
    return function if passed else EXERCISES[function.__name__].answer


def whose(*pieces: Any) -> View:
    """A line that says of each function, class or model whether it is the learner's or the course's."""
    kinds = [piece if hasattr(piece, "__name__") else type(piece) for piece in pieces]
    own = [not kind.__module__.startswith(("helpers.", "attention_lessons.")) for kind in kinds]
    names = [
        say("whose.yours" if mine else "whose.courses", name=kind.__name__)
        for kind, mine in zip(kinds, own, strict=True)
    ]
    colour = _COLOURS["passed" if all(own) else "not attempted"]
    return note(say("whose.running", names=" · ".join(names)), colour)
