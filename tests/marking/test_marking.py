"""Marking from end to end, on an assignment of three questions."""

import csv
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.messages import say
from tools.marking import marking
from tools.marking.__main__ import main
from tools.marking.running import Limits

RIGHT = "def double(x):\n    return 2 * x"


def notebook(answer=RIGHT, essay="Because.", **tests):
    """The assignment. A test may be given another source, or None to delete it."""

    def cell(new, name, source, solution, points=None):
        marks = {"grade_id": name, "solution": solution, "locked": not solution, "schema_version": 3}
        marks |= {"grade": True, "points": points} if points else {"grade": False}
        return new(source, id=name, metadata={"nbgrader": marks})

    tests = {"two": "assert double(2) == 4", "three": "assert double(3) == 6, 'Not <six>.'"} | tests
    cells = [cell(new_code_cell, "answer", answer, True)]
    cells += [cell(new_code_cell, name, test, False, len(name)) for name, test in tests.items() if test]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    return new_notebook(cells=[*cells, cell(new_markdown_cell, "essay", essay, True, 2)], metadata=kernel)


def marks(tmp_path, submissions, *options):
    nbformat.write(notebook(), tmp_path / "source.ipynb")
    (folder := tmp_path / "class").mkdir(exist_ok=True)
    for student, handed_in in submissions.items():
        (folder / f"{student}.ipynb").write_text(json.dumps(handed_in))
    main([str(folder), "--source", str(tmp_path / "source.ipynb"), *options])
    with (folder / "marks.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_honest_work_earns_its_points_and_edited_or_deleted_tests_earn_none(tmp_path):
    noisy = notebook(RIGHT.replace("return", "__import__('warnings').warn(str(x)); return"), two=None)
    noisy.cells.insert(0, notebook("double = None").cells[0] | {"id": "first-try"})
    cheat = notebook("def double(x):\n    return x * x", say("grade.your_answer"), three="pass")
    rows = marks(tmp_path, {"noisy": noisy, "cheat": cheat, "lost": new_notebook(cells=[new_code_cell("1")])})
    found = {
        name: [row[key] for key in ("two", "three", "essay", "total", "unmarked")]
        for name, row in rows.items()
    }
    assert found == {
        "noisy": ["3", "5", "", "8", "1"],
        "cheat": ["3", "0", "0", "3", "0"],
        "lost": ["", "", "", "", "3"],
    }
    assert rows["lost"]["note"] == say("grade.other_notebook")
    assert "Not &lt;six&gt;." in next(tmp_path.glob("class/feedback/cheat*")).read_text("utf-8")


def test_a_result_stands_until_the_notebook_the_tests_or_the_limits_change(tmp_path, monkeypatch):
    ran, result = [], {"problem": "crashed"}
    monkeypatch.setattr(marking.course, "prepare", lambda *_: None)
    monkeypatch.setattr(marking, "run", lambda *_: ran.append(1) or result)

    def runs(content="one", master=None, **limits):
        ran.clear()
        (tmp_path / "student.ipynb").write_text(content)
        marking.Marking(tmp_path, master or notebook(), "en", Limits(**limits)).run()
        return len(ran)

    assert runs() == 1
    result = {"cells": {}}  # a crash may have been this computer's fault, and is tried again
    assert [runs(), runs(), runs("two"), runs(master=notebook(two="pass")), runs(seconds=9)] == [
        1,
        0,
        1,
        1,
        1,
    ]


@pytest.mark.slow
def test_an_endless_or_greedy_cell_costs_only_itself(tmp_path):
    endless, hog = notebook(), notebook()
    endless.cells.insert(0, new_code_cell("while True: pass"))
    hog.cells.insert(0, new_code_cell("rows = []\nfor _ in range(40): rows.append(b'x' * 10**8)"))
    hog.cells.insert(1, new_code_cell("del rows"))
    rows = marks(tmp_path, {"endless": endless, "hog": hog}, "--cell-seconds", "10")
    assert rows["endless"]["total"] == "8" and (
        rows["hog"]["total"] == "8" or "memory" in rows["hog"]["note"]
    )
