"""The `attention-lessons` command."""

import re
import sys
from pathlib import Path

import pytest

from attention_lessons.launch import command
from tools.lessons import lessons, read


@pytest.mark.parametrize("edition", ["en", "zh"])
def test_a_copy_has_every_lesson_and_all_that_it_links_to(tmp_path, edition):
    folder = tmp_path / "我的 课"
    command.main([str(folder), "--edition", edition, "--no-open"])
    for lesson in lessons(edition):
        cells = read(folder / lesson.name).cells
        assert [c.get("outputs") for c in cells] == [c.get("outputs") for c in read(lesson).cells]
        for cell in cells:
            targets = (
                re.findall(r"\]\((?!https:)([^)#]+)", cell.source) if cell.cell_type == "markdown" else []
            )
            assert all((folder / target).exists() for target in targets), targets
    assert (folder / "data" / "sample.csv").exists()


def test_a_learners_work_is_kept_and_named(tmp_path, capsys):
    command.main([str(tmp_path), "--no-open"])
    (tmp_path / "02_padding.ipynb").write_text("my answers")
    (tmp_path / "01_tokenization.ipynb").unlink()
    capsys.readouterr()
    command.main([str(tmp_path), "--no-open"])
    kept, copied = capsys.readouterr().out.splitlines()
    assert kept.startswith("Kept your 02_padding.ipynb") and copied.startswith("Copied 1 new")
    assert (tmp_path / "02_padding.ipynb").read_text() == "my answers"
    assert (tmp_path / "01_tokenization.ipynb").exists()


def test_it_opens_the_first_lesson_with_further_options(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.main", (calls := []).append)
    command.main(["--port=8890"])
    first = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
    font = ["--LabApp.custom_css=True"] if sys.platform == "linux" else []
    assert calls == [[first, *font, "--port=8890"]]
    assert Path.cwd() == (tmp_path / "attention-lessons-en").resolve()


def test_a_file_in_the_way_and_a_stray_argument_are_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Could not write the lessons"):
        command.main([str(tmp_path / "file"), "--no-open"])
    with pytest.raises(SystemExit):
        command.main([str(tmp_path / "my"), "folder"])
    assert "unrecognized arguments: folder" in capsys.readouterr().err
