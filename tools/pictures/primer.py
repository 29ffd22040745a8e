"""The primer's diagrams."""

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
