"""The browser's model is the lesson's model."""

import json
import random

import pytest
import torch

import helpers
from attention_lessons.walkthrough.portable import portable
from attention_lessons.walkthrough.scripts import FOLDER, joined
from attention_lessons.walkthrough.widget import CODE
from tests.lesson_code import cells_of, exercises, run, run_lesson
from tools import live, records
from tools.lessons import named

ODD = [
    "",
    " ",
    "\u3000\x1c\x85",
    "\ufeff",
    "\u200b",
    "\ud83d",
    "😀",
    "👨‍👩‍👧",
    "𠀀",
    "<pad>",
    "<unk>",
    "<br />",
    "__proto__",
]
ODD += [
    "constructor",
    "İ",
    "ΟΔΟΣ",
    "ﬁll",
    "ＧＯＯＤ",
    "é",
    "e\u0301",
    "’",
    "“",
    '"',
    ";",
    "！",
    "，",
    "$&",
    "\n",
    "\\",
    "㍿",
]


def texts_for(vocab):
    chance, parts = random.Random(0), [*ODD, *vocab.tokens * 3, *map(str.upper, vocab.tokens)]
    mixed = [
        chance.choice(["", " "]).join(chance.choices(parts, k=chance.randint(2, 14))) for _ in range(169)
    ]
    return [*ODD, *mixed, " ".join(vocab.tokens * 10)]


each_model = pytest.mark.parametrize(("lesson", "language"), [("00", "zh"), ("04", "zh"), ("05", "en")])


def model_of(lesson, language, **changes):
    names, _ = run_lesson(lesson, until="explorer" if lesson == "00" else "walkthrough", SEEDS=1, **changes)
    return names, portable(names["model"], names["vocab"], names["label_names"], language)


@pytest.mark.slow
@each_model
def test_the_site_has_the_model_that_the_lesson_trains(lesson, language):
    (path,) = named([lesson])
    if records.load(path)["arithmetic"] != records.arithmetic():
        pytest.skip("Trained numbers are compared exactly only on the kind of computer that stored them.")
    assert model_of(lesson, language)[1] == live.load(path)["model"]


@each_model
def test_tokens_weights_and_probabilities_equal_pytorchs(browser, lesson, language):
    names, model = model_of(lesson, language, EPOCHS=10, QUICK_EPOCHS=5)
    texts, page = texts_for(names["vocab"]), browser.new_page()
    page.add_script_tag(content=joined(FOLDER / "network.js"))
    script = """(json) => {
        const [model, texts] = JSON.parse(json), network = new Network(model);
        return texts.map((text) => network.run(text)).map((t) => [t.tokens, t.weights, t.probabilities]);
    }"""
    results = page.evaluate(script, json.dumps([model, texts]))
    assert len(texts) == 200
    for text, (tokens, weights, probabilities) in zip(texts, results, strict=True):
        expected = names["predict"](text, *[names["model"]] * (lesson == "05"))
        assert tokens == expected.tokens, ascii(text)
        assert weights == pytest.approx(expected.weights, abs=1e-4), ascii(text)
        assert probabilities == pytest.approx(list(expected.probabilities.values()), abs=1e-4), ascii(text)


def test_every_line_that_it_shows_is_in_a_lesson():
    source = "".join(cell.source for lesson in ("B", "03", "04", "05") for cell in cells_of(lesson))
    assert [
        line
        for lines in CODE.values()
        for code in lines.values()
        for line in code.split("\n")
        if line not in source
    ] == []


@pytest.mark.parametrize("name", ["BiLSTMAttention", "BiGRUAttention"])
def test_it_takes_a_learners_model_but_not_one_that_computes_something_else(name):
    names, vocab = {}, helpers.Vocab("abc")
    run(exercises()[name].imports + "\n" + exercises()[name].solution, names)
    model, before = names[name](len(vocab), 3, 4, 2), torch.get_rng_state()
    assert helpers.Walkthrough(model, vocab, ["x", "y"], "en", []).settings["model"]["labels"] == ["x", "y"]
    assert torch.equal(before, torch.get_rng_state())
    model.embedding.register_forward_hook(lambda layer, inputs, vectors: 2 * vectors)
    with pytest.raises(ValueError, match="computes what"):
        helpers.Walkthrough(model, vocab, ["x", "y"], "en", [])
