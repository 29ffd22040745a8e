"""The rows of a CSV or TSV file, or of one with a text on each line."""

import csv
import io
import re
from collections import Counter
from itertools import dropwhile, islice
from typing import Any

from helpers.messages import say

from .headers import named

DELIMITERS = "\t;,|"  # Tabs, rarest in prose, win ties.
LINES = "\n"  # in place of a delimiter: each line is one cell


def guess_delimiter(content: str, columns: int) -> str:
    """The delimiter that cuts the most rows into equally many cells. One column, if allowed, has none."""
    if re.match(r'"[^"\n]*"( "[^"\n]*")+\n', content):  # R's write.table
        return " "
    samples = {mark: list(islice(filter(any, _reader(content, mark)), 1000)) for mark in DELIMITERS}

    def regular(mark: str) -> int:
        return max(Counter(len(row) for row in samples[mark] if len(row) > 1).values(), default=0)

    def has_header(mark: str) -> bool:
        return any(len(row) > 1 and named(row, "text") for row in samples[mark][:20])

    best = max(list(filter(has_header, DELIMITERS)) or DELIMITERS, key=regular)
    if columns > 1 or has_header(best):
        return best
    rows = samples[best]
    if rows and named(rows[0], "text"):
        return LINES
    # In prose, a space follows a comma, and commas come in any number.
    prose = sum(len(row) > 1 and row[1].startswith(" ") for row in rows) * 2 > len(rows)
    return best if not prose and regular(best) >= max(0.9 * (len(rows) - 2), 1) else LINES


def read(content: str, delimiter: str, quotes: bool | None, notes: list[str]) -> dict[int, list[str]]:
    if len(delimiter) != 1 or delimiter in '"\r':
        raise ValueError(say("files.bad_delimiter", delimiter=delimiter))
    notes.append(say("files.lines") if delimiter == LINES else say("files.delimited", delimiter=delimiter))
    rows = None if quotes is False else _quoted(content, delimiter, quotes)
    if rows is None:
        notes.append(say("files.plain_quotes"))
        rows = list(_reader(content, delimiter, quoting=csv.QUOTE_NONE))
    # R's write.table gives the column of row names no header.
    body = list(filter(None, rows[1:])) if content.startswith('"') else []
    if len(body) > 1 and all(len(row) == len(rows[0]) + 1 and row[0].isdigit() for row in body):
        rows[0].insert(0, "")
    return dict(enumerate(rows, 1))


def rejoin(cells: list[str], text_at: int, width: int, delimiter: str, row: int) -> list[str]:
    """A row of `width` cells, from one whose text was split by delimiters that had no quotes."""
    if width > 2:  # with a third column, the delimiter could belong to that one
        raise ValueError(say("files.too_wide", row=row, found=len(cells), width=width))
    end = text_at + len(cells) - width + 1
    return [*cells[:text_at], delimiter.join(cells[text_at:end]), *cells[end:]]


def _quoted(content: str, delimiter: str, quotes: bool | None) -> list[list[str]] | None:
    """The rows under CSV's rules for quotes, or else R's. None for a file that never quotes."""
    failures = []
    for escape in [None, "\\"] if '\\"' in content else [None]:
        reader, rows, line = _reader(content, delimiter, strict=True, escapechar=escape), [], 1
        try:
            for cells in reader:
                rows.append(cells)
                line = reader.line_num + 1
            return rows
        except csv.Error:
            failures.append(line)
    # Plain quotes are safe only if every line is then a whole row.
    counts = (line.count(delimiter) for line in content.split("\n") if line.strip())
    if quotes or (delimiter != LINES and len(set(dropwhile(lambda count: count == 0, counts))) != 1):
        raise ValueError(say("files.unclosed_quote", line=failures[0]))
    return None


def _reader(content: str, delimiter: str, **dialect: Any) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    # Decoded text never holds a NUL, so that cuts nothing.
    return csv.reader(io.StringIO(content), delimiter="\0" if delimiter == LINES else delimiter, **dialect)
