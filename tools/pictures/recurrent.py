"""The pictures of Primer B, and the GRU."""

from itertools import pairwise

from matplotlib.figure import Figure

from helpers.canvas import Canvas, Point

from .parts import WRONG, below, cells, column, join, middle, numbers, t


def embedding_rows() -> Figure:
    c, b = Canvas(), numbers("B")
    ids = c.sheet(0, 0, column(b.ids), "plain", t("ids"), b.tokens)
    names = [str(index) for index in range(len(b.token_ids))]
    table = c.sheet(2.8, 0, b.embedding.weight, "embeddings", t("the embedding table"), names, top=2)
    vectors = c.sheet(8.2, 0, b.vectors, "embeddings", "vectors", top=2)
    for place, index in enumerate(b.ids.tolist()):
        join(c, cells(ids, place), cells(table, index, left=-0.12))
        join(c, cells(table, index), cells(vectors, place))
    return c.finished()


def unrolled() -> Figure:
    c, b = Canvas(), numbers("B")
    before = c.sheet(5.4, 0, [0.0, 0.0], "states", t("state"), width=1.2)
    c.text(1.8, 0.5, t("the token's vector"), va="bottom", bold=True)
    c.text(8.0, 0, "$h_0$", ha="left", parse_math=True)
    for step, (token, vector, state) in enumerate(zip(b.tokens, b.vectors, b.forward, strict=True), start=1):
        x = c.sheet(0, -1.4 * step, vector, "embeddings", rows=[token], width=1.2, top=2)
        after = c.sheet(5.4, -1.4 * step, state, "states", width=1.2, top=1)
        join(c, x, after, "W", kind="embeddings")
        join(c, before, after, "U", kind="states")
        c.text(8.0, -1.4 * step, f"$h_{step}$", ha="left", parse_math=True)
        before = after
    return c.finished()


def two_directions() -> Figure:
    c, b = Canvas(), numbers("B")
    output = c.sheet(0, 0, b.both, "states", rows=b.tokens, width=1.2, top=1)
    c.text(2.4, 2.3, "output", bold=True)
    c.text(1.2, 1.65, t("forward") + " ↓")
    c.text(3.6, 1.65, t("backward") + " ↑")
    h_n = c.sheet(7, 0, b.h_n, "states", "h_n", width=1.2, top=1)
    for final in (cells(output, 3, right=0.5), cells(output, 0, left=0.5)):
        c.frame(final, WRONG)
    c.arrow((1.2, -1.32), (1.2, -1.8), (10.2, -1.8), (10.2, 0.33), (9.45, 0.33), kind=WRONG)
    join(c, cells(output, 0), cells(h_n, 1), kind=WRONG)
    return c.finished()


def four_blocks() -> Figure:
    c = Canvas()
    names = [t("input gate") + " i", t("forget gate") + " f", t("candidate") + " g", t("output gate") + " o"]
    sums = c.sheet(2.8, 2.2, list(range(8)), title=t("four sums in one vector"), width=0.75)
    for index, name in enumerate(names):
        block = c.sheet(0.6 + 3 * index, 0, [2 * index, 2 * index + 1], width=0.75)
        c.frame(quarter := cells(sums, 0, left=index / 4, right=(index + 1) / 4))
        c.frame(block)
        c.arrow((middle(quarter)[0], quarter.y0 - 0.1), (middle(block)[0], block.y1 + 0.1))
        below(c, block, ("tanh" if index == 2 else "sigmoid") + f"\n{name}")
    return c.finished()


