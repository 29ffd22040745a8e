"""Whose file is which. Two files are one student's only where a course platform's own id says so."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

# Each has the student in its first groups, and is followed by the file's own name.
_PLATFORMS = [
    re.compile(r"(.+_\d+)_assign(?:submission|feedback)_"),  # Moodle
    re.compile(r"([^_]*)(?:_late)?(_\d+)_(?:\d{4,}_.|text\.html|link\.html)", re.I),  # Canvas
    re.compile(r"(.+)_[^_]+_\d{4}(?:-\d\d){5}"),  # Blackboard: title_user_attempt_time
]
# What browsers, Windows and students add to a second file's name.
_COPY = re.compile(r"( ?[(（]\d+[)）]|[ _-]+(copy\d*|副本|final|v\d|late))+$", re.I)
_FEW = 3  # a folder with more notebooks than this is taken for a group of students


def is_notebook(file: str) -> bool:
    return ".ipynb" in file.rpartition("/")[2].lower()  # a browser may add .json or .txt


def _shared(paths: Sequence[Sequence[str]]) -> int:
    """How many leading parts they all have in common."""
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))))


def _by_platform(files: list[str]) -> dict[str, str]:
    for pattern in _PLATFORMS:
        matches = {file: next(filter(None, map(pattern.match, file.split("/"))), None) for file in files}
        found = {file: "".join(match.groups()) for file, match in matches.items() if match}
        works = [student for file, student in found.items() if is_notebook(file)]
        if pattern is _PLATFORMS[1] and len(set(works)) <= len(works) / 2:  # as in hw_2026_10001_li
            continue
        if found:
            title = _shared([name.split("_") for name in found.values()]) if pattern is _PLATFORMS[2] else 0
            return {file: student.split("_", title)[-1] for file, student in found.items()}
    return {}


def _plain(part: str) -> str:
    return re.sub(r"\.(ipynb.*|zip|rar|7z|pdf|py|html?|docx?)$", "", part, flags=re.I)


def students(files: list[str]) -> dict[str, tuple[str, str]]:
    """By file: its student, and a name that it shares with files that may be the same student's."""
    known = {file: (student, student) for file, student in _by_platform(files).items()}
    paths = {file: tuple(file.split("/")) for file in files if file not in known}
    works = [parts for file, parts in paths.items() if is_notebook(file)]
    under = Counter(parts[:depth] for parts in works for depth in range(1, len(parts) + 1))
    wrapper = _shared(works) if len(works) > 1 else 0
    for file, parts in paths.items():
        # The student is the first folder or file that holds no second notebook.
        end = next(depth for depth in range(1, len(parts) + 1) if under[parts[:depth]] < 2)
        start = next(
            at for at in range(end) if at == end - 1 or (at >= wrapper and under[parts[: at + 1]] <= _FEW)
        )
        known[file] = "/".join(map(_plain, parts[start:end])), _COPY.sub("", _plain(parts[start]))
    counts = Counter(known[file][0] for file in paths if is_notebook(file))
    return known | {file: (file, file) for file in paths if is_notebook(file) and counts[known[file][0]] > 1}
