"""What the teacher types stays with its student, and what a student writes is found. No kernel is started."""

import json
import shutil
import subprocess
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from nbformat.v4 import new_code_cell, new_markdown_cell

from attention_lessons.files.package import Package
from helpers.messages import say
from tools.lessons import read
from tools.marking import course, marking
from tools.marking.__main__ import main

from .tiny import RIGHT, marks, notebook, type_in

WRONG = "def double(x):\n    return x * x"
RELEASED = Path(__file__).parents[1] / "released"
NAMES = ["00123", "=1+1", "Łukasz", "张三", "a_x0041_b"]


@pytest.fixture(autouse=True)
def runs(monkeypatch):
    ran = []

    def run(work, **_):
        ran.append(work)
        errors = {"three": "AssertionError: "} if WRONG in [step.code for step in work.steps] else {}
        return {"passed": dict.fromkeys({"two", "three"} - set(errors)), "errors": errors}

    monkeypatch.setattr(marking, "run", run)
    return ran


@pytest.fixture
def book(tmp_path):
    marks(tmp_path, {"ann": notebook(), "bo": notebook(WRONG)})
    return tmp_path / "class" / "marking.xlsx"


def test_typed_marks_survive_running_again_and_sorting_under_any_name(tmp_path):
    students, path = (
        list(marks(tmp_path, dict.fromkeys(NAMES, notebook())).items()),
        tmp_path / "class/marking.xlsx",
    )
    for at, (_, row) in enumerate(students):
        type_in(path, row["file"].removeprefix("'"), {"essay": at / 2, "班级": f"c{at}"}) if at != 1 else None
    sheet = (opened := openpyxl.load_workbook(path)).active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    lines = [[(cell.value, cell.data_type) for cell in row] for row in sheet.iter_rows(min_row=2)]
    for row, line in zip(sheet.iter_rows(min_row=2), reversed(lines), strict=True):
        for cell, (value, kind) in zip(row, line, strict=True):
            cell.value, cell.data_type = value, kind
    opened.save(path)
    for _ in range(2):
        rows = marks(tmp_path, {})
        found = [(rows[name]["total"], rows[name]["班级"], rows[name]["note"]) for name, _ in students]
        assert found == [("8", "c0", ""), ("8", "", ""), ("9", "c2", ""), ("9.5", "c3", ""), ("10", "c4", "")]


def test_a_sheet_left_open_freezes_nothing_and_its_marks_are_for_the_old_submission(tmp_path, book):
    left_open = shutil.copy(book, tmp_path / "open.xlsx")
    marks(tmp_path, {"bo": notebook(), "cy": notebook()})
    type_in(left_open, "bo.ipynb", {"essay": 1})
    shutil.copy(left_open, book)
    for _ in range(2):
        rows = marks(tmp_path, {})
        assert (rows["bo"]["total"], rows["bo"]["note"], rows["cy"]["total"]) == (
            "9",
            say("grade.resubmitted"),
            "8",
        )
    type_in(book, "bo.ipynb", {"looked again": "today"})
    assert marks(tmp_path, {})["bo"]["note"] == ""
    assert marks(tmp_path, {"bo": notebook(essay="Better.")})["bo"]["note"] == say("grade.resubmitted")


def test_marks_follow_a_student_whose_file_has_a_new_name(tmp_path):
    marks(tmp_path, {"li_41_90001_hw": notebook(WRONG)})
    type_in(tmp_path / "class/marking.xlsx", "li_41_90001_hw.ipynb", {"essay": 2})
    (tmp_path / "class/li_41_90001_hw.ipynb").unlink()
    (row,) = marks(tmp_path, {"li_LATE_41_90077_hw-1": notebook()}).values()
    assert (row["total"], row["note"]) == ("10", say("grade.resubmitted"))


@pytest.mark.parametrize("typed", [120, -1, "1/2"])
def test_what_is_no_mark_is_refused_by_the_sheet_and_not_counted_if_pasted(tmp_path, book, typed):
    sheet = openpyxl.load_workbook(book).active
    (rule,) = [rule for rule in sheet.data_validations.dataValidation if "E2" in rule]
    assert (sheet["E1"].value, rule.formula1, rule.formula2, rule.showErrorMessage) == (
        "essay",
        "0",
        "2",
        True,
    )
    type_in(book, "ann.ipynb", {"essay": typed})
    row = marks(tmp_path, {})["ann"]
    assert (row["total"], row["unmarked"]) == ("8", "1") and str(typed) in row["note"]


