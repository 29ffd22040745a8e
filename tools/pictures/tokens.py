"""The pictures of lessons 01 and 02."""

from collections import Counter

import torch
from matplotlib.figure import Figure

from helpers.canvas import Canvas

from .parts import RIGHT, WRONG, below, cells, column, line, numbers, sheet, t, words


def text_to_ids() -> Figure:
    c, n = Canvas(), numbers("01")
    tokens = n.helpers.tokenize_english("Good luck!")
    parts = [
        sheet(["Good luck!"], title=t("text")),
        ">" + t("tokenizer"),
        sheet(column(tokens), title=t("tokens")),
    ]
    ids = n.helpers.encode(tokens, n.token_ids)
    line(c, 0, *parts, ">" + t("vocabulary"), sheet(column(ids), title=t("ids")))
    return c.finished()


def rules() -> Figure:
    c, review = Canvas(), numbers("01").review
    steps = [(t("Split on spaces"), review), (t("Lower case first"), review.lower())]
    steps += [(t("Separate the mark too"), review.lower().replace("!", " ! "))]
    for row, (name, text) in enumerate(steps):
        spellings = {token for token in text.split() if "good" in token.lower()}
        caption = t("{step}. Spellings of good: {count}").format(step=name, count=len(spellings))
        c.text(0, 0.7 - 1.7 * row, caption, ha="left")
        words(c, 0, -1.7 * row, text.split(), spellings)
    return c.finished()


def longest_match() -> Figure:
    c, text = Canvas(), "她喜欢篮球"
    for index, word in enumerate(numbers("01").longest_match(text, {"她", "喜欢", "篮球"})):
        c.text(4.4 * index, 0.8, t("token {}").format(index + 1), ha="left", bold=True)
        for row, size in enumerate(range(len(text), len(word) - 1, -1)):
            fits = size == len(word)
            c.box(
                4.4 * index + 0.3 * size + 0.1,
                -0.9 * row,
                text[:size],
                RIGHT if fits else "plain",
                0.6 * size + 0.2,
            )
            c.text(4.4 * index - 0.35, -0.9 * row, "✓" if fits else "✗")
        text = text[len(word) :]
    return c.finished()


def vocabulary() -> Figure:
    c, n = Canvas(), numbers("01")
    counts, first = Counter(token for tokens in n.token_lists for token in tokens), n.id_to_token[:7]
    table = [[*first, "…"], [*(counts[token] or "" for token in first), "…"], [*range(7), "…"]]
    area = c.sheet(0, 0, table, rows=[t("token"), t("count"), t("id")])
    for start, end, caption in [
        (0, 2, t("special")),
        (2, 4, t("commonest")),
        (4, 8, t("the same count:\nin alphabetical order")),
    ]:
        c.frame(part := cells(area, 0, 3, start / 8, end / 8))
        below(c, part, caption)
    return c.finished()


def unknown_words() -> Figure:
    c, n = Canvas(), numbers("01")
    texts = [["i", "love", "shopping"], ["i", "hate", "shopping"]]
    ids = [n.helpers.encode(tokens, n.token_ids) for tokens in texts]
    for area in line(
        c, 0, sheet(texts, title=t("two opinions")), ">" + t("encode"), sheet(ids, title=t("the same ids"))
    ):
        c.frame(cells(area, 0, 2, 1 / 3, 2 / 3), WRONG)
    return c.finished()


def subwords() -> Figure:
    c = Canvas()
    rows = [
        (t("a new text"), ["a", "shopper", "is", "lucky"]),
        (t("whole words"), ["a", "<unk>", "is", "<unk>"]),
    ]
    for row, (name, tokens) in enumerate([*rows, (t("subwords"), ["a", "shop", "per", "is", "luck", "y"])]):
        c.text(-0.3, -row, name, ha="right")
        words(c, 0, -row, tokens, ["<unk>"])
    return c.finished()


def packing() -> Figure:
    c, n = Canvas(), numbers("02")
    tokens = [n.vocab.decode(row) for row in n.ids]
    c.sheet(0, 0, tokens, "plain", t("the padded batch"), real=n.mask)
    c.sheet(0, -3.0, n.mask, "plain", t("its mask"), real=n.mask, width=1.77)
    steps = n.packed_ids.data.split(n.packed_ids.batch_sizes.tolist())
    c.text(4.4, -4.7, t("packed: only real tokens, one time step after another"), bold=True)
    x = -1.25
    for step, ids in enumerate(steps, start=1):
        area = c.sheet(x, -5.5, n.vocab.decode(ids))
        below(c, area, t("step {}").format(step))
        x = area.x1 + 0.15
    return c.finished()


def padding_leak() -> Figure:
    c, n = Canvas(), numbers("02")
    tokens, halves = ["good", "luck", *["<pad>"] * 3], [t("forward"), t("backward")]
    for x, title, states in [(0, t("alone"), n.alone), (7.2, t("with padding"), n.padded)]:
        real = torch.arange(len(states))[:, None] < 2
        area = c.sheet(x, -0.33 * len(states), states, "states", rows=tokens, real=real, top=1, width=1.15)
        c.text(x + 2.3, 1.0, title, bold=True)
        for half, name in enumerate(halves):
            c.text(x + 1.15 + 2.3 * half, 0.35, f"{name} {'↓↑'[half]}")
    c.frame(cells(area, 0, 2, left=0.5), WRONG)
    below(c, area, t("Orange frame: the padding has\nchanged these numbers."))
    return c.finished()


PICTURES = [text_to_ids, rules, longest_match, vocabulary, unknown_words, subwords, packing, padding_leak]
