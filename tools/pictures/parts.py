"""What the lessons' pictures share, beyond `helpers.canvas`."""

from collections.abc import Collection, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any

from matplotlib.transforms import Bbox

from helpers.canvas import CELL, Canvas, width_of
from helpers.messages import edition, section

from ..lessons import running

RIGHT, WRONG = "embeddings", "queries"  # green and orange, always beside a word or a sign that says which


def t(english: str) -> str:
    """These words in the reader's edition."""
    return section("picture")[english]


@cache
def _names(lesson: str, edition: str) -> SimpleNamespace:
    with running(lesson, "pictured", edition) as names:
        return SimpleNamespace(**names)


def numbers(lesson: str) -> SimpleNamespace:
    """The variables of the lesson's cells that are tagged `pictured`, so that a picture agrees with them."""
    return _names(lesson, edition())


def sheet(values: Any, kind: str = "plain", title: str = "", **more: Any) -> dict[str, Any]:
    return {"values": values, "kind": kind, "title": title, **more}


def blank(rows: int, columns: int) -> list[list[str]]:
    return [[""] * columns] * rows


def column(values: Any) -> list[list[Any]]:
    return [[value] for value in (values.tolist() if hasattr(values, "tolist") else values)]


def line(c: Canvas, y: float, *parts: Any, x: float = 0) -> list[Bbox]:
    """Sheets from left to right. A string between two is a sign, or an arrow's name if it begins with ">"."""
    areas: list[Bbox] = []
    for part in parts:
        if isinstance(part, dict):
            x += 0.25 + max(map(width_of, part["rows"])) if areas and "rows" in part else 0
            areas.append(c.sheet(x, y, **part))
            x = areas[-1].x1
            continue
        gap = max(1.0, width_of(part) + 0.25)
        if part.startswith(">"):
            c.arrow((x + 0.15, y), (x + gap - 0.15, y))
            c.text(x + gap / 2, y + 0.12, part[1:], 15, va="bottom")
        else:
            c.text(x + gap / 2, y, part, 22)
        x += gap
    return areas


def words(c: Canvas, x: float, y: float, tokens: Sequence[str], marked: Collection[str] = ()) -> list[Bbox]:
    """A box for each token, from left to right."""
    boxes = []
    for token in tokens:
        width = width_of(token) + 0.4
        boxes.append(c.box(x + width / 2, y, token, WRONG if token in marked else "plain", width))
        x = boxes[-1].x1 + 0.12
    return boxes


def cells(area: Bbox, row: int, rows: int = 1, left: float = 0, right: float = 1) -> Bbox:
    """Some rows of a sheet, between two shares of its width."""
    top = area.y1 - row * CELL
    return Bbox.from_extents(
        area.x0 + left * area.width, top - rows * CELL, area.x0 + right * area.width, top
    )


def middle(area: Bbox) -> tuple[float, float]:
    return (area.x0 + area.x1) / 2, (area.y0 + area.y1) / 2


def join(c: Canvas, start: Bbox, end: Bbox, name: str = "", **style: Any) -> None:
    """An arrow between the sides that face each other."""
    (x, y), (to_x, to_y) = middle(start), middle(end)
    if end.x0 >= start.x1:
        c.arrow((start.x1 + 0.08, y), (end.x0 - 0.08, to_y), **style)
        c.text((start.x1 + end.x0) / 2, (y + to_y) / 2 + 0.12, name, 15, va="bottom")
    else:
        y, to_y = (start.y0, end.y1) if to_y < y else (start.y1, end.y0)
        c.arrow((x, y), (to_x, to_y), **style)
        c.text((x + to_x) / 2 + 0.2, (y + to_y) / 2, name, 15, ha="left")


def below(c: Canvas, area: Bbox, text: str) -> None:
    c.text(middle(area)[0], area.y0 - 0.15, text, 15, va="top")
