"""Execute lessons and store clean outputs: python -m tools.refresh [NOTEBOOK ...]"""

import argparse
import copy
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from attention_lessons.launch.snapshots import WIDGET
from helpers import claims

from . import live, records
from .lessons import KERNEL_ENV, lessons, read


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run `notebook` in a fresh kernel, with `folder` as its working directory."""
    client = NotebookClient(
        notebook,
        timeout=900,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    )
    client.execute(env=os.environ | KERNEL_ENV)


def clean(notebook: NotebookNode) -> None:
    """Keep nothing that belongs to one machine or one kernel."""
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise SystemExit(
                    f"Cell {cell.id} wrote to stderr, which nbval cannot compare:\n{output.text}"
                )
            if claims.KEY in output.get("metadata", {}):
                raise SystemExit(f"In cell {cell.id}, a claim does not hold: {output.metadata[claims.KEY]}")
            # Without its kernel a widget shows "model not found". Its HTML snapshot stays.
            output.get("data", {}).pop(WIDGET, None)


def refresh(path: Path) -> None:
    notebook = read(path)
    with TemporaryDirectory() as folder:
        states = Path(folder, "states.json")
        notebook.cells.append(live.last_cell(notebook, states))
        execute(notebook, path.parent)
        notebook.cells.pop()
        with_widgets = copy.deepcopy(notebook)
        figures = {cell.id: records.take_figures(cell.get("outputs", [])) for cell in notebook.cells}
        clean(notebook)
        live.store(path, with_widgets, states)
    nbformat.write(nbformat.from_dict(notebook), path)
    records.write(path, figures)
    print("refreshed", path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson of both editions")
    for path in parser.parse_args().notebooks or lessons("en") + lessons("zh"):
        refresh(path)


if __name__ == "__main__":
    main()
