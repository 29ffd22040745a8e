"""What the judge says about an answer that is none of the known mistakes."""

import linecache
import sys

import numpy as np
import pytest
import torch

import helpers
from attention_lessons.checks.compare import difference
from attention_lessons.checks.exercise import EXERCISES
from attention_lessons.checks.explain import brief
from attention_lessons.checks.judge import Verdict
from helpers.messages import say


def judged(name, body, arguments="*_"):
    """The verdict on a function with this body, whose lines can be looked up as a notebook's can."""
    source = f"def {name}({arguments}):\n" + "".join(f"    {line}\n" for line in body.split("; "))
    linecache.cache["<answer>"] = (len(source), None, source.splitlines(True), "<answer>")
    names = {"torch": torch, "helpers": helpers, "__name__": "__main__"}
    names |= {"counts": torch.ones(9), "PAD_ID": 1, "LENGTH": 6}  # as a lesson leaves them
    exec(compile(source, "<answer>", "exec"), names)
    return helpers.check(names[name])


T, STRAY = torch.tensor, torch.ones(1)


@pytest.mark.parametrize(
    ("yours", "right", "kind"),
    [
        (T([1.00005, 1000.05, torch.nan]), T([1.0, 1000.0, torch.nan]), None),
        (T([0.0003]), T([0.0]), "value"),
        (T([1000.2]), T([1000.0]), "value"),
        (T([1.0]), T([1]), "dtype"),
        (T([[1]]), T([1]), "shape"),
        ([1], T([1]), "type"),
        (T(0.50005), 0.5, None),
        (np.array(3), 3.0, None),
        (np.True_, True, None),
        (float("nan"), float("nan"), None),
        (100_001, 100_000, "value"),
        (T([0.5]), 0.5, "type"),
        (T(0.5, requires_grad=True), 0.5, "type"),
        ("0.5", 0.5, "type"),
        (np.array([0.50005, 2]), (0.5, 2), None),
        ({"a"}, ["a"], "type"),
        (["a"], ["a", "b"], "value"),
        ({"a": 1}, {"b": 1}, "value"),
        ([("a", 1)], {"a": 1}, "type"),
        ([0], [None], "value"),
        ([None], [0], "value"),
        (KeyError("a"), KeyError("b"), None),
        (KeyError(), IndexError(), "raised"),
        (1, IndexError(), "raised"),
    ],
)
def test_results_are_compared_in_type_shape_dtype_and_value(yours, right, kind):
    found = difference(yours, right)
    assert found == (kind and (kind, yours, right)) if kind != "raised" else found.kind == kind


def test_a_wrong_word_is_shown_in_its_list_and_a_wrong_tensor_by_itself():
    assert difference(["a", "b"], ["a", "c"]) == ("value", ["a", "b"], ["a", "c"])
    assert difference((T([1]), T([2, 3])), (T([1]), T([2, 4]))).right.tolist() == [2, 4]


def test_the_smallest_failing_input_is_shown_with_both_results_and_the_line():
    verdict = judged("unknown_rate", "print('seen', len(tokens)); return 0.123456789", "tokens, vocab")
    assert (verdict.status, verdict.mistake) == ("failed", "value")
    _, _, tokens, vocab, *lines = verdict.message.split("\n")
    assert tokens == "    tokens = []" and "['a', 'bad', 'day', 'good']" in vocab
    assert lines == [
        say("check.expected", value=0.0),
        say("check.got", value=0.12346),
        say("check.line", number=3, code="return 0.123456789"),
        say("check.printed", text="seen 0"),
    ]
    assert "pre-wrap" in verdict._repr_html_() and "#D55E00" in verdict._repr_html_()


def test_an_error_is_shown_at_the_learners_own_line():
    verdict = judged("row_shares", "helpers.pad_batch([]); return counts", "counts")
    assert verdict.mistake == "raised" and "raised ValueError: A batch needs" in verdict.message
    assert (
        "counts = a tensor of shape [3, 1] holding [[" in verdict.message and "Yours" not in verdict.message
    )
    assert verdict.message.endswith("At your line 2: helpers.pad_batch([])")


