"""A workbook comes back whole, whichever program wrote it, and its new columns belong to its table."""

import io
import os
import re
import shutil
import subprocess
import warnings
import zipfile

import openpyxl
import pytest
import xlsxwriter
from matplotlib.image import imsave

import helpers
from helpers import NotCarriedWarning, read_texts
from tests.files.tables import ROWS
from tests.files.test_giving_back import TEXTS, give_back

pytestmark = pytest.mark.filterwarnings(
    "error::helpers.NotCarriedWarning", "ignore::helpers.SkippedRowsWarning", "ignore:Sparkline"
)
SHEET = "xl/worksheets/sheet2.xml"


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, change):
    found = {name: change(name, xml.decode("latin-1")) for name, xml in parts(path).items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in found.items():
            archive.writestr(name, xml.encode("latin-1"))
    return path


def write(path, more=lambda book, page: page.autofilter("A1:D13")):
    imsave(picture := io.BytesIO(), [[0, 1]], format="png")
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Cover").print_area("A1:D13")
        page = book.add_worksheet("It's A1")
        page.write_row("A1", ["id", "text", "size", "done"], book.add_format({"bold": True}))
        for row, text in enumerate(TEXTS, 1):
            page.write_row(row, 0, [row, text])
            page.write_formula(row, 2, f"=LEN(B{row + 1})", None, len(text))
            page.insert_checkbox(row, 3, row % 2 == 0)
        bold = book.add_format({"bold": True})
        page.write_rich_string("B2", bold, "The", " ", bold, "film", " was good")
        page.set_row(3, options={"hidden": True}), page.print_area("A1:D13")
        page.write_comment("B3", "A note", {"visible": True}), page.insert_textbox("B20", "A remark")
        page.set_header("&L&G", {"image_left": "logo.png", "image_data_left": picture})
        (chart := book.add_chart({"type": "bar"})).add_series({"values": ["It's A1", 1, 2, 12, 2]})
        page.insert_chart("L2", chart), page.add_sparkline("A15", {"range": "C2:C13"})
        more(book, page)
    return path


def prefixed(name, xml):
    """As ClosedXML and the Open XML SDK write."""
    if 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"' not in xml:
        return xml.replace('Target="worksheets/', 'Target="/xl/worksheets/')
    return "\xef\xbb\xbf" + re.sub(r"<(/?)(\w+[\s/>])", r"<\1x:\2", xml).replace('xmlns="', 'xmlns:x="', 1)


def shared_formulas(name, xml):
    xml = xml.replace("<f>LEN(B2)", '<f t="shared" ref="C2:C13" si="0">LEN(B2)')
    return re.sub(r"<f>LEN\(B\d+\)</f>", '<f t="shared" si="0"/>', xml)


KINDS = {
    "plain": lambda name, xml: xml,
    "prefixed": prefixed,
    "shared": shared_formulas,
    "bare": lambda name, xml: re.sub(r'<c r="\w+"', "<c", xml) if name == SHEET else xml,
    "indented": lambda name, xml: re.sub("(<row |<c |</row>)", r"\n  \1", xml),
    "empty fill": lambda name, xml: xml.replace("</fills>", "<fill/></fills>"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_new_cells_and_the_ranges_change(tmp_path, kind):
    path = rewrite(write(tmp_path / "in.xlsx"), KINDS[kind])
    old, new = parts(path), parts(copy := give_back(path, "out.xlsx"))
    assert list(old) == list(new) and {n for n in old if old[n] != new[n]} == {SHEET, "xl/workbook.xml"}
    assert new["xl/workbook.xml"] == re.sub(rb"(A1'!\$A\$1:\$)D", rb"\1G", old["xl/workbook.xml"])
    before, after = old[SHEET].decode(), new[SHEET].decode()
    assert all(cell[0] in after for cell in re.finditer(r"<((?:x:)?c)[ >].*?</\1>", before))
    assert after.split("sheetData>")[-1] == before.split("sheetData>")[-1].replace("A1:D13", "A1:G13")
    frame = read_texts(copy)
    assert list(frame.text) == TEXTS and set(frame.predicted) == {"=good"} and frame["size"][3] == 17


def table(book, page, **more):
    names = [{"header": name} for name in ("id", "text", "size", "done")]
    page.add_table(0, 0, 12 + len(more), 3, {"columns": names, **more})


@pytest.mark.parametrize(("aside", "ref"), [("J2", "A1:G13"), ("F2", "A1:I13"), ("F1", "A1:I13")])
@pytest.mark.parametrize("kind", ["plain", "prefixed"])
def test_a_table_takes_in_the_new_columns_also_past_a_remark(tmp_path, kind, aside, ref):
    path = write(tmp_path / "in.xlsx", lambda book, page: (table(book, page), page.write(aside, "mine")))
    page = openpyxl.load_workbook(give_back(rewrite(path, KINDS[kind]), "out.xlsx")).worksheets[1]
    (found,) = page.tables.values()
    assert found.ref == found.autoFilter.ref == ref and page[aside].value == "mine"
    assert (
        found.column_names == [cell.value for cell in page[ref][0]] and found.column_names[-3] == "predicted"
    )


def test_a_row_of_totals_gets_no_answer(tmp_path):
    path = write(tmp_path / "in.xlsx", lambda b, page: (table(b, page, total_row=True), page.write("A14", 9)))
    page = openpyxl.load_workbook(give_back(path, "out.xlsx")).worksheets[1]
    assert (page["E13"].value, page["E14"].value, page.tables["Table1"].ref) == ("=good", None, "A1:G14")


@pytest.mark.parametrize("name", ["out.xlsx", "out.csv"])
def test_nor_does_a_subtotal_outside_a_table_but_a_running_count_does(workbook, name):
    rows = [[f"=SUBTOTAL(103,A$1:A{n})", *row, 5, f"=SUM(D2:D{n + 1})"] for n, row in enumerate(ROWS, 1)]
    total = [None, "In all", "both", "=SUBTOTAL(9,$D$2:$D$13)"]
    path = workbook(Data=[["n", "text", "label", "price", "so far"], *rows, total])
    learned = helpers.read_labelled(path)
    assert list(learned.text) == TEXTS and learned.attrs["skipped"][0][:2] == (14, "sums up other rows")
    model, frame = helpers.CountingClassifier("en").fit(learned.text, learned.label), read_texts(path)
    assert helpers.summary_of(helpers.label_texts(model, frame.text, 0), "").endswith("0. With no text: 0.")
    for texts in (frame.text, frame.text.str.lower()):
        with warnings.catch_warnings(action="ignore"):  # a .csv has no formulas
            helpers.export_labelled(frame, helpers.label_texts(model, texts), path.with_name(name))
        copy = read_texts(path.with_name(name))
        assert list(map(bool, copy.predicted)) == [True] * 12 + [False] and not copy.doubtful[12]
        assert copy.text[12] == "In all"


def test_a_second_labelling_says_where_its_answers_are(tmp_path):
    with pytest.warns(UserWarning, match="are in predicted_2, probability_2, doubtful_2"):
        again = give_back(give_back(write(tmp_path / "in.xlsx"), "out.xlsx"), "again.xlsx")
    assert list(read_texts(again).predicted_2) == ["=good"] * 12


def test_a_table_never_grows_over_another(tmp_path):
    path = write(tmp_path / "in.xlsx", lambda book, page: (table(book, page), page.add_table("F1:G3")))
    with pytest.warns(NotCarriedWarning, match="could not take in"):
        page = openpyxl.load_workbook(give_back(path, "out.xlsx")).worksheets[1]
    assert [found.ref for found in page.tables.values()] == ["A1:D13", "F1:G3"] and page[
        "H1"
    ].value == "predicted"


def test_macros_stay_in_an_xlsm_and_an_xlsx_says_that_it_has_none(tmp_path):
    path = write(tmp_path / "in.xlsm", lambda book, page: book.add_vba_project(io.BytesIO(b"macro"), True))
    assert parts(give_back(path, "out.xlsm"))["xl/vbaProject.bin"] == b"macro"
    with pytest.warns(NotCarriedWarning, match="macros"):
        copy = parts(give_back(path, "out.xlsx"))
    assert not re.search(r"macroEnabled|vbaProject\.bin", str(copy))
    with pytest.raises(ValueError, match=r"\.xlsx or \.csv"):
        give_back(tmp_path / "out.xlsx", "again.xlsm")


@pytest.mark.slow
def test_libreoffice_opens_the_results_and_its_own_files_come_back(tmp_path, save):
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip)("LibreOffice is missing.")
    copies = [give_back(rewrite(write(tmp_path / "in.xlsx"), KINDS[kind]), f"{kind}.xlsx") for kind in KINDS]
    copies += [give_back(write(tmp_path / "in.xlsx", table), "table.xlsx")]
    from_csv = give_back(save([["text", "price"], *([text, "1.50"] for text in TEXTS)]), "csv.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved"]
    subprocess.run([*command, *copies, from_csv], check=True, capture_output=True, timeout=300)

    for copy in copies:
        page = openpyxl.load_workbook(saved := tmp_path / "saved" / copy.name).worksheets[1]
        assert [cell.value for cell in page[13]][2:7:2] == ["=LEN(B13)", "=good", "yes"], copy.name
        assert page["B2"].value == TEXTS[0] and page["B3"].comment and page.row_dimensions[4].hidden
        assert (page.tables["Table1"] if page.tables else page.auto_filter).ref == "A1:G13"
        assert page.print_area.endswith("$A$1:$G$13") and page["E1"].font.b == page["B1"].font.b
        assert list(read_texts(give_back(saved, "again.xlsx")).predicted_2) == ["=good"] * 12
    assert read_texts(tmp_path / "saved/csv.xlsx").iloc[0].tolist() == [TEXTS[0], 1.5, "=good", 0.5, "yes"]
