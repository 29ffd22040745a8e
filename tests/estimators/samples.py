"""Texts that a tiny estimator learns in a moment."""

import random

from helpers import AttentionClassifier

FILLER = ["the", "film", "was", "a", "very", "plot", "and", "cast"]
KEYWORDS = {"good": "superb", "bad": "awful", "mixed": "okay"}


def planted(rows, classes=2, seed=0):
    """Texts of filler, each with one keyword that decides its label."""
    generator, labels, texts = random.Random(seed), [list(KEYWORDS)[i % classes] for i in range(rows)], []
    for label in labels:
        words = generator.choices(FILLER, k=generator.randint(1, 5))
        words.insert(generator.randint(0, len(words)), KEYWORDS[label])
        texts.append(" ".join(words))
    return texts, labels


TEXTS, LABELS = planted(60)
OPPOSITE = ["bad" if label == "good" else "good" for label in LABELS]


def tiny(**changes):
    small = {"embedding_dim": 8, "hidden_dim": 6, "max_epochs": 2, "learning_rate": 0.03, "progress": False}
    return AttentionClassifier(**{"language": "en"} | small | changes)


def learner(**changes):
    return tiny(**{"max_epochs": 8, "dropout": 0.0, "word_dropout": 0.0, "noise": 0.0} | changes)


def interrupt_at(last):
    def callback(step):
        if step == last:
            raise KeyboardInterrupt

    return callback
