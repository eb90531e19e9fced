"""What work will cost in memory, time and storage, worked out from its settings before it is done.

Times are for one core of the machine that docs/limits.md names. `python -m benchmarks.costs` holds
the estimates against what is measured.
"""

from gradarium.spec.cost.checks import check_cost, check_member_rows
from gradarium.spec.cost.memory import held_bytes, peak_bytes
from gradarium.spec.cost.samples import rows_inspected, rows_scored
from gradarium.spec.cost.scoring import (
    NANOSECOND,
    forward_seconds,
    held_out_limit,
    kernel_seconds,
    scored_row_limit,
)
from gradarium.spec.cost.side_jobs import preparing_bytes, preparing_seconds, reading_seconds
from gradarium.spec.cost.sizes import MOST_PROJECTED_VALUES, Sizes
from gradarium.spec.cost.storage import (
    MOST_CELLS_DRAWN,
    history_bytes,
    stored_run_bytes,
    stored_study_bytes,
)
from gradarium.spec.cost.turns import (
    IMPORTANCE_SECONDS,
    stacked_seconds,
    step_seconds,
    turn_seconds,
)

__all__ = [
    "IMPORTANCE_SECONDS",
    "MOST_CELLS_DRAWN",
    "MOST_PROJECTED_VALUES",
    "NANOSECOND",
    "Sizes",
    "check_cost",
    "check_member_rows",
    "forward_seconds",
    "held_bytes",
    "held_out_limit",
    "history_bytes",
    "kernel_seconds",
    "peak_bytes",
    "preparing_bytes",
    "preparing_seconds",
    "reading_seconds",
    "rows_inspected",
    "rows_scored",
    "scored_row_limit",
    "stacked_seconds",
    "step_seconds",
    "stored_run_bytes",
    "stored_study_bytes",
    "turn_seconds",
]
