"""Every benchmark in turn: `python -m benchmarks`. Run it on a machine that is otherwise idle."""

import subprocess
import sys

for name in ("one_run", "studies", "tables", "class_load", "page"):
    print(f"\n## python -m benchmarks.{name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
