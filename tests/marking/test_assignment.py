"""The assignment's copies, and a made-up class."""

import csv
import json
import re
import zipfile

import pytest

from helpers.messages import set_edition
from tests.notebooks.test_editions import code_in, same_code
from tools.lessons import read
from tools.marking import course
from tools.marking.__main__ import main


@pytest.mark.parametrize("edition", course.COPIES)
def test_the_students_copy_is_the_source_without_solutions_or_hidden_tests(tmp_path, edition):
    set_edition(edition)
    master, stored = course.master(edition), read(course.COPIES[edition])
    assert [c.source for c in course.prepare(master, tmp_path).cells] == [c.source for c in stored.cells]
    text = "\n".join(cell.source for cell in stored.cells)
    secrets = re.findall(r"### BEGIN.*?\n(.*?)### END", "\n".join(cell.source for cell in master.cells), re.S)
    assert len(secrets) > 20 and not [secret for secret in secrets if secret.strip() in text]
    assert sum(item.points for item in course.items(master)) == 100
    pairs = zip(course.master("en").cells, course.master("zh").cells, strict=True)
    assert all(same_code(code_in(one), code_in(other)) for one, other in pairs)


def solved(edition, *changes, only=None):
    """A student's copy with the answers filled in: those named in `only`, or all."""
    notebook, answers = read(course.COPIES[edition]), {c.id: c.source for c in course.master(edition).cells}
    for cell in notebook.cells:
        if cell.metadata.nbgrader.solution and (only is None or cell.id in only):
            cell.source = answers[cell.id]
            for old, new in changes:
                cell.source = cell.source.replace(old, new)
    return notebook


@pytest.mark.slow
def test_a_class(tmp_path, capsys):
    notebooks = {
        "00123": solved("zh"),
        "partly": solved(
            "en",
            (" * mask[:, :, None]", ""),
            ("copy.deepcopy", ""),
            (", self.training", ""),
            only=["attention", "model", "fit", "mended"],
        ),
        "=blank": read(course.COPIES["en"]),
        "=blank (1)": read(course.COPIES["en"]),
    }
    with zipfile.ZipFile(tmp_path / "作业.zip", "w") as archive:
        for name, notebook in notebooks.items():
            archive.writestr(f"class/{name}.ipynb", json.dumps(notebook))
        archive.writestr("class/张三/作业.ipynb", '{"cells": [')
    command = [str(tmp_path)]

    def marks():
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
            return {row["file"].split("/", 2)[2].removesuffix(".ipynb"): row for row in csv.DictReader(file)}

    main(command)
    rows = marks()
    totals = {"00123": "80", "partly": "46", "=blank": "0", "=blank (1)": "0", "张三/作业": ""}
    assert {name: row["total"] for name, row in rows.items()} == totals
    assert (rows["00123"]["student"], rows["=blank"]["student"]) == ("'00123", "'=blank")
    assert "damaged" in rows["张三/作业"]["note"] and "also handed in" in rows["=blank"]["note"]
    (page,) = tmp_path.glob("feedback/partly*.html")
    assert "depend on its padding" in page.read_text("utf-8") and "assert" not in page.read_text("utf-8")

    sheet = tmp_path / "marks.csv"
    sheet.write_text(sheet.read_text("utf-8").replace("80,2,,,,", "80,2,4,12,<b>good,"), "utf-8")
    capsys.readouterr()
    main(command)
    assert "0 different notebooks" in capsys.readouterr().out and marks()["00123"]["total"] == "96"
    assert "&lt;b&gt;good" in next(tmp_path.glob("feedback/00123*.html")).read_text("utf-8")
