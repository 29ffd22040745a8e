"""The steps of a job on one file, which fail in one sentence."""

import base64
import html
import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from IPython import display
from matplotlib.figure import Figure

from helpers.messages import say
from helpers.views import View, note

from .giving_back import workbook_suffix
from .hiding import shown_part
from .reading import DoubtfulLabelWarning, read_labelled


class Stopped(Exception):
    """Ends a cell, and Run All, with its message and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Job:
    """One file, and whatever the steps store on it. With no `frame`, it reads a labelled file."""

    def __init__(self, path: str | Path, frame: pd.DataFrame | None = None) -> None:
        with warnings.catch_warnings(action="ignore"):  # the frame's notes say the same
            self.path, self.frame = Path(path), read_labelled(path) if frame is None else frame
        self.visible = shown_part(self.frame)[0]  # the places of the rows that are not hidden
        self.workbook_suffix = workbook_suffix(self.frame)
        self.show: Callable[[Any], object] = display.display
        self.warned: set[type[Warning]] = set()


def as_view(figure: Figure) -> View:
    figure.savefig(picture := io.BytesIO(), format="png", dpi=144, bbox_inches="tight")
    source = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"
    about = html.escape(" ".join(axes.get_title() for axes in figure.axes))
    return View(f'<div><img src="{source}" alt="{about}" width="{figure.get_figwidth() * 90:.0f}"></div>')


def sentence(error: ValueError | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return say("picker.cannot_write", name=error.filename2 or error.filename or "", cause=error.strerror)
    return str(error)


@contextmanager
def plainly(job: Job, heading: str) -> Iterator[Job]:
    """Inside the block, a user's error is `Stopped`, and each kind of warning is shown once for the job."""

    def tell(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        if category not in job.warned:
            job.warned.add(category)
            job.show(note(str(message), "#E69F00"))

    with warnings.catch_warnings():
        job.show(note(heading, "#0072B2"))
        warnings.showwarning = tell
        warnings.simplefilter("ignore", DoubtfulLabelWarning)  # the reader has told, by the file's rows
        try:
            yield job
        except (ValueError, OSError) as error:
            raise Stopped(sentence(error)) from error
        except KeyboardInterrupt:
            raise Stopped(say("picker.stopped")) from None
