"""Every exercise against its check: as the notebooks print it, and as others have answered it."""

import inspect
import tomllib
from functools import cache
from pathlib import Path

import pytest
import torch

import helpers
from attention_lessons.checks.exercise import EXERCISES, mistakes
from helpers.messages import CATALOGUE
from tests.lesson_code import exercises, run
from tests.selection import QUICK
from tools import solutions

# Model-written from the tasks alone, without sight of the checks.
ANSWERS = {
    name: answers
    for file in sorted((Path(__file__).parent / "answers").glob("*.toml"))
    for name, answers in tomllib.loads(file.read_text("utf-8")).items()
}
IMPORTS = """
import math, numpy as np, torch, helpers
from collections import Counter
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from helpers import PAD_ID, attend, make_mask, normalize
from helpers import MultiHeadAttention, mine, scaled_attention
"""
printed = cache(exercises)


@cache
def verdict(name, code, imports=IMPORTS):
    names = {"__name__": "__main__", "PAD_ID": helpers.PAD_ID, "normalize": helpers.normalize}
    run(imports, names)
    run(code, names)
    return helpers.check(names[name])


def each(names):
    """The project's program has a file of its own. The exercises of the later lessons need --all."""
    return [
        pytest.param(name, marks=[pytest.mark.slow] * (EXERCISES[name].lesson not in QUICK))
        for name in names
        if name != "train_classifier"
    ]


def test_every_check_is_in_a_lesson_and_has_answers_of_both_kinds():
    assert set(printed()) == set(EXERCISES) == set(ANSWERS)
    assert all(len(found["right"]) >= 2 and len(found["wrong"]) >= 4 for found in ANSWERS.values())


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["en", "zh"])
def test_skeletons_are_not_attempted_and_solutions_pass_with_the_lessons_own_imports(edition):
    for name, exercise in printed(edition).items():
        if exercise.skeleton:
            assert verdict(name, exercise.skeleton, exercise.imports).status == "not attempted", name
        result = verdict(name, exercise.solution, exercise.imports)
        assert result.status == "passed", (name, result)
        assert (exercise.lesson, exercise.is_build) == (EXERCISES[name].lesson, EXERCISES[name].is_piece)


def test_wrong_numbers_in_one_result_do_not_hide_a_wrong_shape_in_the_next():
    swapped = printed()["MultiHeadAttention"].solution.replace("(self.heads, -1)", "(-1, self.heads)")
    assert "✗ shapes" in verdict("MultiHeadAttention", swapped).message


@pytest.mark.parametrize(
    ("kind", "status"), [("right", "passed"), pytest.param("wrong", "failed", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("name", each(ANSWERS))
def test_every_right_answer_passes_and_no_wrong_one(name, kind, status):
    verdicts = {style: verdict(name, code) for style, code in ANSWERS[name][kind].items()}
    assert {style: found for style, found in verdicts.items() if found.status != status} == {}


@pytest.mark.parametrize("name", EXERCISES)
def test_the_printed_solution_is_the_courses_answer_and_a_piece_is_in_helpers(name):
    task = EXERCISES[name]
    assert printed()[name].solution == solutions.printed(name), "Run: python start.py update"
    assert printed()[name].solution.replace("mine.", "") == inspect.getsource(task.answer)
    assert task.answer.__module__.startswith("helpers.") == task.is_piece
    assert not task.is_piece or getattr(helpers, name) is task.answer


@pytest.mark.parametrize("name", each(EXERCISES))
def test_every_known_mistake_is_told_from_the_others_and_has_its_words(name):
    task = EXERCISES[name]
    assert CATALOGUE[name].keys() == mistakes(name).keys() | ({"shortcut"} if task.avoid else set())
    assert task.stages.keys() <= CATALOGUE["about"].keys() & CATALOGUE["stage"].keys()
    for mistake, wrong in mistakes(name).items():
        source = inspect.getsource(task.answer)
        for old, new in CATALOGUE[name][mistake]["edit"].items():
            assert old in source, mistake
            source = source.replace(old, new)
        found = helpers.check(wrong)
        assert found.mistake == mistake and CATALOGUE[name][mistake]["en"] in found.message


@pytest.mark.slow
@pytest.mark.parametrize("name", ["BiLSTMAttention", "train"])
def test_at_least_four_in_five_of_beginners_mistakes_are_named(name):
    found = [verdict(name, code).mistake for code in ANSWERS[name]["wrong"].values()]
    assert len(found) >= 30 and sum(mistake not in CATALOGUE["check"] for mistake in found) >= 0.8 * len(
        found
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "status"),
    [
        ("scaled_attention", "keys.mT", "keys.detach().mT", "failed"),
        ("scaled_attention", "-torch.inf", "-1e9", "passed"),
        ("scaled_attention", "weights @ values,", "(weights @ values).squeeze(),", "failed"),
        ("layer_norm", "(variance + ", "(variance.detach() + ", "failed"),
        ("SelfAttention", "self.key(x)", "self.key(x.detach())", "failed"),
        ("MultiHeadAttention", "self.query(x)", "self.query(x.data)", "failed"),
        ("TransformerBlock", "(x + fetched)", "(x.detach() + fetched)", "failed"),
        ("QueryPooling", ", states, mask)", ", states.detach(), mask)", "failed"),
        ("gru_step", "z * h +", "z * h.detach() +", "failed"),
        ("masked_mean", "(vectors *", "(vectors.detach() *", "failed"),
        ("tempered", "(scores /", "(scores.detach() /", "failed"),
        ("max_pool", "states.masked", "states.detach().masked", "failed"),
        ("max_pool", "-torch.inf", "-1e4", "passed"),
        ("attend", "-torch.inf", "-1e9", "passed"),
        ("attend", "-torch.inf", "-1e4", "passed"),
        ("attend", "-torch.inf", "-100", "failed"),
        (
            "attend",
            "return context,",
            "return context[:, None].squeeze().reshape(len(query), -1).squeeze(1),",
            "failed",
        ),
        (
            "attend",
            "scores.softmax(dim=1)",
            "scores[:, None].squeeze().reshape(len(query), -1).squeeze(1).softmax(dim=-1)",
            "failed",
        ),
        ("pad", "torch.tensor(lengths)", "torch.IntTensor(lengths)", "passed"),
        ("pad", "torch.tensor(lengths)", "torch.Tensor(lengths)", "failed"),
        ("tokenize_english", "text.split()", "text.replace('é', '').split()", "failed"),
        ("tokenize_english", "text.split()", "text.replace('%', ' ').replace('&', ' ').split()", "failed"),
        ("build_vocab", "*words]", "*words[:10_000]]", "failed"),
        ("train", "loss.item()", "round(loss.item(), 4)", "failed"),
    ],
)
def test_a_cut_gradient_or_a_lost_axis_fails_and_a_textbooks_way_passes(name, old, new, status):
    solution = printed()[name].solution
    assert old in solution and verdict(name, solution.replace(old, new)).status == status


@pytest.mark.parametrize(
    "name",
    [name for name, task in EXERCISES.items() if "gradients" in task.stages and name != "train_classifier"],
)
def test_every_axis_of_every_input_is_tried_at_size_1(name):
    smallest = {}
    for stage in EXERCISES[name].stages.values():
        for case in stage.cases():
            for place, value in enumerate(case):
                for axis, size in enumerate(reversed(value.shape) if torch.is_tensor(value) else []):
                    smallest[place, axis] = min(size, smallest.get((place, axis), size))
    assert smallest and [key for key, size in smallest.items() if size > 1 and key[1] < 3] == []
