"""The picture that opens docs/helpers.md."""

from matplotlib.figure import Figure

from helpers.canvas import Canvas

from .parts import words

_ROWS = [
    (
        0,
        "helpers: what the lessons build, in reading order",
        "tokenization vocab padding attention models project transformer",
    ),
    (-1.6, "and what they show it with", "corpora baselines plots tensors views widgets theme claims"),
    (
        -4.2,
        "attention_lessons: what runs around the lessons",
        "checks/ estimators/ files/ walkthrough/ keyboards/ launch/",
    ),
    (-6.8, "tools: for authors and teachers", "update pictures/ site/ marking/ benchmark/"),
]


def library() -> Figure:
    c = Canvas()
    for y, caption, names in _ROWS:
        c.text(0, y + 0.75, caption, ha="left", bold=True)
        words(c, 0, y, names.split())
        if y < -2:
            c.arrow((1, y + 1.1), (1, y + 2.1))
            c.text(1.2, y + 1.6, "imports", 15, ha="left")
    return c.finished()
