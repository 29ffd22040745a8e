"""Write a table that Excel opens with Chinese intact, ids unrounded and no text turned into a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from numbers import Integral, Number
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from xlsxwriter import Workbook

from helpers.messages import say

from .atomic import replacing
from .records import as_string

_CELL_LIMIT = 32_767
_OPTIONS = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
_FORMATS = {datetime: "yyyy-mm-dd h:mm:ss", date: "yyyy-mm-dd", time: "h:mm:ss", timedelta: "[hh]:mm:ss"}
# What XML cannot hold, and an underscore that would itself be read as the start of an escape.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
# Excel shows a negative number as it stands.
STARTS_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)([\t\r\n]|\s*[=+\-@＝＋－＠])")


def export_predictions(frame: pd.DataFrame, path: str | Path) -> None:
    """Write `frame`, without its index, as .xlsx or .csv. A failed write leaves an existing file alone."""
    # As objects, so that integers beside floats or missing values stay integers.
    write_rows([list(map(str, frame.columns)), *frame.astype(object).to_numpy()], path)


def check_suffix(path: str | Path) -> str:
    if (suffix := Path(path).suffix.lower()) not in (".xlsx", ".csv"):
        raise ValueError(say("files.export_suffix", name=Path(path).name))
    return suffix


def write_rows(rows: Iterable[Sequence[Any]], path: str | Path) -> None:
    write = _write_workbook if check_suffix(path) == ".xlsx" else _write_csv
    with replacing(path) as temporary:
        write((list(map(_plain, row)) for row in rows), temporary)


def _plain(value: Any) -> Any:
    """None, a string, a number, a date or a time."""
    if isinstance(value, str):
        return str(value)
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, np.bool_):
        return bool(value)
    return value if isinstance(value, Number | date | time | timedelta) else as_string(value)


def _write_csv(rows: Iterable[list[Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        guarded = (
            ["'" + v if isinstance(v, str) and STARTS_FORMULA.match(v) else v for v in r] for r in rows
        )
        csv.writer(file).writerows(guarded)


def _write_workbook(rows: Iterable[list[Any]], path: Path) -> None:
    with Workbook(path, _OPTIONS) as book:
        page = book.add_worksheet()
        page._escape_control_characters = _escape  # its own turns the text "_x0041_x0042_" into "_x0041B"
        formats = {kind: book.add_format({"num_format": code}) for kind, code in _FORMATS.items()}
        formats[Integral] = book.add_format({"num_format": "0"})  # or an id shows as 1.23E+11
        fixed = cache(lambda places: book.add_format({"num_format": f"{0:.{places}f}"}))
        for number, row in enumerate(rows):
            if number == page.xls_rowmax:
                raise ValueError(say("files.export_too_many", limit=number))
            for column, value in enumerate(map(_for_excel, row)):
                if isinstance(value, Decimal):  # 13.50 keeps its zero
                    places = max(-int(value.as_tuple().exponent), 0)
                    page.write_number(number, column, float(value), fixed(places))
                    continue
                suited = (formats[kind] for kind in formats if isinstance(value, kind))
                page.write(number, column, value, next(suited, None))


def _escape(value: object) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))


def _for_excel(value: Any) -> Any:
    if getattr(value, "tzinfo", None):
        raise ValueError(say("files.export_time_zone", value=value))
    # Excel keeps 15 digits of a number, has no infinity, and miscounts the days before March 1900.
    is_early = isinstance(value, date) and (value.year, value.month) < (1900, 3)
    if is_early or value in (np.inf, -np.inf) or (isinstance(value, Integral) and abs(int(value)) >= 1e15):
        return str(value)
    # It counts UTF-16 units, and a longer text would be cut without a word.
    if isinstance(value, str) and len(value.encode("utf-16-le", "surrogatepass")) // 2 > _CELL_LIMIT:
        raise ValueError(say("files.export_too_long", start=value[:40], limit=_CELL_LIMIT))
    return value
