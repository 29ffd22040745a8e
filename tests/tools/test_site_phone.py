"""The site on a screen of 390 by 664, which is what a phone's browser leaves."""

import pytest

PHONE = {"width": 390, "height": 664}


@pytest.mark.parametrize("docs", ["docs", "docs/zh"])
def test_every_terms_meaning_is_on_the_screen(tab, built_site, docs):
    tab.open(built_site[0] / docs / "glossary.html", **PHONE)
    edges = tab.page.locator("tbody td").evaluate_all(
        "(all) => all.map((e) => e.getBoundingClientRect().right)"
    )
    assert len(edges) > 200 and min(edges) > 0 and max(edges) <= 390


@pytest.mark.parametrize("name", ["en/04_bilstm_attention_chinese", "zh/index"])
def test_each_step_of_the_walkthrough_shows_with_its_button(tab, built_site, name):
    tab.open(built_site[0] / f"{name}.html", **PHONE, fragment="#cell-walkthrough")
    tab.page.locator(".walk-map th button").first.click()
    button = tab.page.locator(".walk-next")
    button.evaluate("(e) => e.scrollIntoView()")
    for _ in range(15):
        button.click()
        step = tab.page.locator(".walk-detail").bounding_box()
        assert 0 < button.bounding_box()["y"] < step["y"] < step["y"] + step["height"] <= 664


@pytest.mark.parametrize("way", ["Back", "Escape"])
def test_closing_an_enlarged_figure_stays_in_the_lesson_and_leaves_no_step_behind(tab, built_site, way):
    page, lesson = tab.page, built_site[0] / "en/03_attention_by_hand.html"
    tab.open(lesson, **PHONE)
    figure = page.locator(".enlarge >> visible=true").last
    for _ in range(2):
        figure.scroll_into_view_if_needed()
        place = page.evaluate("scrollY")
        figure.click()
        page.wait_for_selector("img.pswp__img")
        tab.go("history.back()") if way == "Back" else page.keyboard.press(way)
        page.wait_for_selector(".pswp", state="detached")
        page.wait_for_timeout(200)
        assert (page.url, page.evaluate("scrollY")) == (lesson.as_uri(), place)
    tab.go("history.back()")
    page.wait_for_url("about:blank")
