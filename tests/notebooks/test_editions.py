"""The Chinese edition says the same things, and runs the same code, as the English one."""

import ast
import copy
import re

import pytest

from helpers.messages import CATALOGUE
from tools.lessons import FOLDERS, ROOT, lessons, named, number, read, tagged
from tools.translate import entries_for, problems, translated

CHINESE = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]")
each_lesson = pytest.mark.parametrize("lesson", lessons("en"), ids=number)


def same_code(english, chinese):
    """Equal syntax trees, except that a string with English words may have become a Chinese one."""
    if isinstance(english, ast.keyword) and english.arg == "edition":
        return (english.value.value, chinese.value.value) == ("en", "zh")
    if type(english) is not type(chinese):
        return False
    if isinstance(english, ast.JoinedStr):  # a translation may reorder the fields
        fields = [
            sorted(ast.dump(part) for part in node.values if isinstance(part, ast.FormattedValue))
            for node in (english, chinese)
        ]
        return fields[0] == fields[1]
    if (
        isinstance(english, ast.Constant)
        and isinstance(english.value, str)
        and english.value != chinese.value
    ):
        return bool(re.search("[A-Za-z]", english.value) and CHINESE.search(str(chinese.value)))
    if isinstance(english, ast.AST):
        return all(same_code(getattr(english, name), getattr(chinese, name)) for name in english._fields)
    if isinstance(english, list):
        return len(english) == len(chinese) and all(map(same_code, english, chinese))
    return english == chinese


def code_in(cell):
    blocks = (
        [cell.source] if cell.cell_type == "code" else re.findall("```python\n(.*?)```", cell.source, re.S)
    )
    return [ast.parse(block) for block in blocks]


def in_english(source):
    """A link to the Chinese edition of Dive into Deep Learning stands for the English one's."""
    source = re.sub(r"(?<=\.md)#[^)]*", "", source)  # the site's tests follow these sections
    return re.sub(r"https://(zh\.)?d2l\.ai/[^)]*", "d2l", source)


def pairs(lesson):
    return zip(read(lesson).cells, read(FOLDERS["zh"] / lesson.name).cells, strict=True)


@pytest.mark.parametrize(
    ("chinese", "same"),
    [
        ('f("损失", f"第{n}轮", "lstm", 3)  # 注释', True),
        ('f("loss", f"epoch {n}", "gru", 3)', False),
        ('f("loss", f"epoch {n}", "lstm", 4)', False),
        ('f("loss", f"第{n + 1}轮", "lstm", 3)', False),
        ('g("loss", f"epoch {n}", "lstm", 3)', False),
    ],
)
def test_the_comparison_allows_translation_and_nothing_else(chinese, same):
    assert same_code(ast.parse('f("loss", f"epoch {n}", "lstm", 3)'), ast.parse(chinese)) is same


def test_both_editions_have_the_same_files():
    for pattern in ("[0-9A-Z]*_*.ipynb", "images/*.png", "data/*.csv"):
        english, chinese = ({path.name for path in folder.glob(pattern)} for folder in FOLDERS.values())
        assert english and english == chinese


@each_lesson
def test_code_is_the_same_in_cells_and_solutions(lesson):
    assert [en.id for en, zh in pairs(lesson) if not same_code(code_in(en), code_in(zh))] == []


@each_lesson
def test_no_english_cell_has_changed_since_it_was_translated(lesson):
    found = problems(read(lesson), entries_for(lesson))
    assert not found, "\n".join(found)


def test_a_changed_english_cell_is_named():
    lesson = lessons("en")[3]
    english = copy.deepcopy(read(lesson))
    english.cells[2].source += " One more sentence."
    (problem,) = problems(english, entries_for(lesson))
    assert english.cells[2].id in problem and "has changed" in problem


@each_lesson
def test_the_chinese_notebook_is_built_from_its_translation(lesson):
    built, stored = translated(read(lesson), entries_for(lesson)), read(FOLDERS["zh"] / lesson.name)
    assert [(c.id, c.source, c.metadata) for c in built.cells] == [
        (c.id, c.source, c.metadata) for c in stored.cells
    ]


@each_lesson
def test_prose_comments_and_links_are_all_carried_over(lesson):
    for english, chinese in pairs(lesson):
        if english.cell_type == "markdown":
            assert CHINESE.search(chinese.source), chinese.id
            for pattern in (r"\]\((?:\.\./|docs/|zh/)*([^)]+)\)", r"\$\$.*?\$\$"):
                assert sorted(re.findall(pattern, in_english(english.source))) == sorted(
                    re.findall(pattern, in_english(chinese.source))
                )
        for comment in re.findall(r"  # (.*)", chinese.source):
            words = re.findall(r"\b[a-z]{2,}\b", re.sub(r"\[.*?\]", "", comment))  # shapes stay as they are
            assert CHINESE.search(comment) or len(words) < 2, (chinese.id, comment)


@pytest.mark.parametrize(("edition", "column", "comma"), [("en", 0, ", "), ("zh", 1, "、")])
def test_each_term_of_the_glossary_is_in_its_lesson(edition, column, comma):
    lines = (ROOT / "docs/glossary.md").read_text("utf-8").splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")][2:]
    texts = {number(path): "".join(cell.source for cell in read(path).cells) for path in lessons(edition)}
    terms = [(term, row[2]) for row in rows for term in row[column].split(comma)]
    assert [term for term, lesson in terms if term.lower() not in texts[lesson].lower()] == []


def test_every_message_is_in_both_editions_with_the_same_fields():
    import attention_lessons  # noqa: F401 (it adds its messages)

    def fields(text):
        return set(re.findall(r"\{(\w*)", text))

    for name in CATALOGUE.keys() - {"picture", "site"}:
        for key, texts in CATALOGUE[name].items():
            assert fields(texts["en"]) == fields(texts["zh"]) and CHINESE.search(texts["zh"]), (name, key)
    assert all(fields(texts["en"]) == fields(texts["zh"]) for texts in CATALOGUE["site"].values())


@pytest.mark.parametrize("lesson", named(["P", "Q", "06", "07", "08", "09", "11"]), ids=number)
def test_a_long_lesson_stores_the_same_numbers_in_both_editions(lesson):
    def numbers(cell):
        shown = [output.get("text") or output.data.get("text/html", "") for output in cell.get("outputs", [])]
        differs = tagged(cell, "timing") or tagged(cell, "own-example")
        return [] if differs else sorted(re.findall(r"≈([-+−]?\d+(?:\.\d+)?)", "".join(shown)))

    assert any(map(numbers, read(lesson).cells))
    assert [en.id for en, zh in pairs(lesson) if numbers(en) != numbers(zh)] == []
