"""What the word counters count."""

import math

import pytest

from helpers import make_baselines, pieces


def features(name, language, text):
    counter = make_baselines(language)[name][0]
    return dict(
        zip(counter.fit([text]).get_feature_names_out(), counter.transform([text]).toarray()[0], strict=True)
    )


def test_naive_bayes_counts_each_token_and_each_pair_once():
    assert features("naive Bayes", "en", "So so bad!") == dict.fromkeys(
        ["so", "bad", "!", "so so", "so bad", "bad !"], 1
    )
    assert features("naive Bayes", "zh", "不错").keys() == {"不", "错", "不 错"}


def test_tf_idf_lets_repeats_count_less_and_less():
    found = features("TF-IDF", "en", "so so so bad")
    assert found["so"] / found["bad"] == pytest.approx(1 + math.log(3))


@pytest.mark.parametrize("name", ["naive Bayes", "TF-IDF"])
def test_with_pieces_a_counter_reads_a_word_that_it_has_not_met(name):
    texts, labels, new = ["charming film", "boring film"], ["good", "bad"], ["charmingly", "boringly"]
    assert make_baselines("en", pieces)[name].fit(texts, labels).predict(new).tolist() == labels
    assert len(set(make_baselines("en")[name].fit(texts, labels).predict(new))) == 1
