"""The rows of a workbook's sheet, and what is hidden in it."""

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from openpyxl.utils import get_column_letter
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
from xlrd import XLRDError, open_workbook

from helpers.messages import say

from .xlsx import Reader, Sheet

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a suffix is often wrong
UNPACKED_MEGABYTES = 200
CELL_LIMIT = 20_000_000
_GAP = 10_000  # empty rows; a value beyond them is a stray one
_SHORT = 10  # rows; a shorter sheet beside a longer one holds notes
_UNREADABLE = (CalamineError, XLRDError, BadZipFile, zlib.error, ParseError)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def _hidden_in_ods(table: Element, kind: str, start: int) -> set[int]:
    """Of the `kind` "row" or "column", counted from `start`."""
    hidden = set[int]()
    for part in table.iter(f"{_ODS}table-{kind}"):
        end = start + int(part.get(f"{_ODS}number-{kind}s-repeated", 1))
        if part.get(f"{_ODS}visibility", "visible") != "visible":
            hidden.update(range(start, end))
        start = end
    return hidden


def _other(content: bytes, parts: list[str]) -> Iterator[Sheet]:
    """Of an .xls, .ods or .xlsb file. calamine gives the values, but not what is hidden."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for index, about in enumerate(book.sheets_metadata):
        sheet = Sheet(about.name, about.visible == SheetVisibleEnum.Visible)
        page = book.get_sheet_by_index(index)
        top, left = page.start or (0, 0)
        for number, row in enumerate(page.to_python(), top + 1):
            sheet.cells[number] = {i: value for i, value in enumerate(row, left) if value != ""}
        sheet.merged = [(a + 1, n + 1, b + 1, m + 1) for (n, a), (m, b) in page.merged_cell_ranges or []]
        if not parts:
            old = open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
            sheet.hidden_rows = {n + 1 for n, size in old[index].rowinfo_map.items() if size.hidden}
            sheet.hidden_columns = {i for i, size in old[index].colinfo_map.items() if size.hidden}
        elif "content.xml" in parts:
            tables = list(fromstring(ZipFile(io.BytesIO(content)).read("content.xml")).iter(f"{_ODS}table"))
            sheet.hidden_rows = _hidden_in_ods(tables[index], "row", 1)
            sheet.hidden_columns = _hidden_in_ods(tables[index], "column", 0)
        else:
            sheet.may_hide_more = True
        yield sheet


def sheet_names(path: Path) -> list[str]:
    """Those that are visible."""
    with suppress(CalamineError, OSError), path.open("rb") as file:
        sheets = CalamineWorkbook.from_filelike(file).sheets_metadata
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    return []


def sheets_of(content: bytes, name: str) -> list[Sheet]:
    try:
        entries = ZipFile(io.BytesIO(content)).infolist() if content.startswith(b"PK") else []
        if sum(entry.file_size for entry in entries) <= UNPACKED_MEGABYTES * 1e6:
            parts = [entry.filename.rpartition("/")[2] for entry in entries]
            is_xlsx = any(part.endswith(".xml.rels") for part in parts) and "workbook.bin" not in parts
            return list(Reader(content).sheets() if is_xlsx else _other(content, parts))
    except (*_UNREADABLE, LookupError, ValueError, OverflowError) as error:
        raise ValueError(say("files.bad_workbook", name=name)) from error
    raise ValueError(say("files.unpacks_too_large", name=name, limit=UNPACKED_MEGABYTES))


def choose(sheets: list[Sheet], wanted: str | int | None, columns: int) -> Sheet:
    """The sheet asked for, or else the one that holds a table of at least `columns` columns."""
    visible = [sheet for sheet in sheets if sheet.is_visible]
    found = [s for i, s in enumerate(sheets) if str(wanted).lower() == s.name.lower() or wanted == i]
    if wanted is None:
        least = _SHORT if any(sheet.size(columns) >= _SHORT for sheet in visible) else 1
        found = [sheet for sheet in visible if sheet.size(columns) >= least]
        found = found or sorted(visible, key=lambda sheet: -sheet.size(1))[:1]  # the reader says more
    if len(found) != 1:
        raise ValueError(say("files.which_sheet", sheets=[sheet.name for sheet in visible]))
    return found[0]


def rows_of(sheet: Sheet) -> dict[int, list[Any]]:
    """A cell that is merged down a column counts in each of its rows."""
    shown = ((n, [i for i, value in row.items() if value is not None]) for n, row in sheet.cells.items())
    ends = {number: max(columns) for number, columns in shown if columns}
    far = [after for before, after in pairwise(sorted({0, *ends})) if after - before > _GAP]
    last = max(ends, default=0)
    if far or last * max(ends.values(), default=0) > CELL_LIMIT:
        row = far[0] if far else max(ends, key=ends.__getitem__)
        cell = f"{get_column_letter(ends[row] + 1)}{row}"
        raise ValueError(say("files.far_cell", sheet=sheet.name, cell=cell))
    rows = {n: list[Any]() for n in range(1, last + 1)}
    rows |= {n: [_whole(sheet.cells[n].get(i)) for i in range(end + 1)] for n, end in ends.items()}
    for left, top, _, bottom in sheet.merged:
        if (value := sheet.cells.get(top, {}).get(left - 1)) is not None:
            for cells in map(rows.__getitem__, range(top, min(bottom, last) + 1)):
                cells += [None] * (left - len(cells))
                cells[left - 1] = _whole(value)
    return rows


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53 else value
