"""Build pages, slides and handouts that open from disk: python -m tools.site [--out FOLDER]"""

import argparse
from pathlib import Path

from ..lessons import ROOT
from .build import build
from .exhibits import BadDeck
from .folder import NotOurs


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "site", metavar="FOLDER", help="default: site/")
    out = parser.parse_args().out.expanduser().resolve()
    try:
        warnings = build(out)
    except (BadDeck, NotOurs, OSError) as error:
        raise SystemExit(str(error)) from None
    for warning in warnings:
        print("Warning:", warning)
    print("Open", out / "index.html")


if __name__ == "__main__":
    main()
