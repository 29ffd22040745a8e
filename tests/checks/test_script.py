"""The script that the project writes, as a learner and their friend meet it."""

import csv
import html
import re
import runpy
import subprocess
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from attention_lessons.checks.script import command
from helpers.messages import say
from tests.checks.test_keeping import solved
from tests.lesson_code import cell

SCRIPT, REVIEWS = Path("my_work/classify.py"), Path("my_work/reviews_en.csv")
ROWS = [("text", "label"), *[("so fine", "good"), ("so dull", "bad")] * 20]


def write_reviews(rows):
    with REVIEWS.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)


def take_away(notebook, program):
    notebook.run(cell("P", "imports").source + "\nLABEL_NAMES, EPOCHS, SEED = ['bad', 'good'], 8, 0")
    notebook.run(program)
    notebook.run(cell("P", "explorer").source.partition("presets =")[0])
    for name in ("script-parts", "saved-model", "main"):
        notebook.run(cell("P", name).source)
    return html.unescape(notebook.value("helpers.take_away(main, 'my_work/classify.py')").html)


def test_with_nothing_attempted_no_solution_is_written(notebook):
    assert say("kept.no_program", name="train_classifier") in take_away(notebook, "pass")
    assert not Path("my_work").exists()


@pytest.mark.slow
def test_it_trains_once_answers_alike_and_explains_bad_input(notebook, capsys, monkeypatch):
    # This program shuffles with `random`, and has helpers with the names of the lesson's and of Python's.
    own = "def main(n):\n    return random.sample(range(n), n)\n"
    own += "def input(n):\n    return torch.tensor(main(n))\n"
    take_away(notebook, own + solved("train_classifier").replace("torch.randperm", "input"))
    for name in ("helpers", "attention_lessons"):
        assert f"import {name}" not in SCRIPT.read_text("utf-8") and f"from {name}" not in SCRIPT.read_text(
            "utf-8"
        )

    def ask(*words):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["classify.py", *words])
        try:
            runpy.run_path(str(SCRIPT), run_name="__main__")
        except SystemExit as stop:
            return stop.code or capsys.readouterr().out
        out, progress = capsys.readouterr()
        return out, "step 16" in progress

    assert "usage:" in ask("--help") and "There is no file" in ask("fine")
    write_reviews(ROWS)
    answer, trained = ask("So", "fine zebra")
    assert trained and re.match(
        r"good, with probability .*\n.* so\n.* fine\n.* zebra \(unknown word\)\n$", answer
    )
    assert ask("So fine zebra") == (answer, False) and ask("dull")[0].startswith("bad")
    SCRIPT.write_bytes(SCRIPT.read_bytes() + b"# changed\n")
    assert ask("So fine zebra") == (answer, True)
    write_reviews([(" Label", "Text"), *[("Bad ", "so fine"), (), ("GOOD", "so dull")] * 20])
    assert ask("fine")[0].startswith("bad")
    write_reviews([*ROWS[:2], (), ("so so", "okay")])
    assert "Row 4 of reviews_en.csv has the label 'okay'" in ask("fine")
    write_reviews(ROWS[1:])
    assert "Row 1" in ask("fine") and "no words" in ask(";")
    write_reviews(ROWS[:2])
    assert "both labels" in ask("fine")


@pytest.mark.slow
def test_the_printed_command_works_elsewhere_even_if_the_vocabulary_is_a_set(notebook, tmp_path, monkeypatch):
    (folder := tmp_path / "my 课 folder").mkdir()
    monkeypatch.chdir(folder)
    unordered = (
        "{t: i for i, t in enumerate(['<unk>', '<pad>', *{t for text in texts for t in tokenize(text)}])} #"
    )
    shown = take_away(notebook, solved("train_classifier").replace("mine.build_vocab", unordered))
    write_reviews(ROWS)
    line = re.search(r"folder:\n(.*?)</div>", shown)[1] + ' "so fine"'
    answers = set()
    for order in "123":
        monkeypatch.setenv("PYTHONHASHSEED", order)
        answers.add(subprocess.check_output(line, shell=True, cwd=tmp_path, text=True))
    assert len(answers) == 1 and answers.pop().startswith("good")
    # Once trained, it does not wait for PyTorch's compiler.
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    loaded = subprocess.run(line, shell=True, capture_output=True, check=True).stderr
    assert b"torch.optim" in loaded and b"torch._dynamo" not in loaded


def test_a_command_quotes_what_its_shells_would_split():
    assert command(PurePosixPath("/a b/python"), PurePosixPath("/c.py")) == "'/a b/python' /c.py"
    windows = PureWindowsPath(r"C:\My Files\.venv\python.exe"), PureWindowsPath(r"D:\a&b\课.py")
    assert command(*windows) == 'C:/"My Files"/.venv/python.exe D:/"a&b"/课.py'


def test_the_tools_of_helpers_go_with_it_and_keep_their_messages(notebook, monkeypatch):
    notebook.run("from helpers import pad_batch, tokenize\nPAD_ID = 7")
    notebook.run("def pad(rows):\n    return PAD_ID, pad_batch(rows, 2)[0].tolist()")
    notebook.run("def ids():\n    return helpers.Vocab.build([tokenize('A b', 'en')]).encode(['b'])")
    notebook.run("def main(rows=[[5]]):\n    return pad(rows), ids()")
    notebook.run("helpers.take_away(main, 'a.py')")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "helpers", None)
        main = runpy.run_path("a.py")["main"]
    assert main() == ((7, [[5, 1]]), [3])
    with pytest.raises(ValueError, match=say("text.no_sentences")):
        main([])


def test_a_script_that_was_edited_is_set_aside_and_named(notebook):
    Path("a.py").write_text("mine")
    notebook.run("def main():\n    return 1")
    assert "earlier/a.py" in notebook.value("helpers.take_away(main, 'a.py')").html
    assert Path("earlier/a.py").read_text() == "mine"
