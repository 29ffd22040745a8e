"""What was written against a release, or saved with one, still works. Each release has a folder here."""

import ast
import inspect
import io
import json
import os
import shutil
import tarfile
from functools import reduce

import pytest
from numpy.testing import assert_allclose

import helpers
from attention_lessons.checks import kept
from attention_lessons.launch.copying import copy_lessons
from attention_lessons.launch.upgrading import fingerprint
from tests.notebooks.test_poking import SHORT, shorten
from tests.released.history import HERE, git
from tools.lessons import ROOT, lessons, read
from tools.refresh import execute

LAST = "81098e0"
NEW_DEFAULTS = {"max_length", "language"}  # the changelog has them
# Every lesson of the last release. Of the one before, the core and lesson 10.
LESSONS = [(LAST, number) for number in ["A", "B", "P", *(f"{number:02}" for number in range(13))]]
LESSONS += [("d7d029e", number) for number in ["A", "01", "02", "03", "04", "05", "10"]]
IN_CI = [(LAST, number) for number in ["03", "04", "10"]]
MODELS = {
    f"{file.parent.name}/{name}": expected
    for file in sorted(HERE.glob("*/answers.json"))
    for name, expected in json.loads(file.read_bytes()).items()
}


@pytest.mark.parametrize("file", sorted(HERE.glob("*/names.json")), ids=lambda file: file.parent.name)
def test_every_documented_name_takes_its_released_arguments(file):
    """A release's file has the names and arguments that its docs added."""
    for name, released in json.loads(file.read_bytes()).items():
        found = reduce(getattr, name.split("."), helpers)
        if released is None:
            continue
        then, now = ast.parse(f"def _{released}: ...").body[0].args, inspect.signature(found)
        places = [argument.arg for argument in then.posonlyargs + then.args]
        keywords = [argument.arg for argument in then.args + then.kwonlyargs]
        now.bind(*places[: len(then.posonlyargs)], **dict.fromkeys(keywords))
        assert list(now.bind_partial(*places).arguments) == places, name
        defaults = [*zip(then.args[::-1], then.defaults[::-1], strict=False)]
        for argument, default in [*defaults, *zip(then.kwonlyargs, then.kw_defaults, strict=True)]:
            if argument.arg not in NEW_DEFAULTS:
                assert repr(now.parameters[argument.arg].default) == ast.unparse(default), (
                    name,
                    argument.arg,
                )


@pytest.mark.filterwarnings("ignore::helpers.LanguageWarning")  # all models get the same texts
@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_gives_the_same_predictions_and_can_be_saved_again(tmp_path, monkeypatch, name):
    monkeypatch.chdir((HERE / name).parent)  # where its encoder is
    old, expected = helpers.load_model(HERE / f"{name}.model"), MODELS[name]
    old.save(tmp_path / "again")
    for model in (old, type(old).load(tmp_path / "again")):
        texts, probabilities = zip(*expected["probabilities"].items(), strict=True)
        assert (
            model.get_params().items() >= expected["settings"].items()
            and model.classes_.tolist() == expected["classes"]
        )
        assert_allclose(model.predict_proba(texts), probabilities, atol=1e-5)
        assert "labels" not in expected or model.predict(texts).tolist() == expected["labels"]


@pytest.mark.slow
def test_every_piece_that_the_last_release_kept_is_still_the_learners(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "FOLDER", shutil.copytree(HERE / LAST / "my_work", tmp_path / "my_work"))
    before = {path: path.read_bytes() for path in kept.FOLDER.glob("*.py")}
    names = {path.stem for path in before} - {"classify"}
    assert len(names) > 15
    for name in sorted(names):
        piece = getattr(helpers.mine, name)
        assert helpers.check(piece).status == "passed", name
        assert f"your {name}, from" in helpers.whose(piece).html, name
    assert {path: path.read_bytes() for path in before} == before


def learners_copy(release, folder):
    with tarfile.open(fileobj=io.BytesIO(git("archive", release, "notebooks"))) as files:
        files.extractall(folder, filter="data")
    return folder / "notebooks"


def code(notebook):
    return [ast.dump(ast.parse(cell.source)) for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "number"),
    [pytest.param(*each, marks=[pytest.mark.repeat] * (each not in IN_CI)) for each in LESSONS],
)
def test_a_released_lesson_runs_to_its_end(tmp_path, release, number):
    (path,) = learners_copy(release, tmp_path).glob(f"{number}_*")
    if code(notebook := read(path)) == code(read(ROOT / "notebooks" / path.name)):
        pytest.skip("The released lesson has the code of today's, which nbval runs.")
    if number == "12" and not os.environ.get("TEST_PRETRAINED"):
        pytest.skip("It downloads; set TEST_PRETRAINED=1.")
    if number in SHORT:
        shorten(notebook, SHORT[number])
    execute(notebook, path.parent)  # raises at an error, or at one of the lesson's own asserts
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]


@pytest.mark.parametrize("release", ["d7d029e", LAST])
def test_a_used_folder_of_a_release_loses_nothing_in_an_upgrade(tmp_path, tmp_path_factory, release):
    for path in learners_copy(release, tmp_path_factory.mktemp("released")).glob("*.ipynb"):
        shutil.copy(path, tmp_path)
    record = {path.name: fingerprint(path.name, path.read_bytes()) for path in tmp_path.glob("*.ipynb")}
    (tmp_path / ".attention-lessons.json").write_text(json.dumps(record))
    for name, old, new in [
        ("01_tokenization", '"execution_count": 1,', '"execution_count": 99,'),
        ("02_padding", "raise NotImplementedError", "return 1"),
    ]:
        path = tmp_path / f"{name}.ipynb"
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    for name in ("my_results/choices.txt", "my_results/a.model", "my_work/attend.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    before = {path: path.read_bytes() for path in tmp_path.rglob("[!.]*.*")}
    copy_lessons(tmp_path, "en")
    for path, content in before.items():
        assert content in [p.read_bytes() for p in (path, tmp_path / "earlier" / path.name) if p.exists()], (
            path
        )
    assert b"return 1" in (tmp_path / "02_padding.ipynb").read_bytes()
    assert (tmp_path / "my_work" / "attend.py").exists()
    for lesson in lessons("en"):
        new = tmp_path / f"{lesson.stem}.new.ipynb"
        is_current = code(read(new if new.exists() else tmp_path / lesson.name)) == code(read(lesson))
        assert is_current or (release, lesson.stem) == (LAST, "02_padding"), lesson.name  # no new version
