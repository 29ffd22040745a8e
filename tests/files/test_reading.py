import copy
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import SkippedRowsWarning, read_labelled
from tests.files.tables import CHINESE, HEADER, ROWS, WESTERN, as_csv, notes, pairs, unquoted

pytestmark = pytest.mark.filterwarnings("error::helpers.SkippedRowsWarning")


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    ("encoding", "rows"),
    [(name, CHINESE) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk")]
    + [(name, WESTERN) for name in ("utf-8", "utf-16", "cp1252")],
)
def test_encodings_and_delimiters(save, encoding, rows, delimiter):
    assert pairs(read_labelled(save(as_csv([HEADER, *rows], delimiter), "data.txt", encoding))) == rows


def test_valid_utf_8_is_never_taken_for_cp1252(save):
    rows = [*ROWS, ["A pretty \x96 but empty \x96 cliché", "neg"]]
    assert pairs(read_labelled(save(rows))) == rows


def test_a_given_encoding_is_used_or_refused(save):
    rows = [[f"這部電影第{i}集", "好壞"[i % 2]] for i in range(10)]
    path = save(rows, encoding="big5")
    assert pairs(read_labelled(path, encoding="big5")) == rows
    for wrong in ("utf-8", "no-such-encoding"):
        with pytest.raises(ValueError, match="encoding="):
            read_labelled(path, encoding=wrong)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "rows",
    [ROWS, CHINESE, [[t[-5:], "positive" * (i % 2) or "negative"] for i, (t, _) in enumerate(CHINESE)]],
)
@pytest.mark.parametrize("header", [[], [[" TEXT", "Label "]], [["评论", "情感"]], [["Review", "verdict"]]])
def test_headers_and_column_order(save, header, rows, step):
    assert pairs(read_labelled(save([row[::step] for row in header + rows]))) == rows


@pytest.mark.parametrize("header", [[], [["", "id", "date", "review", "sentiment"]]])
def test_index_id_and_date_columns_are_passed_over(save, header):
    rows = [[i, f"r{i}", f"2024-03-0{1 + i % 2}", *row] for i, row in enumerate(ROWS)]
    assert pairs(read_labelled(save(header + rows))) == ROWS


def test_an_unknown_header_above_numbers_is_a_header(save):
    rows = [[text, str(i % 2)] for i, (text, _) in enumerate(ROWS)]
    assert pairs(read_labelled(save([["phrase", "y"], *rows]))) == rows


def test_an_unknown_header_above_words_is_ambiguous(save):
    path = save([["phrase", "verdict"], *ROWS])
    with pytest.raises(ValueError, match="header=True or header=False"):
        read_labelled(path)
    assert pairs(read_labelled(path, header=True)) == ROWS
    assert pairs(read_labelled(path, "PHRASE", "Verdict")) == ROWS
    assert pairs(read_labelled(path, header=False)) == [["phrase", "verdict"], *ROWS]


def test_a_first_text_that_is_a_header_word_stays_a_row(save):
    assert pairs(read_labelled(save([["Review", "pos"], *ROWS]))) == [["Review", "pos"], *ROWS]


def test_rival_columns_are_settled_by_argument(save):
    path = save(
        [["review", "comment", "class", "sentiment"], *([t, t.upper(), y.upper(), y] for t, y in ROWS)]
    )
    with pytest.raises(ValueError, match=r"text=.*0 \(review\), 1 \(comment\)"):
        read_labelled(path)
    with pytest.raises(ValueError, match=r"label=.*2 \(class\), 3 \(sentiment\)"):
        read_labelled(path, text=0)
    assert pairs(read_labelled(path, text=0, label="Sentiment")) == ROWS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": "body"}, r"text='body' matches no column.*0 \(text\), 1 \(label\)"),
        ({"label": 2}, "label=2 matches no column"),
        ({"text": 1, "label": 1}, "both the text and the label"),
        ({"delimiter": "tab"}, "one character"),
    ],
)
def test_wrong_arguments(save, arguments, message):
    with pytest.raises(ValueError, match=message):
        read_labelled(save([HEADER, *ROWS]), **arguments)


