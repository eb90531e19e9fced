"""The two kinds of model: what users send, and what they get back."""

from typing import LiteralString

from pydantic import BaseModel, ConfigDict
from pydantic_core import PydanticCustomError


class Input(BaseModel):
    """Sent by users, so nothing is guessed: no unknown fields, no "5" for 5, no NaN."""

    model_config = ConfigDict(
        extra="forbid", strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class Output(BaseModel):
    """Sent to users. A number that is not finite is written as null."""

    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


def conflict(
    field: str, code: LiteralString, message: LiteralString, **facts: object
) -> PydanticCustomError:
    """An error for a rule that spans fields. `field` is the one to change, within the model."""
    return PydanticCustomError(code, message, {"field": field, **facts})
