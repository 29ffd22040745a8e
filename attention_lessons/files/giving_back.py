"""Give a file back with more columns: a workbook as it was, and any other table by its values."""

import copy
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet.table import TableColumn

from helpers.messages import say

from .atomic import replacing
from .export import STARTS_FORMULA, check_suffix, write_rows
from .sheets import open_xlsx
from .texts import Source, unused

# What openpyxl drops or redraws, by a piece of its name or its XML.
_PARTS = {
    "formulas": rb"<(\w+:)?f[ >/]",
    "charts": rb"xl/charts/",
    "shapes": rb"<xdr:sp[ >]|xl/(ctrlProps|activeX|embeddings|diagrams)/",
    "macros": rb"vbaProject",
    "connections": rb"xl/(slicers|timelines|queryTables|connections|model)",
    "comments": rb"xl/threadedComments/",
    "cell_pictures": rb"xl/(richData/|cellimages)",
    "extensions": rb"<x14:(sparkline|conditionalFormatting|dataValidation)",
}
_ID = re.compile(r"(?i:\b|_)(?i:id|no|nr|number|code|zip|postcode|phone|tel)\b|[a-z]I[Dd]\b|号|码|电话|邮编")


class NotCarriedWarning(UserWarning):
    """The copy lacks some part of the original."""


def check_target(frame: pd.DataFrame, path: str | Path) -> None:
    """Refuse now what could not be written after the work is done."""
    check_suffix(path)
    if table := "source" in frame.attrs and frame.attrs["source"].table:
        if (path := Path(path).expanduser()).exists() and table.path.exists() and path.samefile(table.path):
            raise ValueError(say("label.is_input", name=path))
        if table.sheet and not table.sheet.hidden:
            raise ValueError(say("files.hidden_unknown", name=table.path.name))


def give_back(frame: pd.DataFrame, names: list[str], added: list[list[Any]], path: str | Path) -> None:
    """Write a `read_texts` frame, with the columns `names` on the right. `added` has their cells, by row."""
    check_target(frame, path)
    source: Source | None = frame.attrs.get("source")
    is_as_read = source is not None and source.as_read.equals(frame)
    headers = (
        frame.attrs.get("headers") if is_as_read or ("headers" in frame.attrs and not source) else list(frame)
    )
    names = [unused(name, headers or []) for name in names]
    if (
        source
        and is_as_read
        and source.table.sheet
        and source.table.sheet.is_xlsx
        and check_suffix(path) == ".xlsx"
    ):
        lost = _into_workbook(source, names, added, Path(path))
    else:
        lost = _by_values(frame, source, headers and [*headers, *names], added, Path(path))
    if lost:
        parts = " ".join(say(f"lost.{part}") for part in lost)
        warnings.warn(f"{say('lost.start')} {parts}", NotCarriedWarning, stacklevel=3)


def _into_workbook(source: Source, names: list[str], added: list[list[Any]], path: Path) -> list[str]:
    table, header = source.table, source.layout.header
    assert table.sheet
    archive = zipfile.ZipFile(io.BytesIO(table.content))
    parts = {
        name: archive.read(name) if re.search("(sheet|drawing)[^/]*xml$", name) else b""
        for name in archive.namelist()
    }
    lost = [
        key
        for key, sign in _PARTS.items()
        if any(re.search(sign, n.encode() + xml) for n, xml in parts.items())
    ]
    with warnings.catch_warnings(action="ignore"):
        book = open_xlsx(table.content)
        for page in open_xlsx(table.content, values=False).worksheets if "formulas" in lost else []:
            for place, cell in page._cells.items():
                if cell.data_type == "f" and book[page.title].cell(*place).value is None:  # no value to keep
                    book[page.title].cell(*place).value = cell.value
    for cell in (cell for page in book.worksheets for cell in page._cells.values()):
        if (
            isinstance(cell.value, str) and cell.data_type == "s"
        ):  # openpyxl drops the guard of a typed _x0041_
            cell._value = re.sub(r"_(?=x(?!00[01]|005F)[\dA-Fa-f]{4}_)", "_x005F_", cell.value)
    page = book[table.sheet.name]
    taken = [cell.column for cell in page._cells.values() if cell.value is not None]
    last = max([*taken, *(part.max_col for part in page.merged_cells.ranges)])
    _make_room(page, last, names, header)
    for number, cells in [*zip(source.rows, added, strict=True), *[(header, names)] * bool(header)]:
        for column, value in enumerate(cells, last + 1):
            new = page.cell(number, column, value)
            new.data_type, new.number_format = "s" if isinstance(value, str) else "n", "General"
            if number == header:
                new._style = copy.copy(page.cell(header, source.layout.text_at + 1)._style)
    with replacing(path) as temporary:
        book.save(temporary)
    return lost


