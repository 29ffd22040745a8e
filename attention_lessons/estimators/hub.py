"""Find a pretrained model's files: in a folder, in the cache, or on Hugging Face. Only data is fetched."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub import constants

from helpers.messages import say

from .model_folder import INDEX, VOCABULARIES, WEIGHTS, Needs, PretrainedUnavailable, first_lacking, is_whole

DEFAULTS = {"en": "intfloat/e5-small-v2", "zh": "google-bert/bert-base-chinese"}
DEFAULTS["mixed"] = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_FILES = ["config.json", "tokenizer_config.json", "special_tokens_map.json", "merges.txt", *VOCABULARIES]
_FILES += [WEIGHTS, INDEX, "model*-of-*.safetensors"]
_SECONDS = 5  # to wait for the hub's first answer
_REFUSALS = {401: "refused", 403: "refused", 404: "no_model", 429: "busy"}


def fetch_model(
    source: str | Path, revision: str | None = None, needs: Needs = (["config.json"], VOCABULARIES)
) -> Path:
    """The folder that holds `source`, a folder or a name on Hugging Face. It is downloaded at most once."""
    folder = Path(source).expanduser()
    if source == "" or not folder.is_dir():
        if not isinstance(source, str) or not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", source, re.ASCII):
            raise PretrainedUnavailable(say("pretrained.no_folder", source=source))
        if (cached := _cached(source, revision, _FILES)) and not first_lacking(cached, needs):
            return cached
        with quiet("huggingface_hub"):
            folder = _download(source, revision)
    if file := first_lacking(folder, needs):
        fault = "pretrained.damaged" if file.exists() else "pretrained.no_file"
        raise PretrainedUnavailable(say(fault, source=source, name=file.name))
    return folder


@contextmanager
def quiet(library: str) -> Iterator[None]:
    """Hold back a library's log, which would bury our one message."""
    logger = logging.getLogger(library)
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _snapshot(name: str, revision: str | None, files: list[str], **options: Any) -> Path:
    return Path(hub.snapshot_download(name, revision=revision, allow_patterns=files, **options))


def _cached(name: str, revision: str | None, files: list[str]) -> Path | None:
    with suppress(OSError, ValueError):
        return _snapshot(name, revision, files, local_files_only=True)
    return None


@contextmanager
def _explained(name: str, otherwise: str) -> Iterator[None]:
    """Turn a failure into one sentence, by the hub's answer if it gave one."""
    try:
        yield
    except Exception as error:  # the hub's client, its HTTP library and Xet share no base class
        response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
        is_no_name = isinstance(error, hub.errors.HFValidationError)
        status = 404 if is_no_name else getattr(response, "status_code", 0)
        values = {"hub": constants.ENDPOINT, "cache": constants.HF_HUB_CACHE, "kind": type(error).__name__}
        message = say(f"pretrained.{_REFUSALS.get(status, otherwise)}", source=name, status=status, **values)
        raise PretrainedUnavailable(message) from error


def _download(name: str, revision: str | None) -> Path:
    api = hub.HfApi()
    with _explained(name, "partial" if _cached(name, revision, []) else "offline"):
        commit = api.model_info(name, revision=revision, timeout=_SECONDS).sha
        listed = [f for f in api.list_repo_tree(name, revision=commit) if isinstance(f, hub.RepoFile)]
    sizes = {file.path: file.size for file in listed if any(fnmatchcase(file.path, p) for p in _FILES)}
    if not sizes.keys() & {WEIGHTS, INDEX}:
        raise PretrainedUnavailable(say("pretrained.no_weights", source=name))

    def lacking() -> list[str]:
        folder = _cached(name, commit, [])
        return [file for file in sizes if not folder or not is_whole(folder / file)]

    def fetch(plain: bool) -> Path:
        # Files, not links, so that the cache can be copied to any disk.
        before = constants.HF_HUB_DISABLE_SYMLINKS, constants.HF_HUB_DISABLE_XET
        constants.HF_HUB_DISABLE_SYMLINKS, constants.HF_HUB_DISABLE_XET = True, plain
        try:
            return _snapshot(name, revision, lacking(), force_download=True)
        finally:
            constants.HF_HUB_DISABLE_SYMLINKS, constants.HF_HUB_DISABLE_XET = before

    if new := lacking():
        megabytes = max(round(sum(sizes[file] for file in new) / 1e6), 1)
        print(say("pretrained.size", source=name, megabytes=megabytes), flush=True)
    with _explained(name, "download"):
        try:
            folder = fetch(plain=constants.HF_HUB_DISABLE_XET)
        except Exception:  # Xet has hosts of its own, which may be blocked where a mirror is not
            if constants.HF_HUB_DISABLE_XET:
                raise
            folder = fetch(plain=True)
        mismatches = api.verify_repo_checksums(name, revision=folder.name).mismatches
    if wrong := {found["path"] for found in mismatches if found["algorithm"] == "sha256"} & set(new):
        for file in wrong:  # it came just now, and the next use would trust it
            (folder / file).unlink()
        raise PretrainedUnavailable(say("pretrained.broken", source=name, hub=constants.ENDPOINT))
    return folder
