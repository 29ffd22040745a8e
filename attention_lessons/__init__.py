"""What runs around the lessons. A learner never has to open it: its public names come from `helpers`."""

from pathlib import Path

from helpers.messages import add_messages

add_messages(Path(__file__).parent.glob("*/*.toml"))
