"""Run a lesson's own cells inside a test."""

import ast
import contextlib
import io

from tools.lessons import lessons, read


def cells_of(number, edition="en"):
    return read(lessons(edition)[number]).cells


def run(source, names):
    """Execute `source` in `names`, and return the value of its last line, as a notebook does."""
    body = ast.parse(source).body
    last = body.pop() if isinstance(body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
        return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def run_lesson(number, until, edits=None, edition="en"):
    """Run the code cells up to the first that contains `until`. Returns the names, and each cell's value.

    `edits` replaces pieces of code, to train for less long.
    """
    names, values, unused = {}, [], set(edits or {})
    for cell in cells_of(number, edition):
        if cell.cell_type == "code":
            source = cell.source
            for old, new in (edits or {}).items():
                unused -= {old} if old in source else set()
                source = source.replace(old, new)
            values.append(run(source, names))
            if until in cell.source:
                assert not unused, unused
                return names, values
    raise LookupError(until)
