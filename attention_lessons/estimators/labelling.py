"""Label a file with a saved model, and give the file back whole."""

import copy
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.messages import say

from ..files.export import write_rows
from ..files.texts import unused
from . import storage
from .base import TextClassifier
from .counting import CountingClassifier
from .progress import progress_bar
from .recurrent import AttentionClassifier
from .transformer import TransformerClassifier

Model = TextClassifier | CountingClassifier
THRESHOLD = 0.7


def load_model(path: str | Path) -> Model:
    """A saved model of any of the three estimators."""
    if not Path(path).expanduser().is_file():
        raise FileNotFoundError(say("label.no_model", path=path))
    description, tensors = storage.read(path)
    for kind in (AttentionClassifier, TransformerClassifier, CountingClassifier):
        if description.get("estimator") == kind.__name__:
            return kind._from_file(Path(path).name, description, tensors)
    raise ValueError(say("storage.foreign", name=Path(path).name))


def label_texts(model: Model, texts: pd.Series, threshold: float = THRESHOLD) -> pd.DataFrame:
    """For each text, its `label`, that label's `probability`, and whether it is `doubtful`.

    A text is doubtful if its probability is below `threshold`. A blank one has no label, and is doubtful too.
    """
    if not 0 <= threshold <= 1:
        raise ValueError(say("label.threshold", value=threshold))
    texts = pd.Series(texts, dtype=object)
    has_text = np.array([bool(text.strip()) for text in texts], dtype=bool)
    watched = copy.copy(model)  # a model that was trained in silence still shows its progress here
    watched.settings_ = model.settings_ | ({"progress": True} if "progress" in model.settings_ else {})
    probabilities = watched.predict_proba(texts[has_text])
    labels, best = np.full(len(texts), None, object), np.full(len(texts), np.nan)
    labels[has_text] = model.classes_[probabilities.argmax(axis=1)].tolist()
    best[has_text] = probabilities.max(axis=1).round(4)
    columns = {"label": pd.Series(labels, texts.index, object), "probability": best}
    return pd.DataFrame(columns | {"doubtful": ~(best >= threshold)}, index=texts.index)


def export_labelled(frame: pd.DataFrame, answers: pd.DataFrame, path: str | Path) -> None:
    """Write a `read_texts` frame as its file had it, with `answers` from `label_texts` on the right."""
    headers = frame.attrs.get("headers", list(frame.columns))
    added = [unused(say(f"label.{name}"), headers or []) for name in answers.columns]

    def rows() -> Iterator[list[Any]]:
        yield from frame.attrs.get("above", [])
        if headers is not None:
            yield [*headers, *added]
        with progress_bar("label.writing", len(frame), shown=True) as bar:
            for cells, (label, probability, doubtful) in zip(
                frame.to_numpy(), answers.to_numpy(), strict=True
            ):
                mark = say("label.blank" if label is None else "label.yes") if doubtful else None
                yield [*cells, label, probability, mark]
                bar.update()

    write_rows(rows(), path)
