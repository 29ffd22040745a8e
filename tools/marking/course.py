"""The teacher's notebook: what it gives marks for, the files that it needs, and the student's copy of it."""

import copy
import re
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode, ValidationError
from nbgrader import preprocessors as steps

from attention_lessons.launch.copying import folder_of
from helpers.messages import say

from .. import translate
from ..lessons import ROOT, read

SOURCE = ROOT / "assignment" / "source" / "assignment.ipynb"
FIRST_VERSION, ATTENTION = SOURCE.with_stem("first_version"), SOURCE.with_stem("attention")
ASSIGNMENTS = [[SOURCE, FIRST_VERSION], [ATTENTION]]  # each with all the versions that are marked
CURRENT = [versions[0] for versions in ASSIGNMENTS]
STUB = "raise NotImplementedError()"


class Item(NamedTuple):
    name: str
    points: float
    is_written: bool  # the teacher marks it, and no test


def about(cell: NotebookNode) -> dict:
    return cell.metadata.get("nbgrader", {})


def name_of(cell: NotebookNode) -> str:
    return about(cell).get("grade_id", "")


def is_test(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(about(cell).get("grade")) and not about(cell).get("solution")


def items(notebook: NotebookNode) -> list[Item]:
    cells = (cell for cell in notebook.cells if about(cell).get("points"))
    graded = (cell for cell in cells if about(cell).get("grade") or about(cell).get("task"))
    return [Item(name_of(cell), about(cell)["points"], not is_test(cell)) for cell in graded]


def master(edition: str, source: Path = SOURCE) -> NotebookNode:
    """The notebook with solutions and hidden tests. A teacher's own is taken in the language that it has."""
    if not source.is_file():
        raise ValueError(say("grade.no_source", path=source))
    notebook = read(source)
    if (language := notebook.metadata.get("kernelspec", {}).get("language", "python")).lower() != "python":
        raise ValueError(say("grade.language", language=language))
    if any(re.search(r"^\s*###.*AUTOTEST", cell.source, re.M) for cell in notebook.cells):
        raise ValueError(say("grade.autotest"))
    if not items(notebook):
        raise ValueError(say("grade.no_points", name=source.name))
    if edition == "en" or source.resolve() not in CURRENT:
        return notebook
    if found := translate.problems(notebook, translate.entries_for(source)):
        raise ValueError("\n".join(found))
    return translate.translated(notebook, translate.entries_for(source))


def copy_of(source: Path, edition: str) -> Path:
    """Where the students' copy of one of the course's assignments is."""
    return folder_of(edition, SOURCE.parents[1]) / source.name


def released(notebook: NotebookNode) -> NotebookNode:
    """The student's copy, with the same cells in the same order."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata.pop("look_for", None)
    clear = steps.ClearSolutions(code_stub={"python": STUB}, text_stub=say("grade.your_answer"))
    rest = [steps.ClearOutput(), steps.ClearHiddenTests(), steps.ClearMarkScheme(), steps.ComputeChecksums()]
    try:
        for step in [steps.CheckCellMetadata(), steps.LockCells(), clear, *rest]:
            notebook, _ = step.preprocess(notebook, {})
    except (RuntimeError, ValidationError) as error:
        raise ValueError(say("grade.not_nbgrader", error=error.__context__ or error)) from error
    return notebook


def data_files(source: Path, notebook: NotebookNode, submissions: Path) -> list[Path]:
    """What lies beside the source and is small, or is named by its code. That folder may hold much else."""
    beside = [path for path in sorted(source.resolve().parent.iterdir()) if not path.name.startswith(".")]
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    code += [path.read_text("utf-8", "replace") for path in beside if path.suffix == ".py"]
    return [
        path
        for path in beside
        if path.suffix != ".ipynb"
        and not (submissions.is_relative_to(path) or path.is_relative_to(submissions.with_suffix("")))
        and (any(path.stem in text for text in code) or (path.is_file() and path.stat().st_size < 5e6))
    ]
