"""What a learner is told names the cause, and not a neighbour of it."""

import pytest

from helpers.messages import say
from tests.checks.test_keeping import solved

EXP = "torch.exp(scores) / torch.exp(scores).sum(1)[:, None]"


@pytest.mark.parametrize(
    ("name", "edits", "told"),
    [
        ("attend", {"scores = scores.masked": "scores.masked"}, "makes a new value"),
        ("tokenize_english", {"text = text.replace(mark": "text.replace(mark"}, "`text.replace(mark"),
        ("attend", {"~mask, -torch.inf": "mask, -1e9"}, "hid the real tokens"),
        ("attend", {"query, states)": "query, states) / math.sqrt(states.size(2))"}, "√d"),
        ("attend", {"scores.softmax(dim=1)": EXP}, "subtracts the largest score"),
        ("rnn_step", {"torch.tanh": "np.tanh"}, say("slip.numpy")),
        ("rnn_step", {"torch.tanh": "math.tanh"}, "use those of torch"),
        ("BiLSTMAttention", {", total_length=time": ""}, "total_length"),
        ("BiLSTMAttention", {", total_length=time": "", "ids.shape[1]": "ids.shape[1] + 1"}, "total_length"),
        ("BiLSTMAttention", {"(h_n, _)": "h_n"}, say("misfit.query_axes")),
        ("BiLSTMAttention", {"torch.cat([h_n[0], h_n[1]], dim=1)": "h_n[0]"}, say("misfit.query_features")),
        pytest.param(
            "train_classifier",
            {"    return model": "        return model"},
            "inside the loop",
            marks=pytest.mark.slow,
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_the_cause_is_named(notebook, name, edits, told):
    source = "from collections.abc import Callable\nfrom helpers import normalize\n" + solved(name)
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    assert told in notebook.run(source) and notebook.shown[0].status == "failed"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "is_scolded"), [("train", True), ("train_classifier", False)])
def test_a_whole_program_may_print_its_loss(notebook, name, is_scolded):
    source = solved(name).replace("optimizer.step()", "optimizer.step(); print('loss')")
    shown = notebook.run("from collections.abc import Callable\n" + source)
    assert "It is kept" in shown and (say("check.prints") in shown) == is_scolded
