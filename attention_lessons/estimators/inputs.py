"""Check the texts and labels that people give an estimator."""

import re
import warnings
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from helpers.messages import say

_CHINESE, _LATIN = re.compile("[\u3400-\u9fff]"), re.compile("[A-Za-z]")


class LanguageWarning(UserWarning):
    """Most of the texts seem not to be in the model's `language`."""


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


def as_validation(validation: Any, classes: np.ndarray) -> tuple[list[str], np.ndarray]:
    if not isinstance(validation, tuple | list | np.ndarray) or len(validation) != 2:
        raise ValueError(say("fit.not_a_pair", kind=type(validation).__name__))
    texts = as_texts(validation[0])
    labels = as_labels(validation[1], len(texts))
    if not texts or not set(labels) <= set(classes):
        raise ValueError(say("fit.validation", classes=classes.tolist()))
    return texts, labels


def check_language(texts: list[str], language: str) -> None:
    chinese = sum(bool(_CHINESE.search(text)) for text in texts)
    english = sum(bool(_LATIN.search(text)) and not _CHINESE.search(text) for text in texts)
    likely = language if chinese == english else "zh" if chinese > english else "en"
    if likely != language:
        warnings.warn(say("fit.language", likely=likely, language=language), LanguageWarning, stacklevel=3)
