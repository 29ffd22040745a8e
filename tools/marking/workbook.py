"""marking.xlsx. The teacher types in the white columns. The command writes the grey cells, and no other part.

A row is known by its file, and carries a record of what the command last saw in it. So sorting does no harm,
and neither does saving a copy that was left open: it is read as the older workbook that it is.
"""

import io
import json
import re
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter as letter
from openpyxl.worksheet.datavalidation import DataValidation

from attention_lessons.files.atomic import replacing
from attention_lessons.files.package import Package
from attention_lessons.files.page import Cell, Page
from helpers.messages import say

from .course import Item
from .rows import Row
from .sheet import notes_in

AUTO = " (auto)"
_WIDTHS = {"note": 60, "comment": 30, "file": 24, "student" + AUTO: 22}
_OURS = re.compile(r'=(IF\(\w+="",(IF\(\w+="",N\(\w+\),N\(\w+\)\)\+?)+,\w+\)|HYPERLINK\("feedback/.*|"")')


def _is_grey(name: str) -> bool:
    return name in ("file", "note", "page", "record") or name.endswith(AUTO)


def _headers(items: list[Item]) -> list[str]:
    written = [item.name for item in items if item.is_written]
    pairs = [item.name + end for item in sorted(items, key=lambda i: not i.is_written) for end in (AUTO, "")]
    first = ["student" + AUTO, "file", "page", "total" + AUTO, *written, "comment", "note", "looked again"]
    return list(dict.fromkeys([*first, "student", "total", *pairs, "record"]))


def _new(items: list[Item]) -> bytes:
    """It refuses a mark out of range, and typing in a grey cell. Protecting it would stop sorting."""
    sheet = (book := openpyxl.Workbook()).active
    most = {item.name: item.points for item in items} | {"total": sum(item.points for item in items)}
    sheet.append(_headers(items))
    for cell in sheet[1]:
        name, size = cell.value, sheet.column_dimensions[cell.column_letter]
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True)
        size.width, size.hidden = _WIDTHS.get(name, 12), name == "record"
        rule = DataValidation("custom", "$B2=0", error=say("grade.grey"))  # a row with no file is free
        if name in most:
            rule = DataValidation("decimal", "0", most[name], error=say("grade.range", most=most[name]))
        if name in most or _is_grey(name):
            rule.showErrorMessage, rule.sqref = True, f"{cell.column_letter}2:{cell.column_letter}9999"
            sheet.add_data_validation(rule)
    sheet.auto_filter.ref, sheet.freeze_panes = sheet.dimensions, "B2"
    book.save(file := io.BytesIO())
    return file.getvalue()


