"""Find a labelled table's header, the titles above it, and its two columns."""

from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from helpers.messages import say

from .columns import Column, Columns, cell, describe
from .header_row import HEADER_WITHIN, Header, find_header, header_notes, likeliest
from .headers import fold, is_number
from .tables import Rows


class Layout(NamedTuple):
    header: int | None  # row number
    titles: set[int]  # rows above the header that are not data
    width: int
    text_at: int
    label_at: int


def find_layout(
    table: Rows, text: Column, label: Column, header: Header, delimited: bool, notes: list[str]
) -> Layout:
    """`table` holds at least two rows, each with at least two filled cells."""
    top = list(islice(table, min(HEADER_WITHIN, len(table) - 1)))
    lead = _lead(table, top)
    found, is_sure = find_header(table, lead, header, text=text, label=label)
    first = top[0] if found is None else found
    body = [cells for number, cells in table.items() if number > first]

    widths = Counter(map(len, body)) or Counter([len(table[first])])
    width = 0 if found is None else len(table[found])
    if delimited:  # Unquoted delimiters only widen a row, so the narrowest common width is the real one.
        width = width or min(w for w, count in widths.items() if count * 5 >= max(widths.values()))
        body = [cells for cells in body if not any(cells[width:])] or body
    else:
        width = max(width, *widths)
    columns = Columns(
        table[likeliest(table, lead) if found is None else found], found is not None, body, width
    )
    text_at = columns.text(text, label)
    label_at = columns.label(label, text_at)

    def label_of(cells: list[str]) -> str:
        pushed = len(cells) - width if label_at > text_at and any(cells[width:]) else 0
        return fold(cell(cells, label_at + pushed))

    labels = Counter(filter(None, map(label_of, body)))
    if not is_sure and label_of(table[first]) in labels:
        found = None
    elif not is_sure and found is None:
        # A word above a column of numbers is a header. Anything else could be a rare label.
        odd = [n for n in dict.fromkeys([first, *lead]) if label_of(table[n])]
        words = [n for n in odd if not is_number(label_of(table[n]))]
        if words and all(map(is_number, labels.keys() - {label_of(table[n]) for n in words})):
            found = words[-1]
        elif odd:
            row = likeliest(table, odd)
            answer = True if row == top[0] else row
            raise ValueError(
                say("files.is_header", row=row, answer=answer, start=" | ".join(table[row])[:60])
            )

    names = [] if found is None else table[found]
    notes.append(say("files.columns", text=describe([text_at], names), label=describe([label_at], names)))
    notes += header_notes(found)
    # Joining two files can leave rows of data above the header.
    below = {label_of(cells) for number, cells in table.items() if number > (found or 0)} - {""}
    titles = {n for n in range(found or 0) if label_of(table.get(n, [])) not in below}
    return Layout(found, titles, width, text_at, label_at)


def _lead(table: Rows, top: list[int]) -> list[int]:
    """The first rows that share no cell with a later one, as a row of data shares its label."""
    sample = dict(islice(table.items(), 2000))

    def is_alone(number: int) -> bool:
        mine = {(i, fold(c)) for i, c in enumerate(table[number]) if c.strip()}
        later = (cells for n, cells in sample.items() if n > number and cells != table[number])
        return not any(fold(cell(cells, i)) == value for cells in later for i, value in mine)

    return list(takewhile(is_alone, top)) or top[:1]
