"""Downloads, against a hub of our own on this computer, with Xet on as users have it."""

import os
import shutil
import subprocess
import sys

import pytest
from huggingface_hub import constants, snapshot_download
from numpy.testing import assert_array_equal

from helpers import AttentionClassifier, PretrainedUnavailable, TransformerClassifier, fetch_model
from tests.estimators.loopback_hub import COMMIT, NAME, serving
from tests.estimators.samples import LABELS, TEXTS
from tests.estimators.tiny_encoder import write_encoder
from tools.lessons import ROOT

WEIGHTS = "model.safetensors"


@pytest.fixture
def hub(encoder, tmp_path, monkeypatch):
    with serving(shutil.copytree(encoder, tmp_path / "served")) as server:
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)
        monkeypatch.setattr("huggingface_hub.file_download.xet_get", server.xet_get)
        monkeypatch.setattr("time.sleep", lambda _: None)  # between the library's tries
        yield server


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def is_served(hub, folder):
    return (folder / WEIGHTS).read_bytes() == (hub.folder / WEIGHTS).read_bytes()


def test_it_says_the_size_fetches_only_data_and_asks_just_once(hub, capsys):
    for name in ("modeling.py", "pytorch_model.bin"):
        (hub.folder / name).write_text("no")
    folder = fetch_model(NAME)
    assert "1 MB" in capsys.readouterr().out and ("XET", COMMIT) in hub.requests
    assert {file.suffix for file in folder.iterdir()} == {".json", ".safetensors"}
    hub.requests.clear()
    assert fetch_model(NAME) == folder and not hub.requests and not capsys.readouterr().out


def test_a_cache_that_another_program_filled_is_used_and_left_as_it_is(hub, tmp_path):
    snapshot_download(NAME)
    before = contents(tmp_path / "cache")
    hub.requests.clear()
    assert is_served(hub, fetch_model(NAME)) and is_served(hub, fetch_model(NAME))
    assert not hub.requests and contents(tmp_path / "cache") == before


def copy_without_links(tmp_path, monkeypatch):
    def links(folder, names):
        return [name for name in names if os.path.islink(os.path.join(folder, name))]

    stick = shutil.copytree(tmp_path / "cache", tmp_path / "stick", ignore=links)
    shutil.rmtree(tmp_path / "cache")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(stick))
    return stick


def test_a_copy_on_a_stick_that_has_no_links_is_only_read(hub, tmp_path, monkeypatch):
    fetch_model(NAME)
    before = contents(stick := copy_without_links(tmp_path, monkeypatch))
    hub.status = 503
    assert TransformerClassifier("en", NAME, max_epochs=1).fit(TEXTS, LABELS).featurizer_.revision == COMMIT
    assert contents(stick) == before and not constants.HF_HUB_DISABLE_SYMLINKS


@pytest.mark.parametrize("damage", ["cut short", "a link to nothing", "links lost"])
def test_a_damaged_cache_is_named_and_kept_offline_and_mended_online(hub, tmp_path, monkeypatch, damage):
    weights, cache = os.path.realpath(f"{snapshot_download(NAME)}/{WEIGHTS}"), tmp_path / "cache"
    if damage == "links lost":
        if not any(path.is_symlink() for path in cache.rglob("*")):
            pytest.skip("This user may make no symbolic links, so the cache has none to lose.")
        cache = copy_without_links(tmp_path, monkeypatch)
    else:
        os.chmod(weights, 0o600)
        os.truncate(weights, 5000) if damage == "cut short" else os.remove(weights)
    before, hub.status = contents(cache), 503
    with pytest.raises(PretrainedUnavailable, match="incomplete or damaged"):
        fetch_model(NAME)
    assert contents(cache) == before
    hub.status = None
    assert is_served(hub, fetch_model(NAME))


def test_a_mirror_is_enough_where_xet_is_blocked(hub):
    hub.xet_is_blocked = True
    assert is_served(hub, fetch_model(NAME)) and not constants.HF_HUB_DISABLE_XET


