"""Proof that a wrong figure or a wrong marked number fails, and that another computer's run does not."""

import pytest
from nbformat.v4 import new_code_cell, new_output

import helpers
from tests.notebooks.beyond_nbval import left_out, problems
from tools import records
from tools.figures.describe import KEY, describe

LOSSES = [0.7, 0.3, 0.1, 0.03, 0.01]
FIGURES = {
    "curves": lambda values: helpers.curves({"loss": values}, log=True),
    "a band": lambda values: helpers.curves({"runs": [values, [0.2] * 5, [0.2] * 5]}),
    "spread": lambda values: helpers.spread({"first": values[:2], "second": values[2:]}),
    "matrix": lambda values: helpers.matrix([values], ["row"], list("abcde")),
    "heat map": lambda values: helpers.heat_map([list("abcde")], [values], ["row"]),
    "arrows": lambda values: helpers.arrows({"key": values[:2]}, values[3:]),
    "plane": lambda values: helpers.plane("ab", {"": [values[:2], values[3:]]}, {"words": "ab"}),
}


@pytest.fixture
def found(monkeypatch):
    """The problems of a cell that drew `now` where it had drawn `then`."""
    monkeypatch.setattr(records, "arithmetic", lambda: "this kind")

    def compare(now, then, *tags, stored_by="this kind"):
        cell = new_code_cell(metadata={"tags": list(tags)})
        output = new_output("display_data", {}, metadata={KEY: describe(now)})
        return problems(cell, [output], {"arithmetic": stored_by, "figures": {cell.id: describe(then)}})

    return compare


@pytest.mark.parametrize("draw", FIGURES.values(), ids=FIGURES)
def test_other_data_behind_a_figure_is_found(found, draw):
    assert not found(draw(LOSSES), draw(LOSSES))
    assert found(draw([0.71, *LOSSES[1:]]), draw(LOSSES), "varies")
    assert found(draw([0.71, *LOSSES[1:]]), draw(LOSSES), stored_by="another kind")


def test_on_another_computer_a_trained_figure_may_differ_a_little_and_no_more(found):
    def elsewhere(series):
        return found(
            helpers.curves(series, log=True), FIGURES["curves"](LOSSES), "varies", stored_by="another"
        )

    assert not elsewhere({"loss": [0.68, 0.35, 0.15, 0.06, 0.02, 0.012]})
    assert "line 0 y" in elsewhere({"loss": LOSSES[::-1]})[0]
    assert "the words" in elsewhere({"accuracy": LOSSES})[0]
    assert "other things" in elsewhere({"loss": LOSSES, "more": LOSSES})[0]


@pytest.mark.parametrize(
    ("stored_by", "tags", "fails"), [("this", [], True), ("another", [], False), ("this", ["timing"], False)]
)
def test_marked_numbers_are_compared_where_they_must_repeat(monkeypatch, stored_by, tags, fails):
    monkeypatch.setattr(records, "arithmetic", lambda: "this")
    cell = new_code_cell(outputs=[new_output("stream", text="loss ≈0.123")], metadata={"tags": tags})
    now = [new_output("stream", text="loss ≈0.124")]
    assert bool(problems(cell, now, {"arithmetic": stored_by, "figures": {}})) == fails
    assert bool(left_out(cell, {"arithmetic": stored_by})) != fails
    assert not left_out(new_code_cell(), {"arithmetic": stored_by})


def test_a_claim_that_does_not_hold_fails_even_where_the_output_is_ignored():
    failed = new_output("display_data", {}, metadata={"failed_claim": "It wins."})
    found = problems(new_code_cell(), [failed], {"arithmetic": "another", "figures": {}})
    assert found == ["a claim does not hold: It wins."]
