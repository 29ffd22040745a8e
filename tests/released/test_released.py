"""What was written against a release, or saved with one, still works. Each release has a folder here."""

import ast
import inspect
import io
import json
import os
import subprocess
import tarfile
from functools import reduce
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import helpers
from tests.lesson_code import with_changes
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
    for cell in notebook.cells:
        if cell.cell_type == "code" and number in SHORTER:
            cell.source = with_changes(cell.source, SHORTER[number])
    execute(notebook, path.parent)  # raises at an error, or at one of the lesson's own asserts
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
