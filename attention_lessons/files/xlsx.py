"""Read the sheets of an .xlsx file. openpyxl refuses some valid styles, and calamine tells no formats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils import datetime as dates
from openpyxl.utils.escape import unescape

from .package import Package
from .page import column_of
from .records import ErrorCell

_TRUE = ("1", "true")
_EAST_ASIAN_DATES = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd")
# A sum or the like of one column. A range with only its start fixed, as in COUNT(A$1:A4), numbers the rows.
_SUMS_UP = re.compile(r"(?:SUBTOTAL|AGGREGATE|SUM|AVERAGE|COUNTA?)\([\d, ]*\$?([A-Z]+)(\$?)\d+:\$?\1\2\d+\)")


@dataclass
class Sheet:
    """What a workbook says of a sheet. A file of another kind has one with no name, which hides nothing."""

    name: str = ""
    is_visible: bool = True
    xlsx: bytes = b""  # the workbook, if it is of that kind
    # By row from 1, and column from 0. None is a value that is not shown.
    cells: dict[int, dict[int, Any]] = field(default_factory=dict)
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)  # left, top, right, bottom; from 1
    totals: set[int] = field(default_factory=set)  # the rows that sum up others
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    may_hide_more: bool = False

    def size(self, columns: int) -> int:
        """How many rows have at least `columns` values."""
        return sum(len(cells) >= columns for cells in self.cells.values())


def _each(package: Package, part: str, *names: str) -> Iterator[tuple[str, Element]]:
    """The elements with these names, one at a time, so that a large part is never in memory."""
    for _, element in iterparse(package.archive.open(part)):
        if (name := element.tag.rpartition("}")[2]) in names:
            yield name, element
            element.clear()


def _text(element: Element) -> str:
    """A string may be in runs of different formats. Its reading aids (rPh) are no part of it."""
    runs = (run for child in element if not child.tag.endswith("}rPh") for run in child.iter())
    return _unescaped("".join(run.text or "" for run in runs if run.tag.endswith("}t")))


def _unescaped(text: str) -> str:
    """Excel writes a carriage return as _x000D_, and some programs write an emoji as two such halves."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in _TRUE or float(element.get(size) or 1) == 0


class Reader:
    def __init__(self, content: bytes) -> None:
        self.package = package = Package(content)
        self.content, self.book = content, package.parse(package.workbook)
        is_1904 = any(about.get("date1904") in _TRUE for about in self.book.iterfind("{*}workbookPr"))
        self.epoch = dates.MAC_EPOCH if is_1904 else dates.WINDOWS_EPOCH
        parts = package.related(package.workbook, "sharedStrings").values()
        self.strings = [_text(string) for part in parts for _, string in _each(package, part, "si")]
        self.formats: dict[str, tuple[str, bool]] = {}  # by style: the number format, and whether of a date
        for styles in map(package.parse, package.related(package.workbook, "styles").values()):
            codes = BUILTIN_FORMATS | _EAST_ASIAN_DATES
            for own in styles.iterfind("{*}numFmts/{*}numFmt"):
                codes[int(own.attrib["numFmtId"])] = own.get("formatCode")
            for place, style in enumerate(styles.iterfind("{*}cellXfs//{*}xf")):
                code = codes.get(int(style.get("numFmtId", 0))) or ""
                self.formats[str(place)] = code, is_date_format(code)

    def sheets(self) -> Iterator[Sheet]:
        parts = self.package.sheets()
        for about in self.book.iterfind("{*}sheets/{*}sheet"):
            sheet = Sheet(about.attrib["name"], about.get("state", "visible") == "visible", self.content)
            if part := parts[sheet.name]:
                self._fill(sheet, part)
            yield sheet

    def _fill(self, sheet: Sheet, part: str) -> None:
        for table in map(self.package.parse, self.package.related(part, "table").values()):
            if table.get("totalsRowCount") == "1":
                sheet.totals.add(range_boundaries(table.attrib["ref"])[3])
        number = 0
        for kind, element in _each(self.package, part, "row", "col", "mergeCell"):
            if kind == "mergeCell":
                sheet.merged.append(range_boundaries(element.attrib["ref"]))
            elif kind == "col" and "min" in element.attrib and _is_hidden(element, "width"):
                sheet.hidden_columns.update(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
            elif kind == "row" and not (element.text or "").strip():  # a control's anchor has a "row" too
                number = int(element.get("r", number + 1))
                sheet.hidden_rows.update([number] * _is_hidden(element, "ht"))
                self._add_row(sheet, number, element)

    def _add_row(self, sheet: Sheet, number: int, row: Element) -> None:
        column, space = 0, row.tag.removesuffix("row")
        for cell in row.findall(f"{space}c"):
            column = column_of(cell.get("r"), column)
            if len(cell):
                inline = cell.find(f"{space}is")
                stored = cell.findtext(f"{space}v") if inline is None else _text(inline)
                code, is_date = self.formats.get(cell.get("s", "0"), ("", False))
                is_shown = stored and code != ";;;"
                value = self._value(str(stored), cell.get("t"), code, is_date) if is_shown else None
                sheet.cells.setdefault(number, {})[column - 1] = value
                summed = _SUMS_UP.match(cell.findtext(f"{space}f", ""))
                if summed and column_index_from_string(summed[1]) == column:
                    sheet.totals.add(number)

    def _value(self, stored: str, kind: str | None, code: str, is_date: bool) -> Any:
        match kind:
            case "s":
                return self.strings[int(stored)]
            case "inlineStr":
                return stored
            case "str":
                return _unescaped(stored)
            case "e":
                return ErrorCell(stored)
            case "b":
                return stored in _TRUE
            case "d":
                return dates.from_ISO8601(stored)
        number = int(stored) if stored.lstrip("-").isdigit() else float(stored)
        if is_date and 0 <= number < 2_957_000:  # to about the year 9999
            value = dates.from_excel(number, self.epoch, is_timedelta_format(code))
            return value.date() if isinstance(value, datetime) and value.time() == time() else value
        is_padded = len(code) > 1 and not code.strip("0") and number % 1 == 0
        return str(int(number)).zfill(len(code)) if is_padded else number
