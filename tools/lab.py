"""Open JupyterLab on this checkout's first lesson. This is what `python start.py` runs."""

import argparse

from attention_lessons.launch.lab import open_lab

from .lessons import FOLDERS, ROOT

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python start.py", allow_abbrev=False)
    parser.add_argument("--edition", choices=list(FOLDERS), default="en")
    options, further = parser.parse_known_args()
    open_lab(ROOT, FOLDERS[options.edition], further, options.edition)
