"""Choose rows to test on, with no copy of one left in training."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from helpers.messages import say
from helpers.tokenization import normalize, text_key

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_CLUES, _TRIED = 3, 10  # a text is looked for under its rarest words, among the first texts that have each


def copy_groups(texts: Iterable[str], labels: Iterable[Any]) -> np.ndarray:
    """For each text, the position of the first that is the same. No split may part those.

    Texts are the same if they differ only in case, spacing and punctuation, or if they have one label and
    two thirds of their words in common. Words that most texts have, such as a signature, do not count.
    """
    texts = list(texts)
    words = [frozenset(_WORD.findall(normalize(text))) for text in texts]
    counts = Counter(word for found in words for word in found)
    usual = {word for word, count in counts.items() if count > len(texts) / 2}
    firsts, under = dict[str, int](), defaultdict[tuple, list[int]](list)
    for row, (text, label) in enumerate(zip(texts, labels, strict=True)):
        if (key := text_key(text)) in firsts:
            continue
        mine = words[row] = words[row] - usual
        clues = sorted((counts[word], word) for word in mine if counts[word] > 1)[:_CLUES]
        others = (other for clue in clues for other in under[label, clue][:_TRIED])
        alike = (o for o in others if 5 * len(mine & words[o]) >= 2 * (len(mine) + len(words[o])))
        firsts[key] = next(alike, row)
        for clue in clues if firsts[key] == row else []:
            under[label, clue].append(row)
    return np.array([firsts[text_key(text)] for text in texts], dtype=int)


def deal(groups: np.ndarray, labels: np.ndarray, folds: int) -> np.ndarray:
    """Each row's fold. The groups of copies are dealt like cards, a class at a time."""
    firsts, group_of = np.unique(groups, return_index=True, return_inverse=True)[1:]
    return labels[firsts].argsort(kind="stable").argsort()[group_of] % folds


def split_rows(groups: np.ndarray, labels: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Row numbers for training, and for validation: a tenth of each class's different texts."""
    copies, by_class = defaultdict(list), defaultdict(list)
    for row, group in enumerate(groups):
        copies[group].append(row)
    for rows in copies.values():
        if len(set(labels[rows])) == 1:  # a text with two labels can test nothing
            by_class[labels[rows[0]]].append(rows)

    held, random = np.zeros(len(labels), dtype=bool), np.random.default_rng(seed)
    for _, members in sorted(by_class.items()):
        shuffled = [members[index] for index in random.permutation(len(members))]
        # A small class can spare one row, but neither its last text nor all the copies of one.
        spare = [rows for rows in shuffled if len(rows) == 1][: len(members) > 1]
        for rows in shuffled[: len(members) // 10] or spare:
            held[rows] = True

    if held.any():
        return np.flatnonzero(~held), np.flatnonzero(held)
    if len(set(labels)) == len(labels):
        raise ValueError(say("fit.all_different"))
    warnings.warn(say("fit.only_copies"), stacklevel=3)
    return np.arange(len(labels)), np.arange(len(labels))
