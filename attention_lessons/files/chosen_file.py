"""The file that a person chose, read with the arguments that they chose for it."""

import html
import os
import re
import shlex
import warnings
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

from helpers.messages import edition, say
from helpers.views import View, note, table

from .choices import RESULTS
from .columns import cell
from .giving_back import check_target
from .headers import named
from .layout import header_rows
from .reading import labelled
from .sheets import sheet_names
from .stacked import names_of
from .steps import Job, sentence
from .tables import SIZE_LIMIT, Rows, read_table
from .texts import whole

_SHOWN = 5  # rows
_ENCODINGS = ["utf-8", "utf-16", "gb18030", "big5hkscs", "cp932", "cp949", "cp1250", "cp1251", "cp1252"]
_AGAIN = -1  # in place of a choice that has to be made again


def fingerprint(file: str | None) -> int | None:
    path = Path(file or "").expanduser()
    return zlib.crc32(path.read_bytes()) if path.is_file() and path.stat().st_size <= SIZE_LIMIT else None


def for_this_content(state: dict[str, Any]) -> dict[str, Any]:
    """A name means the same in a changed file. The number of a column or a row may not."""
    if (content := fingerprint(state.get("file"))) is None:
        return state
    numbers = [name for name in ("text", "label", "header") if type(state.get(name)) is int]
    stale = numbers if state.get("content", content) != content else []
    return state | dict.fromkeys(stale, _AGAIN) | {"content": content}


class ChosenFile:
    """`state` has the file and the reader's arguments. The result is either a `job` or a `problem`."""

    def __init__(self, state: dict[str, Any], labels: bool) -> None:
        self.state, self.labels, self.path = state, labels, Path(state.get("file") or "").expanduser()
        self.top, self.names, self.headers = Rows(), list[str](), list[int]()
        self.hidden, self.sheets = set[int](), list[str]()
        self.job: Job | None = None
        self.problem = state.get("problem") or ("" if state.get("file") else say("picker.no_file"))
        try:
            with warnings.catch_warnings(action="ignore"):  # the notes say the same
                self.job = None if self.problem else self._read()
        except (ValueError, OSError) as error:
            message = sentence(error)
            self.problem = message if self.path.name in message else f"{self.path.name}: {message}"

    def _read(self) -> Job:
        get = self.state.get
        self.sheets = sheet_names(self.path) if fingerprint(get("file")) else []
        arguments = {name: get(name) for name in ("encoding", "delimiter", "quotes", "sheet")}
        rows = read_table(self.path, **arguments, columns=1 + self.labels)
        self.top = dict(islice(((n, cells) for n in rows.rows if any(cells := rows.shown(n))), 30))
        self.hidden = rows.sheet.hidden_columns
        wanted = {role: get(role) for role in ["text", "label"][: 1 + self.labels]}
        self.headers = header_rows(rows, None if get("header") == _AGAIN else get("header"), wanted)[0]
        self.names = names_of(rows, self.headers, wanted)
        if again := [f"{name}=" for name in ("header", *wanted) if get(name) == _AGAIN]:
            raise ValueError(say("picker.choose_again", lists=", ".join(again)))
        if self.labels:
            return Job(self.path, labelled(rows, get("text"), get("label"), get("header"), get("missing")))
        check_target(frame := whole(rows, get("text"), get("header")), RESULTS / "copy.xlsx")
        return Job(self.path, frame)

    def _columns(self) -> list[int]:
        return [i for i in range(max(map(len, self.top.values()), default=0)) if i not in self.hidden]

    def options(self) -> dict[str, dict[str, Any]]:
        """For each argument, from caption to value. A column goes by its name, if it has one of its own."""
        columns, chosen = {}, [self.state.get("text"), self.state.get("label")]
        for i in self._columns():
            name, first = cell(self.names, i), next(filter(None, (cell(c, i) for c in self.top.values())), "")
            is_own = name and not name.isdecimal() and named(self.names, "text", name) == [i]
            columns[f"{i} ({(name or first)[:30]})"] = i if not is_own or i in chosen else name
        return {
            "text": columns,
            "label": columns,
            "sheet": {name: name for name in self.sheets},
            "header": {"True": True, "False": False} | {str(n): n for n in islice(self.top, 10) if n},
            "encoding": {name: name for name in _ENCODINGS},
            "delimiter": {repr(mark): mark for mark in ",;\t| @~^#:"} | {say("picker.by_line"): "\n"},
            "quotes": {"True": True, "False": False},
            "missing": {"[]": [], "NA, None, ?, -": ["NA", "None", "?", "-", "--", "."]},
        }

    def preview(self) -> View:
        if self.job and self.labels:
            frame = self.job.frame[:_SHOWN]
            names: list[Any] = [say("picker.text"), say("picker.label")]
            rows = list(zip(frame.attrs["rows"], frame.text.str[:80], frame.label, strict=False))
        else:
            columns, start = self._columns()[:8], max(self.headers, default=0) if self.job else -1
            names = [(self.job and cell(self.names, i)) or i for i in columns]
            rows = [(n or "", *(cell(c, i)[:80] for i in columns)) for n, c in self.top.items() if n > start]
        head = table([say("picker.row"), *names], rows[:_SHOWN]) if rows else View("")
        if not self.job:
            return note(self.problem, "#D55E00" if self.state.get("file", "") != "" else "#888888") + head
        lines = [say("picker.using", name=self.path.as_posix()), *self.job.frame.attrs["notes"]]
        return note("\n".join(lines), "#0072B2") + head

    def command(self, model: str, *options: str) -> View:
        course = next((folder for folder in Path.cwd().parents[:2] if (folder / "start.py").exists()), None)
        paths = [Path(model).expanduser(), self.path]
        paths = [Path.cwd().relative_to(course) / path if course else path for path in paths]
        given = [
            f"--{name}={value}".replace("\t", "\\t").replace("\n", "\\n")
            for name in self.options()
            if (value := self.state.get(name)) is not None
        ]
        start = ["python", "start.py"] if course else ["attention-lessons"]
        words = [*start, "label", *map(Path.as_posix, paths), *given, *options, f"--edition={edition()}"]
        quote = '"{}"'.format if os.name == "nt" else shlex.quote
        line = " ".join(word if re.fullmatch(r"[\w./=-]+", word) else quote(word) for word in words)
        where = note(say("picker.in_course" if course else "picker.in_lessons"))
        return where + View(f'<pre style="white-space:pre-wrap">{html.escape(line)}</pre>')
