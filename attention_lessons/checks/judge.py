"""Run a learner's answer beside a right one, and beside the wrong ones that people often write."""

import inspect
import re
from dataclasses import dataclass
from typing import Any, Literal
from weakref import WeakSet

from helpers.messages import say
from helpers.views import note

from .compare import TOLERANCE, Difference, difference, size
from .exercise import EXERCISES, Exercise, Function, Unmet, mistakes
from .explain import explain, own_line, printed, symptom
from .slips import named_slip, thrown_away
from .trial import Trial, known_trials, trials
from .uses import globals_of, is_the_courses

COLOURS = {"passed": "#009E73", "failed": "#D55E00", "not attempted": "#888888", "not checked": "#888888"}
PASSED: WeakSet[Function] = WeakSet()
ON_TRIAL: list[str] = []  # the exercises that are being checked just now


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Literal["passed", "failed", "not attempted", "not checked"]
    message: str
    mistake: str | None = None

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return note(self.message, COLOURS[self.status]).html


def name_of(function: Any, otherwise: str | None = None) -> str:
    """Its own name, or else the name of an exercise that its notebook gives it, as to a lambda."""
    own, names = getattr(function, "__name__", otherwise or repr(function)), globals_of(function) or {}
    given = (name for name in EXERCISES if name in names and names[name] is function)
    return own if own in EXERCISES else next(given, own)


def check(function: Function) -> Verdict:
    """Try a function or a class on many inputs. Its name says which exercise it answers."""
    name = name_of(function)
    if name not in EXERCISES:
        return Verdict("not checked", say("check.unknown", name=name))
    ON_TRIAL.append(name)
    try:
        verdict = _judge(function, name, EXERCISES[name])
    finally:
        ON_TRIAL.pop()
    (PASSED.add if verdict.status == "passed" else PASSED.discard)(function)
    return verdict


def _judge(function: Function, name: str, task: Exercise) -> Verdict:
    stages, runs = [say(f"stage.{stage}") for stage in task.stages], []
    ours = re.escape(f"{task.answer.__module__}.{name}") + r"\b"
    for index, (key, stage) in enumerate(task.stages.items()):
        runs.append(run := trials(function, stage, watched=True))
        if not index and all(isinstance(t.outcome, NotImplementedError) and t.is_blank for t in run):
            return Verdict("not attempted", say("check.not_attempted", name=name))
        for pattern, words in [(task.avoid, f"{name}.shortcut"), (ours, "check.shortcut")]:
            called = (call for trial in run for call in trial.called)
            if pattern and not is_the_courses(function) and any(re.match(pattern, call) for call in called):
                return Verdict("failed", say("check.failed", why=say(words, name=name)), "shortcut")
        if failure := _smallest_failure(key, run, known_trials(task.answer, stage)):
            mistake, lines = _diagnosis(function, runs, key, *failure)
            lines += printed(failure[1])
            if len(stages) > 1:
                marks = [*(f"✓ {done}" for done in stages[:index]), f"✗ {stages[index]}"]
                lines.insert(0, " · ".join([*marks, *stages[index + 1 :]]))
            return Verdict("failed", say("check.failed", why="\n".join(lines)), mistake)
    every = [trial for run in runs for trial in run]
    lines = [say("check.passed", name=name, count=len(every))]
    lines += [" · ".join(f"✓ {done}" for done in stages)] * (len(stages) > 1)
    if loud := next((trial for trial in every if trial.printed), None):
        lines += printed(loud)
        lines += [] if "loop" in task.stages else [say("check.prints")]  # a program may report
    return Verdict("passed", "\n".join(lines))


def _smallest_failure(stage: str, run: list[Trial], right: list[Trial]) -> tuple[Difference, Trial] | None:
    failures = []
    for trial, expected in zip(run, right, strict=True):
        trial.expected = expected.outcome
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
    for stage, run in zip(task.stages.values(), runs, strict=False):
        pairs = zip(run, known_trials(wrong, stage), strict=True)
        if any(difference(yours.outcome, known.outcome) for yours, known in pairs):
            return False
    return True


def _known_mistake(function: Function, runs: list[list[Trial]], found: Difference) -> str | None:
    """One that the answer is like in every stage. Or else the only one that it is like so far."""
    task = EXERCISES[name_of(function)]
    wrongs = mistakes(name_of(function))
    so_far = [mistake for mistake, wrong in wrongs.items() if _behaves_like(wrong, task, runs)]
    if len(so_far) == 1 and found.kind == "value":  # a later stage may show a second mistake
        return so_far[0]
    every = runs + [trials(function, stage) for stage in list(task.stages.values())[len(runs) :] if so_far]
    return next((mistake for mistake in so_far if _behaves_like(wrongs[mistake], task, every)), None)


def _diagnosis(
    function: Function, runs: list[list[Trial]], stage: str, found: Difference, trial: Trial
) -> tuple[str, list[str]]:
    name, task = name_of(function), EXERCISES[name_of(function)]
    if line := thrown_away(function):
        return "thrown_away", [say("slip.thrown_away", code=line)]
    if isinstance(trial.outcome, Unmet):
        return str(trial.outcome).partition(".")[2], [say(str(trial.outcome))]
    if mistake := _known_mistake(function, runs, found):
        return mistake, [say(f"{name}.{mistake}")]
    if slip := named_slip(function, stage, found, trial):
        return slip[0], [slip[1], *[symptom(found)] * (found.kind != "value"), *own_line(trial)]
    names = list(inspect.signature(getattr(task.answer, "forward", task.answer)).parameters)
    # A class is tried on its sizes and then on its inputs. `train` is given a model by its stage.
    names = ["sizes", *names[1:]][: len(trial.case)] if names[0] == "self" else names[-len(trial.case) :]
    about = [say(f"about.{stage}")] if len(task.stages) > 1 else []
    return found.kind, [*about, *explain(found, trial, names)]
