"""Name a slip by its symptom, whatever the exercise and whatever else is wrong."""

import dis
import inspect
import re
from typing import Any

from torch import Tensor, nn

from helpers.messages import CATALOGUE, say

from .compare import Difference, difference
from .exercise import EXERCISES, Function
from .trial import Trial

Slip = tuple[str, dict[str, Any]]  # a key under [slip], and the fields of its message


def _borrowed(answer: Function, kinds: tuple[type, ...]) -> list[str]:
    """The notebook's own values of these kinds that `answer` reads."""
    names = []
    for code in filter(inspect.isfunction, vars(answer).values() if inspect.isclass(answer) else [answer]):
        read = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
        names += [name for name in read if isinstance(code.__globals__.get(name), kinds)]
    return sorted(set(names) - {"PAD_ID"})


def _shape(value: Any) -> str:
    return str(list(value.shape)) if isinstance(value, Tensor) else type(value).__name__


def _of_error(error: Exception, trial: Trial) -> Slip | None:
    if isinstance(error, NameError) and error.name in EXERCISES:
        return "mine", {"name": error.name}
    text = f"{type(error).__name__}: {error}"
    for key, about in CATALOGUE["slip"].items():
        if "error" in about and re.search(about["error"], text):
            return key, {}
        if (
            key == "handed"
            and trial.callee
            and trial.callee[0] in ("attend", "make_mask", "scaled_attention")
        ):
            given = ", ".join(f"{name} {_shape(value)}" for name, value in trial.callee[1].items())
            return key, {"name": trial.callee[0], "given": given, "takes": say(f"takes.{trial.callee[0]}")}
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
            shapes = {"yours": own[name][0], "right": wanted[name][0]}
            return ("layer_size" if len(set(shapes.values())) > 1 else "layer_parts"), {
                "name": name,
                **shapes,
            }
    return None


def _of_result(found: Difference, trial: Trial) -> str | None:
    yours, right = found.yours, found.right
    if found.kind == "value" and isinstance(yours, Tensor) and yours.isnan().any():
        return "nan"
    if type(yours).__module__ == "torch.return_types":
        return "pair"
    if found.kind == "shape" and yours.squeeze().shape == right.squeeze().shape:
        return "keepdim"
    if (
        found.kind == "value"
        and isinstance(right, Tensor)
        and right.dim() > 1
        and not difference(yours.msort(), right.msort())
    ):
        return "rows"
    if isinstance(yours, Tensor) and isinstance(right, tuple):
        return "one_result"
    if found.kind == "type" and isinstance(yours, Tensor) and yours.numel() == 1:
        return "item"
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
    return (slip[0], say(f"slip.{slip[0]}", **slip[1])) if slip else None
