"""The learner's kept pieces: a file for each in my_work/, beside the lessons."""

import linecache
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple
from weakref import WeakSet

from helpers.messages import say
from helpers.views import note

from ..files.atomic import replacing, save_new
from .exercise import EXERCISES, Function, pieces_in
from .judge import COLOURS, ON_TRIAL, check
from .uses import functions_of, globals_of, is_the_courses, rebound

FOLDER = Path("my_work")
LOADED: WeakSet[Function] = WeakSet()  # pieces that have passed as a file


class NotPassed(Exception):
    """A piece that was loaded from source fails its check."""


class _Reading(NamedTuple):
    content: bytes
    piece: Function | None  # if it passed
    taken: dict[str, Function]  # the pieces that the file holds on to, as by `attend = mine.attend`

    def still_holds(self, content: bytes) -> bool:
        now = (piece is getattr(mine, name) for name, piece in self.taken.items() if name not in ON_TRIAL)
        return content == self.content and all(now)


_last: dict[Path, _Reading] = {}


def file_of(name: str) -> Path:
    return FOLDER / f"{name}.py"


def is_a_piece(value: Any) -> bool:
    """Whether `mine` has ever given it out, or might."""
    return getattr(value, "__name__", None) in EXERCISES and (is_the_courses(value) or value in LOADED)


def run(source: str, name: str) -> ModuleType:
    # With a file name of its own, a traceback shows this version's lines even after the file has changed.
    file = f"<{file_of(name).as_posix()}, version {hash(source) % 10**6}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    module = ModuleType(f"my_work.{name}")
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return module


def _read(name: str, content: bytes) -> _Reading:
    ON_TRIAL.append(name)  # or a file that names its own piece would load for ever
    try:
        module = run(content.decode("utf-8-sig").replace("\r\n", "\n"), name)
    finally:
        ON_TRIAL.pop()
    piece = getattr(module, name)
    if is_the_courses(piece) or piece in LOADED:
        raise NotPassed
    piece.__name__ = name  # a lambda has none
    if check(piece).status != "passed":
        raise NotPassed
    LOADED.add(piece)
    # torch.save finds a class by importing its module.
    sys.modules.setdefault("my_work", ModuleType("my_work")).__path__ = [str(FOLDER.absolute())]
    sys.modules[module.__name__] = module
    held = {value.__name__ for value in vars(module).values() if is_a_piece(value)} - {name}
    return _Reading(content, piece, {other: getattr(mine, other) for other in held})


def write(path: Path, text: str) -> list[str]:
    """Whatever else the file held goes into the folder `earlier` first. Returns the lines that say so."""
    path.parent.mkdir(parents=True, exist_ok=True)
    said = []
    if path.exists() and (old := path.read_bytes()) != text.encode():
        aside = save_new(path.parent / "earlier" / path.name, lambda copy: copy.write_bytes(old))
        said = [say("kept.set_aside", file=aside.as_posix())]
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode())
    return said


def save(name: str, source: str) -> list[str]:
    """Keep `source` as the learner's piece, but only if it passes by itself."""
    last = _last.get(file_of(name).absolute())
    is_known = last and last.piece and last.still_holds(source.encode())  # then it is no new version
    reading = last if last and is_known else _read(name, source.encode())
    said = write(file_of(name), source)
    _last[file_of(name).absolute()] = reading
    return said


def _why(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return say("kept.syntax", line=error.lineno, error=error.msg)
    return say("kept.fails") if isinstance(error, NotPassed) else f"{type(error).__name__}: {error}"


def kept(name: str) -> Function | None:
    """The piece in the learner's file, if there is one and it passes."""
    path = file_of(name).absolute()
    if not path.is_file():
        return None
    content = path.read_bytes()
    if path not in _last or not _last[path].still_holds(content):
        try:
            _last[path] = _read(name, content)
        except (Exception, SystemExit) as error:
            from IPython.display import display

            _last[path] = _Reading(content, None, {})
            message = say("kept.broken", file=file_of(name).as_posix(), why=_why(error), name=name)
            display(note(message, COLOURS["failed"]))
    return _last[path].piece


def courses(name: str) -> Function:
    """The course's answer, running on the learner's pieces as the printed solution does."""
    answer = EXERCISES[name].answer
    return _running_on(answer, *((other, getattr(mine, other)) for other in pieces_in(answer)))


@cache
def _running_on(answer: Function, *pieces: tuple[str, Function]) -> Function:
    """`answer` with other functions under these names. It is `answer` itself if they are the course's."""
    if all(piece is EXERCISES[name].answer for name, piece in pieces):
        return answer
    names = {**(globals_of(answer) or {}), **dict(pieces)}
    copies: dict[str, Any] = {old.__name__: rebound(old, names) for old in functions_of(answer)}
    if not isinstance(answer, type):
        return copies[answer.__name__]
    # A class is pickled by its name, under which `helpers` has the original.
    copies["__reduce_ex__"] = lambda self, _: (_blank, (answer.__name__,), self.__getstate__())
    return type(answer.__name__, (answer,), {"__module__": answer.__module__, **copies})


def _blank(name: str) -> object:
    return object.__new__(courses(name))  # type: ignore[arg-type]


class Mine:
    """`mine.attend` is the last `attend` that you kept, or else the course's. So it is for every piece."""

    def __getattr__(self, name: str) -> Any:
        if name not in EXERCISES:
            raise AttributeError(say("kept.no_piece", name=name, names=", ".join(dir(self))))
        # A piece that is being checked must not lean on its own earlier version.
        return (name not in ON_TRIAL and kept(name)) or courses(name)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(say("kept.assigned", name=name))

    def __dir__(self) -> list[str]:
        return [name for name, task in EXERCISES.items() if task.is_piece]


mine = Mine()
