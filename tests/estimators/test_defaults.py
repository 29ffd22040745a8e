"""What someone who changes no setting gets: rare classes, honest doubt, whole texts, both languages."""

import json
import random

import numpy as np
import pandas as pd
import pytest
import torch
from numpy.testing import assert_allclose

import helpers
from attention_lessons.estimators import storage, transformer
from attention_lessons.estimators.calibration import boosts_of, calibrate
from helpers import AttentionClassifier, CountingClassifier, TransformerClassifier, label_texts
from tests.estimators.samples import FILLER, LABELS, TEXTS, learner


@pytest.fixture(
    params=["counter", *(pytest.param(kind, marks=pytest.mark.slow) for kind in ("BiLSTM", "Transformer"))]
)
def model(request, encoder):
    return {
        "counter": CountingClassifier("en"),
        "BiLSTM": learner(),
        "Transformer": TransformerClassifier("en", encoder, learning_rate=0.01, max_epochs=8, progress=False),
    }[request.param]


def with_a_rare_class(seed):
    """One text in twenty is bad. Most of those say "awful", but so does one good text in eight."""
    chance, labels = random.Random(seed), np.array(["bad", *["good"] * 19] * 20)
    says = [chance.random() < (0.95 if label == "bad" else 0.12) for label in labels]
    noise = (" ".join(chance.choices("bcdefghijklmnop", k=2)) for _ in labels)
    return [f"{'awful' if is_said else 'okay'} {next(noise)}" for is_said in says], labels


@pytest.mark.slow
def test_a_rare_class_is_found_and_its_probability_stays_honest(model, tmp_path):
    model.fit(*with_a_rare_class(0)).save(tmp_path / "saved")
    texts, labels = with_a_rare_class(1)
    answers = label_texts(helpers.load_model(tmp_path / "saved"), texts)
    assert (answers.label == model.predict(texts)).all()
    marked = (answers.label == "bad") | answers.doubtful
    assert marked[labels == "bad"].mean() >= 0.7 and marked[labels == "good"].mean() <= 0.25
    assert answers.doubtful[answers.label == "bad"].mean() > 0.9  # two in three of them are good
    found = texts[answers.probability.idxmin()]
    assert not hasattr(model, "inspect") or model.inspect(found).label == model.predict([found])[0]


def test_classes_of_similar_size_get_no_boost_and_a_useless_model_raises_few_alarms():
    assert boosts_of(np.repeat([0, 1, 2], [100, 50, 5])).tolist() == [1, 1, 20]
    logits, targets = (
        torch.randn(400, 2, generator=torch.Generator().manual_seed(0)),
        torch.arange(400) // 380,
    )
    temperature, shift, boosts = calibrate(logits, targets, np.array([1, 19.0]), 1)
    assert ((logits.numpy() / temperature + shift + np.log(boosts)).argmax(axis=1)[:380]).mean() <= 0.2


@pytest.mark.parametrize("rows", [20, 50])
def test_labels_that_cannot_be_learned_leave_nearly_every_text_doubtful(model, rows):
    chance = random.Random(rows)
    texts = [
        " ".join(chance.choices([*FILLER, *"bcdefghijklmnopqrstuvwxyz"], k=6)) for _ in range(rows + 100)
    ]
    assert label_texts(model.fit(texts[:rows], LABELS[:rows]), texts[rows:]).doubtful.mean() > 0.9


@pytest.mark.parametrize("fine_tune", [0, 1])
def test_the_end_of_a_long_text_is_read_in_its_own_window(encoder, fine_tune):
    model = TransformerClassifier("en", encoder, fine_tune=fine_tune, max_epochs=2, progress=False)
    model.fit(TEXTS, LABELS)
    texts = ["the film " * 54 + word for word in ("okay", "cast")]  # three windows of 36, and one word
    found = model.predict_proba([*texts, "a"])
    assert abs(found[0] - found[1]).max() > 1e-6 and not model.is_cut(texts[0])
    assert_allclose(found[2], model.predict_proba(["a"])[0], atol=1e-5)
    tokens, weights = model.attend(texts[0])
    assert tokens == texts[0].split() and weights.min() > 0 and weights[0] < 3 * weights[2:].max()
    states = model.featurizer_.read(texts[0]).inputs
    assert_allclose(states[-3:], model.featurizer_.read("okay").inputs, atol=1e-4)


def test_a_saved_model_keeps_its_limit_and_a_cut_row_says_so(encoder, tmp_path):
    TransformerClassifier("en", encoder, max_length=200, max_epochs=1).fit(TEXTS, LABELS).save(tmp_path / "a")
    description, tensors = storage.read(tmp_path / "a")
    del description["encoder"]["max_length"]  # as format 2 has it
    storage._write(tmp_path / "b", json.loads(json.dumps(description)) | {"format_version": 2}, tensors)
    frame = pd.DataFrame({"text": ["a " * 99, "a " * 999]})
    assert [helpers.load_model(tmp_path / name).is_cut(frame.text[0]) for name in "ab"] == [False, True]
    with pytest.warns(helpers.TextCutWarning):
        answers = label_texts(helpers.load_model(tmp_path / "a"), frame.text, threshold=0)
    helpers.export_labelled(frame, answers, tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv").doubtful.fillna("").str[:8].tolist() == ["", "too long"]


def test_the_bilstm_reads_thousands_of_words():
    model = AttentionClassifier("en", max_epochs=1, progress=False).fit(TEXTS, LABELS)
    assert len(model.attend("the film " * 2500)[0]) == 5000


@pytest.mark.parametrize("make", [CountingClassifier, lambda language: learner(language=language)])
def test_a_mixture_of_languages_is_read_as_both(make):
    chinese = [
        f"{thing}{word}{n}号"
        for n, thing in enumerate(["房间", "服务", "早餐", "位置", "环境"] * 6)
        for word in ("很不错", "很糟糕")
    ]
    assert [helpers.language_of(texts) for texts in (TEXTS, chinese, TEXTS + chinese[:9])] == [
        "en",
        "zh",
        "mixed",
    ]
    model = make("mixed").fit(TEXTS + chinese, LABELS * 2)
    assert (
        model.predict(["价格很糟糕", "价格很不错", "an awful day", "a superb day"]).tolist()
        == ["bad", "good"] * 2
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("has_it", "wanted", "is_used"), [(True, None, True), (False, None, False), (True, False, False)]
)
def test_half_precision_is_used_where_the_processor_has_it(encoder, monkeypatch, has_it, wanted, is_used):
    monkeypatch.setattr(transformer, "has_bfloat16", lambda: has_it)
    monkeypatch.setattr(transformer, "_LEAST_WIDTH", 1)
    model, full = (
        TransformerClassifier("en", encoder, bfloat16=b, max_epochs=3).fit(TEXTS, LABELS)
        for b in (wanted, False)
    )
    assert (model.featurizer_.for_many.dtype == torch.bfloat16) == is_used
    assert model.featurizer_.fingerprint == full.featurizer_.fingerprint
    assert torch.equal(model.featurizer_.read(TEXTS[0]).inputs, full.featurizer_.read(TEXTS[0]).inputs)
    assert_allclose(model.predict_proba(TEXTS), full.predict_proba(TEXTS), atol=0.02)
