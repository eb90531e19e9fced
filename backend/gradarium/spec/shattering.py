"""Shattering: which of the 2ⁿ labellings of a few points a model can fit."""

from typing import Annotated

from pydantic import Field

from gradarium.spec.base import Input, Output
from gradarium.spec.model import ActivationName, Seed
from gradarium.spec.pictures import Boundary

BOARD_REACH = 1.15
"""Pictures span this far from 0 on both axes, which leaves room around every point."""

BoardPoint = Annotated[
    list[Annotated[float, Field(ge=-1, le=1)]], Field(min_length=2, max_length=2)
]


class ShatteringRequest(Input):
    points: list[BoardPoint] = Field(min_length=1, max_length=8)
    """x₁ and x₂ of each. They are read as the decimals that were written, so points that are in
    line on paper are in line here."""
    hidden: list[Annotated[int, Field(ge=1, le=8)]] = Field(default=[], max_length=2)
    """Widths of a network's hidden layers. With none it is a line, and nothing is trained."""
    activation: ActivationName = "tanh"
    tries: Annotated[int, Field(ge=1, le=10)] = 5
    """Networks trained on each labelling, each from other initial weights."""
    steps: Annotated[int, Field(ge=1, le=1000)] = 300
    seed: Seed = 0


class Labelling(Output):
    labels: list[int]
    """0 or 1 for each point."""
    fitted: bool
    line: tuple[float, float, float] | None
    """w₁, w₂ and b of the fitting line with the widest margin. Class 1 has w·x + b > 0."""
    picture: Boundary | None
    """Of a network's best try, fitted or not, from −1.15 to 1.15 on both axes."""


class Shattering(Output):
    fitted: int
    total: int
    exact: bool
    """True for a line. Training can miss a fit that exists, so a network's is a lower bound."""
    labellings: list[Labelling]
    """In the order of binary counting, with the first point as the highest digit."""
