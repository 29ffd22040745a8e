"""What the search box looks through, as a script, since a page on a disk cannot fetch a file."""

import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from . import markup
from .documents import Document
from .glossary import Term


def search_script(pages: Iterable[Document], terms: list[Term]) -> str:
    """An entry for each section, with the terms that it defines. Answers and outputs are left out."""
    entries: list[dict[str, Any]] = []
    for page in pages:
        title = markup.parse(page.title).text
        entries.append({"page": title, "heading": "", "url": page.place, "text": ""})
        for cell in page.cells:
            if cell.is_answer:
                continue
            if cell.code and cell.source:
                entries[-1]["text"] += " ".join(cell.source.source.split()) + " "
                continue
            for part in markup.sections(cell.html):
                if (heading := part.select_one(markup.HEADINGS)) and heading.name != "h1":
                    url = f"{page.place}#{quote(str(heading['id']))}"
                    entries.append({"page": title, "heading": heading.text, "url": url, "text": ""})
                for unread in part.select(f".math, {markup.HEADINGS}"):
                    unread.extract()
                entries[-1]["text"] += " ".join(part.text.split()) + " "
    for entry in entries:
        defined = [term for term in terms if term.taught_at == entry["url"]]
        entry["defines"] = [term.word for term in defined]
        entry["translates"] = [name for term in defined for name in term.other_names]
    return f"window.searchEntries = {json.dumps(entries, ensure_ascii=False)};\n"
