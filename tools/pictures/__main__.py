from helpers import setup

from ..lessons import FOLDERS
from .cover import cover
from .diagrams import DIAGRAMS

for edition, folder in FOLDERS.items():
    setup(edition)
    images = folder / "images"
    images.mkdir(parents=True, exist_ok=True)
    figures = {draw.__name__: draw(edition).figure for draw in DIAGRAMS} | {"cover": cover()}
    for name, figure in figures.items():
        figure.savefig(images / f"{name}.png", dpi=100, facecolor="white", metadata={"Software": None})
    print("drew", len(figures), "pictures in", images)
