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
from .glossary import link_terms, terms_in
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
    doc_sources = sorted(docs.rglob("*.md"))
    links = Links(
        {path: f"docs/{path.relative_to(docs).with_suffix('.html').as_posix()}" for path in doc_sources}
    )

    with replacing(out) as site:
        links.places |= _copy(docs / "images", site, "docs/images")
        for edition, paths in sources.items():
            links.places |= {path: f"{edition}/{path.stem}.html" for path in paths}
            for name in ("images", "data"):
                links.places |= _copy(folders[edition] / name, site, f"{edition}/{name}")

        course = {edition: [read_lesson(path, links) for path in paths] for edition, paths in sources.items()}
        pages = {path: read_doc(path, links) for path in doc_sources}
        # An edition has the English page where it has none of its own.
        manuals = {
            edition: {p.stem: pages.get(docs / edition / p.name, pages[p]) for p in pages if p.parent == docs}
            for edition in course
        }
        terms = {edition: terms_in(manuals[edition].get("glossary"), edition) for edition in course}
        for edition, lessons in course.items():
            render = partial(_render, site, edition, course, manuals)
            manual, advice = manuals[edition], advice_in(manuals[edition].get("teaching"))
            write(site / edition / "search.js", search_script([*lessons, *manual.values()]))
            showcase = next((page for page in lessons if page.name.startswith(SHOWCASE[edition])), None)
            for place in [f"{edition}/index.html", *["index.html"] * (edition == next(iter(course)))]:
                render("front.html", place, showcase=showcase)
            for page in manual.values():
                if edition == "en" or page is not manuals.get("en", {}).get(page.name):
                    render("page.html", page.place, page=page, siblings=list(manual.values()))
            for path, lesson in zip(sources[edition], lessons, strict=True):
                slides = slides_of(lesson, advice.get(number(path)), WORDS[edition])
                render("deck.html", f"{edition}/{lesson.name}.slides.html", page=lesson, slides=slides)
                link_terms(lesson, terms[edition], "../docs/glossary.html")
                render("page.html", lesson.place, page=lesson, siblings=lessons)
            _write_handouts(site / edition, handouts(folders[edition], docs), sources[edition])
        write_assets(site)

    missing = [f"the {edition} edition has no lessons" for edition in folders if edition not in sources]
    return missing + list(dict.fromkeys(links.broken))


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