def test_titles_blank_rows_and_repeated_headers_are_only_listed(save, tmp_path):
    frame = read_labelled(save([["Reviews", "March"], [], HEADER, *ROWS[:6], ["", ""], HEADER, *ROWS[6:]]))
    assert pairs(frame) == ROWS
    assert frame.attrs["skipped"] == [
        (1, "above the header", "Reviews | March"),
        (2, "blank row", ""),
        (10, "blank row", ""),
        (11, "repeats the header", "text | label"),
    ]
    assert "Row 3 is the header" in notes(frame)
    assert tmp_path.name not in notes(frame)
    assert copy.deepcopy(frame.attrs) == frame.attrs


def test_incomplete_rows_warn_once_with_their_lines(save):
    with pytest.warns(SkippedRowsWarning, match="2 row.*3, 4") as caught:
        frame = read_labelled(save([HEADER, ["two\nlines", "pos"], ["unrated"], [" ", "neg"], *ROWS]))
    assert len(caught) == 1
    assert pairs(frame) == [["two\nlines", "pos"], *ROWS]
    assert [entry[:2] for entry in frame.attrs["skipped"]] == [(3, "no label"), (4, "no text")]
    assert frame.attrs["rows"] == [2, *range(5, 17)]  # as a spreadsheet shows them


def test_without_a_header_a_lone_first_text_may_be_data_so_warns(save):
    with pytest.warns(SkippedRowsWarning):
        assert pairs(read_labelled(save([["unrated", ""], *ROWS]))) == ROWS


def test_rows_above_a_late_header_are_not_titles(save):
    assert pairs(read_labelled(save([*ROWS, HEADER, *ROWS]))) == ROWS + ROWS


def test_awkward_texts_and_duplicates_survive(save):
    texts = ["NA", "null", "None", "007", "1.0", 'a "b", c;\td', "one\n\ntwo", "long " * 40_000 + "end", "NA"]
    rows = ROWS + [[text, "pos"] for text in texts]
    assert pairs(read_labelled(save([HEADER, *rows]))) == rows


def test_label_spellings_merge_and_a_single_label_is_kept(save):
    frame = read_labelled(save([HEADER, *ROWS, ["a", " POS "], ["b", "Ｎeg."], ["c", "meh"]]))
    assert frame["label"].value_counts().to_dict() == {"pos": 7, "neg": 7, "meh": 1}
    assert "'pos', 'POS' → 'pos'" in notes(frame)
    assert "only one row each: 'meh'" in notes(frame)


def test_a_file_that_never_quotes_keeps_every_line(save):
    rows = [['" An open quote', "pos"], *ROWS, ["next\x85line, \u2028too", "neg"], ['a "b" c', "neg"]]
    assert pairs(read_labelled(save(unquoted(rows, "\t"), "data.txt"))) == rows


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("between", [0, 2])
def test_stray_quotes_that_pair_up_do_not_merge_rows(save, step, between):
    rows = [*ROWS, ['"Opens', "pos"], *ROWS[:between], ['closes"', "neg"]]
    path = save(unquoted([row[::step] for row in rows]))
    with pytest.raises(ValueError, match=r"row 13.*quotes=False"):
        read_labelled(path)
    assert pairs(read_labelled(path, quotes=False)) == rows
    assert len(read_labelled(path, quotes=True)) == 13


def test_an_unclosed_quote_among_real_ones_names_its_line(save):
    with pytest.raises(ValueError, match=r"line 3 .*quotes=False"):
        read_labelled(save('text,label\n"a, b",pos\n"open,neg\n' + unquoted(ROWS)))


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("header", [[], [HEADER]])
@pytest.mark.parametrize("plain", [4, 12])
def test_unquoted_commas_stay_in_the_text(save, header, step, plain):
    rows = [["Slow, long, and dull", "neg"], *ROWS[:plain], *([f"Well, {t}", y] for t, y in ROWS)]
    frame = read_labelled(save(unquoted([row[::step] for row in header + rows])))
    assert pairs(frame) == rows
    assert "unquoted ','" in notes(frame)


@pytest.mark.parametrize("last", ["Slow, dull,neg,seen twice", "Slow, dull,neg,"])
def test_unquoted_commas_beside_a_third_column_are_an_error(save, last):
    with pytest.raises(ValueError, match="Row 14 has 4 cells"):
        read_labelled(save(unquoted([[*HEADER, "remark"], *([*row, ""] for row in ROWS), [last]])))


