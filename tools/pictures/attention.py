"""The pictures of lesson 03, and the two whole models of lessons 04 and 05."""

from types import SimpleNamespace
from typing import Any

import torch
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from torch import Tensor

from helpers.canvas import Canvas
from helpers.messages import say

from .parts import WRONG, below, cells, column, join, line, middle, numbers, sheet, t


def attention_steps(lit: str = "") -> Figure:
    """With nothing lit, the results are left for the learner to work out."""
    c, n = Canvas(), numbers("03")
    scores, weights, context = (n.scores, n.weights, n.context) if lit else (["?"] * 3, ["?"] * 3, ["?"] * 2)
    query = c.sheet(0, 2.6, n.query, "queries", t("query"), digits=0, width=0.8)
    parts = [sheet(n.keys, "keys", rows=n.tokens, digits=0, width=0.8), ">" + t("1. dot\nproduct")]
    parts += [
        sheet(column(scores), digits=0, width=1),
        ">2. softmax",
        sheet(column(weights), "weights", width=1),
        "×",
    ]
    areas = line(c, 0, *parts, sheet(n.values, "values", digits=0, width=1))
    join(c, query, areas[0], kind="queries")
    for area, name in zip(areas[:3], ["keys", "scores", "weights"], strict=True):
        below(c, area, t(name))
    c.text(middle(areas[3])[0], 1.35, t("values"), 15)
    mixed = c.sheet(areas[3].x0, -2.5, context, "values", width=1)
    join(c, areas[3], mixed, t("3. add up"))
    below(c, mixed, t("context"))
    return c.finished()


def _batch(title: str, caption: str, scoring: bool) -> Figure:
    c, n = Canvas(), numbers("03")
    c.text(4.6, 2.3, title, 20)
    for row, tokens in enumerate(n.token_lists):
        real, y = n.mask[row, :, None], -2.7 * row
        states = sheet(
            n.states[row],
            "states",
            "" if row else "states  btd",
            rows=tokens,
            real=real,
            digits=0,
            width=0.9,
            top=2,
        )
        if scoring:
            first = sheet(n.queries[row], "queries", "" if row else "query  bd", digits=0, width=0.9)
            last = sheet(
                column(n.batch_scores[row]), title="" if row else "scores  bt", real=real, digits=0, width=1
            )
        else:
            first = sheet(
                column(n.batch_weights[row]), "weights", "" if row else "weights  bt", real=real, width=1.8
            )
            last = sheet(n.batch_context[row], "values", "" if row else "context  bd", top=2)
        areas = line(c, y, first, "×", states, ">" + t("add up"), last)
        c.text(-0.4, y, f"b = {row}", ha="right")
        if row == 0:  # one sum, and where it goes
            c.frame(cells(areas[1], 1) if scoring else cells(areas[1], 0, 3, right=0.5), WRONG)
            c.frame(cells(areas[2], 1) if scoring else cells(areas[2], 0, right=0.5), WRONG)
    c.text(4.2, -4.3, caption)
    return c.finished()


def batch_scores() -> Figure:
    return _batch('"bd,btd->bt"', t("Each sum runs along a row of features, so d disappears."), True)


def batch_context() -> Figure:
    return _batch('"bt,btd->bd"', t("Each sum runs down a column of tokens, so t disappears."), False)


def softmax_axis() -> Figure:
    c, n = Canvas(), numbers("03")
    for dim, caption in enumerate(
        [t("wrong: each column\nadds up to 1"), t("right: each sentence\nadds up to 1")]
    ):
        area = c.sheet(
            4.6 * dim, 0, n.batch_scores.softmax(dim), "weights", f"dim={dim}", [] if dim else n.names
        )
        c.frame(cells(area, 0) if dim else cells(area, 0, 2, 1 / 3, 2 / 3), WRONG)
        below(c, area, caption)
    return c.finished()


def transposed() -> Figure:
    c, n = Canvas(), numbers("05")
    parts = [sheet(n.query, "queries", "query  [1, 2]", digits=0, width=0.9), "@"]
    parts += [sheet(n.keys.T, "keys", "keys.T  [2, 3]", digits=0, width=0.9), "="]
    query, keys, scores = line(
        c, 0, *parts, sheet(n.query @ n.keys.T, "plain", "[1, 3]", digits=0, width=0.9)
    )
    for area in (query, cells(keys, 0, 2, 1 / 3, 2 / 3), cells(scores, 0, 1, 1 / 3, 2 / 3)):
        c.frame(area, WRONG)
    c.text(4.6, -1.3, "1 × 2 + 0 × 0 = 2")
    return c.finished()


