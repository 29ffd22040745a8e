"""A learner may change the numbers in capitals. The lesson still runs to its end."""

import ast
import re
import shutil

import pytest

from tests.lesson_code import code_of, is_setting, names_in, run, with_changes
from tools.lessons import FOLDERS, lessons, number, tagged

CHANGES = [
    ("A", {"CHANGE": 0.5, "STEPS": 1, "RATE": 50}),
    ("B", {"TOKENS": 1}),
    ("02", {"LENGTH": 1}),
    ("02", {"LENGTH": 12}),
    ("04", {"LENGTH": 1, "EPOCHS": 0, "EMBEDDING": 1, "HIDDEN": 1, "SEEDS": 1, "QUICK_EPOCHS": 2}),
    (
        "04",
        {"LENGTH": 9, "EPOCHS": 300, "RATE": 0.5, "SEED": 5, "SEEDS": 2, "QUICK_RATE": 1, "MAX_LENGTH": 2},
    ),
    ("05", {"EPOCHS": 0, "SEED": 3, "EMBEDDING": 2, "HIDDEN": 3, "SEEDS": 1}),
]
# These lessons take long. test_solved.py makes their changes, in the run that fills in their solutions.
LONG = {
    "P": {"EPOCHS": 0, "SEED": 1, "SEEDS": 1},
    "Q": {"STEPS": 3, "RATE": 0.1, "SEED": 1},
    "06": {"SEEDS": 1},
    "07": {"EPOCHS": 1, "BATCH_SIZE": 500, "SEED": 1, "DROPOUT": 0.9, "WORD_DROPOUT": 0},
    "08": {"SEED": 3, "REVIEWS": 5},
    "09": {"STEPS": 25, "SEEDS": 1},
    "10": {"FOLDS": 2, "SEED": 1, "THRESHOLD": 1},
    "11": {"STEPS": 1, "SEED": 1, "SEEDS": 1},
    "12": {"SIZES": [20], "TEST_ROWS": 9},
}
# For a run that only shows that the code works.
SHORT = LONG | {"04": {"EPOCHS": 2, "SEEDS": 1, "QUICK_EPOCHS": 2}, "05": {"EPOCHS": 2, "SEEDS": 1}}


def shorten(notebook, changes):
    """Make the changes, and let the estimators train for one epoch: the run shows that the code works."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code" and not tagged(cell, "exercise")]
    for cell in cells:
        cell.source = with_changes(cell.source, changes)
    cells[
        0
    ].source += "\nimport helpers\nhelpers.AttentionClassifier.__init__.__kwdefaults__['max_epochs'] = 1"


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "changes"), CHANGES)
def test_changed_numbers_raise_nothing(lesson, changes, tmp_path, monkeypatch):
    shutil.copytree(FOLDERS["en"] / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in code_of(lesson):
        run(with_changes(cell.source, changes), names)
    assert {name: names[name] for name in changes} == changes


def test_every_number_in_capitals_is_changed_above():
    tried = {(lesson, name) for lesson, changes in [*CHANGES, *LONG.items()] for name in changes}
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
