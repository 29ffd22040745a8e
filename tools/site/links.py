"""Turn links between the repository's files into links between the site's files."""

import posixpath
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import Tag


@dataclass
class Links:
    """`places` says where in the site each source file ends up. `broken` collects links to nothing."""

    places: dict[Path, str]
    broken: list[str]

    def follow(self, url: str, source: Path, start: str) -> str | None:
        """`url`, written in `source`, as seen from the site's folder `start`. None if not in the site."""
        parts = urlsplit(url)
        if parts.scheme or parts.netloc or not parts.path:
            return url
        target = (source.parent / unquote(parts.path)).resolve()
        if target in self.places:
            return parts._replace(path=quote(posixpath.relpath(self.places[target], start))).geturl()
        if not target.exists():
            self.broken.append(f"{self.places[source]} refers to {url}, which does not exist")
        return None

    def rewrite(self, html: Tag, source: Path) -> None:
        start = posixpath.dirname(self.places[source])
        for link in html.select("a[href]"):
            if url := self.follow(str(link["href"]), source, start):
                link["href"] = url
            else:
                link.unwrap()  # source code, say: its name is still worth reading
        for image in html.select("img[src]"):
            image["src"] = self.follow(str(image["src"]), source, start) or image["src"]
