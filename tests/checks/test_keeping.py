"""The learner's pieces, from a cell to a file, and on to other kernels and a script."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import torch

import helpers
from attention_lessons.checks.exercise import EXERCISES
from helpers.messages import say
from tests.checks.test_exercises import printed

FILE = Path("my_work/make_mask.py")


def mask(body="return torch.arange(time) < lengths[:, None]", before=""):
    return f"{before}\ndef make_mask(lengths, time):\n    {body}\n\nkeep(make_mask)"


def solved(name):
    return f"{printed()[name].solution}\nkeep({name})"


def test_a_piece_is_kept_as_it_was_written_and_runs_in_the_next_kernel(notebook):
    assert "the course's make_mask" in notebook.says("mine.make_mask") and not Path("my_work").exists()
    source = mask("return torch.arange(time) < lengths[:, None]  # 我的")
    assert "my_work/make_mask.py" in notebook.run(source)
    assert FILE.read_text("utf-8").endswith("import torch\n\n" + source.removesuffix("\nkeep(make_mask)"))
    notebook.restart()
    assert "your make_mask, from lesson 02" in notebook.says("mine.make_mask")
    assert notebook.value("mine.make_mask(torch.tensor([1]), 2)").tolist() == [[True, False]]


@pytest.mark.parametrize(
    "body", ["return None", "raise KeyboardInterrupt", "return (", "raise NotImplementedError"]
)
def test_an_attempt_that_does_not_pass_changes_nothing_and_rebinds_nothing(notebook, body):
    notebook.run(mask())
    before, piece = FILE.read_bytes(), notebook.value("mine.make_mask")
    try:
        assert say("kept.earlier", name="make_mask") in notebook.run(mask(body))
    except (KeyboardInterrupt, SyntaxError):
        assert body in ("raise KeyboardInterrupt", "return (")
    assert FILE.read_bytes() == before and notebook.value("mine.make_mask") is piece
    assert notebook.names["make_mask"].__module__ == "__main__"
    was_tried = body in ("return None", "raise KeyboardInterrupt")
    assert ("an earlier version of your" in notebook.says("mine.make_mask")) == was_tried
    assert ("has not passed" in notebook.says("make_mask")) == (body != "return (")


def test_a_replaced_piece_can_be_got_back_and_a_model_remembers_its_version(notebook):
    notebook.run(solved("BiLSTMAttention") + "\nmodel = mine.BiLSTMAttention(3, 1, 1, 2)")
    first = Path("my_work/BiLSTMAttention.py").read_bytes()
    notebook.run(solved("BiLSTMAttention"))
    assert "your BiLSTMAttention, from lesson 04 · the course's attend" in notebook.says("model")
    notebook.run(solved("BiLSTMAttention").replace("vectors", "embedded"))
    assert "an earlier version of your BiLSTMAttention" in notebook.says("model")
    assert [path.read_bytes() for path in Path("my_work/earlier").iterdir()] == [first]


def test_a_model_runs_on_the_pieces_that_it_names_and_the_courses_on_none(notebook):
    notebook.run(mask("print('called'); return torch.arange(time) < lengths[:, None]"))
    assert "make_mask" not in notebook.says("mine.BiLSTMAttention")
    notebook.run(solved("BiLSTMAttention"))
    notebook.restart()
    with torch.no_grad():  # as when the first use is a prediction
        assert "the course's attend · your make_mask" in notebook.says("mine.BiLSTMAttention")


@pytest.mark.parametrize(
    ("earlier", "same_cell", "steps", "copied"),
    [
        ("from torch import arange as count", "", "count(time)", ""),
        ("import torch.nn.functional as F", "", "F.relu(torch.arange(time))", ""),
        ("START = 0\ndef steps(n):\n    return torch.arange(START, n)", "", "steps(time)", "steps"),
        ("steps = lambda n: torch.arange(n)", "", "steps(time)", "steps"),
        ("LOW = -math.inf", "", "torch.arange(time).clamp(min=LOW)", "LOW"),
        ("import re\nDOT = re.compile('.')", "", "torch.arange(len(DOT.findall('x' * time)))", "DOT"),
        ("", "ALL = []\nfor n in range(99):\n    ALL.append(n)", "torch.tensor(ALL[:time])", ""),
        ("", "TABLE = torch.arange(99)", "TABLE[:time]", ""),
        (
            "",
            "from dataclasses import dataclass\n@dataclass\nclass Sizes:\n    n: int",
            "torch.arange(Sizes(time).n)",
            "",
        ),
        ("", "@torch.no_grad()\ndef steps(n):\n    return torch.arange(n)", "steps(time)", ""),
    ],
)
def test_what_a_piece_leans_on_goes_with_it(notebook, earlier, same_cell, steps, copied):
    notebook.run(earlier)
    shown = notebook.run(mask(f"return {steps} < lengths[:, None]", same_cell))
    assert (say("kept.copied", names=copied) in shown) == bool(copied) == ("leans" in shown)
    notebook.restart()
    assert "your make_mask" in notebook.says("mine.make_mask")


def test_what_cannot_go_with_it_is_named_and_nothing_is_kept(notebook):
    notebook.run("TABLE = torch.arange(99)")
    assert say("kept.unreachable", name="TABLE") in notebook.run(
        mask("return TABLE[:time] < lengths[:, None]")
    )
    notebook.run("def off():\n    return 0 if 'flag' in globals() else 1\nflag = True")
    assert "without the rest" in notebook.run(mask("return torch.arange(time) < lengths[:, None] + off()"))
    assert not FILE.exists() and "the course's" in notebook.says("mine.make_mask")


def test_a_folder_that_cannot_be_written_is_named(notebook):
    Path("my_work").touch()
    assert "cannot be written" in notebook.run(mask()) and "the course's" in notebook.says("mine.make_mask")


def test_a_piece_takes_another_of_its_notebook_from_mine(notebook):
    notebook.run(solved("MultiHeadAttention"))
    notebook.run(solved("TransformerBlock").replace("mine.", ""))
    assert "MultiHeadAttention = mine.MultiHeadAttention" in Path("my_work/TransformerBlock.py").read_text(
        "utf-8"
    )
    notebook.restart()
    assert "your MultiHeadAttention, from lesson 11" in notebook.says(
        "mine.TransformerBlock(2, 1, 2).attention"
    )


@pytest.mark.parametrize("name", ["make_mask", "encode"])
def test_a_piece_cannot_pass_by_calling_its_earlier_self(notebook, name):
    notebook.run(solved(name))
    notebook.run(f"def {name}(*given):\n    return mine.{name}(*given)\nkeep({name})")
    assert notebook.shown[0].mistake == "shortcut"


@pytest.mark.parametrize(
    "content",
    [
        b"def make_mask(:",
        b"",
        b"\xff\xfe",
        b"raise SystemExit",
        b"make_mask = 3",
        b"def make_mask(a, b): return a",
        b"from helpers import make_mask",
    ],
)
def test_a_broken_file_gives_one_sentence_and_the_courses_piece_and_is_not_lost(notebook, content):
    notebook.run(mask())
    FILE.write_bytes(content)
    assert notebook.run("mine.make_mask, mine.make_mask").count("cannot be used") == 1
    assert notebook.value("mine.make_mask") is helpers.make_mask and FILE.read_bytes() == content
    notebook.run(mask())
    assert Path("my_work/earlier/make_mask.py").read_bytes() == content and "your" in notebook.says(
        "mine.make_mask"
    )


def test_a_file_as_an_editor_on_windows_saves_it_still_counts(notebook):
    notebook.run(mask())
    FILE.write_bytes(b"\xef\xbb\xbf" + FILE.read_bytes().replace(b"\n", b"\r\n"))
    assert "your make_mask" in notebook.says("mine.make_mask")


def test_a_wrong_name_or_an_assignment_is_refused_and_a_missing_piece_is_not_attempted(notebook):
    with pytest.raises(AttributeError, match=r"no piece called atend.*attend"):
        notebook.run("mine.atend")
    with pytest.raises(AttributeError, match="keep"):
        notebook.run("mine.attend = len")
    assert "not attempted" in notebook.run("keep('attend')") and "not checked" in notebook.run("keep(len)")


def test_the_table_lists_every_piece_in_reading_order_and_under_its_owner(notebook):
    notebook.run(mask())
    html = helpers.my_pieces().html
    assert (
        html.index(">01<")
        < html.index(">B<")
        < html.index(">make_mask<")
        < html.index(">pad<")
        < html.index(">P<")
    )
    assert all(name in html for name, task in EXERCISES.items() if task.is_piece)


MAIN = """
def main():
    texts, labels = ["So GOOD", "so bad"] * 8, [1, 0] * 8
    model, prepare = mine.train_classifier(texts, labels, {tokenizer}, 20)
    with open(__file__, encoding="utf-8"):
        print(model(*prepare(["good", "bad"]))[0].argmax(dim=1).tolist())

result = helpers.take_away(main, "my_work/classify.py")
"""


@pytest.mark.parametrize(
    ("own", "tokenizer"),
    [([], "helpers.split_spaces"), (["attend", "BiLSTMAttention"], "mine.tokenize_english")],
)
def test_the_script_runs_with_nothing_of_the_course(notebook, own, tokenizer):
    for name in own:
        notebook.run(solved(name))
    notebook.run(MAIN.format(tokenizer=tokenizer))
    assert ("your attend" in notebook.names["result"].html) == bool(own)
    start = "import runpy, sys; sys.modules.update(helpers=None, attention_lessons=None); "
    start += "runpy.run_path('my_work/classify.py', run_name='__main__')"
    assert subprocess.check_output([sys.executable, "-c", start], text=True) == "[1, 0]\n"


def test_in_a_script_two_things_of_one_name_stay_apart(notebook):
    notebook.run("PAD_ID = 7\ndef pad(row):\n    return mine.pad([row], 2)[0].tolist(), PAD_ID")
    notebook.run("def main():\n    return PAD_ID, pad([5])\nhelpers.take_away(main, 'a.py')")
    assert runpy.run_path("a.py")["main"]() == (7, ([[5, 1]], 7))
