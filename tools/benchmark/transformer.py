"""TransformerClassifier on the real encoders: its accuracy, and what it costs."""

import statistics
from functools import partial
from importlib.util import find_spec
from itertools import cycle, islice

import numpy as np
import psutil
import torch

from attention_lessons.estimators.featurizer import in_chunks
from attention_lessons.estimators.frozen_encoder import FrozenEncoder, encoding_once
from attention_lessons.estimators.hub import DEFAULTS
from helpers import TransformerClassifier, fetch_model, make_baselines

from .accuracy import LANGUAGES, SEEDS, Rows, over_seeds, paired, reviews
from .memory import megabytes
from .speed import in_fresh_process, seconds


def accuracy() -> Rows:
    with encoding_once():  # which changes nothing but the time
        yield from _accuracy()


def _accuracy() -> Rows:
    yield ["corpus", "rows", "baseline chosen on validation data", "Transformer", "difference"]
    for language in LANGUAGES[::-1]:
        train, validation, test = reviews(language)
        for size in (len(train), 500, 100):
            ours, theirs = [], []
            for seed in SEEDS:
                whole = size == len(train)
                part = train if whole else train.sample(size, random_state=seed)
                model = TransformerClassifier(language, seed=seed, progress=False)
                model.fit(part.text, part.label, (validation.text, validation.label) if whole else None)
                rivals = [rival.fit(part.text, part.label) for rival in make_baselines(language).values()]
                best = max(rivals, key=lambda rival: rival.score(validation.text, validation.label))
                ours.append(100 * (model.predict(test.text) == test.label))
                theirs.append(100 * (best.predict(test.text) == test.label))
            scores = [over_seeds(np.mean(answers, axis=1)) for answers in (theirs, ours)]
            yield [language, size, *scores, paired(np.mean(ours, axis=0) - np.mean(theirs, axis=0))]


def fine_tuning() -> Rows:
    yield ["layers tuned", "seconds", "validation accuracy"]
    train, validation, _ = reviews("en")
    for layers in (0, 2):
        model = TransformerClassifier("en", fine_tune=layers, progress=False)
        taken = seconds(partial(model.fit, train.text[:1000], train.label[:1000]))
        yield [layers, f"{taken:.0f}", f"{100 * model.score(validation.text, validation.label):.1f}"]


def encoding() -> Rows:
    yield ["corpus", "ours, texts a second", "sentence-transformers", "times as fast"]
    if not find_spec("sentence_transformers"):
        print("Skipped. It needs: pip install sentence-transformers")
        return
    from sentence_transformers import SentenceTransformer

    for language, count in [("en", 500), ("zh", 100)]:
        texts = list(reviews(language).train.text[:count])
        ours = FrozenEncoder(DEFAULTS[language], None, language, 200)
        peer = SentenceTransformer(str(fetch_model(DEFAULTS[language])), device="cpu")
        turns = [
            (seconds(partial(list, in_chunks(ours, texts, False))), seconds(partial(peer.encode, texts)))
            for _ in range(3)
        ]
        mine, its = map(statistics.median, zip(*turns, strict=True))
        yield [language, f"{count / mine:.1f}", f"{count / its:.1f}", f"{its / mine:.2f}"]


def cost(rows: int, threads: int) -> tuple[float, float]:
    """Seconds for `fit` on English reviews, loading included, and the peak megabytes of the whole process."""
    torch.set_num_threads(threads)
    train = reviews("en").train
    texts, labels = (list(islice(cycle(column), rows)) for column in (train.text, train.label))
    with megabytes(lambda: [psutil.Process()]) as samples:
        taken = seconds(lambda: TransformerClassifier("en", progress=False).fit(texts, labels))
    return taken, max(samples)


def scaling() -> Rows:
    yield ["texts", "threads", "seconds", "peak MB"]
    for rows, threads in [(500, 2), (2000, 1), (20_000, 1)]:
        yield [rows, threads, *(f"{value:.0f}" for value in in_fresh_process(cost, rows, threads))]
