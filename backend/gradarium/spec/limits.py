"""How much one request, one run and one visitor may ask of the server."""

from gradarium.spec.base import Output


class Limits(Output):
    """The limits that no single setting's range expresses."""

    parameters: int = 5_000_000
    """Weights and biases in one network."""
    step_work: int = 2_000_000_000
    """Rows in a batch × parameters. A step cannot be interrupted, so it has to be short."""
    batch_values: int = 20_000_000
    """Rows in a batch × units in the network, inputs included."""
    data_values: int = 20_000_000
    """Rows × columns of generated data."""
    edits: int = 2_000
    """Edits in one run."""
    pace: int = 1_000_000
    """Steps a second."""
    wait_seconds: int = 600
    body_bytes: int = 1_000_000
    open_runs_per_visitor: int = 300
    """Runs that have not ended."""
    open_runs: int = 3_000
    kept_runs: int = 5_000
    """Past this many runs, the ended one that was left alone longest is forgotten."""
    training_bytes_per_visitor: int = 1_500_000_000
    """Estimated memory of everything that is training at once."""
    training_bytes: int = 4_000_000_000
    open_comparisons_per_visitor: int = 4
    kept_comparisons: int = 500
    sockets_per_run: int = 256


LIMITS = Limits()
