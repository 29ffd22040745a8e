"""Name a slip by its symptom, whatever the exercise and whatever else is wrong."""

import ast
import re
from typing import Any

from torch import Tensor, nn

from helpers.messages import CATALOGUE, say

from .cells import definition
from .compare import Difference, difference
from .exercise import EXERCISES, Function
from .trial import Trial
from .uses import values_read

Slip = tuple[str, dict[str, Any]]  # a key under [slip], and the fields of its message


# These give a new value, and leave the old one as it was.
_PURE = {"replace", "lower", "strip", "split", "translate", "normalize", "sorted", "masked_fill", "softmax"}
_PURE |= {"sigmoid", "tanh", "reshape", "view", "transpose", "permute", "squeeze", "unsqueeze", "cat"}


def thrown_away(answer: Function) -> str | None:
    """The first line of `answer` that computes something and does not keep it."""
    statement = definition(answer)
    for node in ast.walk(statement.node) if statement else []:
        call = node.value if isinstance(node, ast.Expr) else None
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in _PURE:
            return ast.unparse(node)
    return None


def _borrowed(answer: Function, kinds: tuple[type, ...]) -> list[str]:
    """The notebook's own values of these kinds that `answer` reads."""
    values = values_read(answer)
    return sorted(name for name in values if isinstance(values[name], kinds) and name != "PAD_ID")


def _misfit(query: Any = None, states: Any = None, mask: Any = None, *_: Any) -> str | None:
    """Which argument of `attend` does not fit the others."""
    if not all(isinstance(given, Tensor) for given in (query, states, mask)) or states.dim() != 3:
        return None
    if query.dim() == 3:
        return "query_axes"
    if len(states) != len(mask) == states.shape[1]:
        return "states_axes"
    if query.shape != states.shape[::2]:
        return "query_features"
    return "total_length" if mask.dim() == 2 and mask.shape[1] > states.shape[1] else None


def _shape(value: Any) -> str:
    return str(list(value.shape)) if isinstance(value, Tensor) else type(value).__name__


def _of_error(error: Exception, trial: Trial) -> Slip | None:
    if isinstance(error, NameError) and error.name in EXERCISES:
        return "mine", {"name": error.name}
    text = f"{type(error).__name__}: {error}"
    for key, about in CATALOGUE["slip"].items():
        if "error" in about and re.search(about["error"], text):
            return key, {}
        if key == "handed" and trial.callee and trial.callee[0] in CATALOGUE["takes"]:
            name, arguments = trial.callee
            given = ", ".join(f"{own} {_shape(value)}" for own, value in arguments.items())
            misfit = name == "attend" and _misfit(*arguments.values())
            cause = say(f"misfit.{misfit}") if misfit else ""
            return key, {"name": name, "given": given, "takes": say(f"takes.{name}"), "cause": cause}
    return None


def _of_layers(yours: list[list[str]], right: list[list[str]]) -> Slip | None:
    own, wanted = ({name: shapes for name, *shapes in layers} for layers in (yours, right))
    for name in wanted:
        if name not in own:
            return "no_layer", {"name": name, "own": ", ".join(own) or "–"}
    # The recurrent layer comes first, since the other sizes follow from it.
    for name in sorted(own, key=lambda name: name not in ("self.lstm", "self.gru")):
        if name not in wanted:
            return "extra_layer", {"name": name}
        if name in ("self.lstm", "self.gru") and len(own[name]) != len(wanted[name]):
            return ("one_direction" if len(own[name]) < len(wanted[name]) else "stacked"), {"name": name}
        if own[name] != wanted[name]:
            key = "layer_parts" if own[name][0] == wanted[name][0] else "layer_size"
            return key, {"name": name, "yours": own[name][0], "right": wanted[name][0]}
    return None


def _of_result(found: Difference, trial: Trial) -> str | None:
    yours, right = found.yours, found.right
    if found.kind == "value" and isinstance(yours, Tensor) and yours.isnan().any():
        return "nan"
    if type(yours).__module__ == "torch.return_types":
        return "pair"
    if found.kind == "shape" and yours.squeeze().shape == right.squeeze().shape:
        return "keepdim"
    has_rows = isinstance(right, Tensor) and right.dim() > 1
    if found.kind == "value" and has_rows and not difference(yours.msort(), right.msort()):
        return "rows"
    if isinstance(yours, Tensor) and isinstance(right, tuple):
        return "one_result"
    if found.kind == "type" and isinstance(yours, Tensor) and yours.numel() == 1:
        return "item"
    if isinstance(yours, float) and isinstance(right, Tensor):
        return "stack"
    if callable(yours[0] if isinstance(yours, list) and yours else yours):
        return "brackets"
    if trial.outcome is None:
        return "print" if trial.printed else "no_return"
    return None


def _of_symptom(stage: str, found: Difference, trial: Trial) -> Slip | None:
    if found.kind == "raised":
        return _of_error(found.yours, trial)
    if stage == "layers":
        return _of_layers(trial.outcome, trial.expected)
    key = "detached" if stage == "gradients" else _of_result(found, trial)
    return (key, {}) if key else None


def named_slip(answer: Function, stage: str, found: Difference, trial: Trial) -> tuple[str, str] | None:
    """The slip's name and the advice, if this looks like one."""
    slip = _of_symptom(stage, found, trial)
    if isinstance(found.yours, NotImplementedError) and trial.line and "NotImplementedError" in trial.line[1]:
        slip = "leftover", {}
    # A number from the notebook may be an innocent constant, so it is blamed only when nothing else is.
    elif stage != "layers" and (names := _borrowed(answer, (Tensor, nn.Module) + (int,) * (not slip))):
        slip = "borrowed", {"names": ", ".join(names)}
    return (slip[0], say(f"slip.{slip[0]}", **slip[1]).strip()) if slip else None
