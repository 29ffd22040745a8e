"""Cells go into a sheet, and nothing else in the workbook changes."""

import openpyxl

from attention_lessons.files.package import Package
from attention_lessons.files.page import Cell, Page


def test_cells_are_replaced_inserted_and_styled_and_other_parts_are_copied(workbook, tmp_path):
    package = Package(workbook(Data=[["a", None, "c"], [], [1, 2, 3]], Mine=[["kept"]]).read_bytes())
    (styles,) = map(package.edit, package.related(package.workbook, "styles").values())
    font = styles.append("fonts", "<font><b/></font>")
    bold, again = (styles.append("cellXfs", f'<xf fontId="{font}" applyFont="1"/>') for _ in range(2))
    page = Page(package, "Data")
    page.write(1, {2: Cell("=b & <c>", bold), 3: Cell(None)})
    page.write(1, {2: Cell(" b ")})
    page.write(2, {4: Cell(3, formula='IF(A3<2,3,"")'), 1: Cell(False)})
    page.set_column(2, 30), page.set_column(1, 9)
    package.save(tmp_path / "out.xlsx")

    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["Data"]
    rows = [("a", " b ", None, None), (False, None, None, '=IF(A3<2,3,"")'), (1, 2, 3, None)]
    assert list(sheet.values) == rows and sheet["B1"].font.b and bold == again
    assert sheet.column_dimensions["A"].width == 9 and sheet.column_dimensions["B"].width == 30
    copy = Package((tmp_path / "out.xlsx").read_bytes()).archive
    changed = {name for name in copy.namelist() if copy.read(name) != package.archive.read(name)}
    assert changed == {page.part, "xl/styles.xml"} and copy.namelist() == package.archive.namelist()