@pytest.mark.parametrize(
    ("status", "fault", "message"),
    [
        (503, None, "does not answer.*HF_ENDPOINT"),
        (401, None, "401.*HF_TOKEN"),
        (403, None, "403.*HF_TOKEN"),
        (429, None, "429.*Wait"),
        (None, "gated", "403.*HF_TOKEN"),
        (None, "cut", "broke off"),
        (None, "garbled", "damaged"),
    ],
)
def test_a_failed_download_gives_its_cause_and_the_next_try_works(
    hub, capsys, caplog, status, fault, message
):
    hub.status, hub.fault, hub.xet_is_blocked = status, fault, True
    for _ in range(2):
        with pytest.raises(PretrainedUnavailable, match=message):
            fetch_model(NAME)
    assert not capsys.readouterr().err and not [r for r in caplog.records if r.levelname == "WARNING"]
    hub.status = hub.fault = None
    assert is_served(hub, fetch_model(NAME))


def test_no_network(hub):
    hub.shutdown(), hub.server_close()
    with pytest.raises(PretrainedUnavailable, match="does not answer"):
        fetch_model(NAME)


@pytest.mark.parametrize("name", ["tiny/bret", "bert", "tiny/a--b"])
def test_a_wrong_name(hub, name):
    with pytest.raises(PretrainedUnavailable, match=f"has no public model called {name}"):
        fetch_model(name)


@pytest.mark.parametrize("name", ["./models/bert", "a/b/c", "模型", "C:\\bert", "", "~/absent"])
def test_a_missing_folder_is_not_looked_for_on_the_hub(hub, name):
    with pytest.raises(PretrainedUnavailable, match="There is no folder"):
        fetch_model(name)
    assert not hub.requests


def test_weights_in_another_format_are_refused(hub):
    (hub.folder / WEIGHTS).rename(hub.folder / "pytorch_model.bin")
    for source in (NAME, hub.folder):
        with pytest.raises(PretrainedUnavailable, match=r"has no model\.safetensors"):
            fetch_model(source)
    assert not [path for _, path in hub.requests if "/resolve/" in path]


@pytest.mark.parametrize("kind", [TransformerClassifier, AttentionClassifier])
def test_weights_in_several_files_give_what_one_file_gives(hub, encoder, tmp_path, kind):
    hub.folder = write_encoder(tmp_path / "split", shard="20KB")
    whole, split = (kind("en", pretrained=source, max_epochs=1) for source in (encoder, NAME))
    assert_array_equal(*(model.fit(TEXTS, LABELS).predict_proba(TEXTS) for model in (whole, split)))
    next(hub.folder.glob("model-00002*")).unlink()
    with pytest.raises(PretrainedUnavailable, match="has no model-00002"):
        fetch_model(hub.folder)


def test_a_saved_model_names_its_encoder_and_fetches_that_revision(hub, tmp_path):
    model = TransformerClassifier("en", NAME, max_epochs=1).fit(TEXTS, LABELS)
    model.save(tmp_path / "saved")
    assert NAME.encode() in (content := (tmp_path / "saved").read_bytes()) and COMMIT.encode() in content
    shutil.rmtree(tmp_path / "cache")
    hub.requests.clear()
    assert_array_equal(
        TransformerClassifier.load(tmp_path / "saved").predict_proba(TEXTS), model.predict_proba(TEXTS)
    )
    assert all(COMMIT in path for _, path in hub.requests if NAME in path)


def test_the_download_command_follows_hf_endpoint(hub, tmp_path):
    env = {"HF_ENDPOINT": hub.url, "HF_HUB_CACHE": str(tmp_path / "other"), "HF_HUB_OFFLINE": "0"}
    env |= {"HF_HUB_DISABLE_XET": "0"}  # the real Xet client, which this hub gives no token
    command = [sys.executable, "-m", "tools.download", NAME, "zh"]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True)
    assert "tiny/bert is ready" in done.stdout and list((tmp_path / "other").rglob(WEIGHTS))
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "bert-base-chinese" in done.stderr
