"""Exercise checks. A lesson's files here hold its answers: try the exercise first.

lesson_NN.py has the right answers and their inputs, and lesson_NN.toml the known mistakes.
"""

from importlib import import_module
from pathlib import Path

for _lesson in sorted(Path(__file__).parent.glob("lesson_*.py")):
    import_module(f".{_lesson.stem}", __name__)  # which registers its exercises
