"""A pytest plugin. When nbval has passed a cell, compare what it cannot: figures, claims, numbers marked ≈.

What comes from training is compared exactly on the kind of computer that stored it. Elsewhere, such a
figure (its cell is tagged `varies`) must have the same words and roughly the same numbers.
A cell that was not compared in full is reported as skipped.
With --all, each English lesson then runs its cells again, last to first, for the same outputs. Those tagged
`long` are left out.
"""

import re

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from helpers import claims
from tests.notebooks.figures import differences
from tests.selection import QUICK
from tools import records
from tools.lessons import lessons, number, tagged


def marked_numbers(outputs):
    texts = [output.get("text") or output.get("data", {}).get("text/html", "") for output in outputs]
    return re.findall(r"≈[-+]?[\d.]*\d", "".join(texts))


def problems(cell, outputs, record):
    same_kind = record["arithmetic"] == records.arithmetic()
    exactly = same_kind or not tagged(cell, "varies")
    found = differences(records.take_figures(outputs), record["figures"].get(cell.id, []), exactly)
    failed = [
        output["metadata"][claims.KEY] for output in outputs if claims.KEY in output.get("metadata", {})
    ]
    found += [f"a claim does not hold: {what}" for what in failed]
    now, stored = marked_numbers(outputs), marked_numbers(cell.outputs)
    if same_kind and now != stored and not tagged(cell, "timing") and not tagged(cell, "pretrained"):
        found.append(f"the marked numbers are {now}, not {stored}")
    return found


def left_out(cell, record):
    """Why part of a cell's output is not compared on this computer, if that is so."""
    if tagged(cell, "timing") or tagged(cell, "pretrained"):
        return "Times, and numbers from a downloaded model, are not compared."
    if tagged(cell, "nbval-ignore-output"):
        return "Of a view whose rows come from training, at most the marked numbers are compared."
    if record["arithmetic"] != records.arithmetic() and (
        tagged(cell, "varies") or marked_numbers(cell.outputs)
    ):
        return "Trained numbers are compared exactly only on the kind of computer that stored them."
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and collector.path in lessons("en"):
        for first in [item for item in report.result[::-1] if not tagged(item.cell, "long")]:
            again = IPyNbCell.from_parent(
                collector,
                name=f"{first.name} again",
                cell_num=first.cell_num,
                cell=first.cell,
                options=first.options,
            )
            again.add_marker("slow")
            if number(collector.path) not in QUICK:
                again.add_marker("repeat")
            report.result.append(again)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    yield
    record = records.load(item.path) if isinstance(item, IPyNbCell) else None
    if record and (found := problems(item.cell, item.test_outputs, record)):
        advice = "If the change is meant, run: python -m tools.refresh " + item.parent.nodeid
        item.raise_cell_error("\n".join([f"In cell {item.cell.id}:", *found, advice]))
    if record and (reason := left_out(item.cell, record)):
        pytest.skip(f"{reason} The cell ran, and its claims hold.")
