"""Copying the lessons and opening JupyterLab. It imports no PyTorch, and so starts even if that is broken."""

import io
import sys


def print_anything() -> None:
    """A console may lack Chinese, which must not stop a command."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
