"""Lessons with their answers taken out, and all that they link to."""

import posixpath
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

import nbformat

from attention_lessons.launch.copying import course_files

from ..lessons import tagged

Files = dict[str, bytes]  # by path
_ANSWERS = ("solution", "answer", "take-away")
_FOR_TEACHERS = ("teaching.md", "authoring.md")
_LINK = re.compile(r"\[([^\[\]]*)\]\((?!\w+:|#)([^)#\s]+)[^)]*\)")


def handouts(lessons: Path, docs: Path) -> Files:
    """A learner's folder, as `attention-lessons` makes it, but for the answers and the teachers' pages."""
    files = course_files(lessons, docs)
    files = {name: content for name, content in files.items() if Path(name).name not in _FOR_TEACHERS}
    for name in [name for name in files if name.endswith(".ipynb")]:
        notebook = nbformat.reads(files[name].decode(), as_version=4)
        notebook.cells = [cell for cell in notebook.cells if not any(tagged(cell, tag) for tag in _ANSWERS)]
        files[name] = (nbformat.writes(notebook) + "\n").encode()
    return _linked_within(files)


def write_zip(path: Path, files: Files, lessons: Iterable[str]) -> None:
    """A folder with these `lessons` and what they need."""
    kept = {name: files[name] for name in lessons}
    text = b"".join(kept.values()).decode()
    kept |= {name: content for name, content in files.items() if name.startswith(("data/", "docs/"))}
    kept |= {
        name: files[name] for name in files if name.startswith("images/") and name.replace(" ", "%20") in text
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in _linked_within(kept).items():
            entry = zipfile.ZipInfo(f"{path.stem}/{name}")  # with no date, so that two builds are the same
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _linked_within(files: Files) -> Files:
    """A link to anything but these `files` becomes plain text."""
    changed = {}
    for name, content in files.items():
        if name.endswith(".md"):
            changed[name] = _unlinked(content.decode(), name, files).encode()
        elif name.endswith(".ipynb"):
            notebook = nbformat.reads(content.decode(), as_version=4)
            for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
                cell.source = _unlinked(cell.source, name, files)
            changed[name] = (nbformat.writes(notebook) + "\n").encode()
    return files | changed


def _unlinked(text: str, name: str, files: Files) -> str:
    def shown(link: re.Match) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), link[2].replace("%20", " ")))
        return link[0] if target in files else link[1]

    return _LINK.sub(shown, text)
