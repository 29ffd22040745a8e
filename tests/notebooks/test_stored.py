"""What nbval cannot see in the stored notebooks, and proof that it sees what it should."""

import ast
import json
import re
import subprocess
import sys

import nbformat
import pytest
import torch

from helpers import mine
from tools import records
from tools.lessons import ROOT, lessons, read, tagged

EVERY = lessons("en") + lessons("zh")
each_lesson = pytest.mark.parametrize("path", EVERY, ids=lambda path: f"{path.parent.name}-{path.name[:2]}")


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


@each_lesson
def test_outputs_come_from_one_clean_run(path):
    cells = code_cells(path)
    # nbval passes a cell with no count unchecked.
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = json.dumps(
        [
            [
                {**o, "data": {k: v for k, v in o.get("data", {}).items() if k != "image/png"}}
                for o in cell.outputs
            ]
            for cell in cells
        ]
    )
    assert not re.search(r'"stderr"|"error"|widget-view|site-packages|/home/|/Users/|/root/|/tmp/', outputs)
    assert not re.search(r"\d%\|", outputs), "a progress bar was stored"
    assert "widgets" not in read(path).metadata
    assert records.is_fresh(path), "Run: python start.py update"


@each_lesson
def test_pictures_have_alt_text_and_links_lead_somewhere(path):
    for cell in read(path).cells:
        is_drawn = any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))
        assert is_drawn == bool(cell.metadata.get("alt")), cell.id
        if cell.cell_type == "markdown":
            assert "![]" not in cell.source
            for target in re.findall(r"\]\((?!https:)([^)#]+)", cell.source):
                assert (path.parent / target).exists(), target


def test_few_outputs_are_ignored_and_each_has_an_assertion_beside_it():
    total = ignored = 0
    for path in lessons("en"):
        cells = code_cells(path)
        total += len(cells)
        for index, cell in enumerate(cells):
            assert not tagged(cell, "nbval-skip") and "NBVAL" not in cell.source
            if tagged(cell, "nbval-ignore-output"):
                ignored += 1
                beside = "".join(other.source for other in cells[index - 2 : index + 5])
                assert re.search(r"assert |claim\(", beside), (path.name, cell.id)
    assert ignored <= total / 10


@pytest.mark.parametrize("path", [p for p in EVERY if p.name[:2] in ("04", "05")], ids=str)
def test_the_take_away_cell_stands_alone(path):
    (cell,) = [cell for cell in code_cells(path) if tagged(cell, "take-away")]
    assert len(cell.source.splitlines()) <= 80
    assert "helpers" not in ast.unparse(ast.parse(cell.source))
    names = {}
    exec(cell.source, names)
    assert names["loss"] < 0.1
    piece = getattr(mine, "BiLSTMAttention" if path.name[:2] == "04" else "BiGRUAttention")
    model, inputs = names["classifier"], names.get("batch") or [names["to_ids"]("what a bad day")]
    twin = piece(*model.embedding.weight.shape, model.output.in_features // 2, 2)
    twin.load_state_dict(model.state_dict())
    torch.testing.assert_close(twin(*inputs), model(*inputs))


def run_nbval(notebook, folder):
    nbformat.write(notebook, folder / "edited.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-q"]
    return subprocess.run(
        [*command, folder / "edited.ipynb"], cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace"
    )


@pytest.mark.slow
def test_nbval_fails_on_an_edited_weight_but_not_on_a_marked_number(tmp_path):
    stored = nbformat.v4.new_output("execute_result", {"text/html": "0.666"}, execution_count=1)
    source = 'type("View", (), {"_repr_html_": lambda _: "0.665", "__repr__": lambda _: "view"})()'
    stored.data["text/plain"] = "view"
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source, outputs=[stored], execution_count=1)]
    )
    marked = nbformat.v4.new_output("stream", text="loss ≈0.123\n")
    notebook.cells.append(
        nbformat.v4.new_code_cell('print("loss ≈0.456")', outputs=[marked], execution_count=99)
    )
    result = run_nbval(notebook, tmp_path)
    assert result.returncode == 1 and re.search(r"\b1 failed, 1 passed", result.stdout), result.stdout
    assert "0.666" in result.stdout


@pytest.mark.parametrize("shadow", ["helpers.py", "helpers/__init__.py", None])
def test_the_installation_check_names_a_shadowing_helpers(tmp_path, shadow):
    (cell,) = [cell for cell in code_cells(lessons("en")[0]) if tagged(cell, "installation")]
    if shadow:
        (tmp_path / shadow).parent.mkdir(exist_ok=True)
        (tmp_path / shadow).touch()
    result = subprocess.run([sys.executable, "-c", cell.source], cwd=tmp_path, capture_output=True, text=True)
    if shadow:
        assert re.search(r"RuntimeError: .*helpers.* hides the course's `helpers`. Rename", result.stderr)
    else:
        assert result.stdout == "Everything is installed.\n"


def test_the_installation_check_names_a_kernel_without_the_packages(tmp_path):
    (cell,) = [cell for cell in code_cells(lessons("en")[0]) if tagged(cell, "installation")]
    result = subprocess.run(
        [sys.executable, "-S", "-c", cell.source], cwd=tmp_path, capture_output=True, text=True
    )
    assert re.search(r"RuntimeError: The kernel .* lacks torch, .*start\.py", result.stderr)


def test_the_installation_check_names_a_broken_torch(tmp_path):
    (cell,) = [cell for cell in code_cells(lessons("en")[0]) if tagged(cell, "installation")]
    (tmp_path / "torch.py").write_text("raise OSError('DLL load failed')")
    result = subprocess.run([sys.executable, "-c", cell.source], cwd=tmp_path, capture_output=True, text=True)
    assert re.search(r"RuntimeError: PyTorch .*DLL load failed.*\.venv", result.stderr)
