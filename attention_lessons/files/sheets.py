"""The rows of a workbook's sheet, and what is hidden in it."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import xlrd
from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import from_excel
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from helpers.messages import say

from .records import ErrorCell

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a suffix is often wrong
UNPACKED_MEGABYTES = 200
CELL_LIMIT = 20_000_000
_GAP = 10_000  # empty rows; a value beyond them is a stray one
_SHORT = 10  # rows; a shorter sheet beside a longer one holds notes


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    cells: dict[tuple[int, int], Any]  # by row from 1, and column from 0
    merged: list[tuple[int, int, int]]  # the first row, the last row and the column
    hidden: tuple[set[int], set[int]] | None  # rows and columns; None if that cannot be told
    is_xlsx: bool = False


class _Reader(ExcelReader):
    def read_worksheets(self) -> None:
        self.wb._date_formats = set()  # Dates stay the numbers that they are, or an odd one would be lost.
        super().read_worksheets()


def open_xlsx(content: bytes, values: bool = True) -> Workbook:
    reader = _Reader(io.BytesIO(content), data_only=values, rich_text=True)
    reader.read()
    return reader.wb


def _xlsx_value(cell: Any) -> Any:
    value, shape = cell.value, cell.number_format
    if cell.data_type == "s":  # Excel writes a control character, such as a carriage return, as _x000D_
        return re.sub(r"_x(00[01][\dA-F]|005F)_", lambda found: chr(int(found[1], 16)), str(value))
    if cell.data_type != "n":
        return ErrorCell(value) if cell.data_type == "e" else value
    if is_date_format(shape) and 0 <= value < 2_958_466:  # to the year 9999
        value = from_excel(value, cell.parent.parent.epoch, is_timedelta_format(shape))
        return value.date() if isinstance(value, datetime) and value.time() == time() else value
    return (
        str(value).zfill(len(shape)) if len(shape) > 1 and not shape.strip("0") and value % 1 == 0 else value
    )


def _xlsx(content: bytes) -> Iterator[Sheet]:
    for page in open_xlsx(content).worksheets:
        shown = (c for c in page._cells.values() if c.value is not None and c.number_format != ";;;")
        cells = {(c.row, c.column - 1): _xlsx_value(c) for c in shown}
        merged = [(part.min_row, part.max_row, part.min_col - 1) for part in page.merged_cells.ranges]
        rows = {n for n, size in page.row_dimensions.items() if size.hidden or size.height == 0}
        sizes = (size for size in page.column_dimensions.values() if size.hidden or size.width == 0)
        columns = {n - 1 for size in sizes for n in range(size.min, size.max + 1)}
        yield Sheet(page.title, page.sheet_state == "visible", cells, merged, (rows, columns), is_xlsx=True)


def _hidden(content: bytes, index: int) -> tuple[set[int], set[int]] | None:
    """In an .xls or .ods file, of which calamine gives only the values."""
    with suppress(xlrd.XLRDError):
        page = xlrd.open_workbook(
            file_contents=content, formatting_info=True, logfile=io.StringIO()
        ).sheet_by_index(index)
        rows, columns = (
            {n for n, size in sizes.items() if size.hidden} for sizes in (page.rowinfo_map, page.colinfo_map)
        )
        return {n + 1 for n in rows}, columns
    if "content.xml" not in (archive := zipfile.ZipFile(io.BytesIO(content))).namelist():
        return None
    space = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
    table = list(ElementTree.fromstring(archive.read("content.xml")).iter(f"{space}table"))[index]
    found: tuple[set[int], set[int]] = set(), set()
    for hidden, kind, at in zip(found, ("row", "column"), (1, 0), strict=True):
        for part in table.iter(f"{space}table-{kind}"):
            start, at = at, at + int(part.get(f"{space}number-{kind}s-repeated", 1))
            hidden.update(range(start, at) if part.get(f"{space}visibility", "visible") != "visible" else [])
    return found


def _other(content: bytes) -> Iterator[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for index, about in enumerate(book.sheets_metadata):
        page = book.get_sheet_by_index(index)
        top, left = page.start or (0, 0)
        rows = enumerate(page.to_python(), top + 1)
        cells = {(n, i): value for n, row in rows for i, value in enumerate(row, left) if value != ""}
        merged = [
            (first + 1, last + 1, column) for (first, column), (last, _) in page.merged_cell_ranges or []
        ]
        yield Sheet(
            about.name, about.visible == SheetVisibleEnum.Visible, cells, merged, _hidden(content, index)
        )


def sheet_names(path: Path) -> list[str]:
    with suppress(CalamineError), path.open("rb") as file:
        return CalamineWorkbook.from_filelike(file).sheet_names if path.suffix.lower() in SUFFIXES else []
    return []


def sheets_of(content: bytes, name: str) -> list[Sheet]:
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > UNPACKED_MEGABYTES * 1e6:
            raise ValueError(say("files.unpacks_too_large", name=name, limit=UNPACKED_MEGABYTES))
        with (
            suppress(Exception),
            warnings.catch_warnings(action="ignore"),
        ):  # openpyxl has no error of its own
            return list(_xlsx(content))
        return list(_other(content))
    except (CalamineError, zipfile.BadZipFile, OverflowError) as error:
        raise ValueError(say("files.bad_workbook", name=name)) from error


def choose(sheets: list[Sheet], wanted: str | int | None, columns: int) -> Sheet:
    """The sheet asked for, or else the one that holds a table of at least `columns` columns."""
    found = [s for i, s in enumerate(sheets) if str(wanted).lower() == s.name.lower() or wanted == i]
    if wanted is None:
        visible = [sheet for sheet in sheets if sheet.is_visible]
        sizes = [sum(n >= columns for n in Counter(row for row, _ in s.cells).values()) for s in visible]
        least = _SHORT if max(sizes, default=0) >= _SHORT else 1
        found = [sheet for sheet, size in zip(visible, sizes, strict=True) if size >= least]
        found = found or sorted(visible, key=lambda sheet: -len(sheet.cells))[:1]  # the reader says more
    if len(found) != 1:
        raise ValueError(say("files.which_sheet", sheets=[sheet.name for sheet in sheets]))
    return found[0]


def rows_of(sheet: Sheet) -> dict[int, list[Any]]:
    """A cell that is merged down a column counts in each of its rows."""
    cells, numbers = dict(sheet.cells), sorted({0, *(row for row, _ in sheet.cells)})
    far = [(after, 0) for before, after in pairwise(numbers) if after - before > _GAP]
    widest = max(cells, key=lambda place: place[1], default=(0, 0))
    if far or numbers[-1] * widest[1] > CELL_LIMIT:
        row, column = min(place for place in cells if place >= far[0]) if far else widest
        raise ValueError(
            say("files.far_cell", sheet=sheet.name, cell=f"{get_column_letter(column + 1)}{row}")
        )
    for first, last, column in sheet.merged:
        if (first, column) in cells:
            cells |= {(row, column): cells[first, column] for row in range(first, min(last, numbers[-1]) + 1)}
    rows: dict[int, list[Any]] = {number: [] for number in range(1, numbers[-1] + 1)}
    for (number, column), value in sorted(cells.items()):
        is_whole = isinstance(value, float) and value.is_integer() and abs(value) <= 2**53
        rows[number] += [*[None] * (column - len(rows[number])), int(value) if is_whole else value]
    return rows
