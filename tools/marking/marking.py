"""Mark a class: run what has not been run, and keep marks.csv and the feedback pages up to date."""

import hashlib
import json
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jinja2
from nbformat import NotebookNode

from attention_lessons.files.atomic import replacing
from helpers.messages import EDITIONS, say, section

from . import course, sheet
from .running import Limits, Result, run
from .submissions import MEGABYTES, Submission, find

_PAGE = jinja2.Template((Path(__file__).parent / "feedback.html").read_text("utf-8"), autoescape=True)
_BLANKS = {"", *(section("grade", edition)["your_answer"] for edition in EDITIONS)}
_CAUSES = {
    "NotImplementedError": "not_attempted",
    "CellTimeoutError": "slow_cell",
    "KeyboardInterrupt": "slow_cell",
    "MemoryError": "greedy_cell",
}


def _explain(error: str) -> str:
    kind, _, message = error.partition(": ")
    if cause := _CAUSES.get("MemoryError" if "allocate memory" in message else kind):
        return say(f"grade.{cause}")
    return message if kind == "AssertionError" else error


class Marking:
    def __init__(self, place: Path, master: NotebookNode, edition: str, limits: Limits) -> None:
        self.master, self.edition, self.limits = master, edition, limits
        self.items, self.submissions = course.items(master), find(place)
        if not self.submissions:
            raise ValueError(say("grade.nothing", place=place))
        self.out = place if place.is_dir() else place.with_suffix("")
        (self.out / "feedback").mkdir(parents=True, exist_ok=True)
        self._file = self.out / ".marking.json"
        self.state: dict[str, Any] = {"results": {}, "written": {}}
        self.state |= json.loads(self._file.read_bytes()) if self._file.exists() else {}
        self._tests = json.dumps([[cell.source for cell in master.cells], limits]).encode()

    def _key(self, submission: Submission) -> str:
        """A result stands until the notebook, the tests or the limits change."""
        return hashlib.sha256(self._tests + submission.content).hexdigest()

    def _result(self, submission: Submission) -> Result | None:
        return (
            {"problem": submission.problem}
            if submission.problem
            else self.state["results"].get(self._key(submission))
        )

    def _problem(self, result: Result) -> str:
        values = {"seconds": self.limits.seconds, "megabytes": self.limits.megabytes, "largest": MEGABYTES}
        return say(f"grade.{result['problem']}", **values) if "problem" in result else ""

    def _row(self, submission: Submission) -> sheet.Row:
        result = self._result(submission) or {"problem": "waiting"}
        cells, row = result.get("cells", {}), {"student": submission.student}
        for item in self.items:
            cell = cells.get(item.name, {})
            is_blank = "text" in cell and cell["text"].strip() in _BLANKS
            points = 0 if is_blank else cell.get("points")
            row[item.name] = "" if points is None else f"{points:g}"
        errors = {_explain(cell.get("error", "")) for cell in cells.values()}
        others = [s.file for s in self.submissions if s.student == submission.student and s is not submission]
        notes = [self._problem(result), *(errors & {say("grade.slow_cell"), say("grade.greedy_cell")})]
        notes += [say("grade.several", files=", ".join(others))] if others else []
        return row | {"note": " ".join(filter(None, notes))}

    def save(self) -> list[sheet.Row]:
        """The results are kept even if the sheet cannot be written."""
        try:
            rows = {submission.file: self._row(submission) for submission in self.submissions}
            return sheet.update(self.out / "marks.csv", rows, self.state["written"], self.items)
        finally:
            with replacing(self._file) as temporary:
                temporary.write_text(json.dumps(self.state))

    def run(self) -> None:
        self.save()  # a sheet that cannot be used should stop us now
        again = (None, {"problem": "crashed"})  # the cause may have been this computer
        waiting = {self._key(s): s for s in self.submissions if self._result(s) in again}
        print(say("grade.starting", found=len(self.submissions), waiting=len(waiting)), flush=True)
        stop = threading.Event()
        with TemporaryDirectory() as folder, ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            if waiting:
                course.prepare(self.master, Path(folder))
            shared = self.master, Path(folder, "gradebook.db"), self.limits, stop
            jobs = {pool.submit(run, s.content, *shared): key for key, s in waiting.items()}
            try:
                for done, job in enumerate(as_completed(jobs), 1):
                    self.state["results"][jobs[job]] = result = job.result()
                    points = sum(cell.get("points", 0) for cell in result.get("cells", {}).values())
                    outcome = self._problem(result) or say("grade.points", points=points)
                    print(f"[{done}/{len(jobs)}] {waiting[jobs[job]].file}: {outcome}", flush=True)
                    self.save()
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
        self._write_feedback({row["file"]: row for row in self.save()})
        print(say("grade.done", sheet=self.out / "marks.csv", folder=self.out / "feedback"))

    def _write_feedback(self, rows: dict[str, sheet.Row]) -> None:
        for submission in self.submissions:
            result = self._result(submission) or {}
            values = {
                "row": rows[submission.file],
                "cells": result.get("cells", {}),
                "problem": self._problem(result),
            }
            page = _PAGE.render(values, items=self.items, edition=self.edition, say=say, explain=_explain)
            name = re.sub(r"[^\w-]+", "_", submission.student)[:50]
            path = (
                self.out
                / "feedback"
                / f"{name}-{hashlib.sha256(submission.file.encode()).hexdigest()[:6]}.html"
            )
            path.write_text(page, encoding="utf-8", errors="replace")
