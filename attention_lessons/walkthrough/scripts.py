"""The JavaScript modules in browser/, for hosts that cannot import one file from another."""

import re
from pathlib import Path

FOLDER = Path(__file__).parent / "browser"
_IMPORT = re.compile(r'^import [^;]* from "(\.[^"]+)";\n', re.M)


def joined(entry: Path) -> str:
    """`entry` after all that it imports, as one text. A widget has no address to import from."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        for name in _IMPORT.findall(source):
            add((path.parent / name).resolve())
        sources.setdefault(path, re.sub(r"^export (?!default)", "", _IMPORT.sub("", source), flags=re.M))

    add(entry)
    return "\n".join(sources.values())
