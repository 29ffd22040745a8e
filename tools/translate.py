"""Build notebooks/zh/ from the English lessons and translations/zh/: python -m tools.translate [NN ...]"""

import argparse
import copy
import hashlib
import re
import tomllib
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from .lessons import FOLDERS, ROOT, lessons, read

Entries = dict[str, dict[str, Any]]  # by cell id


def fingerprint(cell: NotebookNode) -> str:
    return hashlib.sha256((cell.source + cell.metadata.get("alt", "")).encode()).hexdigest()[:10]


def entries_for(lesson: Path) -> Entries:
    file = ROOT / "translations" / "zh" / f"{lesson.stem}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def problems(english: NotebookNode, entries: Entries) -> list[str]:
    """What a translator has to see to, cell by cell."""
    found = [f"cell {key} no longer exists" for key in entries.keys() - {cell.id for cell in english.cells}]
    for cell in english.cells:
        entry, name = entries.get(cell.id, {}), f"cell {cell.id} ({cell.source[:40]!r})"
        if entry.get("english") != fingerprint(cell):
            state = "has changed since it was translated" if entry else "is not translated"
            found.append(f'{name} {state}. Translate it, then set english = "{fingerprint(cell)}"')
        elif cell.cell_type == "markdown" and not entry.get("text"):
            found.append(f"{name} needs a text")
        elif "alt" in cell.metadata and not entry.get("alt"):
            found.append(f"{name} needs an alt")
        else:
            found += [
                f"{name} has no {old!r}" for old, _ in entry.get("replace", []) if old not in cell.source
            ]
    return found


def translated(english: NotebookNode, entries: Entries) -> NotebookNode:
    """The Chinese notebook, without outputs."""
    notebook = copy.deepcopy(english)
    for cell in notebook.cells:
        entry = entries[cell.id]
        if cell.cell_type == "markdown":
            cell.source = entry["text"].strip().replace("](../docs/", "](../../docs/")
            continue
        phrases: dict[str, str] = {'edition="en"': 'edition="zh"', **dict(entry.get("replace", []))}
        pattern = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
        cell.source = "".join(phrases.get(part, part) for part in re.split(f"({pattern})", cell.source))
        cell.outputs, cell.execution_count = [], None
        if "alt" in cell.metadata:
            cell.metadata.alt = entry["alt"]
    return notebook


def keep_outputs(notebook: NotebookNode, old: NotebookNode) -> bool:
    """Carry the outputs over if no code changed. Returns whether it did."""
    now, before = ([cell for cell in n.cells if cell.cell_type == "code"] for n in (notebook, old))
    if [cell.source for cell in now] != [cell.source for cell in before]:
        return False
    for cell, earlier in zip(now, before, strict=True):
        cell.outputs, cell.execution_count = earlier.outputs, earlier.execution_count
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", help="such as 03; default: every lesson")
    numbers, failed = parser.parse_args().numbers, False
    for lesson in lessons("en"):
        if numbers and lesson.name[:2] not in numbers:
            continue
        english, entries, target = read(lesson), entries_for(lesson), FOLDERS["zh"] / lesson.name
        if found := problems(english, entries):
            print(*(f"{lesson.stem}: {problem}" for problem in found), sep="\n")
            failed = True
            continue
        notebook = translated(english, entries)
        if not (target.exists() and keep_outputs(notebook, read(target))):
            print("The code changed. Run: python -m tools.refresh", target.relative_to(ROOT).as_posix())
        nbformat.write(notebook, target)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
