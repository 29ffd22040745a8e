"""Write a learner's program as one script that imports nothing of the course."""

import ast
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from helpers.messages import say, section
from helpers.views import View, note

from . import kept
from .exercise import Function
from .judge import COLOURS, check
from .source import Names, Source, Unreachable, global_names
from .whose import whose


class _Script(Source):
    """`mine` and `helpers` become plain holders, which get each name once its code has been written out."""

    def __init__(self, main: Function) -> None:
        self.holders = {"mine": kept.mine, "helpers": import_module("helpers")}
        self.taken: dict[str, list[str]] = {}
        self._values: dict[str, list[Any]] = {}  # all that a name stands for, in one file or another
        super().__init__(main)

    def is_copied(self, names: Names) -> bool:
        package = names.get("__name__", "").partition(".")[0]
        return super().is_copied(names) or package in ("my_work", "helpers", "attention_lessons")

    def name(self, name: str, names: Names, file: str = "") -> None:
        if names[name] is not self.holders.get(name, self):
            super().name(name, names, file)

    def add(self, block: str, names: Names, file: str = "") -> None:
        for holder, name in re.findall(r"\b(mine|helpers)\.(\w+)", re.sub("#.*", "", block)):
            if names.get(holder) is self.holders[holder] and name not in self.taken.get(holder, []):
                if holder not in self.taken:
                    self.imports.add("from types import SimpleNamespace")
                    self.blocks.insert(0, f"{holder} = SimpleNamespace()  # {say('kept.holder')}")
                self.taken.setdefault(holder, []).append(name)
                own = {name: getattr(self.holders[holder], name)}
                self.name(name, own)
                self.append(f"{holder}.{name} = {name}", own)
        if names.get("say") is say:  # a script has no catalogue of messages
            block = re.sub(r'\bsay\("(\w+)\.(\w+)",?', lambda m: f"{section(m[1])[m[2]]!r}.format(", block)
        super().add(block, names, file)

    def append(self, block: str, names: Names) -> None:
        """In one file, two things of one name would hide each other. The second becomes `name_2`."""
        tree = ast.parse(block)
        before, needed = ast.dump(tree), names.keys() & global_names(block)
        for node in ast.walk(tree):
            field = {ast.Name: "id", ast.arg: "arg"}.get(type(node), "name" if node in tree.body else "")
            if (name := getattr(node, field, None)) in needed:
                values = self._values.setdefault(name, [])
                values += [names[name]] * all(value is not names[name] for value in values)
                if place := [value is names[name] for value in values].index(True):
                    setattr(node, field, f"{name}_{place + 1}")
        super().append(block if ast.dump(tree) == before else ast.unparse(tree), names)


def take_away(main: Function, path: str | Path) -> View:
    """Write a script that calls `main`, and that holds all the code which `main` uses."""
    try:
        script = _Script(main)
    except Unreachable as error:
        return note(say("kept.unreachable", name=error), COLOURS["failed"])
    text = f'{script}\n\nif __name__ == "__main__":\n    {main.__name__}()\n'
    pieces, module = script.taken.get("mine", []), kept.run(text, Path(path).stem)
    for name in pieces:
        if check(getattr(module.mine, name)).status == "failed":
            return note(say("kept.clash", name=name), COLOURS["failed"])
    kept.write(Path(path), text)
    written = note(say("kept.script", file=Path(path).as_posix()), COLOURS["passed"])
    return written + whose(*(getattr(kept.mine, name) for name in pieces)) if pieces else written
