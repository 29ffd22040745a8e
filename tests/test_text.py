import pytest
import torch
from hypothesis import example, given, settings
from hypothesis import strategies as st

from helpers import (
    CHINESE_SET,
    ENGLISH_SET,
    PAD_ID,
    UNK_ID,
    Vocab,
    longest_match,
    normalize,
    pieces,
    split_characters,
    split_spaces,
    tokenize,
)

QUICK = settings(max_examples=100, derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Good LUCK", "good luck"),
        ("a'b.c,d(e)f!g?h", "a ' b . c , d ( e ) f ! g ? h"),
        ("wait...", "wait . . ."),
        ('say "hi" un"real', "say hi unreal"),
        ("a;b:c<br />d<BR />e", "a b c d e"),
        (" a\tb\nc\u00a0d ", "a b c d"),
        ("well-made $5 and/or <b>x</b>", "well-made $5 and/or <b>x</b>"),
        ("It’s ‘ok’ “really”", "it ' s ' ok ' really"),
        ("ＧＯＯＤ，\u3000ｌｕｃｋ！１２", "good , luck ! 12"),
        ("\ufeffgo\u200bod 😀", "good 😀"),
    ],
)
def test_english_rules(text, tokens):
    assert tokenize(text, "en") == tokens.split(" ")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("她喜欢篮球", "她 喜欢 篮球"),
        ("她 不高兴", "她 不 高兴"),
        ("喜 欢", "喜 欢"),
        ("喜欢ＮＢＡ！\u3000😀", "喜欢 nba ! 😀"),
    ],
)
def test_chinese_is_segmented(text, tokens):
    assert tokenize(text, "zh") == tokens.split(" ")


@QUICK
@given(st.text() | st.text("我喜欢篮球 \t\r\n\u3000\u00a0\u200b\x85，a1"))
@example("好\ud83d")  # half an emoji
@example("好¨好")  # normalises to a space and an accent
def test_chinese_tokens_hold_everything_but_the_spaces(text):
    tokens = tokenize(text, "zh")
    assert all(token.split() == [token] for token in tokens)
    assert "".join(tokens) == "".join(normalize(text).split())


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("text", ["", " \n\u3000\u200b"])
def test_a_blank_text_has_no_tokens(text, language):
    assert tokenize(text, language) == []


def test_tokenize_names_what_is_wrong():
    with pytest.raises(ValueError, match=r"'fr'.*\"en\" or \"zh\""):
        tokenize("bonjour", "fr")
    with pytest.raises(TypeError, match="got float"):
        tokenize(float("nan"), "en")


def test_splitting_by_spaces_and_by_characters():
    assert split_spaces("她\u3000不高兴 ＯＫ") == ["她", "不高兴", "ok"]
    assert split_characters("她\u3000不高兴 ＯＫ") == ["她", "不", "高", "兴", "o", "k"]


@pytest.mark.parametrize(
    ("text", "words", "tokens"),
    [
        ("她不高兴", {"不", "不高", "高兴", "不高兴"}, ["她", "不高兴"]),
        ("研究生命", {"研究", "研究生", "生命"}, ["研究生", "命"]),
        ("不 高兴", {"不高兴", "高兴"}, ["不", "高兴"]),
        ("高兴", set(), ["高", "兴"]),
        ("", {"高兴"}, []),
    ],
)
def test_longest_match(text, words, tokens):
    assert longest_match(text, words) == tokens


def test_longest_match_restores_the_spaces_of_the_chinese_set():
    vocab = Vocab.build(map(split_spaces, CHINESE_SET.sentences))
    restored = [" ".join(longest_match(text.replace(" ", ""), vocab)) for text in CHINESE_SET.sentences]
    assert restored == CHINESE_SET.sentences


def test_pieces():
    assert pieces("wonderful", "en") == ["wonderful", "wond ", "wonder ", " ful"]
    assert pieces("不高兴", "zh") == ["不高兴", "不 ", "兴 "]


