"""What a function or a class refers to, read from its compiled code."""

import dis
import inspect
from collections.abc import Iterator
from functools import update_wrapper
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any


def is_the_courses(value: Any) -> bool:
    return str(getattr(value, "__module__", "")).startswith(("helpers.", "attention_lessons."))


def functions_of(value: Any) -> list[FunctionType]:
    """A function itself, or the methods of a class. A generated method, as of a dataclass, is left out."""
    parts = vars(value).values() if inspect.isclass(value) else [value]
    plain = [inspect.unwrap(getattr(part, "__func__", part)) for part in parts]
    return [part for part in plain if inspect.isfunction(part) and part.__code__.co_filename != "<string>"]


def globals_of(value: Any) -> dict[str, Any] | None:
    """The names of the notebook or file that defines `value`. In a kernel, a class has no file."""
    return next((function.__globals__ for function in functions_of(value)), None)


def reads(code: CodeType) -> Iterator[tuple[str, str | None]]:
    """Each global name that `code` reads, and the attribute that it takes from it: ("mine", "attend")."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for step, after in pairwise(steps):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval, after.argval if after.opname in ("LOAD_ATTR", "LOAD_METHOD") else None
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from reads(inner)


def values_read(value: Any) -> dict[str, Any]:
    """The globals that the code of a function or a class reads, by name."""
    return {
        name: function.__globals__[name]
        for function in functions_of(value)
        for name, _ in reads(function.__code__)
        if name in function.__globals__
    }


def rebound(function: FunctionType, names: dict[str, Any]) -> FunctionType:
    """A copy of `function` that takes its globals from `names`."""
    copy = FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
    del update_wrapper(copy, function).__wrapped__  # or `functions_of` would find the original
    return copy
