"""The counts that an experiment's costs follow from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gradarium.spec.cost.samples import rows_inspected, rows_scored
from gradarium.spec.cost.scoring import forward_seconds
from gradarium.spec.data import INVENTING, OVERSAMPLING, RESAMPLING, Data
from gradarium.spec.layers import Weighted
from gradarium.spec.limits import LIMITS
from gradarium.spec.sources import SOURCES

if TYPE_CHECKING:
    from gradarium.spec.experiment import Experiment

MOST_PROJECTED_VALUES = 5_000_000
"""Of the rows from which a scene finds its two axes."""


@dataclass(frozen=True)
class Sizes:
    """A member is one model of an ensemble. A run with no ensemble has one."""

    experiment: "Experiment"
    member_rows: Sequence[int]
    """The rows that each member learns from."""
    batch_rows: int
    scored_rows: int
    """Training and validation rows together, at the last step, which scores the most."""
    # Of one member:
    layers: int
    parameters: int
    # Of one member and one row:
    multiply_adds: int
    forward_seconds: float
    layer_values: int
    """The outputs of all its layers."""
    unit_values: int
    """The outputs of its layers with weights."""
    buffered_values: int

    @staticmethod
    def of(experiment: "Experiment", member_rows: Sequence[int] | None = None) -> "Sizes":
        """Until resampling has told the `member_rows`, the most that it can make."""
        layers, limit = experiment.layers, rows_scored(experiment, has_ended=True)
        weighted = [layer for layer in layers if isinstance(layer, Weighted)]
        member_rows = member_rows or _most_member_rows(experiment)
        return Sizes(
            experiment,
            member_rows,
            batch_rows=min(experiment.training.batch_size, max(member_rows)),
            layers=len(layers),
            parameters=sum(layer.parameter_count for layer in layers),
            multiply_adds=sum(layer.multiply_adds for layer in layers),
            forward_seconds=forward_seconds(layers),
            layer_values=sum(layer.output_size for layer in layers),
            unit_values=sum(layer.output_size for layer in weighted),
            buffered_values=experiment.buffered_values,
            scored_rows=sum(min(limit, rows) for rows in _scored_splits(experiment)),
        )

    @staticmethod
    def at_least(experiment: "Experiment") -> "Sizes":
        """As if resampling, whose outcome only the rows can tell, left next to none of them."""
        is_resampled = experiment.data.balance in RESAMPLING
        return Sizes.of(experiment, [2] * experiment.most_members if is_resampled else None)

    @property
    def members(self) -> int:
        return len(self.member_rows)

    @property
    def inputs(self) -> int:
        return self.experiment.data.input_width

    @property
    def outputs(self) -> int:
        return self.experiment.data.output_width

    @property
    def rows(self) -> int:
        """Of all splits."""
        return sum(self.experiment.data.split_sizes)

    @property
    def row_work(self) -> int:
        """A convolution uses each weight many times for one row, and a dense layer once."""
        return max(self.parameters, self.multiply_adds)

    @property
    def held_out_rows(self) -> int:
        """Which each member scores for early stopping."""
        return self.experiment.held_out_count(_scored_splits(self.experiment)[0])

    @property
    def inspected_rows(self) -> int:
        """On which a frame looks at every unit of the first member."""
        return min(self.scored_rows, rows_inspected(self.experiment))

    @property
    def projected_values(self) -> int:
        return min(MOST_PROJECTED_VALUES, min(self.scored_rows, 1000) * self.inputs)

    @property
    def chunk_values(self) -> int:
        """That scoring holds at once, for all members."""
        row = self.members * (self.inputs + self.layer_values)
        return min(self.scored_rows * row // 2, max(2**19, 256 * row), 2**23)

    @property
    def shared_rows(self) -> int:
        """That members or a remedy list besides the splits, without a copy of their inputs."""
        data = self.experiment.data
        is_altered = data.balance in RESAMPLING or bool(data.clean)
        listed = sum(self.member_rows) if is_altered or self.members > 1 else 0
        return listed + (max(data.split_sizes[0], self.member_rows[0]) if is_altered else 0)

    @property
    def copied_rows(self) -> int:
        """That are held as floats besides the splits: after cleaning, or with invented ones."""
        data = self.experiment.data
        cleaned = data.split_sizes[0] if data.clean else 0
        if data.balance not in INVENTING:
            return cleaned
        return cleaned + min(data.most_training_rows, LIMITS.member_values // self.inputs)

    @property
    def held_inputs(self) -> int:
        """The floats that a row's inputs take. Images lie in a file that all runs share."""
        return 2 if _stays_in_shared_file(self.experiment.data) else self.inputs

    @property
    def support_vectors(self) -> int:
        """Of all members. Before the fit, any row may turn out to be one."""
        model = self.experiment.model
        return sum(self.member_rows) if (model.kind, model.kernel) == ("svm", "rbf") else 0


def _scored_splits(experiment: "Experiment") -> tuple[int, int]:
    train, validation, _ = experiment.data.split_sizes
    if not (folds := experiment.data.folds):
        return train, validation
    pool = train + validation
    return experiment.data.fold_train_rows or pool - pool // folds, pool // folds + 1


def _most_member_rows(experiment: "Experiment") -> list[int]:
    data = experiment.data
    rows, classes = max(2, _scored_splits(experiment)[0]), max(2, data.class_count)
    is_generated = SOURCES[data.source].origin == "generator"
    if data.balance == "easy_ensemble":
        # Each member has as many rows of each class as the smallest has, and no two members share
        # a row of the largest. So all together have at most classes × the largest class.
        members = LIMITS.ensemble
        if is_generated and data.minority:
            members = min(members, int(1 / min(data.minority, 1 - data.minority)))
        most = [min(rows, classes * rows // members + 1)] * members
    else:
        most = experiment.member_rows(rows * (classes if data.balance in OVERSAMPLING else 1))
    if data.balance not in RESAMPLING:
        return most
    # More than this is refused when the rows are known.
    affordable = LIMITS.member_values // (len(most) * member_row_values(experiment))
    return [max(2, min(rows, affordable)) for rows in most]


def member_row_values(experiment: "Experiment") -> int:
    """What a member holds for each of its rows: inputs, targets, and a few numbers about it."""
    data = experiment.data
    inputs = 0 if _stays_in_shared_file(data) else data.input_width
    return inputs + data.output_width + 8


def _stays_in_shared_file(data: Data) -> bool:
    """Images do, unless a remedy invents new ones."""
    return data.is_image_set and data.balance not in INVENTING