@pytest.mark.parametrize(
    ("name", "body", "slip"),
    [
        ("row_shares", "print(_[0])", "print"),
        ("row_shares", "return None", "no_return"),
        ("row_shares", "return _[0].sum", "brackets"),
        ("row_shares", "return _[0].max(dim=1)", "pair"),
        ("row_shares", "return _[0] - _[0].max(dim=1)", "pair"),
        ("row_shares", "return _[0][None]", "keepdim"),
        ("row_shares", "return _[0] / torch.ones(7, 7)", "broadcast"),
        ("row_shares", "return _[0].double()", "dtype"),
        ("row_shares", "return _[0].div_(_[0].sum(1, True))", "changed_input"),
        ("row_shares", "return torch.einsum('b->b', _[0])", "einsum"),
        ("row_shares", "return _[0][::-1]", "flip"),
        ("row_shares", "return torch.tensor([row.repeat(2) for row in _[0]])", "stack"),
        ("row_shares", "return counts * PAD_ID * LENGTH", "borrowed"),
        ("row_shares", "return _[0][:, :LENGTH][None]", "keepdim"),
        ("row_shares", "return _[0] * LENGTH", "borrowed"),
        ("row_shares", "return attend(*_)", "mine"),
        ("row_shares", "shares = _[0] / _[0].sum(1, True); raise NotImplementedError", "leftover"),
        ("tempered", "p = (_[0] / _[1]).exp(); return p / p.sum(1, True)", "nan"),
        ("unknown_rate", "return torch.zeros(1)", "item"),
        ("train", "return [torch.tensor(0.5)] * _[4]", "item"),
        ("train", "torch.nn.functional.cross_entropy(_[3], _[0](*_[1:3])[0])", "loss_order"),
        ("precision_recall", "return _[0].sum(dim=0)", "axis"),
    ],
)
def test_a_beginners_slip_is_named_with_its_line(name, body, slip):
    verdict = judged(name, body)
    assert verdict.mistake == slip and ("At your line" in verdict.message or slip == "changed_input")


def test_what_an_answer_prints_is_shown_whatever_the_verdict():
    for result in ["_[0] / _[0].sum(1, True)", "_[0] / _[0].sum()", "_[0][None]", "_[0] * 7"]:
        assert (
            say("check.printed", text="seen")
            in judged("row_shares", f"print('seen'); return {result}").message
        )


@pytest.mark.parametrize("body", ["return _[0].T.repeat(2, 2)", "return _[0] * 7", "return 1 / 0"])
def test_no_slip_is_named_where_there_is_none(body):
    assert judged("row_shares", body).message.split("\n")[-1].startswith("At your line 2")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("masked_mean", "return _[0][99]"),
        ("top_overlap", "return float(_[0].argmax() == _[1].argmax())"),
    ],
)
def test_no_named_mistake_is_given_to_an_answer_that_only_resembles_it(name, body):
    assert judged(name, body).mistake in ("raised", "value")


def test_stages_are_passed_in_order_and_the_first_ignores_the_numbers():
    verdict = judged("make_mask", "return torch.ones(len(_[0]), _[1], dtype=bool)")
    assert f"✓ shapes · ✗ values · padding\n{say('about.values')}" in verdict.message
    passed = judged("make_mask", "return torch.arange(_[1]) < _[0][:, None]")
    assert repr(passed) == "make_mask: correct on all 18 inputs.\n✓ shapes · ✓ values · ✓ padding"
    assert passed.status == "passed" and "#009E73" in passed._repr_html_()
    assert judged("row_shares", "return _[0] / _[0].sum(1, True)").message.endswith("6 inputs.")


def test_a_stages_own_inputs_are_named_and_a_long_value_is_cut():
    message = judged("train", "return ['x' * 999]").message
    assert "\n    epochs = 1\n    rate = 0.1\n" in message and "x…\n" in message and len(message) < 900


def test_a_check_leaves_everything_as_it_was(capsys):
    before, profiler = torch.get_rng_state(), sys.getprofile()
    judged("tempered", "print('noise'); return torch.rand(3)")
    assert torch.equal(torch.get_rng_state(), before) and sys.getprofile() is profiler
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("stranger", [len, 3, lambda: 0])
def test_a_name_that_is_no_exercise_gets_a_verdict_and_the_lesson_goes_on(stranger, capsys):
    assert helpers.check(stranger).status == "not checked" and helpers.use(stranger) is stranger
    assert capsys.readouterr().out == f"{helpers.check(stranger)}\n"


