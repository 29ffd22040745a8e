"""A pytest plugin: which lessons and tests the test command runs, and in what order."""

import gc
import os
from pathlib import Path

import pytest

from tools.lessons import FOLDERS, KERNEL_ENV, lessons, number

QUICK = ("00", "A", "01", "B", "02", "03", "04", "05")
CORE = (*QUICK, "P", "Q")
LONGEST = ("12", "Q", "07", "P", "08", "test_solved.py", "09", "11", "10", "06", "04", "05")
SLOW_FIXTURES = {"built_site", "browser"}
os.environ.update(KERNEL_ENV)  # the lessons' kernels inherit it
pytest_plugins = ["tests.notebooks.beyond_nbval"]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--all",
        action="store_true",
        help="also run the slow tests, the later lessons and the Chinese edition",
    )


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    if collection_path.suffix != ".ipynb":
        return None
    if config.getoption("--all"):
        may_download = os.environ.get("TEST_PRETRAINED") == "1"
        chosen = [path for path in lessons("en") + lessons("zh") if number(path) != "12" or may_download]
    else:
        chosen = [path for path in lessons("en") if number(path) in QUICK] + lessons("zh")[:1]
    # A learner's own notebooks are not tests. A path named on the command line never comes here.
    return True if collection_path not in chosen else None


def is_slow(item: pytest.Item) -> bool:
    return bool(item.get_closest_marker("slow") or SLOW_FIXTURES & set(getattr(item, "fixturenames", [])))


@pytest.hookimpl(tryfirst=True)  # before -m reads the marks
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    for item in items:
        if item.path.parent == FOLDERS["zh"] and number(item.path) != "00":
            item.add_marker("repeat")
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]
    # A worker takes a whole file at a time. With the long files first, no worker is left alone at the end.
    slow = {item.path for item in items if is_slow(item) or item.path.suffix == ".ipynb"}

    def place(item: pytest.Item) -> tuple[int, bool]:
        name = number(item.path) if item.path.suffix == ".ipynb" else item.path.name
        return (*LONGEST, name).index(name), item.path not in slow

    items.sort(key=place)
    gc.freeze()  # or the collector would go through all that has been imported, again and again


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "slow: runs only with --all")
    config.addinivalue_line("markers", "repeat: runs a lesson's code one more time; .ci/run leaves it out")
    # nbval looks for this file in the current directory, wherever that is.
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "notebooks" / "sanitize.cfg")
