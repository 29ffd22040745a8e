"""The pictures of the project, and of lessons 06 to 08 and 10."""

import torch
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from helpers.canvas import Canvas
from helpers.theme import COLOURS, INK

from .parts import RIGHT, WRONG, below, blank, cells, column, join, line, middle, numbers, sheet, t, words


def program() -> Figure:
    c = Canvas()
    real = [[True] * length + [False] * (5 - length) for length in (5, 2, 4)]
    parts = [
        sheet(column([t("a review")] * 3), title=t("texts")),
        ">prepare",
        sheet(blank(3, 5), title=t("ids"), real=real),
    ]
    _, ids, logits = line(c, 0, *parts, ">  model  ", sheet(blank(3, 2), title="logits"))
    vocabulary = c.box(2.8, -2.3, t("tokenize, vocabulary"))
    c.arrow((2.8, vocabulary.y1), (2.8, -0.2))
    join(c, logits, c.box(logits.x0 + 0.66, -2.3, t("loss")))
    c.arrow((logits.x0 - 0.1, -2.3), (ids.x1 + 0.9, -2.3), (ids.x1 + 0.9, -0.2), kind=WRONG)
    c.text(ids.x1 + 0.7, -2.3, "Adam", ha="right")
    return c.finished()


def mini_batches() -> Figure:
    c, n = Canvas(), numbers("P")
    lengths = [3, 5, 2, 4, 3, 2, 3, 4, 2, 2]  # invented
    x = 0.0
    for step, rows in enumerate(n.mini_batches, start=1):
        time = max(lengths[row] for row in rows)
        real = [[place < lengths[row] for place in range(time)] for row in rows]
        names = [t("row {}").format(row) for row in rows.tolist()]
        area = c.sheet(
            x, -0.33 * len(rows), blank(len(rows), time), "plain", t("step {}").format(step), names, real=real
        )
        x = area.x1 + 1.8
    return c.finished()


def pooling() -> Figure:
    c, tokens = Canvas(), [t(word) for word in ("what", "a", "bad", "day")]
    ways = [(t("final states"), []), (t("mean"), [0.25] * 4), (t("attention"), [0.05, 0.05, 0.8, 0.1])]
    for index, (name, weights) in enumerate(ways):
        x = 4.0 * index - 0.9 * bool(index)
        states = c.sheet(
            x + 1.15 * bool(weights), 0, blank(4, 2), "states", name, [] if index else tokens, width=0.9
        )
        join(
            c,
            states,
            c.sheet(
                states.x0, -2.5, blank(1, 2), "values", rows=[] if index else [t("one\nvector")], width=0.9
            ),
        )
        if weights:
            c.sheet(x, 0, column(weights), "weights")
        else:
            c.frame(cells(states, 3, right=0.5), WRONG)
            c.frame(cells(states, 0, left=0.5), WRONG)
            c.text(states.x0 + 0.45, 0, "↓", 24)  # the direction in which each half has read
            c.text(states.x0 + 1.35, 0, "↑", 24)
    return c.finished()


def saving() -> Figure:
    c = Canvas()
    ids = c.sheet(0, 0, column([56, 57, 58]), "plain", t("vocabulary"), ["plot", "dull", "warm"])
    table = c.sheet(
        3.2, 0, blank(3, 4), "embeddings", t("parameters"), [t("row {}").format(n) for n in (56, 57, 58)]
    )
    for area in (ids, table):
        c.frame(cells(area, 1), WRONG)
    c.frame(both := Bbox.from_extents(-1.3, -1.2, 6.1, 1.75), linewidth=1.5)
    join(c, both, c.box(10, 0.275, t("one file")), "torch.save")
    c.text(3.4, -1.7, t("Without the vocabulary, row 57 belongs to no word."))
    return c.finished()


def reshape() -> Figure:
    c, final = Canvas(), torch.tensor([[10, 20], [11, 21]])
    stored = c.sheet(0, 0, final, "states", "h_n", [t("forward"), t("backward")], ["A", "B"], width=0.9)
    for y, values, name, caption in [
        (1.3, final.T, "cat", t("right: A gets 10 and 11")),
        (-1.3, final, "reshape", t("wrong: A gets B's 20")),
    ]:
        query = c.sheet(4.8, y, values, "queries", name, ["A", "B"], width=0.9)
        join(c, stored, cells(query, 0, 2, left=-0.3))
        c.text(6.9, y, caption, ha="left")
    return c.finished()


def three_runs() -> Figure:
    c, real = Canvas(), [[place < length for place in range(4)] for length in (2, 3, 1)]
    runs = [sheet(blank(1, 2), title="bare"), "=", sheet(blank(1, 4), title="padded", real=real[0]), "="]
    bare, padded, together = line(
        c, 0, *runs, sheet(blank(3, 4), title="together", real=[real[1], real[0], real[2]])
    )
    for area in (bare, padded, cells(together, 1)):
        c.frame(area, WRONG)
    c.text(4.3, -1.6, t("The framed sentence must get the same logits in all three runs."))
    return c.finished()


