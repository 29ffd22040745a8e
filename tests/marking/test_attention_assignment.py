"""The second assignment: what its tests accept and refuse, and a folder that holds both assignments."""

import csv
import json
from contextlib import suppress

import pytest

from helpers.messages import say
from tools.lessons import read
from tools.marking import course, marking
from tools.marking.__main__ import main

from .test_assignment import solved, totals
from .tiny import type_in

SOURCE = course.ATTENTION


def failures(*changes, more=""):
    """The tests that the solutions fail after these edits. `more` is run after each answer."""
    names, failed, edited = {}, set(), set()
    for cell in read(SOURCE).cells:
        if cell.id == "claim-task":
            break
        if course.is_test(cell):
            failed.add(cell.id)
            with suppress(Exception):
                exec(cell.source, names)
                failed.remove(cell.id)
        elif course.about(cell)["solution"] and cell.cell_type == "code":
            for old, new in changes:
                edited |= {old} if old in cell.source else set()
                cell.source = cell.source.replace(old, new)
            exec(f"{cell.source}\n{more}", names)
        elif cell.cell_type == "code":
            exec(cell.source, names)
    assert len(edited) == len(changes)
    return failed


NOTHING = "torch.cat([scores, nothing], dim=-1).softmax(dim=-1)[..., :-1]"
CHANGED = "(ids[0, position + 1 :] + 1) % vocab_size"
CONTEXT = "x + helpers.scaled_attention(self.query(x), self.key(x), self.value(x), allowed)[0]"
CROSS = {"2-cross-example", "2-cross", "2-empty", "2-large"}
MISTAKES = {
    "wide window": ("back < window", "back <= window", {"1-window-example", "1-window"}),
    "padding is a text": (" & (texts[:, :, None] != 0)", "", {"1-window"}),
    "first row's texts": ("texts[:, None, :]", "texts[:1, None, :]", {"1-window"}),
    "as in the lesson": (" - penalty", "", {"1-penalty-example", "1-penalty"}),
    "a reward": (" - penalty", " + penalty", {"1-penalty-example", "1-penalty"}),
    "scaled by all features": ("keys.shape[-1]) -", "x.shape[-1]) -", {"1-penalty"}),
    "mask on the heads' axis": ("~allowed[:, None]", "~allowed", {"1-penalty", "1-allowed"}),
    "own triangle": ("~allowed[:, None]", "back < 0", {"1-allowed"}),
    "bare reshape": (".transpose(1, 2).flatten(2)", ".reshape(x.shape)", {"1-penalty", "2-cross"}),
    "detached": ("(weights @ values)", "(weights.detach() @ values)", {"1-penalty", "2-cross"}),
    "plain softmax": (NOTHING, "scores.softmax(dim=-1)", CROSS),
    "overflow": (NOTHING, "scores.exp() / (1 + scores.exp().sum(-1, keepdim=True))", {"2-large"}),
    "empty gives NaN": (NOTHING, "scores.softmax(-1) * scores.logsumexp(-1, True).sigmoid()", {"2-empty"}),
    "a score of 1": ("torch.zeros_like(scores", "torch.ones_like(scores", {"2-cross-example", "2-cross"}),
    "one filler": (CHANGED, "0", {"3-probe"}),
    "no copy": ("ids.clone()", "ids", {"3-probe-example", "3-probe"}),
    "coarse": ("> 1e-5", "> 0.01", {"3-probe"}),
    "not mended": (CONTEXT, "self.add_context(x)", {"3-closed", "3-meant"}),
    "step removed": (CONTEXT, "x", {"3-same", "3-closed", "3-meant"}),
    "keys ask": ("self.query(x), self.key(x)", "self.key(x), self.query(x)", {"3-meant"}),
}
OTHER_WAYS = {
    "as printed": [],
    "a large negative mask": [("-torch.inf", "-1e9")],
    "only the key's place": [("penalty = back", "penalty = -steps")],
    "logaddexp": [(NOTHING, "(scores - scores.logsumexp(-1, True).logaddexp(nothing)).exp()")],
    "no biases": [("features // heads)", "features // heads, bias=False)")],
    "cuts the text": [("model(changed)", "model(ids[:, : position + 1])")],
    "returns a tensor": [("return found", "return torch.tensor(found)")],
    "PyTorch's attention": [
        ("helpers.scaled_attention", "nn.functional.scaled_dot_product_attention"),
        ("allowed)[0]", "allowed)"),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", MISTAKES)
def test_an_ordinary_mistake_fails_its_own_tests_and_no_others(name):
    *change, failed = MISTAKES[name]
    assert failures(change) == failed


@pytest.mark.parametrize("name", OTHER_WAYS)
def test_another_right_answer_passes(name):
    assert not failures(*OTHER_WAYS[name])


def test_the_lessons_pieces_and_empty_answers_earn_nothing():
    copied = """nearby_mask = lambda texts, window: helpers.causal_mask(texts > 0)
NearbyAttention, Mended = helpers.MultiHeadAttention, globals().get("Suspect")
CrossAttention = lambda features, source_features, heads: helpers.MultiHeadAttention(features, heads)
leaking_positions = lambda *_: []"""
    tests = {item.name for item in course.items(read(SOURCE)) if not item.is_written}
    assert tests - failures(more=copied) == {"1-allowed"}  # masking is what the lesson's layer does


def test_the_two_assignments_share_no_column_of_marks():
    first = {item.name for path in course.ASSIGNMENTS[0] for item in course.items(read(path))}
    assert first.isdisjoint(item.name for item in course.items(read(SOURCE)))


def lines(folder):
    with (folder / "marks.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def hand_in(folder, name, source, edition="en"):
    (path := folder / f"{name}.ipynb").parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(solved(edition, source=source)))


@pytest.fixture
def all_pass(monkeypatch):
    def run(work, **_):
        return {"passed": {step.name: None for step in work.steps if step.kind == "test"}, "errors": {}}

    monkeypatch.setattr(marking, "run", run)


@pytest.mark.slow
@pytest.mark.usefixtures("all_pass")
def test_a_folder_stays_with_its_assignment_and_the_other_gets_marks_of_its_own(tmp_path):
    hand_in(tmp_path, "ann/assignment", course.SOURCE)
    main([str(tmp_path)])
    type_in(tmp_path / "marking.xlsx", "ann/assignment.ipynb", {"total": 90})
    columns = list(lines(tmp_path)["ann"])
    hand_in(tmp_path, "ann/attention", SOURCE)
    hand_in(tmp_path, "bo/attention", SOURCE, "zh")
    for _ in range(2):
        main([str(tmp_path)])
        first, second = lines(tmp_path), lines(tmp_path / "marks for attention")
        assert {name: row["total"] for name, row in first.items()} == {"ann": "90", "bo": ""}
        assert first["bo"]["note"] == say("grade.other_assignment") and list(first["ann"]) == columns
        found = {name: (row["total"], row["unmarked"], row["note"]) for name, row in second.items()}
        assert found == dict.fromkeys(["ann", "bo"], ("65", "3", ""))


@pytest.mark.usefixtures("all_pass")
def test_in_a_new_folder_the_commoner_assignment_comes_first_and_numbered_copies_are_two_students(tmp_path):
    hand_in(tmp_path, "attention", SOURCE)
    hand_in(tmp_path, "attention (1)", SOURCE)
    hand_in(tmp_path, "cy", course.SOURCE, "zh")
    assert totals(tmp_path, {}) == {"attention": "65", "attention (1)": "65", "cy": ""}
    assert lines(tmp_path / "marks for assignment")["cy"]["total"] == "80"


@pytest.mark.slow
def test_a_class_with_real_kernels(tmp_path):
    blank = read(course.copy_of(SOURCE, "en"))
    partly = solved("zh", ("back < window", "back <= window"), source=SOURCE)
    assert totals(tmp_path, {"blank": blank, "partly": partly}) == {"blank": "0", "partly": "55"}
    rows = lines(tmp_path)
    assert (rows["blank"]["unmarked"], rows["partly"]["unmarked"], rows["partly"]["note"]) == ("0", "3", "")
    page = next(tmp_path.glob("feedback/partly*")).read_text("utf-8")
    assert "sees the wrong keys" in page and "its_window" in page


@pytest.mark.slow
def test_the_colleagues_table_is_as_they_say_and_the_worked_control_overturns_their_claim():
    names, cells = {}, {cell.id: cell.source for cell in read(SOURCE).cells}
    for name in ("tools", "Predictor", "trial"):
        exec(cells[name], names)
    exec(cells["4-control"].replace("= 5, {}", "= 1, {}"), names)  # one seed, for time
    control, new_model = names["control"], names["trained"](with_positions=False, window=6, seed=0)
    assert names["score"](new_model, 15) > 0.95 and control[None, 15][0] < 0.5  # that is the old model
    assert min(control[None, 3] + control[6, 3]) > 0.7 and control[6, 15][0] > control[None, 15][0] + 0.2
