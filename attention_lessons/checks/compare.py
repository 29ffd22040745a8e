"""Find the first way in which a result differs from the right one."""

import math
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from helpers.vocab import Vocab

TOLERANCE = 1e-4


class Difference(NamedTuple):
    kind: str  # a key in the catalogue, under [check]
    yours: Any
    right: Any


def difference(yours: Any, right: Any, tolerance: float = TOLERANCE) -> Difference | None:
    """Tensors must agree in shape and dtype. A list may stand for a tuple, and any number for its equal."""
    if isinstance(yours, Exception) or isinstance(right, Exception):
        return None if type(yours) is type(right) else Difference("raised", yours, right)
    if isinstance(right, nn.Module):
        return difference(yours.state_dict(), right.state_dict(), tolerance)
    if isinstance(right, Vocab | np.ndarray):
        return None if np.array_equal(list(yours), list(right)) else Difference("value", yours, right)
    if isinstance(right, Tensor):
        kind = _of_tensors(yours, right, tolerance)
    elif isinstance(right, Real | np.bool_):
        kind = _of_numbers(yours, float(right), tolerance)
    elif isinstance(right, list | tuple | dict):
        return _of_collections(yours, right, tolerance)
    else:
        kind = None if isinstance(yours, type(right)) and yours == right else "value"
    return Difference(kind, yours, right) if kind else None


def _of_tensors(yours: Any, right: Tensor, tolerance: float) -> str | None:
    if not isinstance(yours, Tensor):
        return "type"
    if yours.shape != right.shape:
        return "shape"
    if yours.dtype != right.dtype and (yours.dtype, right.dtype) != (torch.int32, torch.int64):
        return "dtype"
    close = torch.allclose(yours.double(), right.double(), rtol=tolerance, atol=tolerance, equal_nan=True)
    return None if close else "value"


def _of_numbers(yours: Any, right: float, tolerance: float) -> str | None:
    if getattr(yours, "ndim", None) == 0 and not getattr(yours, "requires_grad", False):
        yours = yours.item()
    if not isinstance(yours, Real | np.bool_):
        return "type"
    return None if np.isclose(float(yours), right, rtol=0, atol=tolerance, equal_nan=True) else "value"


def _of_collections(yours: Any, right: list | tuple | dict, tolerance: float) -> Difference | None:
    if isinstance(yours, np.ndarray):
        yours = yours.tolist()
    if not isinstance(yours, dict if isinstance(right, dict) else list | tuple):
        return Difference("type", yours, right)
    keys = right.keys() if isinstance(right, dict) else range(len(right))
    if (yours.keys() if isinstance(yours, dict) else range(len(yours))) != keys:
        return Difference("value", yours, right)
    for key in keys:
        if found := difference(yours[key], right[key], tolerance):
            # A wrong word or number means most in its place. A tensor is enough by itself.
            small = not isinstance(found.yours, Tensor) and not isinstance(found.right, Tensor | list | tuple)
            return Difference("value", yours, right) if small else found
    return None


def size(value: Any) -> int:
    """How much there is to read in `value`."""
    if isinstance(value, Tensor | np.ndarray):
        return math.prod(value.shape)
    return sum(map(size, value)) if isinstance(value, list | tuple | set) else 1
