"""A table of 50 columns, from its upload to the first frame, at three sizes.

Run it as `python -m benchmarks.tables`.
"""

import time

import httpx
import numpy as np
import pandas as pd

from benchmarks.serving import serving


def made_up_table(rows: int) -> bytes:
    """An identifier, 40 numbers with some gaps, 8 categories and a target."""
    rng = np.random.default_rng(rows)
    numbers = rng.normal(size=(rows, 40)).round(4)
    target = np.where(numbers[:, 0] * numbers[:, 1] + rng.normal(size=rows) > 1, "yes", "no")
    numbers[:, :5][rng.random((rows, 5)) < 0.02] = np.nan
    table = pd.DataFrame(numbers).add_prefix("measure_")
    for column in range(8):
        table[f"kind_{column}"] = rng.choice(["north", "south", "east", "west", "other"], rows)
    table.insert(0, "id", np.arange(rows))
    return table.assign(target=target).to_csv(index=False).encode()


def timed(api: httpx.Client, rows: int) -> tuple[float, float, float]:
    """Seconds until the preview, from there to the first frame, and from there to the end."""
    content, times = made_up_table(rows), [time.perf_counter()]
    table = api.post("/api/tables", files={"file": content}).raise_for_status().json()
    times.append(time.perf_counter())
    experiment = api.get(f"/api/tables/{table['id']}/experiment?target=target").json()
    run = api.post("/api/runs", json=experiment).raise_for_status().json()
    times.append(time.perf_counter())
    api.get(f"/api/runs/{run['id']}?wait=600")
    preview, first_frame, end = np.diff([*times, time.perf_counter()]).tolist()
    return preview, first_frame, end


def main() -> None:
    print("| Rows × 50 columns | Preview | First frame after that | Trained after that | Target |")
    print("|---|---|---|---|---|")
    with serving("--device", "cpu") as url, httpx.Client(base_url=url, timeout=None) as api:
        timed(api, 100)  # Until the server has finished starting.
        for rows in (10_000, 100_000, 200_000):
            seconds = " | ".join(f"{each:.2f} s" for each in timed(api, rows))
            target = "3 s, then 3 s" if rows == 100_000 else ""
            print(f"| {rows:,} | {seconds} | {target} |", flush=True)


if __name__ == "__main__":
    main()
