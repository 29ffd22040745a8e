"""The pictures of the pinyin keyboard, for lessons 00, 03 and Q and the README."""

from matplotlib.figure import Figure

from attention_lessons.keyboards.marks import SENTENCES, letters_of, marks
from attention_lessons.keyboards.stored import KINDS, stored_keyboards
from helpers.canvas import Canvas
from helpers.messages import say

from .parts import RIGHT, WRONG, below, blank, cells, join, middle, t

_CHARACTERS, _LETTERS = "服务也", "fuwuye"  # each character has two letters


def keyboards() -> Figure:
    """What the stored networks really write, as one sentence grows."""
    c = Canvas()
    for index, name in enumerate(["short", "longer", "longest"]):
        (true, pinyin), top = SENTENCES[name], -3.0 * index
        c.text(0, top, t("typed: {}").format(letters_of(pinyin)), ha="left")
        c.text(0, top - 0.48, say(f"meaning.{name}"), 15, ha="left", color="#555555")
        for y, kind, caption in zip(
            [top - 1.2, top - 2.1], KINDS, [t("one vector"), t("attention")], strict=True
        ):
            written = stored_keyboards().write(kind, letters_of(pinyin))
            right = marks(written, true)
            c.text(0, y, caption, ha="left")
            for place, (character, is_right) in enumerate(zip(written, right, strict=True)):
                c.box(2.4 + 0.66 * place, y, "", RIGHT if is_right else WRONG, 0.6, 0.82)
                c.text(2.4 + 0.66 * place, y + 0.14, character)
                c.text(2.4 + 0.66 * place, y - 0.26, "✓" if is_right else "✗", 11)
            c.text(14.3, y, t("{right} of {all}").format(right=sum(right), all=len(true)))
    return c.finished()


def bottleneck() -> Figure:
    c = Canvas()
    for x, title in [(0, t("one vector")), (8, t("attention"))]:
        c.text(x + 2.6, 2.9, title, 18, bold=True)
        states = c.sheet(x, 0, blank(6, 2), "states", rows=list(_LETTERS))
        below(c, states, t("encoder"))
        steps = [
            c.box(x + (4.3 if x else 5.4), 1.5 - 1.5 * step, each, "queries")
            for step, each in enumerate(_CHARACTERS)
        ]
        below(c, steps[2], t("decoder"))
        join(c, steps[0], steps[1])
        join(c, steps[1], steps[2])
        if x:
            for place in range(6):
                join(c, cells(states, place), steps[place // 2], kind="weights", width=2.4)
        else:
            vector = c.sheet(2.6, 0, blank(1, 2), "values")
            c.text(3.25, -2.4, t("bottleneck"), 15)
            c.arrow((3.25, -2.1), (3.25, -0.45), kind="plain")
            for final in (cells(states, 5, right=0.5), cells(states, 0, left=0.5)):  # forward, backward
                c.frame(final, "values")
                y = middle(final)[1]
                c.arrow((final.x1, y), (states.x1 + 0.3, y), (vector.x0 - 0.08, 0), kind="values")
            for step in steps:
                join(c, vector, step, kind="values")
    return c.finished()


def decoder_step() -> Figure:
    c = Canvas()
    cell = c.box(3.2, 2.6, t("GRU cell"))
    join(c, c.sheet(-0.8, 2.6, blank(1, 3), "queries", t("old state")), cell)
    previous = c.sheet(2.21, 0.9, blank(1, 3), "embeddings")
    below(c, previous, t("the previous\ncharacter, 服"))
    join(c, previous, cell)
    query = c.sheet(6.2, 2.6, blank(1, 3), "queries", t("new state = query"))
    states = c.sheet(6.2, -0.6, blank(6, 3), "states", rows=list(_LETTERS))
    c.frame(cells(states, 2, 2), "weights")
    below(c, states, t("the encoder's states"))
    context = c.sheet(9.9, -0.6, blank(1, 3), "values")
    below(c, context, t("context"))
    output = c.box(10.89, 2.6, "output")
    for start, end, name in [
        (cell, query, ""),
        (query, states, "attend"),
        (states, context, ""),
        (context, output, ""),
        (query, output, ""),
    ]:
        join(c, start, end, name)
    join(c, output, c.box(10.89, 4.2, t("logits: 务")))
    return c.finished()


def teacher_forcing() -> Figure:
    c, wrong = Canvas(), "夫"
    for x, title, given in [
        (0, t("training: teacher forcing"), _CHARACTERS[0]),
        (6.6, t("in use: greedy decoding"), wrong),
    ]:
        c.text(x + 1.5, 2.6, title, bold=True)
        first, second = c.box(x, 0, t("step {}").format(1)), c.box(x + 3, 0, t("step {}").format(2))
        join(c, first, second, kind="plain")
        join(c, c.box(x, -1.5, "<start>"), first)
        join(c, c.box(x + 3, -1.5, given, WRONG if x else RIGHT), second)
        join(c, first, c.box(x, 1.5, f"{wrong} ✗", WRONG))
        join(c, second, c.box(x + 3, 1.5, "?"))
        c.text(
            x + 1.5,
            -2.4,
            t("step 2 gets the choice of step 1" if x else "step 2 gets the true character"),
            15,
        )
    c.arrow((7.3, 1.5), (7.9, 1.5), (7.9, -1.5), (9.1, -1.5), kind=WRONG)
    return c.finished()


def diagonal() -> Figure:
    c, sounds = Canvas(), [("房", "fang"), ("间", "jian"), ("大", "da"), ("而", "er"), ("雅", "ya")]
    letters = "".join(sound for _, sound in sounds)
    picks = [int((step + 0.5) / len(sounds) * len(letters)) for step in range(len(sounds))]
    dots = [["●" * (place == pick) for place in range(len(letters))] for pick in picks]
    area, start = c.sheet(0, 0, dots, rows=[" ".join(each) for each in sounds], columns=list(letters)), 0
    for row, (_, sound) in enumerate(sounds):
        c.frame(cells(area, row, 1, start / len(letters), (start + len(sound)) / len(letters)), WRONG)
        start += len(sound)
    below(c, area, t("● the letter that the diagonal control picks"))
    return c.finished()


PICTURES = [keyboards, bottleneck, decoder_step, teacher_forcing, diagonal]