def _first(values: Tensor) -> list[list[Any]]:
    """The first two features of each row."""
    return [row[:2] + ["…"] * (len(row) > 2) for row in values.reshape(-1, values.shape[-1]).tolist()]


@torch.no_grad()
def _model(n: SimpleNamespace, reader: str, row: int, meaning: str, lit: str) -> Figure:
    """One training sentence, from its words to its label, with the numbers of the lesson's trained model."""
    c, tokens = Canvas(lit), n.token_lists[row]
    ids = torch.tensor([n.token_ids[token] for token in tokens])
    vectors = n.model.embedding(ids)
    states, final = getattr(n.model, reader.lower())(vectors)
    query = (final[0] if reader == "LSTM" else final).flatten()
    scores = states @ query
    context = scores.softmax(dim=0) @ states
    chances = n.model.output(context).softmax(dim=0)
    edge, style = 0.33 * len(tokens), dict[str, Any](digits=1, width=0.86)

    def halves(y: float, values: Tensor, kind: str) -> list[Any]:
        parts = enumerate(values.chunk(2, dim=-1))
        return [c.sheet(5 + 3.05 * half, y, _first(part), kind, top=1, **style) for half, part in parts]

    c.part("embed")
    c.text(0.6, edge + 1.3, meaning)
    numbered = c.sheet(0, 0, column(ids), rows=tokens)
    below(c, numbered, t("ids"))
    c.arrow((numbered.x1 + 0.08, 0), (1.37, 0))
    c.part("embed", "read")
    embedded = c.sheet(1.45, 0, _first(vectors), "embeddings", **style)
    below(c, embedded, t("embeddings"))

    c.part("read", "query", "attend")
    forward, backward = halves(0, states, "states")
    below(c, forward, t("forward") + " ↓")
    below(c, backward, t("backward") + " ↑")
    c.text(7.25, edge + 0.3, t("{} states").format(f"Bi{reader}"), ha="right", bold=True)
    c.part("read")
    join(c, embedded, forward)

    c.part("query")
    for source in (cells(forward, len(tokens) - 1), cells(backward, 0)):
        c.frame(source, "queries", visible=c.alpha == 1)  # a faint frame would stain the lit states
    c.arrow((7.58, 0.33 - edge), (7.8, 0.33 - edge), (7.8, edge + 0.3), (7.2, edge + 0.95), kind="queries")
    c.arrow((9.3, edge), (9.3, edge + 0.95), kind="queries")
    c.part("query", "attend")
    for area, name in zip(halves(edge + 1.3, query, "queries"), ["h_n[0]", "h_n[1]"], strict=True):
        c.text(middle(area)[0], area.y1 + 0.38, name)
    c.frame(Bbox.from_extents(4.9, edge + 0.87, 10.73, edge + 1.73), "queries", linewidth=1.2)  # one vector
    c.text(4.75, edge + 1.3, t("query"), ha="right", bold=True)

    c.part("attend")
    scored = c.sheet(11.3, 0, column(scores), digits=1, width=1)
    weights = c.sheet(12.9, 0, column(scores.softmax(dim=0)), "weights", t("weights"))
    c.arrow((10.7, edge + 1.3), (11.8, edge + 1.3), (11.8, edge), kind="queries")
    join(c, backward, scored)
    join(c, scored, weights)
    below(c, scored, t("scores"))
    c.arrow((13.4, -edge), (13.4, -edge - 1.5), (10.7, -edge - 1.5), kind="weights")
    c.arrow((7.8, -edge - 0.1), (7.8, -edge - 1.15), kind="states")
    c.part("attend", "answer")
    halves(-edge - 1.5, context, "values")
    c.text(4.85, -edge - 1.5, t("context"), ha="right", bold=True)

    c.part("answer")
    logits = c.sheet(6.8, -edge - 3.1, n.model.output(context), rows=["logits"], digits=1, width=1)
    c.arrow((7.8, -edge - 1.85), (7.8, logits.y1))
    for x, name in zip((7.3, 8.3), n.label_names, strict=True):
        c.text(x, logits.y0 - 0.3, t(f"class {name}").removeprefix("class "), 15)
    c.text(8, -edge - 2.3, t("linear layer"), 15, ha="left")
    verdict = say(f"views.{n.label_names[chances.argmax()]}") + f", {chances.max():.2f}"
    join(c, logits, c.box(12.6, -edge - 3.1, verdict), "softmax")
    return c.finished()


def bilstm(lit: str = "") -> Figure:
    return _model(numbers("04"), "LSTM", 2, t("(she likes\nbasketball)"), lit)


def bigru(lit: str = "") -> Figure:
    return _model(numbers("05"), "GRU", 0, "", lit)


PICTURES = [attention_steps, batch_scores, batch_context, softmax_axis, transposed, bilstm, bigru]
