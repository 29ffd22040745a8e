"""The project's check goes by what a program does."""

import pytest

from helpers.messages import CATALOGUE
from tests.checks.test_exercises import ANSWERS, printed, verdict

pytestmark = pytest.mark.slow
NAME = "train_classifier"
RIGHT, WRONG = ANSWERS[NAME]["right"], ANSWERS[NAME]["wrong"]


@pytest.mark.parametrize("style", RIGHT)
def test_programs_of_any_design_pass(style):
    assert verdict(NAME, RIGHT[style]).status == "passed"


@pytest.mark.parametrize("style", WRONG)
def test_a_beginners_mistake_is_named(style):
    found = verdict(NAME, WRONG[style])
    assert found.status == "failed" and found.mistake not in CATALOGUE["check"]


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("torch.cat([h_n[0], h_n[1]], dim=1)", "h_n.reshape(len(ids), -1)", "mates"),
        ("torch.cat([h_n[0], h_n[1]], dim=1)", "states[:, -1]", "lengths"),
        ("torch.cat([h_n[0], h_n[1]], dim=1)", "torch.cat([h_n[0], h_n[1]], dim=1).detach()", "detached"),
        ("attend(query, states,", "attend(query, states.detach(),", "detached"),
        ("self.embedding(ids)", "self.embedding(ids).detach()", "detached"),
        ("self.output(context)", "self.output(query)", "unused_attention"),
        ("self.output(context)", "self.output(context).squeeze()", "logits"),
        ("model.parameters()", "model.output.parameters()", "frozen"),
        ("cross_entropy(logits,", "cross_entropy(logits.softmax(dim=1),", "softmax_twice"),
        ("for text in some_texts", "for text in texts", "rows"),
        ("range(epochs)", "range(3)", "epochs"),
        ("split(32)", "split(1)", "many_steps"),
        (
            "            optimizer.step()",
            "            optimizer.zero_grad(); optimizer.step()",
            "no_gradient",
        ),
        ("optimizer.step()", "optimizer.step", "no_step"),
        ("torch.tensor(labels)", "1 - torch.tensor(labels)", "flipped"),
        ("model = BiLSTMAttention", "model = helpers.AttentionNetwork", "shortcut"),
        ("h_n[0], h_n[1]", "h_n[0], h_n[0]", "half_query"),
        ("(h_n, _)", "(_, h_n)", "memory_query"),
        ("len(texts)).split(32)", "len(texts)).split(32)[: len(texts) // 32]", "last_batch"),
    ],
)
def test_each_broken_promise_has_its_own_name(old, new, mistake):
    source = printed()["BiLSTMAttention"].solution + printed()[NAME].solution.replace("mine.BiLSTM", "BiLSTM")
    assert old in source
    assert (
        verdict(NAME, "from collections.abc import Callable\n" + source.replace(old, new)).mistake == mistake
    )
