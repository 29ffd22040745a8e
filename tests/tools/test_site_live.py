"""The widgets on pages and slides, with no kernel and no network."""

import pytest
from bs4 import BeautifulSoup

from tests.lesson_code import run_lesson
from tests.walkthrough.walking import drive_walkthrough
from tools import live
from tools.lessons import lessons, named

pytestmark = pytest.mark.slow


def show(tab, site, lesson, cell, kind):
    path = site / "en" / f"{named([lesson])[0].stem}{kind}.html"
    assert tab.open(path, fragment=f"#/slide-{cell}" if kind else f"#cell-{cell}") == []
    return tab.page.locator(f"[data-live='{cell}']")


each_kind = pytest.mark.parametrize("kind", ["", ".slides"], ids=["page", "slide"])


@each_kind
def test_the_walkthrough(tab, built_site, kind):
    drive_walkthrough(tab.page, show(tab, built_site[0], "04", "walkthrough", kind))
    if kind:
        assert tab.slide() == "walkthrough"
        tab.page.keyboard.press("PageUp")
        assert tab.slide() == "df849941"
    assert tab.errors == []


@each_kind
def test_sliders_show_what_the_notebook_renders(tab, built_site, kind):
    widget = show(tab, built_site[0], "03", "80487d03", kind)
    widget.get_by_label("feeling").press("Home")
    for _ in range(3):
        widget.get_by_label("thing").press("ArrowRight")
    expected = BeautifulSoup(run_lesson("03", until="80487d03")[1].render(-4.0, 0.3).html, "html.parser")
    assert widget.locator(".view").text_content() == expected.text


def test_typed_text_gets_the_models_answer_and_stays_text(tab, built_site):
    widget = show(tab, built_site[0], "05", "walkthrough", "")
    widget.get_by_label("Your sentence").fill("<img/src=x> what a bad day")
    assert "<img/src=x>" in widget.inner_text() and not widget.locator("img").count()
    widget.get_by_label("Your sentence").fill("thank you")
    assert widget.get_by_role("status").inner_text().startswith("good, with probability")


@pytest.mark.parametrize("path", lessons("en"), ids=lambda path: path.stem[:2])
def test_every_control_changes_its_view(tab, built_site, path):
    stored = {
        cell: widget for cell, widget in live.load(path)["widgets"].items() if widget["kind"] == "states"
    }
    for cell, about in stored.items():
        widget = show(tab, built_site[0], path.stem.partition("_")[0], cell, "")
        assert ("needs a kernel" in widget.inner_text()) == bool(about["presets"])
        views = {widget.locator(".view").inner_html()}
        for control in widget.locator(".inputs :is(input, select, button)").all():
            is_pressed = control.evaluate("(e) => e.matches('button, [type=checkbox]')")
            for key in ["Space"] if is_pressed else ["End", "Home", "ArrowDown"]:
                control.press(key)
                views.add(widget.locator(".view").inner_html())
        assert len(views) > len(about["controls"]), cell
