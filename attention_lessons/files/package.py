"""An .xlsx file is a zip of XML parts. Edit a few of them as text, and copy all the others byte for byte.

An XML library would write a part again in its own way, and Excel refuses one whose prefixes have changed.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import openpyxl

TYPES = "[Content_Types].xml"
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def pattern(name: str) -> str:
    """Matches a whole element, whatever its prefix. The groups are its tag, attributes and content."""
    attribute = r"""\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*')"""
    return rf"(?s)<((?:[\w.-]+:)?{name})((?:{attribute})*)\s*(?:/>|>(.*?)</\1\s*>)"


class Element(dict[str, str]):
    """An element's attributes. They and `inside` stay escaped, as they are in the file."""

    def __init__(self, found: re.Match[str]) -> None:
        super().__init__((k, a or b.replace('"', "&quot;")) for k, a, b in _ATTRIBUTE.findall(found[2]))
        self.tag, self.inside = found[1], found[3] or ""

    def __str__(self) -> str:
        start = self.tag + "".join(f' {key}="{value}"' for key, value in self.items())
        return f"<{start}>{self.inside}</{self.tag}>" if self.inside else f"<{start}/>"


def elements(xml: str, name: str) -> list[Element]:
    return list(map(Element, re.finditer(pattern(name), xml)))


class Part:
    """The XML of one part. New XML is written with no prefixes, and `own` gives it the part's."""

    def __init__(self, content: bytes) -> None:
        self.xml = content.decode()
        self.prefix = re.findall(r"<([\w.-]+:)?\w", self.xml)[0]

    def own(self, xml: str) -> str:
        return re.sub("</?", rf"\g<0>{self.prefix}", xml) if self.prefix else xml

    def change(self, name: str, new: Callable[[Element], object]) -> None:
        """Replace each element called `name` with `new(element)`."""
        self.xml = re.sub(pattern(name), lambda found: str(new(Element(found))), self.xml)

    def append(self, parent: str, xml: str) -> int:
        """Add an element to a counted list, unless it is there already. Returns its place in the list."""
        holder, xml = elements(self.xml, parent)[0], self.own(xml)
        children = [found[0] for found in re.finditer(pattern(r"\w+"), holder.inside)]
        if xml not in children:
            children.append(xml)
            holder.inside += xml
            holder["count"] = str(len(children))
            self.xml = re.sub(pattern(parent), lambda _: str(holder), self.xml, count=1)
        return children.index(xml)

    def __iter__(self) -> Iterator[bytes]:
        yield self.xml.encode()


class Package:
    """The workbook in `content`, or a new one with one empty sheet."""

    def __init__(self, content: bytes | None = None) -> None:
        file = io.BytesIO(content or b"")
        if content is None:
            empty = openpyxl.Workbook()
            empty.active.title = "Sheet1"
            empty.save(file)
        self.archive = zipfile.ZipFile(file)
        self.names = {name.lower().replace("\\", "/"): name for name in self.archive.namelist()}
        self.changed: dict[str, Iterable[bytes] | None] = {}  # None leaves a part out
        (self.workbook,) = self.related("", "officeDocument").values()

    def parse(self, name: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.archive.read(name))

    def links_of(self, name: str) -> str:
        folder, file = posixpath.split(name)
        return self.names.get(posixpath.join(folder, "_rels", f"{file}.rels").lower(), "")

    def related(self, name: str, kind: str) -> dict[str, str]:
        """The parts of one kind, such as "styles" or "table", that the part `name` points to, by id."""
        folder, links = posixpath.dirname(name), self.links_of(name)
        targets = {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))[1:]
            for link in (self.parse(links) if links else [])
            if link.attrib["Type"].endswith(f"/{kind}")
        }
        found = {key: self.names.get(unquote(target).lower()) for key, target in targets.items()}
        return {key: part for key, part in found.items() if part}

    def sheets(self) -> dict[str, str | None]:
        """Each sheet's part, by the sheet's name and in order. A sheet that is a chart has None."""
        parts = self.related(self.workbook, "worksheet")
        return {
            sheet.attrib["name"]: next((parts.get(v) for k, v in sheet.items() if k.endswith("}id")), None)
            for sheet in self.parse(self.workbook).iterfind("{*}sheets/{*}sheet")
        }

    def edit(self, name: str) -> Part:
        if not isinstance(part := self.changed.get(name), Part):
            part = self.changed[name] = Part(self.archive.read(name))
        return part

    def drop(self, word: str) -> bool:
        """Leave out the parts that have `word` in their names, and their entries. Returns whether any did."""
        names = [name for name in self.names.values() if word.lower() in name.lower()]
        self.changed |= dict.fromkeys(names)
        for listing in map(self.edit, [TYPES, self.links_of(self.workbook)] if names else []):
            listing.change("(?:Override|Relationship)", lambda entry: "" if word in str(entry) else entry)
        return bool(names)

    def save(self, path: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as copy:
            for name in self.names.values():
                pieces = self.changed[name] if name in self.changed else [self.archive.read(name)]
                if pieces is not None:
                    with copy.open(name, "w") as file:
                        file.writelines(pieces)
