"""Run a lesson's own cells inside a test. A cell is named by its id or by one of its tags."""

import ast
import contextlib
import io
import re
from typing import NamedTuple

from tools.lessons import FOLDERS, lessons, named, number, read, tagged


def cells_of(lesson, edition="en"):
    return read(FOLDERS[edition] / named([lesson])[0].name).cells


def code_of(lesson, edition="en"):
    return [cell for cell in cells_of(lesson, edition) if cell.cell_type == "code"]


def cell(lesson, name):
    (found,) = [cell for cell in cells_of(lesson) if cell.id == name or tagged(cell, name)]
    return found


def run(source, names):
    """Execute `source` in `names`, and return the value of its last line, as a notebook does."""
    body = ast.parse(source).body
    last = body.pop() if isinstance(body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
        return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def is_setting(node):
    return isinstance(node, ast.Assign) and all(name.id.isupper() for name in names_in(node.targets[0]))


def names_in(target):
    return [node for node in ast.walk(target) if isinstance(node, ast.Name)]


def with_changes(source, changes):
    """`source`, with each setting that `changes` names set again straight after its own line."""
    lines = []
    for node in ast.parse(source).body:
        lines.append(ast.unparse(node))
        if is_setting(node):
            lines += [
                f"{name.id} = {changes[name.id]}" for name in names_in(node.targets[0]) if name.id in changes
            ]
    return "\n".join(lines)


def run_lesson(lesson, until, **changes):
    """Run the code cells as far as the one named. Returns the names, and that cell's value."""
    names, last = {}, cell(lesson, until).id
    for each in code_of(lesson):
        value = run(with_changes(each.source, changes), names)
        if each.id == last:
            return names, value


def define(lesson, names, *wanted):
    """Run only the imports, functions and classes of the cells named, without their experiments."""
    kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
    for name in wanted:
        body = [node for node in ast.parse(cell(lesson, name).source).body if isinstance(node, kinds)]
        exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
    return names


class Printed(NamedTuple):
    lesson: str
    cell: str
    is_build: bool
    minutes: int
    imports: str
    skeleton: str
    solution: str


def exercises(edition="en"):
    """Each exercise by its name, as its lesson prints it."""
    found = {}
    for lesson in map(number, lessons(edition)):
        cells = cells_of(lesson, edition)
        imports = next(each.source for each in cells if each.cell_type == "code")
        for index, code in enumerate(cells):
            if tagged(code, "exercise"):
                task, _, hint, solution = cells[index - 1 : index + 3]
                assert tagged(task, "task") and tagged(hint, "hint") and tagged(solution, "solution"), code.id
                assert hint.source.startswith("<details>") and solution.source.startswith("<details>"), (
                    code.id
                )
                *skeleton, call = ast.parse(code.source).body
                name = ast.unparse(call.value.args[0]).strip("'")
                minutes = int(re.search(r"(\d+) ?(minutes|分钟)", task.source)[1])
                answer = re.search("```python\n(.*?)```", solution.source, re.S)[1]
                found[name] = Printed(
                    lesson,
                    code.id,
                    tagged(code, "build"),
                    minutes,
                    imports,
                    ast.unparse(ast.Module(skeleton, [])),
                    answer,
                )
    return found