def test_use_goes_on_with_the_learners_version_only_once_it_passes(capsys):
    def make_mask(lengths, time):
        return torch.arange(time) < lengths[:, None] + off

    off = 1
    assert helpers.use(make_mask) is helpers.make_mask
    assert say("use.courses", name="make_mask") in capsys.readouterr().out
    off = 0
    assert helpers.use(make_mask) is make_mask
    assert say("use.yours", name="make_mask") in capsys.readouterr().out
    assert (
        "your make_mask · the course&#x27;s Encoder" in helpers.whose(make_mask, helpers.Encoder(1, 1)).html
    )
    assert (
        "#009E73" in helpers.whose(make_mask).html
        and "#888888" in helpers.whose(make_mask, helpers.attend).html
    )
    assert "the course&#x27;s train" in helpers.whose(EXERCISES["train"].answer).html


@pytest.mark.parametrize(
    ("name", "body", "status", "mistake", "key"),
    [
        ("make_mask", "raise NotImplementedError", "not attempted", None, "check.not_attempted"),
        ("make_mask", "return helpers.make_mask(*_)", "failed", "shortcut", "make_mask.shortcut"),
        ("row_shares", "return _[0] / _[0].sum()", "failed", "whole", "row_shares.whole"),
        ("row_shares", "return _[0] / _[0].sum(1)", "failed", "keepdim", "row_shares.keepdim"),
    ],
)
def test_a_blank_a_shortcut_and_a_known_mistake_get_their_own_words(name, body, status, mistake, key):
    words = say(key, name=name)
    assert judged(name, body) == Verdict(
        status, say("check.failed", why=words) if mistake else words, mistake
    )


def test_a_class_is_judged_on_its_layers_and_at_its_own_lines():
    class BiGRUAttention(torch.nn.Module):
        def __init__(self, words, embedding, hidden, classes):
            super().__init__()
            self.embedding = torch.nn.Embedding(words, embedding)
            self.gru = torch.nn.GRU(embedding, hidden, bidirectional=True)
            self.output = torch.nn.Linear(directions * hidden, classes)

        def forward(self, ids):
            return self.output(ids * STRAY)

    directions = 1
    assert "self.output is [2, 3], and should be [2, 6]" in helpers.check(BiGRUAttention).message
    directions = 2
    message = helpers.check(BiGRUAttention).message
    assert "reads STRAY from" in message and message.endswith(": return self.output(ids * STRAY)")


def test_a_change_to_an_argument_is_found_whatever_its_kind_and_size():
    vocab, layer = helpers.Vocab(["a"]), torch.nn.Linear(1, 1)
    assert (
        difference(vocab, helpers.Vocab(["a"])) is None
        and difference(vocab, helpers.Vocab(["b"])).kind == "value"
    )
    assert difference(np.ones(2), np.ones(2)) is None and difference(np.ones(2), np.zeros(2)).kind == "value"
    assert difference(layer, layer) is None and difference(layer, torch.nn.Linear(1, 1)).kind == "value"
    verdict = judged("row_shares", "shares = _[0] / _[0].sum(1, True); _[0].mul_(1.00001); return shares")
    assert verdict.mistake == "changed_input" and verdict.message.split("\n")[-1].startswith("    counts = ")


def test_values_are_shown_on_one_line_as_a_learner_would_write_them():
    assert brief((np.array([0.123456]), {"b", 2, "a"})) == "([0.12346], ['a', 'b', 2])"
    assert brief(torch.nn.Sequential(torch.nn.Tanh())) == "Sequential( (0): Tanh() )"
    assert difference("a", "b").kind == "value" and difference(T([0.00005]), T([0.0])) is None


def test_an_error_outside_the_learners_code_has_no_line_and_two_stages_are_listed():
    message = judged("bag_of_words", "return None", arguments="").message
    assert (
        message.startswith("Not yet. ✗ shapes · values\nThis stage looks") and "At your line" not in message
    )
    assert (
        "✓ values"
        in judged("bag_of_words", "return torch.Tensor([_[0].split().count(w) for w in _[1]])").message
    )
