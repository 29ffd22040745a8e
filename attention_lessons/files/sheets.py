"""The rows of a workbook's sheet."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from helpers.messages import say

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
UNPACKED_MEGABYTES = 200
CELL_LIMIT = 20_000_000
_SHORT = 10  # rows; a shorter sheet beside a longer one holds notes


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > UNPACKED_MEGABYTES * 1e6:
                    raise ValueError(say("files.unpacks_too_large", name=path.name, limit=UNPACKED_MEGABYTES))
        with path.open("rb") as file:  # by content, since the suffix is often wrong
            yield CalamineWorkbook.from_filelike(file)
    except (CalamineError, zipfile.BadZipFile) as error:
        cause = "files.too_many_cells" if "limit exceeded" in str(error) else "files.bad_workbook"
        raise ValueError(say(cause, name=path.name, limit=CELL_LIMIT)) from error


def sheet_names(path: Path) -> list[str]:
    if path.suffix.lower() not in SUFFIXES:
        return []
    with _opened(path) as book:
        return book.sheet_names


def read(path: Path, sheet: str | int | None, columns: int, notes: list[str]) -> dict[int, list[Any]]:
    """The sheet asked for, or else the one that holds a table of at least `columns` columns."""
    with _opened(path) as book:
        names = book.sheet_names
        if sheet is None:
            found = [page.name for page in book.sheets_metadata if page.visible == SheetVisibleEnum.Visible]
        else:
            found = [name for i, name in enumerate(names) if str(sheet).lower() == name.lower() or sheet == i]
        sheets = {name: _rows(book.get_sheet_by_name(name), path) for name in found}
    if sheet is None:
        sizes = {name: sum(len(r) - r.count(None) >= columns for r in sheets[name]) for name in found}
        found = [name for name in found if sizes[name] >= _SHORT] or [name for name in found if sizes[name]]
        if not found:  # Without any table, the reader's own errors say more.
            return dict(enumerate(max(sheets.values(), key=lambda rows: len(rows)) if sheets else [], 1))
    if len(found) != 1:
        raise ValueError(say("files.which_sheet", sheets=names))
    notes.append(say("files.workbook", sheet=found[0]))
    return dict(enumerate(sheets[found[0]], 1))


def _rows(page: CalamineSheet, path: Path) -> list[list[Any]]:
    if page.end and (page.end[0] + 1) * (page.end[1] + 1) > CELL_LIMIT:
        raise ValueError(say("files.too_many_cells", name=path.name, limit=CELL_LIMIT))
    rows = page.to_python(skip_empty_area=False)
    for row in rows:
        while row and row[-1] == "":
            row.pop()
        row[:] = map(_value, row)
    return rows


def _value(cell: Any) -> Any:
    """A sheet stores every number as a float. Error cells, such as #N/A, come as blanks."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) <= 2**53:
        return int(cell)
    return None if cell == "" else cell
