import hashlib
import re
from itertools import combinations

import pandas as pd
import pytest

from helpers import corpora, load_imdb, load_reviews, normalize, rated_words, tokenize
from helpers.tokenization import text_key

# Published results rest on these exact splits: a change here means measuring them again.
SIZES = {"en": [5970, 852, 1704], "zh": [7732, 1106, 2199]}
DIGESTS = {"en": "7a7f06e40e836413", "zh": "d4613f4966b5bd3e"}


@pytest.fixture(scope="module", params=["en", "zh"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def split(language):
    return load_reviews(language)


def test_parts_are_tables_of_texts_and_named_labels(split):
    for part in split:
        assert list(part) == ["text", "label"]
        assert part.index.tolist() == list(range(len(part)))
        assert set(part.label) == {"good", "bad"}
        assert part.text.str.strip().str.len().min() > 0


@pytest.mark.slow
def test_each_label_is_split_70_10_20(language, monkeypatch):
    monkeypatch.setattr(corpora, "UNFIT", re.compile("^$"))  # those rows go after the cut
    split = load_reviews(language)
    totals = pd.concat(split).label.value_counts()
    for part, share in [(split.train, 0.7), (split.validation, 0.1), (split.test, 0.2)]:
        assert (part.label.value_counts() - share * totals).abs().max() <= 1


def test_no_text_is_in_two_parts_even_with_other_punctuation(split):
    keys = [{"".join(filter(str.isalnum, normalize(text))) for text in part.text} for part in split]
    assert [len(found) for found in keys] == [len(part) for part in split]
    assert not any(first & second for first, second in combinations(keys, 2))


def test_the_split_is_fixed(language, split):
    assert [len(part) for part in split] == SIZES[language]
    lines = (f"{text}\t{label}\n" for part in split for text, label in part.to_numpy())
    assert hashlib.sha256("".join(lines).encode()).hexdigest()[:16] == DIGESTS[language]


def test_no_phone_numbers_or_mail_addresses(split):
    personal = re.compile(r"\d{7,}|\d{3}[- ]\d{3,4}[- ]\d{4}|\w@\w+\.\w")
    assert [text for text in pd.concat(split).text if personal.search(normalize(text))] == []


def test_cleaning_drops_repeats_conflicts_and_phone_numbers(monkeypatch):
    rows = [
        ("房间很干净，服务也很好", "good"),
        ("房间很干净！服务也很好。", "good"),
        ("这本书的内容说不上好坏", "good"),
        ("这本书的内容说不上好坏。", "bad"),
        ("有问题请打电话１２３４５６７８", "bad"),
        ("太差", "bad"),
        ("隔音太差了，一夜没睡着", "bad"),
    ]
    monkeypatch.setattr(corpora, "raw_reviews", lambda _: pd.DataFrame(rows, columns=["text", "label"]))
    assert sorted(pd.concat(load_reviews("zh")).text) == [rows[0][0], rows[-1][0]]


def test_an_unknown_language_is_explained():
    with pytest.raises(ValueError, match="'fr'"):
        load_reviews("fr")


DROP = [
    "外地人都没素质，以后不来了。",
    "这种刁民开的店不要住。",
    "我就是讨厌外地人，楼里全是。",
    "等了三个小时，真他妈慢。",
    "我靠！开机就蓝屏。",
    "NND，空调又坏了。",
    "整本书都是狗屁道理。",
    "工号００００的客服挂了我的电话。",
    "99号服务员把汤洒了一桌。",
    "多亏王经理帮我们换了房间。",
    "总台李小姐办事很利索。",
    "有位服务员叫张某某，态度冷淡。",
]

KEEP = [
    "这本书真垃圾，翻译差劲，看得恶心。",
    "我是河南人，觉得这里的烩面很地道。",
    "住客里韩国人不少，早餐有泡菜。",
    "这是送给他妈妈的生日礼物。",
    "我靠窗坐着，能看到海。",
    "重装XP以后快多了，驱动是傻瓜式安装。",
    "菜鸟也能自己换内存。",
    "前台小姐很热情，值班经理也来问候。",
    "作者王先生把道理讲得很明白。",
    "没记住客服的工号，只好再打一次。",
    "孩子读完就想做爱心卡片。",
    "JBL音箱的声音不错。",
]


def test_abuse_profanity_and_staff_go_and_every_other_row_stays_in_its_part(monkeypatch):
    rows = pd.DataFrame(
        {"text": [f"{text}，第{n}次" for text in DROP + KEEP for n in range(2)], "label": "bad"}
    )
    monkeypatch.setattr(corpora, "raw_reviews", lambda _: rows.copy())
    cleaned = load_reviews("zh")
    monkeypatch.setattr(corpora, "UNFIT", re.compile("^$"))
    for part, whole in zip(cleaned, load_reviews("zh"), strict=True):
        assert list(part.text) == [text for text in whole.text if text.startswith(tuple(KEEP))]


def test_the_film_reviews_are_whole_short_and_apart():
    split = load_imdb()
    assert [len(part) for part in split] == [3622, 517, 1034]
    every = pd.concat(split)
    assert every.text.map(text_key).is_unique and set(every.label) == {"good", "bad"}
    assert max(len(tokenize(text, "en")) for text in every.text) == 140


def test_the_ratings_are_of_words_and_run_from_bad_to_good():
    ratings = rated_words()
    assert 7000 < len(ratings) < 7500 and all(map(str.isalpha, ratings))
    assert (
        -4
        <= min(ratings.values())
        <= ratings["worst"]
        < -2
        < 2
        < ratings["best"]
        <= max(ratings.values())
        <= 4
    )
