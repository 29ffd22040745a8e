import base64
import io
import json
import os
import shutil

import matplotlib
import nbformat
import pytest
import torch
from filelock import FileLock
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from attention_lessons.checks import kept
from helpers.messages import set_edition
from tools.site.vendor import NODE_MODULES

torch.set_num_threads(1)  # two workers with two threads each would wait on one another
matplotlib.use("agg")  # or every figure opens a window. The variable MPLBACKEND would reach the kernels too

CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM_ARGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
SMALL_DECK = """# {} [1 min]
@lessons 01
Why?
> Say hello.

## A figure [2.5 min]
@show 01 plot

## A picture [3 min]
@show a b.png

## A formula
@formula 01 links

## A guess [2 min]
@code 01 live
@then
@show 01 live
"""


@pytest.fixture(scope="module")
def browser():
    """Chromium or TEST_BROWSER, for one module only: nbval cannot run while Playwright's loop does."""
    names = [os.environ["TEST_BROWSER"]] if os.environ.get("TEST_BROWSER") else CHROMIUM_NAMES
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        reason = f"No browser found (tried {', '.join(names)}). Install Chromium, or set TEST_BROWSER."
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip)(reason)

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if "firefox" in os.path.basename(executable):
            launched = playwright.firefox.launch(executable_path=executable, channel="moz-firefox")
        else:
            launched = playwright.chromium.launch(executable_path=executable, args=CHROMIUM_ARGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def node_modules():
    if not NODE_MODULES.is_dir():
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip)(
            "It needs: npm --prefix tools/site ci"
        )
    return NODE_MODULES


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The folder of the real course's site, and the builder's warnings."""
    from tools.site.build import build

    run = tmp_path_factory.getbasetemp()
    run = run.parent if "PYTEST_XDIST_WORKER" in os.environ else run  # the workers share one build
    with FileLock(run / "site.lock"):
        if not (warnings := run / "site.json").exists():
            warnings.write_text(json.dumps(build(run / "site")))
    return run / "site", json.loads(warnings.read_text())


@pytest.fixture
def small_course(tmp_path):
    """Two short lessons in both editions, a deck and a docs page: the `folders` and `docs` of a build."""
    folders = {"en": tmp_path / "notebooks", "zh": tmp_path / "notebooks" / "zh"}
    docs = tmp_path / "docs"
    docs.mkdir()
    (docs / "guide.md").write_text(
        "# Guide\n\n## Set-up, again\n\n[lesson](../notebooks/01_one.ipynb) [source](guide.py)"
    )
    (docs / "guide.py").touch()
    png = io.BytesIO()
    Image.new("RGB", (400, 120), "teal").save(png, "png")
    figure = new_output("display_data", {"image/png": base64.b64encode(png.getvalue()).decode()})
    view = new_output("display_data", {"text/html": "<b>from $5 to $6</b>", "text/plain": "<Live>"})

    def folded(tag, text):
        source = f"<details>\n<summary>{tag}</summary>\n\n```python\n{text}\n```\n\n</details>"
        return new_markdown_cell(source, id=tag, metadata={"tags": [tag]})

    for edition, title, up in [("en", "One", ".."), ("zh", "第一课", "../..")]:
        folder = folders[edition]
        (folder / "images").mkdir(parents=True)
        (folder / "images" / "a b.png").write_bytes(png.getvalue())
        (folder / "data").mkdir()
        (folder / "data" / "sample.csv").write_text(edition)
        links = (
            f"[on](02_two.ipynb#Last-part) [guide]({up}/docs/guide.md#set-up-again) ![a](images/a%20b.png)"
        )
        one = [
            new_markdown_cell(f"# {title}\n\n**Why $a<b$?** Not **this**.", id="title"),
            new_markdown_cell(f"{links}\n\n## Unmarked\n\n$$\\frac{{1}}{{2}}$$", id="links"),
            new_code_cell("draw()", id="plot", outputs=[figure], metadata={"alt": '"A"'}),
            new_markdown_cell("Before.\n\n### Midway\n\nAfter.", id="midway"),
            new_code_cell("live()", id="live", outputs=[view]),
            folded("hint", "nudge"),
            folded("solution", "the_answer"),
        ]
        two = [new_markdown_cell("# Two\n\n## Last part", id="title")]
        deck = tmp_path / "decks" / ("" if edition == "en" else edition) / "first.md"
        deck.parent.mkdir()
        deck.write_text(SMALL_DECK.format(title), "utf-8")
        nbformat.write(new_notebook(cells=one), folder / "01_one.ipynb")
        nbformat.write(new_notebook(cells=two), folder / "02_two.ipynb")
    return folders, docs


@pytest.fixture(autouse=True, scope="session")
def nobodys_work(tmp_path_factory):
    """No test may meet the pieces that someone has really kept."""
    kept.FOLDER = tmp_path_factory.mktemp("nobody") / "my_work"


@pytest.fixture(autouse=True)
def usual_settings():
    """A test that chose the Chinese edition, or a second thread, must not leave it for the next."""
    yield
    set_edition("en")
    torch.set_num_threads(1)
