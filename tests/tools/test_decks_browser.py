"""Decks in a browser at 1280 x 720, as a teacher presents and prints them."""

import re

import pytest

from tests.tools.tab import PRESENT
from tests.tools.test_decks import each_deck
from tools.site.build import build

pytestmark = pytest.mark.slow


def go_to(tab, site, name, widget):
    """Open the deck at the first slide that has `widget`."""
    assert tab.open(site / f"en/{name}.slides.html") == []
    index = f"Reveal.getSlides().findIndex((s) => s.querySelector('[data-live=\"{widget}\"]'))"
    tab.page.evaluate(f"Reveal.slide({index})")
    return tab.slide(), tab.page.locator("section.present .live")


@pytest.mark.parametrize("edition", ["en", "zh"])
@each_deck
def test_the_right_arrow_reaches_the_end_and_every_slide_fits(tab, built_site, name, edition):
    faults = tab.open(built_site[0] / edition / f"{name}.slides.html") + tab.page.evaluate(PRESENT)
    assert not faults + tab.errors, "\n".join(faults)


def test_the_checks_notice_bad_slides(tab, small_course, tmp_path):
    slides = {
        "shrunk": "line\n\n" * 10,
        "tall": "- line\n" * 30,
        "wide": "$$" + "x + " * 80 + "x$$",
        "tiny": '<span style="font-size:12px">small print</span>',
        "stub": "`keep(attend)`",
        "tex": r"$\nosuchcommand$ and \alpha",
        "image": "![gone](images/gone.png)",
        "open": "<details open><summary>Solution</summary>42</details>",
    }
    (tmp_path / "decks/bad.md").write_text("".join(f"## {name}\n{text}\n" for name, text in slides.items()))
    build(tmp_path / "site", *small_course)
    faults = tab.open(tmp_path / "site/en/bad.slides.html") + tab.page.evaluate(PRESENT)
    faults = [fault for fault in faults if not fault.startswith("could not load")]  # Firefox is silent on it
    expected = ["image: broken", "open: not folded", "tex: formula", "tex: raw"]
    expected += ["tall: overflows", "wide: overflows", "tiny: has text of 12.0px", "stub: shows"]
    assert len(faults) == len(expected) and all(map(str.startswith, faults, expected)), faults


def test_the_right_arrow_works_a_widget_and_leaves_it_after_typing(tab, built_site):
    title, widget = go_to(tab, built_site[0], "one_class", "03 race")
    box, lengths = widget.get_by_label("Pinyin"), []
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowRight"]:
        tab.page.keyboard.press(key)
        assert tab.slide() == title
        lengths.append(len(box.input_value().split()))
    assert lengths == [10, 16, 10, 16]
    box.fill("ni ha")
    for key in ["ArrowLeft", "ArrowRight", "o"]:  # the arrows move the caret first
        tab.page.keyboard.press(key)
    assert (tab.slide(), box.input_value()) == (title, "ni hao")
    tab.page.keyboard.press("ArrowRight")
    assert tab.slide() != title


def test_the_right_arrow_sets_sliders_and_goes_on_after_one_is_dragged(tab, built_site):
    title, widget = go_to(tab, built_site[0], "class_2", "03 80487d03")
    widget.get_by_label("thing").click()
    tab.page.keyboard.press("ArrowRight")
    assert tab.slide() == title and "(0.0, 2.0)" in widget.inner_text()


def test_keys_the_address_and_the_language_switch_turn_slides(tab, small):
    tab.open(small / "en/first.slides.html", fragment="#/4")
    answer = tab.page.locator(".step b")
    tab.page.keyboard.press("PageDown")
    assert tab.slide() == "A guess" and not answer.is_visible()
    tab.page.click("#next")
    assert tab.slide() == "A guess" and answer.is_visible()
    tab.page.keyboard.press("Home")
    tab.page.keyboard.press("Space")
    tab.page.click(".switch")
    tab.page.wait_for_url("**/zh/first.slides.html#/2")
    tab.page.wait_for_selector("body[data-ready]", state="attached")
    assert tab.slide() == "A figure"


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768), (640, 600)])
def test_notes_never_cover_the_slide(tab, small, width, height):
    tab.open(small / "en/first.slides.html", width, height)
    assert tab.page.locator(".present .slide").bounding_box()["width"] == pytest.approx(width)
    tab.page.keyboard.press("n")
    slide, notes = (tab.page.locator(part).bounding_box() for part in (".present .slide", ".speaker-notes"))
    assert "Say hello." in tab.page.inner_text(".speaker-notes")
    overlap = min(slide["x"] + slide["width"] - notes["x"], slide["y"] + slide["height"] - notes["y"])
    assert overlap < 4  # reveal.js rounds its scale to a hundredth


def test_the_speakers_window_opens_on_the_current_slide(tab, small):
    tab.open(small / "en/first.slides.html", fragment="#/2")
    with tab.page.expect_popup() as opened:
        tab.page.keyboard.press("s")
    for name, title in [("current", "A figure"), ("upcoming", "A picture")]:
        frame = opened.value.frame_locator(f"#{name}-slide iframe")
        frame.locator("section.present", has_text=title).wait_for(state="attached")
    tab.page.wait_for_timeout(500)  # the window tells the deck where it stands
    assert tab.slide() == "A figure"
    opened.value.close()


def test_a_deck_prints_a_slide_a_page_with_each_widget_as_its_presses_leave_it(browser, tab, built_site):
    tab.page.add_init_script("window.print = () => (window.hasAsked = true)")  # its dialog would never close
    assert tab.open(built_site[0] / "en/one_class.slides.html", fragment="?print-pdf") == []
    tab.page.wait_for_function("window.hasAsked")
    slides = tab.page.locator(".slide").count()
    assert len(tab.page.get_by_label("Pinyin").first.input_value().split()) == 16
    assert tab.page.locator(".pdf-page").count() == slides
    if browser.browser_type.name == "chromium":  # Firefox compresses what is counted here
        assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(prefer_css_page_size=True))) == slides


def test_a_deck_prints_without_its_answers(tab, small):
    tab.page.add_init_script("window.print = () => {}")
    for address, answers in [("?print-pdf", 1), ("?print-pdf&no-answers", 0)]:
        tab.open(small / "en/first.slides.html", fragment=address)
        assert tab.page.locator(".pdf-page").count() == 5
        assert tab.page.get_by_text("from $5 to $6").count() == answers


def test_the_walk_through_keeps_the_homeworks_code_off_the_slide(tab, built_site):
    _, widget = go_to(tab, built_site[0], "class_2", "04 walkthrough")
    for _ in range(3):
        tab.page.keyboard.press("ArrowRight")
    tab.slide()
    assert "einsum" in widget.text_content() and "einsum" not in widget.inner_text()
