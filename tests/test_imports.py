"""`helpers` loads only what is used, and its imports point one way."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import helpers

PACKAGE = Path(helpers.__file__).parent
HEAVY = {"torch", "pandas", "sklearn", "matplotlib", "seaborn", "scipy", "ipywidgets"}
BUILT = ["toy_sets", "counting", "tokenization", "vocab", "recurrence", "padding", "attention", "models"]
BUILT += ["training", "project", "decoding", "keyboard", "transformer", "subwords", "pooling"]
SHOWN = ["unfit", "corpora", "baselines", "prediction", "theme", "plots", "canvas", "tensors"]
SHOWN += ["views", "widgets", "claims"]
# Each part may import only those before it.
ORDER = [f"helpers.{name}" for name in ["messages", *BUILT, *SHOWN]]
AROUND = ["order", "strays", "files", "checks", "estimators", "walkthrough", "keyboards", "launch"]
ORDER += [f"attention_lessons.{name}" for name in AROUND]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "loaded"),
    [
        ("import attention_lessons.launch.command, tools.lab, start; from helpers import Prediction", set()),
        ("from helpers import tokenize, Vocab, CHINESE_SET", set()),
        ("from helpers import BiLSTMAttention, attend, pad_batch", {"torch"}),
        ("from helpers import check, curves, setup, table; setup()", {"torch", "matplotlib"}),
        ("from helpers import load_reviews, read_labelled, export_predictions", {"pandas"}),
    ],
)
def test_an_import_loads_only_what_it_needs(code, loaded):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    assert set(subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split()) & HEAVY == loaded


def test_every_public_name_is_listed_found_and_documented():
    page = (PACKAGE.parent / "docs" / "helpers.md").read_text(encoding="utf-8")
    for name in helpers.__all__:
        assert name in dir(helpers) and getattr(helpers, name) is not None and f"`{name}" in page, name


def test_a_misspelt_name_is_an_attribute_error_and_a_module_needs_no_import():
    with pytest.raises(AttributeError, match="atend"):
        _ = helpers.atend
    assert helpers.__getattr__("models").BiGRUAttention is helpers.BiGRUAttention


def test_only_the_front_door_points_up_and_no_further_than_attention_lessons():
    lines = ast.parse((PACKAGE / "__init__.pyi").read_bytes()).body
    assert all(line.level == 1 or line.module.startswith("attention_lessons.") for line in lines)


def test_helpers_is_flat_and_imports_point_one_way():
    def place(module):
        return ORDER.index(".".join(module.split(".")[:2]))  # fails for `tools`, and for the front door

    for path in [*PACKAGE.rglob("[a-z]*.py"), *PACKAGE.with_name("attention_lessons").rglob("[a-z]*.py")]:
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
                if imported.startswith(("helpers", "attention_lessons", "tools")):
                    assert place(imported) <= place(module), (module, imported)
