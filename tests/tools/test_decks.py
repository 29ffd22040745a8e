"""Reading a deck's file, and the shape of the course's own decks. test_decks_browser.py presents them."""

import math
import re
import sys
import tomllib
from functools import cache

import pytest
from bs4 import BeautifulSoup

from tools.lessons import ROOT, lessons, named, number, read, tagged
from tools.site.__main__ import main
from tools.site.build import build
from tools.site.documents import read_lesson
from tools.site.exhibits import BadDeck, Exhibits
from tools.site.links import Links

# Not whatever lies in decks/, since a teacher's own deck need not keep to our rules.
DECKS = ["one_class", *(f"class_{n}" for n in range(1, 8))]
each_deck = pytest.mark.parametrize("name", DECKS)


def parse(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def text_of(name, folder=""):
    return (ROOT / "decks" / folder / f"{name}.md").read_text("utf-8")


@cache
def minutes_of(lesson):
    return int(re.search(r"Allow (\d+) minutes", read(named([lesson])[0]).cells[0].source)[1])


@pytest.mark.slow
def test_a_deck_shows_what_it_names_and_its_lesson_links_to_it(small):
    first, figure, picture, formula, guess = parse(small / "en/first.slides.html").select("section")
    assert (first.h1.text, first.select_one(".content").text.strip()) == ("One", "Why?")
    assert first.aside.text.split("\n")[1:3] == ["1 min: from minute 0 to 1 of 8.5.", "Say hello."]
    assert figure.img["alt"] == '"A"' and "draw()" not in figure.text
    assert (picture.img["src"], picture.img["alt"]) == ("images/a%20b.png", "a")
    assert "from minute 3.5 to 6.5" in picture.aside.text
    assert formula.select_one(".content").text == r"\frac{1}{2}"
    assert "live()" in guess.text and guess.select_one(".fragment").text == "from $5 to $6"
    links = [parse(small / f"en/{name}.html").select('a[href*="slides"]') for name in ("01_one", "02_two")]
    assert [[a["href"] for a in found] for found in links] == [["first.slides.html"], []]


def test_a_teachers_own_deck_is_found_with_its_own_picture_and_code(small_course, tmp_path):
    decks = tmp_path / "decks"
    (decks / "images").mkdir()
    (decks / "images" / "room.png").write_bytes(b"mine")
    text = "\ufeff\n# 1 < 2\n![Our room](images/room.png)\n\n```python\n# a comment\n@cache\n```\n@then So.\n"
    (decks / "week 1.md").write_text(text, "utf-8", newline="\r\n")
    assert build(tmp_path / "site", *small_course) == []
    (slide,) = parse(tmp_path / "site/en/week 1.slides.html").select("section")
    assert slide.h1.text == "1 < 2" and slide.pre.text.strip() == "# a comment\n@cache"
    assert (tmp_path / "site/en" / slide.img["src"]).read_bytes() == b"mine"
    assert slide.select_one(".fragment").text.strip() == "So."
    assert "1 < 2" in parse(tmp_path / "site/en/index.html").select_one("#decks + ul").text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("@show gone.png", 'no lesson has the picture "gone.png"'),
        ("@show 01 gone", 'lesson 01 has no cell "gone"'),
        ("@show 99 plot", 'there is no lesson "99"'),
        ("@lessons 01 99", 'there is no lesson "99"'),
        ("@show 01 plot 2", '"01 plot 2" names no output'),
        ("@formula 01 midway", '"01 midway" names no formula'),
        ("@code 01 midway", '"01 midway" names no code'),
        ("@show 01 solution", '"01 solution" is the solution of homework'),
        ("@press Go", 'no widget above this line has "Go"'),
        ("@shwo 01 plot", "there is no command @shwo"),
    ],
)
def test_a_bad_name_stops_the_build_with_its_file_and_slide(small_course, tmp_path, line, said):
    (tmp_path / "decks" / "mine.md").write_text(f"# Mine\n\n## Second [2 min]\n{line}\n")
    with pytest.raises(BadDeck, match=re.escape(f'mine.md, slide 2 ("Second"): {said}')):
        build(tmp_path / "site", *small_course)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("content", "said"), [(b"", "must begin"), ("# 课".encode("gbk"), "is not in UTF-8")]
)
def test_the_command_names_a_file_that_is_no_deck(small_course, tmp_path, monkeypatch, content, said):
    (tmp_path / "decks" / "mine.md").write_bytes(content)
    monkeypatch.setattr("tools.site.__main__.build", lambda out: build(out, *small_course))
    monkeypatch.setattr(sys, "argv", ["site", "--out", str(tmp_path / "site")])
    with pytest.raises(SystemExit, match=f"mine.md {said}"):
        main()


