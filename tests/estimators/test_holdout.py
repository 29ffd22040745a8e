import numpy as np
import pytest

from attention_lessons.estimators.holdout import copy_groups, deal
from attention_lessons.estimators.holdout import split_rows as split_groups
from tests.estimators.samples import learner


def split_rows(texts, labels, seed):
    return split_groups(copy_groups(texts, labels), labels, seed)


def test_near_copies_are_one_text_but_a_signature_or_another_label_makes_none():
    end = " Sent from my phone, with kind regards from all of us"
    texts = [
        "parcel 7 came two weeks late again",
        "Parcel 8 came two weeks late again!",
        "房间很干净，服务也周到",
        "房间很干净，服务也很周到的",
    ]
    texts += ["parcel 7 came two weeks early again", "charged twice", "wrong colour"]
    assert copy_groups([text + end for text in texts], "aaaabaa").tolist() == [0, 0, 2, 2, 4, 5, 6]


def test_each_fold_gets_its_share_of_a_rare_class_and_all_the_copies_of_a_text():
    groups, labels = np.arange(60) // 2, np.arange(60) // 2 % 6 == 0
    folds = deal(groups, labels, 5)
    assert (folds[::2] == folds[1::2]).all() and np.bincount(folds[labels]).tolist() == [2] * 5


def test_a_tenth_of_each_class_is_held_out_and_the_seed_chooses_it():
    labels = np.array(["a"] * 50 + ["b"] * 20 + ["c"] * 2 + ["d"])
    texts = [f"text {row}" for row in range(len(labels))]
    train, held = split_rows(texts, labels, seed=0)
    assert labels[held].tolist() == ["a"] * 5 + ["b"] * 2 + ["c"]
    assert sorted([*train, *held]) == list(range(len(labels)))
    assert held.tolist() != split_rows(texts, labels, seed=1)[1].tolist()


def test_copies_stay_on_one_side_whatever_their_case_spacing_and_punctuation():
    texts = [form.format(n) for form in ("word {}", "WORD  {}!", "ｗｏｒｄ{}。") for n in range(40)]
    train, held = split_rows(texts, np.arange(120) % 2, seed=0)
    assert len(held) == 12 and not set(train % 40) & set(held % 40)


def test_a_text_with_two_labels_is_trained_on():
    texts, labels = [*"abcdefghij" * 2, "one", "two"], np.array([0] * 10 + [1] * 10 + [0, 0])
    assert all(split_rows(texts, labels, seed)[1].tolist() in ([20], [21]) for seed in range(10))


@pytest.mark.slow
def test_labels_that_can_only_be_memorised_score_as_chance():
    texts, labels = (
        [f"w{n}" for n in range(200)] * 4,
        np.random.default_rng(0).integers(2, size=200).tolist() * 4,
    )
    history = learner(use_pieces=False, max_epochs=4, patience=4).fit(texts, labels).history_
    assert history.train_loss.iloc[-1] < 0.1 and history.validation_accuracy.max() < 0.7


def test_a_few_texts_with_many_copies_are_all_trained_on_and_the_user_is_told():
    texts, labels = ["fine", "dull", "warm", "slow"] * 10, ["good", "bad"] * 20
    with pytest.warns(UserWarning, match="scores on the training texts"):
        assert learner().fit(texts, labels).score(texts, labels) == 1


def test_a_small_class_gives_one_text_that_has_no_copy_and_never_its_only_one():
    texts = ["twin", "twin", "single", "alone", "😀", "😞", "😞"]
    labels = np.array(["a", "a", "a", "b", "c", "c", "c"])
    assert all(split_rows(texts, labels, seed)[1].tolist() == [2, 4] for seed in range(10))
