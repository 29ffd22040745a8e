"""Lesson 10's five steps in real JupyterLab, on files as Chinese Excel saves them."""

import json

import openpyxl
import pytest

from helpers import read_labelled
from tests.files.tables import as_csv
from tests.launch.driving import choose, go_to, open_lesson, run_all, wait_until_idle
from tools.lessons import FOLDERS, named


def saved_outputs(page, folder):
    """Everything that the notebook shows, on the screen or off it."""
    notebook = folder / named(["10"])[0].name
    before = notebook.stat().st_mtime_ns
    page.keyboard.press("ControlOrMeta+s")
    while notebook.stat().st_mtime_ns == before:
        page.wait_for_timeout(200)
    page.wait_for_timeout(500)
    cells = json.loads(notebook.read_bytes())["cells"]
    return json.dumps([cell["outputs"] for cell in cells if cell.get("execution_count")], ensure_ascii=False)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Skipped")
def test_train_on_one_file_and_label_another_after_a_restart(browser, lab, tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    sample, folder = read_labelled(FOLDERS["zh"] / "data" / "sample.csv"), tmp_path / "lessons"
    labelled = [
        ["原话", "问题", "门店"],
        *([t, y, "甲乙"[n % 2]] for n, (t, y) in enumerate(sample.to_numpy())),
    ]
    new = [["编号", "留言内容"], ["0012345678901234567", "快递还没到"], ["002", ""], ["003", "=扣了两次钱"]]
    files = {"旧留言.csv": as_csv(labelled).encode("gbk"), "新留言.csv": as_csv(new).encode("gbk")}
    files |= {"bad.xlsx": b"PK\3\4 cut short" * 1_000_000, "huge.csv": b"a" * 50_000_001}

    page = open_lesson(browser, lab("10"))

    def upload(step, name):
        (tmp_path / name).write_bytes(files[name])
        go_to(page, step)
        picker = page.locator(f".widget-vbox:has-text('{'label=' if '1' in step else 'text='}')")
        picker = picker.first if "1" in step else picker.filter(has_not_text="label=")
        with page.expect_file_chooser() as chooser:
            picker.get_by_role("button", name="Upload").click()
        chooser.value.set_files(tmp_path / name)
        return picker

    run_all(page)
    picker = upload("Step 1", "旧留言.csv")
    picker.get_by_label("header=").select_option(label="True")
    expect(picker).to_contain_text("set label= to one of")
    picker.get_by_label("label=").select_option(label="1 (问题)")
    expect(picker).to_contain_text("Read 152 rows with 3 different labels")
    shown = saved_outputs(page, folder)  # the old results are gone, and the snapshot has the new choice
    assert "Trained" not in shown and "Run this cell again" in shown and "1 (问题)" in shown
    run_all(page)
    shown = saved_outputs(page, folder)
    assert "旧留言_TF-IDF.model" in shown and "sample.csv" not in shown and "Traceback" not in shown
    suspects = openpyxl.load_workbook(folder / "my_results/旧留言_to_check.xlsx").active
    assert labelled[suspects["A2"].value - 1][:2] == [suspects["B2"].value, suspects["C2"].value]

    expect(upload("Step 4", "huge.csv")).to_contain_text("huge.csv was not uploaded")
    expect(upload("Step 4", "bad.xlsx")).to_contain_text("bad.xlsx is damaged")
    before = sorted(folder.glob("my_results/*.xlsx"))
    choose(page, "Run", "Run Selected Cell and All Below")
    wait_until_idle(page)
    error = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    expect(error).to_have_text(
        "bad.xlsx is damaged, has a password or is not a workbook; save it again as .xlsx or .csv."
    )
    assert sorted(folder.glob("my_results/*.xlsx")) == before
    expect(upload("Step 4", "新留言.csv")).to_contain_text("Read 3 rows")

    choose(page, "Kernel", "Restart Kernel and Clear Outputs of All Cells…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    wait_until_idle(page)
    go_to(page, "Step 4")
    choose(page, "Run", "Run Selected Cell and All Below")
    wait_until_idle(page)
    shown = saved_outputs(page, folder)
    assert "新留言.csv. Model: my_results/旧留言_TF-IDF.model" in shown
    assert "Trained" not in shown and '"error"' not in shown and "widget-view" not in shown
    rows = list(openpyxl.load_workbook(folder / "my_results/新留言_labelled.xlsx").active.values)
    assert [[cell or "" for cell in row[:2]] for row in rows] == new
    assert [row[2] for row in rows] == ["predicted", "物流", None, "付款"]
