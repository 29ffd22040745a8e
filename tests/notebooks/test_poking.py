"""A learner may change the numbers in capitals, and solve the pieces. The lesson still runs to its end."""

import ast
import re
import shutil

import pytest

from helpers import View
from tests.checks.test_exercises import ANSWERS, IMPORTS
from tests.estimators.test_pretrained import downloads
from tests.lesson_code import code_of, exercises, is_setting, names_in, run, with_changes
from tools.lessons import FOLDERS, lessons, number

slow = pytest.mark.slow
CHANGES = [
    ("A", {"NUDGE": 0.5, "STEPS": 1, "RATE": 50}),
    ("02", {"LENGTH": 1}),
    ("02", {"LENGTH": 12}),
    (
        "04",
        {"LENGTH": 2, "TOKENS": 1, "EPOCHS": 1, "EMBEDDING": 1, "HIDDEN": 1, "SEEDS": 1, "QUICK_EPOCHS": 2},
    ),
    (
        "04",
        {
            "LENGTH": 9,
            "TOKENS": 99,
            "EPOCHS": 200,
            "RATE": 0.5,
            "EMBEDDING": 7,
            "SEED": 5,
            "SEEDS": 2,
            "QUICK_RATE": 1,
            "MAX_LENGTH": 2,
        },
    ),
    ("05", {"EPOCHS": 1, "SEED": 3, "EMBEDDING": 2, "HIDDEN": 3, "SEEDS": 1}),
    pytest.param("06", {"SEEDS": 1}, marks=slow),
    pytest.param("07", {"BATCH_SIZE": 500, "SEED": 1, "DROPOUT": 0.9, "WORD_DROPOUT": 0}, marks=slow),
    pytest.param("08", {"SEED": 3, "REVIEWS": 5}, marks=slow),
    pytest.param("09", {"STEPS": 25, "SEEDS": 1}, marks=slow),
    pytest.param("10", {"FOLDS": 2, "SEED": 1, "THRESHOLD": 1}, marks=slow),
    pytest.param("11", {"STEPS": 1, "SEED": 1, "SEEDS": 1}, marks=slow),
    pytest.param("12", {"SIZES": [20], "TEST_ROWS": 9}, marks=[slow, downloads]),
]
EARLY = ["A", "01", "02", "03", "04", "05"]
SHORT = {"09": {"STEPS": 10}, "11": {"STEPS": 10}}


@pytest.mark.parametrize(("lesson", "changes"), CHANGES)
def test_changed_numbers_raise_nothing(lesson, changes, tmp_path, monkeypatch):
    shutil.copytree(FOLDERS["en"] / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in code_of(lesson):
        run(with_changes(cell.source, changes), names)
    assert {name: names[name] for name in changes} == changes


def test_every_number_in_capitals_is_changed_above():
    tried = {
        (lesson, name) for lesson, changes in (getattr(c, "values", c) for c in CHANGES) for name in changes
    }
    for lesson in map(number, lessons("en")):
        for node in (node for cell in code_of(lesson) for node in ast.parse(cell.source).body):
            if is_setting(node) and re.fullmatch(r"[\d., ()]+", ast.unparse(node.value)):
                assert {(lesson, name.id) for name in names_in(node.targets[0])} <= tried


def test_a_claim_that_fails_says_which_and_why(capsys):
    from helpers import claim

    claim(True, "Fine.")
    assert capsys.readouterr().out == ""
    shown = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("IPython.display.display", lambda view, metadata: shown.append((view.html, metadata)))
        claim(False, "The loss is <1.", "Too few epochs.")
        claim(False, "It wins.")
    assert (
        "does not hold: The loss is &lt;1.\nToo few epochs." in shown[0][0]
        and "changed a number" in shown[1][0]
    )
    assert shown[1][1] == {"failed_claim": "It wins."}


@pytest.mark.parametrize(
    ("lesson", "style"),
    [(lesson, 0) for lesson in EARLY]
    + [pytest.param(lesson, style, marks=slow) for lesson in EARLY for style in (1, 2)]
    + [pytest.param(lesson, 1, marks=slow) for lesson in ("09", "11")],
)
def test_once_solved_the_lesson_runs_on_the_learners_pieces_and_says_so(lesson, style, monkeypatch):
    builds = {
        found.cell: name for name, found in exercises().items() if found.lesson == lesson and found.is_build
    }
    names, said = {"__name__": "__main__"}, ""
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda view, **_: shown.append(view))
    run(IMPORTS, names)
    for cell in code_of(lesson):
        if name := builds.get(cell.id):
            answers = list(ANSWERS[name]["right"].values())
            run(answers[style % len(answers)], names)
            own = names[name]
            run(ast.unparse(ast.parse(cell.source).body[-1]), names)
            assert names[name] is own
        else:
            value = run(with_changes(cell.source, {"EPOCHS": 30, "SEEDS": 2} | SHORT.get(lesson, {})), names)
            said += (
                value.html if isinstance(value, View) else getattr(getattr(value, "view", None), "value", "")
            )
    said += "".join(view.html for view in shown if isinstance(view, View) and "Running" in view.html)
    assert all(f"your {name}" in said for name in builds.values()) and "the course&#x27;s" not in said
    assert "model" not in names or type(names["model"]).__module__ == "__main__"
