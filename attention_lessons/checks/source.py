"""Turn a function or class of a notebook into source that stands alone, with all that it refers to."""

import ast
import builtins
import inspect
import re
import symtable
import sys
from contextlib import suppress
from itertools import chain
from types import ModuleType
from typing import Any

import torch

from .cells import Statement, cells_run, definition, statements
from .uses import globals_of


class Unreachable(Exception):
    """The name of something that cannot be written down as source."""


class Source:
    """The source that gives `name` its `value`, after the imports and the definitions that it needs."""

    def __init__(self, name: str, value: Any) -> None:
        self.notebook = globals_of(value) or {}
        self.bound: dict[str, Any] = {}  # every global that the source uses
        self.imports: set[str] = set()
        self.blocks: list[str] = []
        self.from_elsewhere: list[str] = []  # the names that were copied from other cells
        self._home = definition(value)
        self._write(name, value, self._home)

    def link(self, name: str, value: Any) -> bool:
        """Supply `value` without a copy of its source, if that can be done."""
        line = globals_of(value) is not self.notebook and _import(name, value)
        self.imports.update([line] if line else [])
        return bool(line)

    def __str__(self) -> str:
        return joined(self.imports, self.blocks)

    def _write(self, name: str, value: Any, user: Statement | None) -> None:
        """`user` is the statement that needs it."""
        self.bound[name] = value
        if globals_of(value) is self.notebook:
            made = [found] if (found := definition(value)) else []
        else:
            made = _makers(name, user)
            if (literal := _literal(value)) and not _is_set_once_above(name, user):
                # It is set elsewhere, or several times. What passed is the value that it has now.
                self.imports.update(f"import {own}" for own in ("re", "torch") if literal.startswith(own))
                self.blocks.append(f"{name} = {literal}")
                self.from_elsewhere += [name] * (not made or not user or made[0].cell != user.cell)
                return
        if not made:
            raise Unreachable(name)
        self.from_elsewhere += [name] * bool(self._home and made[0].cell != self._home.cell)
        for statement in made:
            self._copy(statement)
        if not made[0].assigns(name):  # a second name for a function
            self.blocks.append(f"{name} = {value.__name__}")

    def _copy(self, statement: Statement) -> None:
        for name in _global_names(statement.text):
            value = self.notebook.get(name, vars(builtins).get(name))
            if name in self.bound:
                continue
            self.bound[name] = value
            is_needed = name in self.notebook and not statement.assigns(name) and not _is_given(name, value)
            if is_needed and not self.link(name, value):
                self._write(name, value, statement)
        if statement.text not in self.blocks:
            self.blocks.append(statement.text)


def joined(imports: set[str], blocks: list[str]) -> str:
    head = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
    return "\n\n\n".join(filter(None, [head, *blocks])) + "\n"


def _global_names(source: str) -> list[str]:
    """The globals that `source` reads or defines."""
    tables = [symtable.symtable(source, "", "exec")]
    for table in tables:  # the list grows as we go
        tables += table.get_children()
    return [name.get_name() for table in tables for name in table.get_symbols() if name.is_global()]


def _makers(name: str, user: Statement | None) -> list[Statement]:
    """The statements that assign and fill `name`: above `user` if possible, or else in the latest cell."""
    if not user:
        return []
    own = statements(user.cell)
    above = [statement for statement in own if statement.first_line < user.first_line]
    for cell in chain([above, own], map(statements, cells_run())):
        if any(statement.assigns(name) for statement in cell):
            return [statement for statement in cell if statement.sets(name)]
    return []


def _is_set_once_above(name: str, user: Statement | None) -> bool:
    setters = [each for each in statements(user.cell if user else "") if each.sets(name)]
    return bool(user and len(setters) == 1 and setters[0].first_line < user.first_line)


def _is_given(name: str, value: Any) -> bool:
    """Python supplies it. A kernel has its own wrapper around `open`."""
    return name.startswith("__") or (callable(value) and inspect.unwrap(value) is vars(builtins).get(name))


def _literal(value: Any) -> str | None:
    if isinstance(value, re.Pattern):
        return f"re.compile({value.pattern!r}, {value.flags})"
    if isinstance(value, torch.dtype):
        return str(value)
    with suppress(SyntaxError, ValueError):
        if ast.literal_eval(repr(value)) == value:
            return repr(value)
    return f'float("{value}")' if isinstance(value, float) else None  # infinity has no literal


def _import(name: str, value: Any) -> str | None:
    own = str(getattr(value, "__name__", ""))
    if isinstance(value, ModuleType):
        home, _, own = own.rpartition(".")
    else:
        home = getattr(value, "__module__", None) or ""
        if home == "__main__" or getattr(sys.modules.get(home), own, None) is not value or not own:
            return None
    return f"from {home} " * bool(home) + f"import {own}" + f" as {name}" * (name != own)
