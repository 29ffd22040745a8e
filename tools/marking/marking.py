"""Mark a class: run what has not been run, and bring the workbook, marks.csv and the feedback up to date."""

import hashlib
import json
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from attention_lessons.files.atomic import replacing, save_new
from helpers.messages import say

from . import course, sheet
from .handed_in import HandedIn
from .rows import Row
from .running import Limits, run
from .submissions import MEGABYTES, Submission, find
from .verdict import Verdict, judge
from .workbook import Workbook

_PAGE = jinja2.Template((Path(__file__).parent / "feedback.html").read_text("utf-8"), autoescape=True)


def _hash(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


class Marking:
    def __init__(
        self, place: Path, source: Path, edition: str, limits: Limits, encoding: str | None = None
    ) -> None:
        self.encoding = encoding
        master = course.master(edition, source)
        self.items, self.edition, self.limits = course.items(master), edition, limits
        read = partial(HandedIn, master=master, released=course.released(master))
        self.submissions, self.works = find(place), dict[str, HandedIn]()
        for at, submission in enumerate(self.submissions):
            try:
                self.works |= {} if submission.problem else {submission.file: read(submission.content)}
            except ValueError as problem:
                self.submissions[at] = submission._replace(problem=str(problem))
        if not self.submissions:
            raise ValueError(say("grade.nothing", place=place))
        if not self.works and any(submission.problem == "other_version" for submission in self.submissions):
            raise ValueError(say("grade.other_version"))
        self.solution = None if source.resolve() == course.SOURCE else read(json.dumps(master).encode())
        self.files = course.data_files(source, master, place)
        self.kernel = master.metadata.get("kernelspec", {}).get("name", "python3")
        self._data = [(str(p), p.stat().st_mtime) for top in self.files for p in [top, *top.rglob("*")]]
        self.out = place if place.is_dir() else place.with_suffix("")
        self._file = self.out / ".marking.json"
        self.state: dict[str, Any] = {"results": {}, "written": {}}
        self.state |= json.loads(self._file.read_bytes()) if self._file.exists() else {}

    def _key(self, work: HandedIn) -> str:
        """A result stands until the code, the tests, their data or the limits change."""
        return _hash([step[:3] for step in work.steps], self._data, self.limits)

    def _verdict(self, submission: Submission) -> Verdict:
        work = self.works.get(submission.file)
        if work and (result := self.state["results"].get(self._key(work))):
            return judge(work, result, self.items, self.limits)
        return Verdict({}, [say(f"grade.{submission.problem or 'waiting'}", largest=MEGABYTES)], {}, [])

    def _save_state(self) -> None:
        with replacing(self._file) as temporary:
            temporary.write_text(json.dumps(self.state))

    def run(self) -> None:
        stop, results = threading.Event(), self.state["results"]
        start = partial(run, kernel_name=self.kernel, files=self.files, limits=self.limits, stop=stop)
        if self.solution and self._key(self.solution) not in results:
            result = start(self.solution)
            if failures := [
                *result["errors"].items(),
                *[result.get("stopped", [])[::-1]] * ("stopped" in result),
            ]:
                raise ValueError(say("grade.source_fails", name=failures[0][0], error=failures[0][1]))
            results[self._key(self.solution)] = result
        (self.out / "feedback").mkdir(parents=True, exist_ok=True)
        Workbook(self.out / "marking.xlsx", self.items)  # one that cannot be read should stop us now
        keys = {file: self._key(work) for file, work in self.works.items()}
        # A crash may have been this computer's doing.
        waiting = {
            k: f for f, k in keys.items() if k not in results or "crashed" in results[k].get("stopped", [])
        }
        print(say("grade.starting", found=len(self.submissions), waiting=len(waiting)), flush=True)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            try:
                jobs = {pool.submit(start, self.works[file]): key for key, file in waiting.items()}
                for done, job in enumerate(as_completed(jobs), 1):
                    results[jobs[job]], file = job.result(), waiting[jobs[job]]
                    self._save_state()
                    marks = judge(self.works[file], job.result(), self.items, self.limits).marks
                    print(
                        f"[{done}/{len(jobs)}] {file}:",
                        say("grade.points", points=sum(marks.values())),
                        flush=True,
                    )
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
        self.save()

    def _row_for(self, submission: Submission, rows: list[Row]) -> Row:
        """Its own row; or the student's earlier one, if that file is gone; or a new one."""
        files = {other.file for other in self.submissions}
        found = [row for row in rows if row.file == submission.file]
        found += [r for r in rows if r.file not in files and r.computed.get("student") == submission.student]
        rows += [] if found else [Row(submission.file)]
        return found[0] if found else rows[-1]

    def save(self) -> None:
        book, table = Workbook(self.out / "marking.xlsx", self.items), self.out / "marks.csv"
        rows = book.rows
        if table.exists() and not book.path.exists():
            rows = sheet.typed_rows(table, self.encoding, self.state["written"], self.items)
        verdicts = {submission.file: self._verdict(submission) for submission in self.submissions}
        for submission in self.submissions:
            row, verdict = self._row_for(submission, rows), verdicts[submission.file]
            row.file, row.computed = submission.file, {"student": submission.student, **verdict.marks}
            name = re.sub(r"[^\w-]+", "_", submission.student)[:50]
            row.page = f"feedback/{name}-{hashlib.sha256(row.file.encode()).hexdigest()[:6]}.html"
            others = [s.file for s in self.submissions if s.group == submission.group and s is not submission]
            row.notes = verdict.notes + ([say("grade.several", files=", ".join(others))] if others else [])
            work = self.works.get(row.file)
            row.now_shows(
                _hash([cell.source for cell in work.cells] if work else submission.content), self.items
            )
        for row in rows:
            row.notes += [say("grade.gone")] if row.file and not row.page else []
            row.notes += (
                [say("grade.twice")] if row.file and [r.file for r in rows].count(row.file) > 1 else []
            )
        lines = [row.settle(self.items) for row in rows]
        for row, line in zip(rows, lines, strict=True):
            if row.page:
                values = {"row": line, "verdict": verdicts[row.file], "items": self.items}
                page = _PAGE.render(values, edition=self.edition, say=say)
                (self.out / row.page).write_text(page, encoding="utf-8", errors="replace")
        book.save(rows)
        if table.exists() and _hash(table.read_bytes()) != self.state.get("table"):
            copy = save_new(
                table.with_stem("marks as edited"), lambda new: new.write_bytes(table.read_bytes())
            )
            print(say("grade.table_edited", copy=copy))
        kept = [
            line
            for row, line in zip(rows, lines, strict=True)
            if row.page or set(row.typed.values()) - {None}
        ]
        sheet.write(table, kept, self.items)
        self.state["written"] = {
            row.file: row.computed | ({} if row.typed.get("total") is not None else {"total": line["total"]})
            for row, line in zip(rows, lines, strict=True)
        }
        self.state["table"] = _hash(table.read_bytes())
        self._save_state()
        print(say("grade.done", book=book.path, sheet=table, notes=sum(bool(line["note"]) for line in kept)))
