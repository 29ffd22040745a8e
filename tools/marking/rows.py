"""One line of the marks: what was computed, what the teacher typed, and what follows from the two."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from helpers.messages import say

from .course import Item


def number(value: Any) -> float | None:
    return float(str(value).replace(",", ".")) if re.fullmatch(r"\s*-?\d+([.,]\d+)?\s*", str(value)) else None


@dataclass
class Row:
    file: str
    computed: dict[str, Any] = field(default_factory=dict)  # the student, and marks by item
    version: str = ""  # of the submission that this row last showed
    typed_for: str = ""  # the version that it showed when the teacher last marked it
    seen: dict[str, Any] = field(default_factory=dict)  # `typed`, as it was last time
    typed: dict[str, Any] = field(default_factory=dict)
    to_write: dict[str, Any] = field(default_factory=dict)  # what the teacher typed somewhere else
    notes: list[str] = field(default_factory=list)
    page: str = ""
    line: int = 0

    def record(self) -> str:
        kept = {name: getattr(self, name) for name in ("file", "computed", "version", "typed_for")}
        return json.dumps(kept | {"seen": self.typed}, default=str)

    def now_shows(self, version: str, items: list[Item]) -> None:
        """Marks that were typed for another version stay, with a note, until the teacher has looked again."""
        marks = ["total", *(item.name for item in items)]
        if any(str(self.typed.get(name)) != str(self.seen.get(name)) for name in [*marks, "looked again"]):
            self.typed_for = self.version or version
        self.version = version
        if self.typed_for != version and any(self.typed.get(name) is not None for name in marks):
            self.notes.insert(0, say("grade.resubmitted"))

    def settle(self, items: list[Item]) -> dict[str, Any]:
        """The line for marks.csv. A typed value that is no mark counts as none, and gets a note."""

        def mark(name: str, most: float, computed: float | None) -> float | None:
            if (typed := self.typed.get(name)) is None or not str(typed).strip():
                return computed
            if (value := number(typed)) is not None and 0 <= value <= most:
                return value
            self.notes.insert(0, say("grade.not_a_mark", name=name, value=typed, most=most))
            return None

        marks = {item.name: mark(item.name, item.points, self.computed.get(item.name)) for item in items}
        given = [value for value in marks.values() if value is not None]
        total = mark("total", sum(item.points for item in items), sum(given) if given else None)
        if total is not None and abs(total - sum(given)) > 1e-6:
            self.notes.append(say("grade.own_total", total=total, added=sum(given)))
        numbers = {name: "" if n is None else f"{n:g}" for name, n in {"total": total, **marks}.items()}
        student = str(self.typed.get("student") or self.computed.get("student", ""))
        ours = {"student": student, "file": self.file, "unmarked": len(marks) - len(given)}
        return self.typed | numbers | ours | {"note": " ".join(self.notes)}
