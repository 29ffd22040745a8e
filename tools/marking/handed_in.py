"""Lay a submission beside the teacher's notebook: what to run, in which order, and what was written."""

import json
import re
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from helpers.messages import EDITIONS, section

from .course import STUB, about, is_test, name_of
from .names import added, bound, read

_BLANKS = "|".join(section("grade", edition)["your_answer"] for edition in EDITIONS)


class Step(NamedTuple):
    kind: str  # "given" and "test" are the teacher's code; "answer" and "own" are the student's
    name: str
    code: str
    lends: tuple[str, ...] = ()  # names that the student saw a test set


class HandedIn:
    """Raises ValueError, with the key of a message, for a file that cannot be marked."""

    def __init__(self, content: bytes, master: NotebookNode, released: NotebookNode) -> None:
        self.master, self.released = master.cells, released.cells
        try:
            self.cells = [_cell(cell) for cell in json.loads(content)["cells"]]
            self.places = [self._place(cell) for cell in self.cells]  # in the teacher's notebook, or None
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
            raise ValueError("corrupt") from error
        if len(set(self.places) - {None}) * 4 < len(self.master):
            raise ValueError("other_notebook")
        theirs, ours = ({name_of(c) for c in cells if is_test(c)} for cells in (self.cells, self.master))
        if theirs - ours and ours - theirs:
            raise ValueError("other_version")
        self.changed: list[str] = []  # the teacher's cells that were edited, and are run as they were
        self.answers = set().union(*(bound(c.source) for c in self.master if about(c).get("solution")))
        self.steps = self._steps()
        self.look_for = master.metadata.get("look_for")  # code that the teacher wants to be told of

    def _place(self, cell: NotebookNode) -> int | None:
        # Some editors drop the metadata, and a cell pasted as text has neither that nor its id.
        for key in (name_of, lambda c: c.get("id"), lambda c: c.source.strip()):
            found = [at for at, ours in enumerate(self.released) if key(cell) and key(cell) == key(ours)]
            if len(found) == 1:
                return found[0]
        return None

    def _steps(self) -> list[Step]:
        """In the student's order, but with given cells before, and tests after, the answers."""
        first = {place: at for at, place in reversed(list(enumerate(self.places))) if place is not None}
        timed: list[tuple[float, Step]] = []
        teachers, answered = set(), -1
        for place, (cell, shown) in enumerate(zip(self.master, self.released, strict=True)):
            theirs = self.cells[first[place]].source if place in first else None
            if about(cell).get("solution"):
                answered = max(answered, first.get(place, -1))
            elif cell.cell_type != "code":
                continue
            elif not name_of(cell) and theirs != cell.source:  # it is not locked, so theirs to change
                self.answers |= bound(cell.source)
            else:
                teachers.add(place)
                later = (at for p, at in first.items() if p >= place and (at > answered or not is_test(cell)))
                when = min(later, default=len(self.cells))
                timed += [(when - 0.5, step) for step in self._restored(cell, shown, theirs or "")]
        for at, (cell, where) in enumerate(zip(self.cells, self.places, strict=True)):
            name = "" if where is None else name_of(self.master[where])
            is_restored = where in teachers and at == first[where]
            if is_restored or (where in teachers and not added(cell.source, self.master[where].source)):
                continue  # a copy of a restored cell adds nothing either
            if cell.cell_type == "code":
                is_answer = bool(name) and where not in teachers
                kind, name = ("answer", name) if is_answer else ("own", f"#{at + 1}")
                timed.append((at, Step(kind, name, cell.source)))
        steps = [step for _, step in sorted(timed, key=lambda pair: pair[0])]
        last = max((at for at, step in enumerate(steps) if step.kind == "test"), default=-1)
        self.below = steps[last + 1 :]
        return steps[: last + 1]

    def _restored(self, cell: NotebookNode, shown: NotebookNode, theirs: str) -> list[Step]:
        """The teacher's cell, with whatever the student added to it that leaves its own names alone."""
        name, more = name_of(cell) or f"#{self.master.index(cell) + 1}", added(theirs, shown.source)
        imports = [code for code in more if code.startswith(("import ", "from "))]
        rest = [code for code in more if code not in imports]
        kept = [] if is_test(cell) else [code for code in rest if not bound(code) & bound(cell.source)]
        self.changed += [name] if kept != rest else []
        step = Step("test" if is_test(cell) else "given", name, cell.source, tuple(bound(shown.source)))
        return [*(Step("own", name, c) for c in imports), step, *(Step("own", name, c) for c in kept)]

    def defined_too_late(self, failed: set[str]) -> list[str]:
        """The student's cells that set an answer below a test of it that failed."""
        tried: set[str] = set()
        late = []
        for step in self.steps + self.below:
            if step.kind == "test" and step.name in failed:
                tried |= read(step.code) & self.answers
            elif step.kind in ("answer", "own") and bound(step.code) & tried:
                late.append(step.name)
        return late

    def unfinished(self) -> list[str]:
        """The answers that have code of the student's, and still the line that it should replace."""
        pairs = ((self.cells[i], self.released[at]) for i, at in enumerate(self.places) if at is not None)
        return [name_of(ours) for c, ours in pairs if STUB in c.source and added(c.source, ours.source)]

    def written(self) -> tuple[dict[str, str], list[str]]:
        """Each written answer, with the student's text that follows it; and their text from elsewhere."""
        given = {line.strip() for cell in self.released for line in cell.source.splitlines()}
        names = [name_of(c) for c in self.master if about(c).get("solution") and about(c).get("grade")]
        texts: dict[str, list[str]] = {name: [] for name in ["", *names]}
        under = ""
        for cell, place in zip(self.cells, self.places, strict=True):
            if place is not None:
                under = name if (name := name_of(self.master[place])) in names else ""
            lines = [line for line in cell.source.splitlines() if line.strip() not in given - {""}]
            if under and place is not None:
                text = cell.source if any(map(str.strip, lines)) else ""
            elif cell.cell_type == "code" and not under:  # comments, or a long string
                text = "\n".join(re.findall(r"#.*|\"{3}[\s\S]*?\"{3}|'{3}[\s\S]*?'{3}", "\n".join(lines)))
                text = text if place is None or len(text.encode()) > 100 else ""
            else:
                text = "\n".join(lines)
            if not _is_as_released(cell) and (text := re.sub(_BLANKS, "", text).strip()):
                texts[under].append(text)
        return {name: "\n\n".join(texts[name]) for name in names}, texts[""]


def _cell(cell: dict[str, Any]) -> NotebookNode:
    source = "".join(cell["source"]).encode(errors="replace").decode().replace("\r\n", "\n")
    marks = dict(cell.get("metadata", {}).get("nbgrader", {}))
    fields = {"cell_type": cell["cell_type"], "id": cell.get("id"), "metadata": {"nbgrader": marks}}
    return nbformat.from_dict(fields | {"source": source})


def _is_as_released(cell: NotebookNode) -> bool:
    """In either edition: a released cell carries its own checksum."""
    return "checksum" in about(cell) and about(cell)["checksum"] == compute_checksum(cell)
