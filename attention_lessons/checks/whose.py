"""Say whose code is running, from what the checks have recorded."""

import inspect
import re
from typing import Any

from helpers.messages import say
from helpers.views import View, note, table

from ..order import place_of
from .exercise import EXERCISES
from .judge import COLOURS, PASSED
from .kept import FOLDER, LOADED, kept, mine

SUPERSEDED: set[str] = set()  # pieces whose latest attempt in this kernel did not pass


def lesson_of(name: str) -> str:
    """Where a piece is written, in words."""
    lesson = EXERCISES[name].lesson
    return say(
        "whose." + {"A": "primer", "B": "primer", "P": "project"}.get(lesson, "numbered"), lesson=lesson
    )


def _is_the_courses(kind: Any) -> bool:
    return str(kind.__module__).startswith(("helpers.", "attention_lessons."))


def _owner(kind: Any) -> str:
    if kind in LOADED:
        name = kind.__name__
        if kind is not kept(name):
            return "earlier"
        return "last" if name in SUPERSEDED else "kept"
    return "courses" if _is_the_courses(kind) else "yours" if kind in PASSED else "unchecked"


def _with_parts(kinds: list[Any]) -> list[Any]:
    """These, and the pieces that their code takes from `mine`."""
    found = list(dict.fromkeys(kinds))
    for kind in found:  # the list grows as we go
        is_answer = any(kind is task.answer for task in EXERCISES.values())
        source = inspect.getsource(kind) if is_answer else LOADED.get(kind, "")
        for name in re.findall(r"\bmine\.(\w+)", re.sub("#.*", "", source)):
            if name in EXERCISES and getattr(mine, name) not in found:
                found.append(getattr(mine, name))
    return found


def whose(*pieces: Any) -> View:
    """A line that says of each function, class or model whether it is the learner's or the course's."""
    kinds = _with_parts([piece if hasattr(piece, "__name__") else type(piece) for piece in pieces])
    owners, names = [_owner(kind) for kind in kinds], []
    for kind, owner in zip(kinds, owners, strict=True):
        lesson = lesson_of(kind.__name__) if kind in LOADED else ""
        names.append(say(f"whose.{owner}", name=kind.__name__, lesson=lesson))
    colour = COLOURS["passed" if set(owners) <= {"kept", "yours"} else "not attempted"]
    return note(say("whose.running", names=" · ".join(names)), colour)


def my_pieces() -> View:
    """A table of all the pieces, by lesson, that says which the learner has kept so far."""
    rows: dict[str, tuple[list[str], list[str]]] = {}
    for name in sorted(mine.__dir__(), key=lambda name: place_of(EXERCISES[name].lesson)):
        rows.setdefault(EXERCISES[name].lesson, ([], []))[kept(name) is None].append(name)
    header = [say("whose.lesson"), say("whose.so_far", folder=FOLDER), say("whose.to_write")]
    return table(header, [[lesson, ", ".join(own), ", ".join(rest)] for lesson, (own, rest) in rows.items()])
