"""The site in Chromium, opened from disk, with every other request refused."""

import re
import socket

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.tools.tab import MISFITS
from tools.lessons import FOLDERS, ROOT, lessons
from tools.site.build import build

LESSONS = [f"{edition}/{path.stem}" for edition in FOLDERS for path in lessons(edition)]
AUDITED = ["en/03_attention_by_hand.html", "zh/00_start_here.html", "docs/teaching.html"]
AUDITED += ["en/03_attention_by_hand.slides.html#/slide-80487d03"]
OTHER_PAGES = [
    "index",
    *(f"{edition}/index" for edition in FOLDERS if lessons(edition)),
    *(path.relative_to(ROOT).with_suffix("").as_posix() for path in sorted((ROOT / "docs").rglob("*.md"))),
]


@pytest.mark.parametrize("name", OTHER_PAGES + LESSONS)
def test_a_page_is_whole_and_fits_a_phone(tab, built_site, name):
    assert tab.open(built_site[0] / f"{name}.html", width=375) == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize("name", LESSONS)
def test_a_deck_is_whole_and_every_slide_fits(tab, built_site, name):
    faults = tab.open(built_site[0] / f"{name}.slides.html") + tab.page.evaluate(MISFITS)
    assert not faults, "\n".join(f"{name}: {fault}" for fault in faults)


def test_the_checks_notice_bad_slides(browser, tab, small_course, tmp_path):
    sources = {
        "shrunk": "line\n\n" * 12,
        "tall": "- line\n" * 30,
        "wide": "$$" + "x + " * 80 + "x$$",
        "tiny": '<span style="font-size:12px">small print</span>',
        "tex": r"$\nosuchcommand$ and \alpha",
        "image": "![gone](images/gone.png)",
        "open": "<details open><summary>Solution</summary>42</details>",
    }
    marked = {"slideshow": {"slide_type": "slide"}}
    cells = [new_markdown_cell(source, id=name, metadata=marked) for name, source in sources.items()]
    nbformat.write(new_notebook(cells=cells), small_course[0]["en"] / "03_bad.ipynb")
    build(tmp_path / "site", *small_course)

    faults = tab.open(tmp_path / "site/en/03_bad.slides.html") + tab.page.evaluate(MISFITS)
    expected = ["image: broken", "open: not folded", "tex: formula", "tex: raw"]
    expected += ["could not load"] * (browser.browser_type.name == "chromium")  # Firefox is silent on a file
    expected += ["cell tall overflows", "cell wide overflows", "cell tiny has text of 12.0px"]
    assert len(faults) == len(expected) and all(map(str.startswith, faults, expected)), faults


def test_the_checks_notice_a_request_that_is_not_for_a_file(tab, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/script.js"
        (tmp_path / "page.html").write_text(
            f'<script src="{url}"></script><script>throw Error("no")</script>'
        )
        assert sorted(tab.open(tmp_path / "page.html")) == [f"could not load {url}", "no"]


def test_the_language_switch_keeps_the_lesson_and_the_slide(tab, small):
    assert tab.open(small / "en/01_one.html") == []
    tab.page.click(".switch")
    tab.page.wait_for_url("**/zh/01_one.html")
    assert tab.page.inner_text("h1") == "第一课"
    tab.page.click(".switch")
    tab.page.wait_for_url("**/en/01_one.html")

    tab.open(small / "en/01_one.slides.html")
    tab.page.keyboard.press("ArrowRight")
    tab.page.click(".switch")
    tab.page.wait_for_url("**/zh/01_one.slides.html#/slide-plot")
    tab.page.wait_for_selector("body[data-ready]", state="attached")
    assert tab.slide() == "plot"


@pytest.mark.parametrize("name", ["index", "zh/index", "zh/01_one", "zh/01_one.slides"])
def test_chinese_has_its_glyphs(tab, small, name):
    assert tab.open(small / f"{name}.html") == []


def test_a_solution_unfolds_and_a_dollar_stays_a_dollar(tab, small):
    tab.open(small / "en/01_one.html")
    assert "from $5 to $6" in tab.page.inner_text("main")
    assert not tab.page.is_visible("text=the_answer")
    tab.page.click(".solution summary")
    assert tab.page.is_visible("text=the_answer")


def test_keys_buttons_and_the_address_turn_slides(tab, small):
    tab.open(small / "en/01_one.slides.html")
    cells = ["title", "plot", "midway", "midway-2", "live"]
    steps = "ArrowLeft:1 ArrowRight:2 Space:3 PageDown:4 ArrowDown:5 PageUp:4 Shift+Space:3 End:5 Home:1"
    for action, number in (step.split(":") for step in f"{steps} #next:2 Space:3 #previous:2".split()):
        (tab.page.click if action.startswith("#") else tab.page.keyboard.press)(action)
        assert tab.slide() == cells[int(number) - 1], action
    tab.open(small / "en/01_one.slides.html", fragment="#2")
    assert tab.slide() == "plot"
    tab.page.keyboard.press("n")
    assert re.match(r"About \d:\d\d", tab.page.inner_text(".speaker-notes").strip())


def test_a_deck_scales_to_the_window_and_prints_a_slide_a_page(browser, tab, small):
    tab.open(small / "en/01_one.slides.html", width=640, height=600)
    box = tab.page.locator(".present .slide").bounding_box()
    assert box == {"x": 0, "y": 120, "width": 640, "height": 360}
    tab.page.click("text=Print")
    tab.page.wait_for_selector(".pdf-page")
    assert tab.page.locator(".pdf-page").count() == 5
    if browser.browser_type.name == "chromium":  # Firefox compresses what is counted here
        assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(prefer_css_page_size=True))) == 5


