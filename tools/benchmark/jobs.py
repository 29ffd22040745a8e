"""What whole jobs cost: running a lesson, labelling a file, marking a class."""

import contextlib
import io
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pandas as pd

from helpers import AttentionClassifier, export_predictions

from ..lessons import lessons, read
from ..marking import course
from ..marking.marking import mark
from ..marking.running import Limits
from ..refresh import execute
from .measuring import seconds, with_peak
from .speed import Rows, invented


def each_lesson() -> Rows:
    yield ["lesson", "seconds", "peak MB of the kernel"]
    for path in lessons("en"):
        taken, peak = with_peak(partial(execute, read(path), path.parent), of_children=True)
        yield [path.stem, f"{taken:.0f}", f"{peak:.0f}"]


def workbooks() -> Rows:
    yield ["rows", "seconds", "times the first", "peak MB"]
    with TemporaryDirectory() as folder:
        model, file, first = Path(folder, "a.model"), Path(folder, "new.xlsx"), None
        AttentionClassifier("en", max_epochs=1, progress=False).fit(*invented([20] * 2000)).save(model)
        command = [sys.executable, "-m", "attention_lessons.launch.label", str(model), str(file)]
        for rows in (10_000, 100_000):
            columns = {"id": [f"{row:08}" for row in range(rows)], "amount": range(rows)}
            export_predictions(pd.DataFrame(columns | {"text": invented([20] * rows)[0]}), file)
            taken, peak = with_peak(partial(subprocess.check_output, command), of_children=True)
            first = first or taken
            yield [rows, f"{taken:.0f}", f"{taken / first:.1f}", f"{peak:.0f}"]


def a_class(students: int = 40) -> Rows:
    yield ["submissions", "minutes"]
    with TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        for student in range(students):
            solved = course.master("en")
            solved.cells.insert(2, nbformat.v4.new_code_cell(str(student)))  # equal ones would run only once
            nbformat.write(solved, Path(folder, f"{student}.ipynb"))
        taken = seconds(partial(mark, Path(folder), course.SOURCE, "en", Limits()))
    yield [students, f"{taken / 60:.1f}"]
