"""Label a file with a saved model, and give the file back whole."""

import copy
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.messages import say

from ..files.columns import refuse_ids
from ..files.giving_back import give_back
from ..files.texts import Total
from . import storage
from .base import TextClassifier
from .counting import CountingClassifier
from .pairing import COLUMNS, Given, paired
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
    So is one that is longer than the model reads; `attrs["cut"]` has the index labels of those.
    """
    if not 0 <= threshold <= 1:
        raise ValueError(say("label.threshold", value=threshold))
    texts = texts.astype(object) if isinstance(texts, pd.Series) else pd.Series(texts, dtype=object)
    refuse_ids(list(map(str, texts)), texts.name or 0)
    is_total = np.array([isinstance(text, Total) for text in texts], dtype=bool)
    has_text = np.array([bool(text.strip()) for text in texts], dtype=bool) & ~is_total
    watched = copy.copy(model)  # a model that was trained in silence still shows its progress here
    watched.settings_ = model.settings_ | ({"progress": True} if "progress" in model.settings_ else {})
    probabilities = watched.predict_proba(texts[has_text])
    labels, best = np.full(len(texts), None, object), np.full(len(texts), np.nan)
    chosen = model.choose(probabilities)
    labels[has_text] = model.classes_[chosen].tolist()
    best[has_text] = probabilities[np.arange(len(chosen)), chosen].round(4)
    is_cut = np.array(list(map(model.is_cut, texts)), dtype=bool) & has_text
    columns = {"label": pd.Series(labels, texts.index, object), "probability": best}
    is_doubtful = (~(best >= threshold) | is_cut) & ~is_total
    answers = pd.DataFrame(columns | {"doubtful": is_doubtful}, index=texts.index)
    answers.attrs = {"cut": frozenset(texts.index[is_cut]), "given": Given(texts, answers, is_cut)}
    return answers


def export_labelled(frame: pd.DataFrame, answers: pd.DataFrame, path: str | Path) -> None:
    """Write a `read_texts` frame as its file had it, with `answers` from `label_texts` on the right.

    Either may have been sorted or filtered. If an answer's row can then not be told, nothing is written.
    """
    added, cut = [], answers.attrs["given"].cut if "given" in answers.attrs else ()
    for label, probability, doubtful, text in paired(frame, answers)[[*COLUMNS, "text"]].to_numpy(object):
        is_blank = pd.isna(label)
        mark = say("label.blank" if is_blank else "label.cut" if text in cut else "label.yes")
        added.append([*([None, None] if is_blank else [label, probability]), mark if doubtful else None])
    for at, text in enumerate(frame.get("text", [])):
        if isinstance(text, Total):  # the model may have been given a cleaned copy of it
            added[at] = [None] * len(COLUMNS)
    give_back(frame, [say(f"label.{name}") for name in COLUMNS], added, path)


def summary_of(answers: pd.DataFrame, path: str | Path) -> str:
    """One line on a labelled file, the same in lesson 10 and in the terminal."""
    blank = (answers.label.isna() & answers.doubtful).sum()  # a row of totals is neither
    doubtful = answers.doubtful.sum() - blank
    return say("label.done", rows=len(answers), path=Path(path).as_posix(), doubtful=doubtful, blank=blank)
