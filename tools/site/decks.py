"""A deck's text file, read into slides. docs/teaching.md describes the file."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from . import markup
from .documents import Document
from .exhibits import BadDeck, Exhibits
from .links import Links

_HEADING = re.compile(r"##? +(?P<title>.*?)(?: *\[(?P<minutes>\d+(?:\.\d+)?) *(?:min\w*|分钟)\])? *")


@dataclass
class Slide:
    title: str
    minutes: float
    html: str
    notes: str


@dataclass
class Deck(Document):
    slides: list[Slide] = field(default_factory=list)
    lessons: list[str] = field(default_factory=list)  # the names of those whose pages link here


def read_deck(path: Path, lessons: list[Document], links: Links, edition: str) -> Deck:
    deck, exhibits = Deck(path.stem, links.places[path], ""), Exhibits(lessons, edition)
    for number, (heading, *lines) in enumerate(_by_slide(path), 1):
        found = _HEADING.fullmatch(heading)
        assert found
        try:
            html, notes = _fill(lines, exhibits, deck)
        except BadDeck as error:
            raise BadDeck(f'{path}, slide {number} ("{found["title"]}"): {error}') from None
        title, shown = markup.markdown(f"# {found['title']}").select("h1")[0], markup.parse(html)
        for own in shown.select(".own"):
            links.rewrite(own, path)
        deck.slides.append(Slide(title.decode_contents(), float(found["minutes"] or 0), str(shown), notes))
    deck.title = deck.slides[0].title
    deck.live = {"widgets": exhibits.widgets} if exhibits.widgets else {}
    return deck


def _by_slide(path: Path) -> list[list[str]]:
    """Each slide's lines, from its heading on. A block of code counts as one line, whatever it holds."""
    try:
        lines = re.findall(r"^```.*?^```|^[^\n]*", path.read_text(encoding="utf-8-sig").strip(), re.M | re.S)
    except UnicodeDecodeError:
        raise BadDeck(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    starts = [n for n, line in enumerate(lines) if _HEADING.fullmatch(line)]
    if 0 not in starts:
        raise BadDeck(f'{path} must begin with the title of its first slide, as "# Title".')
    return [lines[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _fill(lines: list[str], exhibits: Exhibits, deck: Deck) -> tuple[str, str]:
    """A slide's content and its notes. What follows `@then` waits for the next press."""
    notes = "\n\n".join(line[1:].strip() for line in lines if line.startswith(">"))
    steps, prose, exhibits.widget = [""], "", {}
    for line in (line for line in [*lines, "@end"] if not line.startswith(">")):
        if not line.startswith("@"):
            prose += f"{line}\n"
            continue
        steps[-1] += f'<div class="own">{markup.markdown(prose)}</div>' if prose.strip() else ""
        prose, (command, _, rest) = "", " ".join(line[1:].split()).partition(" ")
        if command == "then":
            steps.append("")
            prose = f"{rest}\n"
        elif command == "lessons":
            deck.lessons += [exhibits.lesson(number).name for number in rest.split()]
        elif command == "press":
            steps[-1] += f'<i class="fragment" data-press="{escape(exhibits.pressed(rest))}"></i>'
        elif command in ("show", "code", "formula", "homework"):
            steps[-1] += getattr(exhibits, command)(rest)
        elif command != "end":
            known = "@show, @code, @formula, @press, @then, @homework and @lessons"
            raise BadDeck(f"there is no command @{command}. The commands are {known}.")
    later = "".join(f'<div class="fragment step">{step}</div>' for step in steps[1:])
    return steps[0] + later, str(markup.markdown(notes))