@pytest.mark.parametrize(("language", "count"), [("en", 4), ("zh", 3)])
def test_a_short_token_has_as_many_pieces_and_none_passes_for_a_word(language, count):
    token, *parts = pieces("a", language)
    assert len(parts) + 1 == count
    assert token == "a" and "a" not in parts


def test_the_english_set_gets_the_recipes_ids():
    token_lists = [tokenize(text, "en") for text in ENGLISH_SET.sentences]
    vocab = Vocab.build(token_lists)
    expected = [[12, 10, 6], [8, 11], [9, 5, 13], [15, 17], [16, 2, 3, 4], [14, 2, 3, 7]]
    assert [vocab.encode(tokens) for tokens in token_lists] == expected
    assert len(vocab) == 18
    assert vocab.encode(["i", "feel", "sick"]) == [9, 0, 13]


def test_order_is_by_falling_count_then_code_point():
    token_lists = [["我", "b", "z"], ["z", "a", "B", "他"]]
    expected = ["<unk>", "<pad>", "z", "B", "a", "b", "他", "我"]
    assert list(Vocab.build(token_lists)) == list(Vocab.build(reversed(token_lists))) == expected
    assert (UNK_ID, PAD_ID) == (0, 1)


def test_rare_words_can_be_left_out():
    token_lists = [list("aaabbcd")]
    assert Vocab.build(token_lists, min_count=2).tokens[2:] == ["a", "b"]
    assert Vocab.build(token_lists, max_words=3).tokens[2:] == ["a", "b", "c"]


def test_a_typed_pad_is_an_unknown_word():
    vocab = Vocab.build([["<pad>", "<pad>", "<unk>", "a"]], max_words=1)
    assert vocab.tokens == ["<unk>", "<pad>", "a"]
    assert vocab.encode(tokenize("<pad> <unk> a", "en")) == [UNK_ID, UNK_ID, 2]
    assert "<pad>" not in vocab and "a" in vocab


def test_no_tokens_become_one_unknown():
    assert Vocab.build([["a"], []]).encode([]) == [UNK_ID]


def test_decode_takes_tensors_and_refuses_ids_outside():
    vocab = Vocab(["a", "b"])
    assert vocab.decode(torch.tensor([3, 2, 0, 1])) == ["b", "a", "<unk>", "<pad>"]
    for index in (-1, 4):
        with pytest.raises(IndexError, match=f"no id {index}.*0 to 3"):
            vocab.decode([index])


def test_a_string_in_place_of_tokens_is_refused():
    with pytest.raises(TypeError, match="Tokenize it first"):
        Vocab.build(["good luck"])
    with pytest.raises(TypeError, match="Tokenize it first"):
        Vocab(["good"]).encode("good")


def test_the_chinese_set_is_the_recipes():
    groups = [
        (1, "我 爱 你 · 他 爱 我 · 她 喜欢 篮球 · 她 喜欢 他"),
        (0, "我 讨厌 你 · 他 讨厌 我 · 我 对不起 你"),
        (1, "我 很高兴 · 他 很高兴 · 你 很高兴"),
        (0, "我 不高兴 · 他 不高兴 · 她 不高兴"),
    ]
    expected = [(text, label) for label, texts in groups for text in texts.split(" · ")]
    assert list(zip(CHINESE_SET.sentences, CHINESE_SET.labels, strict=True)) == expected
    assert CHINESE_SET.label_names == ["bad", "good"]


def test_the_english_set_is_the_recipes():
    assert list(zip(ENGLISH_SET.sentences, ENGLISH_SET.labels, strict=True)) == [
        ("shopping is fun", 0),
        ("good luck", 0),
        ("i fill sick", 1),
        ("thank you", 0),
        ("what a bad day", 1),
        ("such a bad girl", 1),
    ]
    assert ENGLISH_SET.label_names == ["good", "bad"]
