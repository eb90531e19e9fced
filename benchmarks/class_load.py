"""A class on one server: real sockets on loopback, each visitor with a cookie of their own.

Run it as `python -m benchmarks.class_load [--seconds S] [SCENE ...]`. It takes about five minutes.
The visitors run in this process, on the same cores as the server. Everyone asks for 200 steps a
second. R is the steps a second of one unwatched opening run, flat out, through REST. It is
measured just before and just after each scene, because a shared machine's speed drifts.
"""

import argparse
import asyncio
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import httpx
import psutil

from gradarium.capacity.classroom import Figures, classroom
from gradarium.capacity.serving import Server, running_server
from gradarium.capacity.visitors import OPENING, PACE, fresh_seed
from gradarium.server.listening import allow_more_open_files

GREEDY_RUNS, GREEDY_MODELS = 100, 5000
DECAYS = [0.001 * n for n in range(25)]
STEPS_FOR_R = 6000


@dataclass(frozen=True)
class Scene:
    title: str
    visitors: int
    frames: int
    """The target, for each visitor."""
    share_of_r: float | None = None
    """The target for all the visitors' steps together. None is nine tenths of each one's pace."""
    same_link: bool = False
    cores: int = 2
    has_troublemakers: bool = False
    study_models: int = 0


_CLASSES = {
    "link": Scene("200 on the same link", 200, frames=10, same_link=True),
    "30": Scene("30, all different", 30, frames=10),
    "120": Scene("120, all different", 120, frames=4, share_of_r=0.8),
    "200": Scene("200, all different", 200, frames=2, share_of_r=0.8),
    "core": Scene("120, held to one core", 120, frames=2, share_of_r=0.3, cores=1),
}
SCENES = {
    **_CLASSES,
    **{
        f"{name}+": replace(
            scene,
            title=f"{scene.title}, beside a stalled and a greedy visitor",
            has_troublemakers=True,
            study_models=GREEDY_MODELS,
        )
        for name, scene in _CLASSES.items()
    },
    "study": Scene("1, beside their own study of 500", 1, frames=10, study_models=500),
}


def processes(server: Server) -> list[psutil.Process]:
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(of: list[psutil.Process]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in of)


def memory_bytes(process: psutil.Process) -> int:
    """Where the system can tell, a library that several processes share is counted once."""
    memory = process.memory_full_info()
    return int(getattr(memory, "pss", memory.rss))


@contextmanager
def held_to(cores: int) -> Iterator[None]:
    """This process, and all that it starts meanwhile."""
    process = psutil.Process()
    before = process.cpu_affinity()
    process.cpu_affinity(before[:cores])
    try:
        yield
    finally:
        process.cpu_affinity(before)


def steps_a_second_alone(url: str) -> float:
    """R: the median of five runs."""
    speeds = []
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as api:
        for _ in range(5):
            experiment = OPENING | {"seed": fresh_seed(), "training": {"steps": STEPS_FOR_R}}
            started = time.perf_counter()
            run = api.post("/api/runs", json=experiment).raise_for_status().json()
            api.get(f"/api/runs/{run['id']}?wait=60").raise_for_status()
            speeds.append(STEPS_FOR_R / (time.perf_counter() - started))
    return statistics.median(speeds)


async def play(scene: Scene, server: Server, seconds: float) -> tuple[Figures, list[float], float]:
    """Also the cores that the server, its workers and the visitors used, and all memory in MB."""
    async with classroom(server.url) as room:
        greedy = room.outsider()
        if scene.has_troublemakers:
            await asyncio.gather(*(greedy.start_another() for _ in range(GREEDY_RUNS)))
            await room.outsider().stall()
        await room.fill(scene.visitors, same_link=scene.same_link)
        watched = [processes(server)[:1], processes(server)[1:], [psutil.Process()]]
        started, before = time.monotonic(), list(map(cpu_seconds, watched))
        async with asyncio.TaskGroup() as tasks:
            if scene.study_models:  # Begun now, so that its start is measured too.
                owner = greedy if scene.has_troublemakers else room.visitors[0]
                tasks.create_task(owner.study(DECAYS, scene.study_models // len(DECAYS)))
            figures = await room.measure(seconds)
        seconds = time.monotonic() - started
        cores = [(cpu_seconds(of) - was) / seconds for of, was in zip(watched, before, strict=True)]
        return figures, cores, sum(map(memory_bytes, processes(server))) / 1e6


def marked(text: str, is_met: bool) -> str:
    return text if is_met else f"{text} (missed)"


def steps_cell(scene: Scene, figures: Figures, r: float) -> str:
    slowest, in_all = min(figures.steps), sum(figures.steps) / r
    if scene.share_of_r is None:
        is_met = slowest >= 0.9 * PACE or (not scene.same_link and in_all >= 1)
        return marked(f"slowest {slowest:.0f} (180)", is_met)
    of_median = slowest / figures.median_steps
    text = f"{in_all:.2f} R in all ({scene.share_of_r}); slowest {of_median:.0%} of the median"
    return marked(text, in_all >= scene.share_of_r and of_median >= 0.5)


def row(scene: Scene, r: float, figures: Figures, cores: list[float], megabytes: float) -> str:
    frames, edit = figures.fewest_frames, 1000 * figures.edit_seconds
    cells = [
        marked(scene.title, not figures.dropped),
        marked(f"{frames:.1f} ({scene.frames})", frames >= scene.frames),
        steps_cell(scene, figures, r),
        marked(f"{edit:.0f}", edit <= 200),
        f"{figures.most_bytes / 1000:.0f}",
        marked(f"{megabytes:,.0f}", scene.visitors > 30 or megabytes <= 1500),
        "{:.2f}, {:.2f}, {:.2f}".format(*cores),
        f"{r:,.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
    parser.add_argument("--seconds", type=float, default=10, help="How long each is measured.")
    options = parser.parse_args()
    allow_more_open_files()
    print(f"Load average before: {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores")
    print("Targets are in brackets.\n")
    print(
        "| Visitors | Fewest frames a second | Steps a second | Edit, ms (200) | Stream, KB/s "
        "| Memory, MB | Cores: server, workers, visitors | R |\n|---|---|---|---|---|---|---|---|"
    )
    with held_to(2), running_server("--device", "cpu") as alone:
        before = steps_a_second_alone(alone.url)
        for scene in (SCENES[name] for name in options.scenes or SCENES):
            with held_to(scene.cores), running_server("--device", "cpu") as server:
                playing = play(scene, server, options.seconds)
                measured = asyncio.run(asyncio.wait_for(playing, options.seconds + 120))
            after = steps_a_second_alone(alone.url)
            print(row(scene, (before + after) / 2, *measured), flush=True)
            before = after


if __name__ == "__main__":
    main()
