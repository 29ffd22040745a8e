"""Write a learner's program as one script that imports nothing of the course."""

import ast
import os
import shlex
import sys
from importlib import import_module
from pathlib import Path, PurePath, PureWindowsPath
from textwrap import indent
from typing import Any

from helpers.messages import CATALOGUE, say, section
from helpers.views import View, note

from . import kept
from .exercise import EXERCISES, Function
from .judge import COLOURS, check
from .source import Source, Unreachable, joined
from .uses import globals_of, is_the_courses, reads
from .whose import whose

_SAY = "def say(key, /, **values):\n    return {messages!r}[key].format(**values)"

# To make an optimizer, even for no epochs, PyTorch imports its compiler. That takes as long as the rest.
_QUICK_START = """    # {why}
    import gc as _gc
    from inspect import unwrap as _unwrap
    from torch.optim import Optimizer as _Optimizer

    _Optimizer.add_param_group = _unwrap(_Optimizer.add_param_group)
    _gc.freeze()
"""


class _Part(Source):
    """One function of the script. It takes the others from `mine` and `helpers`, which are plain holders."""

    def __init__(self, name: str, value: Any) -> None:
        self.holders = {"mine": kept.mine, "helpers": import_module("helpers")}
        self.taken: dict[str, Any] = {}  # by its place, such as "mine.attend"
        self.links: dict[str, str] = {}  # the place for which a name stands
        super().__init__(name, value)
        for holder, own in reads(compile(str(self), "<part>", "exec")):
            if own and holder in self.holders and self.bound.get(holder) is self.holders[holder]:
                self.taken[f"{holder}.{own}"] = getattr(self.holders[holder], own)
        if self.bound.get("say") is say:  # a script has no catalogue of messages
            texts = {node.value for node in ast.walk(ast.parse(str(self))) if isinstance(node, ast.Constant)}
            known = {f"{name}.{key}": text for name in CATALOGUE for key, text in section(name).items()}
            self.blocks.insert(0, _SAY.format(messages={key: known[key] for key in known if key in texts}))
            self.bound["say"] = self.blocks[0]

    def link(self, name: str, value: Any) -> bool:
        if value is say or value is self.holders.get(name, self):
            return True
        if kept.is_a_piece(value):
            self.links[name], value = f"mine.{value.__name__}", getattr(kept.mine, value.__name__)
        elif is_the_courses(value) and (globals_of(value) or self.notebook) is not self.notebook:
            self.links[name] = f"helpers.{value.__name__}"
        else:
            return super().link(name, value)
        self.taken[self.links[name]] = self.bound[name] = value
        return True


def _parts_of(part: _Part, found: dict[str, _Part]) -> dict[str, _Part]:
    """All that `part` takes, by place, each after those that it takes itself."""
    for place, value in part.taken.items():
        if place not in found:
            found[place] = inner = _Part(place.partition(".")[2], value)
            _parts_of(inner, found)
            found[place] = found.pop(place)
    return found


def _text(main: _Part, parts: dict[str, _Part]) -> str:
    """A part that gives a name another meaning than an earlier part did stands inside a function."""
    holders = sorted({place.partition(".")[0] for place in parts})
    imports = main.imports | ({"from types import SimpleNamespace"} if holders else set())
    blocks = ["\n".join(f"{holder} = SimpleNamespace()  # {say('kept.holder')}" for holder in holders)]
    meanings, defined = dict(main.bound), set[str]()
    for place, part in [*parts.items(), ("", main)]:
        name = place.partition(".")[2]
        if all(meanings.get(own, value) is value for own, value in part.bound.items()):
            links = [f"{own} = {to}" for own, to in part.links.items() if own not in defined]
            blocks += [*links, *(block for block in part.blocks if block not in blocks)]
            blocks += [f"{place} = {name}"] * bool(place)
            meanings |= part.bound
            defined |= part.bound.keys()
            imports |= part.imports
        else:
            links = [f"{own} = {to}" for own, to in part.links.items()]
            body = indent(joined(part.imports, [*links, *part.blocks, f"return {name}"]), "    ")
            blocks.append(f"def _make_{name}():\n{body}\n\n{place} = _make_{name}()")
    return joined(imports, blocks)


def command(*paths: PurePath) -> str:
    """Runs in any folder. On Windows a quote may not come first, or PowerShell takes the path for a text."""
    if not isinstance(paths[0], PureWindowsPath):
        return shlex.join(map(str, paths))
    quoted = (
        [part if part.replace(".", "").isalnum() else f'"{part}"' for part in p.parts[1:]] for p in paths
    )
    return " ".join("/".join([path.drive, *parts]) for path, parts in zip(paths, quoted, strict=True))


def take_away(main: Function, path: str | Path) -> View:
    """Write a script that calls `main`, and that holds all the code which `main` uses."""
    try:
        whole = _Part(main.__name__, main)
        parts = _parts_of(whole, {})
    except Unreachable as error:
        return note(say("kept.unreachable", name=error), COLOURS["failed"])
    pieces = [place.removeprefix("mine.") for place in parts if place.startswith("mine.")]
    for name in pieces:
        if EXERCISES[name].lesson == "P" and not kept.kept(name):  # the script would be the solution
            return note(say("kept.no_program", name=name))
    text = _text(whole, parts)
    start = _QUICK_START.format(why=say("kept.quick_start")) if "torch" in text else ""
    text += f'\n\nif __name__ == "__main__":\n{start}    {main.__name__}()\n'
    module = kept.run(text, Path(path).stem)
    for name in pieces:
        if check(getattr(module.mine, name)).status == "failed":
            return note(say("kept.clash", name=name), COLOURS["failed"])
    lines = [say("kept.script", file=Path(path).as_posix()), *kept.write(Path(path), text)]
    line = command(Path(sys.executable), Path(os.path.abspath(path)))
    written = note("\n".join([*lines, say("kept.command"), line]), COLOURS["passed"])
    return written + whose(*(getattr(kept.mine, name) for name in pieces)) if pieces else written
