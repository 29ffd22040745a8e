"""The learner's kept pieces: a file for each in my_work/, beside the lessons."""

import linecache
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from helpers.messages import say
from helpers.views import note

from ..files.atomic import replacing, save_new
from .exercise import EXERCISES, Function
from .judge import COLOURS, ON_TRIAL, check

FOLDER = Path("my_work")
LOADED: WeakKeyDictionary[Any, str] = WeakKeyDictionary()  # pieces that passed, with their source
_last: dict[Path, tuple[bytes, Function | None]] = {}  # what a file held, and its piece if that passed


class NotPassed(Exception):
    """A piece that was loaded from source fails its check."""


def file_of(name: str) -> Path:
    return FOLDER / f"{name}.py"


def run(source: str, name: str) -> ModuleType:
    # With a file name of its own, a traceback shows this version's lines even after the file has changed.
    file = f"<{file_of(name).as_posix()}, version {hash(source) % 10**6}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    module = ModuleType(f"my_work.{name}")
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return module


def _load(name: str, source: str) -> Function:
    piece = getattr(run(source, name), name)
    verdict = check(piece)
    if verdict.status != "passed" or piece.__name__ != name or piece is EXERCISES[name].answer:
        raise NotPassed
    LOADED[piece] = source
    return piece


def write(path: Path, text: str) -> None:
    """Whatever else the file held goes into the folder `earlier` first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and (old := path.read_bytes()) != text.encode():
        save_new(path.parent / "earlier" / path.name, lambda copy: copy.write_bytes(old))
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode())


def save(name: str, source: str) -> None:
    """Keep `source` as the learner's piece, but only if it passes by itself."""
    path = file_of(name).absolute()
    content, piece = _last.get(path, (b"", None))
    if content != source.encode() or not piece:  # the same source again is no new version
        piece = _load(name, source)
    write(path, source)
    _last[path] = (source.encode(), piece)


def kept(name: str) -> Function | None:
    """The piece in the learner's file, if there is one and it passes."""
    path = file_of(name).absolute()
    if not path.is_file():
        return None
    content = path.read_bytes()
    if path not in _last or _last[path][0] != content:
        try:
            _last[path] = (content, _load(name, content.decode("utf-8-sig")))
        except (Exception, SystemExit) as error:
            from IPython.display import display

            _last[path] = (content, None)
            why = say("kept.fails") if isinstance(error, NotPassed) else f"{type(error).__name__}: {error}"
            display(
                note(say("kept.broken", file=file_of(name).as_posix(), why=why, name=name), COLOURS["failed"])
            )
    return _last[path][1]


class Mine:
    """`mine.attend` is the last `attend` that you kept, or else the course's. So it is for every piece."""

    def __getattr__(self, name: str) -> Any:
        if name not in EXERCISES:
            raise AttributeError(say("kept.no_piece", name=name, names=", ".join(dir(self))))
        # A piece that is being checked must not lean on its own earlier version.
        return (name not in ON_TRIAL and kept(name)) or EXERCISES[name].answer

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(say("kept.assigned", name=name))

    def __dir__(self) -> list[str]:
        return [name for name, task in EXERCISES.items() if task.is_piece]


mine = Mine()
