"""Give a file back with more columns: a workbook as it was, and any other table by its values."""

import re
import warnings
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from helpers.messages import say

from .atomic import replacing
from .export import check_suffix, tell_of_differences, write_rows
from .hiding import shown_part
from .package import TYPES, Package
from .texts import Source, unused
from .widening import Widening

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
_ID = re.compile(r"(?i:\b|_)(?i:id|no|nr|number|code|zip|postcode|phone|tel)\b|[a-z]I[Dd]\b|号|码|电话|邮编")


def workbook_suffix(frame: pd.DataFrame) -> str:
    """The suffix under which the frame's file comes back whole."""
    xlsx = "source" in frame.attrs and frame.attrs["source"].table.sheet.xlsx
    return ".xlsm" if xlsx and "macroEnabled.main" in Package(xlsx).edit(TYPES).xml else ".xlsx"


def check_target(frame: pd.DataFrame, path: str | Path) -> None:
    """Refuse now what could not be written after the work is done."""
    if (path := Path(path).expanduser()).suffix.lower() != workbook_suffix(frame):
        check_suffix(path)
    if table := "source" in frame.attrs and frame.attrs["source"].table:
        if path.exists() and table.path.exists() and path.samefile(table.path):
            raise ValueError(say("label.is_input", name=path))
        if table.sheet.may_hide_more:
            raise ValueError(say("files.hidden_unknown", name=table.path.name))


def give_back(frame: pd.DataFrame, wanted: list[str], added: list[list[Any]], path: str | Path) -> None:
    """Write a `read_texts` frame, with the columns `wanted` on the right. `added` has their cells, by row."""
    check_target(frame, path)
    source: Source | None = frame.attrs.get("source")
    is_csv = Path(path).suffix.lower() == ".csv"
    names = [unused(name, [*map(str, frame), *(frame.attrs.get("headers") or [])]) for name in wanted]
    if source and source.table.sheet.xlsx and not is_csv and source.as_read.equals(frame):
        differences = _write_whole(source, names, added, Path(path))
    else:
        rows, columns = shown_part(frame)
        shown = frame.iloc[rows, columns]
        delimiter = source and not is_csv and source.table.delimiter
        cells = [_as_numbers(str(name), list(column), delimiter) for name, column in shown.items()]
        body = ([*values, *added[at]] for at, *values in zip(rows, *cells, strict=True))
        top = _top_rows(source, list(shown), names) if source else [[*map(str, shown), *names]]
        differences = {"values": source and source.table.sheet.name, "hidden": shown.shape != frame.shape}
        differences["guard"] = write_rows(chain(top, body), path)
    tell_of_differences(differences)
    if names != wanted:
        warnings.warn(say("files.names_taken", names=", ".join(names)), stacklevel=3)


def _write_whole(source: Source, names: list[str], added: list[list[Any]], path: Path) -> dict[str, object]:
    package = Package(source.table.sheet.xlsx)
    is_joined = Widening(package, source).add(names, dict(zip(source.rows, added, strict=True)))
    # Excel does not open an .xlsx that has macros, or that says that it is another kind of file.
    is_plain, types = path.suffix.lower() == ".xlsx", package.edit(TYPES)
    if is_plain and _WORKBOOK not in types.xml:
        types.xml = re.sub(r"application/[\w.-]+\.main\+xml", _WORKBOOK, types.xml)
    had_macros = is_plain and package.drop("vbaProject")
    with replacing(path) as temporary:
        package.save(temporary)
    return {"macros": had_macros, "beside_table": not is_joined}


def _top_rows(source: Source, columns: list[Any], names: list[str]) -> Iterator[list[Any]]:
    """The file's titles and its header, over the columns that are written."""
    table, sheet, headers, known = source.table, source.table.sheet, source.layout.rows, list(source.as_read)
    if not headers and columns != [name for i, name in enumerate(known) if i not in sheet.hidden_columns]:
        yield [*map(str, columns), *names]
    for number in range(1, min(headers, default=0)):
        if number not in sheet.hidden_rows:
            yield [value for i, value in enumerate(table.values[number]) if i not in sheet.hidden_columns]
    for number in (number for number in headers if number not in sheet.hidden_rows):
        own = dict(zip(known, [*table.rows[number], *[""] * len(known)], strict=False))
        yield [*(own.get(name, str(name)) for name in columns), *names]


def _as_numbers(name: str, cells: list[Any], delimiter: object) -> list[Any]:
    """A text table's column, as numbers if it holds amounts. Ids, and all in doubt, stay text."""
    if not delimiter or name == "text" or _ID.search(name):
        return cells
    digits = [value.strip() for value in cells if isinstance(value, str) and re.search(r"\d", value)]
    point = "," if delimiter != "," and any("," in value for value in digits) else "."
    amount = re.compile(rf"\s*-?(0|[1-9]\d{{0,9}})([{point}]\d{{1,12}})?\s*", re.ASCII)
    decimals = {len(value.partition(point)[2]) for value in digits} - {0}
    if not all(map(amount.fullmatch, digits)) or (decimals == {3} and delimiter != ","):
        return cells  # where a comma may be the point, 1.234 may be over a thousand
    return [Decimal(v.replace(",", ".")) if isinstance(v, str) and amount.fullmatch(v) else v for v in cells]
