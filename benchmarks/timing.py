"""Timing one piece of work, and printing such times as rows of a table."""

import time
from collections.abc import Callable

Seconds = dict[str, float]
"""By what was timed."""


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def print_rows(interface: str, columns: list[Seconds]) -> None:
    for what in columns[0]:
        cells = (f"{column[what]:.2f}" if what in column else "" for column in columns)
        print(f"| {interface}: {what} |", " | ".join(cells), "|", flush=True)