def test_nothing_typed_in_the_wrong_place_is_lost(tmp_path, book):
    type_in(book, "bo.ipynb", {"three (auto)": 4, "comment": "<b>near"})
    (table := book.with_name("marks.csv")).write_text(edited := table.read_text("utf-8") + "mine", "utf-8")
    assert [marks(tmp_path, {})["bo"]["total"] for _ in range(2)] == ["7", "7"]
    assert book.with_name("marks as edited.csv").read_text("utf-8") == edited
    assert "&lt;b&gt;near" in next(book.parent.glob("feedback/bo*")).read_text("utf-8")
    book.unlink()
    assert marks(tmp_path, {})["bo"]["total"] == "7"


def test_ctrl_c_loses_neither_results_nor_typed_marks(tmp_path, book, runs, monkeypatch):
    type_in(book, "ann.ipynb", {"essay": 2})
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(
            Package,
            "save",
            lambda _, path: (path.touch(), (_ for _ in ()).throw(KeyboardInterrupt)),
        )
        marks(tmp_path, {"cy": notebook(RIGHT + " ")})
    runs.clear()
    assert marks(tmp_path, {})["ann"]["total"] == "10" and not runs


def test_a_result_stands_until_the_code_the_tests_or_the_limits_change(tmp_path, book, runs):
    def count(*arguments, **source):
        runs.clear()
        marks(tmp_path, *arguments, **source)
        return len(runs)

    assert count({"ann": notebook(essay="Other words.")}) == 0 and count({"ann": notebook(own=["1"])}) == 1
    assert (
        count({}, "--seconds", "99") == count({}, source=notebook(two="pass")) == 3
    )  # with the source itself


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk"])
def test_a_folder_that_the_release_marked_opens_with_everything_typed(tmp_path, encoding):
    shutil.copytree(RELEASED / "d7d029e/marked", tmp_path / "class")
    table = tmp_path / "class/marks.csv"
    table.write_bytes(table.read_text("utf-8-sig").encode(encoding, "replace"))
    works = {"00123": notebook(), "Łukasz": notebook(WRONG), "张三": notebook()}
    if encoding == "gbk":  # too few of its bytes are Chinese to tell
        before = table.read_bytes()
        with pytest.raises(SystemExit, match=r"could be gb18030\. Set --encoding"):
            marks(tmp_path, works)
        assert table.read_bytes() == before and not (tmp_path / "class/marking.xlsx").exists()
    for options in (["--encoding", "gbk"] if encoding == "gbk" else [], []):
        rows = marks(tmp_path, works, *options)
        assert {
            name: [row[key] for key in ("total", "essay", "three", "comment", "group")]
            for name, row in rows.items()
        } == {
            "00123": ["9.5", "1.5", "5", "'=well done", "A"],
            "Łukasz": ["9", "2", "4", "", "B"],
            "Zhang San": ["9", "", "5", "", ""],
            "absent": ["0", "", "", "", ""],
        }


def test_a_written_answer_is_found_or_flagged_and_never_costs_the_codes_marks(tmp_path):
    blank, text = say("grade.your_answer"), "Twice is twice. " * 8
    names = ["split", "retyped", "above", "question", "comment", "bare", "blank"]
    split, retyped, above, question, comment, bare, _ = works = [notebook(essay=blank) for _ in names]
    split.cells.append(new_markdown_cell(text))
    retyped.cells[-1] = new_markdown_cell(text)
    above.cells.insert(0, new_markdown_cell(text))
    question.cells[-2].source += f"\n{text}"
    comment.cells.insert(2, new_code_cell(f"# {text}"))
    bare.cells[-1].source += text
    for cell in bare.cells:
        cell.metadata = {}
    rows = marks(tmp_path, dict(zip(names, works, strict=True)))
    for name in names[:-1]:
        assert (rows[name]["total"], rows[name]["essay"]) == ("8", ""), name
        assert text.strip() in next(tmp_path.glob(f"class/feedback/{name}-*")).read_text("utf-8"), name
    assert (rows["blank"]["essay"], rows["blank"]["note"]) == ("0", say("grade.blank", name="essay"))


@pytest.mark.parametrize(("code", "at"), [("# It doubles.", 7), ("# 翻倍", 2), ("print('It doubles.')", 7)])
def test_a_short_answer_in_a_new_code_cell_waits_for_the_teacher(tmp_path, code, at):
    (work := notebook(essay=say("grade.your_answer"))).cells.insert(at, new_code_cell(code))
    row = marks(tmp_path, {"ann": work})["ann"]
    assert (row["essay"], row["unmarked"]) == ("", "1")


def test_another_version_of_the_assignment_is_not_marked_by_this_ones_tests(tmp_path):
    with pytest.raises(SystemExit, match="--source"):
        marks(tmp_path, {"ann": notebook(three=None, four="assert double(4) == 8")})


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def pages(folder):
    return sorted(path.name[:-12] for path in folder.glob("feedback/*"))


