"""The course with every exercise answered, lesson after lesson in fresh kernels, in one learner's folder."""

import html
import os
import re
import shutil

import pytest

from attention_lessons.checks.whose import lesson_of
from helpers import claims
from helpers.messages import section, set_edition
from tests.checks.test_exercises import ANSWERS, IMPORTS
from tests.lesson_code import exercises
from tests.notebooks.test_poking import LONG, SHORT, shorten
from tests.selection import CORE
from tools.lessons import FOLDERS, lessons, number, read, tagged
from tools.refresh import execute

pytestmark = pytest.mark.slow


def work_through(path, answers, changes, folder):
    """Returns the lesson's code, the text of its outputs, and the claims that failed."""
    notebook = read(path)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        if tagged(cell, "exercise"):
            cell.source = f"{answers[number(path), cell.id]}\n{cell.source.splitlines()[-1]}"
    if changes:
        shorten(notebook, changes)
    execute(notebook, folder)
    outputs = [output for cell in cells for output in cell.outputs]
    text = html.unescape("".join(output.get("data", {}).get("text/html", "") for output in outputs))
    failed = [output.metadata[claims.KEY] for output in outputs if claims.KEY in output.get("metadata", {})]
    return "\n".join(cell.source for cell in cells if not tagged(cell, "exercise")), text, failed


def assert_all_is_yours(code, text, edition):
    set_edition(edition)
    words, every = section("whose"), exercises()
    for name in set(re.findall(r"\bmine\.(\w+)", code)):
        assert words["kept"].format(name=name, lesson=lesson_of(name)) in text, name
    for key in ("courses", "earlier", "last", "unchecked"):
        assert not [name for name in every if words[key].format(name=name) in text], key
    for key in ("failed", "not_attempted"):
        assert section("check")[key].format(name="", why="") not in text, key


def test_with_the_printed_solutions_every_lesson_runs_on_the_learners_pieces(tmp_path):
    shutil.copytree(FOLDERS["en"] / "data", tmp_path / "data")
    answers = {(found.lesson, found.cell): found.solution for found in exercises().values()}
    for path in lessons("en")[1:]:
        if number(path) != "12" or os.environ.get("TEST_PRETRAINED"):
            code, text, failed = work_through(path, answers, LONG.get(number(path)), tmp_path)
            assert_all_is_yours(code, text, "en")
            assert number(path) in LONG or failed == [], path.name
    assert (tmp_path / "my_work" / "classify.py").exists()


@pytest.mark.repeat
def test_so_does_the_chinese_core_on_answers_in_other_styles(tmp_path):
    answers = {
        (found.lesson, found.cell): f"{IMPORTS}\n{list(ANSWERS[name]['right'].values())[1]}"
        for name, found in exercises().items()
    }
    for path in [path for path in lessons("zh")[1:] if number(path) in CORE]:
        code, text, _ = work_through(path, answers, SHORT.get(number(path)), tmp_path)
        assert_all_is_yours(code, text, "zh")
    assert (tmp_path / "my_work" / "classify.py").exists()
