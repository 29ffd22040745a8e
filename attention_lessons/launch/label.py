"""`attention-lessons label MODEL FILE`: label a file with a saved model."""

import argparse
import re
import sys
import warnings
from functools import partial
from pathlib import Path

from helpers.messages import EDITIONS, say, set_edition

from ..files.atomic import save_new
from . import print_anything

_READER = ("text", "encoding", "header", "delimiter", "quotes", "sheet")
_ESCAPES = {r"\t": "\t", r"\n": "\n"}


def _switch_or_number(value: str) -> bool | int:
    return value.lower() == "true" if value.lower() in ("true", "false") else int(value)


def _name_or_number(value: str) -> str | int:
    return int(value) if value.isdecimal() else value


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="attention-lessons label",
        description="Write a copy of FILE with a label, a probability and a mark of doubt on every row.",
    )
    add = parser.add_argument
    add("model", metavar="MODEL", type=Path, help="a model saved by lesson 10, or by an estimator's save")
    add("file", metavar="FILE", type=Path, help="a text table, JSON or a workbook, of up to 50 MB")
    add("-o", "--output", type=Path, help=".xlsx or .csv; default: FILE_labelled.xlsx, numbered if taken")
    add("--format", choices=["xlsx", "csv"], help="of the default output; an .xlsm workbook stays .xlsm")
    add("--overwrite", action="store_true", help="let --output replace a file")
    add("--threshold", type=float, default=0.7, help="mark the rows below this probability; default: 0.7")
    add("--edition", choices=EDITIONS, default="en", help="the language of messages and of the new columns")
    add("--text", type=_name_or_number, help="the column of texts: its header, or its number from 0")
    add("--sheet", type=_name_or_number, help="the sheet: its name, or its number from 0")
    add("--encoding", help="such as gb18030")
    add("--header", type=_switch_or_number, help="True, False, or the header's row number")
    add("--delimiter", type=lambda value: _ESCAPES.get(value, value), help="one character")
    add("--quotes", type=_switch_or_number, help="False reads quotation marks as part of the text")
    return parser


def _label(options: argparse.Namespace) -> None:
    from ..files.giving_back import check_target, workbook_suffix
    from ..files.texts import read_texts

    file, output = options.file.expanduser(), options.output and options.output.expanduser()
    if output:
        if not output.parent.is_dir():
            raise FileNotFoundError(say("files.no_folder", folder=output.parent))
        if output.resolve() == options.model.expanduser().resolve():
            raise ValueError(say("label.is_input", name=output))
    with warnings.catch_warnings(action="ignore"):  # the notes say the same
        frame = read_texts(file, **{name: getattr(options, name) for name in _READER})
    suffix = ".csv" if options.format == "csv" else workbook_suffix(frame)
    default = file.with_name(say("label.file", stem=file.stem) + suffix)
    check_target(frame, output or default)
    if output and output.exists() and not options.overwrite:
        raise ValueError(say("label.exists", name=output))
    print(*map(_as_options, frame.attrs["notes"]), sep="\n")

    from ..estimators.labelling import export_labelled, label_texts, load_model, summary_of  # slow to load

    model = load_model(options.model)
    classes = [name for name in model.classes_.tolist() if name not in model.strays_]
    print(say("label.using", file=file.name, model=options.model.name, classes=classes))
    answers = label_texts(model, frame.text, options.threshold)
    write = partial(export_labelled, frame, answers)
    if output:
        write(output)
    else:
        output = save_new(default, write)
    print(summary_of(answers, output))


def _as_options(message: object) -> str:
    """The reader's messages name its arguments, which are options here."""
    return re.sub(rf"\b({'|'.join(_READER)})=", r"--\1=", str(message))


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    set_edition(options.edition)
    print_anything()
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
        try:
            _label(options)
        except (ValueError, OSError) as error:
            sys.exit(_as_options(error))
        except KeyboardInterrupt:
            sys.exit(say("label.stopped"))


if __name__ == "__main__":
    main(sys.argv[1:])
