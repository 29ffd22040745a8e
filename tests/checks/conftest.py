import linecache
from itertools import count

import pytest

from attention_lessons.checks import keeping, kept, whose
from tests.checks.test_exercises import IMPORTS

_numbers = count()


class Notebook:
    """Cells that run as a kernel runs them, in the current folder."""

    def __init__(self):
        self.shown = []
        self.restart()

    def restart(self):
        for record in (kept._last, keeping._ORIGINALS, whose.SUPERSEDED):
            record.clear()
        self.names = {"__name__": "__main__"}
        self.run(IMPORTS.split("from helpers")[0] + "from helpers import keep, mine, whose")

    def run(self, source):
        """The text that the cell shows."""
        file, self.shown[:] = f"<cell {next(_numbers)}>", []
        linecache.cache[file] = (len(source), None, source.splitlines(True), file)
        exec(compile(source, file, "exec"), self.names)
        return " ".join(getattr(view, "message", None) or view.html for view in self.shown)

    def value(self, expression):
        return eval(expression, self.names)

    def says(self, pieces):
        return self.value(f"whose({pieces})").html.replace("&#x27;", "'")


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(kept, "FOLDER", type(tmp_path)("my_work"))
    made = Notebook()
    monkeypatch.setattr("IPython.display.display", lambda view, **_: made.shown.append(view))
    yield made
    made.restart()
