"""A model file: safetensors with a JSON description in its header. Reading one runs no code."""

import json
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from ._atomic import replacing
from ._catalogue import say

FORMAT_VERSION = 1
_KEY = "attention-lessons"
_SIGNATURE = f'{{"__metadata__":{{"{_KEY}":'.encode()  # follows the 8 bytes that give the header's length


def write(path: str | Path, description: dict[str, Any], tensors: dict[str, Tensor]) -> None:
    # A grid search leaves NumPy numbers among the settings; a folder or device becomes its name.
    header = json.dumps(
        {"format_version": FORMAT_VERSION, **description},
        default=lambda value: value.item() if hasattr(value, "item") else str(value),
    )
    tensors = {name: tensor.to("cpu", torch.float32, copy=True) for name, tensor in tensors.items()}
    with replacing(path) as temporary:
        temporary.write_bytes(safetensors.torch.save(tensors, {_KEY: header}))


def read(path: str | Path) -> tuple[dict[str, Any], dict[str, Tensor]]:
    path = Path(path).expanduser()
    with path.open("rb") as file:
        start = file.read(8 + len(_SIGNATURE))[8:]
    if not _SIGNATURE.startswith(start):  # A file cut inside the signature is truncated, not foreign.
        raise ValueError(say("storage.foreign", name=path.name))
    try:
        with safetensors.safe_open(path, framework="pt") as stored:
            description = json.loads(stored.metadata()[_KEY])
            tensors = {name: stored.get_tensor(name).clone() for name in stored.keys()}  # noqa: SIM118 (no dict)
        newer = description["format_version"] > FORMAT_VERSION
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ValueError(say("storage.damaged", name=path.name)) from error
    if newer:
        raise ValueError(
            say("storage.newer", name=path.name, found=description["format_version"], known=FORMAT_VERSION)
        )
    if not all(tensor.dtype == torch.float32 and tensor.isfinite().all() for tensor in tensors.values()):
        raise ValueError(say("storage.damaged", name=path.name))
    return description, tensors
