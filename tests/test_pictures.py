"""`draw_tensor`, and the pictures in the lessons' prose."""

import re
import warnings

import numpy as np
import pytest
import torch
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.image import imread

import helpers
from helpers import draw_tensor
from helpers.theme import COLOURS
from tools.lessons import FOLDERS, lessons, number, read
from tools.pictures.draw import PICTURES, named_in, picture


@pytest.fixture(autouse=True)
def theme():
    helpers.setup("en")
    yield
    helpers.setup("en")


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts if text.get_text()]


def place(figure, wanted):
    (found,) = [text.get_position() for text in figure.axes[0].texts if text.get_text() == wanted]
    return found


def hatched(figure):
    """The texts that stand in hatched cells."""
    areas = [patch.get_bbox() for patch in figure.axes[0].patches if patch.get_hatch()]
    return [t.get_text() for t in figure.axes[0].texts if any(a.contains(*t.get_position()) for a in areas)]


def test_a_batch_is_a_sheet_for_each_sentence_with_its_words_down_the_side():
    rows, real = [["a", "b", "c"], ["$d$", "e", "<pad>"]], [[True] * 3, [True, True, False]]
    tensor = torch.arange(12).reshape(2, 3, 2)
    figure = draw_tensor(tensor, "batch", "time", "features", kind="states", rows=rows, real=real)
    for sheet, row in np.ndindex(2, 3):
        name, first, second = (
            place(figure, str(text)) for text in [rows[sheet][row], *tensor[sheet, row].tolist()]
        )
        assert name[1] == pytest.approx(first[1]) == second[1] and name[0] < first[0] < second[0]
    assert place(figure, "a")[1] > place(figure, "b")[1]
    assert hatched(figure) == ["10", "11"]
    assert COLOURS["states"].lower() in {to_hex(patch.get_edgecolor()) for patch in figure.axes[0].patches}
    assert all(
        any(f"{axis} ({size})" in text for text in texts(figure))
        for axis, size in [("batch", 2), ("time", 3)]
    )


@pytest.mark.parametrize(
    ("tensor", "shown"),
    [
        (torch.tensor([0.5, -1.0, -0.001], requires_grad=True), ["0.50", "−1.00", "0.00"]),
        (torch.tensor([True, False]), ["True", "False"]),
        (torch.tensor([1.5, 2.0], dtype=torch.bfloat16), ["1.50", "2.00"]),
        (np.array([3.0, 4.0]), ["3", "4"]),
        ([float("nan"), -float("inf"), 1e9], ["nan", "−inf", "1.0e+09"]),
        (torch.tensor([0.002, -0.0004]), ["0.0020", "−0.0004"]),
        ([7], ["7"]),
    ],
)
def test_a_vector_is_a_row_of_its_numbers(tensor, shown):
    assert texts(draw_tensor(tensor, "time"))[:-1] == shown


def test_a_large_tensor_shows_its_start_and_says_so():
    figure = draw_tensor(torch.zeros(1).expand(5000, 400, 768), "batch", "time", "features")
    assert texts(figure).count("0") == 3 * 7 * 9 and "…" in texts(figure)
    assert {"features (768) →", "batch (5000): one sheet each, 3 shown"} <= set(texts(figure))


@pytest.mark.parametrize(
    ("shape", "axes", "more", "cause"),
    [
        ((2, 3), "a", {}, "you gave 1 names"),
        ((1, 1, 1, 1), "abcd", {}, "one to three axes"),
        ((0, 3), "ab", {}, "none of them empty"),
        ((2, 3), "ab", {"kind": "state"}, "no kind 'state'"),
        ((2, 3), "ab", {"real": [True] * 3}, "first axes"),
        ((2, 3), "ab", {"rows": ["x"]}, "one name for each row"),
        ((2, 3), "ab", {"columns": ["x"]}, "one for each column"),
        ((2, 3, 1), "abc", {"rows": [["x"], ["x", "y", "z"]]}, "padding included"),
    ],
)
def test_what_cannot_be_drawn_is_named(shape, axes, more, cause):
    with pytest.raises(ValueError, match=cause):
        draw_tensor(torch.zeros(shape), *axes, **more)


def test_the_heaviest_word_of_a_long_review_is_dark_and_an_even_share_is_pale():
    def shades(weights):
        colours = re.findall(r"background-color:#(..)", helpers.chips(["w"] * len(weights), weights).html)
        return [int(red, 16) for red in colours]

    long = shades([0.2] + [0.8 / 59] * 59)
    assert long[0] < 50 and min(long[1:]) > 200
    assert shades([0.2, 0.8])[0] > 200


def test_bars_are_as_long_as_their_shares():
    axes = helpers.bars({"first": 0.25, "second": 0.9}).axes[0]
    assert [bar.get_width() for bar in axes.patches] == [25, 90]
    assert [tick.get_text() for tick in axes.get_yticklabels()] == ["first", "second"]


@pytest.mark.parametrize(
    "lesson", [path for path in lessons() if number(path) not in ("00", "10")], ids=number
)
def test_a_lesson_has_at_least_six_pictures(lesson):
    outputs = [output for cell in read(lesson).cells for output in cell.get("outputs", [])]
    assert len(named_in(lesson)) + sum("image/png" in output.get("data", {}) for output in outputs) >= 6


def test_every_picture_is_used_and_is_narrow_enough_for_a_phone():
    used = {name for lesson in lessons() for name in named_in(lesson)}
    assert {name.split("-")[0] for name in used} == set(PICTURES)
    for folder in FOLDERS.values():
        assert {path.stem for path in (folder / "images").iterdir()} == used
        assert [
            name for name in used - {"cover"} if imread(folder / f"images/{name}.png").shape[1] > 1050
        ] == []


@pytest.mark.slow
@pytest.mark.parametrize("edition", FOLDERS)
def test_the_stored_pictures_are_those_that_the_lessons_give_now(edition):
    """Not those of trained models, whose numbers differ between computers."""
    for name in PICTURES.keys() - {"cover", "bilstm", "bigru"}:
        helpers.setup(edition)
        figure = picture(name)
        with warnings.catch_warnings(action="error"):  # such as a missing glyph
            figure.set_dpi(100)
            FigureCanvasAgg(figure).draw()
        drawn, stored = (
            np.asarray(figure.canvas.buffer_rgba()) / 255,
            imread(FOLDERS[edition] / f"images/{name}.png"),
        )
        assert drawn.shape == stored.shape and (abs(drawn - stored) > 0.5).sum() < 30, name
