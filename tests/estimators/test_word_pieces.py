import pytest

from attention_lessons.estimators.word_pieces import WordPieces
from helpers import (
    UNK_ID,
    Vocab,
    pieces,
)


def test_pieces():
    assert pieces("wonderful", "en") == ["wonderful", "wond ", "wonder ", " ful"]
    assert pieces("不高兴", "zh") == ["不高兴", "不 ", "兴 "]


@pytest.mark.parametrize(("language", "count"), [("en", 4), ("zh", 3)])
def test_a_short_token_has_as_many_pieces_and_none_passes_for_a_word(language, count):
    token, *parts = pieces("a", language)
    assert len(parts) + 1 == count
    assert token == "a" and "a" not in parts


def test_the_vocabulary_has_the_commonest_of_what_is_read():
    empty = WordPieces("en", 2, False, Vocab([]))
    assert empty.with_vocab_of(["b a z z z", "b c"], max_words=2).vocab.tokens[2:] == ["b", "a"]


def test_a_text_becomes_a_row_of_ids_for_each_token_that_is_read():
    featurizer = WordPieces("zh", 2, True, Vocab(["干净", "净 ", "很 "]))
    assert featurizer.encode(featurizer.tokenize("很干净！")).tolist() == [[0, 4, 4], [2, 0, 3]]
    assert featurizer.encode([]).tolist() == [[UNK_ID] * 3]
    assert featurizer.describe() == {"tokens": ["<unk>", "<pad>", "干净", "净 ", "很 "]}
