"""Drive the lessons' own widgets, since nbval fires no callback."""

import itertools
import re

import pytest
import torch
from bs4 import BeautifulSoup
from ipywidgets import IntSlider

import helpers
from helpers import AttentionClassifier, Live
from tests.lesson_code import cell, define, run, run_lesson

AWKWARD = [
    "",
    " \t　",
    "zzz qqq",
    "😀👍",
    "我 love 你",
    "<b>x</b>",
    "$x$",
    "<pad>",
    "wo'h",
    "\ud83d",
    "好 " * 50_000,
]


def shown(live):
    return " ".join(BeautifulSoup(live.view.value, "html.parser").get_text(" ").split())


@pytest.fixture(scope="module")
def classifier():
    texts = [
        f"{text} {n}" for n in range(10) for text in ["a fine film", "a dull film", "fine cast", "dull mess"]
    ]
    model = AttentionClassifier("en", dropout=0, word_dropout=0, noise=0, max_length=20, progress=False)
    return model.fit(texts, ["good", "bad"] * 20)


@pytest.fixture(scope="module", params=["00", "01", "estimator"])
def text_widget(request, classifier):
    if request.param == "estimator":
        return helpers.explorer(classifier.inspect, ["a fine film", "dull"])
    return run_lesson(request.param, until="explorer")[1]


@pytest.mark.slow
@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:10]))
def test_awkward_text_gives_a_fresh_view_or_a_clear_message(text_widget, text):
    text_widget.controls["text"].value = "stale"
    before = text_widget.view.value
    text_widget.controls["text"].value = text
    view = shown(text_widget)
    assert text_widget.view.value != before
    assert "could not be shown" not in view and "nan" not in view.lower()
    assert not re.search(r"<b>x|<pad>|\$x\$", text_widget.view.value)
    if not text.strip():
        assert view.startswith("Type a sentence")
    if len(text) == 100_000:
        assert "100,000 characters" in view


def test_presets_fill_the_box_and_the_snapshot_follows(text_widget):
    views = set()
    for button in text_widget.children[0].children:
        button.click()
        assert text_widget.controls["text"].value == button.description
        assert text_widget.view.value in text_widget._repr_mimebundle_()["text/html"]
        views.add(text_widget.view.value)
    assert len(views) == len(text_widget.children[0].children) > 1


def test_an_explorer_shows_label_probability_weights_and_unknown_words():
    helpers.setup("en")
    vocab, logits = helpers.Vocab(["爱"]), torch.tensor([[0.0, 1.0]])
    prediction = helpers.Prediction.of(
        ["爱", "猫"], vocab, logits, torch.tensor([[0.9, 0.1]]), ["bad", "good"]
    )
    live = helpers.explorer(lambda text: prediction, ["爱猫"])
    assert shown(live) == "good, with probability 73.1% 爱 0.90 猫 0.10 unknown"
    dark, pale = re.findall("background-color:#(..)", live.view.value)
    assert dark < pale


def test_an_error_in_a_callback_replaces_the_old_view():
    helpers.setup("en")
    live = Live(lambda number: helpers.note(str(1 / number)), number=IntSlider(1))
    live.controls["number"].value = 0
    assert "ZeroDivisionError" in shown(live) and "1.0" not in shown(live)


def test_the_length_slider():
    live = run_lesson("02", until="2f3d5dc2")[1]
    live.controls["length"].value = 2
    assert "bad day" in shown(live) and "padding: 0%" in shown(live)
    live.controls["length"].value = 6
    assert shown(live).count("<pad>") == 9 and "padding: 50%" in shown(live)


def test_the_query_sliders():
    live = run_lesson("03", until="80487d03")[1]
    assert "a 0.09 bad 0.67 day 0.24" in shown(live)
    live.controls["feeling"].value = 0
    assert "a 0.33 bad 0.33 day 0.33" in shown(live)
    live.controls["thing"].value = 4
    assert "day 1.00" in shown(live)


@pytest.fixture(scope="module")
def lesson_06():
    names, _ = run_lesson("06", until="06ead626")
    names["shown"] = [0, 4, 7, 12]
    cases = ["8876eaf0", "42dfb6c8", "0a665c83", "5406e531", "4d0ef07a", "67f352fb", "c62815bf"]
    return define("06", names, *cases, "switchable", "61d1f660", "invariance")


