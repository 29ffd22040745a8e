"""A class can be given from a deck alone: no slide leans on a cell that the deck leaves out."""

import ast
import re

import pytest

from tools.lessons import ROOT, lessons, number, read, tagged

each_lesson = pytest.mark.parametrize("path", lessons("en"), ids=number)


def is_slide(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type") == "slide"


def made_by(tree):
    """The names that the cell leaves behind, but for imports."""
    names = set()
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.comprehension):
            names |= made_by(node)
    return names


def read_by(tree):
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)} | made_by(tree)
    return {node.id for node in names} - own - {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}


@each_lesson
def test_code_on_a_slide_uses_only_what_a_slide_has_made(path):
    unseen, leaning = {}, []
    for cell in [cell for cell in read(path).cells if cell.cell_type == "code"][1:]:  # the first sets up
        tree = ast.parse(cell.source)
        if is_slide(cell) and not tagged(cell, "slide-output-only"):
            leaning += [(cell.id, name, unseen[name]) for name in sorted(read_by(tree)) if unseen.get(name)]
        if not tagged(cell, "exercise") and not tagged(cell, "checks"):
            unseen |= dict.fromkeys(made_by(tree), None if is_slide(cell) else cell.id)
    assert leaning == []


@each_lesson
def test_a_term_that_the_slides_use_is_defined_on_one(path):
    rows = [line.split("|") for line in (ROOT / "docs/glossary.md").read_text("utf-8").splitlines()[6:]]
    terms = [term for row in rows if row[3].strip() == number(path) for term in row[1].strip().split(", ")]
    prose = [cell for cell in read(path).cells[1:] if cell.cell_type == "markdown"]
    shown = "\n".join(cell.source for cell in prose if is_slide(cell))
    leaning = []
    for term in (term for term in terms if re.search(rf"(?i)\b{term}s?\b", shown)):
        defining = [cell for cell in prose if re.search(rf"(?i)\*\*{term}s?\*\*", cell.source)]
        leaning += [(defining[0].id, term)] if defining and not any(map(is_slide, defining)) else []
    assert leaning == []


@each_lesson
def test_an_answer_on_a_slide_has_its_question_on_one(path):
    is_shown = {}
    for cell in read(path).cells:
        is_shown |= dict.fromkeys(cell.metadata.get("tags", []), is_slide(cell))
        for tag, needed in [("guess-answer", "guess"), ("solution", "task")]:
            assert not (is_slide(cell) and tagged(cell, tag)) or is_shown[needed], cell.id
