"""Looking something up on the site: searching, and coming back."""

import re

import pytest

from tests.tools.test_site import parse

TOP_THREE = """async (queries) => {
  const box = document.querySelector("[type=search]"), found = [];
  for (const query of queries) {
    box.value = query;
    await box.oninput();
    found.push([...document.querySelectorAll(".results a")].slice(0, 3).map((a) => a.href));
  }
  return found;
}"""
REWORDED = {
    "en": {
        "initialization": "initialisation",
        "tokeniser": "tokenizer",
        "Layer Normalisation": "layer normalization",
        "optimisers": "optimizer",
        "queries": "query",
        "axes": "axis",
        "batches": "batch",
        "losses": "loss",
        "confusion matrices": "confusion matrix",
        "why do we need a causal mask, exactly?": "causal mask",
        "掩码": "mask",
    },
    "zh": {"为什么需要填充？": "填充", "残差连接到底能干嘛": "残差连接", "Mask": "掩码"},
}
ASKED = {"en": ["{}", "{}s", "What is {}?"], "zh": ["{}", "什么是{}", "{}是什么意思？"]}


@pytest.mark.parametrize(("edition", "docs"), [("en", "docs"), ("zh", "docs/zh")])
def test_search_finds_where_each_term_is_defined(tab, built_site, edition, docs):
    path = built_site[0] / docs / "glossary.html"
    places = {a.text: a["href"].rpartition("../")[2] for a in parse(path).select("tbody td:first-child a")}
    queries = {form.format(term): term for term in places for form in ASKED[edition]}
    queries = {query: term for query, term in queries.items() if not query.endswith("ss")} | REWORDED[edition]
    tab.open(path)
    found = dict(zip(queries, tab.page.evaluate(TOP_THREE, list(queries)), strict=True))
    assert len(places) > 100
    assert [q for q, term in queries.items() if not any(url.endswith(places[term]) for url in found[q])] == []


def test_a_name_leads_to_where_it_is_taught_before_any_exercise(tab, built_site):
    tab.open(built_site[0] / "en/index.html")
    found = tab.page.evaluate(TOP_THREE, ["LSTM", "RNN", "GRU", "Adam"])
    for lesson, (first, *_) in zip(["B_", "B_", "05_", "A_"], found, strict=True):
        assert f"/en/{lesson}" in first and "minutes" not in first, first


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("docs/glossary.html", "tr#term-vanishing-gradient"),
        ("docs/zh/glossary.html", "tr#term-token"),
        ("index.html", ".lesson:has([href*='03_attention_by_hand.html'])"),
    ],
)
def test_the_language_switch_keeps_the_place_in_a_list(tab, built_site, name, place):
    tab.open(built_site[0] / name, width=390)
    tab.page.locator(place).evaluate("(e) => e.scrollIntoView()")
    tab.page.locator(".switch").press("Enter")
    tab.page.wait_for_url(lambda url: not url.startswith((built_site[0] / name).as_uri()))
    tab.page.wait_for_selector("body[data-ready]", state="attached")
    assert 0 < tab.page.locator(place).bounding_box()["y"] < 150


def test_both_spellings_find_the_same_and_nonsense_finds_nothing(tab, built_site):
    tab.open(built_site[0] / "en/index.html")
    british, american, nonsense = tab.page.evaluate(TOP_THREE, ["tokenisation", "tokenization", "qqqxj"])
    assert british == american and "01_tok" in british[0] and nonsense == []


@pytest.mark.parametrize(("edition", "query"), [("en", "vanishing grad"), ("zh", "梯度消失")])
def test_search_by_keyboard(tab, built_site, edition, query):
    tab.open(built_site[0] / edition / "index.html")
    tab.page.keyboard.press("/")
    tab.page.keyboard.insert_text(query)
    assert query in tab.page.locator(".results a").first.inner_text()
    tab.page.keyboard.press("ArrowDown")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_url(re.compile("B_recurrent"))


@pytest.mark.parametrize("way", ["reload", "another page", "the same page"])
def test_coming_back_finds_the_same_place_and_open_answers(tab, built_site, way):
    page = tab.page
    tab.open(built_site[0] / "en/03_attention_by_hand.html", fragment="#main")
    page.locator(".outcome > summary").first.click()
    page.locator(".solution summary >> visible=true").last.click()
    page.evaluate("scrollBy(0, 137)")
    place = "[Math.round(scrollY), [...document.querySelectorAll('details')].map((fold) => fold.open)]"
    before = page.evaluate(place)
    assert before[0] > 2000 and sum(before[1]) == 2
    if way == "reload":
        tab.go("delete document.body.dataset.ready; location.reload()")
    else:
        tab.follow(".home" if way == "another page" else ".contents a")
        page.wait_for_function(f"scrollY < {before[0] - 500}")
        tab.go("history.back()")
    page.wait_for_function(
        f"(before) => 'ready' in (document.body?.dataset ?? {{}}) && String({place}) === String(before)",
        arg=before,
    )
