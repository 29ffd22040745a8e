"""Mark either assignment's submissions: write marking.xlsx, marks.csv and a feedback page for each student.

Submissions are code, and run with your rights. Their time and memory are limited, but this is not a sandbox.
A folder remembers its source, edition and limits, until you give others.
"""

import argparse
import signal
import sys
from pathlib import Path

import nbformat

from attention_lessons.files.atomic import replacing
from attention_lessons.launch import print_anything
from helpers.messages import EDITIONS, edition, say, set_edition

from .. import translate
from . import course
from .marking import folder_for, mark, state_of
from .running import Limits


def release(source: Path) -> None:
    """The course's own goes to both editions; a teacher's goes beside its source."""
    is_ours = source.resolve() in course.CURRENT
    for language in EDITIONS if is_ours else [edition()]:
        set_edition(language)
        path = course.copy_of(source, language) if is_ours else source.with_suffix(".student.ipynb")
        with replacing(path) as temporary:
            nbformat.write(course.released(course.master(language, source)), temporary)
        print(say("grade.released", path=path))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python start.py grade", description=__doc__)
    add, default = parser.add_argument, Limits()
    add("folder", nargs="?", type=Path, help="the submissions: a folder, or a zip")
    add("--edition", choices=EDITIONS, default="en", help="of the feedback; both editions are marked")
    add("--source", type=Path, help="an nbgrader notebook of your own, with its solutions")
    add("--encoding", help="of a marks.csv from the last release, if you are asked: such as gb18030")
    add("--release", action="store_true", help="make the students' copies of the sources, or of --source")
    add("--accept", action="store_true", help="with --release: the source's translation is up to date")
    add("--cell-seconds", type=int, default=default.cell_seconds, help="for one cell; default: %(default)s")
    add("--seconds", type=int, default=default.seconds, help="for one notebook; default: %(default)s")
    add("--megabytes", type=int, default=default.megabytes, help="for one notebook; default: %(default)s")
    options = parser.parse_args(arguments)
    if (place := options.folder and options.folder.expanduser().resolve()) and place.exists():
        parser.set_defaults(**state_of(folder_for(place)).get("options", {}))
        options = parser.parse_args(arguments)
    set_edition(options.edition)
    print_anything()
    try:
        if options.release:
            for source in course.CURRENT if options.accept else []:
                translate.accept(source)
            for source in [options.source] if options.source else course.CURRENT:
                release(source)
            return
        if not place or not place.exists():
            sys.exit(say("grade.nothing", place=options.folder or "FOLDER"))
        print(say("grade.no_sandbox"))
        limits = Limits(options.cell_seconds, options.seconds, options.megabytes)
        mark(place, options.source, options.edition, limits, options.encoding)
    except PermissionError as error:
        sys.exit(say("grade.locked", name=error.filename2 or error.filename))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(say("grade.stopped"))


if __name__ == "__main__":
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):  # a closed terminal must leave no kernel behind
        signal.signal(getattr(signal, name), signal.default_int_handler)
    main()
