"""A mistyped label costs its own rows and no more, and a real class is not taken for one."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone

import helpers
from attention_lessons.strays import find_strays, tell_of
from helpers import CountingClassifier, DoubtfulLabelWarning, TransformerClassifier
from tests.estimators.samples import LABELS, TEXTS, learner, planted, tiny


@pytest.fixture(params=["TF-IDF", "naive Bayes", "BiLSTM", "Transformer"])
def model(request, encoder):
    networks = {"BiLSTM": tiny(), "Transformer": TransformerClassifier("en", encoder, max_epochs=2)}
    return networks.get(request.param, CountingClassifier(method=request.param))


@pytest.mark.slow
@pytest.mark.parametrize(("names", "slips"), [(["bad", "good"], ["Bad", "god"]), ([1, 2], [0, 22])])
def test_the_model_is_that_of_the_other_rows_and_the_slips_are_named(model, tmp_path, names, slips):
    labels = [names[label == "good"] for label in LABELS]
    clean = clone(model).fit(TEXTS, labels)
    with pytest.warns(
        DoubtfulLabelWarning, match=rf"{slips[1]!r} in row\(s\) 61 should probably be {names[1]!r}"
    ):
        model.fit([*TEXTS, "awful", "superb"], [*labels, *slips]).save(tmp_path / "saved")
    for found in (model, helpers.load_model(tmp_path / "saved")):
        assert found.strays_ == slips and found.classes_.tolist() == sorted(names + slips)
        probabilities = found.predict_proba(TEXTS)[:, np.isin(found.classes_, names)]
        assert_allclose(probabilities, clean.predict_proba(TEXTS), atol=1e-6)
        assert found.predict(TEXTS).tolist() == clean.predict(TEXTS).tolist()
    assert model.fit(TEXTS, labels).strays_ == []


def test_a_stray_in_the_validation_rows_is_left_out_too():
    with pytest.warns(DoubtfulLabelWarning):
        dirty = tiny().fit([*TEXTS, "a"], [*LABELS, "god"], (["a", *TEXTS], ["god", *LABELS]))
    assert dirty.history_.equals(tiny().fit(TEXTS, LABELS, (TEXTS, LABELS)).history_)


@pytest.fixture(scope="module")
def reviews():
    return helpers.load_reviews("zh").train.sample(3000, random_state=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "slips"),
    [
        (300, ["god"] * 2),
        (300, ["god"] * 6),
        (100, ["Good", "goood"]),
        (3000, ["god"] * 30),
        (3000, ["好"] * 30),
    ],
)
def test_slips_in_real_reviews_are_found(reviews, rows, slips):
    labels = reviews.label[:rows].to_numpy(object, copy=True)
    labels[np.flatnonzero(labels == "good")[: len(slips)]] = slips
    assert find_strays(reviews.text[:rows], labels) == dict.fromkeys(slips, "good")


@pytest.mark.slow
@pytest.mark.parametrize(
    "sizes",
    [[760, 40], [990, 3], [162, 162, 12], [380, 380, 40], [3, 3, 2], [6, 4, 1], [300, 200, *[5] * 12]],
    ids=str,
)
def test_rare_tiny_and_long_tailed_classes_stand_even_if_their_texts_show_nothing(reviews, sizes):
    labels = np.repeat([f"{number} stars" for number in range(len(sizes))], sizes)
    assert not find_strays(reviews.text[: len(labels)], labels)


def test_one_row_in_a_hundred_is_a_class_if_its_texts_are_its_own_even_under_a_similar_name():
    texts, labels = planted(2000)
    own = [f"refund my order {number}" for number in range(20)]
    assert not find_strays(texts + own, labels + ["sad"] * 20)


def test_a_few_rows_a_class_are_learned_in_silence():
    texts, labels = planted(9, classes=3)
    with warnings.catch_warnings(action="error"):
        for model in (CountingClassifier(), learner(max_epochs=20)):
            assert model.fit(texts, labels).score(texts, labels) == 1


def test_each_of_many_slips_gets_its_own_guess_and_the_message_stays_short():
    texts, labels = planted(2300)
    slips = {f"x{row}": labels[row] for row in range(2000, 2300)}
    labels[2000:] = slips
    assert find_strays(texts, labels) == slips
    assert tell_of(slips, labels, range(2300)).count("should probably") == 20
