"""The data settings of an experiment."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from gradarium.spec.base import Input, conflict
from gradarium.spec.limits import LIMITS
from gradarium.spec.sources import SOURCES, InputName, SourceName, Task

VALIDATION_SHARE = 0.2
TEST_SHARE = 0.1


class Data(Input):
    """Where the rows come from. Null means the source's own default (see the catalog's
    `sources`). A setting that the source does not read comes back as null."""

    source: SourceName = "moons"
    """A generator, or one of scikit-learn's small real data sets."""
    train_rows: Annotated[int, Field(ge=2, le=200_000)] | None = None
    """Rows that the network learns from. For real data, all that are left."""
    validation_rows: Annotated[int, Field(ge=1, le=200_000)] | None = None
    """Rows that are scored but never learned from. For real data, 20%."""
    test_rows: Annotated[int, Field(ge=0, le=200_000)] | None = None
    """Rows that are sealed: neither learned from nor scored. For real data, 10%."""
    noise: Annotated[float, Field(ge=0, le=10)] | None = None
    """Standard deviation of Gaussian noise: on the points for classes, else on the target."""
    label_noise: Annotated[float, Field(ge=0, le=1)] | None = None
    """The share of rows, in every split, that are given a wrong class."""
    classes: Annotated[int, Field(ge=2, le=8)] | None = None
    """Classes of `blobs`."""
    clusters: Annotated[int, Field(ge=1, le=5)] | None = None
    """Clusters in each class of `blobs`."""
    features: Annotated[int, Field(ge=1, le=5_000)] | None = None
    """Columns of `linear`."""
    informative: Annotated[int, Field(ge=0, le=5_000)] | None = None
    """How many columns of `linear` matter: the first ones. By default, all."""
    inputs: Annotated[list[InputName], Field(min_length=1, max_length=7)] | None = None
    """For points on a plane, the functions of x₁ and x₂ that the network is given."""
    standardize: bool | None = None
    """Give each input, and a regression's target, mean 0 and variance 1 on the training rows."""

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        source = SOURCES[self.source]
        for name in type(self).model_fields.keys() - {"source"}:
            if name not in source.defaults:
                setattr(self, name, None)
            elif getattr(self, name) is None:
                setattr(self, name, source.defaults[name])
        if source.rows is not None:
            self._share_out(source.rows)
        if self.features is not None:
            self._check_informative(self.features)
        if self.inputs is not None and len(set(self.inputs)) < len(self.inputs):
            raise conflict("inputs", "repeated_input", "Each input may be listed once")
        if sum(self.split_sizes) * self.input_width > LIMITS.data_values:
            raise conflict(
                "train_rows",
                "too_much_data",
                "Rows × columns may be at most {limit}, and is {value}",
                limit=LIMITS.data_values,
                value=sum(self.split_sizes) * self.input_width,
            )
        return self

    def _share_out(self, total: int) -> None:
        """Give the splits that were left open their share of a real data set."""
        spoken_for = (self.train_rows or 2) + (self.test_rows or 0)
        if self.validation_rows is None:
            self.validation_rows = max(1, min(round(VALIDATION_SHARE * total), total - spoken_for))
        if self.test_rows is None:
            left = total - spoken_for - self.validation_rows
            self.test_rows = max(0, min(round(TEST_SHARE * total), left))
        if self.train_rows is None:
            self.train_rows = max(2, total - self.validation_rows - self.test_rows)
        if sum(self.split_sizes) > total:
            largest = max(("train_rows", "validation_rows", "test_rows"), key=self.__getattribute__)
            raise conflict(
                largest,
                "too_few_rows",
                "This data set has {limit} rows, and train_rows, validation_rows and test_rows "
                "add up to {value}",
                limit=total,
                value=sum(self.split_sizes),
            )

    def _check_informative(self, features: int) -> None:
        if self.informative is None:
            self.informative = features
        if self.informative > features:
            raise conflict(
                "informative",
                "too_many_informative",
                "At most the {limit} features can be informative",
                limit=features,
            )

    @property
    def task(self) -> Task:
        return SOURCES[self.source].task

    @property
    def split_sizes(self) -> tuple[int, int, int]:
        """Training, validation and test rows."""
        return self.train_rows or 0, self.validation_rows or 0, self.test_rows or 0

    @property
    def class_count(self) -> int:
        """0 for a regression."""
        return self.classes or SOURCES[self.source].classes or 0

    @property
    def input_width(self) -> int:
        return len(self.inputs or ()) or self.features or SOURCES[self.source].columns or 0

    @property
    def output_width(self) -> int:
        """Two classes share one logit."""
        return self.class_count if self.class_count > 2 else 1
