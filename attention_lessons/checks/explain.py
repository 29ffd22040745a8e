"""Put a failed trial into words, for an answer that is none of the known mistakes."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import Tensor

from helpers.messages import say
from helpers.vocab import Vocab

from .compare import Difference
from .trial import Trial

_LONGEST = 240  # characters shown of one value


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


def symptom(found: Difference) -> str:
    yours, right = found.yours, found.right
    if found.kind == "shape":
        return say("check.shape", yours=list(yours.shape), right=list(right.shape))
    if found.kind == "dtype":
        return say("check.dtype", yours=yours.dtype, right=right.dtype)
    return say(f"check.{found.kind}", yours=type(yours).__name__, right=type(right).__name__, error=yours)


def own_line(trial: Trial) -> list[str]:
    return [say("check.line", number=trial.line[0], code=trial.line[1]).strip()] if trial.line else []


def explain(found: Difference, trial: Trial, names: Sequence[str]) -> list[str]:
    """The symptom, the input, both results and the learner's line: a line for each."""
    lines = [symptom(found), say("check.inputs")]
    lines += [f"    {name} = {brief(value)}" for name, value in zip(names, trial.case, strict=True)]
    if found.kind != "changed_input":
        if found.right is not Ellipsis:  # a stage that judges behaviour expects no result
            lines.append(say("check.expected", value=brief(found.right)))
        lines += [say("check.got", value=brief(found.yours))] * (found.kind != "raised") + own_line(trial)
    return lines


def printed(trial: Trial) -> list[str]:
    return [say("check.printed", text=trial.printed.strip()[: 2 * _LONGEST])] if trial.printed else []
