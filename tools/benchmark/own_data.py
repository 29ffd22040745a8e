"""Files as people have them: with a rare class, or in two languages."""

import numpy as np
import pandas as pd

from helpers import CountingClassifier, TransformerClassifier, encoding_once, label_texts, language_of

from .accuracy import LANGUAGES, SEEDS, Rows, over_seeds, reviews


def rare_class() -> Rows:
    yield ["corpus", "model", "bad reviews found or doubtful", "good ones"]
    for language in LANGUAGES:
        train, _, test = reviews(language)
        good, bad = train[train.label == "good"][:1200], train[train.label == "bad"]
        for model in (CountingClassifier(language), TransformerClassifier(language, progress=False)):
            shares = []
            with encoding_once():
                for seed in SEEDS:
                    rows = pd.concat([good.sample(760, random_state=seed), bad.sample(40, random_state=seed)])
                    answers = label_texts(model.fit(rows.text, rows.label), test.text)
                    shares.append(((answers.label == "bad") | answers.doubtful).groupby(test.label).mean())
            yield [language, type(model).__name__, *map(over_seeds, 100 * np.transpose(shares))]


def two_languages() -> Rows:
    yield ["corpus", "TF-IDF on its half alone", "TF-IDF on both", "Transformer on both"]
    halves = {language: reviews(language).train.sample(500, random_state=0) for language in LANGUAGES}
    both = pd.concat(halves.values())
    kinds = (CountingClassifier, TransformerClassifier)
    models = [kind(language_of(both.text)).fit(both.text, both.label) for kind in kinds]
    for language, half in halves.items():
        alone, test = CountingClassifier(language).fit(half.text, half.label), reviews(language).test
        yield [language, *(f"{100 * model.score(test.text, test.label):.1f}" for model in [alone, *models])]