def test_another_delimiter_is_asked_for(save):
    path = save(as_csv(ROWS, "~"))
    with pytest.raises(ValueError, match="delimiter="):
        read_labelled(path)
    assert pairs(read_labelled(path, delimiter="~")) == ROWS


@pytest.mark.parametrize("name", ["data.jsonl", "data.txt"])
def test_json_lines(save, name):
    records = [{"id": i, "Label": i % 2, "text": text} for i, (text, _) in enumerate(CHINESE)]
    records += [{"text": "a\u2028b", "label": 1.0}, {"text": None, "label": 0}]
    with pytest.warns(SkippedRowsWarning, match="14"):
        frame = read_labelled(save("\n".join(json.dumps(r, ensure_ascii=False) for r in records), name))
    assert pairs(frame) == [[t, str(i % 2)] for i, (t, _) in enumerate(CHINESE)] + [["a\u2028b", "1"]]


def test_workbook_with_title_margin_and_numbers(workbook):
    rows = [[None, text, [0, 1, "0.0", "1"][i % 4]] for i, (text, _) in enumerate(CHINESE)]
    path = workbook(
        Data=[["酒店评论"], [], [None, "文本", "标签"], *rows, [None, 42, 1], [None, "x", "#N/A"]]
    )
    with pytest.warns(SkippedRowsWarning, match="17"):
        frame = read_labelled(path)
    assert pairs(frame) == [[t, str(i % 2)] for i, (t, _) in enumerate(CHINESE)] + [["42", "1"]]


def test_a_sheet_of_notes_is_passed_over(workbook):
    frame = read_labelled(workbook(Notes=[["Collected in March"], ["Do not edit"]], Data=ROWS))
    assert pairs(frame) == ROWS
    assert "'Data' was read" in notes(frame)
    with pytest.raises(ValueError, match="both a text and a label"):
        read_labelled(workbook(Notes=[["Collected in March"]]))


def test_several_sheets_need_a_choice(workbook):
    path = workbook(Train=ROWS, Test=CHINESE)
    for sheet in (None, "Other"):
        with pytest.raises(ValueError, match=r"'Train', 'Test'.*sheet="):
            read_labelled(path, sheet=sheet)
    assert pairs(read_labelled(path, sheet="test")) == CHINESE
    assert pairs(read_labelled(path, sheet=1)) == ROWS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "\n,\n", "is empty"),
        ("a.csv", [HEADER], "Too few rows"),
        ("a.csv", [HEADER, *ROWS[:9]], "Too few rows"),
        ("a.csv", ROWS[:9], "Too few rows"),
        ("a.csv", [[text, "pos"] for text, _ in ROWS], "only one class"),
        ("a.csv", [HEADER, *([text, "Pos"] for text, _ in ROWS), ["x", "pos "]], "only one class"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not text"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "again as .xlsx"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.jsonl", '{"text": "a", "label": 1}\n{"text": \n', "Line 2 is not one JSON object"),
        ("a.json", '[{"text": "a",\n "label": }]', "breaks at line 2, column 11"),
        ("a.json", '[{"text": "a"}, "b"]', "not one table"),
        ("a.json", "[" * 100_000, "not one table"),
    ],
    # An id goes into an environment variable, whose length Windows limits.
    ids=lambda value: value[:40] if isinstance(value, str) else "content",
)
def test_unusable_files_name_the_cause(save, name, content, message):
    with pytest.raises(ValueError, match=message):
        read_labelled(save(content, name))


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at"):
        read_labelled(tmp_path / "absent.csv")


def test_size_limits(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(ValueError, match="limit of 50 MB"):
        read_labelled(tmp_path / "big.csv")
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = 200_000_001
    with pytest.raises(ValueError, match="unpacks to more than the limit of 200 MB"):
        read_labelled(tmp_path / "big.xlsx")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    texts=st.lists(st.text("ab ,;\t\"'\n好\x85").map(str.strip).filter(bool), max_size=20),
    delimiter=st.sampled_from(",;\t"),
    step=st.sampled_from([1, -1]),
)
def test_what_a_csv_writer_saves_comes_back(tmp_path_factory, texts, delimiter, step):
    rows = ROWS + [[text, "pos"] for text in texts]
    path = tmp_path_factory.mktemp("saved") / "data.csv"
    path.write_bytes(as_csv([row[::step] for row in [HEADER, *rows]], delimiter).encode())
    assert pairs(read_labelled(path)) == rows
