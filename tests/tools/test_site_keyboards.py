"""The pinyin keyboards of lesson 03, in a browser with no kernel."""

import random

import pytest
from bs4 import BeautifulSoup

from attention_lessons.keyboards.marks import SENTENCES
from attention_lessons.keyboards.race import race
from attention_lessons.keyboards.stored import stored_keyboards
from tests.tools.test_site_live import show

pytestmark = pytest.mark.slow


def test_the_browser_writes_and_marks_what_the_notebook_does(tab, built_site):
    widget, chooser = show(tab, built_site[0], "03", "race"), random.Random(0)
    sounds = [own[0] for own in stored_keyboards().sounds.values()][:300]
    drawn = [" ".join(chooser.sample(sounds, count)) for count in (1, 2, 3, 5, 8, 13)]
    odd = ["", "你好", "a" * 81, "Nǐ hǎo, lǜ!", "<img/src=x>"]
    for typed in [*(pinyin for _, pinyin in SENTENCES.values()), *drawn, *odd]:
        widget.get_by_label("Pinyin").fill(typed)
        assert widget.locator(".race").text_content() == BeautifulSoup(race(typed).html, "html.parser").text
    widget.get_by_role("button", name="16 characters").click()
    assert widget.get_by_label("Pinyin").input_value() == SENTENCES["longest"][1] and tab.errors == []
