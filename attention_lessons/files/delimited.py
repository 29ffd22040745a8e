"""The rows of a CSV or TSV file, or of one with a text on each line."""

import csv
import io
import re
from collections import Counter
from itertools import dropwhile, islice
from typing import Any

from helpers.messages import say

from .columns import NUMBER
from .headers import fold, named

DELIMITERS = "\t;,|"  # Tabs, rarest in prose, win ties.
LINES = "\n"  # in place of a delimiter: each line is one cell
_BARE_COMMA = re.compile(r'^[^"\n]*,[^"\n]*$', re.M)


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
    lines = [line for line in content.split("\n", 200)[:200] if line.strip()]
    if regular(best) < 0.9 * len(samples[best]):
        for mark in "@~^#:":  # usual enough to ask about, but not to choose
            is_even = len({line.count(mark) for line in lines}) == 1 and mark in lines[0] and len(lines) > 1
            if is_even and (columns > 1 or named(lines[0].split(mark), "text")):
                raise ValueError(say("files.which_delimiter", delimiter=mark))
    if columns > 1 or has_header(best):
        return best
    rows = samples[best]
    if rows and named(rows[0], "text"):
        return LINES
    # In prose, a space follows a comma, and commas come in any number. No clause is always a number.
    prose = sum(len(row) > 1 and row[1].startswith(" ") for row in rows) * 2 > len(rows)
    numbers = Counter(i for row in rows for i, value in enumerate(row) if re.search(NUMBER, value.strip()))
    prose &= max(numbers.values(), default=0) * 2 <= len(rows)
    return best if not prose and regular(best) >= max(0.9 * (len(rows) - 2), 1) else LINES


def read(content: str, delimiter: str, quotes: bool | None, notes: list[str]) -> dict[int, list[str]]:
    if len(delimiter) != 1 or delimiter in '"\r':
        raise ValueError(say("files.bad_delimiter", delimiter=delimiter))
    notes.append(say("files.lines") if delimiter == LINES else say("files.delimited", delimiter=delimiter))
    # A spreadsheet quotes every text that has a comma. In a plain list, quotation marks are the writer's own.
    is_list = delimiter == LINES and not quotes and _BARE_COMMA.search(re.sub(r'(?m)^"[^"]*"', "", content))
    rows = None if quotes is False or is_list else _quoted(content, delimiter, quotes)
    if rows and quotes is None:
        _question_merged(rows, delimiter)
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
    failures, top = [], content.partition("\n")[0]
    is_spaced = 0 < top.count(delimiter) == top.count(f"{delimiter} ") and f'{delimiter} "' in content
    for text in dict.fromkeys([content, content.replace('\\"', '""')]):
        reader, rows, line = _reader(text, delimiter, strict=True, skipinitialspace=is_spaced), [], 1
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


def _question_merged(rows: list[list[str]], delimiter: str) -> None:
    """Two stray quotation marks make one cell of the lines between them, which still look like rows."""

    def ends(cells: list[str]) -> set[tuple[int, str]]:
        places = [at for at in (0, -1) if cells and cells[at].strip()]
        return {(at, re.sub(r"\d+", "0", fold(cells[at][:99]))) for at in places}

    usual = Counter(end for row in rows[:2000] for end in ends(row))
    is_quoting = any(re.search('[,"]', row[0]) and "\n" not in row[0] for row in rows if row)
    for number, row in enumerate(rows, 1):
        lines = [line.split(delimiter) for value in row if "\n" in value for line in value.split("\n")]
        are_rows = any(usual[end] > 2 for cells in lines if len(cells) > 1 for end in ends(cells))
        if are_rows or (lines and delimiter == LINES and not is_quoting):
            raise ValueError(say("files.merged_rows", row=number))


def _reader(content: str, delimiter: str, **dialect: Any) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    # Decoded text never holds a NUL, so that cuts nothing.
    return csv.reader(io.StringIO(content), delimiter="\0" if delimiter == LINES else delimiter, **dialect)
