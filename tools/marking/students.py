"""Whose file is which: by a course platform's names, or else by folders and the files' own names."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import takewhile

Parts = tuple[str, ...]

# Each matches the start of a name in the platform's download. `title` may begin with the assignment's.
_DATE = r"\d{4}(?:-\d\d){5}"
_CERTAIN = [
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assign(?:submission|feedback)_",  # Moodle
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - .*\d{4}\D.*\d\D?\d\d",  # Brightspace
    r"(?:late_)?(?P<name>anon)_(?P<id>[a-z\d]{5})_(?:\d+_.|text\.html|link\.html)",  # Canvas, anonymous
    rf"(?P<title>.+?_.+?)_attempt_{_DATE}",  # Blackboard
]
_LIKELY = [  # people give their own files such names too
    rf"(?!gradebook_)(?P<title>.+?_.+?)_[^_]+_{_DATE}",  # Blackboard in another language
    r"(?P<name>[\w-]*?)(?:_late)?_(?P<id>[1-9]\d*)_(?:[1-9]\d*_.|text\.html|link\.html)",  # Canvas
]
# What browsers, Windows and students add to a second file's name.
_COPY = re.compile(r"(?<=.)( ?[(（]\d+[)）]|[ _-]+(copy\d*|副本|final|v\d|late))+$", re.I)
_USUAL = "assignment|attention|homework|hw|ps|lab|untitled|notebook|作业|未命名"
_NOBODYS = re.compile(rf"({_USUAL})[ _-]?\d?|.*\.student", re.I)
_FEW = 3  # more copies of the assignment than this are not one student's


def _exported(copies: dict[str, int], total: int) -> dict[str, str]:
    """The student of each name that a platform gave. `copies` is a folder's part of the `total` works."""
    for pattern in _CERTAIN + _LIKELY:
        found = {name: m.groupdict("") for name in copies if (m := re.match(pattern, name, re.I))}
        words = zip(*(parts.get("title", "").split("_") for parts in found.values()), strict=False)
        shared = len(list(takewhile(lambda each: len(set(each)) == 1, words)))
        owners = {
            name: (p["title"].split("_", shared)[-1], "") if "title" in p else (p["name"], p["id"])
            for name, p in found.items()
        }
        # Not hw_2026_10001_li beside hw_2026_10002_bo, nor attention_20260301_1015_final.
        is_dated = all(re.fullmatch(r"20\d\d([01]\d[0-3]\d)?", number) for _, number in owners.values())
        is_one_each = len(set(owners.values())) >= total == sum(copies.values())
        is_class = is_one_each or len({name for name, _ in owners.values()}) > 1
        is_class &= any(copies[name] <= _FEW for name in found)
        if found and (pattern in _CERTAIN or (is_class and not is_dated)):
            return {name: "_".join(filter(None, owner)) for name, owner in owners.items()}
    return {}


def _tree(paths: dict[str, Parts]) -> dict[Parts, dict[str, str]]:
    """For each folder, and each file: the files in it, with the name in it that leads to each."""
    tree = defaultdict[Parts, dict[str, str]](dict)
    for file, parts in paths.items():
        for depth in range(len(parts) + 1):
            tree[parts[:depth]][file] = (*parts, "")[depth]
    return tree


def _without_copies(files: list[str]) -> dict[str, Parts]:
    """Paths in which s01.pdf and s01 (1).ipynb are both s01. Assignment (1).ipynb may be anybody's."""
    ending = re.compile(r"\.(ipynb.*|zip|rar|7z|pdf|py|html?|docx?)$", re.I)
    paths = {file: tuple(ending.sub("", part) for part in file.split("/")) for file in files}
    tree = _tree(paths)

    @cache
    def plain(folder: Parts, name: str) -> str:
        base = _COPY.sub("", name)
        copies = {other for other in set(tree[folder].values()) if _COPY.sub("", other) == base}
        return name if len(copies) > _FEW or _NOBODYS.fullmatch(base) else base

    return {file: tuple(plain(p[:at], name) for at, name in enumerate(p)) for file, p in paths.items()}


def students(files: list[str], notebooks: set[str], works: set[str]) -> dict[str, str]:
    """Each file's student. `works` are those of the `notebooks` that are the assignment."""
    known = dict[str, str]()
    for _, inside in sorted(_tree({file: tuple(file.split("/")) for file in files}).items()):
        copies = Counter(name for file, name in inside.items() if file in works)
        exported = _exported({name: copies[name] for name in inside.values()}, len(works))
        known = {file: exported[name] for file, name in inside.items() if name in exported} | known
    tree = _tree(paths := _without_copies(files))

    def held(place: Parts, among: set[str] = notebooks) -> set[Parts]:
        return {paths[file] for file in among & tree[place].keys()}

    @cache
    def is_student(place: Parts) -> bool:
        if len(held(place)) < 2:
            return not tree[place].keys() & known.keys()
        inner = [parts[len(place) :] for parts in held(place, works)]
        if held(place) == held(()) or len(inner) > _FEW or len({p[0] for p in inner if len(p) > 1}) > 1:
            return False
        beside = {parts[: len(place)] for parts in held(place[:-1]) if len(parts) > len(place)} - {place}
        is_usual = 2 * sum(len(held(other)) == 1 for other in beside) > len(beside)  # a folder a student
        is_usual &= not re.search(r"\b(late|extension|resubmi)|补交|迟交", place[-1], re.I)
        return is_usual or any(_NOBODYS.fullmatch(_COPY.sub("", parts[-1])) for parts in inner if parts)

    def name_of(place: Parts, most: int) -> str:
        """Without the folders that hold the whole class, or more than `most` notebooks."""
        small = (at for at in range(1, len(place)) if len(held(place[:at])) <= min(most, len(held(())) - 1))
        return "/".join(place[next(small, len(place)) - 1 :])

    places = {
        file: next((parts[:at] for at in range(1, len(parts)) if is_student(parts[:at])), parts)
        for file, parts in paths.items()
        if file not in known
    }
    names = {place: name_of(place, _FEW) for place in set(places.values())}
    taken = [name for place, name in names.items() if held(place)]
    names |= {place: name_of(place, len(files)) for place, name in names.items() if taken.count(name) > 1}
    return known | {file: names[place] for file, place in places.items()}