def test_the_speakers_window_opens_on_the_current_slide(tab, small):
    tab.open(small / "en/01_one.slides.html", fragment="#3")
    with tab.page.expect_popup() as opened:
        tab.page.keyboard.press("s")
    shown = [opened.value.frame_locator(f"#{name}-slide iframe") for name in ("current", "upcoming")]
    for frame, cell in zip(shown, ["midway", "midway-2"], strict=True):
        frame.locator(f"section.present[data-cell='{cell}']").wait_for(state="attached")
    tab.page.wait_for_timeout(500)  # the window tells the deck where it stands
    assert tab.slide() == "midway"
    opened.value.close()


def test_a_guess_a_figure_a_listing_and_the_readers_place(tab, built_site):
    tab.open(built_site[0] / "en/B_recurrent_networks.html", width=390)
    page, figure = tab.page, tab.page.locator("#cell-reach-curves .enlarge")
    assert not figure.is_visible() and not page.is_visible("#cell-reach-why")
    page.locator(".outcome summary").last.press("Enter")
    figure.press("Enter")
    page.wait_for_function("document.querySelector('img.pswp__img')?.getBoundingClientRect().width > 700")
    page.wait_for_timeout(500)
    page.keyboard.press("Escape")
    page.wait_for_selector(".pswp", state="detached")
    page.locator("#cell-cell-shapes .copy").press("Enter")
    page.locator("input[type=search]").press("ControlOrMeta+v")
    assert page.input_value("input[type=search]").startswith("for name, parameter in nn.LSTMCell(2, 5)")
    page.keyboard.press("Escape")
    page.evaluate("document.getElementById('cell-lstm_step-task').scrollIntoView()")
    page.locator(".switch").press("Enter")
    page.wait_for_url("**/zh/*#cell-lstm_step-task")
    page.wait_for_selector("body[data-ready]", state="attached")
    assert 0 < page.locator("#cell-lstm_step-task").bounding_box()["y"] < 150


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "name",
    ["index.html", "zh/04_bilstm_attention_chinese.slides.html#/slide-walkthrough", *AUDITED],
)
def test_axe_finds_nothing_serious(tab, built_site, node_modules, name, scheme):
    file, mark, fragment = name.partition("#")
    tab.page.emulate_media(color_scheme=scheme)
    tab.open(built_site[0] / file, width=1280 if mark or scheme == "light" else 390, fragment=mark + fragment)
    tab.page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    tab.page.add_script_tag(path=node_modules / "axe-core" / "axe.min.js")
    found = tab.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    tab.page.emulate_media(color_scheme="light")
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], node["html"][:200]) for each in serious for node in each["nodes"][:3]] == []
