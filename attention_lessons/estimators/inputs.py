"""Check the texts and labels that people give an estimator."""

import re
import warnings
from collections.abc import Iterable
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers.messages import say
from helpers.tokenization import CHINESE

from ..files.reading import DoubtfulLabelWarning
from ..strays import find_strays, tell_of

_LATIN = re.compile("[A-Za-z]")


class LanguageWarning(UserWarning):
    """Many of the texts seem not to be in the model's `language`."""


def one_of(new: Any, old: Any, new_name: str, old_name: str) -> Any:
    """The value of an argument that has two names."""
    if (new is None) == (old is None):
        raise TypeError(say("fit.one_name", new=new_name, old=old_name))
    return old if new is None else new


def _as_list(values: Any, complaint: str) -> list[Any]:
    if hasattr(values, "__array__") and not np.iterable(values):
        values = np.asarray(values)
    if not np.iterable(values) or isinstance(values, str | bytes) or getattr(values, "ndim", 1) != 1:
        raise TypeError(say(complaint, kind=type(values).__name__))
    return list(values)


def as_texts(texts: Iterable[str]) -> list[str]:
    texts = _as_list(texts, "fit.not_a_column")
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(say("fit.not_text", row=row, value=text))
    return texts


def as_labels(labels: Iterable[Any], count: int) -> np.ndarray:
    column = pd.Series(_as_list(labels, "fit.no_labels"), dtype=object)
    if len(column) != count:
        raise ValueError(say("fit.counts", texts=count, labels=len(column)))
    if column.isna().any():
        raise ValueError(say("fit.no_label", row=int(column.isna().argmax())))
    whole = all(isinstance(label, Real | np.bool_) and float(label).is_integer() for label in column)
    if not whole and not all(isinstance(label, str) for label in column):
        raise TypeError(say("fit.label_kinds"))
    return np.array(column.tolist())


def as_validation(validation: Any, given: "Given") -> tuple[list[str], np.ndarray]:
    if not isinstance(validation, tuple | list | np.ndarray) or len(validation) != 2:
        raise ValueError(say("fit.not_a_pair", kind=type(validation).__name__))
    texts = as_texts(validation[0])
    labels = as_labels(validation[1], len(texts))
    kept = np.flatnonzero(np.isin(labels, given.labels))
    if not set(labels) <= set(given.classes) or not len(kept):
        raise ValueError(say("fit.validation", classes=given.classes.tolist()))
    return [texts[row] for row in kept], labels[kept]


def language_of(texts: Iterable[str], otherwise: str = "en") -> str:
    """The `language` for a model of these texts: "mixed" if one in twenty or more is in the other."""
    is_chinese = [bool(CHINESE.search(text)) for text in texts if CHINESE.search(text) or _LATIN.search(text)]
    share = np.mean(is_chinese) if is_chinese else None
    return otherwise if share is None else "zh" if share > 0.95 else "en" if share < 0.05 else "mixed"


def check_language(texts: list[str], language: str, stacklevel: int = 3) -> None:
    if language not in ("mixed", likely := language_of(texts, language)):
        warnings.warn(say("fit.language", likely=likely, language=language), LanguageWarning, stacklevel)


class Given(NamedTuple):
    """What `fit` learns from: the rows without those whose label is a stray."""

    texts: list[str]
    labels: np.ndarray
    classes: np.ndarray  # with the strays, since scikit-learn's scorers expect a column for every label
    strays: list[Any]
    language: str


def as_given(X: Iterable[str], y: Iterable[Any], language: str | None) -> Given:
    labels = as_labels(y, len(texts := as_texts(X)))
    if len(classes := np.unique(labels)) < 2:
        raise ValueError(say("fit.one_class", classes=classes.tolist()))
    if strays := find_strays(texts, labels.tolist()):
        message = tell_of(strays, labels.tolist(), range(len(texts)))
        warnings.warn(f"{message} {say('fit.from_zero')}", DoubtfulLabelWarning, stacklevel=3)
    check_language(texts, language := language or language_of(texts), stacklevel=4)
    kept = np.flatnonzero(~np.isin(labels, list(strays)))
    return Given([texts[row] for row in kept], labels[kept], classes, list(strays), language)
