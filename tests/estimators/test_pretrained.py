"""Word vectors from a real model. Set TEST_PRETRAINED=1 to download it; .ci/run does."""

import json
import os
import shutil

import pytest
import torch
from safetensors.torch import save_file

from attention_lessons.estimators.pretrained import word_vectors
from helpers import AttentionClassifier, PretrainedUnavailable

NAME = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS, LABELS = (
    ["wonderful", "terrible", "excellent", "awful", "superb", "dreadful"] * 10,
    ["good", "bad"] * 30,
)
pytestmark = pytest.mark.filterwarnings("ignore:The texts are copies")
downloads = pytest.mark.skipif(
    os.environ.get("TEST_PRETRAINED") != "1", reason="It needs a download. Set TEST_PRETRAINED=1 to run it."
)


def test_a_folder_without_the_files_is_explained(tmp_path):
    with pytest.raises(PretrainedUnavailable, match=r"has no tokenizer\.json"):
        word_vectors(tmp_path, [])


@downloads
def test_a_name_and_a_folder_give_the_same_meaningful_vectors(tmp_path):
    from huggingface_hub import hf_hub_download

    for file in ("tokenizer.json", "model.safetensors"):
        shutil.copy(hf_hub_download(NAME, file), tmp_path / file)
    vocab, vectors = word_vectors(NAME, ["unwatchably"])
    assert torch.equal(word_vectors(tmp_path, ["unwatchably"])[1], vectors)
    dull, boring, hotel, rare = vectors[vocab.encode(["dull", "boring", "hotel", "unwatchably"])]
    assert torch.cosine_similarity(dull, boring, 0) > torch.cosine_similarity(dull, hotel, 0) + 0.2
    assert rare.any()


@downloads
def test_a_model_knows_words_that_it_never_trained_on_and_saves_them(tmp_path):
    model = AttentionClassifier("en", pretrained=NAME, progress=False).fit(TEXTS, LABELS)
    model.save(tmp_path / "saved")
    assert AttentionClassifier.load(tmp_path / "saved").predict(["fantastic", "horrible"]).tolist() == [
        "good",
        "bad",
    ]


def test_a_tables_chinese_and_lower_case_words_are_kept(tmp_path):
    words = ["[UNK]", "好", "差", "good", "Good", "##ing", "42"]
    model = {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 99,
    }
    stored = {
        "version": "1.0",
        "added_tokens": [],
        "model": model | {"vocab": {w: i for i, w in enumerate(words)}},
    }
    (tmp_path / "tokenizer.json").write_text(json.dumps(stored))
    save_file({"word_embeddings.weight": torch.eye(len(words))}, tmp_path / "model.safetensors")
    vocab, vectors = word_vectors(tmp_path, [])
    assert vocab.tokens[2:] == ["good", "好", "差"] and vectors[2:].argmax(dim=1).tolist() == [3, 1, 2]
