"""The steps of a job on one file: each says what it works on, and fails in one sentence."""

import difflib
import uuid
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from IPython import get_ipython
from IPython.display import update_display

from helpers.messages import say
from helpers.views import View, note


class Stopped(Exception):
    """Ends a cell, and Run All, with its message and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Job:
    """One reading of one file, and whatever the steps store on it. Another reading starts empty."""

    def __init__(self, path: Path, frame: pd.DataFrame) -> None:
        self.path, self.frame = path, frame
        self.visible: list[int] = []  # the first rows that are not hidden
        self.warned: set[type[Warning]] = set()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or difflib.get_close_matches(name, vars(self), cutoff=0.8):  # a typo
            raise AttributeError(f"'Job' object has no attribute {name!r}", name=name, obj=self)
        raise Stopped(say("picker.not_yet", step=name, name=self.path.as_posix()))


class Shown:
    """What the steps on one file have displayed, so that it can be withdrawn when another is chosen."""

    def __init__(self) -> None:
        self.ids: dict[str, bool] = {}  # and whether each began its cell

    @contextmanager
    def recording(self) -> Iterator[None]:
        publisher, start = getattr(get_ipython(), "display_pub", None), len(self.ids)

        def record(message: dict[str, Any]) -> dict[str, Any]:
            content = message["content"]
            if message["msg_type"] == "display_data" and not content["transient"]:
                content["transient"] = {"display_id": (name := uuid.uuid4().hex)}
                self.ids[name] = len(self.ids) == start
            return message

        with ExitStack() as stack:
            if publisher and hasattr(publisher, "register_hook"):  # in a kernel
                publisher.register_hook(record)
                stack.callback(publisher.unregister_hook, record)
            yield

    def withdraw(self) -> None:
        for name, is_first in self.ids.items():
            update_display(
                note(say("picker.withdrawn"), "#E69F00") if is_first else View(""), display_id=name
            )
        self.ids.clear()


def sentence(error: ValueError | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return say("picker.cannot_write", name=error.filename2 or error.filename or "", cause=error.strerror)
    return str(error)


@contextmanager
def plainly(job: Job, heading: str, shown: Shown) -> Iterator[Job]:
    """Inside the block, a user's error is `Stopped`, and each kind of warning is shown once for the job."""
    from IPython.display import display

    def tell(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        if category not in job.warned:
            job.warned.add(category)
            display(note(str(message), "#E69F00"))

    with warnings.catch_warnings(), shown.recording():
        display(note(heading, "#0072B2"))
        warnings.showwarning = tell
        try:
            yield job
        except (ValueError, OSError) as error:
            raise Stopped(sentence(error)) from error
        except KeyboardInterrupt:
            raise Stopped(say("picker.stopped")) from None
