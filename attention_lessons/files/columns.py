"""Choose a table's columns of texts and of labels: by argument, else by header, else by content."""

import re
from collections.abc import Callable, Collection, Sequence

from helpers.messages import say

from .headers import are_names, fold, hinted, named

Column = str | int | None  # a header, a number from 0, or left to be found

_SAMPLE = 2000  # rows that show what a column holds
_ASKING = ("?", "？", ":", "：")
# A number, a date, an amount or an id.
NUMBER = r"^\s*[^\s\d\u3400-\u9fff]{0,4}\s?\d[ -@A-Z_年月日时分秒]*\w{0,2}$|^[!-~]*\d{3}[!-~]*$"
# No text at all: a code with a digit in it, a number or date, a word before a long number, or an address.
_CODE = re.compile(r"(?=.*\d)([!-~]+|[\d\W_年月日时分秒APMT]+)|\D{0,6}\d{4,}[!-~]{0,8}|[!-~]+@[!-~]+\.\w+")


def refuse_ids(values: Sequence[str], column: object) -> None:
    """A model would give each id a label, and be sure of it."""
    sample = [value.strip() for value in values[:: len(values) // _SAMPLE + 1] if value.strip()]
    ids = [value for value in sample if len(value) < 200 and _CODE.fullmatch(value)]
    if len(ids) > max(3, 0.8 * len(sample)):
        raise ValueError(say("files.ids", column=column))


def cell(cells: list[str], index: int) -> str:
    return cells[index].strip() if 0 <= index < len(cells) else ""


def filled(cells: list[str]) -> int:
    return sum(bool(value.strip()) for value in cells)


def describe(indices: list[int], names: list[str]) -> str:
    return ", ".join(f"{i} ({cell(names, i)[:40]})" if cell(names, i) else str(i) for i in indices)


def _narrow(found: list[int], test: Callable[[int], bool]) -> list[int]:
    return list(filter(test, found)) or found


class Columns:
    """`top` is the row above `body`. Errors quote it, but it names the columns only if `is_header`."""

    def __init__(
        self, top: list[str], is_header: bool, body: list[list[str]], width: int, hidden: Collection[int] = ()
    ) -> None:
        self.names = top if is_header else []
        self.top = ["" if i in hidden else name for i, name in enumerate(top)]
        sample = body[:: len(body) // _SAMPLE + 1]
        self.cells = [[value for cells in sample if (value := cell(cells, i))] for i in range(width)]
        self.distinct = [len(set(map(fold, column))) for column in self.cells]
        self.rows, self.every = len(sample), [i for i in range(width) if i not in hidden]

    def text(self, wanted: Column, label: Column = None) -> int:
        found, labels = self._given("text", wanted), self._given("label", label)
        # Texts have letters and vary; unlike ids, they have spaces or are not ASCII.
        wordy = [i for i in self.every if i not in labels and self.mostly(r"[^\W\d_]", i)]
        varied = _narrow(wordy, lambda i: self.distinct[i] * 10 > max(self.distinct[j] for j in wordy))
        prose = [i for i in varied if not are_names(self.cells[i], 0.5) and not self.mostly(NUMBER, i)]
        prose = [i for i in prose if self.mostly(r"[^!-~]", i) and (not self.repeats(i) or len(prose) == 1)]
        if wanted is None:
            usual = [i for i in found or hinted(self.names, "text") if i in self.every]
            # A usual header does not outweigh a column that holds much more, nor settle a close match.
            kept = [i for i in usual if i in varied or (found and not prose)]
            most = max(map(self._size, kept), default=0)
            rivals = [i for i in prose if i not in kept and 2 * self._size(i) >= most]
            is_plain = bool(kept) and fold(self.names[kept[0]]) in ("text", "texts", "文本")
            found = sorted(kept + ([] if is_plain else rivals))
            if not found:
                found = _narrow(wordy, lambda i: self.distinct[i] * 2 > max(self.distinct[j] for j in wordy))
                found = _narrow(found, lambda i: self.mostly(r"[^!-~]", i))
        at = self._one("text", self.every if wanted is None and len(self.every) == 1 else found)
        refuse_ids(self.cells[at], describe([at], self.top))
        return at

    def label(self, wanted: Column, text_at: int) -> int:
        found = [i for i in self._given("label", wanted) if wanted is not None or i in self.every]
        if wanted is None:  # Labels repeat, are not dates, and are more than a few stray cells.
            others = [i for i in self.every if i != text_at and 0 < self.distinct[i] * 2 <= self.rows + 1]
            others = [i for i in others if not self.mostly(r"^\d+[-/.年]\d+[-/.月]\d", i)]
            varied = [i for i in others if self.distinct[i] > 1]
            strong = [i for i in varied if len(self.cells[i]) >= 10 and self.repeats(i)]
            called_so = [i for i, name in enumerate(self.names) if re.search("label|标签", fold(name))]
            if not any(i in called_so for i in found):
                found = _narrow(sorted({*found, *strong}) or varied or others, lambda i: i in called_so)
        if found == [text_at]:
            raise ValueError(say("files.same_column", column=describe(found, self.top)))
        return self._one("label", found)

    def is_unlike(self, value: str, i: int) -> bool:
        """Whether `value` is a name or a question, above texts that are neither."""
        if value.endswith(_ASKING):
            return sum(other.endswith(_ASKING) for other in self.cells[i]) * 10 < len(self.cells[i])
        is_name = bool(value) and are_names([value]) and not re.search(r"[.!。！,，]", value)
        return is_name and len(self.cells[i]) > 2 and not are_names(self.cells[i], 0.2)

    def _size(self, i: int) -> int:
        return sum(map(len, self.cells[i]))

    def mostly(self, pattern: str, i: int) -> bool:
        return sum(bool(re.search(pattern, value)) for value in self.cells[i]) * 2 > len(self.cells[i])

    def repeats(self, i: int) -> bool:
        return 0 < self.distinct[i] * 2 <= len(self.cells[i])

    def _given(self, role: str, wanted: Column) -> list[int]:
        numbered = [i for i in range(len(self.cells)) if i == wanted]
        found = named(self.names, role, wanted) if isinstance(wanted, str | None) else numbered
        if wanted is not None and not found:
            raise ValueError(say("files.no_column", role=role, wanted=wanted, all=self._listed([])))
        return found

    def _one(self, role: str, found: list[int]) -> int:
        if len(found) != 1:
            raise ValueError(say("files.which_column", role=role, candidates=self._listed(found)))
        return found[0]

    def _listed(self, found: list[int]) -> str:
        return describe(found or [i for i in self.every if self.cells[i] or cell(self.top, i)], self.top)
