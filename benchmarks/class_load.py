"""A class on one server: real sockets on loopback, each visitor with a cookie of their own.

Run it as `python -m benchmarks.class_load [--seconds S] [SCENE ...]`. It takes about 90 seconds.
The visitors run in this process, on the same cores as the server.
"""

import argparse
import asyncio
import contextlib
import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass

import httpx
import numpy as np
import psutil

from benchmarks.serving import Server, running_server
from benchmarks.visitors import PACE, Visitor

EDITS_A_SECOND = 10
GREEDY_RUNS = 100
DECAYS = [0.001 * n for n in range(25)]

Row = tuple[str, float, str, float]
"""What was measured, its value, ≥ or ≤, and the target."""


@dataclass(frozen=True)
class Scene:
    title: str
    visitors: int
    greedy_runs: int = 0
    study_models: int = 0
    stalled: bool = False


SCENES = {
    "30": Scene("30 visitors", 30),
    "30+": Scene("30, one stalled, one greedy", 30, GREEDY_RUNS, 5000, stalled=True),
    "200": Scene("200 visitors", 200),
    "200+": Scene("200, one stalled, one greedy", 200, GREEDY_RUNS, 5000, stalled=True),
    "study": Scene("One run beside its visitor's study of 500", 1, study_models=500),
}


def targets(scene: Scene, visitors: list[Visitor], seconds: float, megabytes: float) -> list[Row]:
    paces = [each.steps / seconds for each in visitors]
    frames = min(each.frames for each in visitors) / seconds
    edits = 1000 * float(np.percentile([wait for v in visitors for wait in v.edit_waits], 95))
    dropped: Row = ("Visitors dropped", sum(each.is_dropped for each in visitors), "≤", 0)
    if scene.visitors > 30:
        return [
            dropped,
            ("Slowest, steps a second", min(paces), "≥", 20),
            ("Slowest, % of the median", 100 * min(paces) / statistics.median(paces), "≥", 50),
            ("Fewest frames a second", frames, "≥", 1),
            ("Edit to frame, ms at the 95th percentile", edits, "≤", 1000),
        ]
    keeping_pace: list[Row] = [
        dropped,
        ("Slowest, % of its pace", 100 * min(paces) / PACE, "≥", 90),
        ("Fewest frames a second", frames, "≥", 10),
        ("Edit to frame, ms at the 95th percentile", edits, "≤", 200),
    ]
    if scene.visitors == 1:  # All the edits are this visitor's, and each brings a full frame.
        return keeping_pace
    return [
        *keeping_pace,
        ("Largest stream, KB a second", max(v.bytes for v in visitors) / seconds / 1000, "≤", 150),
        ("Memory of all processes, MB", megabytes, "≤", 1500),
    ]


def processes(server: Server) -> list[psutil.Process]:
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(of: list[psutil.Process]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in of)


def memory_bytes(process: psutil.Process) -> int:
    """Where the system can tell, a library that several processes share is counted once."""
    memory = process.memory_full_info()
    return int(getattr(memory, "pss", memory.rss))


async def edit_at_random(visitors: list[Visitor], seconds: float) -> None:
    chance = random.Random(0)
    async with asyncio.TaskGroup() as edits:
        for _ in range(int(seconds * EDITS_A_SECOND)):
            edits.create_task(chance.choice(visitors).edit())
            await asyncio.sleep(1 / EDITS_A_SECOND)


async def play(scene: Scene, server: Server, seconds: float) -> tuple[list[Row], str]:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=8)
    async with (
        httpx.AsyncClient(base_url=server.url, timeout=60, limits=limits, trust_env=False) as api,
        contextlib.AsyncExitStack() as sockets,
    ):
        visitors = [Visitor(api, sockets) for _ in range(scene.visitors)]
        greedy = Visitor(api, sockets) if scene.greedy_runs else visitors[0]
        await asyncio.gather(*(greedy.start(pace=None) for _ in range(scene.greedy_runs)))
        for first in range(0, len(visitors), 20):
            await asyncio.gather(*(each.arrive() for each in visitors[first : first + 20]))
        if scene.stalled:
            await Visitor(api, sockets).stall()
        # Early steps enter the history more often and so cost more. The steady state is wanted.
        for waited in range(15):
            if waited and min(each.steps for each in visitors) > 100:
                break
            await asyncio.sleep(1)

        watched = [processes(server)[:1], processes(server)[1:], [psutil.Process()]]
        started, cpu_before = time.monotonic(), list(map(cpu_seconds, watched))
        for each in visitors:
            each.count_afresh()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(edit_at_random(visitors, seconds))
            if scene.study_models:  # Begun now, so that its start is measured too.
                tasks.create_task(greedy.study(DECAYS, scene.study_models // len(DECAYS)))
        seconds = time.monotonic() - started
        cores = [
            (cpu_seconds(of) - was) / seconds for of, was in zip(watched, cpu_before, strict=True)
        ]
        megabytes = sum(map(memory_bytes, processes(server))) / 1e6
        note = "Cores used: server {:.2f}, workers {:.2f}, visitors {:.2f}".format(*cores)
        return targets(scene, visitors, seconds, megabytes), note


async def first_frame(server: Server) -> None:
    async with (
        httpx.AsyncClient(base_url=server.url, timeout=60, trust_env=False) as api,
        contextlib.AsyncExitStack() as sockets,
    ):
        await Visitor(api, sockets).arrive()


def rows_of(title: str, rows: list[Row]) -> Iterator[str]:
    for name, value, sign, target in rows:
        verdict = "" if (value >= target if sign == "≥" else value <= target) else " (missed)"
        yield f"| {title} | {name} | {value:.1f}{verdict} | {sign} {target} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
    parser.add_argument("--seconds", type=float, default=8, help="How long each is measured.")
    options = parser.parse_args()
    print(f"Load average before: {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores\n")
    print("| Scene | Measure | Measured | Target |\n|---|---|---|---|")
    for number, scene in enumerate(SCENES[name] for name in options.scenes or SCENES):
        started = time.monotonic()
        with running_server("--device", "cpu", "--workers", "2") as server:
            if number == 0:
                asyncio.run(first_frame(server))
                start: Row = ("Command to first frame, s", time.monotonic() - started, "≤", 5)
                print(*rows_of("Start", [start]))
            playing = play(scene, server, options.seconds)
            rows, note = asyncio.run(asyncio.wait_for(playing, options.seconds + 120))
        print(*rows_of(scene.title, rows), f"| {scene.title} | {note} | | |", sep="\n", flush=True)


if __name__ == "__main__":
    main()
