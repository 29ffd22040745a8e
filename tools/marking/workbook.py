"""marking.xlsx. The teacher types in the white columns, and the command writes the grey ones.

A row is known by its file, and carries a record of what the command last saw in it. So sorting does no harm,
and neither does saving a copy that was left open: it is read as the older workbook that it is.
"""

import json
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from attention_lessons.files.atomic import replacing
from helpers.messages import say

from .course import Item
from .rows import Row

AUTO = " (auto)"
_GREY = PatternFill("solid", fgColor="E7E6E6")
_OURS = ("file", "note", "page", "record")


class Workbook:
    top: int  # the row of the headers

    def __init__(self, path: Path, items: list[Item]) -> None:
        self.path, self.items = path, items
        try:
            self.book, shown = (
                openpyxl.load_workbook(path, data_only=values) if path.exists() else openpyxl.Workbook()
                for values in (False, True)
            )
        except (BadZipFile, KeyError) as error:
            raise ValueError(say("grade.bad_workbook", name=path)) from error
        # The teacher may have added sheets, and a title above the headers.
        rows = (row for sheet in self.book for row in sheet.iter_rows())
        top = next((row[0] for row in rows if {"file", "record"} <= {cell.value for cell in row}), None)
        if path.exists() and not top:
            raise ValueError(say("grade.bad_workbook", name=path))
        self.sheet, self.top = (top.parent, top.row) if top else (self.book.active, 1)
        self.columns = {str(c.value): c.column for c in reversed(self.sheet[self.top]) if c.value is not None}
        self.rows = self._read(shown[self.sheet.title]) if top else []

    def _read(self, shown: Any) -> list[Row]:
        lines = {
            line: {name: shown.cell(line, column).value for name, column in self.columns.items()}
            for line in range(self.top + 1, self.sheet.max_row + 1)
        }
        records = [json.loads(cells["record"]) for cells in lines.values() if cells["record"]]
        by_file, rows = {record["file"]: record for record in records}, []
        for line, cells in lines.items():
            file = str(cells["file"] or "")
            row = Row(**by_file.get(file, {"file": file}), line=line)
            for name, value in sorted(cells.items(), key=lambda pair: self.columns[pair[0]]):
                if name not in _OURS and not name.endswith(AUTO):
                    # Saving drops the value of a teacher's formula, until a spreadsheet works it out again.
                    is_formula = self.sheet.cell(line, self.columns[name]).data_type == "f"
                    row.typed[name] = row.seen.get(name) if value is None and is_formula else value
            # A mark pasted over a computed one is still the teacher's, and moves to its own column.
            for name, ours in {**row.computed, "total": None}.items():
                if (column := self.columns.get(name + AUTO)) and row.computed:
                    cell = self.sheet.cell(line, column)
                    if (
                        cell.data_type != "f"
                        and cell.value not in (None, ours)
                        and row.typed.get(name) is None
                    ):
                        row.typed[name] = row.to_write[name] = cell.value
            if file or any(value is not None for value in row.typed.values()):
                rows.append(row)
        return rows

    def _cell(self, line: int, name: str) -> Any:
        if name not in self.columns:
            self.columns[name] = self.sheet.max_column + 1 if self.columns else 1
            header = self._put(self.top, name, name)
            header.font, header.alignment = Font(bold=True), Alignment(wrap_text=True)
            size = self.sheet.column_dimensions[header.column_letter]
            size.width = {"note": 60, "comment": 30, "file": 24, "student" + AUTO: 22}.get(name, 12)
            size.hidden = name == "record"
        return self.sheet.cell(line, self.columns[name])

    def _put(self, line: int, name: str, value: Any, is_formula: bool = False) -> Any:
        cell = self._cell(line, name)
        cell.value = value
        if isinstance(value, str) and not is_formula:
            cell.data_type = "s"
        if name in _OURS or name.endswith(AUTO):
            cell.fill = _GREY
        return cell

    def _total(self, line: int) -> str:
        def at(name: str) -> str:
            return self._cell(line, name).coordinate

        parts = [f'IF({at(i.name)}="",N({at(i.name + AUTO)}),N({at(i.name)}))' for i in self.items]
        return f'=IF({at("total")}="",{"+".join(parts)},{at("total")})'

    def save(self, rows: list[Row]) -> None:
        names = [item.name for item in sorted(self.items, key=lambda item: not item.is_written)]
        written = [item.name for item in self.items if item.is_written]
        first = [
            "student" + AUTO,
            "file",
            "page",
            "total" + AUTO,
            *written,
            "comment",
            "note",
            "looked again",
        ]
        for name in [*first, "student", "total", *(n + end for n in names for end in (AUTO, "")), "record"]:
            self._cell(self.top, name)
        for row in rows:
            row.line = row.line or max(self.top, *(other.line for other in rows)) + 1
            computed = {name + AUTO: row.computed.get(name) for name in ["student", *names]}
            # Excel would read _x0041_ as an A.
            ours = {
                "file": row.file,
                "note": " ".join(row.notes),
                "record": row.record().replace("_", r"\u005f"),
            }
            for name, value in (row.to_write | computed | ours).items():
                self._put(row.line, name, value)
            self._put(row.line, "total" + AUTO, self._total(row.line), is_formula=True)
            self._put(row.line, "page", row.page and f'=HYPERLINK("{row.page}","{say("grade.open")}")', True)
            self._cell(row.line, "note").alignment = Alignment(wrap_text=True)
        self._guard(self.sheet.max_row)
        with replacing(self.path) as temporary:
            self.book.save(temporary)

    def _guard(self, last: int) -> None:
        """Refuse a mark out of range, and typing in a grey cell. Protecting the sheet would stop sorting."""
        most = {item.name: item.points for item in self.items} | {"total": sum(i.points for i in self.items)}
        rules = self.sheet.data_validations
        rules.dataValidation = [rule for rule in rules.dataValidation if rule.errorTitle != self.path.name]
        for name, column in self.columns.items():
            if name in most:
                rule = DataValidation("decimal", "0", most[name], error=say("grade.range", most=most[name]))
            elif name in _OURS or name.endswith(AUTO):
                rule = DataValidation("custom", "FALSE", error=say("grade.grey"))
            else:
                continue
            rule.errorTitle, rule.showErrorMessage, rule.allow_blank = self.path.name, True, name in most
            rule.add("{0}{1}:{0}{2}".format(get_column_letter(column), self.top + 1, last))
            rules.append(rule)
        self.sheet.auto_filter.ref = f"A{self.top}:{get_column_letter(self.sheet.max_column)}{last}"
        self.sheet.freeze_panes = f"B{self.top + 1}"
