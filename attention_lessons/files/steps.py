"""The steps of a job on one file: each says what it works on, and fails in one sentence."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from helpers.messages import say
from helpers.views import note


class Stopped(Exception):
    """Ends a cell, and Run All, with its message and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Job:
    """One reading of one file, and whatever the steps store on it. Another reading starts empty."""

    def __init__(self, path: Path, frame: pd.DataFrame) -> None:
        self.path, self.frame = path, frame
        self.warned: set[type[Warning]] = set()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise Stopped(say("picker.not_yet", name=self.path.as_posix()))


def sentence(error: ValueError | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return say("picker.cannot_write", name=error.filename2 or error.filename or "", cause=error.strerror)
    return str(error)


@contextmanager
def plainly(job: Job) -> Iterator[Job]:
    """Inside the block, a user's error is `Stopped`, and each kind of warning is shown once for the job."""
    from IPython.display import display

    def tell(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        if category not in job.warned:
            job.warned.add(category)
            display(note(str(message), "#E69F00"))

    with warnings.catch_warnings():
        warnings.showwarning = tell
        try:
            yield job
        except (ValueError, OSError) as error:
            raise Stopped(sentence(error)) from error
        except KeyboardInterrupt:
            raise Stopped(say("picker.stopped")) from None
