"""How much memory a network takes, and so how many may share a stack."""

from gradarium.spec.experiment import Experiment

_FLOAT_BYTES = 4
_STACK_BYTES = 150_000_000
_STACK_STEP_WORK = 100_000_000  # Rows × parameters: about 10 ms, so that live runs get a turn.


def training_bytes(experiment: Experiment) -> int:
    """An estimate, on the high side."""
    # Weights, gradients, Adam's three tensors, a saved state and room to measure.
    parameters = 10 * experiment.parameter_count
    batch = 6 * experiment.batch_rows * sum(experiment.widths)
    rows = 3 * sum(experiment.data.split_sizes) * (experiment.data.input_width + 4)
    return _FLOAT_BYTES * (parameters + batch + rows)


def stack_width(experiment: Experiment) -> int:
    scored_rows = min(10_000, sum(experiment.data.split_sizes[:2]))
    # Scoring a row takes a third of the work of training on it.
    work = experiment.parameter_count * max(experiment.batch_rows, scored_rows // 3)
    return max(1, min(_STACK_BYTES // training_bytes(experiment), _STACK_STEP_WORK // work))
