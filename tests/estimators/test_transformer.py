"""TransformerClassifier on a tiny encoder. Lesson 12 and the benchmark run it on the real ones."""

import json
import pickle
import shutil

import numpy as np
import pytest
import safetensors.torch
import torch
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import cross_val_score

from attention_lessons.estimators.frozen_encoder import FrozenEncoder
from attention_lessons.estimators.subwords import Cut, whole_words
from helpers import AttentionClassifier, PretrainedUnavailable, TextCutWarning, TransformerClassifier
from tests.estimators.samples import LABELS, TEXTS, interrupt_at, planted
from tests.estimators.tiny_encoder import WORDS, write_encoder

pytestmark = pytest.mark.filterwarnings("error::helpers.TextCutWarning", "ignore::helpers.LanguageWarning")


def small(folder, **changes):
    return TransformerClassifier(**{"language": "en", "pretrained": folder, "learning_rate": 0.01} | changes)


@pytest.fixture(scope="module", params=[0, 1], ids=["frozen", "fine-tuned"])
def model(request, encoder):
    return small(encoder, fine_tune=request.param, max_epochs=4).fit(*planted(150, classes=3))


@pytest.mark.slow
def test_it_learns_and_its_query_finds_the_word_that_matters(model):
    assert model.score(*planted(90, classes=3, seed=1)) > 0.95
    tokens, weights = model.attend("the plot was awful and the cast")
    assert tokens[weights.argmax()] == "awful" and weights.sum() == pytest.approx(1)


def test_weights_are_shown_on_whole_words_and_agree_with_predict(model):
    text = "The film’s  SUPERBLY, zzz"
    prediction = model.inspect(text)
    assert prediction.tokens == ["the", "film's", "superbly", ",", "zzz"]
    assert prediction.unknown == [False] * 4 + [True] and sum(prediction.weights) == pytest.approx(1)
    assert_allclose(list(prediction.probabilities.values()), model.predict_proba([text])[0], atol=1e-5)


def test_chinese_characters_are_joined_into_words(encoder):
    model = small(encoder, language="zh").fit(
        [f"{t}房间{w}" for t in TEXTS for w in ("不错", "糟糕")], [1, 0] * 60
    )
    assert model.attend("服务 很不错")[0] == ["服务", "很", "不错"]
    assert model.predict(["服务不错", "服务糟糕"]).tolist() == [1, 0]


def test_a_subword_that_spans_words_joins_them_and_a_bare_space_is_no_word():
    cut = Cut(" so... ok", [], [(0, 1), (1, 2), (2, 4), (4, 6), (6, 9)])
    assert whole_words(cut, "en") == (["so.", "..", "ok"], [0, 0, 0, 1, 2])


@pytest.mark.parametrize(
    "text", ["", " \n", "\u200b", "😀", "İ你好", "[SEP] [PAD]", "\ud83d", "a\x00b"], ids=range(8)
)
def test_blank_and_odd_texts_get_finite_predictions(model, text):
    assert model.predict_proba([text]).sum() == pytest.approx(1)
    tokens, weights = model.attend(text)
    assert len(tokens) == len(weights) and weights.sum() == pytest.approx(1)


def test_a_typed_mark_is_plain_text(model):
    model.featurizer_.subwords.lower, before = False, model.featurizer_.subwords.lower
    (cut,) = model.featurizer_.subwords.cut(["[SEP]"])
    model.featurizer_.subwords.lower = before
    assert WORDS.index("[SEP]") not in cut.ids


def test_batch_mates_do_not_matter_and_the_order_is_kept(model):
    texts = [*planted(200, classes=3, seed=2)[0], "", "the " * 30]
    assert_allclose(
        model.predict_proba(texts)[::-7], [model.predict_proba([t])[0] for t in texts[::-7]], atol=1e-4
    )
    assert model.predict([]).shape == (0,)


def test_a_text_is_cut_at_the_limit_and_the_user_is_told(model, monkeypatch):
    monkeypatch.setattr(model.featurizer_, "max_length", 36)
    start = "the " * 36
    with pytest.warns(TextCutWarning, match="1 of 2 texts.*first 36"):
        probabilities = model.predict_proba([start, start + "awful " * 5000])
    assert_allclose(*probabilities, atol=1e-5)
    assert model.inspect(start + "awful awful").cut == 2 and model.inspect(start[4:] + "awful").cut == 1


@pytest.mark.parametrize("kind", ["Bert", "Roberta", "DistilBert", "MPNet"])
@pytest.mark.parametrize("count", [1, 2])
def test_an_encoder_cut_in_two_gives_the_states_of_the_whole(tmp_path, kind, count):
    import transformers

    encoder = FrozenEncoder(write_encoder(tmp_path, kind=kind), None, "en", 20)
    top = encoder.give_up_top(count)
    ids = encoder.subwords.tokenizer("the awful film", return_tensors="pt").input_ids
    expected = transformers.AutoModel.from_pretrained(tmp_path)(ids).last_hidden_state
    torch.testing.assert_close(top(inputs_embeds=encoder.read("the awful film").inputs[None])[0], expected)


def test_fine_tuning_moves_the_top_layers_alone(encoder):
    stored = safetensors.torch.load_file(encoder / "model.safetensors")
    model, name = (
        small(encoder, fine_tune=1, max_epochs=1).fit(TEXTS, LABELS),
        "encoder.layer.{}.output.dense.weight",
    )
    assert torch.equal(model.featurizer_.model.get_parameter(name.format(0)), stored[name.format(0)])
    assert 0 < (model.network_.top.get_parameter(name.format(0)) - stored[name.format(1)]).abs().max() < 0.02
    with pytest.raises(ValueError, match="has only 2 layers"):
        small(encoder, fine_tune=3).fit(TEXTS, LABELS)
    with pytest.raises(ValueError, match="fine_tune must be a whole number"):
        small(encoder, fine_tune=-1).fit(TEXTS, LABELS)


