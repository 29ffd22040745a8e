"""The shape that every lesson keeps to, in both editions."""

import ast
import re
from itertools import pairwise

import pytest

from tests.lesson_code import cells_of, code_of, exercises
from tools.lessons import lessons, number, tagged

LESSONS = [number(path) for path in lessons("en")]
each_lesson = pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson != "00"])
BUILT = {
    "01": ["tokenize_english", "build_vocab", "encode"],
    "B": ["rnn_step", "lstm_step"],
    "02": ["pad", "make_mask"],
    "03": ["attend"],
    "04": ["BiLSTMAttention", "train"],
    "05": ["BiGRUAttention"],
    "P": ["train_classifier"],
    "Q": ["Decoder", "greedy_decode"],
    "09": ["scaled_attention", "SelfAttention"],
    "11": ["MultiHeadAttention", "layer_norm", "TransformerBlock", "causal_mask"],
    "12": ["count_pairs", "merge", "QueryPooling"],
}


def nodes(cell):
    return list(ast.walk(ast.parse(cell.source)))


def is_claim(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("claim", "assert_close"))


@pytest.mark.parametrize("lesson", BUILT)
def test_the_learner_writes_the_central_pieces_before_any_cell_shows_them(lesson):
    cells = cells_of(lesson)
    builds = [name for name, found in exercises().items() if found.lesson == lesson and found.is_build]
    assert builds == BUILT[lesson]
    for name in builds:
        (place,) = [
            i
            for i, cell in enumerate(cells)
            if cell.cell_type == "code" and re.search(rf"(def |class |keep\W+){name}\b", cell.source)
        ]
        assert re.search(rf'\nkeep\("?{name}"?\)$', cells[place].source)
        assert cells[place + 1].source.count("<details>") >= 2, "hints come in steps"


@each_lesson
def test_a_lesson_states_its_time_and_ends_with_questions_and_sources(lesson):
    cells = cells_of(lesson)
    minutes = int(re.search(r"Allow (\d+) minutes", cells[0].source)[1])
    assert minutes <= 60 or any("a good place for a break" in cell.source for cell in cells)
    assert minutes >= 25 + sum(found.minutes for found in exercises().values() if found.lesson == lesson)
    answers = [after for cell, after in pairwise(cells) if tagged(cell, "question")]
    assert 2 <= len(answers) <= 3 and all(answer.source.startswith("<details>") for answer in answers)
    (sources,) = [cell for cell in cells if tagged(cell, "sources")]
    assert 2 <= sources.source.count("](https://") <= 3


@each_lesson
def test_no_assert_or_claim_gives_a_guess_away(lesson):
    cells = cells_of(lesson)
    for place, cell in enumerate(cells):
        assert tagged(cell, "guess") == ("**Guess first.**" in cell.source), cell.id
        if tagged(cell, "guess"):
            following = next(later for later in cells[place:] if later.cell_type == "code")
            assert not any(isinstance(node, ast.Assert) or is_claim(node) for node in nodes(following)), (
                cell.id
            )


@each_lesson
def test_each_guess_has_its_answer(lesson):
    marked = [cell for cell in cells_of(lesson) if tagged(cell, "guess") or tagged(cell, "guess-answer")]
    assert [tagged(cell, "guess") for cell in marked] == [True, False] * (len(marked) // 2)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_assert_says_what_it_guards_and_no_default_holds_on_to_a_model(lesson):
    for cell in code_of(lesson):
        for node in nodes(cell):
            assert not isinstance(node, ast.Assert) or node.msg, cell.id
            if isinstance(node, ast.arguments):
                assert all(isinstance(default, ast.Constant) for default in node.defaults), cell.id


@pytest.mark.parametrize("lesson", LESSONS)
def test_chinese_is_never_in_italics(lesson):
    for cell in cells_of(lesson, "zh"):
        if cell.cell_type == "markdown":
            prose = re.sub(r"```.*?```|`.*?`|\$.*?\$|\*\*", "", cell.source, flags=re.S)
            assert not [words for words in re.findall(r"\*(.+?)\*", prose) if re.search("[一-鿿]", words)], (
                cell.id
            )


@pytest.mark.parametrize("edition", ["en", "zh"])
@each_lesson
def test_a_guess_has_its_answer_folded_and_the_tests_are_out_of_sight(lesson, edition):
    for cell in cells_of(lesson, edition):
        if tagged(cell, "guess-answer"):
            assert cell.source.startswith("<details>") and cell.source.endswith("</details>"), cell.id
        is_collapsed = tagged(cell, "checks") or tagged(cell, "collapsed")
        assert cell.metadata.get("jupyter", {}).get("source_hidden", False) == is_collapsed, cell.id
        if cell.cell_type == "code" and not is_collapsed:
            assert not re.search(r"^(helpers\.)?claim\(|noqa", cell.source, re.M), cell.id


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_lesson_rebinds_a_name_that_the_learner_defines(lesson):
    own = {name for name, found in exercises().items() if found.lesson == lesson}
    for cell in (cell for cell in code_of(lesson) if not tagged(cell, "exercise")):
        stored = {n.id for n in nodes(cell) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        named = {n.name for n in nodes(cell) if isinstance(n, ast.FunctionDef | ast.ClassDef | ast.alias)}
        assert not own & (stored | named), cell.id


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_links_to_the_glossary(lesson):
    assert any("docs/glossary.md" in cell.source for cell in cells_of(lesson))
