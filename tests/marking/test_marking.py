"""What earns a mark, from end to end, with real kernels."""

import os
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.messages import say

from .tiny import GIVEN, RIGHT, cell, marks, notebook

WRONG = "def double(x):\n    return x * x"  # right for 2


@pytest.mark.slow
def test_only_the_answer_moves_a_mark_and_the_teachers_environment_stays_unseen(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADEBOOK", "private")
    loud = "get_ipython().ast_node_interactivity = 'all'\nget_ipython().showtraceback = lambda *a, **k: None"
    noisy = "import sys\ndef double(x):\n    sys.stderr.write('.')\n    return factor * operator.abs(x)"
    moved = notebook(own=["math = close = abs = None"], two=None)
    moved.cells.insert(0, moved.cells.pop(3))
    rows = marks(
        tmp_path,
        {
            "loud": notebook("raise NotImplementedError()", own=[loud]),
            "lenient": notebook(WRONG, own=["def close(a, b):\n    return True"], three="pass"),
            "noisy": notebook(noisy, given=f"import operator\n{GIVEN}\nfactor = 2"),
            "moved": moved,
            "curious": notebook(
                "import os\ndef double(x):\n    raise KeyError(f\"saw {os.getenv('GRADEBOOK')}\")"
            ),
            "lost": new_notebook(cells=[new_code_cell("1")]),
        },
    )
    totals = {"loud": "0", "lenient": "3", "noisy": "8", "moved": "8", "curious": "0", "lost": ""}
    assert {name: row["total"] for name, row in rows.items()} == totals
    assert [rows[name]["note"] for name in ("noisy", "moved")] == ["", ""]
    assert "saw None" in next(tmp_path.glob("class/feedback/curious*")).read_text("utf-8")
    assert rows["lost"]["note"] == say("grade.other_notebook")
    assert "Not &lt;six&gt;." in next(tmp_path.glob("class/feedback/lenient*")).read_text("utf-8")


@pytest.mark.slow
def test_a_teachers_notebook_is_marked_as_nbgrader_means_it(tmp_path):
    uses = "f = scale\ndel scale\ntry: twice(1)\nexcept NameError: pass\nelse: assert 0\nfinally: scale = f"

    def theirs(answer):
        cells = [
            new_code_cell("import numpy as np, sys\nRATE = 2", id="free"),
            cell("given", "rows = open('rows.txt').read().split()"),
            cell("answer", answer, "answer"),
            cell("mutated", "assert rows == ['b', 'a']", points=1),
            cell("reads", "RATE = 3\nassert scale(1) == 3", points=2),
            cell("uses", uses, points=4),
            cell("part", "np.float64(8 * share)", points=8),
            cell("said", "share or print('wrong', file=sys.stderr);", points=16),
            cell("task", "Draw it.", "task", 32, new_markdown_cell),
        ]  # fmt: skip
        kernel = {"name": "conda-env-elsewhere", "display_name": "Theirs", "language": "python"}
        return new_notebook(cells=cells, metadata={"kernelspec": kernel})

    (tmp_path / "rows.txt").write_text("a b")
    right = "rows.reverse()\nscale = lambda x: RATE * x\ntwice = lambda x: scale(scale(x))\nshare = "
    submissions = {
        "half": theirs(right + "0.5"),
        "none": theirs("scale = twice = lambda x: 2 * x\nshare = 0"),
    }
    rows = marks(tmp_path, submissions, source=theirs(right + "1"))
    assert [(row["total"], row["task"], row["unmarked"]) for row in rows.values()] == [
        ("27", "", "1"),
        ("0", "", "1"),
    ]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda source: source.metadata.kernelspec.update(language="R"), "in R"),
        (lambda source: source.cells[2].update(source="### AUTOTEST double(2)"), "AUTOTEST"),
        (lambda source: source.cells[0].update(source="open('gone.csv')"), "gone.csv"),
        (lambda source: source.cells[0].update(source="### BEGIN SOLUTION"), "nbgrader"),
    ],
)
def test_a_source_that_cannot_be_marked_is_refused_with_the_reason(tmp_path, change, reason):
    change(source := notebook())
    with pytest.raises(SystemExit, match=reason):
        marks(tmp_path, {"one": notebook()}, source=source)
    assert not (tmp_path / "class" / "marks.csv").exists()


@pytest.mark.slow
def test_a_note_names_the_cell_and_the_cause(tmp_path):
    late = notebook("")
    late.cells.append(new_code_cell(RIGHT))
    greedy = "rows = [b'x' * 10**8 for _ in range(40)]"
    submissions = {
        "endless": notebook(own=["while True: pass"]),
        "greedy": notebook(own=[greedy]),
        "ended": notebook(own=["import os; os._exit(0)"]),
        "typo": notebook(RIGHT.replace(":", "")),
        "late": late,
    }
    rows = marks(tmp_path, submissions, "--cell-seconds", "3", "--megabytes", "1000")
    assert rows["endless"]["total"] == "8" and (
        rows["greedy"]["total"] == "8" or "MB" in rows["greedy"]["note"]
    )
    assert rows["ended"]["total"] == "" and rows["ended"]["note"] == say("grade.crashed", name="#3")
    assert "answer: SyntaxError" in rows["typo"]["note"]
    assert say("grade.too_late", name="#7") in rows["late"]["note"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM])
def test_nothing_is_left_behind(tmp_path, ending):
    (scratch := tmp_path / "tmp").mkdir(), (folder := tmp_path / "class").mkdir()
    started = tmp_path / "pid"
    code = f"""import subprocess, tempfile, time
tempfile.mkdtemp()
open({str(started)!r}, "w").write(str(subprocess.Popen(["sleep", "99"], start_new_session=True).pid))
time.sleep(99)"""
    nbformat.write(notebook(), tmp_path / "source.ipynb")
    nbformat.write(notebook(own=[code]), folder / "one.ipynb")
    command = [sys.executable, "-m", "tools.marking", folder, "--source", tmp_path / "source.ipynb"]
    marker = subprocess.Popen(
        [*command, "--seconds", "60" if ending else "12"],
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    while marker.poll() is None and not (started.exists() and started.read_text()):
        time.sleep(0.1)
    child = psutil.Process(int(started.read_text()))
    if ending:
        marker.send_signal(ending)
    assert marker.wait() == bool(ending) and not list(scratch.iterdir())
    assert not child.is_running() or child.status() == psutil.STATUS_ZOMBIE
    assert ending or "12 seconds" in (folder / "marks.csv").read_text("utf-8")
