"""Find a table's header and its columns, with labels or without. Where the file leaves a doubt, ask."""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from helpers.messages import say

from .columns import NUMBER, Column, Columns, cell, describe, filled
from .headers import are_names, fold, hinted, is_from_pandas, named
from .tables import Rows, Table

Header = bool | int | None  # whether there is one, or its row from 1, or left to be found
_WITHIN = 20  # rows


class Layout(NamedTuple):
    header: int | None  # row number
    names: list[str]
    width: int
    text_at: int
    label_at: int  # -1 for a table without labels


def find_layout(table: Table, header: Header, notes: list[str], **wanted: Column) -> Layout:
    """`wanted` has `text`, and perhaps `label`."""
    rows = {number: cells for number, cells in table.rows.items() if filled(cells) >= len(wanted)}
    found, doubt = find_header(rows, header, wanted)
    names = [] if found is None else rows[found]
    body = [cells for number, cells in rows.items() if number > (found or doubt or 0)]
    widths = Counter(map(len, body or [names]))
    width = max(len(names), *widths)
    if (
        table.delimiter
    ):  # Unquoted delimiters only widen a row, so the narrowest common width is the real one.
        width = len(names) or min(w for w, count in widths.items() if count * 5 >= max(widths.values()))
        body = [cells for cells in body if not any(cells[width:])] or body
    if doubt is not None:
        answer = True if doubt == next(iter(rows)) else doubt
        raise ValueError(say("files.is_header", row=doubt, answer=answer, start=" | ".join(rows[doubt])[:60]))
    columns = Columns(
        names or max(body[:_WITHIN], key=filled), bool(names), body, width, table.hidden_columns
    )
    text_at = columns.text(wanted["text"], wanted.get("label"))
    label_at = columns.label(wanted["label"], text_at) if "label" in wanted else -1
    where = {"text": describe([text_at], names), "label": describe([label_at], names)}
    notes.append(say("files.columns" if "label" in wanted else "files.text_column", **where))
    notes += [] if found == 0 else [say("files.no_header" if found is None else "files.header", row=found)]
    return Layout(found, names, width, text_at, label_at)


def find_header(rows: Rows, header: Header, wanted: dict[str, Column]) -> tuple[int | None, int | None]:
    """The header's row; or else a row that may be one, to ask about."""
    if 0 in rows:  # the format gives it
        return 0, None
    if header is not None and header is not True:
        if header and header not in rows:
            raise ValueError(say("files.no_row", row=header))
        return header or None, None
    top, sample = list(islice(rows, _WITHIN)), dict(islice(rows.items(), 2000))
    usual = max(Counter(filled(rows[n]) for n in top).most_common(), key=lambda pair: pair[::-1])[0]
    full = [n for n in top if filled(rows[n]) >= min(usual, max(usual - 1, 2))]  # a title has fewer cells

    def below(n: int) -> Columns:
        return Columns(rows[n], False, [c for m, c in sample.items() if m > n and c != rows[n]], len(rows[n]))

    def names(n: int) -> int:
        return sum(bool(named(rows[n], role, name)) for role, name in wanted.items())

    def recurs(n: int) -> bool:
        """As a row of data shares its label, or its date, with later ones."""
        later = [cells for m, cells in sample.items() if m > n and cells != rows[n]]
        places = [
            i for i in [*range(len(rows[n])), -1] if rows[n][i].strip()
        ]  # a comma may have pushed the last
        return any(fold(cells[i]) == fold(rows[n][i]) for i in places for cells in later if i < len(cells))

    def above_numbers(n: int) -> list[bool]:
        """For each column of numbers, dates or ids: whether this row has a word, or an unnamed index."""
        columns = below(n)
        cells = (
            cell(rows[n], i)
            for i in columns.every
            if columns.mostly(NUMBER, i) and (i == 0 or cell(rows[n], i))
        )
        return [not re.search(NUMBER, value) for value in cells]

    def is_hinted(n: int) -> bool:
        if len(rows[n]) == 1:  # "Review Text" is a header, and "great review" a text
            return bool(hinted(rows[n], "text")) and (" " not in rows[n][0] or rows[n][0].istitle())
        return any(hinted(rows[n], role) for role in wanted)

    for n in top:
        is_asked_for = len(wanted) > 1 or isinstance(wanted["text"], str)
        if (is_asked_for and names(n) == len(wanted)) or (n == full[0] and is_from_pandas(rows[n])):
            return n, None
    # Titles and the header stand above the first row that is plainly data.
    lead = list(takewhile(lambda n: not recurs(n) and (names(n) or all(above_numbers(n))), full))
    lead = lead if 0 < len(lead) < min(len(full), 4) and usual > 1 else lead[:1]
    short = [n for n in top if n < full[0] and filled(rows[n]) > 1]  # above a table with unnamed columns
    for found in (
        [n for n in short + lead if names(n) and (are_names(rows[n]) or n == full[0])],
        [n for n in short + lead if is_hinted(n) and are_names(rows[n])],
        [n for n in lead if any(above_numbers(n))],
    ):
        if found:
            return found[-1], None
    likeliest = max(lead or full[:1], key=lambda n: (are_names(rows[n]), n))
    if header:
        return likeliest, None
    columns = below(likeliest)
    stands_out = (columns.repeats(i) or columns.is_unlike(cell(rows[likeliest], i), i) for i in columns.every)
    return None, likeliest if lead and any(stands_out) else None
