"""Read a learner's own labelled texts. docs/files.md describes the rules."""

import re
import unicodedata
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from pathlib import Path

import pandas as pd

from . import _tables
from ._catalogue import say
from ._tables import Rows

_MIN_ROWS = 10
# Header names for each role. The first group wins over the second.
_NAMES = {
    "text": (
        "text texts 文本",
        "review sentence comment content message tweet body 评论 评论内容 评价内容 内容 句子 正文 文本内容",
    ),
    "label": (
        "label labels 标签",
        "sentiment class category target polarity 类别 分类 情感 情绪 情感倾向 情感标签 标注",
    ),
}


class SkippedRowsWarning(UserWarning):
    """Rows without a text or without a label were left out."""


class _Skipped(list[tuple[int, str, str]]):
    def __deepcopy__(self, memo: dict) -> "_Skipped":
        # pandas deep-copies attrs at every operation, and these entries are immutable.
        return _Skipped(self)


def read_labelled(
    path: str | Path,
    text: str | int | None = None,
    label: str | int | None = None,
    encoding: str | None = None,
    *,
    header: bool | None = None,
    delimiter: str | None = None,
    quotes: bool | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, JSON Lines or xlsx file of up to 50 MB into the columns `text` and `label`.

    `text` and `label` name a column by its header or by its number, counted from 0. The other
    arguments are needed only when an error asks for them. `attrs["notes"]` of the result says how
    the file was read, and `attrs["skipped"]` lists (line, reason, start) for each row left out.
    """
    path, notes = Path(path).expanduser(), list[str]()
    if not path.is_file():
        raise FileNotFoundError(say("files.missing", path=path))
    if path.stat().st_size > _tables.SIZE_LIMIT:
        raise ValueError(say("files.too_large", name=path.name, limit=_tables.SIZE_LIMIT // _tables.MEGABYTE))
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"):
        rows, delimiter = _tables.sheet_rows(path, sheet, notes), None
    else:
        content = _tables.decode(path, encoding, notes)
        if path.suffix.lower() in (".jsonl", ".ndjson", ".json") or re.match(r'\s*\{\s*"', content):
            rows, delimiter, header = _tables.json_rows(content, notes), None, True
        else:
            delimiter = delimiter or _tables.guess_delimiter(content)
            rows = _tables.delimited_rows(content, delimiter, quotes, notes)

    table = {number: cells for number, cells in rows.items() if sum(bool(c.strip()) for c in cells) > 1}
    if not any(cell.strip() for cells in rows.values() for cell in cells):
        raise ValueError(say("files.empty", name=path.name))
    if not table:
        raise ValueError(say("files.one_column", name=path.name))
    top, width, text_at, label_at = _layout(table, text, label, header, delimiter, notes)
    if delimiter:
        body = {number: cells for number, cells in table.items() if top is None or number > top}
        rows |= _mend(body, width, text_at, label_at, delimiter, quotes, notes)

    texts, labels, skipped, lost = [], [], _Skipped(), []
    for number, cells in rows.items():
        if number == top:
            continue
        if not any(cell.strip() for cell in cells):
            reason = say("files.blank")
        elif top and number < top:
            reason = say("files.title")
        elif top and cells == rows[top]:
            reason = say("files.repeated_header")
        elif _cell(cells, text_at) and _cell(cells, label_at):
            texts.append(_cell(cells, text_at))
            labels.append(_cell(cells, label_at))
            continue
        else:
            reason = say("files.no_label") if _cell(cells, text_at) else say("files.no_text")
            lost.append(number)
        skipped.append((number, reason, " | ".join(filter(None, cells)).strip()[:40]))

    if len(texts) < _MIN_ROWS:
        raise ValueError(say("files.too_few", count=len(texts), least=_MIN_ROWS))
    frame = pd.DataFrame({"text": texts, "label": _unify(labels, notes)})
    notes.append(say("files.summary", rows=len(frame), labels=frame["label"].nunique(), skipped=len(skipped)))
    frame.attrs = {"notes": notes, "skipped": skipped}
    if lost:
        warnings.warn(say("files.lost", count=len(lost), lines=_some(lost)), SkippedRowsWarning, stacklevel=2)
    return frame


def _layout(
    table: Rows,
    text: str | int | None,
    label: str | int | None,
    header: bool | None,
    delimiter: str | None,
    notes: list[str],
) -> tuple[int | None, int, int, int]:
    """Find the header's line (None without one), the table's width, and the text and label columns."""

    def names_found(number: int) -> int:
        return bool(_named(table[number], "text", text)) + bool(_named(table[number], "label", label))

    # Only both names together are proof: a text can be the word "review".
    top = next((n for n in islice(table, 20) if header is not False and names_found(n) == 2), None)
    first = min(table) if top is None else top
    body = [cells for number, cells in table.items() if number > first]
    if len(body) + 1 < _MIN_ROWS:
        raise ValueError(say("files.too_few", count=len(body) + (top is None), least=_MIN_ROWS))
    if top is None and (header or (header is None and names_found(first))):
        top = first
    names = [] if top is None else table[top]

    widths = Counter(map(len, body))
    if delimiter:  # Unquoted delimiters only widen a row, so the narrowest common width is the real one.
        width = len(names) or min(w for w, count in widths.items() if count * 5 >= max(widths.values()))
        body = [cells for cells in body if not any(cells[width:])] or body
    else:
        width = max(len(names), *widths)
    columns = [[_cell(cells, i) for cells in body[:: len(body) // 2000 + 1]] for i in range(width)]
    text_at, label_at = _columns(columns, names, text, label)

    candidate = _fold(_cell(table[first], label_at))
    others = {_fold(_cell(cells, label_at)) for cells in body} - {""}
    if header is None and top is None and candidate not in others:
        if candidate and (_is_number(candidate) or not all(map(_is_number, others))):
            raise ValueError(say("files.is_header", line=first, start=" | ".join(table[first])[:60]))
        if candidate:  # A word above a column of numbers.
            top, names = first, table[first]
    elif header is None and names_found(first) == 1 and candidate in others:
        top, names = None, []
    notes.append(say("files.columns", text=_describe([text_at], names), label=_describe([label_at], names)))
    if top != 0:
        notes.append(say("files.no_header") if top is None else say("files.header", line=top))
    return top, width, text_at, label_at


def _named(names: list[str], role: str, wanted: str | int | None) -> list[int]:
    for group in [[_fold(wanted)]] if isinstance(wanted, str) else map(str.split, _NAMES[role]):
        if found := [i for i, name in enumerate(names) if _fold(name) in group]:
            return found
    return []


def _columns(
    columns: list[list[str]], names: list[str], text: str | int | None, label: str | int | None
) -> tuple[int, int]:
    """Choose by argument, else by header, else by content."""
    every = list(range(len(columns)))
    texts, labels = (
        _named(names, role, wanted) if isinstance(wanted, str | None) else [i for i in every if i == wanted]
        for role, wanted in (("text", text), ("label", label))
    )
    for role, wanted, found in (("text", text, texts), ("label", label, labels)):
        if wanted is not None and not found:
            raise ValueError(say("files.no_column", role=role, wanted=wanted, all=_describe(every, names)))

    def mostly(pattern: str) -> Callable[[int], bool]:
        return lambda i: sum(bool(re.search(pattern, c)) for c in columns[i]) * 2 > sum(map(bool, columns[i]))

    def narrow(found: list[int], test: Callable[[int], bool]) -> list[int]:
        return list(filter(test, found)) or found

    distinct = [len(set(map(_fold, column)) - {""}) for column in columns]
    if not texts:  # Texts have letters and vary; unlike ids, they have spaces or are not ASCII.
        wordy = [i for i in every if i not in labels and mostly(r"[^\W\d_]")(i)]
        texts = narrow(wordy, lambda i: distinct[i] * 2 > max(distinct[j] for j in wordy))
        texts = narrow(texts, mostly(r"[^!-~]"))
    if not labels:  # Labels repeat, and are not dates.
        labels = [i for i in every if [i] != texts and 0 < distinct[i] * 2 <= len(columns[i]) + 1]
        labels = [i for i in labels if not mostly(r"^\d+[-/.年]\d+[-/.月]\d")(i)]
        labels = narrow(labels, lambda i: distinct[i] > 1)
    for role, found in (("text", texts), ("label", labels)):
        if len(found) != 1:
            raise ValueError(
                say("files.which_column", role=role, candidates=_describe(found or every, names))
            )
    if texts == labels:
        raise ValueError(say("files.same_column", column=_describe(texts, names)))
    return texts[0], labels[0]


def _mend(
    body: Rows, width: int, text_at: int, label_at: int, delimiter: str, quotes: bool | None, notes: list[str]
) -> Rows:
    """Return the rows that an unquoted delimiter split, rejoined. Stop at rows that stray quotes merged."""
    known = Counter(_fold(_cell(cells, label_at)) for cells in body.values() if not any(cells[width:]))
    del known[""]
    mended = {}
    for number, cells in body.items():
        if quotes is None:
            lines = (line for cell in cells if "\n" in cell for line in cell.split("\n"))
            if any(delimiter in s and _fold(_cell(s.split(delimiter), label_at)) in known for s in lines):
                raise ValueError(say("files.merged_rows", line=number))
        extra = len(cells) - width
        if any(cells[width:]) or (extra > 0 and known[_fold(cells[label_at])] < 2):
            end = text_at + extra + 1
            mended[number] = [*cells[:text_at], delimiter.join(cells[text_at:end]), *cells[end:]]
            # With a third column, the delimiter could belong to that one.
            if width > 2 or _fold(mended[number][label_at]) not in known:
                raise ValueError(say("files.too_wide", line=number, found=len(cells), width=width))
    if mended:
        notes.append(say("files.rejoined", delimiter=delimiter, lines=_some(list(mended))))
    return mended


def _unify(labels: list[str], notes: list[str]) -> list[str]:
    """Give every label its commonest spelling."""
    counts, spellings = Counter(labels), defaultdict(list)
    for spelling, _ in counts.most_common():
        spellings[_fold(spelling)].append(spelling)
    if len(spellings) == 1:
        raise ValueError(say("files.one_class", label=labels[0]))
    chosen = {key: key if _is_number(key) else group[0] for key, group in spellings.items()}
    if merged := [f"{_some(group)} → {chosen[key]!r}" for key, group in spellings.items() if len(group) > 1]:
        notes.append(say("files.merged_labels", labels="; ".join(merged)))
    if single := [group[0] for group in spellings.values() if sum(counts[s] for s in group) == 1]:
        notes.append(say("files.single_labels", labels=_some(single)))
    return [chosen[_fold(label)] for label in labels]


@lru_cache(maxsize=256)
def _fold(name: str) -> str:
    """Ignore case, spacing, full-width forms, invisible characters and the ".0" of a whole number."""
    name = re.sub("[\u200b\ufeff]", "", unicodedata.normalize("NFKC", name))
    return re.sub(r"^(-?\d+)\.0+$", r"\1", " ".join(name.casefold().split()))


def _is_number(folded: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d+(\.\d+)?", folded))


def _cell(cells: list[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""


def _describe(indices: list[int], names: list[str]) -> str:
    return ", ".join(f"{i} ({_cell(names, i)[:40]})" if _cell(names, i) else str(i) for i in indices)


def _some(items: list[int] | list[str]) -> str:
    return ", ".join(map(repr, items[:10])) + (", …" if len(items) > 10 else "")
