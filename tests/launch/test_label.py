"""`attention-lessons label`."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

from attention_lessons.launch.command import main
from helpers import AttentionClassifier, CountingClassifier

ROWS = [
    ["007", "=a fine film", "x"],
    ["12345678901234567890", "", "y"],
    ["9", "zzz", None],
    ["3", "dull", "z"],
]
TRAINING = [f"{word} film {n}" for n in range(20) for word in ("fine", "dull")], ["1", "-1"] * 20


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CountingClassifier("en").fit(*TRAINING).save("a.model")
    with open("new.csv", "w", newline="") as file:
        csv.writer(file).writerows([["A title"], ["id", "Message", "predicted"], *ROWS])


def cells(path):
    return list(map(list, openpyxl.load_workbook(path).active.values))


@pytest.mark.slow
@pytest.mark.parametrize("network", [False, True])
def test_the_file_comes_back_whole(capsys, network):
    if network:
        AttentionClassifier("en", progress=False).fit(*TRAINING).save("a.model")
    main(["label", "a.model", "new.csv"])
    title, header, *rows = cells("new_labelled.xlsx")
    assert title[0] == "A title"
    assert header == ["id", "Message", "predicted", "predicted_2", "probability", "doubtful"]
    assert [row[:3] for row in rows] == [[cell or None for cell in row] for row in ROWS]
    assert [rows[0][3], rows[3][3]] == ["1", "-1"] and rows[1][3:] == [None, None, "no text"]
    assert all((row[5] == "yes") == (row[4] < 0.7) for row in rows if row[3])
    assert network or [row[5] for row in rows] == [None, "no text", "yes", None]
    said = capsys.readouterr()
    assert "a.model" in said.out and "all 4 rows" in said.out


def test_no_result_is_replaced_unasked():
    main(["label", "a.model", "new.csv"])
    main(["label", "a.model", "new.csv", "--threshold", "0"])
    assert cells("new_labelled.xlsx") != cells("new_labelled_2.xlsx")
    Path("out.csv").write_text("mine")
    with pytest.raises(SystemExit, match="--overwrite"):
        main(["label", "a.model", "new.csv", "-o", "out.csv"])
    assert Path("out.csv").read_text() == "mine"
    main(["--edition", "zh", "label", "a.model", "new.csv", "-o", "out.csv", "--overwrite"])
    assert "预测标签" in Path("out.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("b.model new.csv", "no model file"),
        ("new.csv new.csv", "not a model"),
        ("a.model old.csv", "no file at"),
        ("a.model new.csv --text body", "--text=.body. matches no"),
        ("a.model new.csv -o new.csv --overwrite", "is the file to be labelled"),
        ("a.model new.csv -o new.csv", "is the file to be labelled"),
        ("a.model new.csv -o a.model --overwrite", "or the model"),
        ("a.model new.csv -o new.txt", r"\.xlsx or \.csv"),
        ("a.model new.csv --threshold 70", "from 0 to 1"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(arguments, cause):
    with pytest.raises(SystemExit, match=cause) as stopped:
        main(["label", *arguments.split()])
    assert "\n" not in str(stopped.value) and len(list(Path().iterdir())) == 2


def test_a_column_of_ids_is_refused():
    Path("ids.csv").write_text("order,text\n" + "".join(f"SO-10{n},a fine film\n" for n in range(9)))
    with pytest.raises(SystemExit, match=r"0 \(order\) holds ids.*--text="):
        main(["label", "a.model", "ids.csv", "--text", "order"])


def test_a_console_without_chinese_stops_nothing(monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    main(["label", "a.model", "new.csv", "--edition", "zh"])
    assert Path("new_已标注.xlsx").exists()


def test_a_folder_can_still_be_called_label():
    main(["label", "--edition", "zh", "--no-open"])
    assert Path("label/00_start_here.ipynb").exists()