def three_parts() -> Figure:
    c = Canvas()
    x = 0.0
    for tenths, name, use in [
        (7, t("training"), t("the model learns\nfrom these")),
        (1, t("validation"), t("we choose\nwith these")),
        (2, t("test"), t("used once,\nat the end")),
    ]:
        part = c.box(x + 0.6 * tenths, 0, f"{10 * tenths}%", width=1.2 * tenths)
        c.text(middle(part)[0], part.y1 + 0.15, name, va="bottom", bold=True)
        below(c, part, use)
        x = part.x1 + 0.3
    return c.finished()


def intervals() -> Figure:
    """Twenty invented validation sets, for a model that is right on three reviews in four."""
    c, true, size = Canvas(), 0.75, 500
    hits = torch.rand(20, size, generator=torch.Generator().manual_seed(0)) < true
    for index, found in enumerate(hits.float().mean(dim=1).tolist()):
        margin = 1.96 * (found * (1 - found) / size) ** 0.5
        kind = RIGHT if abs(found - true) <= margin else WRONG
        x, y = 0.45 * index, 25 * (found - true)
        c.axes.plot([x, x], [y - 25 * margin, y + 25 * margin], color=COLOURS[kind], linewidth=3)
        c.axes.plot(x, y, "o" if kind == RIGHT else "X", color=COLOURS[kind], markersize=10)
    c.axes.plot([-0.4, 9], [0, 0], "--", color=INK)
    c.text(9.2, 0, t("the accuracy on\nall possible reviews"), ha="left")
    for accuracy in (0.7, true, 0.8):
        c.text(-0.6, 25 * (accuracy - true), f"{accuracy:.0%}", ha="right")
    c.text(4.3, 2.6, t("20 invented validation sets of 500 reviews"), bold=True)
    return c.finished()


def leak() -> Figure:
    c = Canvas()
    for y, name, train, test in [
        (0, t("with copies: a leak"), "ABCDBEF", "BGE"),
        (-2.4, t("one copy of each text"), "ABCDE", "FG"),
    ]:
        seen = set(train) & set(test)
        c.text(0, y + 0.8, name, ha="left", bold=True)
        for x, part, texts in [(0, t("training set"), train), (6.2, t("test set"), test)]:
            words(c, x, y, list(texts), seen)
            c.text(x, y - 0.75, part, 15, ha="left")
        c.text(
            8.6,
            y,
            t("{} of {} seen in training").format(sum(text in seen for text in test), len(test)),
            ha="left",
        )
    return c.finished()


def dropout() -> Figure:
    c, tokens = Canvas(), ["a", "warm", "film"]
    vectors = [[0.1, 0.3, 0.2, 0.4], [0.4, 0.1, 0.3, 0.2], [0.2, 0.2, 0.1, 0.3]]
    kept = [[1, 0, 0, 1], [0, 1, 1, 0], [1, 0, 1, 0]]
    after = [
        [2 * value * keep for value, keep in zip(*row, strict=True)]
        for row in zip(vectors, kept, strict=True)
    ]
    c.sheet(0, 0, vectors, "embeddings", t("embeddings"), tokens, digits=1, top=0.8)
    below(c, c.sheet(4.1, 0, after, "embeddings", t("dropout"), digits=1, top=0.8), t("zero, or doubled"))
    unknown = [vectors[0], [0.1] * 4, vectors[2]]
    area = c.sheet(
        9.2, 0, unknown, "embeddings", t("word dropout"), ["a", "<unk>", "film"], digits=1, top=0.8
    )
    c.frame(cells(area, 1), WRONG)
    below(c, area, t("a word is replaced"))
    return c.finished()


def paired() -> Figure:
    c, old, new = Canvas(), [1, 1, 0, 1, 0, 1, 0, 1, 1, 0], [1, 1, 1, 1, 0, 0, 1, 1, 1, 0]
    gains = [after - before for before, after in zip(old, new, strict=True)]
    table = [
        ["✗✓"[right] for right in old],
        ["✗✓"[right] for right in new],
        [f"{gain:+}" if gain else "0" for gain in gains],
    ]
    area = c.sheet(
        0, 0, table, title=t("ten texts"), rows=[t("old model"), t("new model"), t("difference")], width=0.8
    )
    c.frame(cells(area, 2), RIGHT)
    below(c, area, t("The mean difference is {:+.1f}: a gain of 10 points.").format(sum(gains) / len(gains)))
    return c.finished()


PICTURES = [program, mini_batches, pooling, saving, reshape, three_runs, three_parts, intervals]
PICTURES += [leak, dropout, paired]
