"""Write cells into a sheet's XML, and leave the rest of the sheet as it is. Rows and columns count from 1."""

import re
from collections.abc import Iterator, Mapping
from numbers import Integral
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string, get_column_letter

from helpers.messages import say

from .package import Element, Package, Part, elements, pattern

_CELL_LIMIT, _COLUMN_LIMIT = 32_767, 16_384
_CELL, _ADDRESS = re.compile(pattern("c")), re.compile(r"""\sr\s*=\s*["'](\w+)""")
# What XML cannot hold, and an underscore that would itself be read as the start of an escape.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


class Cell(NamedTuple):
    value: Any  # None, a string, a number or a truth value. A string is never a formula.
    style: int | None = None  # a place in the workbook's cellXfs; None keeps the cell's style
    formula: str = ""  # with no "="; `value` is then its result


def as_xml(text: str) -> str:
    return escape(_NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text), {'"': "&quot;"})


def column_of(address: str | None, before: int) -> int:
    """A cell need not have an address: it then follows the one before."""
    return column_index_from_string(address.rstrip("0123456789")) if address else before + 1


def _cells(row: str) -> dict[int, str]:
    cells, column = {}, 0
    for cell in _CELL.finditer(row):
        address = _ADDRESS.search(cell[2])
        column = column_of(address[1] if address else None, column)
        cells[column] = cell[0]
    return cells


def _style(cell: str | None) -> int:
    return int(elements(cell, "c")[0].get("s", 0)) if cell else 0


def _cell_xml(address: str, cell: Cell, style: object) -> str:
    value = cell.value
    start = f'<c r="{address}" s="{style}"' if style else f'<c r="{address}"'
    formula = cell.formula and f"<f>{escape(cell.formula)}</f>"
    if value is None:
        return f"{start}>{formula}</c>"
    if not isinstance(value, str):
        kind = ' t="b"' if isinstance(value, bool) else ""
        number = int(value) if isinstance(value, Integral) else float(value)
        return f"{start}{kind}>{formula}<v>{number}</v></c>"
    if len(value.encode("utf-16-le", "surrogatepass")) // 2 > _CELL_LIMIT:  # Excel would cut it
        raise ValueError(say("files.export_too_long", start=value[:40], limit=_CELL_LIMIT))
    if formula:
        return f'{start} t="str">{formula}<v>{as_xml(value)}</v></c>'
    return f'{start} t="inlineStr"><is><t xml:space="preserve">{as_xml(value)}</t></is></c>'


class Page(Part):
    """A sheet that is saved with its `package`. `xml` is all of it but the rows."""

    def __init__(self, package: Package, name: str) -> None:
        self.part = str(package.sheets()[name])
        content = package.archive.read(self.part)
        data = re.search(pattern("sheetData").encode(), content)
        if not data:  # in UTF-16, which no spreadsheet program writes
            raise ValueError(say("files.bad_workbook", name=name))
        super().__init__(b"%s<%s/>%s" % (content[: data.start()], data[1], content[data.end() :]))
        self.rows: dict[int, bytes] = {}
        self.right = number = 0
        for row in re.compile(pattern("row").encode()).finditer(content, *data.span()):
            given = _ADDRESS.search(row[2].decode())
            number = int(given[1]) if given else number + 1
            self.rows[number] = row[0]
        package.changed[self.part] = self

    def style_at(self, row: int, column: int) -> int:
        return _style(_cells(self.rows.get(row, b"").decode()).get(column))

    def write(self, number: int, new: Mapping[int, Cell]) -> None:
        """Put cells into one row, by column."""
        if (right := max(new, default=0)) > _COLUMN_LIMIT:
            raise ValueError(say("files.export_too_wide", limit=_COLUMN_LIMIT))
        (row,) = elements(self.rows.get(number, b"").decode() or self.own("<row/>"), "row")
        cells = _cells(row.inside)
        for column, cell in new.items():
            style = _style(cells.get(column)) if cell.style is None else cell.style
            cells[column] = self.own(_cell_xml(f"{get_column_letter(column)}{number}", cell, style))
        row.inside = "".join(cells[column] for column in sorted(cells))
        row["r"] = str(number)
        row.pop("spans", None)  # a hint of the row's width
        self.rows[number], self.right = str(row).encode(), max(self.right, right)

    def set_column(self, column: int, width: float) -> None:
        new = f'<col min="{column}" max="{column}" width="{width}" customWidth="1"/>'
        sizes = {column: self.own(new)}
        for size in elements(self.xml, "col"):  # one may span many columns
            first, last = int(size["min"]), int(size["max"])
            for low, high in (first, min(last, column - 1)), (max(first, column + 1), last):
                size.update(min=str(low), max=str(high))
                sizes |= {low: str(size)} if low <= high else {}
        listed = self.own("<cols>{}</cols>").format("".join(sizes[first] for first in sorted(sizes)))
        self.change("cols", lambda _: "")
        self.change("sheetData", lambda data: f"{listed}{data}")

    def __iter__(self) -> Iterator[bytes]:
        def grown(size: Element) -> Element:  # some readers look no further than this says
            right = max(self.right, column_of(size["ref"].split(":")[-1].replace("$", ""), 0))
            size["ref"] = f"A1:{get_column_letter(right)}{max(self.rows, default=1)}"
            return size

        self.change("dimension", grown)
        start, end = self.xml.split(self.own("<sheetData/>"))
        yield (start + self.own("<sheetData>")).encode()
        yield from (self.rows[number] for number in sorted(self.rows))
        yield (self.own("</sheetData>") + end).encode()
