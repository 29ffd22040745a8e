"""What the teacher types stays with its student, and what a student writes is found. No kernel is started."""

import shutil
from pathlib import Path

import openpyxl
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from helpers.messages import say
from tools.marking import marking

from .tiny import RIGHT, marks, notebook, type_in

WRONG = "def double(x):\n    return x * x"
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
            openpyxl.Workbook,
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
    shutil.copytree(Path(__file__).parents[1] / "released/d7d029e/marked", tmp_path / "class")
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
            "'00123": ["9.5", "1.5", "5", "'=well done", "A"],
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


def test_another_version_of_the_assignment_is_not_marked_by_this_ones_tests(tmp_path):
    with pytest.raises(SystemExit, match="--source"):
        marks(tmp_path, {"ann": notebook(three=None, four="assert double(4) == 8")})
