"""Write a file whole or not at all, and replace none by accident."""

import os
import shutil
import uuid
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from helpers.messages import say


@contextmanager
def _temporary(folder: Path, name: str) -> Iterator[Path]:
    """Not in mkdtemp: on Windows, a file that is moved out of that keeps its private permissions."""
    (scratch := folder / f".writing-{uuid.uuid4().hex[:8]}").mkdir()
    try:
        yield scratch / name
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` only if the block finishes.

    A link stays a link, to the new content, and a file keeps its permissions.
    """
    path = Path(path).expanduser()
    target = path.resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(say("files.no_folder", folder=target.parent))
    with _temporary(target.parent, path.name) as temporary:
        yield temporary
        with temporary.open("r+b") as file:
            os.fsync(file.fileno())  # or a power cut could leave the new name on an empty file
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)


def save_new(path: str | Path, write: Callable[[Path], object]) -> Path:
    """Let `write` make a file, and keep it as `path`, or as `name_2`, `name_3`… if that is taken.

    Returns where it is. If one of those has the same content already, no second copy is made.
    """
    path = Path(path).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    with _temporary(path.parent, path.name) as temporary:
        write(temporary)
        content, target, number = _content(temporary), path, 1
        while os.path.lexists(target):
            if target.is_file() and _content(target) == content:
                return target
            number += 1
            target = path.with_stem(f"{path.stem}_{number}")
        return temporary.rename(target)


def _content(path: Path) -> object:
    """A workbook also holds the time at which it was saved, which does not count."""
    if path.suffix == ".xlsx" and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return {m.filename: m.CRC for m in archive.infolist() if m.filename != "docProps/core.xml"}
    return path.read_bytes()
