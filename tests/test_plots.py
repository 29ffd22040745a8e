"""The data and labels behind each figure, which nbval cannot see."""

import io

import numpy as np
import pytest
import torch

import helpers
from tests.lesson_code import run_lesson


@pytest.fixture(autouse=True)
def theme():
    helpers.setup("en")


def labels(ticks):
    return [tick.get_text() for tick in ticks]


def cells(figure):
    """{(row, column): text}, and the values that colour the cells."""
    axes = figure.axes[0]
    texts = {(int(t.get_position()[1]), int(t.get_position()[0])): t.get_text() for t in axes.texts}
    return {place: text.split() for place, text in texts.items() if text}, axes.collections[0].get_array()


def assert_shows(figure, token_lists, weights, rows):
    texts, colours = cells(figure)
    expected = {
        (row, column): [token, f"{float(weights[row][column]):.2f}"]
        for row, tokens in enumerate(token_lists)
        for column, token in enumerate(tokens)
    }
    assert texts == expected
    assert {tuple(place) for place in np.argwhere(~np.ma.getmaskarray(colours))} == set(expected)
    assert all(colours[place] == pytest.approx(float(weights[place[0]][place[1]])) for place in expected)
    axes = figure.axes[0]
    assert labels(axes.get_yticklabels()) == rows
    assert list(axes.get_yticks()) == [row + 0.5 for row in range(len(rows))]
    assert axes.collections[0].get_clim() == (0, 1)


def test_a_heat_map_tells_padding_from_a_weight_of_zero():
    tokens, weights = [["我", "爱", "你"], ["$x$"]], torch.tensor([[0.0, 0.75, 0.25], [1.0, 0.0, 0.0]])
    figure = helpers.heat_map(tokens, weights, rows=["first", "second"])
    assert_shows(figure, tokens, weights, ["first", "second"])
    assert [patch.get_hatch() for patch in figure.axes[0].patches] == ["///", "///"]


def test_the_heat_map_of_lesson_04_shows_each_sentence_with_its_own_weights():
    names, figure = run_lesson("04", until="heat-map", EPOCHS=200, RATE=0.03, SEEDS=1)
    sentences, numbers, label_names = helpers.CHINESE_SET
    tokens = [sentence.split() for sentence in sentences]
    rows = [[names["token_ids"][token] for token in each] for each in tokens]
    alone = [names["model"](*helpers.pad_batch([row]))[1][0].detach() for row in rows]
    assert all(
        torch.allclose(a, w[: len(a)], atol=1e-5) for a, w in zip(alone, names["weights"], strict=True)
    )
    rows = [f"{sentence} ({label_names[y]})" for sentence, y in zip(names["captions"], numbers, strict=True)]
    for label, drawn in [(1, figure), (0, names["heat_map_of"](0))]:
        chosen = [row for row, y in enumerate(numbers) if y == label]
        assert_shows(drawn, [tokens[r] for r in chosen], names["weights"][chosen], [rows[r] for r in chosen])
    assert rows[-1] == "she is not happy (bad)"


def test_the_heat_map_of_lesson_05_shows_each_sentence_with_its_own_weights():
    names, figure = run_lesson("05", until="heat-map", EPOCHS=10, SEEDS=1)
    sentences, numbers, label_names = helpers.ENGLISH_SET
    weights = [names["model"](ids)[1][0].detach() for ids, _ in names["examples"]]
    rows = [f"{sentence} ({label_names[y]})" for sentence, y in zip(sentences, numbers, strict=True)]
    assert_shows(figure, [sentence.split() for sentence in sentences], weights, rows)
    assert rows[0] == "shopping is fun (good)"


def test_a_matrix_is_not_transposed():
    figure = helpers.matrix([[1, 2, 3], [4, 5, 6]], ["a", "b"], ["x", "y", "z"], top=6, digits=0)
    assert cells(figure)[0][0, 2] == ["3"] and cells(figure)[1][1, 0] == 4
    assert labels(figure.axes[0].get_xticklabels()) == ["x", "y", "z"]
    assert labels(figure.axes[0].get_yticklabels()) == ["a", "b"]


def test_curves_show_the_median_and_the_range():
    axes = helpers.curves({"one": [3, 2], "runs": [[1, 1], [2, 5], [9, 6]]}, log=True).axes[0]
    assert [(line.get_label(), line.get_xydata().tolist()) for line in axes.lines] == [
        ("one", [[1, 3], [2, 2]]),
        ("runs", [[1, 2], [2, 5]]),
    ]
    assert {tuple(point) for point in axes.collections[0].get_paths()[0].vertices} == {
        (1, 1),
        (2, 1),
        (1, 9),
        (2, 6),
    }
    assert axes.get_yscale() == "log"


def test_spread_hides_no_dot_and_marks_the_median():
    axes = helpers.spread({"a": [1, 1, 4], "b": [2]}).axes[0]
    dots, bar = axes.collections[:2]
    assert (
        dots.get_offsets()[:, 0].tolist() == [1, 1, 4]
        and len(set(map(tuple, dots.get_offsets().tolist()))) == 3
    )
    assert bar.get_segments()[0][0, 0] == 1
    assert labels(axes.get_yticklabels()) == ["a", "b"]


def test_plane_and_arrows_put_each_name_at_its_vector():
    figure = helpers.plane(
        ["我", "爱"], {"before": [[0, 1], [2, 3]], "after": [[4, 5], [6, 7]]}, {"g": ["爱"]}
    )
    assert [(a.get_title(), a.texts[0].get_text(), list(a.texts[0].xy)) for a in figure.axes] == [
        ("before", "爱", [2, 3]),
        ("after", "爱", [6, 7]),
    ]
    axes = helpers.arrows({"bad": [2, 0]}, [1, -1]).axes[0]
    assert [(arrow.U[0], arrow.V[0]) for arrow in axes.collections] == [(2, 0), (1, -1)]
    assert labels(axes.texts) == ["bad (2, 0)", "query (1, -1)"]


@pytest.mark.filterwarnings("error::UserWarning")
def test_chinese_and_dollars_are_drawn_with_the_bundled_font(caplog):
    figure = helpers.heat_map([["很高兴", "$\\nonsense$", "臺灣"]], [[0.2, 0.3, 0.5]], ["句子"], "注意力")
    figure.savefig(io.BytesIO(), format="png")
    assert not caplog.records
    assert figure.axes[0].title.get_fontname() == "Noto Sans SC"


def test_only_dark_cells_have_white_numbers():
    figure = helpers.matrix([[9, 1, 4.9, 9]], ["row"], list("abcd"), top=10, real=[[False, True, True, True]])
    assert [text.get_color() == "white" for text in figure.axes[0].texts[:3]] == [False, False, True]
