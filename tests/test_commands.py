"""`start.py`, and the `attention-lessons` command."""

import re
import subprocess

import pytest

import start
from helpers import _command
from tools.lessons import lessons, read


@pytest.fixture
def installer(tmp_path, monkeypatch):
    """`start.install` in an empty folder. Records what it would run; `status` is what pip returns."""

    class Recorder(list):
        status = 0

        def __call__(self, command, **_):
            self.append(command[2])
            start.VENV.mkdir(exist_ok=True)
            start.PYTHON.touch()
            return self.status if command[2] == "pip" else 0

    for name, path in {"ROOT": "", "VENV": ".venv", "PYTHON": ".venv/python", "STAMP": ".venv/stamp"}.items():
        monkeypatch.setattr(start, name, tmp_path / path)
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).write_text("one")
    monkeypatch.setattr(subprocess, "call", recorder := Recorder())
    return recorder


def test_it_installs_again_only_after_a_change_or_a_move(installer, tmp_path, monkeypatch):
    start.install()
    start.install()
    assert installer == ["venv", "pip"]
    (tmp_path / "requirements.txt").write_text("two")
    start.install()
    assert installer.count("pip") == 2
    (moved := tmp_path / "moved").mkdir()
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).rename(moved / name)
    monkeypatch.setattr(start, "ROOT", moved)
    start.install()
    assert installer.count("pip") == 3


def test_an_unfinished_install_is_taken_up_again(installer):
    installer.status = 1
    with pytest.raises(SystemExit, match="did not finish"):
        start.install()
    installer.status = 0
    start.install()
    assert installer.count("pip") == 2


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_only_linux_is_told_of_the_cpu_build(installer, monkeypatch, capsys, platform):
    monkeypatch.setattr(start.sys, "platform", platform)
    monkeypatch.delenv("PIP_EXTRA_INDEX_URL", raising=False)
    start.install()
    assert ("whl/cpu" in capsys.readouterr().out) == (platform == "linux")


def test_further_arguments_are_passed_on():
    assert start.command(["test", "--all", "tests"])[-2:] == ["--all", "tests"]
    assert start.command(["site", "--out", "x"]) == ["tools.site", "--out", "x"]
    assert start.command(["--edition", "zh", "--port", "9"]) == [
        "tools.lab",
        "--edition",
        "zh",
        "--port",
        "9",
    ]


@pytest.mark.parametrize("edition", ["en", "zh"])
def test_a_copy_has_every_lesson_and_all_that_it_links_to(tmp_path, edition):
    folder = tmp_path / "我的 课"
    _command.main([str(folder), "--edition", edition, "--no-open"])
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
    _command.main([str(tmp_path), "--no-open"])
    (tmp_path / "02_padding.ipynb").write_text("my answers")
    (tmp_path / "01_tokenization.ipynb").unlink()
    capsys.readouterr()
    _command.main([str(tmp_path), "--no-open"])
    kept, copied = capsys.readouterr().out.splitlines()
    assert kept.startswith("Kept your 02_padding.ipynb") and copied.startswith("Copied 1 new")
    assert (tmp_path / "02_padding.ipynb").read_text() == "my answers"
    assert (tmp_path / "01_tokenization.ipynb").exists()


def test_it_opens_the_first_lesson_with_further_options(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.main", (calls := []).append)
    _command.main(["--port=8890"])
    first = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
    assert calls == [[first, *_command._font_options(), "--port=8890"]]
    assert _command.Path.cwd() == (tmp_path / "attention-lessons-en").resolve()


def test_a_file_in_the_way_and_a_stray_argument_are_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Could not write the lessons"):
        _command.main([str(tmp_path / "file"), "--no-open"])
    with pytest.raises(SystemExit):
        _command.main([str(tmp_path / "my"), "folder"])
    assert "unrecognized arguments: folder" in capsys.readouterr().err
