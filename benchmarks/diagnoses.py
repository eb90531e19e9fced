"""How many broken random networks are diagnosed and fixed, and how many good ones are flagged.

python -m benchmarks.diagnoses            the judging set
python -m benchmarks.diagnoses --tuning   the set on which to tune
"""

import argparse
import statistics
import sys
from collections import Counter
from typing import Any

import httpx

from benchmarks import random_networks as networks
from benchmarks.serving import serving


def ended(client: httpx.Client, run: Any) -> Any:
    while run["state"] in ("queued", "running"):
        run = client.get(f"/api/runs/{run['id']}", params={"wait": 60}).raise_for_status().json()
    return run


def accuracy_of(run: Any) -> float:
    """A run that diverged has no model to show for it."""
    return 0.0 if run["state"] == "diverged" else run["frame"]["metrics"]["accuracy"] or 0.0


def measure(client: httpx.Client, numbers: range) -> bool:
    broken, good, trials, sizes = Counter[str](), Counter[str](), [], []
    for number in numbers:
        experiment = networks.random_network(number).model_dump(exclude_unset=True)
        run = ended(client, client.post("/api/runs", json=experiment).raise_for_status().json())
        codes = [each["code"] for each in run["frame"]["diagnosis"]]
        if accuracy_of(run) >= networks.GOOD_FROM:
            good.update(all=1, flagged=bool(codes))
        elif accuracy_of(run) < networks.BROKEN_BELOW:
            answer = client.post(f"/api/runs/{run['id']}/fix").raise_for_status().json()
            # What counts is the run that the user is given, and not the trial's promise.
            cured = ended(client, answer["run"]) if answer["helped"] else run
            is_mended = accuracy_of(cured) > networks.MENDED_ABOVE
            broken.update(all=1, diagnosed=bool(codes), mended=is_mended)
            trials.append(len(answer["tried"]))
            if best := answer["best"]:
                sizes.append(len(best["settings"]))
                broken.update(reshaped="model.hidden" in best["settings"])
                broken.update(surprising=abs(best["score"] - accuracy_of(cured)) > 0.05)
            if not is_mended:
                print(f"network {number}, {codes}: left at {accuracy_of(cured):.1%}", flush=True)

    print(f"{len(numbers)} networks: {broken['all']} broken, {good['all']} good")
    print(f"broken and diagnosed: {broken['diagnosed']} (95% are needed)")
    print(f"broken and mended: {broken['mended']} (75% are needed)")
    print(f"good and flagged: {good['flagged']} (5% are allowed)")
    print(f"cures tried: median {statistics.median(trials)}, at most {max(trials)}")
    print(f"settings changed: median {statistics.median(sizes)}")
    print(f"fixes that changed the hidden layers: {broken['reshaped']}")
    print(f"fixed runs that ended over 5 points from their trial: {broken['surprising']}")
    return (
        broken["diagnosed"] >= 0.95 * broken["all"]
        and broken["mended"] >= 0.75 * broken["all"]
        and good["flagged"] <= 0.05 * good["all"]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    numbers = networks.TUNING if parser.parse_args().tuning else networks.JUDGING
    with serving() as url, httpx.Client(base_url=url, timeout=600) as client:
        sys.exit(0 if measure(client, numbers) else 1)
