"""Turn a file's bytes into text."""

import re
from itertools import filterfalse, islice
from pathlib import Path

import chardet

from helpers.messages import say

# GB18030 is the superset of GBK.
ENCODINGS = ["utf-8", "utf-16", "gb18030", "big5hkscs", "cp949", "cp1252", "cp1251"]
_VARIANTS = ["utf-8-sig", "utf-16-le", "utf-16-be"]
# A cell, or a part of one between digits. GB18030 has digits inside its longest characters.
_PHRASE = re.compile(rb'(?:[\x81-\xfe]\d[\x81-\xfe]\d|[^\d,;\t"])+')


def _evidence(data: bytes) -> bytes:
    """Each phrase beyond ASCII, once. English would drown a Chinese header, and repeats look like noise."""
    if b"\0" in data:  # UTF-16 cannot be cut between bytes
        return data
    lines = islice(filterfalse(bytes.isascii, data.splitlines()), 2000)
    phrases = (phrase for line in lines for phrase in _PHRASE.findall(line) if not phrase.isascii())
    return b"\n".join(dict.fromkeys(phrases))


def decode(path: Path, encoding: str | None, notes: list[str]) -> str:
    data = path.read_bytes()
    if not encoding:
        guess = chardet.detect(
            _evidence(data),
            include_encodings=ENCODINGS + _VARIANTS,
            no_match_encoding=None,
            compat_names=False,
        )
        # Nearly any bytes fit some code page. If they are no language, this is UTF-8 with a fault in it.
        encoding = guess["encoding"] if guess["confidence"] > 0.001 else "utf-8"
    try:
        content = data.decode(encoding) if encoding else "\0"
    except LookupError as error:
        raise ValueError(say("files.no_encoding", encoding=encoding)) from error
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding.replace("charmap", "latin-1"), "replace")
        place = {"line": before.count("\n") + 1, "after": before.rpartition("\n")[2][-20:]}
        raise ValueError(say("files.wrong_encoding", name=path.name, encoding=encoding, **place)) from error
    if "\0" in content:
        raise ValueError(say("files.not_text", name=path.name))
    notes.append(say("files.encoding", encoding=encoding))
    return content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
