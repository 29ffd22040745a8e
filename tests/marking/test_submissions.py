import io
import zipfile

import pytest

from tools.marking.submissions import find


def zipped(*names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    return file.getvalue()


def test_students_are_found_however_the_platform_packs_them(tmp_path):
    files = {
        "Wu_81_assignsubmission_file_/a.ipynb": b"{}",
        "Wu_81_assignsubmission_file_/notes.pdf": b"",
        "2021001-张三.zip": zipped("a.ipynb", "b.ipynb", "__MACOSX/._a.ipynb", ".ipynb_checkpoints/a.ipynb"),
        "windows.zip": zipped("XXXX.ipynb").replace(b"XXXX", "作业".encode("gbk")),
        "李四.ipynb": b"{}",
        "李四 (1).ipynb.json": b"{}",
        "only.pdf": b"",
        "cut.zip": b"PK",
        "marks.csv": b"",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    found = find(tmp_path)
    students = ["2021001-张三/a", "2021001-张三/b", "Wu_81", "cut", "only", "windows", "李四", "李四 (1)"]
    assert sorted(each.student for each in found) == students
    assert "windows.zip/作业.ipynb" in [each.file for each in found]
    assert {each.student: each.problem for each in found if each.problem} == {
        "cut": "corrupt",
        "only": "no_notebook",
    }


TIME = "attempt_2026-03-01-09-30-00"


@pytest.mark.parametrize(
    "layout",
    [
        {
            "Li Na_7_assignsubmission_file_/a.ipynb": "Li Na_7",
            "Li Na_8_assignsubmission_file/a.ipynb": "Li Na_8",
            "Li Na_8_assignsubmission_onlinetext/onlinetext.html": None,
        },
        {"Li Na_7_assignsubmission_file_a.ipynb": "Li Na_7", "Bo_9_assignsubmission_file_a.pdf": "Bo_9"},
        {
            "lina_417_88001_a.ipynb": "lina_417",
            "lina_LATE_52_88002_a-1.ipynb": "lina_52",
            "lina_417_88003_x.png": None,
            "bo_33_text.html": "bo_33",
        },
        {f"HW_1_li_na_{TIME}_a.ipynb": "li_na", f"HW_1_li_na_{TIME}.txt": None, f"HW_1_bo_{TIME}.txt": "bo"},
        {
            "stu.aa/a.ipynb": "stu.aa",
            "stu.bb/a.ipynb": "stu.bb",
            "group-1/a.ipynb": "group-1",
            "group-2/a.ipynb": "group-2",
            "group-2/a.pdf": None,
        },
        {"hw_2026_10001_li.ipynb": "hw_2026_10001_li", "hw_2026_10002_bo.ipynb": "hw_2026_10002_bo"},
        {
            "all/ann.ipynb": "ann",
            "all/bo.ipynb": "bo",
            "all/ann.txt": None,
            "all/ann.pdf": None,
            "all/list.csv": None,
        },
        {
            "mon/ann.ipynb": "mon/ann",
            "mon/bo.ipynb": "mon/bo",
            "tue/ann.ipynb": "tue/ann",
            "tue/cy.ipynb": "tue/cy",
        },
        {
            "submitted/ann/ps1/a.ipynb": "ann",
            "submitted/bo/ps1/a.ipynb": "bo",
            "submitted/bo/ps1/timestamp.txt": None,
        },
    ],
)
def test_each_student_is_one_and_no_receipt_is_any(tmp_path, layout):
    (tmp_path / "export.zip").write_bytes(zipped(*layout))
    found = {each.file.removeprefix("export.zip/"): each.student for each in find(tmp_path / "export.zip")}
    assert found == {file: student for file, student in layout.items() if student}
