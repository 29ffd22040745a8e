"""The simple models that a neural network has to beat. Lesson 07 builds them step by step."""

from functools import partial

from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline

from .tokenization import split_characters, tokenize


def make_baselines(language: str) -> dict[str, Pipeline]:
    """Unfitted models by name. They count English words or Chinese characters, alone and in pairs."""
    split = split_characters if language == "zh" else partial(tokenize, language=language)
    features = {"tokenizer": split, "token_pattern": None, "ngram_range": (1, 2)}
    return {
        "majority": make_pipeline(DummyClassifier()),
        "naive Bayes": make_pipeline(CountVectorizer(binary=True, **features), MultinomialNB()),
        "TF-IDF": make_pipeline(
            TfidfVectorizer(sublinear_tf=True, **features), LogisticRegression(C=10, max_iter=1000)
        ),
    }
