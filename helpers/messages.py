"""Everything that the course says, in the reader's edition. Each folder keeps its words in TOML files."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

EDITIONS = ("en", "zh")
CATALOGUE: dict[str, dict[str, dict[str, Any]]] = {}  # by section, key and edition
_edition = "en"


def add_messages(files: Iterable[Path]) -> None:
    for file in files:
        CATALOGUE.update(tomllib.loads(file.read_text(encoding="utf-8")))


def set_edition(edition: str) -> None:
    global _edition
    if edition not in EDITIONS:
        raise ValueError(say("theme.edition", edition=edition))
    _edition = edition


def edition() -> str:
    return _edition


def section(name: str, edition: str | None = None) -> dict[str, str]:
    """One section's messages, with their fields unfilled. A key may be its own English."""
    return {key: texts.get(edition or _edition, key) for key, texts in CATALOGUE[name].items()}


def say(key: str, /, **values: Any) -> str:
    """The message with a key such as "views.unknown"."""
    name, _, entry = key.partition(".")
    return CATALOGUE[name][entry][_edition].format(**values)


add_messages([Path(__file__).with_suffix(".toml")])
