"""The parts of every picture: words, boxes, arrows, and sheets of cells. A unit is about a line of cells."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.colors import Colormap, LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch, Rectangle
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Bbox

from .theme import COLOURS, DARK, INK, WEIGHT_COLOURS

CELL, UNIT = 0.66, 0.62  # the height of a cell, in units; a unit, in inches
Point = tuple[float, float]


def width_of(text: str) -> float:
    """A Chinese character is as wide as two letters."""
    return 0.19 * max(len(line.encode("gbk", "replace")) for line in text.split("\n"))


def written(value: Any, digits: int = 2) -> str:
    if not isinstance(value, float):
        return str(value)
    form = ".1e" if abs(value) >= 1e5 else f"z.{digits}f"
    return format(value, form).replace("-", "−")


class Canvas:
    """`kind` is always a key of `COLOURS`. If `lit` names a part, all other parts are drawn faintly."""

    def __init__(self, lit: str = "") -> None:
        self.lit, self.alpha = lit, 1.0
        self.figure = plt.figure(figsize=(UNIT, UNIT), layout="none")  # pyplot teaches Jupyter to show it
        plt.close(self.figure)  # or the notebook would show it twice
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1))
        self.axes.set_axis_off()

    def part(self, *names: str) -> None:
        """What is drawn next belongs to these parts."""
        self.alpha = 1.0 if not self.lit or self.lit in names else 0.2

    def text(self, x: float, y: float, text: str, size: float = 16, bold: bool = False, **style: Any) -> None:
        if bold:  # the font has only one weight
            style["path_effects"] = [withStroke(linewidth=0.7, foreground=INK, alpha=self.alpha)]
        look: dict[str, Any] = {"ha": "center", "va": "center", "color": INK, "alpha": self.alpha}
        self.axes.text(x, y, text, size=size, **look | style)

    def frame(self, area: Bbox, kind: str = "plain", **style: Any) -> None:
        look: dict[str, Any] = {
            "fill": False,
            "edgecolor": COLOURS[kind],
            "linewidth": 3.5,
            "alpha": self.alpha,
        }
        self.axes.add_patch(Rectangle((area.x0, area.y0), area.width, area.height, **look | style))

    def box(
        self, x: float, y: float, text: str, kind: str = "plain", width: float = 0, height: float = 0
    ) -> Bbox:
        """Words in a rounded box: a step of the computation, where a sheet is its data."""
        width, height = width or width_of(text) + 0.5, height or 0.35 + 0.42 * (text.count("\n") + 1)
        look: dict[str, Any] = {"facecolor": _shades(kind)(0.1), "edgecolor": COLOURS[kind], "linewidth": 1.6}
        corner, shape = (x - width / 2, y - height / 2), "round,pad=0,rounding_size=0.18"
        self.axes.add_patch(FancyBboxPatch(corner, width, height, shape, alpha=self.alpha, **look))
        self.text(x, y, text)
        return Bbox.from_bounds(*corner, width, height)

    def sign(self, x: float, y: float, symbol: str) -> Bbox:
        self.axes.add_patch(Circle((x, y), 0.3, fc="white", ec=INK, linewidth=1.4, alpha=self.alpha))
        self.text(x, y + 0.02, symbol, 18)
        return Bbox.from_bounds(x - 0.3, y - 0.3, 0.6, 0.6)

    def arrow(self, *points: Point, kind: str = "", width: float = 1.8) -> None:
        """Straight lines through `points`, with a head on the last."""
        look: dict[str, Any] = {"color": COLOURS.get(kind, INK), "linewidth": width, "alpha": self.alpha}
        for start, end in pairwise(points):
            head = "-|>" if end == points[-1] else "-"
            line = FancyArrowPatch(
                start, end, arrowstyle=head, mutation_scale=16, shrinkA=0, shrinkB=0, **look
            )
            self.axes.add_patch(line)

    def sheet(
        self,
        x: float,
        y: float,
        values: Any,
        kind: str = "plain",
        title: str = "",
        rows: Sequence[str] = (),
        columns: Sequence[str] = (),
        real: Any = True,
        digits: int = 2,
        width: float = 0,
        top: float = 0,
    ) -> Bbox:
        """A vector or a matrix of numbers or words, with its left edge at `x` and its middle at `y`.

        A larger number is darker, up to `top`. Cells are hatched where `real` is False. Returns their area.
        """
        cells = np.array(values.tolist() if hasattr(values, "tolist") else values, dtype=object, ndmin=2)
        texts = np.array([[written(value, digits) for value in row] for row in cells])
        width = width or max(CELL, 0.25 + max(map(width_of, [*texts.flat, *columns])))
        (down, across), is_real = cells.shape, np.broadcast_to(np.asarray(real, dtype=bool), cells.shape)
        area = Bbox.from_bounds(x, y - down * CELL / 2, across * width, down * CELL)
        xs, ys = np.linspace(area.x0, area.x1, across + 1), np.linspace(area.y1, area.y0, down + 1)

        sizes = np.array(
            [[abs(value) if isinstance(value, float) else 0.0 for value in row] for row in cells]
        )
        sizes = np.nan_to_num(sizes, posinf=0) * is_real
        top = 1 if kind == "weights" else top or sizes.max() or 1
        look: dict[str, Any] = {"cmap": _shades(kind), "vmin": 0, "vmax": top, "alpha": self.alpha}
        self.axes.pcolormesh(xs, ys, np.ma.masked_where(~is_real, sizes), ec="white", lw=1.5, **look)
        for (row, column), text in np.ndenumerate(texts):
            cell = Bbox.from_bounds(x + column * width, area.y1 - (row + 1) * CELL, width, CELL)
            style: dict[str, Any] = (
                {"color": "white"} if kind == "weights" and sizes[row, column] > DARK else {}
            )
            if not is_real[row, column]:
                self.frame(cell.padded(-0.03), hatch="///", edgecolor="#b5b5b5", linewidth=0)
                style = {"color": "#555555", "bbox": {"fc": "white", "ec": "none", "pad": 0.5}}
            self.text(cell.x0 + width / 2, cell.y0 + CELL / 2, text, 15, **style)
        self.frame(area, kind, linewidth=1.8)

        for top_edge, name in zip(ys[:-1], rows, strict=False):
            self.text(x - 0.15, top_edge - CELL / 2, name, ha="right")
        for left_edge, name in zip(xs, columns, strict=False):
            self.text(left_edge + width / 2, area.y1 + 0.3, name, 15)
        self.text(
            x + area.width / 2, area.y1 + (0.65 if len(columns) else 0.15), title, va="bottom", bold=True
        )
        return area

    def finished(self) -> Figure:
        """The figure, cut to what has been drawn."""
        drawn = [*self.axes.patches, *self.axes.lines, *(text for text in self.axes.texts if text.get_text())]
        pixels = Bbox.union([each.get_window_extent() for each in drawn])
        area = pixels.transformed(self.axes.transData.inverted()).padded(0.25)
        self.axes.set(xlim=area.intervalx, ylim=area.intervaly)
        self.figure.set_size_inches(area.width * UNIT, area.height * UNIT)
        return self.figure


def _shades(kind: str) -> Colormap:
    """From nearly white to the kind's colour. Weights are coloured as in a heat map."""
    full = LinearSegmentedColormap.from_list(kind, ["white", COLOURS[kind]])
    return WEIGHT_COLOURS if kind == "weights" else full.from_list(kind, [full(0.12), full(0.6)])
