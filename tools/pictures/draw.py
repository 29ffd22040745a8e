"""Write the pictures that the lessons name into each edition's images/."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from matplotlib.figure import Figure

from helpers import setup

from ..lessons import FOLDERS, read
from . import attention, experiments, learning, recurrent, tokens, transformers, writing
from .cover import cover

_FILES = [learning, tokens, recurrent, attention, experiments, writing, transformers]
PICTURES: dict[str, Callable[..., Figure]] = {
    each.__name__: each for file in _FILES for each in file.PICTURES
}
PICTURES["cover"] = cover


def named_in(lesson: Path) -> list[str]:
    return re.findall(r"\(images/([\w-]+)\.png\)", "".join(cell.source for cell in read(lesson).cells))


def picture(name: str) -> Figure:
    """The name `lstm-forget` is the function `lstm`, with its part `forget` lit."""
    function, *lit = name.split("-")
    return PICTURES[function](*lit)


def save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100, facecolor="white", metadata={"Software": None})


def draw(names: Iterable[str]) -> None:
    for name in sorted(set(names)):
        for edition, folder in FOLDERS.items():
            setup(edition)
            save(picture(name), folder / "images" / f"{name}.png")
