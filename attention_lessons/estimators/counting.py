"""The baselines as an estimator that can be saved. Each is a linear layer on counts."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, Self

import numpy as np
import torch
from scipy.special import softmax
from sklearn.base import ClassifierMixin, clone
from sklearn.model_selection import GroupKFold
from sklearn.utils.validation import check_is_fitted

from helpers.baselines import make_baselines
from helpers.messages import say
from helpers.tokenization import text_key

from . import settings
from .inputs import as_labels, as_texts, check_language
from .progress import progress_bar
from .storage import Stored
from .temperature import FOR_COUNTS, best_temperature

_CHUNK = 5000  # texts


class CountingClassifier(ClassifierMixin, Stored):
    """A baseline of `make_baselines`, with the same labels, with `save` and `load`, and less overconfident.

    Parameters
    ----------
    language : {"zh", "en"}, default="zh"
        The language of the texts.
    method : {"naive Bayes", "TF-IDF"}, default="TF-IDF"
        Which baseline.
    """

    _name_in_files = "CountingClassifier"

    def __init__(self, language: str = "zh", method: str = "TF-IDF") -> None:
        self.language, self.method = language, method

    def fit(self, X: Iterable[str], y: Iterable[Any]) -> Self:
        """Train on all the texts `X`, and find a temperature by cross-validation."""
        counter, model = self._parts(self.get_params())
        texts = as_texts(X)
        labels = as_labels(y, len(texts))
        if len(set(labels)) < 2:
            raise ValueError(say("fit.one_class", classes=np.unique(labels).tolist()))
        check_language(texts, self.language)
        features = counter.fit_transform(texts)
        weight, bias = _linear(model.fit(features, labels))
        temperature = _temperature(model, features, texts, labels)
        tensors = {"weight": weight / temperature, "bias": bias / temperature}
        tensors |= {"idf": counter.idf_} if self.method == "TF-IDF" else {}
        self.settings_, self.classes_ = self.get_params(), model.classes_
        self.tokens_ = counter.get_feature_names_out().tolist()
        self.tensors_ = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
        return self

    def predict_proba(self, X: Iterable[str]) -> np.ndarray:
        """[texts, classes], with the columns in the order of `classes_`."""
        check_is_fitted(self)
        texts = as_texts(X)
        check_language(texts, self.settings_["language"])
        counter = self._parts(self.settings_)[0].set_params(vocabulary=self.tokens_)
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
        """The likeliest label for each of the texts `X`."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _contents(self) -> tuple[dict[str, Any], dict[str, torch.Tensor]]:
        return {"tokens": self.tokens_}, {name: torch.tensor(array) for name, array in self.tensors_.items()}

    def _take(self, description: dict[str, Any], tensors: dict[str, torch.Tensor]) -> None:
        self.tokens_ = description["tokens"]
        self.tensors_ = {name: tensor.numpy() for name, tensor in tensors.items()}
        self._parts(self.settings_)
        self.predict([""])  # the shapes must fit

    @staticmethod
    def _parts(chosen: dict[str, Any]) -> tuple[Any, Any]:
        settings.check_settings(chosen, {"language": settings.LANGUAGE, "method": settings.METHOD})
        pipeline = make_baselines(chosen["language"])[chosen["method"]]
        return pipeline[0], pipeline[1]


def _linear(model: Any) -> tuple[np.ndarray, np.ndarray]:
    """The weight [classes, features] and the bias that give the model's logits."""
    if hasattr(model, "feature_log_prob_"):
        return model.feature_log_prob_, model.class_log_prior_
    if len(model.classes_) == 2:  # scikit-learn keeps only the second logit's lead
        return np.vstack([0 * model.coef_, model.coef_]), np.append(0, model.intercept_)
    return model.coef_, model.intercept_


def _temperature(model: Any, features: Any, texts: list[str], labels: np.ndarray) -> float:
    """What to divide the logits by, for the lowest loss on texts that were held out."""
    firsts, parts = dict[str, str](), []
    copies = np.array([firsts.setdefault(text_key(text), text) for text in texts], object)
    wanted = 0 if len(firsts) < 5 else 5 if len(texts) < 2000 else 1
    for train, held in islice(GroupKFold(5).split(texts, groups=copies), wanted):
        held = held[np.isin(labels[held], labels[train])]
        if len(set(labels[train])) > 1 and len(held):
            part = clone(model).fit(features[train], labels[train])
            weight, bias = _linear(part)
            # A word that only the held-out texts have is one that this model could not know.
            seen = features[train].getnnz(axis=0) > 0
            logits = torch.tensor(features[held] @ (weight * seen).T + bias)
            parts.append((logits, torch.tensor(np.searchsorted(part.classes_, labels[held]))))
    return best_temperature(parts, FOR_COUNTS)[1] if parts else 1.0
