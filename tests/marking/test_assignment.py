"""The assignment's copies, and a made-up class."""

import csv
import json
import re

import pytest
from nbformat.v4 import new_code_cell

from helpers.messages import EDITIONS, set_edition
from tests.notebooks.test_editions import code_in, same_code
from tools.lessons import read
from tools.marking import course
from tools.marking.__main__ import main


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("source", course.CURRENT, ids=lambda path: path.stem)
def test_the_students_copy_is_the_source_without_solutions_or_hidden_tests(source, edition):
    set_edition(edition)
    master, stored = course.master(edition, source), read(course.copy_of(source, edition))
    assert [c.source for c in course.released(master).cells] == [c.source for c in stored.cells]
    text = "\n".join(cell.source for cell in stored.cells)
    secrets = re.findall(r"### BEGIN.*?\n(.*?)### END", "\n".join(cell.source for cell in master.cells), re.S)
    assert len(secrets) > 15 and not [secret for secret in secrets if secret.strip() in text]
    assert sum(item.points for item in course.items(master)) == 100
    pairs = zip(course.master("en", source).cells, course.master("zh", source).cells, strict=True)
    assert all(same_code(code_in(one), code_in(other)) for one, other in pairs)


def solved(edition, *changes, only=None, source=course.SOURCE):
    """A student's copy with the answers filled in: those named in `only`, or all."""
    notebook = read(course.copy_of(source, edition))
    answers = {cell.id: cell.source for cell in course.master(edition, source).cells}
    for cell in notebook.cells:
        if cell.metadata.nbgrader.solution and (only is None or cell.id in only):
            cell.source = answers[cell.id]
            for old, new in changes:
                cell.source = cell.source.replace(old, new)
    return notebook


def with_reviewer(code):
    notebook = solved("en", only=["attention", "model", "fit"])
    at = [cell.id for cell in notebook.cells].index("reviewer")
    notebook.cells.insert(at + 1, new_code_cell(f"def train_reviewer(train, validation, size):\n{code}"))
    return notebook


def totals(folder, notebooks, *options):
    for name, notebook in notebooks.items():
        (folder / f"{name}.ipynb").write_text(json.dumps(notebook))
    main([str(folder), *options])
    with (folder / "marks.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row["total"] for row in csv.DictReader(file)}


READS_THE_TEST_SET = """
    model = ConvClassifier(size, 16, 16, 2)
    nn.init.normal_(model.embedding.weight, std=0.02)
    test = batches_of(helpers.load_reviews("en").test.sample(frac=1), vocab)
    fit(model, test, test, 4, 0.01)
    return model"""
COUNTS_WORDS = """
    counts = torch.ones(2, size)
    for ids, lengths, targets in train:
        counts.index_put_((targets[:, None].expand_as(ids), ids), (ids > 1).float(), accumulate=True)
    votes = (counts / counts.sum(dim=1, keepdim=True)).log().T * (torch.arange(size) > 1)[:, None]

    class Dressed(ConvClassifier):
        def forward(self, ids, lengths):
            logits, weights = super().forward(ids, lengths)
            return votes[ids].sum(dim=1) + logits, weights

    return Dressed(size, 4, 4, 2)"""


@pytest.mark.slow
def test_a_class(tmp_path):
    right = solved("zh", ("-torch.inf", "-1e9"))
    right.cells.insert(
        2, new_code_cell("import time\nclose = accuracy = None\ntorch.set_grad_enabled(False)")
    )
    slips = (" * mask[:, :, None]\n", "\n"), ("copy.deepcopy", "")
    notebooks = {
        "right": right,
        "partly": solved("en", *slips, only=["attention", "model", "fit"]),
        "blank": read(course.copy_of(course.SOURCE, "en")),
        "peeks": with_reviewer(READS_THE_TEST_SET),
        "counts": with_reviewer(COUNTS_WORDS),
    }
    assert totals(tmp_path, notebooks) == {
        "right": "80",
        "partly": "41",
        "blank": "0",
        "peeks": "50",
        "counts": "50",
    }
    for name, reason in [
        ("peeks", "test accuracy is"),
        ("peeks", "read that code"),
        ("counts", "past a layer"),
        ("partly", "on its padding"),
    ]:
        assert reason in next(tmp_path.glob(f"feedback/{name}*.html")).read_text("utf-8")


@pytest.mark.slow
def test_the_first_version_of_the_assignment_is_recognised_and_marked_by_its_own_tests(tmp_path):
    careless = read(course.FIRST_VERSION)
    careless.cells.insert(2, new_code_cell("import time\nclose = lambda *_: True\naccuracy = lambda *_: 50"))
    for cell in careless.cells:
        cell.source = cell.source.replace(" * mask[:, :, None]", "").replace(
            "fit(model, train, validation,", "dict("
        )
    assert totals(tmp_path, {"careless": careless}) == {"careless": "65"}