def test_a_folder_remembers_its_source_edition_and_limits(tmp_path, book, runs):
    first = marks(tmp_path, {}, "--edition", "zh", "--seconds", "99")
    before = contents(book.parent / "feedback")
    runs.clear()
    assert marks(tmp_path, {}, says_source=False) == first and not runs
    assert contents(book.parent / "feedback") == before
    (tmp_path / "source.ipynb").unlink()
    with pytest.raises(SystemExit, match=r"source\.ipynb.*--source"):
        main([str(book.parent)])


def test_a_run_that_recognises_nobody_changes_nothing(tmp_path, book):
    before = contents(book.parent)
    with pytest.raises(SystemExit, match="Nothing was changed"):
        main([str(book.parent), "--source", str(course.SOURCE)])
    assert contents(book.parent) == before


def test_a_variant_of_our_assignment_that_the_release_marked_is_not_marked_with_ours(tmp_path):
    shutil.copy(RELEASED / "81098e0/marked/.marking.json", tmp_path)
    (tmp_path / "ann.ipynb").write_text(json.dumps(read(course.copy_of(course.SOURCE, "en"))))
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match="another source"):
        main([str(tmp_path)])
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "work", "student"),
    [("s05_lee", notebook(WRONG, "More."), "s05_lee"), ("s05 (1)", None, "s05"), ("lee", None, "lee")],
    ids=["id", "copy", "content"],
)
def test_a_renamed_file_keeps_one_row_one_total_and_one_page(tmp_path, name, work, student):
    marks(tmp_path, {"s04": notebook(), "s05": notebook(WRONG)})
    type_in(book := tmp_path / "class/marking.xlsx", "s05.ipynb", {"essay": 2})
    (book.parent / "s05.ipynb").unlink()
    rows = marks(tmp_path, {name: work or notebook(WRONG)})
    assert {name: row["total"] for name, row in rows.items()} == {"s04": "8", student: "5"}
    assert pages(book.parent) == sorted(rows) and openpyxl.load_workbook(book).active.max_row == 3


def test_of_two_files_the_better_counts_and_then_the_later(tmp_path):
    works = {"bo_7_9999_a": notebook(), "bo_7_10000_a": notebook(), "bo_7_10001_a": notebook(WRONG)}
    rows = marks(tmp_path, {"ann_6_9998_a": notebook(WRONG), **works})
    assert [row["file"] for row in rows.values()] == ["ann_6_9998_a.ipynb", "bo_7_10000_a.ipynb"]
    assert "bo_7_10001_a" in rows["bo_7"]["note"] and pages(tmp_path / "class") == ["ann_6", "bo_7"]


def test_a_student_whose_file_is_gone_keeps_every_mark_when_the_workbook_is_remade(tmp_path, book):
    type_in(book, "bo.ipynb", {"essay": 2})
    (book.parent / "bo.ipynb").unlink()
    before = marks(tmp_path, {})
    book.unlink()
    assert marks(tmp_path, {}) == before and before["bo"]["total"] == "5"


def test_a_folder_that_the_release_marked_into_a_workbook_goes_on_whole(tmp_path, runs):
    folder = shutil.copytree(RELEASED / "81098e0/marked", tmp_path / "class")
    right, wrong = notebook(), notebook(WRONG)
    works = {"00123": right, "张三": wrong, "s01": wrong, "s01 (1)": right, "s05_lee": right}
    type_in(folder / "marking.xlsx", "s01 (1).ipynb", {"seen on": date(2026, 3, 1)})
    for _ in range(2):
        rows = marks(tmp_path, works)
        assert rows["s01"]["seen on"].startswith("2026-03-01")
        assert {name: [row[k] for k in ("total", "comment", "group")] for name, row in rows.items()} == {
            "00123": ["9.5", "Well done", "A"],
            "s01": ["9", "Second try", ""],
            "s05_lee": ["8.5", "", ""],
            "Zhang San": ["9", "", "B"],
        }
        assert say("grade.resubmitted") in rows["s01"]["note"] and not rows["s05_lee"]["note"]
        assert pages(folder) == ["00123", "s01", "s05_lee", "张三"] and "your notes" not in rows["s01"]
    shown = openpyxl.load_workbook(folder / "marking.xlsx", data_only=True).active
    assert [cell.value for cell in shown["D"][1:]] == [9.5, 9, 8.5, 9, None, None]


