"""Find the row that holds a table's headers, with labels or without."""

from collections import Counter
from itertools import islice

from helpers.messages import say

from .columns import Column, Columns, cell, filled
from .headers import are_names, fold, hinted, is_from_pandas, named
from .tables import Rows

Header = bool | int | None  # whether there is one, or its row from 1, or left to be found
HEADER_WITHIN = 20  # rows


def find_header(table: Rows, lead: list[int], header: Header, **wanted: Column) -> tuple[int | None, bool]:
    """The header's row, and whether that is certain. `wanted` has `text`, and perhaps `label`.

    A row that names those columns is the header. Otherwise it can only be one of the rows `lead`.
    """
    if 0 in table:  # the format gives it
        return 0, True
    if header is not None and header is not True:
        if header and header not in table:
            raise ValueError(say("files.no_row", row=header))
        return header or None, True

    def names_found(number: int) -> int:
        return sum(bool(named(table[number], role, name)) for role, name in wanted.items())

    def is_proof(number: int) -> bool:
        """One usual name is not enough anywhere: a text can be the word "review"."""
        is_likely = filled(table[number]) > 1 and (number < lead[0] or are_names(table[number]))
        is_enough = len(wanted) > 1 or isinstance(wanted["text"], str) or number == lead[0] or is_likely
        return is_enough and names_found(number) == len(wanted)

    proven = list(filter(is_proof, islice(table, HEADER_WITHIN)))
    if proven := proven or [number for number in lead[:1] if is_from_pandas(table[number])]:
        return proven[0], True
    likely = list(filter(names_found, lead)) or [n for n in lead if _looks_like_one(table, n, list(wanted))]
    if header:
        return likeliest(table, likely or lead), True
    widest = likeliest(table, lead)  # a title, too, may end in "reviews"
    return (likeliest(table, likely) if any(map(names_found, likely)) or widest in likely else None), False


def _looks_like_one(table: Rows, number: int, roles: list[str]) -> bool:
    cells = table[number]
    if not are_names(cells):
        return False
    is_hinted = any(hinted(cells, role) for role in roles)
    if len(cells) == 1:  # "Review Text" is a header, and "great review" a text
        return is_hinted and (all(hinted([word], "text") for word in cells[0].split()) or cells[0].istitle())
    body = [row for n, row in islice(table.items(), 2000) if n > number]
    below = Columns(cells, False, body, len(cells))

    def stands_out(i: int) -> bool:
        has_digits = below.mostly(r"\d", i) and not below.mostly(r"[^ -~]| \D", i)
        is_new = below.repeats(i) and fold(cells[i]) not in map(fold, below.cells[i])
        # Where there are labels, a new value may be a rare one.
        return (has_digits and not any(map(str.isdigit, cells[i]))) or (is_new and "label" not in roles)

    has_index = not cells[0] and all(cell(row, 0) for row in body[:HEADER_WITHIN])
    return is_hinted or has_index or any(map(stands_out, below.every))


def first_full_row(table: Rows) -> int:
    """A title has fewer cells than the rows below it."""
    top = dict(islice(table.items(), HEADER_WITHIN))
    usual = Counter(map(filled, top.values())).most_common(1)[0][0]
    return next(number for number, cells in top.items() if filled(cells) >= min(usual, max(usual - 1, 2)))


def likeliest(table: Rows, rows: list[int]) -> int:
    """Of rows that could be the header: a title stands above it, and often has fewer cells."""
    return max(rows, key=lambda n: (filled(table[n]), n if are_names(table[n]) else -n))


def header_notes(found: int | None) -> list[str]:
    return [] if found == 0 else [say("files.no_header") if found is None else say("files.header", row=found)]
