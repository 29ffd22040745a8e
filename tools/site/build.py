"""Lay out the site.

index.html, assets/, docs/NAME.html, docs/zh/NAME.html
EDITION/index.html, LESSON.html, DECK.slides.html, search.js, images/, data/
EDITION/handouts/ and EDITION/handouts.zip, and LESSON.zip for each lesson alone
"""

import posixpath
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from attention_lessons.launch.copying import folder_of
from helpers.messages import section

from ..lessons import FOLDERS, ROOT, in_reading_order
from .assets import HERE, write, write_assets
from .decks import Deck, read_deck
from .documents import Document, folded, read_doc, read_lesson
from .folder import replacing
from .glossary import link_glossary, link_terms
from .handouts import write_handouts
from .links import Links
from .search import search_script

WORDS = {edition: section("site", edition) for edition in FOLDERS}
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
TEMPLATES.globals |= {"folded": folded, "words": WORDS}


def build(out: Path, folders: Mapping[str, Path] = FOLDERS, docs: Path = ROOT / "docs") -> list[str]:
    """Build the editions in `folders`, `docs`, and the decks/ beside it into `out`. Return any warnings."""
    docs, sources = docs.resolve(), {name: in_reading_order(path.resolve()) for name, path in folders.items()}
    course: dict[str, list[Document]] = {}
    manuals: dict[str, dict[str, Document]] = {}
    decks: dict[str, list[Deck]] = {}
    texts = {name: sorted(folder_of(name, docs.parent / "decks").glob("*.md")) for name in folders}

    def render(template: str, edition: str, place: str, **values: Any) -> None:
        values |= {"course": course, "manuals": manuals, "decks": decks, "edition": edition}
        url = partial(posixpath.relpath, start=posixpath.dirname(place) or ".")
        write(site / place, TEMPLATES.get_template(template).render(values, url=url, say=WORDS[edition]))

    with replacing(out) as site:
        places, broken = _copy(docs / "images", site, "docs/images"), list[str]()
        places |= _copy(docs.parent / "decks" / "images", site, "decks/images")
        for edition, paths in reversed(sources.items()):
            places |= _doc_places(docs, edition) | {path: f"{edition}/{path.stem}.html" for path in paths}
            places |= {path: f"{edition}/{path.stem}.slides.html" for path in texts[edition]}
            for name in ("images", "data"):
                places |= _copy(folders[edition] / name, site, f"{edition}/{name}")
        for edition, paths in sources.items():
            links = Links(places | (own_docs := _doc_places(docs, edition)), broken)
            course[edition] = [read_lesson(path, links, edition) for path in paths]
            manuals[edition] = {path.stem: read_doc(path, links, edition) for path in own_docs}
            decks[edition] = [read_deck(path, course[edition], links, edition) for path in texts[edition]]
        for edition, lessons in course.items():
            manual = manuals[edition]
            terms = link_glossary(manual.get("glossary"), lessons, edition)
            write(site / edition / "search.js", search_script(lessons, list(manual.values()), terms))
            render("front.html", edition, f"{edition}/index.html")
            for page in manual.values():
                render("page.html", edition, page.place, page=page, siblings=list(manual.values()))
            for deck in decks[edition]:
                render("deck.html", edition, deck.place, page=deck)
            for lesson in lessons:
                link_terms(lesson, terms, f"../{manual['glossary'].place}" if terms else "")
                render("page.html", edition, lesson.place, page=lesson, siblings=lessons)
            write_handouts(site / edition, folders[edition], docs)
        render("front.html", next(iter(course)), "index.html")
        write_assets(site)
    return list(dict.fromkeys(broken))


def _doc_places(docs: Path, edition: str) -> dict[Path, str]:
    """An edition's pages are in its folder, as the lessons are. Where it has none, it shows the English."""
    own, place = folder_of(edition, docs), folder_of(edition, Path("docs")).as_posix()
    pages = (own / path.name if (own / path.name).exists() else path for path in sorted(docs.glob("*.md")))
    return {path: f"{place}/{path.stem}.html" for path in pages}


def _copy(folder: Path, site: Path, place: str) -> dict[Path, str]:
    """Copy `folder`, if there is one, and say where each file went."""
    if folder.is_dir():
        shutil.copytree(folder, site / place, ignore=shutil.ignore_patterns(".*"))
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.resolve(): f"{place}/{path.relative_to(folder).as_posix()}" for path in files}
