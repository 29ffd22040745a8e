"""Read a learner's own labelled texts. docs/files.md describes the rules."""

import warnings
from collections import Counter
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from helpers.messages import say

from ..strays import find_strays, tell_of
from .columns import Column, cell, filled
from .delimited import rejoin
from .headers import fold
from .labels import missing_marks, refuse_broken_rows, some, unify, unwrap
from .layout import Header, Layout, find_layout
from .tables import Rows, SkippedRowsWarning, Table, read_table

_MIN_ROWS = 10


class DoubtfulLabelWarning(UserWarning):
    """A label was kept, but may be a missing-value mark, a typing mistake or a piece of a text."""


class _CheapToCopy(list):
    """A list of immutable entries, for `attrs`, which pandas deep-copies at every operation."""

    def __deepcopy__(self, memo: dict) -> "_CheapToCopy":
        return _CheapToCopy(self)


def read_labelled(
    path: str | Path,
    text: str | int | None = None,
    label: str | int | None = None,
    encoding: str | None = None,
    *,
    header: bool | int | None = None,
    delimiter: str | None = None,
    quotes: bool | None = None,
    sheet: str | int | None = None,
    missing: Collection[str] | None = None,
) -> pd.DataFrame:
    """Read a text table, JSON, fastText file or workbook of up to 50 MB into the columns `text` and `label`.

    `text` and `label` name a column by its header or by its number, counted from 0. The other
    arguments are needed only when an error asks for them. In the result, `attrs["notes"]` says how
    the file was read, `attrs["rows"]` has each text's row number in the file, and `attrs["skipped"]`
    lists (row, reason, start) for each row left out. `attrs["strays"]` has each label that seems
    mistyped, with the label that it probably should be.
    """
    return labelled(read_table(path, encoding, delimiter, quotes, sheet), text, label, header, missing)


def labelled(
    table: Table, text: Column, label: Column, header: Header, missing: Collection[str] | None
) -> pd.DataFrame:
    rows, notes, doubts = dict(table.rows), list(table.notes), list[str]()
    wide = {number: cells for number, cells in rows.items() if filled(cells) > 1}
    if not wide:
        raise ValueError(say("files.one_column", name=table.path.name))
    if len(wide) < _MIN_ROWS:  # too few to tell the columns apart
        raise ValueError(say("files.too_few", least=_MIN_ROWS))
    layout = find_layout(table, header, notes, text=text, label=label)
    # Joining two files can leave rows of data above the header.
    top = min(layout.rows, default=0)
    its_label = {n: fold(cell(cells, layout.label_at)) for n, cells in wide.items() if n not in layout.rows}
    below = {value for number, value in its_label.items() if number > top and value}
    titles = {number for number in range(top) if its_label.get(number) not in below}
    if table.delimiter:
        body = {n: cells for n, cells in wide.items() if n not in layout.rows and n not in titles}
        rows |= _mend(body, layout, table.delimiter, notes)

    headers = [rows.pop(number) for number in layout.rows]
    left_out = titles | table.sheet.hidden_rows | table.sheet.totals
    data = {n: cells for n, cells in rows.items() if n not in left_out and cells not in headers}
    labels = unwrap({number: cell(cells, layout.label_at) for number, cells in data.items()})
    marks = missing_marks(labels, missing, doubts)
    kept, skipped, lost = {}, _CheapToCopy(), []
    for number, cells in rows.items():
        if not filled(cells):
            reason = say("files.blank")
        elif number in table.sheet.hidden_rows:
            reason = say("files.hidden_row")
        elif number in table.sheet.totals:
            reason = say("files.total_row")
        elif number not in data:
            reason = say("files.title" if number in titles else "files.repeated_header")
        elif (its_text := cell(cells, layout.text_at)) and labels[number] and labels[number] not in marks:
            kept[number] = labels[number]
            continue
        else:
            reason = say("files.no_label" if its_text else "files.no_text")
            lost.append(number)
        skipped.append((number, reason, " | ".join(filter(None, table.shown(number))).strip()[:40]))

    hidden = [number for number, cells in rows.items() if number in table.sheet.hidden_rows and filled(cells)]
    omissions = [say("files.hidden", count=len(hidden), rows=some(hidden))] * bool(hidden)
    if len(kept) < _MIN_ROWS:
        omissions += [say("files.uncalculated")] * bool(table.sheet.name and not kept)
        raise ValueError(" ".join([say("files.too_few", least=_MIN_ROWS), *omissions]))
    if len(set(map(fold, kept.values()))) == 1:
        raise ValueError(" ".join([say("files.one_class", label=next(iter(kept.values()))), *omissions]))
    in_prose = [n for n in kept if table.delimiter in (",", ";") and rows[n][1].startswith(" ")]
    refuse_broken_rows(kept, in_prose)
    texts = [cell(rows[number], layout.text_at) for number in kept]
    frame = pd.DataFrame({"text": texts, "label": unify(list(kept.values()), notes)})
    if strays := find_strays(frame.text, frame.label):
        doubts.append(tell_of(strays, frame.label, kept))
    if single := [name for name, size in Counter(frame.label).items() if size == 1 and name not in strays]:
        notes.append(say("files.single_labels", labels=some(single)))
    notes += [say("files.marks", marks=some(sorted(marks)))] * bool(marks) + omissions + doubts
    notes.append(say("files.summary", rows=len(frame), labels=frame["label"].nunique(), skipped=len(skipped)))
    frame.attrs = {"notes": notes, "skipped": skipped, "rows": _CheapToCopy(kept), "strays": strays}
    omissions += [say("files.lost", count=len(lost), rows=some(lost))] * bool(lost)
    if omissions:
        warnings.warn(" ".join(omissions), SkippedRowsWarning, stacklevel=3)
    for doubt in doubts:
        warnings.warn(doubt, DoubtfulLabelWarning, stacklevel=3)
    return frame


def _mend(body: Rows, layout: Layout, delimiter: str, notes: list[str]) -> Rows:
    """Return the rows that an unquoted delimiter split, rejoined."""
    width, text_at, label_at = layout.width, layout.text_at, layout.label_at
    known = Counter(fold(cell(cells, label_at)) for cells in body.values() if not any(cells[width:]))
    del known[""]
    mended = {}
    for number, cells in body.items():
        extra = len(cells) - width
        if any(cells[width:]) or (extra > 0 and known[fold(cells[label_at])] < 2):
            mended[number] = rejoin(cells, text_at, width, delimiter, number)
            if fold(mended[number][label_at]) not in known:
                raise ValueError(say("files.too_wide", row=number, found=len(cells), width=width))
    if mended:
        notes.append(say("files.rejoined", delimiter=delimiter, rows=some(mended)))
    return mended
