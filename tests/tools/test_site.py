"""What the site's files hold. test_site_browser.py looks at how they show."""

import re
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from tools.lessons import FOLDERS, ROOT, lessons, number, read, tagged
from tools.site import vendor
from tools.site.__main__ import main
from tools.site.build import build
from tools.site.folder import NotOurs
from tools.site.markup import markdown

LESSONS = [pytest.param(e, path, id=f"{e}/{path.stem}") for e in FOLDERS for path in lessons(e)]


@cache
def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def dead_links(site):
    documents = [(path, parse(path)) for path in site.rglob("*.html")]
    for path in site.rglob("*.ipynb"):
        prose = [cell for cell in read(path).cells if cell.cell_type == "markdown"]
        documents += [(path, markdown(cell.source, cell.get("attachments"))) for cell in prose]
    dead = []
    for path, html in documents:
        for element in html.select("[href], [src]"):
            url = urlsplit(element.get("href") or element["src"])
            if url.scheme == "data" or (url.scheme and element.name == "a"):
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            found = target.is_file() and target.is_relative_to(site.resolve())
            if found and url.fragment and target.suffix == ".html":
                found = parse(target).find(id=unquote(url.fragment).lstrip("/"))
            if not found:
                dead.append(f"{path.relative_to(site).as_posix()}: {url.geturl()}")
    return dead


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_course_builds_without_warnings(built_site):
    assert built_site[1] == []


def test_every_link_in_the_course_resolves(built_site):
    assert dead_links(built_site[0]) == []


def test_no_file_names_the_machine_it_was_built_on(built_site):
    site, _ = built_site
    folders = [re.escape(str(folder)) for folder in (ROOT, site, Path(sys.prefix) / "lib")]
    private = re.compile("|".join([*folders, r"file:///", r"/tmp/\w+/", r"site-packages[/\\]"]))
    for path in [*site.rglob("*.html"), *site.rglob("*.ipynb"), *site.rglob("*.json")]:
        text = re.sub(r"[\w+/]{200,}", "", path.read_text(encoding="utf-8"))  # images may spell anything
        assert not private.findall(text), path.name


@pytest.mark.parametrize(("edition", "path"), LESSONS)
def test_a_lesson_has_its_page_deck_and_entry(built_site, edition, path):
    folder, cells = built_site[0] / edition, read(path).cells
    page = parse(folder / f"{path.stem}.html")
    ids = [f"cell-{cell.id}" for cell in cells if not tagged(cell, "checks")]
    assert [div["id"] for div in page.select(".cell") if div["id"] in ids] == ids
    assert len(page.select(".output")) == sum(len(cell.get("outputs", [])) for cell in cells)
    assert all(image.get("alt") for image in page.select("img"))
    assert ("模型翻译" in page.select_one("main").text) or edition == "en"

    assert page.select('.formats a[href^="class_"]')
    for cell in cells:
        if tagged(cell, "guess") or tagged(cell, "guess-answer"):
            assert bool(page.select(f".outcome #cell-{cell.id}")) == tagged(cell, "guess-answer"), cell.id
    shown_live = [
        c.id
        for c in cells
        if any(o.get("data", {}).get("text/plain") == "<Live>" for o in c.get("outputs", []))
    ]
    assert [div["data-live"] for div in page.select(".live")] == ([] if number(path) == "10" else shown_live)

    entry = parse(folder / "index.html").select_one(f'.lesson:has(a[href="{path.stem}.html"])')
    assert entry.h3.text == page.h1.text
    assert entry.select_one(".question").text


def test_terms_lead_to_the_glossary(built_site):
    for edition, word, docs in [("en", "vanishing gradient", "docs"), ("zh", "梯度消失", "docs/zh")]:
        terms = parse(built_site[0] / edition / "B_recurrent_networks.html").select("a.term")
        assert [a["href"] for a in terms if a.text == word] == [
            f"../{docs}/glossary.html#term-vanishing-gradient"
        ]


@pytest.mark.parametrize(("edition", "docs"), [("en", "docs"), ("zh", "docs/zh")])
def test_each_term_links_to_a_section_that_has_it_in_the_readers_language(built_site, edition, docs):
    glossary = parse(built_site[0] / docs / "glossary.html")
    assert glossary.html["lang"].startswith(edition)
    assert glossary.select_one("form")["data-entries"].endswith(f"{edition}/search.js")
    for first, _, lesson, _ in (row("td") for row in glossary.select("tbody tr")):
        assert [a.text for a in first("a")] == re.split(", |、", first.text)
        for link in first("a"):
            url = urlsplit(link["href"])
            assert f"/{edition}/{lesson.text}_" in url.path and url.fragment, link
            heading = parse((built_site[0] / docs / url.path).resolve()).find(id=unquote(url.fragment))
            rest = takewhile(lambda node: node.name not in ("h2", "h3"), heading.next_elements)
            assert link.text.lower() in "".join(node for node in rest if isinstance(node, str)).lower()


