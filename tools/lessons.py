"""Where the lessons are, and how their cells are marked."""

import io
import json
import tokenize
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbformat import NotebookNode

from attention_lessons.launch.copying import lessons_in
from attention_lessons.order import place_of

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = {"en": ROOT / "notebooks", "zh": ROOT / "notebooks" / "zh"}
GENERATED = ROOT / "generated"

# Progress bars show timings, which no second run would repeat.
QUIET = {"TQDM_DISABLE": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
# Two threads that spin while they wait are very slow on a busy computer.
QUIET["OMP_WAIT_POLICY"] = "PASSIVE"
# For a kernel whose outputs are stored or compared. Its figures say what they show.
KERNEL_ENV = QUIET | {"PYTHONSTARTUP": str(ROOT / "tools" / "figures" / "startup.py")}


def lessons(edition: str = "en") -> list[Path]:
    return in_reading_order(FOLDERS[edition])


def in_reading_order(folder: Path) -> list[Path]:
    return sorted(lessons_in(folder), key=lambda path: place_of(number(path)))


def named(names: list[str]) -> list[Path]:
    """English lessons by number, such as 03, or by path. No names: all."""
    known = {key: path for path in lessons("en") for key in (number(path), path.name)}
    if unknown := [name for name in names if Path(name).name not in known]:
        raise SystemExit(
            f"There is no lesson {unknown[0]}. Choose from {', '.join(map(number, lessons('en')))}."
        )
    return [known[Path(name).name] for name in names] or lessons("en")


def number(path: Path) -> str:
    return path.name.partition("_")[0]


def generated_for(lesson: Path, kind: str) -> Path | None:
    """The file in which a refresh keeps a lesson's `figures` or `widgets`. Other notebooks have none."""
    editions = [edition for edition, folder in FOLDERS.items() if folder == lesson.resolve().parent]
    return GENERATED / kind / editions[0] / f"{lesson.stem}.json" if editions else None


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8", newline="\n")


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def without_comments(code: str) -> str:
    """What decides a cell's result. Not its syntax tree, which differs between versions of Python."""
    lines = code.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = token.line[: token.start[1]]
    return "\n".join(line.rstrip() for line in lines if line.strip())


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


@contextmanager
def running(lesson: str, tag: str, edition: str = "en") -> Iterator[dict[str, Any]]:
    """The names that a lesson's cells with this tag define, in a folder where no learner has kept a piece."""
    names: dict[str, Any] = {"__name__": "__main__"}
    cells = read(FOLDERS[edition] / named([lesson])[0].name).cells
    with TemporaryDirectory() as folder, chdir(folder):
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            for cell in cells:
                if tagged(cell, tag):
                    exec(cell.source, names)
        yield names
