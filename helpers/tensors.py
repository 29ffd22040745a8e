"""Any tensor as a picture: a vector is a row of cells, a matrix a sheet, and a batch a stack."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from .canvas import CELL, Canvas, width_of, written
from .messages import say
from .theme import COLOURS

_MOST = (3, 8, 10)  # sheets, rows and columns. Of a longer axis, the start is shown and then "…"
_WIDEST = 14  # units. Sheets that need more stand below one another


def _start(values: np.ndarray, most: Sequence[int], rest: object) -> np.ndarray:
    shown = values[tuple(slice(size) for size in most)].astype(object)
    for axis, size in enumerate(most):
        if values.shape[axis] > size:
            np.moveaxis(shown, axis, 0)[-1] = rest
    return shown


def draw_tensor(
    tensor: Any,
    *axes: str,
    kind: str = "plain",
    rows: Sequence[Any] = (),
    columns: Sequence[str] = (),
    real: Any = True,
) -> Figure:
    """Draw `tensor`, given a name for each of its axes: `draw_tensor(states, "batch", "time", "features")`.

    `kind` chooses the colour: embeddings, states, queries, keys, values or weights.
    `rows` names the rows, with one list for each sheet if they differ.
    `real` is a mask over the first axes. Where it is False, the cells are hatched.
    """
    values = tensor.detach().cpu() if hasattr(tensor, "detach") else np.array(tensor)
    shape = tuple(values.shape)
    if len(axes) != len(shape) or not 1 <= len(shape) <= 3 or 0 in shape:
        raise ValueError(say("plots.axes", shape=list(shape), names=len(axes)))
    if kind not in COLOURS:
        raise ValueError(say("plots.kind", kind=kind, kinds=", ".join(COLOURS)))
    mask = np.asarray(real, dtype=bool)
    if mask.shape != shape[: mask.ndim]:
        raise ValueError(say("plots.real", shape=list(shape), mask=list(mask.shape)))
    stack = (1,) * (3 - len(shape)) + shape
    names = np.array(rows, dtype=object)
    if (names.size and names.shape not in (stack[1:2], stack[:2])) or len(columns) not in (0, stack[2]):
        raise ValueError(say("plots.names", shape=list(shape)))

    corner = tuple(slice(size + 1) for size in _MOST)  # so that a huge tensor is never copied
    mask = np.broadcast_to(mask.reshape(mask.shape + (1,) * (len(shape) - mask.ndim)), shape).reshape(stack)
    numbers = np.array(values.reshape(stack)[corner].tolist())
    sizes = np.abs(numbers[np.isfinite(numbers)].astype(float))
    digits = 0 if (sizes == sizes.round()).all() else 2 if sizes.max() >= 0.1 else 4
    most = (_MOST[0] + 1, *_MOST[1:])
    sheets, masks = _start(numbers, most, "…")[: _MOST[0]], _start(mask[corner], most, True)
    names = _start(
        np.broadcast_to(names if names.size else "", stack[:2]), most[:2], "…" if names.size else ""
    )
    tops = _start(np.array(columns, dtype=str), most[2:], "…").tolist()

    cell = max(CELL, 0.25 + max(width_of(written(value, digits)) for value in [*sheets.flat, *tops]))
    margin = 0.35 + max(width_of(str(name)) for name in names.flat)
    across, down = margin + cell * sheets.shape[2] + 0.3, CELL * sheets.shape[1] + 0.3 + 0.5 * bool(tops)
    step = (across, -0.3) if across * len(sheets) < _WIDEST else (0.3, -down)
    c = Canvas()
    for index, sheet in enumerate(sheets):
        x, y = index * step[0], index * step[1]
        if len(shape) == 3:  # each sheet lies on the one before
            card = Bbox.from_bounds(
                x - margin, y - down / 2 - 0.1 + 0.25 * bool(tops), across + 0.15, down + 0.15
            )
            c.frame(card, fill=True, facecolor="white", linewidth=1, zorder=0)
        labels = [str(name) for name in names[index]]
        c.sheet(x, y, sheet, kind, "", labels, tops, masks[index], digits, cell, sizes.max(initial=0))

    captions = [f"{name} ({size})" for name, size in zip(axes, shape, strict=True)]
    c.text(cell * sheets.shape[2] / 2, down / 2 + 0.35 + 0.25 * bool(tops), f"{captions[-1]} →")
    if len(shape) > 1:
        c.text(-margin - 0.35, 0, f"← {captions[-2]}", rotation=90)
    if len(shape) == 3:
        shown = say("plots.sheets", axis=captions[0], shown=len(sheets))
        c.text(-margin, y - down / 2 - 0.5, shown, ha="left")
    return c.finished()
