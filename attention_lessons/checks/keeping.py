"""From a notebook's cell to a file in my_work/."""

import sys
from importlib import import_module
from typing import Any

from helpers.messages import say

from . import kept
from .exercise import EXERCISES, Function
from .judge import Verdict, check
from .kept import LOADED, mine
from .source import Names, Source, Unreachable
from .whose import SUPERSEDED, lesson_of

_ORIGINALS: dict[str, Function] = {}  # the notebook's own objects, of which the files are copies


class _Piece(Source):
    """It takes other pieces from `mine`, and the course's tools from `helpers`."""

    def name(self, name: str, names: Names, file: str = "") -> None:
        value, library = names[name], import_module("helpers")
        own = "mine" if value is mine else getattr(value, "__name__", name)
        if own in EXERCISES and (
            value is _ORIGINALS.get(own) or value in LOADED or value is EXERCISES[own].answer
        ):
            self.imports.add("from helpers import mine")
            self.blocks.append(f"{name} = mine.{own}")
        elif own in library.__all__ and getattr(library, own) is value:
            self.imports.add(f"from helpers import {own}" + f" as {name}" * (name != own))
        else:
            super().name(name, names, file)


def _stored(piece: Function, passed: str) -> Verdict:
    name = piece.__name__
    try:
        source = _Piece(piece)
        kept.save(name, f"# {say('kept.heading', name=name, lesson=lesson_of(name))}\n{source}")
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
        return Verdict("passed", "\n".join([passed, saved, *copied]))
    return Verdict("failed", f"{passed}\n{why}", "not_kept")


def keep(piece: Function | str) -> None:
    """Check a function or a class, or the one of this name, and show the verdict. If it passes, keep it."""
    from IPython.display import display

    given: Any = sys._getframe(1).f_globals.get(piece) if isinstance(piece, str) else piece
    name = piece if isinstance(piece, str) else getattr(piece, "__name__", repr(piece))
    if name not in EXERCISES:
        display(Verdict("not checked", say("check.unknown", name=name)))
        return
    SUPERSEDED.add(name)  # before the check, which may be interrupted
    if getattr(given, "__name__", None) != name or given is EXERCISES[name].answer:
        verdict = Verdict("not attempted", say("kept.undefined", name=name))
    elif (verdict := check(given)).status == "passed" and given not in LOADED:
        verdict = _stored(given, verdict.message)
    if verdict.status != "failed":
        SUPERSEDED.discard(name)
    if verdict.status != "passed":
        ending = say("kept.earlier" if kept.kept(name) else "use.courses", name=name)
        verdict = Verdict(verdict.status, f"{verdict.message}\n{ending}", verdict.mistake)
    display(verdict)
