"""What each lesson costs to run."""

import time
from collections.abc import Iterator

import psutil

from ..lessons import lessons, read
from ..refresh import execute
from .memory import megabytes


def time_and_memory() -> Iterator[list[object]]:
    yield ["lesson", "seconds", "peak MB of the kernel"]
    for path in lessons("en"):
        with megabytes(psutil.Process().children) as samples:
            start = time.perf_counter()
            execute(read(path), path.parent)
        yield [path.stem, f"{time.perf_counter() - start:.0f}", f"{max(samples):.0f}"]
