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
from .rows import Work, place_all
from .running import Limits, run
from .submissions import MEGABYTES, Submission, by_student, find
from .verdict import Verdict, judge
from .workbook import Workbook

_STATE = ".marking.json"
_PAGE = jinja2.Template((Path(__file__).parent / "feedback.html").read_text("utf-8"), autoescape=True)


def _hash(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def folder_for(place: Path) -> Path:
    """The results for a zip go beside it."""
    return place if place.is_dir() else place.with_suffix("")


def state_of(folder: Path) -> dict[str, Any]:
    """The options and the results that it remembers."""
    file = folder / _STATE
    return {"results": {}, "written": {}} | (json.loads(file.read_bytes()) if file.exists() else {})


def mark(place: Path, source: Path | None, edition: str, limits: Limits, encoding: str | None = None) -> None:
    """With no `source`, mark each of the course's assignments, in the version that most handed in."""
    if not (found := find(place)):
        raise ValueError(say("grade.nothing", place=place))
    assignments = [[source]] if source else course.ASSIGNMENTS
    piles = [max((Pile(found, path, edition) for path in versions), key=len) for versions in assignments]
    if not any(piles):
        raise ValueError(say("grade.nobody", file=found[0].file, why=_why(piles[0].files[0].problem)))
    for pile in sorted(filter(None, piles), key=len, reverse=True):
        pile.set_aside({file for other in piles for file in other.works})
        Marking(place, pile, edition, limits, is_named=bool(source)).run(encoding)


class Pile:
    """The `works` that are one assignment; and all the `files`, with the reason if they are not."""

    def __init__(self, found: list[Submission], source: Path, edition: str) -> None:
        self.source, self.master = source.resolve(), course.master(edition, source)
        self.released, self.files = course.released(self.master), list(found)
        self.works: dict[str, HandedIn] = {}
        for at, (file, content, problem) in enumerate(found):
            try:
                self.works |= {} if problem else {file: HandedIn(content, self.master, self.released)}
            except ValueError as error:
                self.files[at] = Submission(file, content, str(error))

    def __len__(self) -> int:
        return len(self.works)

    def set_aside(self, known: set[str]) -> None:
        others = known - self.works.keys()
        self.files = [f._replace(problem="other_assignment") if f.file in others else f for f in self.files]


class Marking:
    def __init__(self, place: Path, pile: Pile, edition: str, limits: Limits, is_named: bool) -> None:
        source, master = pile.source, pile.master
        self.name, self.works, self.students = source.name, pile.works, by_student(pile.files)
        self.items, self.edition, self.limits = course.items(master), edition, limits
        own = None if source in [*course.CURRENT, course.FIRST_VERSION] else str(source)
        self.solution = own and HandedIn(json.dumps(master).encode(), master, pile.released)
        self.files = course.data_files(source, master, place)
        self.kernel = master.metadata.get("kernelspec", {}).get("name", "python3")
        self._data = [(str(p), p.stat().st_mtime) for top in self.files for p in [top, *top.rglob("*")]]
        self.out = folder_for(place)
        self.state = state_of(self.out)
        if (results := self.state["results"]) and "options" not in self.state:  # of a release that kept none
            is_same = results.keys() & map(self._key, self.works.values())
            if not is_named and source == course.SOURCE and not is_same:
                raise ValueError(say("grade.which_source", source=source))
            # Its errors could quote the teacher's environment.
            self.state["results"] = {key: each for key, each in results.items() if not each.get("errors")}
        # The folder's workbook stays with the assignment that it was made for.
        names = [item.name for item in self.items]
        marked = set(self.state.get("items", [])).union(*self.state["written"].values())
        if marked - {"student", "total"} and marked.isdisjoint(names):
            self.out /= f"marks for {source.stem}"
            self.state = state_of(self.out)
        self.state |= {"items": names, "options": {"source": own, "edition": edition, **limits._asdict()}}

    def _key(self, work: HandedIn) -> str:
        """A result stands until the code, the tests, their data or the limits change."""
        return _hash([step[:3] for step in work.steps], self._data, self.limits)

    def _save_state(self) -> None:
        with replacing(self.out / _STATE) as temporary:
            temporary.write_text(json.dumps(self.state))

    def run(self, encoding: str | None) -> None:
        stop, results = threading.Event(), self.state["results"]
        start = partial(run, kernel_name=self.kernel, files=self.files, limits=self.limits, stop=stop)
        if self.solution and self._key(self.solution) not in results:
            result = start(self.solution)
            if failures := [*result["errors"].items(), *filter(None, [result.get("stopped", [])[::-1]])]:
                raise ValueError(say("grade.source_fails", name=failures[0][0], error=failures[0][1]))
            results[self._key(self.solution)] = result
        (self.out / "feedback").mkdir(parents=True, exist_ok=True)
        Workbook(self.out / "marking.xlsx", self.items)  # one that cannot be read should stop us now
        # A crash may have been this computer's doing.
        done = {key for key, result in results.items() if "crashed" not in result.get("stopped", [])}
        waiting = {key: file for file, work in self.works.items() if (key := self._key(work)) not in done}
        counts = {"found": len(self.students), "waiting": len(waiting)}
        print(say("grade.starting", name=self.name, **counts), flush=True)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            try:
                jobs = {pool.submit(start, self.works[file]): key for key, file in waiting.items()}
                for number, job in enumerate(as_completed(jobs), 1):
                    results[jobs[job]] = job.result()
                    self._save_state()
                    print(f"[{number}/{len(jobs)}] {waiting[jobs[job]]}", flush=True)
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
        self._save(encoding)

    def _best(self, student: str) -> Work:
        """The student's file with the most points; then with the most written answers; then the last."""
        tried = []
        files = self.students[student]
        for file, content, problem in [f for f in files if f.problem != "other_assignment"] or files:
            verdict, version = Verdict({}, [_why(problem)] if problem else []), _hash(content)
            if work := self.works.get(file):
                verdict = judge(work, self.state["results"][self._key(work)], self.items, self.limits)
                version = _hash([cell.source for cell in work.cells])
            answers = sum(bool(verdict.said.get(item.name)) for item in self.items if item.is_written)
            order = re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.rpartition(".")[0])
            tried.append((not problem, sum(verdict.marks.values()), answers, order, file, version, verdict))
        *others, (*_, file, version, verdict) = sorted(tried)
        return Work(file, version, verdict, [other[4] for other in others])

    def _save(self, encoding: str | None) -> None:
        book, table = Workbook(self.out / "marking.xlsx", self.items), self.out / "marks.csv"
        rows = book.rows
        if table.exists() and not book.path.exists():
            rows = sheet.typed_rows(table, encoding, self.state["written"], self.items)
        place_all(rows, {student: self._best(student) for student in self.students}, self.items)
        lines = [(row, row.settle(self.items)) for row in rows]
        kept = [(row, line) for row, line in lines if row.page]
        book.save(rows)
        pages = {self.out / row.page: (line, row.verdict or Verdict({}, [])) for row, line in kept}
        for old in set(self.out.glob("feedback/*-" + "[0-9a-f]" * 6 + ".html")) - pages.keys():
            old.unlink()
        for path, (line, verdict) in pages.items():
            page = _PAGE.render(row=line, verdict=verdict, items=self.items, edition=self.edition, say=say)
            path.write_text(page, encoding="utf-8", errors="replace")
        if table.exists() and _hash(content := table.read_bytes()) != self.state.get("table"):
            copy = save_new(table.with_stem("marks as edited"), lambda new: new.write_bytes(content))
            print(say("grade.table_edited", copy=copy))
        sheet.write(table, [line for _, line in kept], self.items)
        self.state["written"] = {
            row.file: row.computed | ({"total": line["total"]} if row.typed.get("total") is None else {})
            for row, line in kept
        }
        self.state["table"] = _hash(table.read_bytes())
        self._save_state()
        print(say("grade.done", book=book.path, sheet=table, notes=sum(bool(row.notes) for row, _ in kept)))


def _why(problem: str) -> str:
    return say(f"grade.{problem}", largest=MEGABYTES)
