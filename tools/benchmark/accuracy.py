"""Test accuracy on the two corpora. Each function yields the rows of a table."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from torch import Tensor

from attention_lessons.estimators.network import PieceNetwork
from helpers import AttentionClassifier, load_reviews

from .rivals import counters

Rows = Iterator[list[object]]
SEEDS = range(5)
LANGUAGES = ("zh", "en")
reviews = cache(load_reviews)


class FinalStateNetwork(PieceNetwork):
    def from_vectors(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        states, final = self.encoder(self.dropout(vectors), lengths)
        return self.output(self.dropout(final)), states


class MeanNetwork(PieceNetwork):
    def from_vectors(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        states, _ = self.encoder(self.dropout(vectors), lengths)  # zero on padding
        return self.output(self.dropout(states.sum(dim=1) / lengths[:, None])), states


@cache
def network_answers(language: str, kind: type = PieceNetwork, **settings: Any) -> np.ndarray:
    """[seeds, test texts]: 100 where the estimator is right, with a network of this `kind`."""

    class Estimator(AttentionClassifier):
        def _network(self, vectors: Tensor, classes: int) -> PieceNetwork:
            network = super()._network(vectors, classes)
            network.__class__ = kind  # the same layers and starting values
            return network

    train, validation, test = reviews(language)
    answers = []
    for seed in SEEDS:
        model = Estimator(language, seed=seed, progress=False, **settings)
        model.fit(train.text, train.label, validation=(validation.text, validation.label))
        answers.append(model.predict(test.text) == test.label)
    return 100 * np.array(answers)


def counter_answers(language: str, rows: pd.DataFrame) -> dict[str, np.ndarray]:
    """[test texts] for each counter that is fitted on `rows`: 100 where it is right."""
    test = reviews(language).test
    fitted = {name: model.fit(rows.text, rows.label) for name, model in counters(language).items()}
    return {name: 100 * np.array(model.predict(test.text) == test.label) for name, model in fitted.items()}


def over_seeds(scores: np.ndarray) -> str:
    return f"{scores.mean():.1f} ({scores.min():.1f}–{scores.max():.1f})"


def paired(gain: np.ndarray) -> str:
    """The mean of a difference [test texts], and its 95% margin."""
    return f"{gain.mean():+.1f} ± {1.96 * gain.std() / len(gain) ** 0.5:.1f}"


def against_baselines(language: str, answers: np.ndarray) -> list[object]:
    rivals = counter_answers(language, reviews(language).train).values()
    gain = paired(answers.mean(axis=0) - max(rivals, key=np.mean))
    return [language, *(f"{rival.mean():.1f}" for rival in rivals), over_seeds(answers.mean(axis=1)), gain]


HEADER: list[object] = ["corpus", *counters("en"), "attention", "minus the strongest counter"]


def from_scratch() -> Rows:
    yield HEADER
    for language in LANGUAGES:
        yield against_baselines(language, network_answers(language))


def pretrained() -> Rows:
    yield HEADER
    yield against_baselines("en", network_answers("en", pretrained="sentence-transformers/all-MiniLM-L6-v2"))


def pooling() -> Rows:
    yield ["corpus", "final state", "mean", "attention"]
    for language in LANGUAGES:
        runs = [network_answers(language, FinalStateNetwork), network_answers(language, MeanNetwork)]
        yield [language, *(over_seeds(run.mean(axis=1)) for run in [*runs, network_answers(language)])]


def small_sets() -> Rows:
    yield ["corpus", "rows", *counters("en"), "attention"]
    for language in LANGUAGES:
        train, _, test = reviews(language)
        for size in (500, 2000):
            scores = []
            for seed in SEEDS:
                part = train.sample(size, random_state=seed)
                models = list(counters(language).values())
                models.append(AttentionClassifier(language, seed=seed, progress=False))
                fitted = (model.fit(part.text, part.label) for model in models)
                scores.append([100 * model.score(test.text, test.label) for model in fitted])
            yield [language, size, *map(over_seeds, np.transpose(scores))]
