"""Choose or upload a file, settle how it is read, and see the result."""

import warnings
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import ipywidgets
import traitlets

from helpers.messages import say
from helpers.views import View, note, table
from helpers.widgets import Live

from .atomic import save_new
from .choices import RESULTS, Menu, recall, remember
from .columns import cell, filled
from .decoding import ENCODINGS
from .reading import labelled
from .sheets import sheet_names
from .steps import Job, Stopped, plainly, sentence
from .tables import MEGABYTE, SIZE_LIMIT, SUFFIXES, Rows, read_table
from .texts import whole

_UPLOADS = RESULTS / "uploads"
_SHOWN = 5  # rows


class _Upload(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    caption = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(SIZE_LIMIT).tag(sync=True)


class FilePicker(Live):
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
        from IPython.display import display

        self._update(None)
        if isinstance(self._job, str):
            raise Stopped(self._job)
        name = self._job.path.as_posix()
        display(
            note(say("picker.using_model" if model else "picker.using", name=name, model=model), "#0072B2")
        )
        return plainly(self._job)

    def receive(self, about: dict[str, Any], pieces: list[bytes]) -> None:
        """Take one message of an upload. From the first one on, the file before it is no longer used."""
        name = PureWindowsPath(about["name"]).name
        if about.get("start"):
            self._received.clear()
            cause = "picker.too_large" if about["size"] > SIZE_LIMIT else "picker.sending"
            self._change({"problem": say(cause, name=name, limit=SIZE_LIMIT // MEGABYTE)})
        self._received += b"".join(pieces)
        if len(self._received) == about["size"]:
            try:
                path = save_new(_UPLOADS / name, lambda file: file.write_bytes(self._received))
                self._change({"file": path.as_posix()})
            except OSError as error:
                self._change({"problem": say("picker.failed", name=name, error=error.strerror)})
            self._received.clear()

    def _set(self, name: str, value: Any) -> None:
        # Another sheet has other columns.
        kept = {"file": self._state.get("file")} if name == "sheet" else self._state
        self._change(kept | {name: None if value == "" else value})

    def _change(self, state: dict[str, Any]) -> None:
        self._state = state
        self._update(None)
        remember(self._name, state | {"given": self._given})

    def _render(self) -> View:
        path = Path(self._state.get("file") or "").expanduser()
        stamp = path.is_file() and (path.stat().st_mtime_ns, path.stat().st_size)
        if self._read_as != (self._state, stamp):
            self._job, self._top, self._sheets = self._read(path)
            self._read_as = self._state, stamp
        self._fill_menus()
        if isinstance(self._job, str):
            width = min(max(map(len, self._top.values()), default=0), 8)
            rows = [[n or "", *(cell(cells, i)[:40] for i in range(width))] for n, cells in self._top.items()]
            start = table([say("picker.row"), *range(width)], rows[:_SHOWN]) if rows else View("")
            return note(self._job, "#D55E00") + start
        frame = self._job.frame
        head = frame.iloc[:_SHOWN, :8].map(lambda value: "" if value is None else str(value)[:80])
        if self.labels:
            head.insert(0, say("picker.row"), frame.attrs["rows"][:_SHOWN])
        headers = frame.attrs.get("headers") or list(head.columns)
        report = "\n".join([say("picker.using", name=path.as_posix()), *frame.attrs["notes"]])
        return note(report, "#0072B2") + table(headers[: head.shape[1]], head.to_numpy())

    def _read(self, path: Path) -> tuple[Job | str, Rows, list[str]]:
        """The job or what prevents it, the file's first rows, and its sheets."""
        get, top, sheets = self._state.get, Rows(), list[str]()
        try:
            if problem := get("problem"):
                return problem, top, sheets
            sheets = sheet_names(path) if path.is_file() and path.stat().st_size <= SIZE_LIMIT else []
            arguments = {name: get(name) for name in ("encoding", "delimiter", "quotes", "sheet")}
            rows = read_table(path, **arguments, columns=2 if self.labels else 1)
            top = dict(islice(((n, cells) for n, cells in rows.rows.items() if filled(cells)), 10))
            if not self.labels:
                return Job(path, whole(rows, get("text"), get("header"))), top, sheets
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

        header = self._top.get(self._state.get("header") or -1) or max(
            self._top.values(), key=filled, default=[]
        )
        columns = {f"{i} ({name.strip()[:30]})": i for i, name in enumerate(header[:200])}
        options: dict[str, dict[str, Any]] = {
            "text": columns,
            "label": columns,
            "sheet": {name: name for name in self._sheets},
            "header": {"True": True, "False": False} | {str(n): n for n in self._top if n > 1},
            "encoding": {name: name for name in [*ENCODINGS, "cp932", "cp1250"]},
            "delimiter": {repr(mark): mark for mark in ",;\t| "} | {say("picker.by_line"): "\n"},
            "quotes": {"True": True, "False": False},
            "missing": {"[]": [], "NA, None, ?, -": ["NA", "None", "?", "-", "--", "."]},
        }
        for name in options.keys() & self.menus.keys():
            chosen = self._state.get(name)  # None would show as no choice at all
            self.menus[name].show(
                {say("picker.automatic"): ""} | options[name], "" if chosen is None else chosen
            )
