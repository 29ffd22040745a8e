import random

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import cross_val_score
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from attention_lessons.estimators import base
from helpers import AttentionClassifier, AttentionNetwork, TextCutWarning, tokenize
from tests.estimators.samples import (
    FILLER,
    KEYWORDS,
    LABELS,
    OPPOSITE,
    TEXTS,
    interrupt_at,
    learner,
    planted,
    tiny,
)

pytestmark = pytest.mark.filterwarnings("error::helpers.TextCutWarning")

QUICK = settings(max_examples=25, derandomize=True, database=None, deadline=None)


@pytest.fixture(scope="module", params=["lstm", "gru"])
def model(request):
    return learner(cell=request.param).fit(*planted(150, classes=3))


def test_it_learns_three_classes(model):
    texts, labels = planted(90, classes=3, seed=1)
    assert model.classes_.tolist() == ["bad", "good", "mixed"]
    assert model.score(texts, labels) > 0.95
    probabilities = model.predict_proba(texts)
    assert probabilities.shape == (90, 3)
    assert_allclose(probabilities.sum(axis=1), 1)
    assert_array_equal(model.classes_[probabilities.argmax(axis=1)], model.predict(texts))


@pytest.mark.slow
def test_the_defaults_learn_unspaced_chinese():
    things = ["房间", "服务", "早餐", "位置", "环境", "价格", "电池", "屏幕", "物流", "包装"]
    texts = [f"{a}和{b}都{word}" for a in things for b in things for word in ("不错", "糟糕")]
    model = AttentionClassifier(max_epochs=5, progress=False).fit(texts, ["好", "差"] * 100)
    assert model.predict(["早餐不错", "屏幕糟糕"]).tolist() == ["好", "差"]
    assert model.attend("早餐不错")[0] == ["早餐", "不错"]


def test_it_is_the_lessons_network_with_the_chosen_cell(model):
    assert isinstance(model.network_, AttentionNetwork)
    assert isinstance(model.network_.encoder.forward_rnn, {"lstm": nn.LSTM, "gru": nn.GRU}[model.cell])


def test_attend_and_inspect_agree_with_predict(model):
    text = "The film was SUPERB, zzz"
    tokens, weights = model.attend(text)
    assert tokens == ["the", "film", "was", "superb", ",", "zzz"]
    assert weights.shape == (6,) and weights.sum() == pytest.approx(1)
    prediction = model.inspect(text)
    assert prediction.unknown == [False] * 4 + [True] * 2
    assert prediction.label == model.predict([text])[0]
    assert_allclose(list(prediction.probabilities.values()), model.predict_proba([text])[0], atol=1e-5)


SENTENCES = st.lists(st.sampled_from([*FILLER, *KEYWORDS.values(), "zzz"]), max_size=15).map(" ".join)


@QUICK
@given(texts=st.lists(SENTENCES, min_size=2, max_size=6))
def test_batch_mates_do_not_matter(model, texts):
    alone = np.vstack([model.predict_proba([text]) for text in texts])
    assert_allclose(np.log(model.predict_proba(texts)), np.log(alone), atol=1e-4)


@QUICK
@given(text=SENTENCES, extra=st.integers(1, 20), filling=st.integers(0, 10))
def test_neither_the_amount_nor_the_content_of_padding_matters(model, text, extra, filling):
    ids = model.encode(tokenize(text, "en"))
    padded = nn.functional.pad(ids, (0, 0, 0, extra), value=filling)
    logits, weights = model.network_(padded[None], torch.tensor([len(ids)]))
    assert_allclose(logits.detach().log_softmax(dim=1), np.log(model.predict_proba([text])), atol=1e-4)
    assert not weights[0, len(ids) :].any()


def test_many_texts_come_back_in_their_order(model):
    texts, _ = planted(300, classes=3, seed=2)
    rows = [model.encode(text.split()) for text in texts]
    logits, _ = model.network_(pad_sequence(rows, batch_first=True), torch.tensor([len(row) for row in rows]))
    assert_allclose(model.predict_proba(texts), logits.detach().softmax(dim=1), atol=1e-5)


@pytest.mark.filterwarnings("ignore::helpers.LanguageWarning")
@pytest.mark.parametrize("text", ["", " \n", "zzz qqq", "😀", "你好", "<pad>", "\ud83d"], ids=range(7))
def test_blank_and_unknown_texts_get_finite_predictions(model, text):
    assert model.predict_proba([text]).sum() == pytest.approx(1)
    tokens, weights = model.attend(text)
    assert len(tokens) == len(weights) and weights.sum() == pytest.approx(1)


def test_no_texts_give_no_predictions(model):
    assert model.predict_proba([]).shape == (0, 3)
    assert model.predict([]).shape == (0,)


@pytest.mark.parametrize("use_pieces", [True, False])
def test_blank_texts_can_be_trained_on(use_pieces):
    model = tiny(use_pieces=use_pieces).fit([*TEXTS, "", " "], [*LABELS, "good", "bad"])
    assert np.isfinite(model.history_.to_numpy()).all()


