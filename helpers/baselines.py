"""The simple models that a neural network has to beat. Lesson 07 builds them step by step."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline, make_union

from .tokenization import CHINESE, split_characters, tokenize


def make_baselines(
    language: str, pieces: Callable[[str, str], list[str]] | None = None
) -> dict[str, Pipeline]:
    """Unfitted models by name. They count English words or Chinese characters, alone and in pairs.

    They also count what `pieces(word, language)` makes of each word, if that is given.
    """
    split = partial(_counted, language)

    def counter(kind: Callable) -> Any:
        plain = kind(tokenizer=split, token_pattern=None, ngram_range=(1, 2))
        return make_union(plain, kind(analyzer=partial(_in_pieces, pieces, language))) if pieces else plain

    return {
        "majority": make_pipeline(DummyClassifier()),
        "naive Bayes": make_pipeline(counter(partial(CountVectorizer, binary=True)), MultinomialNB()),
        "TF-IDF": make_pipeline(
            counter(partial(TfidfVectorizer, sublinear_tf=True)), LogisticRegression(C=10, max_iter=1000)
        ),
    }


def _counted(language: str, text: str) -> list[str]:
    is_chinese = language == "zh" or (language == "mixed" and CHINESE.search(text))
    return split_characters(text) if is_chinese else tokenize(text, language)


def _in_pieces(pieces: Callable[[str, str], list[str]], language: str, text: str) -> list[str]:
    return [piece for token in tokenize(text, language) for piece in pieces(token, language)]
