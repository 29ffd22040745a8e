"""Say whose code is running, from what the checks have recorded."""

import sys
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from torch import nn

from helpers.messages import say
from helpers.views import View, note, table

from ..order import place_of
from .exercise import EXERCISES
from .judge import COLOURS, PASSED, name_of
from .kept import FOLDER, LOADED, is_a_piece, kept, mine
from .uses import functions_of, is_the_courses, reads

SUPERSEDED: set[str] = set()  # pieces whose latest attempt in this kernel did not pass


def lesson_of(name: str) -> str:
    """Where a piece is written, in words."""
    lesson = EXERCISES[name].lesson
    kind = {"A": "primer", "B": "primer", "P": "project"}.get(lesson, "numbered")
    return say(f"whose.{kind}", lesson=lesson)


def _file(kind: Any) -> list[str]:
    """A kept piece's file name holds its version."""
    return [function.__code__.co_filename for function in functions_of(kind)]


def _owner(kind: Any) -> str:
    if kind in LOADED:
        name = kind.__name__
        if not (now := kept(name)) or _file(kind) != _file(now):
            return "earlier"
        return "last" if name in SUPERSEDED else "kept"
    return "courses" if is_the_courses(kind) else "yours" if kind in PASSED else "unchecked"


def _called_by(thing: Any) -> list[Any]:
    """What a function or a class would call if it ran now. A model has built its layers already."""
    is_model = isinstance(thing, nn.Module)
    kinds = type(thing).__mro__ if is_model else getattr(thing, "__mro__", [thing])
    methods: dict[str, FunctionType] = {}
    for kind in reversed(kinds):
        if not str(kind.__module__).startswith("torch"):
            methods |= {function.__name__: function for function in functions_of(kind)}
    found = [*thing.children(), *vars(thing).values()] if is_model else []
    for function in (function for name, function in methods.items() if not is_model or name != "__init__"):
        found += function.__defaults__ or ()
        for name, attribute in reads(function.__code__):
            value = function.__globals__.get(name)
            is_holder = value is mine or value is sys.modules["helpers"]
            found.append(getattr(value, attribute) if is_holder and attribute in EXERCISES else value)
    return [value for value in found if isinstance(value, nn.Module | FunctionType | type)]


def _kind(thing: Any) -> Any:
    return thing if hasattr(thing, "__name__") else type(thing)


def _with_parts(things: Sequence[Any]) -> list[Any]:
    """The kinds of these, and the pieces that they run on. The course's other tools are not looked into."""
    found = list(dict.fromkeys(things))
    for thing in found:  # the list grows as we go
        home = str(thing.__module__).partition(".")[0]
        if home in ("__main__", "my_work", "torch") or is_a_piece(_kind(thing)):
            found += [part for part in dict.fromkeys(_called_by(thing)) if part not in found]
    parts = [kind for kind in map(_kind, found) if is_a_piece(kind) or kind in PASSED]
    parts.sort(key=lambda kind: (place_of(EXERCISES[name_of(kind)].lesson), name_of(kind)))
    return list(dict.fromkeys([*map(_kind, things), *parts]))


def whose(*pieces: Any) -> View:
    """A line that says of each function, class or model whether it is the learner's or the course's."""
    kinds = _with_parts(pieces)
    owners, names = [_owner(kind) for kind in kinds], []
    for kind, owner in zip(kinds, owners, strict=True):
        lesson = lesson_of(kind.__name__) if kind in LOADED else ""
        names.append(say(f"whose.{owner}", name=name_of(kind), lesson=lesson))
    colour = COLOURS["passed" if set(owners) <= {"kept", "yours"} else "not attempted"]
    return note(say("whose.running", names=" · ".join(dict.fromkeys(names))), colour)


def my_pieces() -> View:
    """A table of all the pieces, by lesson, that says which the learner has kept so far."""
    rows: dict[str, tuple[list[str], list[str]]] = {}
    for name in sorted(mine.__dir__(), key=lambda name: place_of(EXERCISES[name].lesson)):
        rows.setdefault(EXERCISES[name].lesson, ([], []))[kept(name) is None].append(name)
    header = [say("whose.lesson"), say("whose.so_far", folder=FOLDER), say("whose.to_write")]
    return table(header, [[lesson, ", ".join(own), ", ".join(rest)] for lesson, (own, rest) in rows.items()])
