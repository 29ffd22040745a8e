"""Choose or upload a file, settle how it is read, and see the result."""

import html
import os
import re
import shlex
import warnings
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import ipywidgets
import traitlets

from helpers.messages import edition, say
from helpers.views import View, note, table

from .atomic import save_new
from .choices import RESULTS, Menu, Remembering, recall, remember
from .columns import cell
from .giving_back import check_target
from .layout import find_header
from .reading import labelled
from .sheets import sheet_names
from .steps import Job, Shown, Stopped, plainly, sentence
from .tables import MEGABYTE, SIZE_LIMIT, SUFFIXES, Rows, read_table
from .texts import whole

_UPLOADS = RESULTS / "uploads"
_SHOWN = 5  # rows
_ENCODINGS = ["utf-8", "utf-16", "gb18030", "big5hkscs", "cp932", "cp949", "cp1250", "cp1251", "cp1252"]
_RESULTS = {
    True: Shown(),
    False: Shown(),
}  # with labels and without; they outlive a picker whose cell runs again


class _Upload(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    caption = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(SIZE_LIMIT).tag(sync=True)


class FilePicker(Remembering):
    """Reads `path`, with labels or without, until another file is chosen or uploaded.

    The choice is kept in the folder `my_results`. A new `path` overrides it.
    """

    def __init__(self, path: str | Path, labels: bool = True) -> None:
        self.labels, self._name = labels, "labelled" if labels else "unlabelled"
        self._given, stored = Path(path).as_posix(), recall(self._name) or {}
        # The file, the reader's arguments, and why an upload is not to be used.
        self._state: dict[str, Any] = stored if stored.get("given") == self._given else {"file": self._given}
        self._read_as: object = None
        self._received = bytearray()
        first = ["text", "label"] if labels else ["text"]
        rest = ["sheet", "header", "encoding", "delimiter", "quotes", *["missing"] * labels]
        self.menus = {name: Menu(f"{name}=", partial(self._set, name)) for name in first + rest}
        self.menus["file"] = Menu(say("picker.file"), lambda file: self._change({"file": file}))
        self.upload = _Upload(caption=say("picker.upload"))
        self.upload.on_msg(lambda _, about, pieces: self.receive(about, pieces))
        super().__init__(self._render)
        lines = [
            [self.menus["file"], self.upload],
            *([self.menus[n] for n in names] for names in (first, rest)),
        ]
        self.children = (
            *(ipywidgets.Box(line, layout={"flex_flow": "row wrap"}) for line in lines),
            self.view,
        )

    def step(self, model: str | None = None) -> AbstractContextManager[Job]:
        """A block that works on the file as it is now. It names the file, or stops if that cannot be read."""
        self._update(None)
        if isinstance(self._job, str):
            raise Stopped(self._job)
        heading = say(
            "picker.using_model" if model else "picker.using", name=self._job.path.as_posix(), model=model
        )
        return plainly(self._job, heading, _RESULTS[self.labels])

    def command(self, model: str, *options: str) -> View:
        """The `label` command for this file as it is read now, and where to type it."""
        course = next((folder for folder in Path.cwd().parents[:2] if (folder / "start.py").exists()), None)
        paths = [Path(path).expanduser() for path in (model, self._state["file"])]
        paths = [Path.cwd().relative_to(course) / path if course else path for path in paths]
        chosen = {name: self._state.get(name) for name in self.menus if name != "file"}
        given = [
            f"--{name}={value}".replace("\t", "\\t").replace("\n", "\\n")
            for name, value in chosen.items()
            if value is not None
        ]
        start = ["python", "start.py"] if course else ["attention-lessons"]
        words = [*start, "label", *map(Path.as_posix, paths), *given, *options, f"--edition={edition()}"]
        line = " ".join(
            word
            if re.fullmatch(r"[\w./=-]+", word)
            else f'"{word}"'
            if os.name == "nt"
            else shlex.quote(word)
            for word in words
        )
        return note(say("picker.in_course" if course else "picker.in_lessons")) + View(
            f"<pre>{html.escape(line)}</pre>"
        )

    def receive(self, about: dict[str, Any], pieces: list[bytes]) -> None:
        """Take one message of an upload. From the first one on, the file before it is no longer used."""
        name = PureWindowsPath(about["name"]).name
        if about.get("start"):
            self._received.clear()
            cause = "picker.too_large" if about["size"] > SIZE_LIMIT else "picker.sending"
            # A mended file of the same name is read as before.
            kept = self._state if name == self._state.get("upload") else {"upload": name}
            self._change(
                kept | {"file": None, "problem": say(cause, name=name, limit=SIZE_LIMIT // MEGABYTE)}
            )
        self._received += b"".join(pieces)
        if len(self._received) == about["size"]:
            try:
                path = save_new(_UPLOADS / name, lambda file: file.write_bytes(self._received))
                self._change(self._state | {"file": path.as_posix(), "problem": None})
            except OSError as error:
                self._change({"problem": say("picker.failed", name=name, error=error.strerror)})
            self._received.clear()

    def _set(self, name: str, value: Any) -> None:
        # Another sheet has other columns.
        kept = {key: self._state.get(key) for key in ("file", "upload")} if name == "sheet" else self._state
        self._change(kept | {name: None if value == "" else value})

    def _change(self, state: dict[str, Any]) -> None:
        self._state = state
        self._show_choice()
        remember(self._name, state | {"given": self._given})

    def _render(self) -> View:
        path = Path(self._state.get("file") or "").expanduser()
        stamp = path.is_file() and (path.stat().st_mtime_ns, path.stat().st_size)
        if self._read_as != (self._state, stamp):
            if self._read_as:
                _RESULTS[self.labels].withdraw()
            self._job, self._top, self._sheets = self._read(path)
            self._read_as = self._state, stamp
        self._fill_menus()
        if isinstance(self._job, str):
            width = min(max(map(len, self._top.values()), default=0), 8)
            rows = [[n or "", *(cell(cells, i)[:40] for i in range(width))] for n, cells in self._top.items()]
            start = table([say("picker.row"), *range(width)], rows[:_SHOWN]) if rows else View("")
            return note(self._job, "#D55E00") + start
        frame = self._job.frame
        if self.labels:
            headers = [say("picker.row"), *frame]
            first = ([*row] for row in zip(frame.attrs["rows"], frame.text, frame.label, strict=True))
        else:
            source = frame.attrs["source"]
            headers = self._top.get(source.layout.header) or list(frame)
            first = (cells for number, cells in self._top.items() if number in source.rows[:30])
        head = [
            [*(str(value)[:80] for value in cells), *[""] * 8][: min(len(headers), 8)]
            for cells in islice(first, _SHOWN)
        ]
        report = "\n".join([say("picker.using", name=path.as_posix()), *frame.attrs["notes"]])
        return note(report, "#0072B2") + table(headers[:8], head)

    def _read(self, path: Path) -> tuple[Job | str, Rows, list[str]]:
        """The job or what prevents it, the file's first rows, and its sheets."""
        get, top, sheets = self._state.get, Rows(), list[str]()
        try:
            if problem := get("problem"):
                return problem, top, sheets
            if path.is_file() and path.stat().st_size <= SIZE_LIMIT:
                sheets = sheet_names(path)
            arguments = {name: get(name) for name in ("encoding", "delimiter", "quotes", "sheet")}
            rows = read_table(path, **arguments, columns=2 if self.labels else 1)
            top = dict(islice(rows.visible(), 30))
            if not self.labels:
                check_target(frame := whole(rows, get("text"), get("header")), RESULTS / "copy.xlsx")
                job = Job(path, frame)
                job.visible = [at for at, number in enumerate(frame.attrs["source"].rows) if number in top]
                return job, top, sheets
            with warnings.catch_warnings(action="ignore"):  # the notes say the same
                frame = labelled(rows, get("text"), get("label"), get("header"), get("missing"))
            return Job(path, frame), top, sheets
        except (ValueError, OSError) as error:
            message = sentence(error)
            return message if path.name in message else f"{path.name}: {message}", top, sheets

    def _fill_menus(self) -> None:
        paths = [
            path for folder in (_UPLOADS, Path(), Path("data")) for path in sorted(folder.glob("[!.~]*"))
        ]
        files = [self._given, *(path.as_posix() for path in paths if path.suffix.lower() in SUFFIXES)]
        files += filter(None, [self._state.get("file")])
        self.menus["file"].show({file: file for file in files}, self._state.get("file"))

        given = self._state.get("header")
        found = (
            find_header(self._top, given if given in self._top else True, {"text": None})[0]
            if self._top
            else None
        )
        header = self._top.get(found, []) if found is not None else []
        columns = {
            f"{i} ({name.strip()[:30]})": i
            for i, name in enumerate([*header, *[""] * 200][: max(map(len, self._top.values()), default=0)])
        }
        options: dict[str, dict[str, Any]] = {
            "text": columns,
            "label": columns,
            "sheet": {name: name for name in self._sheets},
            "header": {"True": True, "False": False} | {str(n): n for n in islice(self._top, 10) if n > 1},
            "encoding": {name: name for name in _ENCODINGS},
            "delimiter": {repr(mark): mark for mark in ",;\t| @~^#:"} | {say("picker.by_line"): "\n"},
            "quotes": {"True": True, "False": False},
            "missing": {"[]": [], "NA, None, ?, -": ["NA", "None", "?", "-", "--", "."]},
        }
        for name in options.keys() & self.menus.keys():
            chosen = self._state.get(name)  # None would show as no choice at all
            self.menus[name].show(
                {say("picker.automatic"): ""} | options[name], "" if chosen is None else chosen
            )
