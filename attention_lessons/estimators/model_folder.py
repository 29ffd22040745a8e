"""What the folder of a pretrained model must hold. Only data is read from it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import safetensors

from helpers.messages import say

WEIGHTS, INDEX = "model.safetensors", "model.safetensors.index.json"
VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json")
Needs = Sequence[Sequence[str]]  # one file of each group


class PretrainedUnavailable(OSError):
    """A pretrained model's files cannot be had, or cannot be used."""


def is_whole(file: Path) -> bool:
    """Whether `file` is there, and was neither cut short nor copied as an empty link."""
    try:
        if file.suffix == ".json":
            return json.loads(file.read_bytes()) is not None
        return bool(file.stat().st_size if file.suffix == ".txt" else safetensors.safe_open(file, "np"))
    except (OSError, ValueError, safetensors.SafetensorError):
        return False


def weight_files(folder: Path) -> list[Path]:
    """The one file, or else the parts that an index names."""
    if (folder / WEIGHTS).exists() or not is_whole(folder / INDEX):
        return [folder / WEIGHTS]
    parts = json.loads((folder / INDEX).read_bytes()).get("weight_map") or {"": WEIGHTS}
    return [folder / name for name in sorted(set(parts.values()))]


def first_lacking(folder: Path, needs: Needs) -> Path | None:
    chosen = [next((name for name in names if (folder / name).exists()), names[0]) for names in needs]
    files = [*(folder / name for name in chosen), *weight_files(folder)]
    return next((file for file in files if not is_whole(file)), None)


def suit_to_table(tokenizer: Any, rows: int, source: str | Path) -> None:
    """Let a `tokenizers.Tokenizer` give only ids that the embedding table has, or refuse the pair."""
    size = tokenizer.get_vocab_size(with_added_tokens=False)
    if not rows / 2 <= size <= rows:  # a table may have some rows to spare
        raise PretrainedUnavailable(say("pretrained.other_vocabulary", source=source, size=size, rows=rows))
    # A token that was added without a row is cut up as the model learned it, like any typed "[SEP]".
    added = tokenizer.get_added_tokens_decoder()
    tokenizer.add_special_tokens([token.content for index, token in added.items() if index >= rows])
    tokenizer.encode_special_tokens = True