def test_the_seed_alone_decides_and_the_callers_random_state_is_left_alone(encoder, tmp_path):
    def fitted(seed):
        small(encoder, seed=seed, max_epochs=2).fit(TEXTS, LABELS).save(tmp_path / "saved")
        return TransformerClassifier.load(tmp_path / "saved").predict_proba(TEXTS)

    state, first = torch.get_rng_state(), fitted(1)
    assert torch.equal(torch.get_rng_state(), state)
    torch.rand(1)
    assert np.array_equal(fitted(1), first) and not np.allclose(fitted(2), first)


def test_stop_keeps_a_model_and_ends_a_cross_validation(encoder, after_each_step):
    assert cross_val_score(small(encoder, max_epochs=3), *planted(120), cv=2, error_score="raise").min() > 0.9
    after_each_step(interrupt_at(20)), after_each_step(interrupt_at(22))
    with pytest.warns(UserWarning, match="interrupted after 2"):
        assert small(encoder).fit(TEXTS, LABELS).score(TEXTS, LABELS) > 0.8
    with pytest.raises(KeyboardInterrupt):
        cross_val_score(small(encoder), TEXTS, LABELS, cv=2)


def test_a_saved_or_pickled_model_is_the_same_model(model, tmp_path):
    model.save(tmp_path / "saved")
    for twin in (TransformerClassifier.load(tmp_path / "saved"), pickle.loads(pickle.dumps(model))):
        assert_array_equal(twin.predict_proba(TEXTS), model.predict_proba(TEXTS))
        assert twin.inspect("[SEP] superb") == model.inspect("[SEP] superb")
    assert not any("embeddings" in name for name in safetensors.torch.load_file(tmp_path / "saved"))
    with pytest.raises(ValueError, match=r"Open it with TransformerClassifier\.load"):
        AttentionClassifier.load(tmp_path / "saved")


def test_a_moved_encoder_can_be_named_and_a_different_one_is_refused(tmp_path):
    model = small(write_encoder(tmp_path / "first"), max_epochs=1).fit(TEXTS, LABELS)
    model.save(saved := tmp_path / "saved")
    (tmp_path / "first").rename(tmp_path / "moved")
    with pytest.raises(PretrainedUnavailable, match="There is no folder"):
        TransformerClassifier.load(saved)
    assert_array_equal(
        TransformerClassifier.load(saved, tmp_path / "moved").predict(TEXTS), model.predict(TEXTS)
    )
    for change in ({"seed": 1}, {"words": [*WORDS[:5], *WORDS[:4:-1]]}):
        write_encoder(tmp_path / "first", **change)
        with pytest.raises(PretrainedUnavailable, match="differ from that"):
            TransformerClassifier.load(saved)


def edit_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def without_a_layer(folder):
    tensors = safetensors.torch.load((folder / "model.safetensors").read_bytes())
    kept = {name: tensor for name, tensor in tensors.items() if "layer.1" not in name}
    safetensors.torch.save_file(kept, folder / "model.safetensors", {"format": "pt"})


DAMAGE = {
    "truncated weights": lambda folder: (folder / "model.safetensors").write_bytes(b"12345678{"),
    "a layer missing": without_a_layer,
    "no tokenizer": lambda folder: (folder / "tokenizer.json").unlink(),
    "a web page for a config": lambda folder: (folder / "config.json").write_text("<html>"),
    "code of its own": lambda folder: edit_json(
        folder / "config.json",
        model_type="own",
        auto_map={"AutoConfig": "own.Config", "AutoModel": "own.Model"},
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_an_unusable_folder_gives_one_line_and_runs_no_code(encoder, tmp_path, capsys, damage):
    folder = shutil.copytree(encoder, tmp_path / "copy")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    DAMAGE[damage](folder)
    with pytest.raises(PretrainedUnavailable, match="copy") as caught:
        small(folder).fit(TEXTS, LABELS)
    assert "\n" not in str(caught.value) and not (tmp_path / "ran").exists() and not any(capsys.readouterr())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("vocab.json", json.dumps({word: index for index, word in enumerate(WORDS)})),
        ("vocab.txt", "\n".join(WORDS[:20])),
        ("vocab.txt", "\n".join([*WORDS, "one", "more"])),
    ],
    ids=["not BERT's format", "cut short", "another model's"],
)
def test_a_vocabulary_that_does_not_belong_to_the_weights_is_refused(encoder, tmp_path, name, content):
    folder = shutil.copytree(encoder, tmp_path / "copy")
    (folder / "tokenizer.json").unlink()
    (folder / name).write_text(content, encoding="utf-8")
    with pytest.raises(PretrainedUnavailable, match=f"weights are for {len(WORDS)}"):
        small(folder).fit(TEXTS, LABELS)


@pytest.mark.parametrize("kind", [TransformerClassifier, AttentionClassifier])
def test_a_token_that_was_added_without_a_row_is_read_as_before(encoder, tmp_path, kind):
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
    assert tokenizer.add_tokens(["superb"]) == 1
    tokenizer.save_pretrained(folder := shutil.copytree(encoder, tmp_path / "copy"))
    models = (kind("en", pretrained=source, max_epochs=1).fit(TEXTS, LABELS) for source in (encoder, folder))
    assert_array_equal(*(model.predict_proba(TEXTS) for model in models))