def test_a_worked_control_a_whole_program_and_a_setting_that_a_widget_lacks_are_refused():
    paths = named(["04", "06", "07"])
    links = Links({path: path.name for path in paths}, [])
    exhibits = Exhibits([read_lesson(path, links, "en") for path in paths], "en")
    program = next(c.id for c in read(paths[0]).cells if tagged(c, "take-away") and c.cell_type == "code")
    for show, name in [(exhibits.show, "07 control-answer"), (exhibits.code, f"04 {program}")]:
        with pytest.raises(BadDeck, match="is the solution"):
            show(name)
    exhibits.show("06 571d360b")
    assert exhibits.pressed("no mask; seed = 9")
    with pytest.raises(BadDeck, match='"seed = 10"'):
        exhibits.pressed("no mask; seed = 10")


@each_deck
def test_the_chinese_deck_has_the_same_slides_minutes_and_names(name):
    shape = r"^#+ |\[[\d.]+ |^@(?:show|code|formula|homework|lessons).*|^@\w+|^>"
    assert re.findall(shape, text_of(name), re.M) == re.findall(shape, text_of(name, "zh"), re.M)


@each_deck
def test_a_deck_fills_its_class_and_often_asks_the_room(name):
    slides = re.split(r"^(?=##? )", text_of(name), flags=re.M)[1:]
    minutes = [float(re.search(r"\[([\d.]+) min\]\n", slide)[1]) for slide in slides]
    assert len(slides) <= 40 and sum(minutes) == 90
    assert all("\n> " in slide for slide in slides)
    assert "?" in slides[0] and slides[-2].startswith("## Exit") and "@homework" in slides[-1]
    assert sum("@show" in slide for slide in slides) > len(slides) / 2
    listening = 0
    for slide, length in zip(slides, minutes, strict=True):
        asks = re.match(r"## (Guess|Task|Exit)", slide)
        listening = 0 if asks else listening + length
        assert listening <= 15, slide
        assert not asks or "Likely wrong" in slide, slide


@each_deck
def test_a_teacher_who_runs_late_is_told_ten_minutes_to_skip(name):
    skipped = []
    for folder, words in [
        ("", "> If you run late, skip this slide."),
        ("zh", "> 时间不够时，可以跳过这一页。"),
    ]:
        slides = re.split(r"^(?=##? )", text_of(name, folder), flags=re.M)[1:]
        skipped.append(
            {n: float(re.search(r"\[([\d.]+) ", s)[1]) for n, s in enumerate(slides) if words in s}
        )
    assert skipped[0] == skipped[1] and sum(skipped[0].values()) >= 10


@pytest.mark.parametrize("guide", ["docs/teaching.md", "docs/zh/teaching.md"])
def test_the_guide_has_each_decks_homework_and_the_hours_that_its_lessons_ask_for(guide):
    rows = [line.split("|") for line in (ROOT / guide).read_text("utf-8").splitlines() if "/decks/" in line]
    rows = [row for row in rows if len(row) == 7]
    assert len(rows) == 7 + 4 + 1
    for _, _, deck, _, homework, hours, _ in rows:
        set_in_deck = re.search(r"^@homework (.*)", text_of(re.search(r"(\w+)\.md", deck)[1]), re.M)[
            1
        ].split()
        assert re.findall(r"\[(\w\w?)\]", homework) == set_in_deck
        assert float(hours.split()[0]) == math.ceil(sum(map(minutes_of, set_in_deck)) / 30) / 2


def test_every_lesson_belongs_to_one_class_and_lesson_10_is_nobodys_homework():
    texts = "\n".join(map(text_of, DECKS))
    taught = " ".join(re.findall(r"^@lessons (.*)", texts, re.M)).split()
    assert sorted(taught) == sorted(map(number, lessons("en")))
    assert not re.search(r"^@homework.* 10\b", texts, re.M)


@pytest.mark.parametrize("guide", ["docs/teaching.md", "docs/zh/teaching.md"])
def test_the_guide_names_the_wheel_of_this_version(guide):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert set(re.findall(r"attention_lessons-([\d.]+)-", (ROOT / guide).read_text("utf-8"))) == {version}
