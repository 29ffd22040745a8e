"""From a notebook's cell to a file in my_work/."""

import sys
from importlib import import_module
from typing import Any

from helpers.messages import say

from . import kept
from .exercise import EXERCISES, Function
from .judge import Verdict, check, name_of
from .kept import LOADED, is_a_piece, mine
from .source import Source, Unreachable
from .uses import is_the_courses
from .whose import SUPERSEDED, lesson_of

_ORIGINALS: dict[str, Function] = {}  # the notebook's own objects, of which the files are copies


class _Piece(Source):
    """It takes other pieces from `mine`, and the course's tools from `helpers`."""

    def link(self, name: str, value: Any) -> bool:
        library, own = import_module("helpers"), "mine" if value is mine else name_of(value, name)
        if is_a_piece(value) or (own in _ORIGINALS and value is _ORIGINALS[own]):
            self.imports.add("from helpers import mine")
            self.blocks.append(f"{name} = mine.{own}")
        elif own in library.__all__ and getattr(library, own) is value:
            self.imports.add(f"from helpers import {own}" + f" as {name}" * (name != own))
        else:
            return super().link(name, value)
        return True


def _stored(name: str, piece: Function, passed: str) -> Verdict:
    try:
        source = _Piece(name, piece)
        said = kept.save(name, f"# {say('kept.heading', name=name, lesson=lesson_of(name))}\n\n{source}")
    except Unreachable as error:
        why = say("kept.unreachable", name=error)
    except OSError as error:
        why = say("kept.unwritable", error=error)
    except Exception:
        why = say("kept.alone")
    else:
        _ORIGINALS[name] = piece
        copied = [say("kept.copied", names=", ".join(source.from_elsewhere))] if source.from_elsewhere else []
        saved = say("kept.saved", name=name, file=kept.file_of(name).as_posix())
        return Verdict("passed", "\n".join([passed, saved, *copied, *said]))
    return Verdict("failed", f"{passed}\n{why}", "not_kept")


def _show(verdict: Verdict, *endings: str) -> None:
    from IPython.display import display

    display(Verdict(verdict.status, "\n".join([verdict.message, *endings]), verdict.mistake))


def keep(piece: Function | str) -> None:
    """Check a function or a class, or the one of this name, and show the verdict. If it passes, keep it."""
    given: Any = sys._getframe(1).f_globals.get(piece) if isinstance(piece, str) else piece
    name = piece if isinstance(piece, str) else name_of(piece)
    if name not in EXERCISES:
        return _show(Verdict("not checked", say("check.unknown", name=name)))
    SUPERSEDED.add(name)  # before the check, which may be interrupted
    if name_of(given) != name or is_the_courses(given):
        verdict = Verdict("not attempted", say("kept.undefined", name=name))
    elif (verdict := check(given)).status == "passed" and given not in LOADED:
        verdict = _stored(name, given, verdict.message)
    if verdict.status != "failed":
        SUPERSEDED.discard(name)
    if verdict.status == "passed":
        return _show(verdict)
    return _show(verdict, say("kept.earlier" if kept.kept(name) else "use.courses", name=name))


def use(function: Function) -> Function:
    """Check `function` and show the verdict. Returns it if it passes, and otherwise the course's version."""
    verdict, name = check(function), name_of(function)
    if verdict.status == "not checked":
        _show(verdict)
        return function
    is_yours = verdict.status == "passed" and not is_the_courses(function)
    _show(verdict, say("use.yours" if is_yours else "use.courses", name=name))
    return function if verdict.status == "passed" else kept.courses(name)
