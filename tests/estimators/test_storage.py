import io
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import safetensors.torch
import torch
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import NotFittedError

from helpers import AttentionClassifier

pytestmark = pytest.mark.filterwarnings("ignore::helpers.LanguageWarning")

KEY = "attention-lessons"
TEXTS = [f"{text} {n}" for n in range(5) for text in ["房间很好", "服务太差", "good film", "bad <pad> film"]]
PROBES = [*TEXTS[:4], "", "never seen 😀"]


def fitted(labels=("好", "差"), **changes):
    settings = {"embedding_dim": 4, "hidden_dim": 3, "max_epochs": 2, "progress": False} | changes
    return AttentionClassifier(**settings).fit(TEXTS, list(labels) * (len(TEXTS) // len(labels)))


@pytest.fixture(scope="module")
def model():
    return fitted()


@pytest.fixture
def path(model, tmp_path):
    model.save(tmp_path / "my 模型.model")
    return tmp_path / "my 模型.model"


def rewrite(path, change):
    """Let `change` edit a model file's description and tensors. It is left in format 1, with no checksum."""
    with safetensors.safe_open(path, framework="pt") as stored:
        description = json.loads(stored.metadata()[KEY])
    tensors = safetensors.torch.load(path.read_bytes())
    del description["checksum"], description["estimator"]
    description["format_version"] = 1
    change(description, tensors)
    path.write_bytes(safetensors.torch.save(tensors, {KEY: json.dumps(description)}))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"language": "en", "cell": "gru", "labels": (3, -1, 0, 10)},
        {"use_pieces": False, "max_length": 50, "labels": (True, False)},
        {"hidden_dim": np.int64(2), "dropout": np.float32(0.25), "use_pieces": np.True_},
    ],
    ids=["defaults", "gru", "whole words", "numpy settings"],
)
def test_a_loaded_model_is_the_saved_one(tmp_path, changes):
    model = fitted(**changes)
    model.save(str(tmp_path / "a.model"))
    loaded = AttentionClassifier.load(str(tmp_path / "a.model"))
    assert [file.name for file in tmp_path.iterdir()] == ["a.model"]
    assert loaded.get_params() == model.get_params() | {"language": model.language_}
    assert_array_equal(loaded.classes_, model.classes_, strict=True)
    assert_array_equal(loaded.predict_proba(PROBES), model.predict_proba(PROBES))
    assert loaded.inspect(PROBES[0]) == model.inspect(PROBES[0])
    pd.testing.assert_frame_equal(loaded.history_, model.history_)


def test_a_loaded_model_outlives_its_file_and_can_be_saved_over_it(model, path):
    loaded, content = AttentionClassifier.load(path), path.read_bytes()
    path.write_bytes(bytes(len(content)))
    assert_array_equal(loaded.predict_proba(PROBES), model.predict_proba(PROBES))
    loaded.save(path)
    assert path.read_bytes() == content


def test_a_file_of_format_1_still_gives_its_probabilities():
    model = AttentionClassifier.load(Path(__file__).parents[1] / "released" / "0118d2d" / "format_1.model")
    assert model.classes_.tolist() == ["bad", "good", "mixed"]
    recorded = {
        "The film was superb!": [0.11697, 0.78614, 0.09688],
        "an awfully long plot": [0.31766, 0.31174, 0.3706],
        "okay cast": [0.20622, 0.04911, 0.74467],
        "superb and awful": [0.24123, 0.61632, 0.14245],
        "": [0.28624, 0.42258, 0.29119],
    }
    assert_allclose(model.predict_proba(list(recorded)), list(recorded.values()), atol=1e-4)