def test_pieces_carry_over_to_a_word_never_seen(model):
    assert model.predict(["the superbly", "the awfully"]).tolist() == ["good", "bad"]
    whole_words = tiny(use_pieces=False).fit(TEXTS, LABELS)
    assert_array_equal(whole_words.predict_proba(["superbly"]), whole_words.predict_proba(["awfully"]))


def test_overlong_texts_are_cut_and_the_user_is_told():
    with pytest.warns(TextCutWarning, match="1 of 61 texts.*max_length=6"):
        model = tiny(max_length=6).fit([*TEXTS, "the " * 6 + "beyond"], [*LABELS, "good"])
    assert "beyond" not in model.vocab_
    start = "the film was a very superb"
    with pytest.warns(TextCutWarning, match="1 of 2 texts"):
        probabilities = model.predict_proba([start, start + " awful" * 20_000])
    assert_allclose(probabilities[0], probabilities[1], atol=1e-6)
    with pytest.warns(TextCutWarning):
        assert model.attend(start + " awful")[0] == start.split()
    assert model.inspect(start + " awful awful").cut == 2


@pytest.mark.slow
@pytest.mark.parametrize("names", [(7, -1), (True, False), ("10", "9"), ("好", "差"), (1.0, 0.0)])
def test_labels_come_back_as_they_were_given(names):
    labels = [names[label == "bad"] for label in LABELS]
    predicted = learner().fit(TEXTS, labels).predict(["the superb", "the awful"]).tolist()
    assert predicted == list(names)
    assert type(predicted[0]) is type(names[0])


def shuffled_index(values, **options):
    return pd.Series(values, index=random.Random(0).sample(range(len(values)), len(values)), **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    "container",
    [tuple, iter, np.array, shuffled_index, lambda values: shuffled_index(values, dtype="category")],
    ids=["tuple", "iterator", "array", "series", "categorical"],
)
def test_any_container_gives_what_a_list_gives(container):
    model = tiny().fit(container(TEXTS), container(LABELS))
    assert_array_equal(model.predict_proba(container(TEXTS)), tiny().fit(TEXTS, LABELS).predict_proba(TEXTS))


def test_held_out_rows_are_learned_in_the_end_if_rows_are_few_but_given_ones_never(monkeypatch):
    texts = [f"{text} row{row}" for row, text in enumerate(TEXTS)]
    assert learner().fit([*texts[:30], "rare one", "other two"], [*LABELS[:30], "x", "x"]).predict(
        ["rare one", "other two"]
    ).tolist() == ["x", "x"]  # one of the two was held out
    assert "unseen" not in tiny().fit(texts, LABELS, validation=(["unseen"], ["good"])).vocab_
    monkeypatch.setattr(base, "FEW_ROWS", 59)
    many = tiny().fit(texts, LABELS)
    assert sum(f"row{row}" in many.vocab_ for row in range(60)) in (54, 55)  # near copies count once


def test_few_rows_get_a_long_start_and_then_a_second_run_of_the_same_length(after_each_step):
    texts, steps = [f"row{row}" for row in range(250)], []  # nothing here carries over to other rows
    after_each_step(steps.append)
    history = tiny(max_epochs=40, batch_size=250, use_pieces=False).fit(texts, [0, 1] * 125).history_
    assert 24 + 3 <= len(history) < 40 and len(steps) == len(history) + 3 * (
        len(history) - 3
    )  # all, and two folds
    assert len(tiny(max_epochs=40, patience=1, use_pieces=False).fit(texts, [0, 1] * 125).history_) < 10


def test_an_interrupt_in_the_second_run_keeps_the_model_of_the_first(after_each_step):
    after_each_step(interrupt_at(9))
    with pytest.warns(UserWarning, match="interrupted after 8"):
        assert learner(batch_size=60, learning_rate=0.1).fit(TEXTS, LABELS).score(TEXTS, LABELS) > 0.9


def test_the_history_describes_the_model_that_is_kept():
    texts, labels = planted(20, seed=1)
    model = learner(max_epochs=3).fit(TEXTS, LABELS, validation=(texts, labels))
    history = model.history_
    assert list(history) == ["epoch", "train_loss", "validation_loss", "validation_accuracy"]
    assert history.epoch.tolist() == [1, 2, 3]
    assert history.train_loss.iloc[-1] < history.train_loss.iloc[0]
    best = history.loc[history.validation_loss.idxmin()]
    right = model.predict_proba(texts)[range(20), np.searchsorted(model.classes_, labels)]
    assert -np.log(right).mean() == pytest.approx(best.validation_loss, abs=2e-4)
    assert model.score(texts, labels) == pytest.approx(best.validation_accuracy)


def fit_against_validation(**changes):
    """Validation labels are the opposite of the training labels, so more training only does harm."""
    return learner(**changes).fit(TEXTS, LABELS, validation=(TEXTS, OPPOSITE))


