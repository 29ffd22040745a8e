"""TransformerClassifier on the real encoders: its accuracy, and what it costs."""

from functools import partial
from importlib.util import find_spec
from itertools import cycle, islice

import numpy as np
import pandas as pd
import torch

from attention_lessons.estimators.frozen_encoder import encoding_once
from attention_lessons.estimators.hub import DEFAULTS
from helpers import TransformerClassifier, fetch_model

from .accuracy import LANGUAGES, SEEDS, Rows, counter_answers, over_seeds, paired, reviews
from .measuring import in_fresh_process, in_turn, seconds, with_peak
from .rivals import mean_states, tuned_regression


def accuracy() -> Rows:
    yield ["corpus", "rows", "counter", "regression", "Transformer", "minus counter", "minus regression"]
    for language in LANGUAGES[::-1]:
        with encoding_once():  # which changes nothing but the time
            for size in (100, 500, len(reviews(language).train)):
                yield [language, size, *_against_rivals(language, size)]


def _against_rivals(language: str, size: int) -> list[str]:
    train, validation, test = reviews(language)
    whole, ours, regressions, counted = size == len(train), [], [], []
    for seed in SEEDS:
        part = train if whole else train.sample(size, random_state=seed)
        model = TransformerClassifier(language, seed=seed, progress=False)
        model.fit(part.text, part.label, (validation.text, validation.label) if whole else None)
        ours.append(100 * (model.predict(test.text) == test.label))
        if not (whole and seed):  # the rivals have no seed
            known = pd.concat([part, validation]) if whole else part
            means, test_means = (mean_states(model.featurizer_, rows.text) for rows in (known, test))
            rival = tuned_regression(means, known.label.to_numpy(), len(known) - len(part))
            regressions.append(100 * (rival.predict(test_means) == test.label))
            counted.append(list(counter_answers(language, part).values()))
    rivals = np.array(counted)[:, np.mean(counted, axis=(0, 2)).argmax()], regressions
    gains = [paired(np.mean(ours, axis=0) - np.mean(theirs, axis=0)) for theirs in rivals]
    return [*(over_seeds(np.mean(answers, axis=1)) for answers in (*rivals, ours)), *gains]


def fine_tuning() -> Rows:
    yield ["layers tuned", "seconds", "validation accuracy"]
    train, validation, _ = reviews("en")
    for layers in (0, 2):
        model = TransformerClassifier("en", fine_tune=layers, progress=False)
        taken = seconds(partial(model.fit, train.text[:1000], train.label[:1000]))
        yield [layers, f"{taken:.0f}", f"{100 * model.score(validation.text, validation.label):.1f}"]


def encoding() -> Rows:
    yield ["corpus", "precision", "texts a second", "times its default", "times it at the same precision"]
    if not find_spec("sentence_transformers"):
        print("Skipped. It needs: pip install sentence-transformers")
        return
    from sentence_transformers import SentenceTransformer

    for language, count in [("en", 500), ("zh", 100)]:
        texts = list(reviews(language).train.text[:count])
        ours = TransformerClassifier(language)._untrained(texts, 2)[0]
        load = partial(SentenceTransformer, str(fetch_model(DEFAULTS[language])), device="cpu")
        peers = [partial(peer.encode, texts) for peer in (load(), load().to(ours.for_many.dtype))]
        *theirs, mine = in_turn(*peers, partial(mean_states, ours, texts))
        yield [language, ours.for_many.dtype, f"{count / mine:.1f}", *(f"{t / mine:.2f}" for t in theirs)]


def cost(rows: int, threads: int, joined: int) -> tuple[float, float]:
    """Seconds for `fit` on English reviews, loading included, and the peak megabytes of the whole process."""
    torch.set_num_threads(threads)
    train = reviews("en").train
    stream = cycle(train.text)
    texts, labels = [" ".join(islice(stream, joined)) for _ in range(rows)], np.resize(train.label, rows)
    return with_peak(lambda: TransformerClassifier("en", progress=False).fit(texts, labels))


def scaling() -> Rows:
    yield ["texts", "threads", "reviews in a text", "seconds", "peak MB"]
    for case in [(500, 2, 1), (2000, 1, 1), (20_000, 1, 1), (40, 1, 15), (40, 1, 150)]:
        yield [*case, *(f"{value:.0f}" for value in in_fresh_process(cost, *case))]
