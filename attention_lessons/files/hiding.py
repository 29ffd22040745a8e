"""Tell which rows and columns of a frame its workbook hid, also after a sort or a new index."""

from collections import Counter
from itertools import compress

import pandas as pd

from helpers.messages import say

from .texts import Guarded, Source


def shown_part(frame: pd.DataFrame) -> tuple[list[int], list[int]]:
    """The places of the rows and the columns that may be shown."""
    source: Source | None = frame.attrs.get("source")  # which merge and concat forget
    if not source and any(isinstance(value, Guarded) for value in frame.to_numpy(object).flat):
        raise ValueError(say("files.origin_lost"))
    if not source or not (source.table.sheet.hidden_rows or source.table.sheet.hidden_columns):
        return list(range(len(frame))), list(range(frame.shape[1]))
    read, now = source.as_read.map(repr), frame.astype(object).map(repr)
    hidden = [name for i, name in enumerate(read) if i in source.table.sheet.hidden_columns]
    renamed = [set(read[name]) for name in hidden if name not in now]
    hidden += [n for n, cells in now.items() if n not in read and any(old >= set(cells) for old in renamed)]
    return _shown_rows(source, read, now), [i for i, name in enumerate(now) if name not in hidden]


def _shown_rows(source: Source, read: pd.DataFrame, now: pd.DataFrame) -> list[int]:
    is_hidden = [number in source.table.sheet.hidden_rows for number in source.rows]
    if not any(is_hidden):
        return list(range(len(now)))
    if set(read) <= set(now) and read.equals(now[list(read)]):
        return [at for at in range(len(now)) if not is_hidden[at]]

    # A row is known by its values, in the columns that were not edited.
    common = [name for name in read if name in now]
    kept = [name for name in common if set(read[name]).issuperset(now[name])]
    before, after = (list(map(tuple, part[kept].to_numpy())) for part in (read, now))
    unseen = Counter(compress(before, is_hidden))
    seen = Counter(before) - unseen
    # A hidden row can stand in for a visible one only if nothing tells the two apart.
    are_twins = kept == common == list(now)
    if not kept or any((key in seen) == (key in unseen) and not (are_twins and key in seen) for key in after):
        raise ValueError(say("files.rows_unknown", name=source.table.path.name))
    shown = []
    for at, key in enumerate(after):
        if key not in unseen or seen[key] > 0:
            shown.append(at)
            seen[key] -= 1
    return shown
