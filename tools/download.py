"""Fetch pretrained models now, so that the lessons need no network later."""

import argparse

from attention_lessons.estimators.hub import DEFAULTS
from helpers import PretrainedUnavailable, fetch_model
from helpers.messages import say, set_edition


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py download", description=__doc__)
    parser.add_argument(
        "models",
        nargs="*",
        default=["en", "zh"],
        help="en, zh, mixed or a name on Hugging Face; default: en zh",
    )
    parser.add_argument("--edition", choices=["en", "zh"], default="en", help="the language of the messages")
    options = parser.parse_args()
    set_edition(options.edition)
    for name in (DEFAULTS.get(model, model) for model in options.models):
        try:
            print(say("pretrained.ready", source=name, folder=fetch_model(name)))
        except PretrainedUnavailable as error:
            raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
