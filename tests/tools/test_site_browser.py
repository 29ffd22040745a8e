"""The site in Chromium, opened from disk, with every other request refused."""

import socket

import pytest

from tools.lessons import FOLDERS, ROOT, lessons

LESSONS = [f"{edition}/{path.stem}" for edition in FOLDERS for path in lessons(edition)]
AUDITED = ["en/03_attention_by_hand.html", "zh/00_start_here.html", "docs/teaching.html"]
AUDITED += ["en/one_class.slides.html#/3", "zh/class_2.slides.html#/18"]
OTHER_PAGES = [
    "index",
    *(f"{edition}/index" for edition in FOLDERS if lessons(edition)),
    *(path.relative_to(ROOT).with_suffix("").as_posix() for path in sorted((ROOT / "docs").rglob("*.md"))),
]


@pytest.mark.parametrize("name", OTHER_PAGES + LESSONS)
def test_a_page_is_whole_and_fits_a_phone(tab, built_site, name):
    assert tab.open(built_site[0] / f"{name}.html", width=375) == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_checks_notice_a_request_that_is_not_for_a_file(tab, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/script.js"
        (tmp_path / "page.html").write_text(
            f'<script src="{url}"></script><script>throw Error("no")</script>'
        )
        assert sorted(tab.open(tmp_path / "page.html")) == [f"could not load {url}", "no"]


def test_the_language_switch_keeps_the_lesson(tab, small):
    assert tab.open(small / "en/01_one.html") == []
    tab.page.click(".switch")
    tab.page.wait_for_url("**/zh/01_one.html")
    assert tab.page.inner_text("h1") == "第一课"
    tab.page.click(".switch")
    tab.page.wait_for_url("**/en/01_one.html")


@pytest.mark.parametrize("name", ["index", "zh/index", "zh/01_one", "zh/first.slides"])
def test_chinese_has_its_glyphs(tab, small, name):
    assert tab.open(small / f"{name}.html") == []


def test_a_solution_unfolds_and_a_dollar_stays_a_dollar(tab, small):
    tab.open(small / "en/01_one.html")
    assert "from $5 to $6" in tab.page.inner_text("main")
    assert not tab.page.is_visible("text=the_answer")
    tab.page.click(".solution summary")
    assert tab.page.is_visible("text=the_answer")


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
    ["index.html", *AUDITED],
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
