"""Exercise checks. The files of exercises hold the answers: try the exercise first."""

from . import _evaluation, _models, _tensors, _text  # noqa: F401 (importing registers the exercises)
from ._judge import Verdict, check

__all__ = ["Verdict", "check"]
