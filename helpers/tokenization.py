"""Text to tokens, in English and Chinese. Lesson 01 builds these."""

import re
import unicodedata
from collections.abc import Collection

import rjieba

from .messages import say

# Curly quotes become straight; zero-width spaces and byte-order marks go.
_PLAIN = str.maketrans("‘’ʼ“”", "'''\"\"", "\u200b\ufeff")
CHINESE = re.compile("[\u3400-\u9fff]")


def normalize(text: str) -> str:
    """One spelling for full-width forms, curly quotes and capitals."""
    if not isinstance(text, str):
        raise TypeError(say("text.not_text", kind=type(text).__name__))
    text = text.encode(errors="replace").decode()  # half an emoji would crash the segmenter
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).lower()


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing and punctuation."""
    plain = normalize(text)
    return re.sub(r"[\W_]", "", plain) or plain.strip()


def tokenize(text: str, language: str) -> list[str]:
    """Cut `text` into words and punctuation. `language` is "en", "zh", or "mixed" for either."""
    text = normalize(text)
    if language == "mixed":
        language = "zh" if CHINESE.search(text) else "en"
    if language == "en":
        text = re.sub(r"<br />|[;:]", " ", text.replace('"', ""))
        return re.sub(r"(['.,()!?])", r" \1 ", text).split()
    if language == "zh":
        return [word for piece in text.split() for word in rjieba.cut(piece)]
    raise ValueError(say("text.language", language=language))


def split_spaces(text: str) -> list[str]:
    """Trust the spaces that are already in `text`."""
    return normalize(text).split()


def split_characters(text: str) -> list[str]:
    """One token for each character that is not white space."""
    return [character for character in normalize(text) if not character.isspace()]


def longest_match(text: str, words: Collection[str]) -> list[str]:
    """From left to right, take the longest of `words` that fits, or else one character."""
    longest = max(map(len, words), default=1)
    tokens = []
    for piece in split_spaces(text):
        start = 0
        while start < len(piece):
            candidates = (piece[start : start + size] for size in range(longest, 1, -1))
            tokens.append(next((word for word in candidates if word in words), piece[start]))
            start += len(tokens[-1])
    return tokens
