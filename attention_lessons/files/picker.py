"""A panel that holds a choice of file and the results for that file.

They are one output, so no reload and no saved notebook can show one file's results under another file.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import ipywidgets
import traitlets
from matplotlib.figure import Figure

from helpers.messages import say
from helpers.views import View, note

from .atomic import save_new
from .choices import RESULTS, Choice, Menu, Remembering, recall, remember
from .chosen_file import ChosenFile, for_this_content
from .steps import Job, Stopped, as_view, plainly
from .tables import MEGABYTE, SIZE_LIMIT, SUFFIXES

_UPLOADS = RESULTS / "uploads"
_FOLDERS = (_UPLOADS, Path(), Path("data"))  # whose files are offered


class _Upload(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    caption = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(SIZE_LIMIT).tag(sync=True)


class FilePicker(Remembering):
    """Reads `path`, with labels or without, until another file is chosen or uploaded.

    The choice is kept in the folder `my_results`. A new `path` overrides it. `choices` are further lists
    on which the results depend.
    """

    def __init__(
        self, path: str | Path | None = None, labels: bool = True, choices: Sequence[Choice] = ()
    ) -> None:
        self.labels, self._name, self.choices = labels, "labelled" if labels else "unlabelled", choices
        self._given, stored = Path(path).as_posix() if path else "", recall(self._name) or {}
        # The file, the reader's arguments, and why an upload is not to be used.
        is_kept = stored.get("given") == self._given or not path
        self._state: dict[str, Any] = stored if is_kept else {"file": self._given}
        self._file, self._received = ChosenFile({}, labels), bytearray()
        self._results: list[Any] = []
        first = ["text", "label"] if labels else ["text"]
        rest = ["sheet", "header", "encoding", "delimiter", "quotes", *["missing"] * labels]
        self.menus = {name: Menu(f"{name}=", partial(self._set, name)) for name in first + rest}
        self.menus["file"] = Menu(say("picker.file"), lambda file: self._change({"file": file}))
        self.upload = _Upload(caption=say("picker.upload"))
        self.upload.on_msg(lambda _, about, pieces: self.receive(about, pieces))
        lines = [[c.menu for c in choices], [self.menus["file"], self.upload]]
        lines += [[self.menus[name] for name in names] for names in (first, rest)]
        self._lines = [ipywidgets.Box(line, layout={"flex_flow": "row wrap"}) for line in lines]
        super().__init__(self._render)
        for choice in choices:
            choice.view.observe(lambda _: self._change(self._state), names="value")

    @property
    def job(self) -> Job | None:
        """The chosen file, or None if it cannot be read."""
        return self._file.job

    def run(self, work: Callable[[Job], object]) -> None:
        """Call `work(job)` on the chosen file. Its error, and all that it shows, goes into the panel."""

        def show(result: Any) -> None:
            results.append(as_view(result) if isinstance(result, Figure) else result)
            self._show_choice()

        for choice in self.choices:
            choice._update(None)  # a model may have been trained since
        self._change(self._state)
        results = self._results  # a change of choice starts another list, even while the work goes on
        if job := self.job:
            usual, job.show, job.warned = job.show, show, set()
            try:
                with plainly(job, say("picker.results", name=job.path.as_posix())):
                    work(job)
            except Stopped as stopped:
                show(note(str(stopped), "#D55E00"))
            finally:
                job.show = usual

    def step(self, model: str | None = None) -> AbstractContextManager[Job]:
        """A block for a cell of one's own. It names the file, or stops if the file cannot be read."""
        self._update(None)
        if not (job := self.job):
            raise Stopped(self._file.problem)
        using = "picker.using_model" if model else "picker.using"
        return plainly(job, say(using, name=job.path.as_posix(), model=model))

    def command(self, model: str, *options: str) -> View:
        """The `label` command for this file as it is read now, and where to type it."""
        return self._file.command(model, *options)

    def receive(self, about: dict[str, Any], pieces: list[bytes]) -> None:
        """Take one message of an upload. From the first one on, the file before it is no longer used."""
        name = PureWindowsPath(about["name"]).name
        if about.get("start"):
            self._received.clear()
            cause = "picker.too_large" if about["size"] > SIZE_LIMIT else "picker.sending"
            # A mended file of the same name is read as before.
            kept = self._state if name == self._state.get("upload") else {"upload": name}
            problem = say(cause, name=name, limit=SIZE_LIMIT // MEGABYTE)
            self._change(kept | {"file": None, "problem": problem})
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
        self._state, self._results = state, []
        self._show_choice()
        remember(self._name, self._state | {"given": self._given})

    def _render(self) -> View:
        self._state = for_this_content(self._state)
        if self._file.state != self._state:
            self._file, self._results = ChosenFile(self._state, self.labels), []
        near = (path for folder in _FOLDERS for path in sorted(folder.glob("[!.~]*")))
        tables = [path.as_posix() for path in near if path.suffix.lower() in SUFFIXES]
        files = [self._given, *tables, self._state.get("file")]
        self.menus["file"].show({file: file for file in files if file}, self._state.get("file"))
        automatic = {say("picker.automatic"): ""}  # None would show as no choice at all
        for name, options in self._file.options().items():
            if name in self.menus:
                chosen = self._state.get(name)
                self.menus[name].show(automatic | options, "" if chosen is None else chosen)
        widgets = [each for each in self._results if not isinstance(each, View)]
        self.children = (*self._lines, self.view, *widgets)
        results = [each for each in self._results if isinstance(each, View)]
        waiting = [note(say("picker.waiting"), "#E69F00")] if self.job else []
        chosen = [View(choice.view.value) for choice in self.choices]
        return sum([*chosen, self._file.preview(), *(results or waiting)], View(""))
