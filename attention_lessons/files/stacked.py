"""A header of several rows, as merged cells, Qualtrics and SurveyMonkey make it."""

import re
from itertools import zip_longest

from .columns import NUMBER, Column, Columns, cell, filled
from .headers import are_names, fold, hinted, named
from .tables import Table

MOST_ROWS = 4
# What the two survey tools write under their questions. It names nothing.
_SURVEY = re.compile(r"\{.ImportId.:|Open-Ended Response$|Response$")


def _merged_below(table: Table, upper: int) -> set[int]:
    """The columns in which this row is merged with the next, by a cell low enough for a header."""
    return {left - 1 for left, top, _, low in table.sheet.merged if top <= upper < low < top + MOST_ROWS}


def _share_a_cell(upper: list[str], lower: list[str]) -> bool:
    pairs = zip(upper, lower, strict=False)
    return upper != lower and any(a.strip() and fold(a) == fold(b) for a, b in pairs)


def with_upper_rows(table: Table, last: int) -> list[int]:
    """The rows of the header that ends in row `last`. A title is not one of them."""
    first = last
    while last - first + 1 < MOST_ROWS and filled(upper := table.rows.get(first - 1, [])) > 1:
        lower = table.rows[first]
        completes = filled(upper) >= filled(lower) and any(a and not b for a, b in zip_longest(upper, lower))
        is_joined = _merged_below(table, first - 1) or any(map(_SURVEY.match, table.rows[last]))
        if not (is_joined or completes or _share_a_cell(upper, lower)):
            break
        first -= 1
    return list(range(first, last + 1))


def continues(table: Table, last: int) -> bool | None:
    """Whether the row below the header's row `last` belongs to the header. None if that cannot be told."""
    upper, row = table.rows[last], table.rows.get(last + 1, [])
    body = [cells for n in range(last + 2, last + 500) if filled(cells := table.rows.get(n, []))]
    if not filled(row) or not body:
        return False
    below = Columns(row, False, body, max(len(upper), len(row)))
    full = [i for i in below.every if len(below.cells[i]) >= 0.9 * len(body)]
    if _merged_below(table, last).intersection(full):  # and not a remark beside the table
        return True
    over_numbers = [cell(row, i) for i in full if below.mostly(NUMBER, i)]
    if any(re.search(NUMBER, value) for value in over_numbers) or row == upper:
        return False
    if "Open-Ended Response" in row:
        return True
    if any(fold(cell(row, i)) in map(fold, below.cells[i]) for i in below.every):  # as data does
        return None if len(over_numbers) > 1 else False
    has_names = len(row) > 1 and any(are_names([row[i]]) for i in hinted(row, "text") + hinted(row, "label"))
    is_question = any(below.is_unlike(cell(row, i), i) for i in full) and any(map(below.repeats, full))
    return None if over_numbers or has_names or is_question or _share_a_cell(upper, row) else False


def names_of(table: Table, headers: list[int], wanted: dict[str, Column]) -> list[str]:
    """Each column's name: the one asked for or a usual one, and otherwise the lowest."""
    names = []
    for stack in zip_longest(*(table.rows[number] for number in reversed(headers)), fillvalue=""):
        own = [name for name in stack if name.strip() and not _SURVEY.match(name)] or [stack[0]]
        asked = [i for role, name in wanted.items() for i in named(own, role, name)]
        names.append(own[min(asked, default=0)])
    return names
