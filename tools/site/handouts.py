"""A lesson with its solutions taken out."""

import re
from pathlib import Path

from nbformat import NotebookNode

from ..lessons import read, tagged
from .links import Links

# Other lessons, images and data lie beside a handout. Only links that leave the folder need to change.
OUTWARD_LINK = re.compile(r"(?<=\]\()\.\./[^)\s]+")


def handout(path: Path, links: Links, folder: str) -> NotebookNode:
    """The lesson at `path`, as it should be written to the site's `folder`."""
    notebook = read(path)
    notebook.cells = [cell for cell in notebook.cells if not tagged(cell, "solution")]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = OUTWARD_LINK.sub(lambda m: links.follow(m[0], path, folder) or m[0], cell.source)
    return notebook
