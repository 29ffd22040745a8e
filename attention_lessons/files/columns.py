"""Choose a table's columns of texts and of labels: by argument, else by header, else by content."""

import re
from collections.abc import Callable

from helpers.messages import say

from .headers import fold, hinted, named

Column = str | int | None  # a header, a number from 0, or left to be found

_SAMPLE = 2000  # rows that show what a column holds


def cell(cells: list[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""


def filled(cells: list[str]) -> int:
    return sum(bool(value.strip()) for value in cells)


def describe(indices: list[int], names: list[str]) -> str:
    return ", ".join(f"{i} ({cell(names, i)[:40]})" if cell(names, i) else str(i) for i in indices)


def _narrow(found: list[int], test: Callable[[int], bool]) -> list[int]:
    return list(filter(test, found)) or found


class Columns:
    """`top` is the row above `body`. Errors quote it, but it names the columns only if `is_header`."""

    def __init__(self, top: list[str], is_header: bool, body: list[list[str]], width: int) -> None:
        self.top, self.names = top, top if is_header else []
        sample = body[:: len(body) // _SAMPLE + 1]
        self.cells = [[value for cells in sample if (value := cell(cells, i))] for i in range(width)]
        self.distinct = [len(set(map(fold, column))) for column in self.cells]
        self.rows, self.every = len(sample), list(range(width))

    def text(self, wanted: Column, label: Column = None) -> int:
        found = self._given("text", wanted)
        if not found:  # Texts have letters and vary; unlike ids, they have spaces or are not ASCII.
            labels = self._given("label", label)
            wordy = [i for i in self.every if i not in labels and self.mostly(r"[^\W\d_]", i)]
            found = _narrow(wordy, lambda i: self.distinct[i] * 2 > max(self.distinct[j] for j in wordy))
            found = _narrow(found, lambda i: self.mostly(r"[^!-~]", i))
            found = _narrow(found, hinted(self.names, "text").__contains__)
        return self._one("text", self.every if len(self.every) == 1 else found)

    def label(self, wanted: Column, text_at: int) -> int:
        found = self._given("label", wanted)
        if not found:  # Labels repeat, are not dates, and are more than a few stray cells.
            found = [i for i in self.every if i != text_at and 0 < self.distinct[i] * 2 <= self.rows + 1]
            found = [i for i in found if not self.mostly(r"^\d+[-/.年]\d+[-/.月]\d", i)]
            found = _narrow(found, lambda i: len(self.cells[i]) >= 10 and self.repeats(i))
            found = _narrow(found, lambda i: self.distinct[i] > 1)
            found = _narrow(found, lambda i: bool(re.search("label|标签", fold(cell(self.names, i)))))
        if found == [text_at]:
            raise ValueError(say("files.same_column", column=describe(found, self.top)))
        return self._one("label", found)

    def mostly(self, pattern: str, i: int) -> bool:
        return sum(bool(re.search(pattern, value)) for value in self.cells[i]) * 2 > len(self.cells[i])

    def repeats(self, i: int) -> bool:
        return 0 < self.distinct[i] * 2 <= len(self.cells[i])

    def _given(self, role: str, wanted: Column) -> list[int]:
        by_name = isinstance(wanted, str | None)
        found = named(self.names, role, wanted) if by_name else [i for i in self.every if i == wanted]
        if wanted is not None and not found:
            raise ValueError(say("files.no_column", role=role, wanted=wanted, all=self._listed([])))
        return found

    def _one(self, role: str, found: list[int]) -> int:
        if len(found) != 1:
            raise ValueError(say("files.which_column", role=role, candidates=self._listed(found)))
        return found[0]

    def _listed(self, found: list[int]) -> str:
        return describe(found or [i for i in self.every if self.cells[i] or cell(self.top, i)], self.top)
