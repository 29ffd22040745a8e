"""Every exercise against its check: as the notebooks print it, and as others have answered it."""

import ast
import inspect
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

import helpers
from attention_lessons.checks.exercise import EXERCISES, mistakes
from helpers.messages import CATALOGUE
from tests.lesson_code import exercises, run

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
from helpers import MultiHeadAttention, scaled_attention
"""
printed = cache(exercises)


def verdict(name, code, imports=IMPORTS):
    names = {"__name__": "__main__", "PAD_ID": helpers.PAD_ID, "normalize": helpers.normalize}
    run(imports, names)
    run(code, names)
    return helpers.check(names[name])


def test_every_check_is_in_a_lesson_and_has_answers_of_both_kinds():
    assert set(printed()) == set(EXERCISES) == set(ANSWERS)
    assert all(len(found["right"]) >= 2 and len(found["wrong"]) >= 4 for found in ANSWERS.values())


@pytest.mark.parametrize("edition", ["en", pytest.param("zh", marks=pytest.mark.slow)])
def test_skeletons_are_not_attempted_and_solutions_pass_with_the_lessons_own_imports(edition):
    earlier = defaultdict(str)  # a piece may use those that its lesson built before it
    for name, exercise in printed(edition).items():
        imports = f"{exercise.imports}\n{earlier[exercise.lesson]}"
        assert verdict(name, exercise.skeleton, imports).status == "not attempted", name
        result = verdict(name, exercise.solution, imports)
        assert result.status == "passed", (name, result)
        earlier[exercise.lesson] += exercise.solution * exercise.is_build


def test_wrong_numbers_in_one_result_do_not_hide_a_wrong_shape_in_the_next():
    swapped = printed()["MultiHeadAttention"].solution.replace("(self.heads, -1)", "(-1, self.heads)")
    assert "✗ shapes" in verdict("MultiHeadAttention", swapped).message


@pytest.mark.parametrize(("kind", "status"), [("right", "passed"), ("wrong", "failed")])
@pytest.mark.parametrize("name", ANSWERS)
def test_every_right_answer_passes_and_no_wrong_one(name, kind, status):
    verdicts = {style: verdict(name, code) for style, code in ANSWERS[name][kind].items()}
    assert {style: found for style, found in verdicts.items() if found.status != status} == {}


def steps(source):
    """The statements of a function or class, without types, docstrings and the prefix `helpers.`."""
    found = set()
    for node in ast.walk(ast.parse(source.replace("helpers.", "").replace(", device=lengths.device", ""))):
        if isinstance(node, ast.AnnAssign):
            found.add(f"{ast.unparse(node.target)} = {ast.unparse(node.value)}")
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr):
            found.add(ast.unparse(node))
    return {step for step in found if not step.startswith(("'", '"'))}


@pytest.mark.parametrize("name", EXERCISES)
def test_the_courses_answer_is_the_printed_solution(name):
    source = inspect.getsource(EXERCISES[name].answer)
    assert source.startswith(("def ", "class ")) and steps(source) == steps(printed()[name].solution)


@pytest.mark.parametrize("name", EXERCISES)
def test_every_known_mistake_is_told_from_the_others_and_has_its_words(name, monkeypatch):
    task = EXERCISES[name]
    monkeypatch.setitem(EXERCISES, name, task._replace(avoid=""))  # an edit may stand in a forbidden module
    assert CATALOGUE[name].keys() == mistakes(name).keys() | ({"shortcut"} if task.avoid else set())
    assert task.stages.keys() <= CATALOGUE["about"].keys() & CATALOGUE["stage"].keys()
    for mistake, wrong in mistakes(name).items():
        source = inspect.getsource(task.answer)
        for old, new in CATALOGUE[name][mistake]["edit"].items():
            assert old in source, mistake
            source = source.replace(old, new)
        found = helpers.check(wrong)
        assert found.mistake == mistake and CATALOGUE[name][mistake]["en"] in found.message
