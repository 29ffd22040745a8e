"""Choose an estimator's own validation rows, with no copy of one left in training."""

import warnings
from collections import defaultdict

import numpy as np

from helpers.messages import say
from helpers.tokenization import text_key


def split_rows(texts: list[str], labels: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Row numbers for training, and for validation: a tenth of each class's different texts."""
    copies, by_class = defaultdict(list), defaultdict(list)
    for row, text in enumerate(texts):
        copies[text_key(text)].append(row)
    for rows in copies.values():
        if len(set(labels[rows])) == 1:  # a text with two labels can test nothing
            by_class[labels[rows[0]]].append(rows)

    held, random = np.zeros(len(texts), dtype=bool), np.random.default_rng(seed)
    for _, groups in sorted(by_class.items()):
        shuffled = [groups[index] for index in random.permutation(len(groups))]
        # A small class can spare one row, but neither its last text nor all the copies of one.
        spare = [rows for rows in shuffled if len(rows) == 1][: len(groups) > 1]
        for rows in shuffled[: len(groups) // 10] or spare:
            held[rows] = True

    if held.any():
        return np.flatnonzero(~held), np.flatnonzero(held)
    if len(set(labels)) == len(labels):
        raise ValueError(say("fit.all_different"))
    warnings.warn(say("fit.only_copies"), stacklevel=3)
    return np.arange(len(texts)), np.arange(len(texts))
