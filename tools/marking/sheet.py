"""marks.csv: the result to upload. Where there is no workbook, it is also what one is made from."""

import csv
import re
from pathlib import Path
from typing import Any

from attention_lessons.files.export import write_rows
from attention_lessons.files.tables import read_table

from .course import Item
from .rows import Row, number


def write(path: Path, lines: list[dict[str, Any]], items: list[Item]) -> None:
    essays, tests = ([item.name for item in items if item.is_written == kind] for kind in (True, False))
    columns = ["student", "file", "total", "unmarked", *essays, "comment", "note", *tests]
    columns += dict.fromkeys(n for line in lines for n in line if n not in [*columns, "looked again"])
    write_rows([columns, *([line.get(name) for name in columns] for line in lines)], path)


def notes_in(path: Path) -> dict[str, str]:
    """By file. What a spreadsheet has saved in another encoding is not found."""
    content = path.read_text("utf-8-sig", "replace") if path.exists() else ""
    lines = csv.DictReader(content.splitlines(keepends=True), restval="")
    return {line.get("file", "").removeprefix("'"): line.get("note", "").removeprefix("'") for line in lines}


def typed_rows(
    path: Path, encoding: str | None, written: dict[str, dict[str, Any]], items: list[Item]
) -> list[Row]:
    """The teacher's part of each line: whatever differs from what was computed for it, which is `written`."""
    try:
        names, *lines = filter(any, read_table(path, encoding).rows.values())
    except ValueError as error:
        raise ValueError(str(error).replace("encoding=", "--encoding")) from error
    marks, rows = ["total", *(item.name for item in items)], []
    for line in lines:
        cells = {name: value.removeprefix("'") for name, value in zip(names, line, strict=False)}
        file = cells.pop("file", "")
        # A code page that lacks a letter saves it as a question mark.
        alike = [name for name in written if re.fullmatch(re.sub(r"\\\?|[^ -~]", ".", re.escape(file)), name)]
        file = alike[0] if file not in written and len(alike) == 1 else file
        before, typed = written.get(file, {}), {}
        for name, value in cells.items():
            ours = str(before.get(name, ""))
            is_ours = value == ours or (number(value) is not None and number(value) == number(ours))
            is_ours |= name == "student" and bool(before) and "?" in value
            is_mark = name in marks and number(value) is not None
            if name not in ("unmarked", "note"):
                typed[name] = None if is_ours or not value else number(value) if is_mark else value
        computed = {name: number(before[name]) for name in marks[1:] if name in before}
        computed |= {"student": before["student"]} if "student" in before else {}
        rows.append(Row(file, computed, typed=typed, to_write=typed))
    return rows
