"""Add columns to a sheet, so that they sort, filter and print with their rows. Columns count from 1."""

import re
from collections.abc import Mapping
from typing import Any

from openpyxl.utils import get_column_letter, range_boundaries

from .package import Element, Package, Part, elements
from .page import Cell, Page, as_xml
from .texts import Source, unused

_OWN_RANGES = ("_xlnm._FilterDatabase", "_xlnm.Print_Area", "Print_Area")
_RANGE = re.compile(r"(?<=!)\$?[A-Z]+\$?\d*:\$?[A-Z]+\$?\d*")


class Widening:
    def __init__(self, package: Package, source: Source) -> None:
        self.package, self.sheet = package, source.table.sheet
        self.page = Page(package, self.sheet.name)
        self.text_at, self.headers, self.rows = source.layout.text_at + 1, source.layout.rows, source.rows
        self.tables = list(map(package.edit, package.related(self.page.part, "table").values()))

    def add(self, names: list[str], added: Mapping[int, list[Any]]) -> bool:
        """`added` has the new cells by row. Returns False if a table of Excel's could not take them in."""
        first = self._room(len(names))
        self.right = first + len(names) - 1
        for column in range(first, self.right + 1):
            self.page.set_column(column, 14)
        ours = [table for table in self.tables if self._holds_texts(_about(table)["ref"])]
        for number, values in added.items():
            cells = {column: Cell(v, 0) for column, v in enumerate(values, first) if v is not None}
            self.page.write(number, cells)
        for number in self.headers:
            style = self.page.style_at(number, self.text_at)
            self.page.write(number, {column: Cell(name, style) for column, name in enumerate(names, first)})
        self._widen_filters(self.page)
        self.package.edit(self.package.workbook).change("definedName", self._widen_name)
        left_out = [table for table in ours if not self._widen_table(table, dict(enumerate(names, first)))]
        return not left_out

    def _room(self, count: int) -> int:
        """Straight after the table or filter if those columns are free, and otherwise after everything."""
        refs = [_about(table)["ref"] for table in self.tables]
        refs += [part["ref"] for part in elements(self.page.xml, "autoFilter") if "ref" in part]
        taken = {column + 1 for cells in self.sheet.cells.values() for column in cells}
        for left, _, right, _ in [*self.sheet.merged, *map(_bounds, refs)]:
            taken.update(range(left, min(right, max(taken) + 200) + 1))  # a title may span the whole sheet
        ends = [_bounds(ref)[2] for ref in refs if self._holds_texts(ref)]
        end = min(max(ends, default=max(taken)), max(taken))
        return 1 + (end if taken.isdisjoint(range(end + 1, end + count + 1)) else max(taken))

    def _holds_texts(self, ref: str) -> bool:
        left, top, right, bottom = _bounds(ref)
        return left <= self.text_at <= right and top <= self.rows[-1] and bottom >= self.rows[0] - 1

    def _widened(self, ref: str) -> str:
        if not self._holds_texts(ref) or _bounds(ref)[2] >= self.right:
            return ref
        end = re.sub("[A-Z]+", get_column_letter(self.right), ref.split(":")[-1])
        return f"{ref.split(':')[0]}:{end}"

    def _widen_filters(self, part: Part) -> None:
        tag = r'(<[\w:]*(?:table|autoFilter|sortState)\s[^>]*?\bref=["\'])([^"\']+)'
        part.xml = re.sub(tag, lambda found: found[1] + self._widened(found[2]), part.xml)

    def _widen_name(self, name: Element) -> Element:
        place = list(self.package.sheets()).index(self.sheet.name)
        if name["name"] in _OWN_RANGES and name.get("localSheetId") == str(place):
            name.inside = _RANGE.sub(lambda found: self._widened(found[0]), name.inside)
        return name

    def _widen_table(self, table: Part, names: dict[int, str]) -> bool:
        """Excel refuses a table that overlaps anything, or whose header differs from a column's name."""
        about, old = _about(table), elements(table.xml, "tableColumn")
        _, top, end, bottom = _bounds(about["ref"])
        others = [*self.sheet.merged, *(_bounds(_about(t)["ref"]) for t in self.tables if t is not table)]
        is_blocked = any(b[2] > end and b[0] <= self.right and b[1] <= bottom and b[3] >= top for b in others)
        typed = {column + 1: value for column, value in self.sheet.cells.get(top, {}).items()}
        taken, headers = [column["name"] for column in old], dict[int, str]()
        for column in range(end + 1, self.right + 1):
            headers[column] = unused(str(names.get(column) or typed.get(column) or "Column"), taken)
            taken.append(headers[column])
        is_blocked |= any(typed.get(column, name) != name for column, name in headers.items())
        if is_blocked or about.get("tableType", "worksheet") != "worksheet":  # filled by a query
            return False
        for key, (column, name) in enumerate(headers.items(), max(int(each["id"]) for each in old) + 1):
            table.append("tableColumns", f'<tableColumn id="{key}" name="{as_xml(name)}"/>')
            if about.get("headerRowCount") != "0" and column not in typed:
                self.page.write(top, {column: Cell(name)})
        self._widen_filters(table)
        return True


def _about(table: Part) -> Element:
    return elements(table.xml, "table")[0]


def _bounds(ref: str) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, also of whole rows or columns."""
    left, top, right, bottom = range_boundaries(ref)
    return left or 1, top or 1, right or 2**14, bottom or 2**20
