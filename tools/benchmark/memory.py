"""The peak resident memory of a process, sampled while a block runs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil


@contextmanager
def megabytes(processes: Callable[[], list[psutil.Process]]) -> Iterator[list[float]]:
    """Yield a list that fills with the summed memory of `processes()`, every 10 ms."""
    samples: list[float] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.01):
            with suppress(psutil.Error):
                samples.append(sum(process.memory_info().rss for process in processes()) / 1e6)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()
