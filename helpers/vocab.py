"""Lesson 01: tokens to ids, and back."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self, SupportsInt

from .messages import say

UNK_ID, PAD_ID = 0, 1
_SPECIAL = ("<unk>", "<pad>")


def build_vocab(token_lists: list[list[str]]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for tokens in token_lists:
        counts.update(tokens)
    words = sorted(counts, key=lambda word: (-counts[word], word))
    return {token: index for index, token in enumerate(["<unk>", "<pad>", *words])}


def encode(tokens: list[str], token_ids: dict[str, int]) -> list[int]:
    if not tokens:
        return [0]
    return [token_ids.get(token, 0) for token in tokens]


class Vocab:
    """The two functions above as one object. `<unk>` is 0, `<pad>` is 1, and `words` follow as given."""

    def __init__(self, words: Iterable[str]) -> None:
        self.tokens = list(dict.fromkeys([*_SPECIAL, *words]))
        # A "<pad>" that someone typed is an unknown word, not padding.
        self._ids = {token: index for index, token in enumerate(self.tokens) if index > PAD_ID}

    @classmethod
    def build(
        cls, token_lists: Iterable[Iterable[str]], min_count: int = 1, max_words: int | None = None
    ) -> Self:
        """Order by falling count, ties in code-point order."""
        counts = Counter(token for tokens in token_lists for token in _not_a_string(tokens))
        words = [word for word in sorted(counts) if counts[word] >= min_count and word not in _SPECIAL]
        words.sort(key=lambda word: -counts[word])
        return cls(words[:max_words])

    def encode(self, tokens: Iterable[str]) -> list[int]:
        """The ids of `tokens`. No tokens give one `<unk>`, since a model needs something to read."""
        return encode(list(_not_a_string(tokens)), self._ids)

    def decode(self, ids: Iterable[SupportsInt]) -> list[str]:
        indices = [int(index) for index in ids]
        if outside := [index for index in indices if not 0 <= index < len(self)]:
            raise IndexError(say("text.bad_id", id=outside[0], last=len(self) - 1))
        return [self.tokens[index] for index in indices]

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[str]:
        return iter(self.tokens)

    def __contains__(self, token: object) -> bool:
        """Whether `token` is a known word."""
        return token in self._ids


def _not_a_string(tokens: Iterable[str]) -> Iterable[str]:
    if isinstance(tokens, str):
        raise TypeError(say("text.not_tokens"))
    return tokens
