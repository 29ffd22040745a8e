"""A pretrained model's subwords, and the whole words on which we show their weights."""

import re
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import rjieba

from helpers.tokenization import CHINESE

_STRAIGHT = str.maketrans("‘’ʼ“”", "'''\"\"")  # bert-base-chinese has no curly quotes
Span = tuple[int, int]


class Cut(NamedTuple):
    text: str  # cleaned
    ids: list[int]
    spans: list[Span]  # where each subword stands in `text`


class Subwords:
    """A `transformers` tokenizer, to which whatever a person types is plain text."""

    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer, self.unknown = tokenizer, tokenizer.unk_token_id
        self.lower = self.unknown in tokenizer.encode("Good TV", add_special_tokens=False)
        marked = tokenizer("a", return_special_tokens_mask=True)
        own = [place for place, special in enumerate(marked.special_tokens_mask) if not special]
        self.before, self.after = marked.input_ids[: own[0]], marked.input_ids[own[-1] + 1 :]  # [CLS], [SEP]

    def cut(self, texts: list[str]) -> list[Cut]:
        texts = [text.encode(errors="replace").decode().translate(_STRAIGHT) for text in texts]
        texts = [text.lower() if self.lower else text for text in texts]
        found = self.tokenizer(
            texts,
            add_special_tokens=False,
            split_special_tokens=True,
            return_offsets_mapping=True,
            verbose=False,
        )
        return [
            Cut(text, ids, spans) if text.strip() else Cut(text, [], [])
            for text, ids, spans in zip(texts, found.input_ids, found.offset_mapping, strict=True)
        ]

    def framed(self, ids: list[int]) -> list[int]:
        """`ids` between the model's marks. No ids give one unknown token."""
        return [*self.before, *(ids or [self.unknown or 0]), *self.after]


def _words(text: str, language: str) -> list[Span]:
    if language != "en" and CHINESE.search(text):
        return list(pairwise(accumulate(map(len, rjieba.cut(text)), initial=0)))
    return [found.span() for found in re.finditer(r"\w+(?:['-]\w+)*|.", text, re.DOTALL)]


def whole_words(cut: Cut, language: str) -> tuple[list[str], list[int]]:
    """The text's words, and the word of each subword. A subword that spans several words joins them."""
    word_at = [span for span in _words(cut.text, language) for _ in range(*span)]
    words: list[Span] = []
    owners = []
    for start, end in cut.spans:
        if letters := [place for place in range(start, end) if not cut.text[place].isspace()]:
            first, last = word_at[letters[0]][0], word_at[letters[-1]][1]
            if words and first < words[-1][1]:
                first = words.pop()[0]
            words.append((first, last))
        owners.append(max(len(words) - 1, 0))
    return [cut.text[start:end] for start, end in words], owners
