"""Write a table that Excel opens with Chinese intact, ids unrounded and no text turned into a formula."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from itertools import chain, count
from numbers import Integral, Number, Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from openpyxl.utils.datetime import to_excel

from helpers.messages import say

from .atomic import replacing
from .hiding import shown_part
from .package import Package
from .page import Cell, Page
from .records import as_string

_ROW_LIMIT = 2**20
_FORMATS = {datetime: "yyyy-mm-dd h:mm:ss", date: "yyyy-mm-dd", time: "h:mm:ss", timedelta: "[hh]:mm:ss"}
_STYLE = '<xf numFmtId="{}" fontId="0" fillId="0" borderId="0" applyNumberFormat="1"/>'
# Excel shows a negative number as it stands.
_STARTS_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)([\t\r\n]|\s*[=+\-@＝＋－＠])")


class NotCarriedWarning(UserWarning):
    """The copy lacks some part of the original."""


def tell_of_differences(differences: dict[str, object]) -> None:
    if found := [say(f"copy.{name}") for name, holds in differences.items() if holds]:
        warnings.warn(" ".join([say("copy.differs"), *found]), NotCarriedWarning, stacklevel=4)


def export_predictions(frame: pd.DataFrame, path: str | Path) -> None:
    """Write `frame`, without its index, as .xlsx or .csv. A failed write leaves an existing file alone."""
    shown = frame.iloc[shown_part(frame)]
    # As objects, so that integers beside floats or missing values stay integers.
    write_rows([list(map(str, shown.columns)), *shown.astype(object).to_numpy()], path)
    tell_of_differences({"hidden": shown.shape != frame.shape})


def check_suffix(path: str | Path) -> str:
    if (suffix := Path(path).suffix.lower()) not in (".xlsx", ".csv"):
        raise ValueError(say("files.export_suffix", name=Path(path).name))
    return suffix


def write_rows(rows: Iterable[Sequence[Any]], path: str | Path) -> bool:
    """Returns whether any text had to be guarded with a ' in front."""
    write = _write_workbook if check_suffix(path) == ".xlsx" else _write_csv
    with replacing(path) as temporary:
        return bool(write((list(map(_plain, row)) for row in rows), temporary))


def _plain(value: Any) -> Any:
    """None, a string, a number, a date or a time."""
    if isinstance(value, str):
        return str(value)
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, np.bool_):
        return bool(value)
    return value if isinstance(value, Number | date | time | timedelta) else as_string(value)


def _write_csv(rows: Iterable[list[Any]], path: Path) -> bool:
    is_guarded = False
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        for row in rows:
            guarded = ["'" + v if isinstance(v, str) and _STARTS_FORMULA.match(v) else v for v in row]
            is_guarded |= guarded != row
            csv.writer(file).writerow(guarded)
    return is_guarded


def _write_workbook(rows: Iterable[list[Any]], path: Path) -> None:
    page = Page(package := Package(), "Sheet1")
    styles, keys = package.edit("xl/styles.xml"), count(164)  # lower ids are Excel's own formats

    @cache
    def style(code: str) -> int:
        styles.append("numFmts", f'<numFmt numFmtId="{(key := next(keys))}" formatCode="{code}"/>')
        return styles.append("cellXfs", _STYLE.format(key))

    def cell(value: Any) -> Cell:
        stored, code = _for_excel(value)
        return Cell(stored, style(code) if code else 0)

    def lines() -> Iterator[bytes]:
        for number, row in enumerate(rows, 1):
            if number > _ROW_LIMIT:
                raise ValueError(say("files.export_too_many", limit=_ROW_LIMIT))
            page.write(number, {i: cell(value) for i, value in enumerate(row, 1) if value not in (None, "")})
            yield page.rows.pop(number)

    # One row at a time is in memory. The styles come later in the zip, when all of them are known.
    page.change("dimension", lambda _: "")
    start, end = page
    package.changed[page.part] = chain([start], lines(), [end])
    package.save(path)


def _for_excel(value: Any) -> tuple[Any, str]:
    """What the cell stores, and its number format."""
    if isinstance(value, str | bool):
        return value, ""
    if getattr(value, "tzinfo", None):
        raise ValueError(say("files.export_time_zone", value=value))
    # Excel keeps 15 digits of a number, has no infinity, and miscounts the days before March 1900.
    is_early = isinstance(value, date) and (value.year, value.month) < (1900, 3)
    if is_early or value in (np.inf, -np.inf) or (isinstance(value, Integral) and abs(int(value)) >= 1e15):
        return str(value), ""
    if isinstance(value, Decimal):  # 13.50 keeps its zero
        return value, f"{0:.{max(-int(value.as_tuple().exponent), 0)}f}"
    if isinstance(value, Real):
        return value, "0" if isinstance(value, Integral) else ""  # or an id shows as 1.23E+11
    code = next((code for kind, code in _FORMATS.items() if isinstance(value, kind)), "")
    return to_excel(value) if code else str(value), code