@pytest.mark.slow
def test_each_bug_switch_sets_off_its_test(lesson_06):
    live = run(cell("06", "switchboard").source, lesson_06)

    def alarms():
        """Whether the logits move with batch-mates, and with padding, and whether padding gets attention."""
        readings = BeautifulSoup(live.view.value, "html.parser").select("td")[1:4]
        return [float(reading.text.rstrip("%")) > 0 for reading in readings]

    expected = {"reshaped": [1, 0, 0], "unmasked": [0, 1, 1], "unpacked": [0, 1, 0], "wrong_axis": [1, 0, 1]}
    for bug, signs in expected.items():
        assert not any(alarms())
        live.controls[bug].value = True
        assert alarms() == signs, bug
        live.controls[bug].value = False
    for bug in expected:
        live.controls[bug].value = True
    before = shown(live)
    live.controls["seed"].value = 1
    assert all(alarms()) and shown(live) != before and "nan" not in shown(live)


def test_the_rate_slider_shows_crawling_and_diverging():
    live = run_lesson("A", until="rate-slider")[1]

    def losses(rate):
        live.controls["rate"].value = rate
        return list(map(float, re.findall(r"\d+\.\d\d", shown(live))))

    assert losses(0.05)[-1] < 0.1 and 8 < losses(0.001)[-1] < losses(0.001)[0] < losses(0.25)[-1] / 100


def test_the_gate_sliders():
    live = run_lesson("B", until="gate-sliders")[1]
    live.controls["keep"].value, live.controls["write"].value, live.controls["show"].value = 0, 1, 1
    assert " 0.50 new state" in shown(live) and shown(live).endswith(" 0.46")
    live.controls["keep"].value, live.controls["show"].value = 1, 0
    assert shown(live).endswith("tanh(-0.30) 0.00")  # and not -0.00


@pytest.mark.slow
def test_the_reusable_check_on_other_peoples_models(lesson_06):
    depends_on, rows = lesson_06["depends_on"], [[2, 3, 4], [5]]
    table = torch.randn(6, 2, generator=torch.Generator().manual_seed(0))

    def total(ids, lengths):
        return (table[ids] * (ids != 0)[:, :, None]).sum(dim=1)

    assert depends_on(total, rows, 0) == []
    assert depends_on(lambda *batch: total(*batch) / batch[0].shape[1], rows, 0) == ["padding"]
    assert depends_on(lambda *batch: total(*batch) - total(*batch).mean(dim=0), rows, 0) == ["batch-mates"]
    with pytest.raises(ValueError, match="eval"):
        depends_on(lambda *batch: total(*batch) + torch.rand(1), rows, 0)
    with pytest.raises(ValueError, match="different lengths"):
        depends_on(total, [[2], [3]], 0)


def test_clicking_words_away(classifier):
    names = define("08", {"model": classifier, "language": "en"}, "6aeb2604", "be0d7c6c", "word-switches")
    live = names["word_switches"]("fine dull dull")
    for states in itertools.product([False, True], repeat=3):
        for switch, state in zip(live.controls.values(), states, strict=True):
            switch.value = state
        kept = " ".join(itertools.compress(["fine", "dull", "dull"], states))
        assert f"{classifier.predict_proba([kept])[0, 1]:.2f} with {sum(states)} of 3" in shown(live)


def test_the_scaling_switch():
    names = define("09", {}, "7d977c14")
    run(cell("09", "30969e10").source, names)
    live = run(cell("09", "03bb20fa").source, names)

    def largest():
        return max(map(float, re.findall(r"<small>([\d.]+)", live.view.value)))

    unscaled = largest()
    live.controls["scaled"].value = True
    assert largest() < unscaled


@pytest.mark.slow
def test_the_weights_move_to_the_clause_that_is_asked_about():
    names = define("09", {"Batch": tuple}, "7d977c14", "d11e3751", "questions", "Asker")
    for name in ("reviews", "one-review"):
        run(cell("09", name).source, names)
    model, _ = names["learn"](lambda: names["Asker"]("attention"), names["questions"], 120, seed=1)
    live = run(cell("09", "aspect-widget").source, names | {"askers": {"attention": model}})
    for aspect, clause, answer in [("food", slice(5, 11), "complaint"), ("staff", slice(11, 17), "praise")]:
        live.controls["aspect"].value = aspect
        weights = list(map(float, re.findall(r"<small>([\d.]+)", live.view.value)))
        assert sum(weights[clause]) > 0.7 and answer in shown(live)


@pytest.mark.slow
def test_every_part_can_be_taken_out_and_put_back():
    _, live = run_lesson("11", until="ablation-widget")
    views = {}
    for part in [*live.controls["part"].options[1:], "nothing"]:
        live.controls["part"].value = part
        views[part] = shown(live)
    assert all("topic verdict good" in view for view in views.values()) and len(set(views.values())) > 1
    assert views["nothing"].endswith("good room complaint great food praise")
