"""Turn a file into rows, numbered as a spreadsheet shows them."""

import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from helpers.messages import say

from . import delimited, records, sheets
from .decoding import decode
from .xlsx import Sheet

MEGABYTE = 1_000_000
SIZE_LIMIT = 50 * MEGABYTE
SUFFIXES = (".csv", ".tsv", ".txt", *records.SUFFIXES, *sheets.SUFFIXES)

# Cells by row number. A row ends where the file ends it, so lengths differ.
Rows = dict[int, list[str]]


class SkippedRowsWarning(UserWarning):
    """Rows were left out: they lack a text or a label, are hidden, or are on another sheet."""


class Table(NamedTuple):
    path: Path
    rows: Rows  # Row 0 holds names that are on no row of the file, such as JSON's keys.
    values: Mapping[int, list[Any]]  # the same, with numbers and dates as they were
    notes: list[str]
    delimiter: str | None
    sheet: Sheet

    def shown(self, number: int) -> list[str]:
        """A row for a preview or a message. What is hidden is blank."""
        cells = [] if number in self.sheet.hidden_rows else self.rows[number]
        return ["" if i in self.sheet.hidden_columns else value for i, value in enumerate(cells)]


def read_table(
    path: str | Path,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: bool | None = None,
    sheet: str | int | None = None,
    columns: int = 2,
) -> Table:
    """`columns` is the fewest that the caller can use."""
    path, notes = Path(path).expanduser(), list[str]()
    if not path.is_file():
        raise FileNotFoundError(say("files.missing", path=path))
    if path.stat().st_size > SIZE_LIMIT:
        raise ValueError(say("files.too_large", name=path.name, limit=SIZE_LIMIT // MEGABYTE))
    values: Mapping[int, list[Any]]
    data, page = path.read_bytes(), Sheet()
    if data.startswith(sheets.SIGNATURES):
        pages = sheets.sheets_of(data, path.name)
        page, delimiter = sheets.choose(pages, sheet, columns), None
        values = sheets.rows_of(page)
        notes.append(say("files.workbook", sheet=page.name))
        if others := [p for p in pages if p is not page and p.is_visible and p.size(1)]:
            notes.append(say("files.other_sheets", sheets=[other.name for other in others]))
            if sheet is None and any(other.size(columns) > 1 for other in others):
                warnings.warn(f"{notes[0]} {notes[1]}", SkippedRowsWarning, stacklevel=3)
    else:
        content = decode(data, path.name, encoding, notes)
        if re.match(r"\s*(<(!doctype|\?xml|html|table|meta|head|style)|mime-version:)", content, re.I):
            raise ValueError(say("files.web_page", name=path.name))
        if path.suffix.lower() in records.SUFFIXES or re.match(r'\s*(\[\s*)?\{\s*"', content):
            values, delimiter = records.read_json(content, notes), None
        elif delimiter is None and records.is_fasttext(content):
            values = records.read_fasttext(content, notes)
        else:
            delimiter = delimiter or delimited.guess_delimiter(content, columns)
            values = delimited.read(content, delimiter, quotes, notes)
    rows = {number: list(map(records.as_string, cells)) for number, cells in values.items()}
    if not any(c.strip(" ,;\t") for cells in rows.values() for c in cells):
        raise ValueError(say("files.empty", name=path.name))
    return Table(path, rows, values, notes, delimiter, page)
