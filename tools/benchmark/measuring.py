"""Seconds and megabytes."""

import multiprocessing
import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import Any

import psutil

Run = Callable[[], object]


def seconds(run: Run) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def in_turn(*runs: Run) -> list[float]:
    """The median seconds of each. They take three turns, so that all meet the same noise."""
    turns = [list(map(seconds, runs)) for _ in range(3)]
    return list(map(statistics.median, zip(*turns, strict=True)))


def with_peak(run: Run, of_children: bool = False) -> tuple[float, float]:
    """Seconds, and the most resident megabytes of this process, or of those that it starts."""
    own, samples, done = psutil.Process(), [0.0], threading.Event()

    def watch() -> None:
        while not done.wait(0.01):
            with suppress(psutil.Error):
                samples.append(sum(p.memory_info().rss for p in (own.children() if of_children else [own])))

    threading.Thread(target=watch, daemon=True).start()
    taken = seconds(run)
    done.set()
    return taken, max(samples) / 1e6


def in_fresh_process(measure: Callable[..., Any], *arguments: object, **settings: int) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments, **settings).result()
