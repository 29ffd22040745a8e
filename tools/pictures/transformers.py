"""The pictures of lessons 09, 11 and 12."""

from itertools import pairwise

import torch
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.transforms import Bbox

from helpers.canvas import Canvas

from .parts import WRONG, below, blank, cells, column, join, line, middle, numbers, sheet, t, words


def asking() -> Figure:
    c = Canvas()
    for y, name, pooling, joins in [
        (0, t("read, then ask"), t("attention"), 2),
        (-3.3, t("ask, then read"), t("mean"), 0),
    ]:
        steps = [
            (t("embeddings"), "embeddings"),
            ("BiLSTM", "states"),
            (pooling, "values"),
            (t("praise?"), "plain"),
        ]
        boxes = [c.box(3.3 * index, y, *step, 2.6) for index, step in enumerate(steps)]
        for start, end in pairwise(boxes):
            join(c, start, end)
        question = c.box(3.3 * joins, y + 1.6, t("the room?"), "queries")
        join(c, question, boxes[joins], t("+ or ×") if y else t("query"), kind="queries")
        c.text(11.2, y + 1.6, name, ha="right", bold=True)
    return c.finished()


def self_attention() -> Figure:
    c, tokens = Canvas(), [t(word) for word in ("not", "a", "bad", "day")]
    for x, title, count in [(0, t("one query for the sentence"), 1), (7, t("a query for every token"), 4)]:
        c.text(x + 2, 2.0, title, bold=True)
        vectors = c.sheet(x, 0, blank(4, 2), "embeddings" if x else "states", rows=tokens)
        contexts = c.sheet(x + 3.2, 0, blank(count, 2), "values")
        below(c, contexts, t("contexts" if x else "context"))
        for query in sorted(range(count), key=lambda query: query == 2):
            for key in range(4):
                is_shown = count == 1 or query == 2
                join(
                    c,
                    cells(vectors, key),
                    cells(contexts, query),
                    kind="weights" if is_shown else "plain",
                    width=2 if is_shown else 0.5,
                )
    return c.finished()


def projections() -> Figure:
    c, n = Canvas(), numbers("09")
    x = c.sheet(0, 0, n.x, "embeddings", "X", n.tokens, digits=0)
    for y, kind, letter, matrix in [
        (2.9, "queries", "Q", n.W_Q),
        (0, "keys", "K", n.W_K),
        (-2.9, "values", "V", n.W_V),
    ]:
        result = sheet(
            n.x @ matrix, kind, f"{letter}: {t(kind)}", rows=n.tokens, digits=0, width=1.5 / matrix.shape[1]
        )
        area, _ = line(
            c,
            y,
            sheet(matrix, "plain", f"W_{letter}", digits=0, width=1.5 / matrix.shape[1]),
            "=",
            result,
            x=4.2,
        )
        join(c, x, cells(area, 0, 3, left=-0.4))
        c.text(3.85, y, "@", 18)
    return c.finished()


def contexts() -> Figure:
    c, n = Canvas(), numbers("09")
    weights = torch.stack(n.weight_rows)
    parts = [
        sheet(weights, "weights", t("weights"), rows=n.tokens, columns=n.tokens, digits=3),
        "@",
        sheet(n.values, "values", "V", digits=0),
    ]
    square, values, mixed = line(
        c, 0, *parts, "=", sheet(weights @ n.values, "values", t("contexts"), digits=1, top=60)
    )
    for area in (cells(square, 1), values, cells(mixed, 1)):
        c.frame(area, WRONG)
    return c.finished()


def squares() -> Figure:
    c, n = Canvas(), numbers("09")
    queries, keys = (torch.cat([each, torch.zeros(1, 2)]) for each in (n.queries, n.keys))  # and one <pad>
    scores, real, tokens = queries @ keys.T / 2**0.5, torch.arange(4) < 3, [*n.tokens, "<pad>"]
    masked = scores.masked_fill(~real, -torch.inf)
    style = {"columns": tokens, "width": 1.2}
    first = sheet(scores, "plain", t("1. scaled scores"), rows=tokens, **style)
    _, hidden = line(
        c, 0, first, ">", sheet(masked, "plain", t("2. hide the padded key"), real=real, **style)
    )
    weights = c.sheet(
        hidden.x0,
        -4.4,
        masked.softmax(dim=1),
        "weights",
        t("3. softmax along each row"),
        tokens,
        tokens,
        real,
        width=1.2,
    )
    c.arrow((weights.x1 + 0.1, 0), (weights.x1 + 0.6, 0), (weights.x1 + 0.6, -4.4), (weights.x1 + 0.1, -4.4))
    c.text(1.4, -4.2, t("a row for each query,\na column for each key"))
    return c.finished()


def heads() -> Figure:
    c, n = Canvas(), numbers("11")
    names = [t("token {}").format(number) for number in (1, 2, 3)]
    whole = c.sheet(0, 0, n.numbered[0], "queries", "[time, 4]", names)
    joined = c.sheet(9.3, 0, blank(3, 4), "values", t("joined"))
    for head, y in enumerate([1.5, -1.5]):
        part = sheet(n.by_head[0, head], "queries", t("head {}").format(head + 1))
        first, last = line(c, y, part, ">" + t("attention"), sheet(blank(3, 2), "values"), x=3.5)
        join(c, whole, first)
        join(c, last, joined)
        for area in (whole, joined):
            c.frame(cells(area, 0, 3, head / 2, (head + 1) / 2), "queries" if area is whole else "values")
    join(c, joined, c.box(10.62, -2.3, "mix"))
    return c.finished()


