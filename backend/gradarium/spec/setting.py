"""How a setting is declared. Its field says all there is to say, and the catalog passes it on."""

from dataclasses import dataclass
from typing import Any, Literal, Self, TypedDict, Unpack, get_args

from pydantic import Field
from pydantic.fields import FieldInfo

from gradarium.spec.base import Output

ModelKind = Literal["network", "logistic", "svm", "tree"]
EVERY_KIND: list[ModelKind] = list(get_args(ModelKind))

Group = Literal[
    "live", "restart", "data", "harder", "split", "balance", "network", "optimiser", "remedies"
]


class Condition(Output):
    """A test of one value of an experiment."""

    of: str
    """A setting's dotted name, or a fact about the data: `classes` (how many; 0 for a
    regression), `has_images` or `is_generated`."""
    test: Literal["is_set", "one_of", "above"]
    """`is_set` is anything but null, false, 0 and an empty list."""
    values: list[Any] = Field(default=[])
    """What `one_of` accepts, or the one number that it must be `above`."""
    negated: bool = False
    otherwise: "Condition | None" = None
    """If the test fails, the condition still holds when this one does."""

    def __invert__(self) -> Self:
        return self.model_copy(update={"negated": not self.negated})

    def or_else(self, other: "Condition") -> Self:
        return self.model_copy(update={"otherwise": other})


def is_set(name: str) -> Condition:
    return Condition(of=name, test="is_set")


def one_of(name: str, *values: object) -> Condition:
    return Condition(of=name, test="one_of", values=list(values))


def above(name: str, limit: float) -> Condition:
    return Condition(of=name, test="above", values=[limit])


HAS_CLASSES = is_set("classes")
HAS_TWO_CLASSES = one_of("classes", 2)
HAS_IMAGES = is_set("has_images")
IS_GENERATED = is_set("is_generated")
IS_TABLE = one_of("data.source", "table")


class Sweep(Output):
    """Values that are worth a study. For a list of numbers, they are those of an item."""

    values: list[Any]
    shares_of: str | None = None
    """If given, the values are shares of this setting's value, to be rounded."""
    only_if: Condition | None = None


class Traits(TypedDict, total=False):
    """What a field's type cannot say. `catalog.Setting` explains each."""

    live: bool
    kinds: list[ModelKind]
    applies_if: Condition
    offered_if: dict[str, Condition]
    group: Group | None
    order: int
    stops: list[float]
    when_on: float
    lesson: str
    sweep: list[Any]
    """Values, or `Sweep`s of which the first that fits is used. Empty: not offered for studies.
    By default, the choices or the slider's stops."""


@dataclass(frozen=True)
class _Declaration:
    traits: Traits


def setting(default: object, **traits: Unpack[Traits]) -> Any:
    """A field of an experiment. With no trait to declare, a bare default does as well."""
    field: Any = Field(default=default)
    field.metadata.append(_Declaration(traits))
    return field


def traits_of(field: FieldInfo) -> Traits:
    declared = (each.traits for each in field.metadata if isinstance(each, _Declaration))
    return next(declared, Traits())


def decades(first: int, last: int, digits: tuple[float, ...] = (1, 2, 5)) -> list[float]:
    """1, 2, 5, 10, 20… from one power of ten to another."""
    stops = [f"{digit}e{power}" for power in range(first, last) for digit in digits]
    return [float(stop) for stop in [*stops, f"1e{last}"]]


def evenly(first: float, last: float, step: float = 1) -> list[float]:
    count = round((last - first) / step) + 1
    return [round(first + index * step, 6) for index in range(count)]
