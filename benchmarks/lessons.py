"""How often each claim of a lesson holds, over many seeds.

python -m benchmarks.lessons dropout weight-decay --seeds 100-119
"""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import Any

import httpx

from benchmarks.serving import serving
from gradarium.lessons.errors import LessonError
from gradarium.lessons.library import LessonFiles, load_lessons
from gradarium.lessons.plan import Challenge

SHARE_THAT_MUST_HOLD = 19 / 20


def solution_of(challenge: Challenge) -> dict[str, Any]:
    return {"settings" if challenge.view else "answer": challenge.solution}


def _post(client: httpx.Client, path: str, seed: int, body: Any = None) -> Any:
    response = client.post(path, params={"seed": seed}, json=body)
    if response.is_error:
        sys.exit(f"{path}?seed={seed}: {response.text}")
    return response.json()


def _span(values: list[float | None]) -> str:
    finite = [value for value in values if value is not None]
    span = f"{min(finite):.3g} to {max(finite):.3g}" if finite else ""
    return span + " or null" * (None in values)


def _print_claim(verdicts: list[Any]) -> bool:
    held = sum(verdict["holds"] for verdict in verdicts)
    is_sound = held >= SHARE_THAT_MUST_HOLD * len(verdicts)
    claim, pairs = verdicts[0], [verdict["measured"] for verdict in verdicts]
    smaller, larger = ([pair[side] for pair in pairs] for side in ("smaller", "larger"))
    gaps = [
        None if low is None or high is None else high - claim["times"] * low
        for low, high in zip(smaller, larger, strict=True)
    ]
    print(
        f"  {'ok  ' if is_sound else 'FAIL'} {held}/{len(verdicts)} {claim['id']}: "
        f"smaller {_span(smaller)}; larger {_span(larger)}; "
        f"larger − {claim['times']:g} × smaller {_span(gaps)}; margin {claim['margin']:g}"
    )
    return is_sound


def _report(client: httpx.Client, lesson: LessonFiles, seeds: range, numbers: bool) -> bool:
    checks, seconds = [], []
    for seed in seeds:
        started = time.perf_counter()
        checks.append(_post(client, f"{lesson.id}/check", seed))
        seconds.append(time.perf_counter() - started)
    print(f"{lesson.id}: {min(seconds):.1f} to {max(seconds):.1f} s a check")
    by_claim = zip(*(check["claims"] for check in checks), strict=True)
    sound = [_print_claim(list(verdicts)) for verdicts in by_claim]
    for name, value in checks[0]["numbers"].items() if numbers else ():
        print(f"  {name} = {json.dumps(value):.300}")
    print("  The challenge's solution, on the reader's seed:")
    attempt = _post(client, f"{lesson.id}/challenge", 0, solution_of(lesson.plan.challenge))
    return all(sound + [_print_claim([goal]) for goal in attempt["goals"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", help="by default, every lesson")
    parser.add_argument("--seeds", default="100-119", help="one, or first-last")
    parser.add_argument("--lessons", type=Path, help="a folder of your own lessons")
    parser.add_argument("--workers", default="2")
    parser.add_argument("--numbers", action="store_true", help="print those of the first seed")
    options = parser.parse_args()
    ends = [int(end) for end in options.seeds.split("-")]
    try:
        found = load_lessons(options.lessons)
        lessons = [found[name] for name in options.ids or found]
    except (LessonError, KeyError) as error:
        sys.exit(f"Cannot read the lesson: {error}")
    own = ["--lessons", str(options.lessons)] if options.lessons else []
    with (
        serving("--workers", options.workers, *own) as url,
        httpx.Client(base_url=f"{url}/api/lessons/", timeout=300) as client,
    ):
        seeds = range(ends[0], ends[-1] + 1)
        sound = [_report(client, lesson, seeds, options.numbers) for lesson in lessons]
    sys.exit(0 if all(sound) else 1)


if __name__ == "__main__":
    main()
