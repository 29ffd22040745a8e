"""Exercises on tokens and texts."""

from collections import Counter
from collections.abc import Collection

from ..tokenization import longest_match
from ..vocab import Vocab
from ._judge import exercise

_VOCAB = Vocab(["a", "bad", "day", "good"])


@exercise(
    lambda: [
        (text.split(), _VOCAB) for text in ["a very very bad day", "good day", "no no no good", "hm", ""]
    ],
    distinct=lambda tokens, vocab: unknown_rate(set(tokens), vocab),
    known=lambda tokens, vocab: 1 - unknown_rate(tokens, vocab) if tokens else 0.0,
    count=lambda tokens, vocab: sum(token not in vocab for token in tokens),
    empty=lambda tokens, vocab: sum(token not in vocab for token in tokens) / len(tokens),
    empty_encoded=lambda tokens, vocab: unknown_rate(tokens, vocab) if tokens else 1.0,
)
def unknown_rate(tokens: list[str], vocab: Vocab) -> float:
    return sum(token not in vocab for token in tokens) / max(len(tokens), 1)


@exercise(
    lambda: [
        ("研究生命起源", {"研究", "研究生", "生命", "起源"}),
        ("我不高兴", {"我", "高兴", "不高兴"}),
        ("她爱猫", {"她", "爱"}),
        ("", {"我"}),
    ],
    forward=longest_match,
    order=lambda text, words: backward_match(text, words)[::-1],
    shortest=lambda text, words: list(text),
)
def backward_match(text: str, words: Collection[str]) -> list[str]:
    return [token[::-1] for token in longest_match(text[::-1], {word[::-1] for word in words})][::-1]


_SENTENCES = [text.split() for text in ["so so so bad", "bad day", "good day", "a bad day", "good luck"]]


@exercise(
    lambda: [(_SENTENCES, 2), (_SENTENCES, 3), (_SENTENCES[:2], 1), ([], 1)],
    occurrences=lambda lists, least: common_words([[token] for tokens in lists for token in tokens], least),
    strict=lambda lists, least: common_words(lists, least + 1),
)
def common_words(token_lists: list[list[str]], at_least: int) -> list[str]:
    counts = Counter(token for tokens in token_lists for token in set(tokens))
    return sorted(word for word, count in counts.items() if count >= at_least)


@exercise(
    lambda: [
        (["Great film", "so dull"], ["great  film", "Fine", "so dull", "Not so dull"]),
        (["很 好", "太差了"], ["很好", "还 行", "太差了"]),
        ([], ["Kept as it is"]),
    ],
    exact=lambda train, test: [text for text in test if text not in train],
    opposite=lambda train, test: [text for text in test if text not in without_leaks(train, test)],
    rewritten=lambda train, test: ["".join(text.lower().split()) for text in without_leaks(train, test)],
)
def without_leaks(train: list[str], test: list[str]) -> list[str]:
    seen = {"".join(text.lower().split()) for text in train}
    return [text for text in test if "".join(text.lower().split()) not in seen]


def _best_first(scores: list[float]) -> list[int]:
    return sorted(range(len(scores)), key=lambda position: -scores[position])


@exercise(
    lambda: [
        (["not", "a", "bad", "film"], [0.3, 0.05, 0.5, 0.15], 2),
        (["so", "so", "good"], [0.1, 0.2, 0.7], 2),
        (["dull", "plot"], [0.4, 0.6], 5),
    ],
    order=lambda tokens, scores, k: [tokens[i] for i in _best_first(scores)[:k]],
    lowest=lambda tokens, scores, k: keep_top(tokens, [-score for score in scores], k),
    by_word=lambda tokens, scores, k: [token for token in tokens if token in keep_top(tokens, scores, k)],
)
def keep_top(tokens: list[str], scores: list[float], k: int) -> list[str]:
    return [tokens[i] for i in sorted(_best_first(scores)[:k])]


@exercise(
    lambda: [
        (["ok", "late", "ok", "cold", "late"], ["good", "bad", "bad", "bad", "bad"]),
        (["b", "b", "a", "a", "a"], [1, 2, 0, 1, 2]),
        (["x", "y"], ["good", "bad"]),
    ],
    repeats=lambda texts, labels: conflicts(texts, list(range(len(texts)))),
    twice=lambda texts, labels: sorted(text for text in texts if text in conflicts(texts, labels)),
)
def conflicts(texts: list[str], labels: list[object]) -> list[str]:
    counts = Counter(text for text, _ in set(zip(texts, labels, strict=True)))
    return sorted(text for text, count in counts.items() if count > 1)