class Workbook:
    def __init__(self, path: Path, items: list[Item]) -> None:
        self.path, self.items = path, items
        # The records of 0.1.0 lack the note. Its marks.csv has it, for each file that was not gone.
        self.old_notes = notes_in(path.with_name("marks.csv"))
        self.content = path.read_bytes() if path.exists() else _new(items)
        try:
            book = openpyxl.load_workbook(io.BytesIO(self.content))
            # The teacher may have added sheets, and a title above the headers.
            rows = (row for sheet in book for row in sheet.iter_rows())
            headers = next(row for row in rows if {"file", "record"} <= {cell.value for cell in row})
        except (BadZipFile, KeyError, StopIteration) as error:
            raise ValueError(say("grade.bad_workbook", name=path)) from error
        self.sheet, self.top = headers[0].parent, headers[0].row
        self.columns = {str(c.value): c.column for c in headers[::-1] if c.value is not None}
        lines = [row for row in self.sheet.iter_rows(self.top + 1) if any(c.value is not None for c in row)]
        self.used = {row[0].row for row in lines}
        records = [json.loads(text) for row in lines if (text := row[self.columns["record"] - 1].value)]
        by_file = {record["file"]: record for record in records}
        shown = openpyxl.load_workbook(io.BytesIO(self.content), data_only=True)[self.sheet.title]
        self.rows = [row for line in sorted(self.used) if (row := self._read(line, shown, by_file))]

    def _read(self, line: int, shown: Any, records: dict[str, Any]) -> Row | None:
        """None for a line that is no student's, such as the class's average."""
        cells = {name: self.sheet.cell(line, at) for name, at in reversed(self.columns.items())}
        file = str(cells["file"].value or "")
        record = records.get(file) if file else json.loads(cells["record"].value or "{}")
        row = Row(**record or {"file": file, "noted": ""}, line=line)
        ours = {name + AUTO: mark for name, mark in row.computed.items()} | {"file": file}
        ours["note"] = self.old_notes.get(file, say("grade.gone")) if row.noted is None else row.noted
        for name, cell in sorted(cells.items(), key=lambda pair: _is_grey(pair[0])):
            value, white = shown.cell(line, cell.column).value, name.removesuffix(AUTO)
            is_ours = cell.value in (None, "", ours.get(name)) or _OURS.fullmatch(str(cell.value))
            if not _is_grey(name):  # a formula has no value until a spreadsheet has worked it out
                row.typed[name] = row.seen.get(name) if value is None and cell.data_type == "f" else value
            elif is_ours or name == "record":
                continue
            elif white != name and row.typed.get(white) is None and cell.data_type != "f":
                row.take(white, value)  # what is pasted over a grey cell is still the teacher's
            else:
                row.take("your notes", f"{row.typed.get('your notes') or ''} {name}: {cell.value}".strip())
        adds_up = any(re.match(rf"=.*\b{c.column_letter}\$?\d*:", str(c.value)) for c in cells.values())
        return row if row.computed or (row.is_added() and not adds_up) else None

    def _cells(self, row: Row) -> dict[str, Cell]:
        def at(name: str) -> str:
            return f"{letter(self.columns[name])}{row.line}"

        parts = [f'IF({at(i.name)}="",N({at(i.name + AUTO)}),N({at(i.name)}))' for i in self.items]
        total = f'IF({at("total")}="",{"+".join(parts)},{at("total")})'
        link = f'HYPERLINK("{row.page}","{say("grade.open")}")'
        names = ["student", *(item.name for item in self.items)]
        values = row.to_write | {name + AUTO: row.computed.get(name) for name in names}
        values |= {"file": row.file or None, "note": row.noted or None, "record": row.record()}
        return {name: Cell(value) for name, value in values.items()} | {
            "total" + AUTO: Cell(None, formula='""') if row.is_spare else Cell(row.total, formula=total),
            "page": Cell(say("grade.open"), formula=link) if row.page else Cell(None, formula='""'),
        }

    def save(self, rows: list[Row]) -> None:
        page = Page(package := Package(self.content), self.sheet.title)
        (styles,) = map(package.edit, package.related(package.workbook, "styles").values())
        fill = '<fill><patternFill patternType="solid"><fgColor rgb="FFE7E6E6"/></patternFill></fill>'
        look = f'fontId="0" fillId="{styles.append("fills", fill)}" applyFill="1" applyAlignment="1"'
        grey = styles.append("cellXfs", f'<xf {look}><alignment wrapText="1"/></xf>')
        for name in [*_headers(self.items), *(name for row in rows for name in row.to_write)]:
            if name not in self.columns:
                self.columns[name] = max(self.sheet.max_column, *self.columns.values()) + 1
                page.write(self.top, {self.columns[name]: Cell(name, page.style_at(self.top, 1))})
        free = (n for n in count(max([self.top, *(row.line for row in rows)]) + 1) if n not in self.used)
        for row in rows:
            row.line = row.line or next(free)
            for name, cell in self._cells(row).items():
                style = page.style_at(row.line, self.columns[name]) or grey * _is_grey(name)
                page.write(row.line, {self.columns[name]: cell._replace(style=style)})
        corner = f":{letter(max(self.columns.values()))}{max(row.line for row in rows)}"
        page.change("autoFilter", lambda e: e.update(ref=e["ref"].partition(":")[0] + corner) or e)
        package.edit(package.workbook).change("calcPr", lambda e: e.update(fullCalcOnLoad="1") or e)
        package.drop("calcChain")  # Excel lists the formulas anew
        with replacing(self.path) as temporary:
            package.save(temporary)
