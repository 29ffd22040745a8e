"""Copy the site's libraries from node_modules, after `npm ci`: python -m tools.site.vendor

They are kept in the repository, so that a teacher needs no Node.js to build the site.
"""

from pathlib import Path

from ..lessons import GENERATED

FOLDER = GENERATED / "libraries"
NODE_MODULES = Path(__file__).parent / "node_modules"
FILES = {
    "clipboard.js": "clipboard/dist/clipboard.min.js",
    "clipboard-LICENSE.txt": "clipboard/LICENSE",
    "minisearch.js": "minisearch/dist/umd/index.js",
    "minisearch-LICENSE.txt": "minisearch/LICENSE.txt",
    "photoswipe.js": "photoswipe/dist/umd/photoswipe.umd.min.js",
    "photoswipe.css": "photoswipe/dist/photoswipe.css",
    "photoswipe-LICENSE.txt": "photoswipe/LICENSE",
    "reveal.js": "reveal.js/dist/reveal.js",
    "reveal.css": "reveal.js/dist/reveal.css",
    "reveal-notes.js": "reveal.js/dist/plugin/notes.js",
    "reveal-LICENSE.txt": "reveal.js/LICENSE",
}

if __name__ == "__main__":
    for name, source in FILES.items():
        (FOLDER / name).write_bytes((NODE_MODULES / source).read_bytes())
