"""An exercise, the link that carries it, and the marks that hand-ins get."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gradarium.spec.base import Input, Output, conflict
from gradarium.spec.evaluation import FrameScore, Number
from gradarium.spec.limits import LIMITS
from gradarium.spec.recipe import AnyRecipe, Recipe
from gradarium.spec.run import Problem

Access = Literal["free", "locked", "hidden"]
LinkText = Annotated[str, Field(max_length=LIMITS.body_bytes)]
StudentId = Annotated[str, Field(max_length=200)]


class Goal(Input):
    """A score that must end below or above a number."""

    score: FrameScore
    """All but `train_loss` and `gap` are of the validation rows."""
    below: float | None = None
    above: float | None = None

    @model_validator(mode="after")
    def _check_one_side(self) -> Self:
        if (self.below is None) == (self.above is None):
            raise conflict("below", "goal_needs_side")
        return self

    @property
    def limit(self) -> float:
        return self.below if self.below is not None else self.above or 0.0


class Exercise(Input):
    task: Annotated[str, Field(max_length=10_000)] = ""
    """Markdown, with LaTeX between dollar signs."""
    goals: Annotated[list[Goal], Field(max_length=10)] = Field(default=[])
    """All must be met at the last step."""
    own_seed: bool = False
    """Each student's seed is the CRC-32 of their id."""
    hints: bool = True
    """Whether the page shows diagnoses, fixes and what each change did."""


class ExerciseLink(Input):
    """The JSON in a link that sets an exercise."""

    recipe: AnyRecipe
    """What every student starts from."""
    restrictions: dict[str, Access] = Field(default={})
    """By a setting's dotted name, or `weights`. Unless they are given as `free`, the data settings,
    the seed and `weights` are locked, and so is the loss if a goal is one."""
    exercise: Exercise
    student: StudentId | None = None
    """Only a hand-in has it."""


class StudentOfExercise(Input):
    link: LinkText
    """The exercise's link, or just its code."""
    student: StudentId = ""


class HandInRequest(StudentOfExercise):
    hand_in: LinkText
    """The student's link, or just its code."""


class SeedTrialRequest(Input):
    link: LinkText
    """The exercise's link, or just its code."""
    solution: AnyRecipe
    seeds: Annotated[int, Field(ge=1, le=200)] = 20
    """How many made-up students try it. Without `own_seed`, one is enough."""


class Assignment(Output):
    """An exercise as one student gets it."""

    exercise: Exercise
    task_html: str
    """Made with raw HTML and images off."""
    restrictions: dict[str, Literal["locked", "hidden"]]
    """With all that an exercise locks by default."""
    recipe: Recipe | None
    """To start from, with the student's seed. Null until a student who needs one is named."""


class Reason(Problem):
    """Why a hand-in failed, or what a marker should look at."""

    cause: Problem | None = None
    """For a recipe that was refused: the refusal."""


class GoalResult(Output):
    goal: Goal
    value: Number
    met: bool
    """With the allowance for rounding between machines."""
    borderline: bool
    """So near the limit that another machine's rounding might have put it on the other side."""


class Grade(Output):
    student: str
    passed: bool
    reasons: list[Reason]
    """Why it failed. Empty if it passed."""
    flags: list[Reason] = Field(default=[])
    """They change no mark."""
    goals: list[GoalResult] = Field(default=[])
    """Empty unless it kept the rules and was trained to its last step."""
    scores: dict[str, Number] = Field(default={})
    code: str | None = None
    """Of a plain link to the recipe that was handed in."""


class ExerciseStanding(Output):
    """How a run stands against an exercise."""

    broken: list[Reason]
    """The rules that its recipe breaks."""
    grade: Grade | None
    """Null until it has ended."""


class SeedTrial(Output):
    """How a teacher's solution does, and how doing nothing does, for the same students."""

    solution: list[Grade]
    start: list[Grade]


class Gradebook(Output):
    grades: list[Grade]
    """One for each row of the file, in its order."""
    student_column: str
    link_column: str
    columns: list[str]
    notes: list[Problem]
    """What was skipped or assumed in reading the file."""
    csv: str
    """The grades, as `gradarium grade` writes them."""
