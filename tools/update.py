"""Take edited lessons through their pictures, a refresh and the Chinese edition: python start.py update"""

import argparse
from pathlib import Path

from . import records, solutions, translate
from .lessons import FOLDERS, named
from .pictures.draw import draw, named_in
from .refresh import refresh


def update(lesson: Path, accept: bool) -> bool:
    """Whether both editions are now up to date. A notebook runs only if its code or outputs changed."""
    solutions.write(lesson)
    if not records.is_fresh(lesson):
        refresh(lesson)
    if accept:
        translate.accept(lesson)
    if not translate.build(lesson):
        return False
    draw(named_in(lesson))
    if not records.is_fresh(FOLDERS["zh"] / lesson.name):
        refresh(FOLDERS["zh"] / lesson.name)
    print(lesson.stem, "is up to date in both editions.")
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="numbers such as 03, or paths; default: every lesson")
    parser.add_argument("--accept", action="store_true", help="the changed cells have been translated")
    options = parser.parse_args()
    finished = [update(lesson, options.accept) for lesson in named(options.lessons)]
    raise SystemExit(not all(finished))


if __name__ == "__main__":
    main()
