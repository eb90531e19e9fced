"""The two kinds of model: what users send, and what they get back."""

from pydantic import BaseModel, ConfigDict
from pydantic_core import PydanticCustomError

from gradarium.spec.messages import refusal_text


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


def conflict(field: str, code: str, /, **facts: object) -> PydanticCustomError:
    """An error for a rule that spans fields. `field` is the one to change, within the model."""
    return PydanticCustomError(code, refusal_text(code, facts), {"field": field, **facts})
