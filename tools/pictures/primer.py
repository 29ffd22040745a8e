"""The primers' diagrams."""

from .canvas import BLUE, GREEN, GREY, ORANGE, Canvas, t


def broadcasting() -> Canvas:
    c = Canvas(3.6)
    grids = [
        (2.2, "[2, 1]", [[10] * 3, [20] * 3], lambda row, column: ORANGE if column == 0 else GREY),
        (7.5, "[3]", [[1, 2, 3]] * 2, lambda row, column: BLUE if row == 0 else GREY),
        (12.8, "[2, 3]", [[11, 12, 13], [21, 22, 23]], lambda row, column: GREEN),
    ]
    for x, shape, numbers, colour in grids:
        c.text(x, 3.2, shape, size=16)
        for row in range(2):
            for column in range(3):
                place = (x + 1.1 * (column - 1), 2.3 - 0.85 * row)
                c.box(*place, str(numbers[row][column]), colour(row, column), 1.0)
    c.text(4.85, 1.9, "+", size=22)
    c.text(10.15, 1.9, "=", size=22)
    c.text(2.2, 0.5, t("the column is copied across"), ORANGE)
    c.text(7.5, 0.5, t("the row is copied down"), BLUE)
    return c


def backpropagation() -> Canvas:
    c = Canvas(4.4)
    names = ["w", t("prediction"), t("error"), t("loss")]
    steps = [("× 2 + b", "× 2"), ("− 5", "× 1"), (t("square"), "× 2 × (−3)")]
    for index, (name, value, slope) in enumerate(
        zip(names, ["1", "2", "−3", "9"], ["−12", "−6", "−6", "1"], strict=True)
    ):
        x = 1.4 + 4.07 * index
        c.box(x, 3.0, f"{name}\n{value}", BLUE, 2.1, 1.15)
        c.box(x, 1.3, slope, ORANGE, 2.1)
    for index, (forward, backward) in enumerate(steps):
        left, right = 2.45 + 4.07 * index, 4.42 + 4.07 * index
        c.arrow((left, 3.0), (right, 3.0), colour=BLUE)
        c.text((left + right) / 2, 3.35, forward, BLUE)
        c.arrow((right, 1.3), (left, 1.3), colour=ORANGE)
        c.text((left + right) / 2, 1.65, backward, ORANGE)
    c.text(7.5, 4.1, t("forward: the values"), BLUE, 16)
    c.text(7.5, 0.4, t("backward: how the loss responds to each"), ORANGE, 16)
    return c


def unrolled() -> Canvas:
    c = Canvas(4.2)
    c.box(1.3, 2.2, "$h_t$")
    c.box(1.3, 0.55, "$x_t$", GREY)
    c.arrow((1.3, 0.9), (1.3, 1.85), colour=GREEN)
    c.arrow((2.1, 2.2), (2.6, 2.2), (2.6, 3.1), (1.3, 3.1), (1.3, 2.55), colour=ORANGE, width=2)
    c.text(0.95, 1.35, "$W$", GREEN)
    c.text(1.95, 3.4, "$U$", ORANGE)
    c.text(3.4, 2.2, "=", size=24)
    c.text(4.5, 2.2, "$h_0 = 0$")
    for step, token in enumerate(["what", "a", "bad", "day"], start=1):
        x = 4.3 + 2.42 * step
        c.box(x, 2.2, f"$h_{step}$", width=1.4)
        c.box(x, 0.55, t(token), GREY, 1.4)
        c.arrow((x, 0.9), (x, 1.85), colour=GREEN)
        c.arrow((x - 1.55, 2.2), (x - 0.7, 2.2), colour=ORANGE, width=2)
        c.text(x - 0.35, 1.35, "$W$", GREEN)
        c.text(x - 1.2, 2.55, "$U$", ORANGE)
    c.text(10, 3.6, t("unrolled: the same parameters at every step"), size=16)
    return c


def two_directions() -> Canvas:
    c = Canvas(4.6)
    for index, token in enumerate(["what", "a", "bad", "day"]):
        x = 3.9 + 2.4 * index
        c.text(x, 4.1, f"output[{index}]")
        c.box(x, 0.6, t(token), GREY)
        c.box(x, 3.1, t("forward"), ORANGE if index == 3 else BLUE, 1.75)
        c.box(x, 1.9, t("backward"), ORANGE if index == 0 else BLUE, 1.75)
        if index < 3:
            c.arrow((x + 0.88, 3.1), (x + 1.52, 3.1), width=2)
            c.arrow((x + 1.52, 1.9), (x + 0.88, 1.9), width=2)
    c.arrow((11.98, 3.1), (12.8, 3.1), colour=ORANGE, width=2)
    c.text(13.6, 3.1, "h_n[0]", ORANGE, 16)
    c.arrow((3.02, 1.9), (2.2, 1.9), colour=ORANGE, width=2)
    c.text(1.4, 1.9, "h_n[1]", ORANGE, 16)
    return c
