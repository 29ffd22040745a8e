"""Find the submissions in what a course platform hands over: files, folders and zips, in one another."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .students import students

MEGABYTES = 20  # for one notebook
_OURS = re.compile(r"marks[^/]*\.csv$|marking[^/]*\.xlsx$|feedback/|marks for [^/]*/")
_PAPERWORK = re.compile(r"\.(txt|md|csv|xlsx?|json|xml)$|(^|/)index$", re.I)  # receipts and class lists
_LITTER = re.compile(r"(^|/)(\.|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)")


class Submission(NamedTuple):
    file: str  # its path among the submissions, through any zips
    content: bytes
    problem: str = ""


def _name(entry: zipfile.ZipInfo) -> str:
    """Unless a zip says so, its names are in UTF-8 from a Mac, and in GBK from Chinese Windows."""
    for encoding in [] if entry.flag_bits & 0x800 else ["utf-8", "gb18030"]:
        with suppress(UnicodeError):
            return entry.orig_filename.encode("cp437").decode(encoding).replace("\\", "/")
    return entry.filename


def _found(
    file: str, size: int, opened: Path | tuple[zipfile.ZipFile, zipfile.ZipInfo], depth: int = 0
) -> Iterator[Submission]:
    is_zip = file.lower().endswith(".zip") and depth < 3
    if not is_zip and ".ipynb" not in file.rpartition("/")[2].lower():  # a browser may add .json or .txt
        yield Submission(file, b"", "no_notebook")
    elif size > MEGABYTES * 1e6 * (50 if is_zip else 1):
        yield Submission(file, b"", "too_large")
    else:
        try:
            content = opened.read_bytes() if isinstance(opened, Path) else opened[0].read(opened[1])
            if not is_zip:
                yield Submission(file, content)
                return
            archive = zipfile.ZipFile(io.BytesIO(content))
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
            yield Submission(file, b"", "corrupt")
            return
        named = {_name(entry).removeprefix("./"): entry for entry in archive.infolist() if not entry.is_dir()}
        entries = [entry for name, entry in named.items() if not _LITTER.search(name)]
        yield from [] if entries else [Submission(file, b"", "no_notebook")]
        for entry in entries:
            yield from _found(f"{file}/{_name(entry)}", entry.file_size, (archive, entry), depth + 1)


def find(place: Path) -> list[Submission]:
    """Every file in `place`, which is a folder or a zip."""
    paths = {p.relative_to(place).as_posix(): p for p in place.rglob("*")} or {place.name: place}
    return [
        found._replace(file=_printable(found.file))
        for name, path in sorted(paths.items())
        if path.is_file() and not _LITTER.search(name) and not _OURS.match(name)
        for found in _found(name, path.stat().st_size, path)
    ]


def by_student(found: list[Submission]) -> dict[str, list[Submission]]:
    """Each student's notebooks, or else one of their other files."""
    notebooks = {each.file for each in found if each.problem != "no_notebook"}
    owners = students([each.file for each in found], notebooks, {e.file for e in found if not e.problem})
    owned = dict[str, list[Submission]]()
    for each in sorted(found, key=lambda each: each.file not in notebooks):
        if each.file in notebooks or not (owners[each.file] in owned or _PAPERWORK.search(owners[each.file])):
            owned.setdefault(owners[each.file], []).append(each)
    return owned


def _printable(name: str) -> str:
    """A name that a spreadsheet hands back as it got it. Excel would read _x0041_ as an A."""
    return re.sub(r"[\x00-\x1f\ud800-\udfff]|_(?=x\w{4}_)", lambda found: f"%{ord(found[0]):02X}", name)