def test_early_stopping_waits_for_patience_and_keeps_the_best_epoch():
    model = fit_against_validation(max_epochs=30, patience=2)
    best = int(model.history_.validation_loss.idxmin()) + 1
    assert len(model.history_) == best + 2
    expected = fit_against_validation(max_epochs=best).predict_proba(TEXTS)
    assert_array_equal(model.predict_proba(TEXTS), expected)


def test_an_interrupt_keeps_the_best_weights_so_far(after_each_step):
    steps = []
    after_each_step(steps.append)
    finished = fit_against_validation(max_epochs=3, patience=9)
    assert finished.history_.validation_loss.idxmin() < 2, "the best epoch must not be the last"
    after_each_step(interrupt_at(len(steps) + 2))
    with pytest.warns(UserWarning, match="interrupted after 3 whole epochs"):
        model = fit_against_validation(max_epochs=9, patience=9)
    assert_array_equal(model.predict_proba(TEXTS), finished.predict_proba(TEXTS))
    pd.testing.assert_frame_equal(model.history_, finished.history_)


def test_an_interrupt_in_the_first_epoch_leaves_a_model_that_runs_but_is_not_saved(after_each_step, tmp_path):
    after_each_step(interrupt_at(2))
    with pytest.warns(UserWarning, match="interrupted after 0"):
        model = tiny().fit(TEXTS, LABELS)
    assert_allclose(model.predict_proba(TEXTS).sum(axis=1), 1)
    assert model.history_.validation_loss.empty
    with pytest.raises(ValueError, match="no trained model"):
        model.save(tmp_path / "a.model")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("cell", ["lstm", "gru"])
def test_the_seed_alone_decides_the_result(cell):
    model = tiny(cell=cell, seed=3)
    torch.manual_seed(1)
    first = model.fit(TEXTS, LABELS).predict_proba(TEXTS)
    torch.manual_seed(2)
    assert_array_equal(model.fit(TEXTS, LABELS).predict_proba(TEXTS), first)
    assert not np.allclose(model.set_params(seed=4).fit(TEXTS, LABELS).predict_proba(TEXTS), first)


def test_the_callers_random_state_is_left_alone(tmp_path):
    def draws(between):
        random.seed(5), np.random.seed(5), torch.manual_seed(5)
        between()
        return random.random(), np.random.random(), torch.rand(1).item()

    def use_a_model():
        tiny().fit(TEXTS, LABELS).save(tmp_path / "a.model")
        AttentionClassifier.load(tmp_path / "a.model").predict(TEXTS)

    assert draws(use_a_model) == draws(lambda: None)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_training_on_a_gpu(tmp_path):
    model = learner(device="cuda").fit(TEXTS, LABELS)
    assert model.network_.output.weight.is_cuda
    assert model.inspect("the superb").label == "good"
    model.save(tmp_path / "a.model")
    loaded = AttentionClassifier.load(tmp_path / "a.model")
    assert_allclose(loaded.predict_proba(TEXTS), model.predict_proba(TEXTS), atol=1e-3)


def test_a_failed_fit_leaves_the_earlier_model():
    model = tiny().fit(TEXTS, LABELS)
    before = model.predict_proba(TEXTS)
    with pytest.raises(FloatingPointError):
        model.set_params(learning_rate=1e38).fit(*planted(30, classes=3))
    assert_array_equal(model.predict_proba(TEXTS), before)
    assert model.classes_.tolist() == ["bad", "good"]


def test_one_string_is_not_predicted_letter_by_letter(model):
    with pytest.raises(TypeError, match=r"write \[text\]"):
        model.predict("superb")


def test_the_settings_reach_the_network_and_the_embeddings_start_small():
    network = tiny(learning_rate=1e-9, dropout=0.1, word_dropout=0.2, noise=0.3).fit(TEXTS, LABELS).network_
    assert (network.dropout.p, network.word_dropout, network.noise) == (0.1, 0.2, 0.3)
    assert network.embedding.weight.detach().std() == pytest.approx(0.03, rel=0.2)
    for validation, held_back in [((TEXTS, LABELS), (0.5, 0.3, 0.2, 1)), (None, (0.5, 0.5, 0.2, 2))]:
        network = tiny().fit(TEXTS, LABELS, validation).network_
        assert (network.dropout.p, network.word_dropout, network.noise, network.loudness) == held_back


def test_the_temperature_is_folded_into_the_model():
    model = fit_against_validation(max_epochs=1, batch_size=1)  # sure of itself, and wrong
    right = model.predict_proba(TEXTS)[range(60), np.searchsorted(model.classes_, OPPOSITE)]
    assert -np.log(right).mean() == pytest.approx(model.history_.validation_loss[0], abs=1e-4)


def test_stop_ends_a_cross_validation_too(after_each_step):
    steps = []
    after_each_step(steps.append), after_each_step(interrupt_at(2))
    with pytest.raises(KeyboardInterrupt):
        cross_val_score(tiny(), TEXTS, LABELS, cv=3)
    assert steps == [1, 2]
