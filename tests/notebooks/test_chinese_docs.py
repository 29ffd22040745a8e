import re

import pytest

from tools import translate_docs
from tools.translate_docs import DOCS


def test_no_english_section_has_changed_since_it_was_translated():
    now = translate_docs.english()
    assert translate_docs.problems(now) == []
    now["files.md"] = translate_docs.fingerprints(
        (DOCS / "files.md").read_text("utf-8") + "One more sentence."
    )
    (problem,) = translate_docs.problems(now)
    assert "## Export" in problem


@pytest.mark.parametrize("name", ["teaching.md", "troubleshooting.md", "files.md"])
def test_the_chinese_page_has_the_same_sections_rows_and_decks(name):
    english, chinese = (
        re.findall(r"^## |^\||^```|\w+_class\.md|class_\d\.md", (folder / name).read_text("utf-8"), re.M)
        for folder in (DOCS, DOCS / "zh")
    )
    assert english == chinese
