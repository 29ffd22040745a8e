"""The widgets on pages and slides, with no kernel and no network."""

import pytest
from bs4 import BeautifulSoup

from tests.lesson_code import run_lesson
from tests.walkthrough.walking import drive_walkthrough
from tools import live
from tools.lessons import lessons, named

pytestmark = pytest.mark.slow


def show(tab, site, lesson, cell):
    assert tab.open(site / "en" / f"{named([lesson])[0].stem}.html", fragment=f"#cell-{cell}") == []
    return tab.page.locator(f"[data-live='{cell}']")


def test_the_walkthrough(tab, built_site):
    drive_walkthrough(tab.page, show(tab, built_site[0], "04", "walkthrough"))
    assert tab.errors == []


def test_sliders_show_what_the_notebook_renders(tab, built_site):
    widget = show(tab, built_site[0], "03", "80487d03")
    widget.get_by_label("feeling").press("Home")
    for _ in range(3):
        widget.get_by_label("thing").press("ArrowRight")
    expected = BeautifulSoup(run_lesson("03", until="80487d03")[1].render(-4.0, 0.3).html, "html.parser")
    assert widget.locator(".view").text_content() == expected.text


def test_typed_text_gets_the_models_answer_and_stays_text(tab, built_site):
    widget = show(tab, built_site[0], "05", "walkthrough")
    widget.get_by_label("Your sentence").fill("<img/src=x> what a bad day")
    assert "<img/src=x>" in widget.inner_text() and not widget.locator("img").count()
    widget.get_by_label("Your sentence").fill("thank you")
    assert widget.get_by_role("status").inner_text().startswith("good, with probability")


CONTROLS = "[...document.querySelectorAll('.live :is(input, select)')].map((e) => [e.value, e.checked])"
SHOWN = f"[{CONTROLS}, [...document.querySelectorAll('.live')].map((view) => view.textContent)]"


@pytest.mark.parametrize(
    "name",
    [
        "index.html",
        "en/03_attention_by_hand.html",
        "en/05_bigru_attention_english.html",
        "zh/one_class.slides.html#/3",
    ],
)
def test_after_back_or_a_reload_each_view_answers_for_what_its_controls_hold(tab, built_site, name):
    page, (file, mark, fragment) = tab.page, name.partition("#")
    tab.open(built_site[0] / file, fragment=mark + fragment)
    for way in ("back", "reload"):
        for control in page.locator(".live :is([type=text], [type=range], select) >> visible=true").all():
            is_text = control.get_attribute("type") == "text"
            control.fill("i fill sick 讨厌") if is_text else control.press("End")
        page.locator(".live [type=checkbox] >> visible=true").evaluate_all("(all) => all[0]?.click()")
        typed = page.locator(".live [type=text]").evaluate_all("(all) => all.map((box) => box.value)")
        if way == "back":
            tab.follow(".switch")
            page.wait_for_url(lambda url: url.partition("#")[0] != (built_site[0] / file).as_uri())
            page.wait_for_selector("body[data-ready]", state="attached")
        action = "history.back()" if way == "back" else "location.reload()"
        tab.go(f"delete document.body.dataset.ready; {action}")
        page.wait_for_selector("body[data-ready]", state="attached")
        page.wait_for_timeout(200)  # a browser refills forms late
        shown = page.evaluate(SHOWN)
        page.locator(".live :is(input, select)").evaluate_all(
            "(all) => all.forEach((e) => ['input', 'change'].map((k) => e.dispatchEvent(new Event(k))))"
        )
        assert shown == page.evaluate(SHOWN), way
        kept = page.locator(".live [type=text]").evaluate_all("(all) => all.map((box) => box.value)")
        assert mark or kept == typed, way  # a deck starts again from its example


@pytest.mark.parametrize("path", lessons("en"), ids=lambda path: path.stem[:2])
def test_every_control_changes_its_view(tab, built_site, path):
    stored = {
        cell: widget for cell, widget in live.load(path)["widgets"].items() if widget["kind"] == "states"
    }
    for cell, about in stored.items():
        widget = show(tab, built_site[0], path.stem.partition("_")[0], cell)
        assert ("needs a kernel" in widget.inner_text()) == bool(about["presets"])
        views = {widget.locator(".view").inner_html()}
        for control in widget.locator(".inputs :is(input, select, button)").all():
            is_pressed = control.evaluate("(e) => e.matches('button, [type=checkbox]')")
            for key in ["Space"] if is_pressed else ["End", "Home", "ArrowDown"]:
                control.press(key)
                views.add(widget.locator(".view").inner_html())
        assert len(views) > len(about["controls"]), cell
