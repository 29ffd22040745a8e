"""Write each folded solution from the course's answer, which is its only source."""

import ast
import inspect
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from attention_lessons.checks.exercise import EXERCISES, pieces_in

from .lessons import read, tagged

CODE = re.compile(r"(?<=```python\n).*?(?=```)", re.S)


def printed(name: str) -> str:
    """The answer as its lesson prints it: the pieces that it builds on come from `mine`."""
    answer = EXERCISES[name].answer
    lines = inspect.getsource(answer).splitlines(keepends=True)
    names = [node for node in ast.walk(ast.parse("".join(lines))) if isinstance(node, ast.Name)]
    for node in sorted(names, key=lambda node: -node.col_offset):  # from the right, so that none moves
        if node.id in pieces_in(answer):
            line = lines[node.lineno - 1]
            lines[node.lineno - 1] = f"{line[: node.col_offset]}mine.{line[node.col_offset :]}"
    return "".join(lines)


def with_code(cell: str, code: str) -> str:
    """A solution's text, with `code` in its first block."""
    return CODE.sub(lambda _: code, cell, count=1)


def fill(notebook: NotebookNode) -> None:
    name = ""
    for cell in notebook.cells:
        if tagged(cell, "exercise"):  # it ends in check(name) or keep(name)
            name = cell.source.rpartition("(")[2].strip('")')
        elif tagged(cell, "solution"):
            cell.source = with_code(cell.source, printed(name))


def write(lesson: Path) -> None:
    fill(notebook := read(lesson))
    if notebook != read(lesson):
        nbformat.write(notebook, lesson)
