"""What was written against a release, or saved with one, still works. Each release has a folder here."""

import ast
import inspect
import io
import json
import os
import shutil
import subprocess
import tarfile
from functools import reduce
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import helpers
from attention_lessons.launch.copying import copy_lessons
from attention_lessons.launch.upgrading import fingerprint
from tests.notebooks.test_poking import LONG, shorten
from tools.lessons import ROOT, read
from tools.refresh import execute

HERE, LAST = Path(__file__).parent, "d7d029e"
MODELS = {
    f"{file.parent.name}/{name}": expected
    for file in sorted(HERE.glob("*/answers.json"))
    for name, expected in json.loads(file.read_bytes()).items()
}


def test_every_released_name_takes_its_released_arguments():
    for name, released in json.loads((HERE / LAST / "names.json").read_bytes()).items():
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
            if argument.arg != "max_length":  # texts are read whole; the changelog says so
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


@pytest.fixture(scope="module")
def learners_copy(tmp_path_factory):
    try:
        archive = subprocess.run(
            ["git", "archive", LAST, "notebooks"], cwd=ROOT, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        give_up = pytest.fail if os.environ.get("REQUIRE_HISTORY") == "1" else pytest.skip
        give_up(f"It needs git, and a clone whose history has {LAST}.")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / "notebooks"


def code(notebook):
    return [ast.dump(ast.parse(cell.source)) for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.slow
@pytest.mark.parametrize("number", ["A", *(f"{number:02}" for number in range(13))])
def test_a_released_lesson_runs_to_its_end(learners_copy, number):
    (path,) = learners_copy.glob(f"{number}_*")
    if code(notebook := read(path)) == code(read(ROOT / "notebooks" / path.name)):
        pytest.skip("The released lesson has the code of today's, which nbval runs.")
    if number == "12" and not os.environ.get("TEST_PRETRAINED"):
        pytest.skip("It downloads; set TEST_PRETRAINED=1.")
    if number in LONG:
        shorten(notebook, LONG[number])
    execute(notebook, path.parent)  # raises at an error, or at one of the lesson's own asserts
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]


def test_a_used_folder_of_the_release_loses_nothing_in_an_upgrade(learners_copy, tmp_path):
    for path in learners_copy.glob("*.ipynb"):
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
        place = (
            path if path.parent != tmp_path or path.stem == "02_padding" else tmp_path / "earlier" / path.name
        )
        assert place.read_bytes() == content, path.name
    assert b"keep(" in (tmp_path / "01_tokenization.ipynb").read_bytes()
    assert (tmp_path / "02_padding.new.ipynb").exists() and (tmp_path / "P_from_an_empty_file.ipynb").exists()
