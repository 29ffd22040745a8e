"""Put a failed trial into words, for an answer that is none of the known mistakes."""

import dis
import inspect
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import Tensor, nn

from helpers.messages import say
from helpers.vocab import Vocab

from .compare import Difference
from .exercise import Function
from .trial import Trial

_LONGEST = 240  # characters shown of one value
# Words in an error, and the slip that usually lies behind them.
_ERRORS = {
    "must match the size of tensor": "broadcast",
    "torch.return_types": "pair",
    "keyword argument 'dim'": "axis",
    "step must be greater than zero": "flip",
    "number of subscripts": "einsum",
    "only one element tensors": "stack",
}


def _plain(value: Any) -> Any:
    if isinstance(value, Tensor | np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, set):
        return sorted(value, key=repr)
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_plain, value))
    return float(f"{value:.5g}") if isinstance(value, float) else value


def brief(value: Any) -> str:
    if isinstance(value, Tensor):
        return say("check.tensor", shape=list(value.shape), values=brief(value.tolist()))
    if isinstance(value, Vocab):
        return say("check.vocab", words=brief(value.tokens[2:]))
    text = re.sub(r"\n\s*", " ", repr(_plain(value)))
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"


def _slip(found: Difference, trial: Trial) -> str | None:
    """The beginner's slip that this looks like, if any."""
    yours, right = found.yours, found.right
    if found.kind == "raised":
        return next((slip for words, slip in _ERRORS.items() if words in str(yours)), None)
    if type(yours).__module__ == "torch.return_types":
        return "pair"
    if found.kind == "shape" and yours.squeeze().shape == right.squeeze().shape:
        return "keepdim"
    if found.kind == "type" and isinstance(yours, Tensor) and yours.numel() == 1:
        return "item"
    if callable(yours):
        return "brackets"
    return "print" if trial.outcome is None and trial.printed else None


def _borrowed(answer: Function) -> list[str]:
    """The notebook's own tensors, layers and sizes that `answer` reads."""
    code = getattr(answer, "forward", answer)
    if not inspect.isfunction(code):
        return []
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"} - {"PAD_ID"}
    return sorted(name for name in names if isinstance(code.__globals__.get(name), Tensor | nn.Module | int))


def explain(answer: Function, found: Difference, trial: Trial, names: Sequence[str]) -> list[str]:
    """The symptom, the input, both results, the learner's line and a likely slip: a line for each."""
    yours, right = found.yours, found.right
    details = {"yours": type(yours).__name__, "right": type(right).__name__}
    if found.kind == "raised":
        details["error"] = str(yours)
    elif found.kind == "dtype":
        details = {"yours": str(yours.dtype), "right": str(right.dtype)}
    lines = [say(f"check.{found.kind}", **details), say("check.inputs")]
    lines += [f"    {name} = {brief(value)}" for name, value in zip(names, trial.case, strict=True)]
    if found.kind != "changed_input":
        lines.append(say("check.expected", value=brief(right)))
    if found.kind not in ("changed_input", "raised"):
        lines.append(say("check.got", value=brief(yours)))
    if trial.line and found.kind != "changed_input":
        lines.append(say("check.line", number=trial.line[0], code=trial.line[1]).strip())
    if trial.printed:
        lines.append(say("check.printed", text=trial.printed.strip()[:_LONGEST]))
    if borrowed := _borrowed(answer):
        lines.append(say("slip.borrowed", names=", ".join(borrowed)))
    elif slip := _slip(found, trial):
        lines.append(say(f"slip.{slip}"))
    return lines
