"""Check the texts, labels and settings that people give AttentionClassifier."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from ._catalogue import say

_COUNTS = ("embedding_dim", "hidden_dim", "max_length", "max_vocab", "max_epochs")


def as_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes) or getattr(texts, "ndim", 1) != 1:
        raise TypeError(say("fit.not_a_column"))
    texts = list(texts)
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(say("fit.not_text", row=row, value=text))
    return texts


def as_labels(labels: Iterable[Any], count: int) -> np.ndarray:
    column = pd.Series(list(labels), dtype=object)
    if len(column) != count:
        raise ValueError(say("fit.counts", texts=count, labels=len(column)))
    if column.isna().any():
        raise ValueError(say("fit.no_label", row=int(column.isna().argmax())))
    whole = all(isinstance(label, Real | np.bool_) and float(label).is_integer() for label in column)
    if not whole and not all(isinstance(label, str) for label in column):
        raise TypeError(say("fit.label_kinds"))
    return np.array(column.tolist())


def check_settings(settings: Mapping[str, Any]) -> None:
    given = [name for name in ("batch_size", "patience") if settings[name] is not None]
    for name in (*_COUNTS, *given):
        if not isinstance(settings[name], Integral) or settings[name] < 1:
            raise ValueError(say("fit.positive", name=name, value=settings[name]))
    for name in ("dropout", "word_dropout", "noise"):
        value = settings[name]
        if value is not None and not (isinstance(value, Real) and 0 <= float(value) < 1):
            raise ValueError(say("fit.share", name=name, value=value))
    if not isinstance(settings["learning_rate"], Real) or not float(settings["learning_rate"]) > 0:
        raise ValueError(say("fit.rate", value=settings["learning_rate"]))
    if not isinstance(settings["seed"], Integral) or settings["seed"] < 0:
        raise ValueError(say("fit.seed", value=settings["seed"]))


def validation_rows(labels: np.ndarray, seed: int) -> np.ndarray:
    """True for a tenth of each class. A class keeps its only row for training."""
    held = np.zeros(len(labels), dtype=bool)
    random = np.random.default_rng(seed)
    for label in np.unique(labels):
        rows = random.permutation(np.flatnonzero(labels == label))
        held[rows[: max(len(rows) // 10, len(rows) > 1)]] = True
    if not held.any():
        raise ValueError(say("fit.all_different"))
    return held
