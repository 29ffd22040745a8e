"""Turn a file's bytes into text."""

import re

import chardet

from helpers.messages import say

# A word of accented letters alone is how Chinese looks in a Western code page.
_GARBLED = re.compile(r"(?<![\w\xa1-\u017f])[\xa1-\u017f]{2,}(?![\w\xa1-\u017f])")


def _fault(data: bytes, encoding: str) -> str:
    """Where the bytes stop being in this encoding, in a few words."""
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        lines = error.object[: error.start].decode(encoding, "replace").split("\n")
        return say("files.stops_being", encoding=encoding, line=len(lines), after=lines[-1][-20:])
    return say("files.could_be", encoding=encoding)


def decode(data: bytes, file: str, encoding: str | None, notes: list[str]) -> str:
    is_sure = True
    if not (name := encoding):
        guess = chardet.detect(
            data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1, compat_names=False
        )
        name, is_sure = guess["encoding"], guess["confidence"] > 0.05
    try:
        content = data.decode(name) if name else "\0"
    except LookupError as error:
        raise ValueError(say("files.no_encoding", encoding=name)) from error
    except UnicodeDecodeError as error:
        raise ValueError(say("files.which_encoding", name=file, found=_fault(data, str(name)))) from error
    if "\0" in content:
        raise ValueError(say("files.not_text", name=file))
    if not is_sure or (not encoding and str(name).startswith("cp") and _GARBLED.search(content)):
        found = " ".join(_fault(data, usual) for usual in ("utf-8", "gb18030"))
        raise ValueError(say("files.which_encoding", name=file, found=found))
    notes.append(say("files.encoding", encoding=name))
    return content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
