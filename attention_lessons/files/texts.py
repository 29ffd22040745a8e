"""Read a file of texts that have no labels, and keep every row and column of it."""

from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from helpers.messages import say

from .columns import Column, cell, filled
from .delimited import rejoin
from .labels import some
from .layout import Header, Layout, find_layout
from .tables import Table, read_table


class Guarded(str):
    """A text from a sheet that hides something. It still says so when its frame has lost its `attrs`."""


class Total(str):
    """What stands in the column of texts, in a row that sums up others. It gets no label."""


class Source(NamedTuple):
    """Where a frame came from, so that the file can be given back."""

    table: Table
    layout: Layout
    rows: list[int]  # the file's number for each row of the frame
    as_read: pd.DataFrame

    def __deepcopy__(self, memo: dict) -> "Source":
        return self  # pandas copies `attrs` at every operation


def read_texts(
    path: str | Path,
    text: str | int | None = None,
    encoding: str | None = None,
    *,
    header: bool | int | None = None,
    delimiter: str | None = None,
    quotes: bool | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read every row and column of a file, in order. The column of texts is called `text`; a blank is "".

    The formats and arguments are those of `read_labelled`, and a file may also have one text on each line.
    `attrs["notes"]` says how it was read. `attrs["headers"]` has the file's own headers, or None if it has
    none, and `attrs["above"]` the rows above them.
    """
    return whole(read_table(path, encoding, delimiter, quotes, sheet, columns=1), text, header)


def whole(table: Table, text: Column, header: Header) -> pd.DataFrame:
    notes, rows, sheet = list(table.notes), table.rows, table.sheet
    headers, names, width, at, _ = layout = find_layout(table, header, notes, text=text)
    numbers = [number for number in rows if number > max(headers, default=0)]
    # Spreadsheets leave empty rows at the end. A lone "" or null is a blank text.
    while numbers and not filled(rows[numbers[-1]]) and len(rows[numbers[-1]]) != 1 and 0 not in rows:
        numbers.pop()
    if not numbers:
        raise ValueError(say("files.no_rows", name=table.path.name))

    records, rejoined = [], []
    for number in numbers:
        values: list[Any] = list(table.values[number])
        if table.delimiter and any(values[width:]):  # an unquoted delimiter
            values = rejoin(values, at, width, table.delimiter, number)
            rejoined.append(number)
        elif at < len(values):
            values[at] = rows[number][at]
        values = values[:width] + [None] * (width - len(values))
        kind = Total if number in sheet.totals else Guarded if sheet.hidden_columns else str
        values[at] = (Guarded if number in sheet.hidden_rows else kind)(values[at] or "")
        records.append(values)

    taken = ["text"]
    for i in [*range(at), *range(at + 1, width)]:
        taken.append(unused(cell(names, i) or str(i), taken))
    frame = pd.DataFrame(records, columns=[*taken[1 : at + 1], "text", *taken[at + 1 :]], dtype=object)
    if rejoined:
        notes.append(say("files.rejoined", delimiter=table.delimiter, rows=some(rejoined)))
    notes.append(say("files.texts", rows=len(frame), blank=int((frame["text"].str.strip() == "").sum())))
    if titles := [n for n in range(1, min(headers, default=0)) if filled(rows[n])]:
        notes.append(say("files.titles", rows=some(titles)))
    if totals := sorted(sheet.totals.intersection(numbers)):
        notes.append(say("files.totals", rows=some(totals)))
    if hidden := len(sheet.hidden_rows.intersection(numbers)):
        notes.append(say("files.hidden_kept", count=hidden))
    above = [table.values[number] for number in range(1, min(headers, default=0))]
    own = [*names, *[""] * (width - len(names))] if names else None
    source = Source(table, layout, numbers, frame.copy())
    frame.attrs = {"notes": notes, "headers": own, "above": above, "source": source}
    return frame


def unused(name: str, taken: list[str]) -> str:
    """`name`, or else `name_2`, `name_3` and so on."""
    return next(new for n in count(1) if (new := name if n == 1 else f"{name}_{n}") not in taken)