_STEPS = {
    "forget": r"$f_t \odot c_{t-1} = 0.9 \times (-0.8) = -0.72$",
    "input": r"$c_t = f_t \odot c_{t-1} + i_t \odot g_t = -0.72 + 0.2 \times 0.5 = -0.62$",
    "output": r"$h_t = o_t \odot \tanh(c_t) = 0.5 \times (-0.55) = -0.28$",
}
_WIRES: dict[str, list[list[Point]]] = {
    "forget": [[(0.55, 4.3), (1.4, 4.3)], [(1.7, 2.3), (1.7, 4)], [(2, 4.3), (5.6, 4.3)]],
    "input": [
        [(4.5, 2.3), (4.5, 3), (5.6, 3)],
        [(7.3, 2.3), (7.3, 3), (6.2, 3)],
        [(5.9, 3.3), (5.9, 4)],
        [(6.2, 4.3), (11.05, 4.3)],
    ],
    "output": [[(10.1, 4.3), (10.1, 3.3)], [(10.1, 2.3), (10.1, 2.7)], [(10.4, 3), (11.05, 3)]],
}


def lstm(lit: str = "") -> Figure:
    c = Canvas(lit)
    c.text(6.2, -0.9, _STEPS.get(lit, ""), 20, parse_math=True)
    c.part()
    c.box(5.9, 0.2, t("each is computed from the token and the old state"), width=11)
    for x in (1.7, 4.5, 7.3, 10.1):
        c.arrow((x, 0.6), (x, 1.1), kind="plain")
    for parts, x, y, name, kind in [
        (["forget"], -0.7, 4.3, t("old memory") + "\nc = −0.8", "states"),
        (["forget"], 1.7, 1.7, t("forget gate") + "\nf = 0.9", "plain"),
        (["input"], 4.5, 1.7, t("input gate") + "\ni = 0.2", "plain"),
        (["input"], 7.3, 1.7, t("candidate") + "\ng = 0.5", "states"),
        (["input", "output"], 12.3, 4.3, t("new memory") + "\nc = −0.62", "states"),
        (["output"], 10.1, 1.7, t("output gate") + "\no = 0.5", "plain"),
        (["output"], 12.3, 3.0, t("new state") + "\nh = −0.28", "states"),
    ]:
        c.part(*parts)
        c.box(x, y, name, kind, 2.5)
    for part, x, y, symbol in [
        ("forget", 1.7, 4.3, "×"),
        ("input", 5.9, 3, "×"),
        ("input", 5.9, 4.3, "+"),
        ("output", 10.1, 3, "×"),
    ]:
        c.part(part)
        c.sign(x, y, symbol)
    for part, paths in _WIRES.items():
        c.part(part)
        for path in paths:
            c.arrow(*path, width=2.4)
    c.text(9.5, 3.75, "tanh")
    return c.finished()


def gru() -> Figure:
    c = Canvas()
    old = c.box(0, 4, t("old state") + "\nh = −0.8", "states")
    new = c.box(12.2, 4, t("new state") + "\nh = −0.67", "states")
    by_u, by_w = c.box(0, 1.6, "× U"), c.box(3.6, 0, "× W")
    candidate = c.box(7.2, 1.6, t("the candidate") + "\ng = 0.5", "states")
    reset, added = c.sign(1.8, 1.6, "×"), c.sign(3.6, 1.6, "+")
    kept, written, blend = c.sign(7.2, 4, "×"), c.sign(10.1, 1.6, "×"), c.sign(10.1, 4, "+")
    for path in ([old, kept, blend, new], [old, by_u, reset, added], [candidate, written, blend]):
        for start, end in pairwise(path):
            join(c, start, end, kind="states", width=2.6)
    join(c, added, candidate, "tanh", kind="states", width=2.6)
    join(c, c.box(3.6, -1.3, t("token") + " x", "embeddings"), by_w, kind="embeddings")
    join(c, by_w, added, kind="embeddings")
    join(c, c.box(1.8, 2.9, t("reset gate") + " r"), reset)
    join(c, c.box(7.2, 5.3, t("update gate") + " z = 0.9"), kept)
    join(c, c.box(10.1, 0, "1 − z = 0.1"), written)
    return c.finished()


PICTURES = [embedding_rows, unrolled, two_directions, four_blocks, lstm, gru]
