"""What a student is given: all that the lesson needs, and no answer, whatever the tags say."""

import ast
import base64
import re
import shutil
import zipfile

import nbformat
import pytest

from tests.lesson_code import exercises
from tests.notebooks.test_poking import LONG, shorten
from tests.tools.test_site import dead_links
from tools.lessons import FOLDERS, ROOT, lessons, named, number, read, tagged
from tools.refresh import execute
from tools.site.markup import markdown


def squeezed(text):
    return re.sub(r"\s|#.*|mine\.", "", text)


def answers(edition):
    """Each function in a solution by its working lines, each folded answer, and the exit questions' rows."""
    for path in lessons(edition):
        skeleton = ""
        for cell in read(path).cells:
            skeleton = squeezed(cell.source) if tagged(cell, "exercise") else skeleton
            if tagged(cell, "answer"):
                yield [cell.source]
            for block in markdown(cell.source).select("pre") if tagged(cell, "solution") else []:
                for node in ast.walk(ast.parse(block.text)):
                    if isinstance(node, ast.FunctionDef):
                        if (
                            node.name == "__init__"
                            and squeezed(ast.get_source_segment(block.text, node)) in skeleton
                        ):
                            continue  # the task gives these layers
                        body = node.body[bool(ast.get_docstring(node)) :]
                        yield [ast.get_source_segment(block.text, line) for line in body]
    guide = (ROOT / "docs" / ("" if edition == "en" else edition) / "teaching.md").read_text("utf-8")
    yield from ([line.split("|")[-3]] for line in guide.splitlines() if re.match(r"\| (\d\d|[A-Z]) \|", line))


def texts_in(archive):
    """Each cell with its outputs, and each other file of text."""
    for name in archive.namelist():
        if name.endswith(".ipynb"):
            for cell in nbformat.reads(archive.read(name).decode(), 4).cells:
                shown = [
                    o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.get("outputs", [])
                ]
                yield f"{name}: {cell.id}", squeezed("\n".join([cell.source, *shown]))
        elif not name.endswith(".png"):
            yield name, squeezed(archive.read(name).decode())


@pytest.mark.parametrize("edition", FOLDERS)
def test_no_zip_holds_an_answer(built_site, edition):
    sought = [[squeezed(line) for line in lines] for lines in answers(edition)]
    assert len(sought) > 90
    texts = {}
    for path in (built_site[0] / edition).glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            texts |= {text: name for name, text in texts_in(archive)}
    found = [
        (name, lines[-1]) for text, name in texts.items() for lines in sought if all(x in text for x in lines)
    ]
    assert found == []


@pytest.mark.parametrize("edition", FOLDERS)
def test_a_handout_keeps_every_task_hint_and_question(built_site, edition):
    for path in lessons(edition):
        handout = read(built_site[0] / edition / "handouts" / path.name)
        nbformat.validate(handout)
        ids = {cell.id for cell in handout.cells}
        dropped = [cell for cell in read(path).cells if cell.id not in ids]
        assert {cell.metadata.tags[0] for cell in dropped} <= {"solution", "answer", "take-away"}


@pytest.mark.parametrize("edition", FOLDERS)
def test_only_hints_and_what_a_guess_teaches_stay_folded(built_site, edition):
    for path in (built_site[0] / edition / "handouts").glob("*.ipynb"):
        folds = [cell for cell in read(path).cells if "<details" in cell.source]
        tags = {tag for cell in folds for tag in cell.metadata.get("tags", [])}
        assert tags <= {"hint", "guess-answer"}, path.name


def test_the_zip_of_all_has_all_that_its_notebooks_link_to(built_site, tmp_path):
    shutil.unpack_archive(built_site[0] / "zh/handouts.zip", tmp_path)
    (folder,) = tmp_path.iterdir()
    assert len(list(folder.glob("*.ipynb"))) == len(lessons("zh")) and (folder / "data/sample.csv").exists()
    assert dead_links(folder) == []


def test_each_lessons_handout_is_whole_and_brings_no_folder_of_its_own(built_site, tmp_path):
    for path in lessons("zh"):
        shutil.unpack_archive(built_site[0] / "zh" / f"{path.stem}.zip", folder := tmp_path / path.stem)
        data = ["data"] if number(path) == "10" else []
        assert sorted(file.name for file in folder.iterdir()) == [path.name, *data]
        nbformat.validate(handout := read(folder / path.name))
        assert dead_links(folder) == []
        whole = read(built_site[0] / "zh/handouts" / path.name)
        assert pictures(handout, folder) == pictures(whole, path.parent)


def pictures(notebook, folder):
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    sources = [image["src"] for c in prose for image in markdown(c.source, c.get("attachments"))("img")]
    return [
        base64.b64decode(src.partition(",")[2]) if src.startswith("data:") else (folder / src).read_bytes()
        for src in sources
    ]


def run_handout(site, lesson, folder, solved=False):
    """Unpack a lesson's handout into `folder` and run it where it lands. Returns what it shows."""
    (path,) = named([lesson])
    shutil.unpack_archive(site / "en" / f"{path.stem}.zip", folder)
    (path,) = folder.rglob(path.name)
    notebook, solutions = read(path), {(e.lesson, e.cell): e.solution for e in exercises().values()}
    for cell in (cell for cell in notebook.cells if solved and tagged(cell, "exercise")):
        cell.source = f"{solutions[lesson, cell.id]}\n{cell.source.splitlines()[-1]}"
    shorten(notebook, LONG.get(lesson, {}))
    execute(notebook, path.parent)
    return str([cell.get("outputs") for cell in notebook.cells])


def test_a_later_handout_runs_on_what_an_earlier_one_kept(built_site, tmp_path):
    run_handout(built_site[0], "01", tmp_path, solved=True)
    assert "your build_vocab, from lesson 01" in run_handout(built_site[0], "02", tmp_path)


@pytest.mark.repeat
def test_the_projects_handout_writes_no_solution_when_nothing_is_attempted(built_site, tmp_path):
    run_handout(built_site[0], "P", tmp_path)
    written = [squeezed(path.read_text("utf-8")) for path in tmp_path.rglob("*.py")]
    sought = [[squeezed(line) for line in lines] for lines in answers("en")]
    assert [lines[-1] for text in written for lines in sought if all(x in text for x in lines)] == []
