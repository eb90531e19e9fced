"""One run and a stack of 256 on a GPU, beside the plain loop on the same GPU.

Run it as `python -m benchmarks.gpu`. `--device cpu` takes the same measures on the cores.
"""

import argparse

import httpx
import torch

from benchmarks import one_run, studies
from benchmarks.baseline import baseline_seconds
from benchmarks.serving import serving
from gradarium.spec.presets import PRESETS

RUN = PRESETS["opening"].with_settings({"training.steps": 10_000})
SEEDS, DECAYS = 128, [0, 0.001]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    device = parser.parse_args().device
    if device == "cuda" and not torch.cuda.is_available():
        print("Not measured: PyTorch finds no GPU.")
        return
    print(studies.HEADINGS)
    with serving("--device", device) as url, httpx.Client(base_url=url, timeout=None) as api:
        baseline_seconds(RUN, 100, device)  # The first steps on a GPU load its kernels.
        one_run.served_seconds(api, studies.SMALL)
        theirs = baseline_seconds(RUN, RUN.training.steps, device)
        studies.report("2-64-64-1", "the loop", theirs, one_run.served_seconds(api, RUN), 5)
        models = SEEDS * len(DECAYS)
        theirs = models * baseline_seconds(studies.SMALL, studies.SMALL.training.steps, device)
        ours = studies.served_seconds(api, studies.SMALL, {"seeds": SEEDS}, DECAYS)
        studies.report(f"{models} of 2-16-1", f"the loop, {models} times", theirs, ours, 100)


if __name__ == "__main__":
    main()