@pytest.mark.parametrize("failure", [OSError("disk full"), KeyboardInterrupt()], ids=["error", "interrupt"])
def test_a_save_that_fails_half_way_keeps_the_old_file(model, tmp_path, monkeypatch, failure):
    path, write = tmp_path / "a.model", Path.write_bytes
    path.write_bytes(b"old")

    def write_half(self, data):
        write(self, data[: len(data) // 2])
        raise failure

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(type(failure)):
        model.save(path)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_saving_needs_a_fitted_model_and_a_folder(model, tmp_path):
    with pytest.raises(NotFittedError):
        AttentionClassifier().save(tmp_path / "a.model")
    with pytest.raises(FileNotFoundError, match="absent does not exist"):
        model.save(tmp_path / "absent" / "a.model")
    assert not list(tmp_path.iterdir())


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.model"):
        AttentionClassifier.load(tmp_path / "absent.model")


@pytest.mark.parametrize("keep", [0, 5, 8, 20, 64, 500, -200, -1])
def test_a_truncated_file_is_explained(path, keep):
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(ValueError, match=r"my 模型\.model is truncated"):
        AttentionClassifier.load(path)


def torch_file(value):
    buffer = io.BytesIO()
    torch.save(value, buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(pickle.dumps({"a": 1}), id="pickle"),
        pytest.param(torch_file({"weight": torch.ones(3)}), id="torch.save"),
        pytest.param(safetensors.torch.save({"weight": torch.ones(3)}), id="safetensors"),
        pytest.param(safetensors.torch.save({"w": torch.ones(3)}, {"format": "pt"}), id="with metadata"),
        pytest.param(b"text,label\ngood,1\n", id="short text"),
        pytest.param(b"# attention-lessons\n" + b"A course. " * 20, id="text that names the course"),
    ],
)
def test_a_foreign_file_is_explained(path, content):
    path.write_bytes(content)
    with pytest.raises(ValueError, match="is not a model saved by"):
        AttentionClassifier.load(path)


@pytest.mark.parametrize("dump", [pickle.dumps, torch_file])
def test_loading_runs_no_code(path, tmp_path, dump):
    marker = tmp_path / "ran"

    class Touches:
        def __reduce__(self):
            return Path.touch, (marker,)

    pickle.loads(pickle.dumps(Touches()))
    marker.unlink()  # Fails unless unpickling really makes the marker.
    path.write_bytes(dump(Touches()))
    with pytest.raises(ValueError, match="is not a model"):
        AttentionClassifier.load(path)
    assert not marker.exists()


def test_loading_does_not_look_for_the_pretrained_model(path, tmp_path):
    source = str(tmp_path / "gone")
    rewrite(path, lambda description, _: description["settings"].update(pretrained=source))
    assert AttentionClassifier.load(path).predict_proba(PROBES).shape == (6, 2)


def test_a_newer_file_is_explained(path):
    rewrite(path, lambda description, _: description.update(format_version=4, settings="anything"))
    with pytest.raises(ValueError, match=r"format version 4.*up to version 3.*Update"):
        AttentionClassifier.load(path)


DAMAGE = {
    "no version": lambda description, _: description.pop("format_version"),
    "no checksum": lambda description, _: description.update(format_version=2),
    "no classes": lambda description, _: description.pop("classes"),
    "a class too many": lambda description, _: description["classes"].append("x"),
    "a token too few": lambda description, _: description["tokens"].pop(),
    "unknown setting": lambda description, _: description["settings"].update(colour="red"),
    "other size": lambda description, _: description["settings"].update(hidden_dim=100_000),
    "unusable setting": lambda description, _: description["settings"].update(max_length="long"),
    "a tensor missing": lambda _, tensors: tensors.pop("output.bias"),
    "other precision": lambda _, tensors: tensors.update({"output.bias": tensors["output.bias"].double()}),
    "not a number": lambda _, tensors: tensors["output.bias"].fill_(torch.nan),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_parts_that_do_not_fit_are_found_on_loading(path, kind):
    rewrite(path, DAMAGE[kind])
    with pytest.raises(ValueError, match="damaged"):
        AttentionClassifier.load(path)


@pytest.mark.slow
def test_no_changed_byte_goes_unnoticed(path):
    content = path.read_bytes()
    for place in range(0, len(content), 3):
        path.write_bytes(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])
        try:
            loaded = AttentionClassifier.load(path)
        except ValueError:
            continue
        loaded.save(path)  # only a change of spelling may pass, as in the 17th digit of a number
        assert path.read_bytes() == content, place


def test_the_order_of_the_headers_keys_does_not_matter(model, path):
    content = path.read_bytes()
    end = 8 + int.from_bytes(content[:8], "little")
    header = json.loads(content[8:end])
    header["__metadata__"] = {"a note": "from another tool", **header["__metadata__"]}
    reordered = json.dumps(dict(reversed(header.items())), indent=1).encode()
    path.write_bytes(len(reordered).to_bytes(8, "little") + reordered + content[end:])
    assert_array_equal(AttentionClassifier.load(path).predict_proba(PROBES), model.predict_proba(PROBES))


def test_new_settings_change_neither_a_fitted_model_nor_its_file(path):
    model, content = AttentionClassifier.load(path), path.read_bytes()
    before = model.predict_proba(PROBES)
    model.set_params(hidden_dim=9, cell="gru", language="en", use_pieces=False, max_length=1, noise="loud")
    assert_array_equal(model.predict_proba(PROBES), before)
    model.save(path)
    assert path.read_bytes() == content
