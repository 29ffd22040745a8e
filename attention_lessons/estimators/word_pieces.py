"""AttentionClassifier's featurizer: each token becomes its own id and the ids of its parts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import torch
from torch import Tensor

from helpers.tokenization import CHINESE, tokenize
from helpers.vocab import UNK_ID, Vocab

from .featurizer import Reading


def pieces(token: str, language: str) -> list[str]:
    """The token, then parts that it shares with related words. A space keeps a part distinct from a word."""
    if language == "zh":
        return [token, f"{token[0]} ", f"{token[-1]} "]
    if language == "mixed" and CHINESE.match(token):  # as many parts as an English token has
        return [token, f"{token[0]} ", f"{token[-1]} ", f" {token[-2:]}"]
    return [token, f"{token[:4]} ", f"{token[:6]} ", f" {token[-3:]}"]


@dataclass(frozen=True)
class WordPieces:
    language: str
    max_length: int
    use_pieces: bool
    vocab: Vocab

    def with_vocab_of(self, texts: Iterable[str], max_words: int) -> Self:
        """A copy that knows the commonest words and pieces of what it reads of `texts`."""
        token_lists = (self.tokenize(text)[: self.max_length] for text in texts)
        in_pieces = ((piece for token in tokens for piece in self._pieces(token)) for tokens in token_lists)
        return replace(self, vocab=Vocab.build(in_pieces, max_words=max_words))

    def tokenize(self, text: str) -> list[str]:
        return tokenize(text, self.language)

    def encode(self, tokens: list[str]) -> Tensor:
        """Ids [time, pieces]. No tokens give one <unk>."""
        if not tokens:
            return torch.full((1, len(self._pieces("?"))), UNK_ID)
        return torch.tensor([self.vocab.encode(self._pieces(token)) for token in tokens[: self.max_length]])

    def encode_all(self, texts: list[str]) -> tuple[list[Tensor], int]:
        token_lists = [self.tokenize(text) for text in texts]
        cut = sum(len(tokens) > self.max_length for tokens in token_lists)
        return list(map(self.encode, token_lists)), cut

    def read(self, text: str) -> Reading:
        tokens = self.tokenize(text)
        read = tokens[: self.max_length] or [self.vocab.tokens[UNK_ID]]
        unknown, cut = [token not in self.vocab for token in read], len(tokens[self.max_length :])
        return Reading(self.encode(tokens), read, list(range(len(read))), unknown, cut)

    def describe(self) -> dict[str, Any]:
        return {"tokens": self.vocab.tokens}

    def _pieces(self, token: str) -> list[str]:
        return pieces(token, self.language) if self.use_pieces else [token]
