"""Lay out the site.

index.html, assets/, docs/NAME.html, docs/zh/NAME.html
EDITION/index.html, LESSON.html, LESSON.slides.html, search.js, images/, data/
EDITION/handouts/ and EDITION/handouts.zip, and LESSON.zip for each lesson alone
"""

import posixpath
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from helpers.messages import section

from ..lessons import FOLDERS, ROOT, in_reading_order, number
from .assets import HERE, write, write_assets
from .documents import Document, folded, read_doc, read_lesson
from .folder import replacing
from .glossary import link_glossary, link_terms
from .handouts import handouts, write_zip
from .links import Links
from .search import search_script
from .slides import advice_in, slides_of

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
TEMPLATES.filters["clock"] = lambda seconds: f"{seconds // 60}:{seconds % 60:02}"
# The lesson whose walk-through opens the edition: its model reads the reader's language.
SHOWCASE = {"en": "05", "zh": "04"}


def build(out: Path, folders: Mapping[str, Path] = FOLDERS, docs: Path = ROOT / "docs") -> list[str]:
    """Build the editions in `folders` and the pages in `docs` into `out`. Return any warnings."""
    docs = docs.resolve()
    sources = {name: in_reading_order(path.resolve()) for name, path in folders.items()}
    sources = {edition: paths for edition, paths in sources.items() if paths}
    english = sorted(docs.glob("*.md"))
    # An edition shows the English page where it has none of its own.
    doc_sources = {
        edition: [own if (own := docs / edition / path.name).exists() else path for path in english]
        for edition in sources
    }
    doc_places = {
        edition: {path: f"docs/{edition}/{path.stem}.html".replace("/en/", "/") for path in paths}
        for edition, paths in doc_sources.items()
    }

    with replacing(out) as site:
        places, broken = _copy(docs / "images", site, "docs/images"), list[str]()
        for edition, paths in reversed(sources.items()):
            places |= doc_places[edition] | {path: f"{edition}/{path.stem}.html" for path in paths}
            for name in ("images", "data"):
                places |= _copy(folders[edition] / name, site, f"{edition}/{name}")

        course, manuals = {}, {}
        for edition, paths in sources.items():
            links = Links(places | doc_places[edition], broken)
            course[edition] = [read_lesson(path, links, edition) for path in paths]
            manuals[edition] = {path.stem: read_doc(path, links) for path in doc_sources[edition]}
        for edition, lessons in course.items():
            render = partial(_render, site, edition, course, manuals)
            manual, advice = manuals[edition], advice_in(manuals[edition].get("teaching"))
            running = section("whose", edition)["running"].format(names="")
            terms = link_glossary(manual.get("glossary"), lessons, edition)
            write(site / edition / "search.js", search_script([*lessons, *manual.values()], terms))
            showcase = next((page for page in lessons if page.name.startswith(SHOWCASE[edition])), None)
            for place in [f"{edition}/index.html", *["index.html"] * (edition == next(iter(course)))]:
                render("front.html", place, showcase=showcase)
            for path, page in zip(doc_sources[edition], manual.values(), strict=True):
                page.is_untranslated = edition != "en" and path in english and page.name != "glossary"
                render("page.html", page.place, page=page, siblings=list(manual.values()))
            for path, lesson in zip(sources[edition], lessons, strict=True):
                slides = slides_of(lesson, advice.get(number(path)), WORDS[edition] | {"running": running})
                render("deck.html", f"{edition}/{lesson.name}.slides.html", page=lesson, slides=slides)
                link_terms(lesson, terms, f"../{manual['glossary'].place}" if terms else "")
                render("page.html", lesson.place, page=lesson, siblings=lessons)
            _write_handouts(site / edition, handouts(folders[edition], docs), sources[edition])
        write_assets(site)

    missing = [f"the {edition} edition has no lessons" for edition in folders if edition not in sources]
    return missing + list(dict.fromkeys(broken))


def _render(
    site: Path,
    edition: str,
    course: dict[str, list[Document]],
    manuals: dict[str, dict[str, Document]],
    template: str,
    place: str,
    **values: Any,
) -> None:
    def url(target: str) -> str:
        return posixpath.relpath(target, posixpath.dirname(place) or ".")

    values |= {"course": course, "manuals": manuals, "edition": edition, "say": WORDS[edition], "url": url}
    write(site / place, TEMPLATES.get_template(template).render(values))


def _write_handouts(folder: Path, files: dict[str, bytes], lessons: list[Path]) -> None:
    for name, content in files.items():
        (folder / "handouts" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "handouts" / name).write_bytes(content)
    write_zip(folder / "handouts.zip", files, [path.name for path in lessons])
    for path in lessons:
        write_zip(folder / f"{path.stem}.zip", files, [path.name])


def _copy(folder: Path, site: Path, place: str) -> dict[Path, str]:
    """Copy `folder`, if there is one, and say where each file went."""
    if folder.is_dir():
        shutil.copytree(folder, site / place, ignore=shutil.ignore_patterns(".*"))
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.resolve(): f"{place}/{path.relative_to(folder).as_posix()}" for path in files}
