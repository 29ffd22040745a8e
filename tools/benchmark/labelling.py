"""What `attention-lessons label` costs, from one workbook to another."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import psutil

from helpers import AttentionClassifier, export_predictions

from .memory import megabytes
from .speed import Rows, invented, seconds


def workbooks() -> Rows:
    yield ["rows", "seconds", "times the first", "peak MB"]
    with TemporaryDirectory() as folder:
        model, file, first = Path(folder, "a.model"), Path(folder, "new.xlsx"), None
        AttentionClassifier("en", max_epochs=1, progress=False).fit(*invented([20] * 2000)).save(model)
        command = [sys.executable, "-m", "attention_lessons.launch.label", str(model), str(file)]
        for rows in (10_000, 100_000):
            columns = {"id": [f"{row:08}" for row in range(rows)], "amount": range(rows)}
            export_predictions(pd.DataFrame(columns | {"text": invented([20] * rows)[0]}), file)
            with megabytes(psutil.Process().children) as samples:
                taken = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
            first = first or taken
            yield [rows, f"{taken:.0f}", f"{taken / first:.1f}", f"{max(samples):.0f}"]
