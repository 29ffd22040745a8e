"""What a student is given: all that the lesson needs, and no answer, whatever the tags say."""

import ast
import re
import shutil
import zipfile

import nbclient
import nbformat
import pytest

from tests.tools.test_site import dead_links
from tools.lessons import FOLDERS, ROOT, lessons, read, tagged
from tools.site.markup import markdown


def squeezed(text):
    return re.sub(r"\s|#.*|mine\.", "", text)


def answers(edition):
    """Each function in a solution by its working lines, each folded answer, and the exit questions' rows."""
    for path in lessons(edition):
        for cell in read(path).cells:
            if tagged(cell, "answer"):
                yield [cell.source]
            for block in markdown(cell.source).select("pre") if tagged(cell, "solution") else []:
                for node in ast.walk(ast.parse(block.text)):
                    if isinstance(node, ast.FunctionDef):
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


@pytest.mark.parametrize("name", ["en/10_your_own_data", "zh/04_bilstm_attention_chinese", "zh/handouts"])
def test_a_zip_has_all_that_its_notebooks_link_to(built_site, tmp_path, name):
    shutil.unpack_archive(built_site[0] / f"{name}.zip", tmp_path)
    (folder,) = tmp_path.iterdir()
    assert (folder / "data" / "sample.csv").exists() and list(folder.glob("*.ipynb"))
    assert dead_links(folder) == []


@pytest.mark.slow
def test_a_handout_runs(built_site, tmp_path):
    shutil.unpack_archive(built_site[0] / "en/05_bigru_attention_english.zip", tmp_path)
    (path,) = tmp_path.rglob("*.ipynb")
    notebook = nbclient.execute(read(path), cwd=path.parent)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
