"""What a deck may name in the lessons, as HTML for a slide."""

import copy
import re
from typing import Any
from urllib.parse import unquote

from bs4 import Tag

from helpers.messages import section

from . import markup
from .documents import Cell, Document

_ON_WALKTHROUGH = "tokens ids vectors forward backward query scores weights context logits probabilities"


class BadDeck(Exception):
    """A deck's file cannot be built."""


class Exhibits:
    def __init__(self, lessons: list[Document], edition: str) -> None:
        self.lessons, self.edition = {lesson.name.partition("_")[0]: lesson for lesson in lessons}, edition
        self.widgets: dict[str, Any] = {}
        self.widget: dict[str, Any] = {}  # that of the slide being read

    def lesson(self, number: str) -> Document:
        if number not in self.lessons:
            raise BadDeck(f'there is no lesson "{number}". The lessons are {", ".join(self.lessons)}.')
        return self.lessons[number]

    def _cell(self, name: str) -> Cell:
        """`name` is a lesson's number, a cell's id, and perhaps which of the cell's parts."""
        number, cell_id, *_ = [*name.split(), "", ""]
        if not (cell := next((cell for cell in self.lesson(number).cells if cell.id == cell_id), None)):
            raise BadDeck(f'lesson {number} has no cell "{cell_id}".')
        if {"solution", "take-away"} & set(cell.classes) or cell.id == "control-answer":
            raise BadDeck(f'"{name}" is the solution of homework, so a deck may not show it.')
        return cell

    def show(self, name: str) -> str:
        if name.endswith(".png"):
            images = (i for page in self.lessons.values() for c in page.cells for i in c.html.select("img"))
            if not (image := next((i for i in images if unquote(str(i["src"])) == f"images/{name}"), None)):
                raise BadDeck(f'no lesson has the picture "{name}".')
            return f'<div class="figure">{image}</div>'
        html = copy.copy((cell := self._cell(name)).html)
        if not cell.code:
            for label in html.select(f"summary, {markup.HEADINGS}"):
                label.extract()
            return re.sub(r"</?details>|<strong>\d\.</strong>", "", str(html))
        running = section("whose", self.edition)["running"].format(names="")  # of no use to a class
        for note in (note for note in html.select(".view > div") if note.text.startswith(running)):
            note.extract()
        for view in html.select("[data-live]"):
            live = self.lesson(name.split()[0]).live
            self.widget = live["widgets"][cell.id] | {"settings": live.get("settings"), "unwanted": running}
            view["data-live"] = key = f"{name.split()[0]} {cell.id}"
            self.widgets[key] = self.widget
        return _chosen([out for out in html.select(".output") if out.img or out.text.strip()], name, "output")

    def code(self, name: str) -> str:
        return _chosen(markup.parse(self._cell(name).code).select(".highlight"), name, "code")

    def formula(self, name: str) -> str:
        return _chosen(self._cell(name).html.select(".math.display"), name, "formula")

    def homework(self, numbers: str) -> str:
        """Each lesson, with the time that its first cell asks for."""
        rows = ""
        for lesson in map(self.lesson, numbers.split()):
            time = "".join(re.findall(r"\d+ (?:minutes|分钟)", lesson.cells[0].html.text)[:1])
            rows += f'<tr><td><a href="{lesson.name}.html">{lesson.title}</a></td><td>{time}</td></tr>'
        return f'<table class="homework">{rows}</table>'

    def pressed(self, names: str) -> str:
        """`names`, once each is known to be a button or a setting of the slide's widget."""
        known = [*self.widget.get("presets", []), *(s["caption"] for s in self.widget.get("sentences", []))]
        for control in self.widget.get("controls", []):
            known += [control["caption"]] if control["kind"] in ("switch", "toggle") else []
            if control["kind"] in ("slider", "list"):
                known += [f"{control['caption']} = {label}" for label in control["labels"]]
        if self.widget.get("kind") == "walkthrough":
            known += map(self.widget["settings"]["words"].get, f"{_ON_WALKTHROUGH} padding mask".split())
        if unknown := [name for name in names.split("; ") if name not in known]:
            choices = f" Try one such as: {'; '.join(known[:12])}." if known else ""
            raise BadDeck(f'no widget above this line has "{unknown[0]}".{choices}')
        return names


def _chosen(parts: list[Tag], name: str, kind: str) -> str:
    """All the parts, or those whose numbers end `name`."""
    numbered = {str(number): str(part) for number, part in enumerate(parts, 1)}
    wanted = name.split()[2:] or list(numbered)
    if not parts or not numbered.keys() >= set(wanted):
        raise BadDeck(f'"{name}" names no {kind}: the cell has {len(parts)}.')
    return "".join(numbered[number] for number in wanted)
