"""Runs the teacher's cells in the student's kernel, with names of their own. It imports nothing of ours."""

import ast
import io
import json
import sys
import traceback
import warnings
from contextlib import redirect_stderr, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from IPython import get_ipython

STUDENT = get_ipython().user_ns  # type: ignore[union-attr]


class Names(dict):
    """The teacher's names. An answer is read from the student's; a shared name is also set there."""

    answers: frozenset[str] = frozenset()
    shared: frozenset[str] | None = None  # None: all

    def __getitem__(self, name: str) -> Any:
        return STUDENT[name] if name in self.answers else super().__getitem__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        if self.shared is None or name in self.shared:
            STUDENT[name] = value

    def __delitem__(self, name: str) -> None:
        super().__delitem__(name)
        if self.shared is None or name in self.shared:
            STUDENT.pop(name, None)


class Complaints(io.StringIO):
    """As in nbgrader, a test that writes to stderr has failed. The student's code may write there."""

    def write(self, text: str) -> int:
        callers = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
        below = takewhile(lambda frame: frame.f_code is not run.__code__, callers)
        return len(text) if any(frame.f_globals is STUDENT for frame in below) else super().write(text)


NAMES = Names(__name__="__main__", get_ipython=get_ipython)


def limit_memory(megabytes: int) -> None:
    """Where the system allows, a greedy cell fails by itself, and the others still earn their points."""
    with suppress(ImportError, OSError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 1_000_000,) * 2)


def _value_of(code: str) -> Any:
    tree = ast.parse(get_ipython().transform_cell(code))  # type: ignore[union-attr]
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "cell", "exec"), NAMES)
    value = last and eval(compile(ast.Expression(last.value), "cell", "eval"), NAMES)  # type: ignore[attr-defined]
    return None if code.rstrip().endswith(";") else value


def run(code: str, answers: list[str], shared: list[str] | None, lends: list[str], report: str) -> None:
    """Write the file `report` if the code reaches its end, with its last value if that is a number."""
    NAMES.answers, NAMES.shared = frozenset(answers), None if shared is None else frozenset(shared + answers)
    NAMES.update({name: STUDENT[name] for name in answers if name in STUDENT})  # for `globals()`
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stderr(Complaints()) as complaints:
            value = _value_of(code)
    finally:
        STUDENT.update({name: NAMES.get(name) for name in lends if name in NAMES and name not in STUDENT})
    if shared is not None and complaints.getvalue().strip():
        raise AssertionError(complaints.getvalue().strip())
    value = value.item() if getattr(value, "shape", None) == () else value  # NumPy's or PyTorch's
    Path(report).write_text(json.dumps(value if isinstance(value, int | float) else None))
