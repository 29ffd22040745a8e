"""Small tables for the readers' tests."""

import csv
import io

THINGS = ["film", "plot", "cast", "music", "ending", "script"]
ROWS = [[f"The {t} was {word}", label] for t in THINGS for word, label in (("good", "pos"), ("dull", "neg"))]
CHINESE = [
    [f"这家酒店的{t}{word}", label]
    for t in ["房间", "服务", "早餐", "位置", "环境", "价格"]
    for word, label in (("很不错", "好评"), ("让人失望", "差评"))
]
WESTERN = [*ROWS, ["A naïve café cliché – it’s “fine” for €5", "pos"]]
HEADER = ["text", "label"]


def as_csv(rows, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue()


def unquoted(rows, delimiter=","):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def pairs(frame):
    assert list(frame.columns) == HEADER
    return frame.to_numpy().tolist()


def notes(frame):
    return " ".join(frame.attrs["notes"])
