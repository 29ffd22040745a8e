"""Find a table's header and its columns, with labels or without. Where the file leaves a doubt, ask."""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from helpers.messages import say

from .columns import NUMBER, Column, Columns, cell, describe, filled
from .headers import are_names, fold, hinted, is_from_pandas, named
from .labels import some
from .stacked import MOST_ROWS, continues, names_of, with_upper_rows
from .tables import Rows, Table

Header = bool | int | None  # whether there is one, or its row from 1, or left to be found
_WITHIN = 20  # rows


class Layout(NamedTuple):
    rows: list[int]  # of the header, which may have several or none
    names: list[str]
    width: int
    text_at: int
    label_at: int  # -1 for a table without labels


def find_layout(table: Table, header: Header, notes: list[str], **wanted: Column) -> Layout:
    """`wanted` has `text`, and perhaps `label`."""
    rows = {number: cells for number, cells in table.rows.items() if filled(cells) >= len(wanted)}
    headers, doubt = header_rows(table, header, wanted)
    if doubt:
        raise ValueError(doubt)
    names = names_of(table, headers, wanted)
    below = [number for number in rows if number > max(headers, default=0)]
    body = [rows[n] for n in below]  # also the hidden, or a filter could change which column is chosen
    widths = Counter(map(len, body or [names]))
    width = max(len(names), *widths)
    if table.delimiter:  # unquoted, it only widens a row, so the narrowest common width is the real one
        width = len(names) or min(w for w, count in widths.items() if count * 5 >= max(widths.values()))
        body = [cells for cells in body if not any(cells[width:])] or body
    top = names or max(map(table.shown, below[:_WITHIN]), key=filled)
    columns = Columns(top, bool(names), body, width, table.sheet.hidden_columns)
    text_at = columns.text(wanted["text"], wanted.get("label"))
    label_at = columns.label(wanted["label"], text_at) if "label" in wanted else -1
    where = {"text": describe([text_at], names), "label": describe([label_at], names)}
    notes.append(say("files.columns" if "label" in wanted else "files.text_column", **where))
    if headers != [0]:
        kind = ["files.no_header", "files.header", "files.headers"][min(len(headers), 2)]
        notes.append(say(kind, row=some(headers)))
    return Layout(headers, names, width, text_at, label_at)


def header_rows(table: Table, header: Header, wanted: dict[str, Column]) -> tuple[list[int], str]:
    """The header's rows, and a question if they are in doubt. A number for `header` is the last of them."""
    rows = dict(islice(((n, cells) for n, cells in table.rows.items() if filled(cells) >= len(wanted)), 2000))
    if 0 in rows:  # the format gives it
        return [0], ""
    if not rows or (header is not None and not header):
        return [], ""
    if header and header is not True:
        if not filled(table.rows.get(header, [])):
            raise ValueError(say("files.no_row", row=header))
        return with_upper_rows(table, header), ""
    for number in islice(rows, _WITHIN):
        if any('{"ImportId"' in value for value in rows[number]):  # how Qualtrics ends its header
            return with_upper_rows(table, number), ""
    last, doubt = _find_header(rows, bool(header), wanted)
    if doubt is not None:
        answer = True if doubt == next(iter(rows)) else doubt
        return [], say("files.is_header", row=doubt, answer=answer, start=" | ".join(table.shown(doubt))[:60])
    if last is None:
        return [], ""
    headers = with_upper_rows(table, last)
    while len(headers) < MOST_ROWS and (verdict := continues(table, last := headers[-1])) is not False:
        if verdict is None:
            start = " | ".join(filter(None, table.shown(last + 1)))[:60]
            return headers, say("files.more_header", row=last + 1, last=last, start=start)
        headers.append(last + 1)
    return headers, ""


def _find_header(rows: Rows, has_one: bool, wanted: dict[str, Column]) -> tuple[int | None, int | None]:
    """A row of the header; or else a row that may be one, to ask about."""
    top = list(islice(rows, _WITHIN))
    usual = max(Counter(filled(rows[n]) for n in top).most_common(), key=lambda pair: pair[::-1])[0]
    full = [n for n in top if filled(rows[n]) >= min(usual, max(usual - 1, 2))]  # a title has fewer cells

    def below(n: int) -> Columns:
        return Columns(rows[n], False, [c for m, c in rows.items() if m > n and c != rows[n]], len(rows[n]))

    def names(n: int) -> int:
        return sum(bool(named(rows[n], role, name)) for role, name in wanted.items())

    def recurs(n: int) -> bool:
        """As a row of data shares its label, or its date, with later ones."""
        near = 2 if len(rows) > 10 or names(n) else 0  # rows of one header share cells too
        later = [cells for m, cells in rows.items() if m > n + near and cells != rows[n]]
        places = [i for i in [*range(len(rows[n])), -1] if rows[n][i].strip()]  # -1: a comma may push it
        if names(n):  # a remark that is merged down the whole table is in every row
            places = [i for i in places if any(cells[i:][:1] != [rows[n][i]] for cells in later)]
        return any(fold(cells[i]) == fold(rows[n][i]) for i in places for cells in later if i < len(cells))

    def above_numbers(n: int) -> list[bool]:
        """For each column of numbers, dates or ids: whether this row has a word, or an unnamed index."""
        columns = below(n)
        places = [i for i in columns.every if columns.mostly(NUMBER, i) and (i == 0 or cell(rows[n], i))]
        return [not re.search(NUMBER, cell(rows[n], i)) for i in places]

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
    lead = lead if 0 < len(lead) < min(len(full), 5) and usual > 1 else lead[:1]
    short = [n for n in top if n < full[0] and filled(rows[n]) > 1]  # above a table with unnamed columns
    for found in (
        [n for n in short + lead if names(n) and (are_names(rows[n]) or n == full[0])],
        [n for n in short + lead if is_hinted(n) and are_names(rows[n])],
        [n for n in lead if any(above_numbers(n))],
    ):
        if found:
            return found[-1], None
    likeliest = max(lead or full[:1], key=lambda n: (are_names(rows[n]), n))
    if has_one:
        return likeliest, None
    columns = below(likeliest)
    stands_out = (columns.repeats(i) or columns.is_unlike(cell(rows[likeliest], i), i) for i in columns.every)
    return None, likeliest if lead and any(stands_out) else None
