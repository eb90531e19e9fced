"""What `gradarium train` and `gradarium study` show in the terminal."""

import asyncio
from collections.abc import Awaitable, Callable

from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from gradarium.spec.frame import Measurements
from gradarium.spec.run import Divergence
from gradarium.spec.study import Spread, Study

_HEADLINE_SCORES = ("train_loss", "val_loss", "accuracy", "balanced_accuracy", "r2")


def _console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)  # A user's text is not markup.


async def with_progress(work: Awaitable[None], share_done: Callable[[], float]) -> None:
    task = asyncio.ensure_future(work)
    with Progress(console=Console(stderr=True)) as progress:
        bar = progress.add_task("Training", total=1)
        while not task.done():
            await asyncio.wait([task], timeout=0.1)
            progress.update(bar, completed=1 if task.done() else share_done())


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.4g}"


def print_run(frame: Measurements, divergence: Divergence | None) -> None:
    console = _console()
    if divergence:
        where = f"in the {divergence.quantity} of layer {divergence.layer}"
        console.print(f"Diverged at step {divergence.step}, {where}.")
    table = Table(f"At step {frame.step}", "value")
    losses = frame.model_dump(include={"train_loss", "val_loss", "gap"})
    for name, value in (losses | frame.metrics).items():
        table.add_row(name, _number(value))
    console.print(table)
    for found in frame.diagnosis:
        console.print(
            f"Diagnosis: {found.code}." + (f" Try {found.fix.settings}." if found.fix else "")
        )


def _spread(spread: Spread | None) -> str:
    if spread is None:
        return "-"
    return _number(spread.mean) + ("" if spread.std is None else f" ({spread.std:.2g})")


def print_study(study: Study) -> None:
    names = [name for name in _HEADLINE_SCORES if any(name in cell.scores for cell in study.cells)]
    caption = f"{study.models} models in {study.seconds:.1f} s: mean (standard deviation)"
    table, console = Table(*study.request.vary, *names, caption=caption), _console()
    for cell in study.cells:
        table.add_row(
            *map(str, cell.settings.values()), *(_spread(cell.scores.get(n)) for n in names)
        )
    console.print(table)
    for cell in study.cells:
        if cell.diverged:
            console.print(
                f"{cell.settings}: {cell.diverged} diverged, and are left out of the mean."
            )
        if cell.error:
            console.print(f"{cell.settings}: {cell.error.message}")
