"""Turn a function or class of a notebook into source that stands alone, with all that it refers to."""

import ast
import builtins
import inspect
import linecache
import re
import symtable
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

Names = dict[str, Any]


class Unreachable(Exception):
    """The name of something that cannot be written down as source."""


def global_names(source: str) -> list[str]:
    """The globals that `source` reads or defines."""
    tables = [symtable.symtable(source, "", "exec")]
    for table in tables:  # the list grows as we go
        tables += table.get_children()
    return [name.get_name() for table in tables for name in table.get_symbols() if name.is_global()]


def _binds(statement: ast.stmt, name: str) -> bool:
    """Whether the statement defines `name`, or fills it, as `name[key] = 1` and `name.append(1)` do."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return statement.name == name
    for node in ast.walk(statement):
        is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        is_target = isinstance(getattr(node, "ctx", None), ast.Store)
        if (is_call or is_target) and re.match(rf"{name}($|[.\[])", ast.unparse(node)):
            return True
    return False


def code_of(value: Any) -> tuple[CodeType, Names] | None:
    """The code and globals of a function, or of a class's first method. In a kernel, a class has no file."""
    for part in vars(value).values() if inspect.isclass(value) else [value]:
        function = inspect.unwrap(getattr(part, "__func__", part))
        # A method that was generated, as by dataclass, has no source.
        if inspect.isfunction(function) and function.__code__.co_filename != "<string>":
            return function.__code__, function.__globals__
    return None


class Source:
    """The definition of `start`, after the imports and the definitions that it needs."""

    def __init__(self, start: Any) -> None:
        self.notebook = found[1] if (found := code_of(start)) else None
        self._seen: set[tuple[int, str]] = set()
        self.imports: set[str] = set()
        self.blocks: list[str] = []
        self.from_elsewhere: list[str] = []  # the names that were copied from other cells
        self.define(start)

    def is_copied(self, names: Names) -> bool:
        """Whether code with these globals is written out, and not imported."""
        return names is self.notebook

    def __str__(self) -> str:
        imports = "\n".join(sorted(self.imports, key=lambda line: (line.startswith("from"), line)))
        return "\n\n\n".join(filter(None, [imports, *self.blocks])) + "\n"

    def define(self, value: Any) -> None:
        """Add the statement that defines a function or a class."""
        if found := code_of(value):
            line, file, names = found[0].co_firstlineno, found[0].co_filename, found[1]
            self._seen.add((id(names), value.__name__))
            if self._copy(file, names, lambda statement: _first(statement) <= line <= statement.end_lineno):
                return
        raise Unreachable(value.__name__)

    def add(self, block: str, names: Names, file: str = "") -> None:
        for name in global_names(block):
            if name in names and not _is_given(name, names[name]) and (id(names), name) not in self._seen:
                self._seen.add((id(names), name))
                self.name(name, names, file)
        self.append(block, names)

    def append(self, block: str, names: Names) -> None:
        if block not in self.blocks:
            self.blocks.append(block)

    def _copy(self, file: str, names: Names, wanted: Callable[[Any], bool]) -> bool:
        lines = linecache.getlines(file)
        statements = list(filter(wanted, ast.parse("".join(lines)).body))
        for statement in statements:
            self.add("".join(lines[_first(statement) - 1 : statement.end_lineno]).rstrip(), names, file)
        return bool(statements)

    def name(self, name: str, names: Names, file: str = "") -> None:
        """Add whatever gives `name` the value that it has in `names`."""
        value, found = names[name], code_of(names[name])
        if found and self.is_copied(found[1]):
            self.from_elsewhere += [name] * (found[0].co_filename != file)
            self.define(value)
            if value.__name__ not in (name, "<lambda>"):
                self.append(f"{name} = {value.__name__}", names | {value.__name__: value})
        elif line := _import(name, value):
            self.imports.add(line)
        elif not self._copy(file, names, lambda statement: _binds(statement, name)):
            self.append(f"{name} = {self._literal(name, value)}", names)
            self.from_elsewhere.append(name)

    def _literal(self, name: str, value: Any) -> str:
        if isinstance(value, re.Pattern):
            self.imports.add("import re")
            return f"re.compile({value.pattern!r}, {value.flags})"
        if isinstance(value, float):
            return f'float("{value}")'  # infinity has no literal
        with suppress(SyntaxError, ValueError):
            if ast.literal_eval(repr(value)) == value:
                return repr(value)
        raise Unreachable(name)


def _is_given(name: str, value: Any) -> bool:
    """Python supplies it. A kernel has its own wrapper around `open`."""
    return name.startswith("__") or (callable(value) and inspect.unwrap(value) is vars(builtins).get(name))


def _first(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


def _import(name: str, value: Any) -> str | None:
    own = str(getattr(value, "__name__", ""))
    if isinstance(value, ModuleType):
        home, _, own = own.rpartition(".")
    else:
        home = getattr(value, "__module__", None) or ""
        if home == "__main__" or getattr(sys.modules.get(home), own, None) is not value or not own:
            return None
    return f"from {home} " * bool(home) + f"import {own}" + f" as {name}" * (name != own)
