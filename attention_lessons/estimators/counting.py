"""The baselines as an estimator that can be saved. Each is a linear layer on counts."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import torch
from scipy.special import softmax
from sklearn.base import ClassifierMixin, clone
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from helpers.baselines import make_baselines

from . import settings
from .calibration import Calibration, boosts_of, calibrate
from .holdout import copy_groups, deal
from .inputs import as_given, as_texts, check_language
from .progress import progress_bar
from .storage import Description, Stored, Tensors

_CHUNK = 5000  # texts
_KINDS = {"language": settings.LANGUAGE.or_none(), "method": settings.METHOD}


class CountingClassifier(ClassifierMixin, Stored):
    """A baseline of `make_baselines`, with `save` and `load`, less overconfident, and fair to a rare class.

    Parameters
    ----------
    language : {"zh", "en", "mixed"}, default=None
        The language of the texts. None finds it from those that `fit` is given.
    method : {"naive Bayes", "TF-IDF"}, default="TF-IDF"
        Which baseline.
    """

    _name_in_files = "CountingClassifier"

    def __init__(self, language: str | None = None, method: str = "TF-IDF") -> None:
        self.language, self.method = language, method

    def fit(self, X: Iterable[str], y: Iterable[Any]) -> Self:
        """Train on all the texts `X`, and find a temperature by cross-validation."""
        settings.check_settings(self.get_params(), _KINDS)
        given = as_given(X, y, self.language)
        counter, model = make_baselines(given.language)[self.method]
        features = counter.fit_transform(given.texts)
        targets = np.unique(given.labels, return_inverse=True)[1]
        boosts = boosts_of(targets)
        weight, bias = _linear(model.fit(features, targets, sample_weight=boosts[targets]))
        groups = copy_groups(given.texts, targets)
        temperature, shift, boosts = _calibration(model, features, groups, targets, boosts)
        weight, bias = weight / temperature, bias / temperature + shift
        layer = self._fitted(given, boosts, torch.tensor(weight), torch.tensor(bias))
        tensors = {"weight": layer[0].numpy(), "bias": layer[1].numpy()}
        tensors |= {"idf": counter.idf_} if self.method == "TF-IDF" else {}
        self.tokens_ = counter.get_feature_names_out().tolist()
        self.tensors_ = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
        return self

    def predict_proba(self, X: Iterable[str]) -> np.ndarray:
        """[texts, classes], with the columns in the order of `classes_`."""
        check_is_fitted(self)
        texts = as_texts(X)
        check_language(texts, self.language_)
        counter = make_baselines(self.language_)[self.settings_["method"]][0]
        counter.set_params(vocabulary=self.tokens_)
        if "idf" in self.tensors_:
            counter.idf_ = self.tensors_["idf"]
        logits = np.empty((len(texts), len(self.classes_)))
        with progress_bar("fit.reading", len(texts), shown=True, delay=1) as bar:
            for start in range(0, len(texts), _CHUNK):
                features = counter.transform(texts[start : start + _CHUNK])
                logits[start : start + _CHUNK] = features @ self.tensors_["weight"].T + self.tensors_["bias"]
                bar.update(features.shape[0])
        return softmax(logits, axis=1) if texts else logits

    def predict(self, X: Iterable[str]) -> np.ndarray:
        """A label for each of the texts `X`: the likeliest, once a rare class has its boost."""
        best = self.choose(self.predict_proba(X))
        return self.classes_[best]

    def _contents(self) -> tuple[Description, Tensors]:
        return {"tokens": self.tokens_}, {name: torch.tensor(array) for name, array in self.tensors_.items()}

    def _take(self, description: Description, tensors: Tensors) -> None:
        self.tokens_ = description["tokens"]
        self.tensors_ = {name: tensor.numpy() for name, tensor in tensors.items()}
        settings.check_settings(self.settings_, _KINDS)
        self.predict([""])  # the shapes must fit


def _linear(model: Any) -> tuple[np.ndarray, np.ndarray]:
    """The weight [classes, features] and the bias that give the model's logits."""
    if hasattr(model, "feature_log_prob_"):
        return model.feature_log_prob_, model.class_log_prior_
    if len(model.classes_) == 2:  # scikit-learn keeps only the second logit's lead
        return np.vstack([0 * model.coef_, model.coef_]), np.append(0, model.intercept_)
    return model.coef_, model.intercept_


def _calibration(
    model: Any, features: Any, groups: np.ndarray, targets: np.ndarray, boosts: np.ndarray
) -> Calibration:
    """From cross-validation, or from one fold if every class is large."""
    folds, logits = deal(groups, targets, 5), np.full((len(targets), len(boosts)), np.nan)
    for fold in range(5 if np.bincount(targets).min() < 1000 else 1):
        train = folds != fold
        held = ~train & np.isin(targets, targets[train])
        if len(set(targets[train])) > 1 and held.any() and features[train].nnz:
            # A word that only the held-out texts have is one that this model could not know.
            known = features[:, features[train].getnnz(axis=0) > 0]
            known = normalize(known) if known.dtype.kind == "f" else known  # TF-IDF rows have a length of 1
            part = clone(model).fit(known[train], targets[train], sample_weight=boosts[targets[train]])
            weight, bias = _linear(part)
            found = known[held] @ weight.T + bias
            logits[held] = found.min(axis=1, keepdims=True)  # for a class that it has not met
            logits[np.ix_(held, part.classes_)] = found
    if not (tried := ~np.isnan(logits[:, 0])).any():
        return Calibration(1.0, -np.log(boosts), boosts)
    return calibrate(torch.tensor(logits[tried]), torch.tensor(targets[tried]), boosts, 0.25)
