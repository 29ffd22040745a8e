"""Commands for the course's authors. Run each as `python -m tools.NAME` from the repository root."""

from pathlib import Path

from helpers.messages import add_messages

add_messages(Path(__file__).parent.glob("*/*.toml"))
