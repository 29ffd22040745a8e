"""Find the statements that defined something, in the cell or the file that has them."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from .uses import functions_of


class Statement(NamedTuple):
    node: ast.stmt  # at the top level of its cell
    cell: str

    @property
    def first_line(self) -> int:
        return min(node.lineno for node in [self.node, *getattr(self.node, "decorator_list", [])])

    @property
    def text(self) -> str:
        """As it was written, with the comments directly above it."""
        lines, start = self.cell.split("\n"), self.first_line - 1
        while start and lines[start - 1].startswith("#"):
            start -= 1
        return "\n".join(lines[start : self.node.end_lineno]).rstrip()

    def assigns(self, name: str) -> bool:
        if isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            return self.node.name == name
        return any(_is_stored(node) and getattr(node, "id", None) == name for node in ast.walk(self.node))

    def sets(self, name: str) -> bool:
        """By assigning it, or as `name[key] = 1` and `name.append(1)` do."""
        if self.assigns(name) or isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            return self.assigns(name)
        nodes = list(ast.walk(self.node))
        calls = [node.value for node in nodes if isinstance(node, ast.Expr)]
        changed = [*(call.func for call in calls if isinstance(call, ast.Call)), *filter(_is_stored, nodes)]
        owners = [node.value for node in changed if isinstance(node, ast.Attribute | ast.Subscript)]
        return any(isinstance(owner, ast.Name) and owner.id == name for owner in owners)


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def statements(cell: str) -> list[Statement]:
    with suppress(SyntaxError):
        return [Statement(node, cell) for node in ast.parse(cell).body]
    return []


def cells_run() -> Iterator[str]:
    """The cells that this kernel has run, the latest first, each without a first line such as %%time."""
    from IPython import get_ipython

    if shell := get_ipython():
        for cell in map(str.lstrip, reversed(shell.history_manager.input_hist_raw)):
            yield shell.transform_cell(cell.partition("\n")[2] if cell.startswith("%%") else cell)


def definition(value: Any) -> Statement | None:
    """The statement that made a function or a class."""
    for code in [function.__code__ for function in functions_of(value)][:1]:
        own = "".join(linecache.getlines(code.co_filename))
        for cell in [own] if own else cells_run():  # under %%time, code has no file
            for found in statements(cell):
                spans = found.first_line <= code.co_firstlineno <= (found.node.end_lineno or 0)
                if spans and (own or found.assigns(value.__name__) or code.co_name == "<lambda>"):
                    return found
    return None
