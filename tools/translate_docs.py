"""Keep each section of docs/zh/ in step with the English: python -m tools.translate_docs [--accept]"""

import hashlib
import json
import re
import sys

from .lessons import GENERATED, ROOT, write_json

DOCS = ROOT / "docs"
ACCEPTED = GENERATED / "translated_docs.json"  # the English that each section was translated from


def fingerprints(text: str) -> dict[str, str]:
    sections = re.split(r"\n(?=## )", text)
    return {part.partition("\n")[0]: hashlib.sha256(part.encode()).hexdigest()[:10] for part in sections}


def english() -> dict[str, dict[str, str]]:
    names = sorted(path.name for path in DOCS.glob("zh/*.md"))
    return {name: fingerprints((DOCS / name).read_text(encoding="utf-8")) for name in names}


def problems(now: dict[str, dict[str, str]]) -> list[str]:
    accepted = json.loads(ACCEPTED.read_bytes())
    return [
        f"docs/{name}: {heading!r} has changed since it was translated. Translate it, then add --accept"
        for name, sections in now.items()
        for heading in sections | accepted.get(name, {})
        if sections.get(heading) != accepted.get(name, {}).get(heading)
    ]


if __name__ == "__main__":
    if "--accept" in sys.argv:
        write_json(ACCEPTED, english())
    sys.exit("\n".join(problems(english())) or None)