def _make_room(page: Any, last: int, names: list[str], header: int | None) -> None:
    """Show the new columns, and take them into a filter or a table, so that they sort with their rows."""
    end, sizes = last + len(names), page.column_dimensions
    for letter, size in list(sizes.items()):  # one size may span many columns
        if size.max > end >= size.min:
            rest = sizes[get_column_letter(end + 1)] = copy.copy(size)
            rest.index, rest.min = get_column_letter(end + 1), end + 1
        if last < size.min <= end:
            del sizes[letter]
        elif size.min <= last:
            size.max = min(size.max, last)
    for column in range(last + 1, end + 1):
        sizes[get_column_letter(column)].width = 14
    tables = list(page.tables.values())
    for part in [page.auto_filter, *tables, *(table.autoFilter for table in tables)]:
        left, top, right, bottom = range_boundaries(part.ref) if part and part.ref else [0] * 4
        if (top, right) == (header, last):
            part.ref = f"{get_column_letter(left)}{top}:{get_column_letter(end)}{bottom}"
            for name in names if part in tables else []:
                part.tableColumns.append(TableColumn(max(c.id for c in part.tableColumns) + 1, name=name))


def _by_values(
    frame: pd.DataFrame, source: Source | None, headers: list[str] | None, added: list[list[Any]], path: Path
) -> list[str]:
    """What was hidden is left out, since nothing here could hide it."""
    sheet, is_csv = source and source.table.sheet, check_suffix(path) == ".csv"
    hidden_rows, hidden_columns = (sheet and sheet.hidden) or (set(), set())
    columns = [list(column) for _, column in frame.items()]
    gone_rows, gone_columns = set(), set()
    if source:
        gone_rows = {at for at, number in enumerate(source.rows) if number in hidden_rows}
        gone_columns = {name for i, name in enumerate(source.as_read) if i in hidden_columns}
        if source.table.delimiter and not is_csv:
            named = zip(frame, columns, strict=True)
            columns = [
                c if name == "text" else _as_numbers(str(name), c, source.table.delimiter)
                for name, c in named
            ]
    gone = {i for i, name in enumerate(frame) if name in gone_columns}

    def rows() -> Iterator[Iterable[Any]]:
        for number, cells in enumerate(frame.attrs.get("above", []), 1):
            yield from (
                []
                if number in hidden_rows
                else [[None if i in hidden_columns else c for i, c in enumerate(cells)]]
            )
        lines = [(None, headers)] if headers else []
        lines += [
            (at, [*cells, *more]) for at, more, *cells in zip(frame.index, added, *columns, strict=True)
        ]
        yield from (
            [c for i, c in enumerate(cells) if i not in gone] for at, cells in lines if at not in gone_rows
        )

    write_rows(table := list(map(list, rows())), path)
    is_guarded = is_csv and any(
        isinstance(c, str) and STARTS_FORMULA.match(c) for cells in table for c in cells
    )
    found = {"formats": sheet, "hidden": gone_rows or gone, "guard": is_guarded}
    return [part for part, is_lost in found.items() if is_lost]


def _as_numbers(name: str, cells: list[Any], delimiter: str) -> list[Any]:
    """A text table's column, as numbers if it holds amounts. Ids, and all in doubt, stay text."""
    digits = [value.strip() for value in cells if isinstance(value, str) and re.search(r"\d", value)]
    point = "," if delimiter != "," and any("," in value for value in digits) else "."
    amount = re.compile(rf"\s*-?(0|[1-9]\d{{0,9}})([{point}]\d{{1,12}})?\s*", re.ASCII)
    decimals = {len(value.partition(point)[2]) for value in digits} - {0}
    if _ID.search(name) or not all(map(amount.fullmatch, digits)) or (decimals == {3} and delimiter != ","):
        return cells  # where a comma may be the point, 1.234 may be over a thousand
    return [Decimal(v.replace(",", ".")) if isinstance(v, str) and amount.fullmatch(v) else v for v in cells]
