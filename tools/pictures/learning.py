"""The pictures of lesson 00 and Primer A."""

from itertools import pairwise

import numpy as np
import torch
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from helpers.canvas import Canvas
from helpers.theme import PALETTE

from .parts import RIGHT, WRONG, below, cells, column, join, line, numbers, sheet, t


def course_map() -> Figure:
    c = Canvas()
    stages = [t("The parts") + "\nA, 01, B, 02, 03", t("Your models") + "\n04, 05, P, Q"]
    stages += [t("Are they right?") + "\n06, 07, 08", t("Self-attention") + "\n09"]
    boxes = [
        c.box(x, y, name, RIGHT if y else "plain", 3.6)
        for name, x, y in zip(stages, [0, 4.6] * 2, [2.6, 2.6, 0, 0], strict=True)
    ]
    c.frame(Bbox.union(boxes[:2]).padded(0.2), RIGHT, linewidth=1.6, linestyle="--")
    c.text(6.8, 2.6, t("← the core"), ha="left")
    c.arrow((4.6, 2.0), (4.6, 1.3), (0, 1.3), (0, 0.6))
    join(c, boxes[0], boxes[1])
    join(c, boxes[2], boxes[3])
    for y, road in [(0.8, t("Your own data") + "\n10"), (-0.8, t("Transformers") + "\n11, 12")]:
        join(c, boxes[3], c.box(9.4, y, road, width=3.6))
    return c.finished()


def kept_code() -> Figure:
    c = Canvas()
    cell, file = c.box(0, 1, t("your cell") + "\nkeep(attend)"), c.box(5.2, 1, "my_work/\nattend.py", RIGHT)
    used = c.box(10.2, 0, t("later lessons") + "\nmine.attend")
    join(c, cell, file, t("it passes"))
    join(c, file, used)
    join(c, c.box(4, -1.1, t("no file yet: the course's attend")), used)
    return c.finished()


def sum_axes() -> Figure:
    c, counts = Canvas(), numbers("A").counts
    names = {"rows": [t("review 1"), t("review 2")], "columns": ["good", "bad", "film"]}
    table = sheet(counts, "plain", "counts", digits=0, width=1.1, **names)
    whole, by_review = line(c, 0, table, ">sum(dim=1)", sheet(counts.sum(dim=1), digits=0, width=1.1))
    by_word = c.sheet(0, -2.3, counts.sum(dim=0), digits=0, width=1.1)
    join(c, whole, by_word, "sum(dim=0)")
    below(c, by_review, t("a total for\neach review"))
    below(c, by_word, t("a total for each word"))
    return c.finished()


def broadcasting() -> Figure:
    c = Canvas()
    left, right = torch.broadcast_tensors(numbers("A").bonus[:, None], torch.tensor([1, 2, 3]))
    parts = [
        sheet(v, "plain", s, width=0.9)
        for v, s in [(left, "[2, 1]"), (right, "[3]"), (left + right, "[2, 3]")]
    ]
    first, second, _ = line(c, 0, parts[0], "+", parts[1], "=", parts[2])
    c.frame(cells(first, 0, 2, right=1 / 3), WRONG)
    c.frame(cells(second, 0), WRONG)
    below(c, first, t("the column is\ncopied across"))
    below(c, second, t("the row is\ncopied down"))
    return c.finished()


def matrix_product() -> Figure:
    c, a = Canvas(), numbers("A")
    parts = [sheet(a.counts, "plain", "counts", digits=0, columns=["good", "bad", "film"]), "@"]
    parts += [sheet(column(a.points), "plain", "points", rows=["good", "bad", "film"], digits=0), "="]
    counts, points, totals = line(c, 0, *parts, sheet(column(a.counts @ a.points), digits=0))
    for area in (cells(counts, 0), points, cells(totals, 0)):
        c.frame(area, WRONG)
    c.text(3.8, -1.6, "3 × 1 + 0 × (−1) + 1 × 0 = 3")
    return c.finished()