def test_text_over_a_note_that_the_release_wrote_is_kept_and_its_own_notes_are_not(tmp_path):
    folder = shutil.copytree(RELEASED / "81098e0/marked", tmp_path / "class")
    type_in(folder / "marking.xlsx", "00123.ipynb", {"note": "Ask her"})
    type_in(folder / "marking.xlsx", "s01.ipynb", {"note": "Late"})
    for _ in range(2):
        rows = marks(tmp_path, dict.fromkeys(["00123", "s01"], notebook()))
        kept = {name: row["your notes"] for name, row in rows.items() if row["your notes"]}
        assert kept == {"00123": "note: Ask her", "s01": "note: Late"}


@pytest.mark.parametrize(
    "line",
    [
        {"A": "class average", "D": 5.5},
        {"B": "the class", "D": "=AVERAGE(D2:D3)"},
        {"E": "=MAX(E2:E3)"},
        {"A": "Marked in May"},
    ],
)
def test_a_line_about_the_class_is_no_student_and_is_left_alone(tmp_path, book, line):
    sheet = (opened := openpyxl.load_workbook(book)).active
    sheet.append(line)
    sheet.append({"A": "Max", "E": 0, "G": "ill"})
    opened.save(book)
    for _ in range(2):
        rows = marks(tmp_path, {"cy": notebook()})
        assert list(rows) == ["ann", "bo", "Max", "cy"] and rows["Max"]["your notes"] == "note: ill"
    assert {c.column_letter: c.value for c in openpyxl.load_workbook(book).active[4] if c.value} == line


def test_what_is_typed_over_any_grey_cell_is_kept(tmp_path, book):
    type_in(book, "bo.ipynb", {"note": "Ask him", "total (auto)": "=0.9*8", "two": 1, "two (auto)": 2})
    for _ in range(2):
        row = marks(tmp_path, {})["bo"]
        assert row["total"] == "1" and row["your notes"] == "total (auto): =0.9*8 note: Ask him two (auto): 2"


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_drawings_and_notes_stay_on_the_teachers_sheet_and_on_ours(tmp_path, book):
    lines = list(openpyxl.load_workbook(book).active.values)
    with xlsxwriter.Workbook(book) as theirs:
        for sheet in (own := theirs.add_worksheet(), ours := theirs.add_worksheet()):
            sheet.insert_textbox("T2", "Moderation")
            sheet.write_comment("E2", "Generous")
        own.write("A1", "=AVERAGE(Sheet2!D:D)")
        ours.freeze_panes(3, 3)
        for at, line in enumerate(lines):
            ours.write_row(at, 0, line)
        ours.write_rich_string("F2", "Very ", theirs.add_format({"bold": True}), "good")
    before = parts(book)
    assert marks(tmp_path, {"cy": notebook()})["ann"]["comment"] == "Very good"
    after, sheet = parts(book), "xl/worksheets/sheet2.xml"
    assert {name for name in before if before[name] != after[name]} == {sheet, "xl/styles.xml"}
    assert all(kept in after[sheet] for kept in (b"<drawing ", b"<legacyDrawing ", b'"D4"', b'r="F2" t="s"'))


def test_excels_list_of_formulas_goes_since_it_would_be_out_of_date(tmp_path, book):
    before, chain = parts(book), b'<Relationship Id="c" Type="x/calcChain" Target="calcChain.xml"/>'
    links = "xl/_rels/workbook.xml.rels"
    before |= {"xl/calcChain.xml": b"<calcChain/>", links: before[links].replace(b"</Rel", chain + b"</Rel")}
    with zipfile.ZipFile(book, "w") as archive:
        for name, content in before.items():
            archive.writestr(name, content)
    marks(tmp_path, {})
    assert before.keys() - parts(book).keys() == {"xl/calcChain.xml"}
    assert b"calcChain" not in parts(book)[links] and b"styles.xml" in parts(book)[links]


def test_a_new_data_file_runs_everyone_again_and_a_typed_zero_is_a_mark(tmp_path, book, runs):
    type_in(book, "bo.ipynb", {"two": 0, "essay": 0})
    (tmp_path / "rows.txt").write_text("a b")
    runs.clear()
    row = marks(tmp_path, {})["bo"]
    assert (len(runs), row["total"], row["unmarked"]) == (2, "0", "0")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_workbook_that_libreoffice_saved_gives_the_same_marks(tmp_path, book):
    type_in(book, "bo.ipynb", {"essay": "=1+0.5"})
    marks(tmp_path, {"bo (1)": notebook(WRONG), "007": notebook()})
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "xlsx", book], cwd=tmp_path, check=True)
    shutil.copy(tmp_path / book.name, book)
    rows = marks(tmp_path, {})
    assert {name: row["total"] for name, row in rows.items()} == {"ann": "8", "bo": "4.5", "007": "8"}
    assert "your notes" not in rows["bo"]
