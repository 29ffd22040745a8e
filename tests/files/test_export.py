import csv
import datetime

import openpyxl
import pandas as pd
import pytest
from openpyxl.utils.escape import unescape

from attention_lessons.files.export import export_predictions
from attention_lessons.files.reading import read_labelled

FORMULAS = ["=1+1", "+1", "-好", "@SUM(A1)", "\t=1", " =1", "＝1"]
PLAIN = ["这家酒店很好 😀", "#N/A", "007", "NA", 'a, "b"\nc', "a\rb", "bell\x07", "_x0041_", "_x0041\x07"]
PLAIN += ["_x0041_x0042_", "{=1}", "<r>a</r>"]


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_xlsx_stores_every_text_as_the_same_string(tmp_path):
    export_predictions(pd.DataFrame({"=text": FORMULAS + PLAIN, "p": -0.25}), tmp_path / "out.XLSX")
    with (tmp_path / "out.XLSX").open("rb") as file:
        page = openpyxl.load_workbook(file).active
    assert [unescape(cell.value) for cell in page["A"]] == ["=text", *FORMULAS, *PLAIN]
    assert {cell.data_type for cell in page["A"]} == {"s"}
    assert {cell.value for cell in page["B"][1:]} == {-0.25}


def test_csv_has_a_mark_and_guards_texts_but_not_numbers(tmp_path):
    frame = pd.DataFrame({"=text": pd.Categorical(FORMULAS + PLAIN), "n": -1})
    export_predictions(frame, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    expected = ["'" + text for text in FORMULAS] + PLAIN
    assert csv_rows(tmp_path / "out.csv") == [["'=text", "n"], *([text, "-1"] for text in expected)]
    assert list(frame["=text"]) == FORMULAS + PLAIN


def test_missing_values_are_empty_cells(tmp_path):
    frame = pd.DataFrame({"text": ["a", None], "n": pd.array([None, 2], dtype="Int64")})
    export_predictions(frame, tmp_path / "out.csv")
    export_predictions(frame, tmp_path / "out.xlsx")
    assert csv_rows(tmp_path / "out.csv")[1:] == [["a", ""], ["", "2"]]
    assert list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)[1:] == [("a", None), (None, 2)]


def test_an_exported_workbook_reads_back(tmp_path):
    texts = FORMULAS[:4] + PLAIN
    frame = pd.DataFrame(
        {"text": texts, "label": ["好差"[i % 2] for i in range(len(texts))], "predicted": "好"}
    )
    export_predictions(frame, tmp_path / "out.xlsx")
    pd.testing.assert_frame_equal(read_labelled(tmp_path / "out.xlsx"), frame[["text", "label"]])


@pytest.mark.parametrize("text", ["a" * 32_768, "😀" * 16_384], ids=["letters", "emoji"])
def test_a_text_too_long_for_excel_is_refused_not_cut(tmp_path, text):
    with pytest.raises(ValueError, match=r"32,767.*\.csv"):
        export_predictions(pd.DataFrame({"text": [text]}), tmp_path / "out.xlsx")
    export_predictions(pd.DataFrame({"text": [text]}), tmp_path / "out.csv")
    assert csv_rows(tmp_path / "out.csv")[1] == [text]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "out.xlsx"
    path.write_text("old")
    with pytest.raises(ValueError, match="timezones"):
        export_predictions(pd.DataFrame({"at": [pd.Timestamp("2024-01-01", tz="UTC")]}), path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_another_suffix_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"\.xlsx or \.csv"):
        export_predictions(pd.DataFrame({"text": ["a"]}), tmp_path / "out.xls")


def test_long_ids_are_not_rounded_and_a_negative_label_is_not_guarded(tmp_path):
    frame = pd.DataFrame({"id": [1234567890123456789, 123456789012345], "label": ["-1", "-1+1"]})
    export_predictions(frame, tmp_path / "out.xlsx")
    export_predictions(frame, tmp_path / "out.csv")
    _, long, shorter = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert (long.value, shorter.value, shorter.number_format) == ("1234567890123456789", 123456789012345, "0")
    assert csv_rows(tmp_path / "out.csv")[1:] == [["1234567890123456789", "-1"], ["123456789012345", "'-1+1"]]


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        (10**15 + 1, "1000000000000001"),
        (-(10**15) - 1, "-1000000000000001"),
        (float("inf"), "inf"),
        (True, True),
        (["a", 1], '["a", 1]'),
        (pd.Timestamp("2024-03-01 09:30"), datetime.datetime(2024, 3, 1, 9, 30)),
        (datetime.date(2024, 3, 1), datetime.datetime(2024, 3, 1)),
        (datetime.time(9, 30), datetime.time(9, 30)),
        (datetime.timedelta(hours=30), datetime.timedelta(hours=30)),
        (datetime.date(1850, 3, 1), "1850-03-01"),
        ("https://example.com/" + "a" * 3000, "https://example.com/" + "a" * 3000),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_value_keeps_its_kind_or_becomes_text_where_excel_would_change_it(tmp_path, value, stored):
    export_predictions(pd.DataFrame({"value": [value]}), tmp_path / "out.xlsx")
    found = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"].value
    assert found == stored and type(found) is type(stored)
