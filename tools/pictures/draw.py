"""Write pictures into each edition's images/."""

from collections.abc import Collection
from pathlib import Path

from matplotlib.figure import Figure

from helpers import setup

from ..lessons import FOLDERS
from .cover import cover
from .diagrams import DIAGRAMS


def save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100, facecolor="white", metadata={"Software": None})


def draw(names: Collection[str] | None = None) -> None:
    """Draw the pictures of these names, or all."""
    for edition, folder in FOLDERS.items():
        setup(edition)
        for diagram in DIAGRAMS:
            if names is None or diagram.__name__ in names:
                save(diagram().figure, folder / "images" / f"{diagram.__name__}.png")
        if names is None or "cover" in names:
            save(cover(), folder / "images" / "cover.png")
