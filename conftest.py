"""Which lessons the test command runs, and how."""

import os
from pathlib import Path

import pytest

from tools.lessons import QUIET, lessons

os.environ.update(QUIET)  # the lessons' kernels inherit it


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--all", action="store_true", help="also run Chinese lessons 06 to 10")


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    if collection_path.suffix != ".ipynb":
        return None
    chinese = lessons("zh") if config.getoption("--all") else lessons("zh")[:6]
    # A learner's own notebooks are not tests. A path named on the command line never comes here.
    return True if collection_path not in lessons("en") + chinese else None


def pytest_configure(config: pytest.Config) -> None:
    # nbval looks for this file in the current directory, wherever that is.
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "sanitize.cfg")
