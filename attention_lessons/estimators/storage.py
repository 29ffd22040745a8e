"""A model file: safetensors with a JSON description in its header. Reading one runs no code."""

import hashlib
import json
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import safetensors.torch
import torch
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted
from torch import Tensor
from torch.nn.functional import pad

from helpers.messages import say

from ..files.atomic import replacing
from .inputs import Given

Description = dict[str, Any]
Tensors = dict[str, Tensor]
FORMAT_VERSION = 3
_KEY = "attention-lessons"


def _checksum(description: Description, tensors: Tensors) -> str:
    digest = hashlib.sha256(json.dumps(description, sort_keys=True).encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(json.dumps([name, list(tensor.shape)]).encode())
        digest.update(tensor.numpy().astype("<f4").tobytes())
    return digest.hexdigest()


def _plain(value: Any) -> Any:
    """A grid search leaves NumPy numbers among the settings; a folder becomes its name."""
    return value.item() if hasattr(value, "item") else str(value)


def _write(path: str | Path, description: Description, tensors: Tensors) -> None:
    description = json.loads(json.dumps({"format_version": FORMAT_VERSION, **description}, default=_plain))
    tensors = {name: t.to("cpu", torch.float32, copy=True).contiguous() for name, t in tensors.items()}
    header = json.dumps(description | {"checksum": _checksum(description, tensors)})
    with replacing(path) as temporary:
        temporary.write_bytes(safetensors.torch.save(tensors, {_KEY: header}))


def _open(path: Path) -> tuple[str, Tensors]:
    """The description as it is stored, and the tensors."""
    with path.open("rb") as file:
        start = file.read(9)[8:]  # 8 bytes give the header's length, and then its JSON begins
    if b"{".startswith(start):  # a file that ends before this is truncated, not foreign
        try:
            with safetensors.safe_open(path, framework="pt") as stored:
                if header := (stored.metadata() or {}).get(_KEY):
                    return header, {name: stored.get_tensor(name).clone() for name in stored.keys()}  # noqa: SIM118 (no dict)
        except safetensors.SafetensorError as error:
            raise ValueError(say("storage.damaged", name=path.name)) from error
    raise ValueError(say("storage.foreign", name=path.name))


def read(path: str | Path) -> tuple[Description, Tensors]:
    path = Path(path).expanduser()
    header, tensors = _open(path)
    damaged = ValueError(say("storage.damaged", name=path.name))
    try:
        description = json.loads(header)
        version = description["format_version"]
        newer = version > FORMAT_VERSION
    except (KeyError, TypeError, ValueError) as error:
        raise damaged from error
    if newer:
        raise ValueError(say("storage.newer", name=path.name, found=version, known=FORMAT_VERSION))
    if not all(tensor.dtype == torch.float32 and tensor.isfinite().all() for tensor in tensors.values()):
        raise damaged
    checksum = description.pop("checksum", None)
    if version == 1 and checksum is None:  # that format had neither a checksum nor a second estimator
        return {"estimator": "AttentionClassifier", **description}, tensors
    if checksum != _checksum(description, tensors):
        raise damaged
    return description, tensors


class Stored(BaseEstimator, ABC):
    """`save`, `load` and the choice of a label, for every estimator."""

    _name_in_files: ClassVar[str]
    boosts_: np.ndarray

    def choose(self, probabilities: np.ndarray) -> np.ndarray:
        """The column of each row's label. A rare class would otherwise never be the answer."""
        return (probabilities * self.boosts_).argmax(axis=1)

    def _fitted(self, given: Given, boosts: np.ndarray, weight: Tensor, bias: Tensor) -> list[Tensor]:
        """Set the usual attributes. Returns the last layer, with a row that never wins for each stray."""
        is_learned = np.isin(given.classes, given.labels)
        rows = np.where(is_learned, is_learned.cumsum() - 1, -1)
        self.settings_, self.language_ = self.get_params() | {"language": given.language}, given.language
        self.classes_, self.strays_, self.boosts_ = given.classes, given.strays, np.append(boosts, 1)[rows]
        return [pad(weight, (0, 0, 0, 1))[rows], pad(bias, (0, 1), value=-1e9)[rows]]

    def is_cut(self, text: str) -> bool:
        return False

    @abstractmethod
    def _contents(self) -> tuple[Description, Tensors]:
        """What the file holds besides the settings and the classes."""

    @abstractmethod
    def _take(self, description: Description, tensors: Tensors) -> None:
        """Become the fitted model that a file holds. Any error means that the file is damaged."""

    def save(self, path: str | Path) -> None:
        """Write the model, as it was fitted, to one file. If that fails, an older file stays as it was."""
        check_is_fitted(self)
        own, tensors = self._contents()
        usual = {
            "estimator": self._name_in_files,
            "settings": self.settings_,
            "classes": self.classes_.tolist(),
            "boosts": self.boosts_.tolist(),
            "strays": self.strays_,
        }
        _write(path, usual | own, tensors)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a saved model, onto the CPU."""
        return cls._from_file(Path(path).name, *read(path))

    @classmethod
    def _from_file(cls, name: str, description: Description, tensors: Tensors) -> Self:
        if description.get("estimator") != cls._name_in_files:
            raise ValueError(say("storage.other_kind", name=name, found=description.get("estimator")))
        try:
            model = cls(**description["settings"])
            model.settings_, model.classes_ = model.get_params(), np.array(description["classes"])
            model.boosts_ = np.ones(len(model.classes_)) * description.get("boosts", 1)
            model.language_, model.strays_ = model.settings_["language"], description.get("strays", [])
            model._take(description, tensors)
        except (KeyError, IndexError, TypeError, ValueError, RuntimeError) as error:
            raise ValueError(say("storage.damaged", name=name)) from error
        return model
