"""The `attention-lessons` command: copy the lessons to a folder, and open JupyterLab there."""

import argparse
import os
import re
import sys
from importlib import resources
from pathlib import Path

from ._atomic import replacing
from ._catalogue import EDITIONS, say, set_edition

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries notebooks/ and docs/ inside the package. In a checkout they stand beside it.
_COURSE = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
_FIRST = "00_start_here.ipynb"


def _files(edition: str) -> dict[Path, bytes]:
    """What a learner's folder should hold, by relative path."""
    source = _COURSE / "notebooks" / ("" if edition == "en" else edition)
    extras = [*source.glob("images/*.png"), *source.glob("data/sample.csv")]
    files = {path.relative_to(source): path.read_bytes() for path in extras}
    files |= {path.relative_to(_COURSE): path.read_bytes() for path in _COURSE.glob("docs/*.md")}
    for path in source.glob("[0-9][0-9]_*.ipynb"):
        # In the copy, docs/ is inside the lessons' folder.
        files[Path(path.name)] = re.sub(rb"\]\((\.\./)+docs/", b"](docs/", path.read_bytes())
    return files


def copy_lessons(folder: Path, edition: str) -> None:
    """Write the files that `folder` lacks, and name those that were kept though they differ."""
    copied = 0
    for name, content in sorted(_files(edition).items()):
        target = folder / name
        if not target.exists() and not target.is_symlink():
            target.parent.mkdir(parents=True, exist_ok=True)
            with replacing(target) as temporary:
                temporary.write_bytes(content)
            copied += 1
        elif not target.is_file() or target.read_bytes() != content:
            print(say("command.kept", name=name.as_posix()))
    print(say("command.copied", count=copied, folder=folder))


def _font_options() -> list[str]:
    """Have JupyterLab serve the figures' font to the browser. Windows and macOS have Chinese fonts."""
    if sys.platform != "linux":
        return []
    settings = {
        "static_custom_path": [str(_PACKAGE / "lab_style"), str(resources.files("pylopdf_fonts_zh_cn"))]
    }
    return ["--LabApp.custom_css=True", f"--ServerApp.tornado_settings={settings}"]


def open_lab(root: Path, lessons: Path, options: list[str]) -> None:
    """Run JupyterLab in `root`, on the first lesson in `lessons`."""
    from jupyterlab.labapp import main as jupyterlab

    first = f"--LabApp.default_url=/lab/tree/{(lessons / _FIRST).relative_to(root).as_posix()}"
    os.chdir(root)
    jupyterlab([first, *_font_options(), *options])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="attention-lessons",
        description="Copy the lessons to a folder and open JupyterLab there. No file is ever overwritten.",
        epilog="Other options go to JupyterLab. Write them with an equals sign: --port=8890.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", nargs="?", type=Path, help="default: attention-lessons-EDITION")
    parser.add_argument("--edition", choices=EDITIONS, default="en", help="the language of the lessons")
    parser.add_argument("--no-open", action="store_true", help="copy only")
    options, further = parser.parse_known_args(arguments)
    if bare := [option for option in further if options.no_open or not option.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(bare)}")
    set_edition(options.edition)
    folder = (options.folder or Path(f"attention-lessons-{options.edition}")).expanduser().resolve()
    try:
        copy_lessons(folder, options.edition)
    except OSError as error:
        sys.exit(say("command.cannot_write", folder=folder, error=error))
    if not options.no_open:
        open_lab(folder, folder, further)