def backpropagation() -> Figure:
    c = Canvas()
    values = [
        ("w", "1", "−12"),
        (t("prediction"), "2", "−6"),
        (t("error"), "−3", "−6"),
        (t("loss"), "9", "1"),
    ]
    for index, (name, value, slope) in enumerate(values):
        c.box(3.9 * index, 1.7, f"{name}\n{value}", width=2.1)
        c.box(3.9 * index, 0, slope, WRONG, 1.2)
    for index, (forward, backward) in enumerate(
        [("× 2 + b", "× 2"), ("− 5", "× 1"), (t("square"), "× 2 × (−3)")]
    ):
        x = 3.9 * index + 1.95
        c.arrow((x - 0.85, 1.7), (x + 0.85, 1.7))
        c.arrow((x + 1.3, 0), (x - 1.3, 0), kind=WRONG)
        c.text(x, 2.05, forward)
        c.text(x, 0.35, backward)
    c.text(5.85, 2.8, t("forward: compute the values"), bold=True)
    c.text(5.85, -0.9, t("backward: the slope of the loss for each value"), bold=True)
    return c.finished()


def _hills(*rates: float) -> Figure:
    a, figure = numbers("A"), Figure(figsize=(3 + 2.8 * len(rates), 3.9))
    every_w = np.linspace(0, 5, 100)
    for axes, rate in zip(figure.subplots(1, len(rates), sharey=True, squeeze=False)[0], rates, strict=True):
        path = [(w, a.ride_loss(w, 0)) for w in a.path_of_w(rate)]
        axes.plot(every_w, a.ride_loss(every_w, 0), color="#8a8a8a", linewidth=3)
        axes.plot(*zip(*path, strict=True), "o", color=PALETTE[1], markersize=8)
        for start, end in pairwise(path):
            axes.annotate(
                "", end, start, arrowprops={"arrowstyle": "->", "color": PALETTE[1], "linewidth": 2}
            )
        axes.set_xlabel("w", size=16)
        steps = " → ".join(f"{w:g}" for w, _ in path)
        axes.set_title(t("learning rate {}").format(rate) + f"\nw: {steps}", size=16)
    figure.axes[0].set_ylabel(t("loss"), size=16)
    return figure


def hill() -> Figure:
    return _hills(0.05)


def overshoot() -> Figure:
    return _hills(0.05, 0.27)


def adam() -> Figure:
    c, a = Canvas(), numbers("A")
    names = [t("large"), t("tiny"), t("changing")]
    parts = [sheet(a.recent, "plain", t("the last four slopes"), rows=names, digits=1), ">"]
    parts += [sheet(column(a.average), "plain", t("average"), digits=1, width=1.2), "÷"]
    parts += [sheet(column(a.size), "plain", t("size"), digits=1, width=1.2), "="]
    line(c, 0, *parts, sheet(column(a.average / a.size), WRONG, t("result"), digits=1, width=1.2))
    return c.finished()


def softmax() -> Figure:
    c, logits = Canvas(), torch.tensor([2.0, 0.0])
    parts = [sheet(column(logits), "plain", "logits", rows=[t("class good"), t("class bad")]), ">exp"]
    parts += [sheet(column(logits.exp())), f">÷ {logits.exp().sum():.2f}"]
    *_, chances = line(c, 0, *parts, sheet(column(logits.softmax(0)), "plain", t("probabilities")))
    c.frame(cells(chances, 0), WRONG)
    loss = c.sheet(chances.x1 + 2, 0.33, -logits.log_softmax(0)[:1], WRONG, t("loss"))
    join(c, cells(chances, 0), loss, "−ln")
    return c.finished()


PICTURES = [course_map, kept_code, sum_axes, broadcasting, matrix_product, backpropagation]
PICTURES += [hill, overshoot, adam, softmax]