def test_the_libraries_are_the_pinned_ones(node_modules):
    for name, source in vendor.FILES.items():
        assert (vendor.FOLDER / name).read_bytes() == (node_modules / source).read_bytes(), name


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["en", "zh"])
def test_links_lead_to_pages(small, edition):
    cell = parse(small / edition / "01_one.html").find(id="cell-links")
    docs = {"en": "../docs", "zh": "../docs/zh"}[edition]
    assert [a["href"] for a in cell("a")] == ["02_two.html#Last-part", f"{docs}/guide.html#set-up-again"]
    assert dead_links(small) == []


def test_a_link_to_source_code_becomes_text(small):
    cell = parse(small / "docs" / "guide.html").select_one("#cell-1")
    assert [a["href"] for a in cell("a")] == ["../en/01_one.html"]
    assert "source" in cell.text


def test_a_link_to_nothing_is_reported(small_course, tmp_path):
    (small_course[0]["zh"] / "02_two.ipynb").unlink()
    assert build(tmp_path / "site", *small_course) == [
        "zh/01_one.html refers to 02_two.ipynb#Last-part, which does not exist"
    ]
    assert parse(tmp_path / "site/en/02_two.html").select_one(".switch")["href"] == "../zh/index.html"


def test_previous_next_and_contents(small):
    one, two = parse(small / "en/01_one.html"), parse(small / "en/02_two.html")
    assert [(a["rel"], a["href"]) for a in one.select(".turn a")] == [(["next"], "02_two.html")]
    assert [(a["rel"], a["href"]) for a in two.select(".turn a")] == [(["prev"], "01_one.html")]
    assert [a["href"] for a in two.select(".contents a")] == ["#Last-part"]
    assert parse(small / "en/index.html").select_one(".question").text == "Why a<b?"


def test_handouts_keep_hints_and_have_their_own_editions_files(small):
    text = (small / "zh/handouts/01_one.ipynb").read_text(encoding="utf-8")
    assert "nudge" in text and "the_answer" not in text
    assert (small / "zh/handouts/data/sample.csv").read_text() == "zh"


def test_only_a_page_with_no_chinese_says_that_it_is_untranslated(small_course, tmp_path):
    docs = small_course[1]
    (docs / "zh").mkdir()
    for name, title in [("both", "Terms 术语"), ("help", "Help"), ("zh/help", "帮助")]:
        (docs / f"{name}.md").write_text(f"# {title}", "utf-8")
    build(tmp_path / "site", *small_course)
    pages = sorted((tmp_path / "site" / "docs").rglob("*.html"))
    assert [page for page in pages if "只有英文版" in parse(page).main.text] == [
        tmp_path / "site/docs/zh/guide.html"
    ]


def test_a_rebuild_leaves_nothing_stale(small, small_course):
    (small_course[0]["en"] / "02_two.ipynb").unlink()
    (small / ".DS_Store").touch()
    build(small, *small_course)
    assert not list((small / "en").rglob("02_two*"))
    assert (small / "en/01_one.html").exists()


@pytest.mark.parametrize("name", ["en/handouts/01_one.ipynb", "notes.txt"])
def test_a_rebuild_spares_work_done_in_the_site(small, small_course, name):
    (small / name).write_text("my answers")
    before = snapshot(small)
    with pytest.raises(NotOurs, match=name):
        build(small, *small_course)
    assert snapshot(small) == before


def test_a_failed_build_keeps_the_last_one(small, small_course):
    before = snapshot(small)
    (small_course[0]["zh"] / "02_two.ipynb").write_text("<<<<<<<")
    with pytest.raises(nbformat.reader.NotJSONError):
        build(small, *small_course)
    assert snapshot(small) == before


@pytest.mark.parametrize("out", [".", "index.html"])
def test_the_command_refuses_what_it_did_not_build(tmp_path, monkeypatch, out):
    (tmp_path / "index.html").write_text("mine")
    monkeypatch.setattr(sys, "argv", ["site", "--out", str(tmp_path / out)])
    with pytest.raises(SystemExit, match="was not built by this command"):
        main()
    assert snapshot(tmp_path) == {tmp_path / "index.html": b"mine"}
