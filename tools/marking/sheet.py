"""marks.csv. Whatever the teacher has typed into it stays."""

import re
from pathlib import Path

from attention_lessons.files.export import write_rows
from attention_lessons.files.texts import read_texts

from .course import Item

Row = dict[str, str]


def number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\s*-?\d+([.,]\d+)?\s*", text) else None


def _read(path: Path) -> list[Row]:
    """However a spreadsheet has saved it since."""
    if not path.exists():
        return []
    frame = read_texts(path, text="file").rename(columns={"text": "file", "text_2": "text"})
    return [
        {name: (value or "").removeprefix("'") for name, value in row.items()}
        for row in frame.to_dict("records")
    ]


def _is_same(one: str, other: str) -> bool:
    return one == other or (number(one) is not None and number(one) == number(other))


def update(path: Path, rows: dict[str, Row], last: dict[str, Row], items: list[Item]) -> list[Row]:
    """Write `rows`, by file, into the sheet. Returns all its rows.

    `last` has what this function put into each row before, and is brought up to date.
    A cell that differs from that is the teacher's.
    """
    sheet = _read(path)
    listed = {row["file"] for row in sheet}
    sheet += [{"file": file} for file in rows if file not in listed]
    written = {}
    for row in (row for row in sheet if row["file"] in rows):
        ours, before = dict(rows[row["file"]]), last.get(row["file"], {})
        theirs = {
            name: value for name, value in row.items() if value and not _is_same(value, before.get(name, ""))
        }
        # These are never the teacher's, and without a record we cannot know that the total is.
        for name in ["unmarked", "note", *["total"] * (not before)]:
            theirs.pop(name, None)
        marks = [number((ours | theirs).get(item.name, "")) for item in items]
        ours["total"] = f"{sum(filter(None, marks)):g}" if any(mark is not None for mark in marks) else ""
        ours["unmarked"] = str(marks.count(None))
        row |= ours | theirs
        written[row["file"]] = ours
    essays, tests = ([item.name for item in items if item.is_written == kind] for kind in (True, False))
    columns = ["student", "file", "total", "unmarked", *essays, "comment", "note", *tests]
    columns = list(dict.fromkeys([*columns, *(name for row in sheet for name in row)]))

    def shown(name: str, value: str) -> str:
        # Excel would take 00123 for a number, and 3-12 for a date.
        return (
            f"'{value}"
            if name == "student" and re.fullmatch(r"[\d\W_eE]*\d[\d\W_eE]*|true|false", value, re.I)
            else value
        )

    write_rows([columns, *([shown(name, row.get(name, "")) for name in columns] for row in sheet)], path)
    last |= written
    return sheet