def positions() -> Figure:
    c, n = Canvas(), numbers("11")
    tokens, places = [n.review[place] for place in (0, 6)], n.positions(7, 4)[[0, 6]]
    rows = [t('"{}" at {}').format(token, place) for token, place in zip(tokens, (0, 6), strict=True)]
    same, style = torch.tensor([[0.5, -0.5, 0.2, 0.0]] * 2), {"digits": 1, "width": 0.85, "top": 1.5}
    parts = [sheet(same, "embeddings", t("the same embedding"), rows=rows, **style), "+"]
    line(c, 0, *parts, sheet(places, "plain", t("two positions"), **style))
    line(c, -2.3, "=", sheet(same + places, "embeddings", t("different vectors"), **style), x=3.4)
    return c.finished()


def clock() -> Figure:
    c, places = Canvas(), numbers("11").positions(6, 32)
    for row, (hand, speed) in enumerate([(0, t("fast")), (4, t("slower")), (10, t("slow"))]):
        y = -1.6 * row
        c.text(-0.9, y, t("hand {}").format(hand) + f"\n{speed}", ha="right")
        for place, (sine, cosine) in enumerate(places[:, [hand, 16 + hand]].tolist()):
            c.axes.add_patch(Circle((1.6 * place, y), 0.68, fc="#f2f2f2", ec="#888888"))
            c.arrow((1.6 * place, y), (1.6 * place + 0.68 * sine, y + 0.68 * cosine), width=2.6)
    c.text(-0.9, 1.1, t("position"), ha="right", bold=True)
    for place in range(len(places)):
        c.text(1.6 * place, 1.1, str(place), bold=True)
    return c.finished()


def _block(notes: list[str]) -> Canvas:
    c = Canvas()
    steps = ["query, key, value", t("attention in each head"), "mix", "+", "norm_1"]
    steps += [t("linear layer"), "GELU", t("linear layer"), "+", "norm_2"]
    kinds = ["queries", "weights", "values", "", *["plain"] * 4, "", "plain"]
    c.sheet(-1.32, 1.2, blank(1, 4), "embeddings", rows=["x"])
    for index, (name, kind, note) in enumerate(zip(steps, kinds, notes, strict=True)):
        y = -0.9 * index
        c.arrow((0, y + (0.87 if index == 0 else 0.6)), (0, y + 0.29))
        if kind:
            c.box(0, y, name, kind, 4.6, 0.56)
        else:
            c.sign(0, y, "+")
            start = 0.65 if index == 3 else -4.0
            c.arrow((0, start), (-2.9, start), (-2.9, y), (-0.3, y), kind="embeddings", width=2.6)
        c.text(2.6, y, note, ha="left")
    return c


def transformer_block() -> Figure:
    after = [t("4. residual connection"), t("5. layer normalization")]
    c = _block(["", t("1. multi-head attention"), "", *after, "", t("3. feed-forward layer"), "", *after])
    c.text(2.6, 1.2, t("2. positions, added once"), ha="left")
    for top in (0.38, -4.12):
        c.frame(Bbox.from_bounds(-2.45, top - 2.56, 4.9, 2.56), linewidth=1.2, linestyle="--")
    return c.finished()


def bert_block() -> Figure:
    names = [
        "attention.self.query, .key, .value",
        "",
        "attention.output.dense",
        "",
        "attention.output.LayerNorm",
    ]
    names += ["intermediate.dense", "", "output.dense", "", "output.LayerNorm"]
    return _block([name and f"← {name}" for name in names]).finished()


def masked_word() -> Figure:
    c = Canvas()
    tokens = words(c, 0, 0, [t(word) for word in ("service", "was", "very")] + ["[MASK]"], ["[MASK]"])
    end = tokens[-1].x1
    model = c.box(end / 2, -1.4, "BERT", "states", end)
    for x, _ in map(middle, tokens):
        c.arrow((x, tokens[0].y0), (x, model.y1))
    join(c, model, c.box(end + 2.9, -1.4, t("Which token\nwas hidden?"), WRONG))
    return c.finished()


def frozen() -> Figure:
    c, tokens = Canvas(), ["not", "bad", "at", "all"]
    parts = [sheet(blank(4, 3), "embeddings", t("three tables,\nadded"), rows=tokens), ">" + t("12 blocks")]
    parts += [
        sheet(blank(4, 3), "states", t("states")),
        "×",
        sheet(column([""] * 4), "weights", t("weights")),
    ]
    first, states, weights, _ = line(c, 0, *parts, ">", sheet(blank(1, 3), "values", t("context")))
    join(
        c,
        c.sheet(weights.x0 - 0.66, -2.5, blank(1, 3), "queries", rows=[t("query")]),
        weights,
        kind="queries",
    )
    last = c.box(weights.x1 + 2, -1.6, t("linear layer"))
    c.arrow((weights.x1 + 2, -0.35), (weights.x1 + 2, last.y1))
    c.box((first.x0 + states.x1) / 2 - 0.5, -3.6, t("pretrained and frozen"), "states", states.x1 + 0.8)
    c.box(weights.x1 + 1.2, -3.6, t("trained on our labels"), "queries", 4.8)
    return c.finished()


PICTURES = [asking, self_attention, projections, contexts, squares, heads, positions, clock]
PICTURES += [transformer_block, bert_block, masked_word, frozen]
