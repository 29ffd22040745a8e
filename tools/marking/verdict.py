"""From what a submission's run reported to its marks, and to notes on whatever needs the teacher's eye."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from helpers.messages import say

from .course import Item
from .handed_in import HandedIn
from .running import Limits, Result

_CAUSES = {
    "NotImplementedError": "not_attempted",
    "KeyboardInterrupt": "slow_cell",
    "MemoryError": "greedy_cell",
}
# The answer may well be right: it lacks something that the student had, or has another name.
_MISSING = ("NameError", "ImportError", "ModuleNotFoundError", "FileNotFoundError", "AttributeError")


class Verdict(NamedTuple):
    marks: dict[str, float]  # an item that is left out is the teacher's to mark
    notes: list[str]
    said: Mapping[str, str] = {}  # by item: a written answer, or why a test failed
    elsewhere: Sequence[str] = ()  # the student's text outside the answers


def _cause(error: str) -> str | None:
    return _CAUSES.get("MemoryError" if "allocate memory" in error else error.partition(":")[0])


def _explain(error: str) -> str:
    return say(f"grade.{_cause(error)}") if _cause(error) else error.removeprefix("AssertionError: ")


def judge(work: HandedIn, result: Result, items: list[Item], limits: Limits) -> Verdict:
    written, elsewhere = work.written()
    errors, marks, notes = result["errors"], {}, []
    for name, most, _ in items:
        if name in result["passed"]:
            credit = result["passed"][name]  # as in nbgrader, a test that ends in a number gives that
            if credit is None or credit is True:
                marks[name] = most
            elif credit is not False and 0 <= credit <= most:
                marks[name] = credit
            else:
                notes.append(say("grade.odd_credit", name=name, value=credit))
        elif written.get(name) == "" and (elsewhere or any(written.values())):
            notes.append(say("grade.not_found", name=name))
        elif written.get(name) == "":
            marks[name] = 0
            notes.append(say("grade.blank", name=name))
        elif name in errors and name not in written:
            marks[name] = 0
    if "stopped" in result:
        problem, name = result["stopped"]
        notes.append(say(f"grade.{problem}", name=name, **limits._asdict()))
    for step in work.steps if work.look_for else []:
        if step.kind in ("answer", "own") and (found := re.search(work.look_for, step.code)):
            notes.append(say("grade.look", name=step.name, code=found[0]))
    if any(marks.get(item.name, 0) < item.points for item in items if not item.is_written):
        notes += _doubts(work, errors)
    reasons = {name: _explain(error) for name, error in errors.items()}
    return Verdict(marks, notes, reasons | written, elsewhere)


def _doubts(work: HandedIn, errors: dict[str, str]) -> list[str]:
    """Reasons to think that points were lost to something other than a wrong answer."""
    kinds, first = {step.name: step.kind for step in work.steps}, dict[str, str]()
    for name, error in errors.items():
        is_plain_failure = kinds[name] == "test" and not error.startswith(_MISSING)
        if _cause(error) != "not_attempted" and (_cause(error) or not is_plain_failure):
            first.setdefault(error, say("grade.raised", name=name, error=_explain(error)))
    unfinished = work.unfinished() if "not_attempted" in map(_cause, errors.values()) else []
    late = work.defined_too_late(set(errors))
    cells = {"changed": work.changed, "too_late": late, "unfinished": unfinished}
    notes = [say(f"grade.{key}", name=", ".join(names)) for key, names in cells.items() if names]
    return notes + list(first.values())[:3]
