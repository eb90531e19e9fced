"""Reading what was accepted once. A limit that was tightened since must not lock its owner out."""

from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

Model = TypeVar("Model", bound=BaseModel)

# Pydantic's errors for JSON of the wrong shape. They mean damage or a missing migration.
_WRONG_SHAPE = ("missing", "extra_forbidden", "literal_error", "_type", "_parsing")


def as_accepted(model: type[Model], fields: dict[str, Any]) -> Model:
    """Like `model_validate`, but a part that breaks one of today's rules is kept as it is."""
    return cast(Model, _rebuilt(model, fields))


def _rebuilt(kind: Any, value: Any) -> Any:
    try:
        return _adapter(kind).validate_python(value)
    except ValidationError as error:
        if any(problem["type"].endswith(_WRONG_SHAPE) for problem in error.errors()):
            raise
    # Some rule is broken at or below this part. Its other parts still get their defaults.
    kind = _bare(kind)
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        fields = kind.model_fields
        parts = {name: _rebuilt(fields[name].annotation, part) for name, part in value.items()}
        model = kind.model_construct(**parts)
        # Its own validators fill in defaults, in place, before they come to the broken rule.
        with suppress(ValidationError):
            kind.model_validate(model)
        model.model_fields_set.intersection_update(parts)
        return model
    if get_origin(kind) is list:
        return [_rebuilt(get_args(kind)[0], item) for item in value]
    if get_origin(kind) is dict:
        key_kind, item_kind = get_args(kind)
        return {_rebuilt(key_kind, key): _rebuilt(item_kind, item) for key, item in value.items()}
    return value


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _bare(kind: Any) -> Any:
    """Without constraints, and without `| None`."""
    if get_origin(kind) is Annotated:
        return _bare(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType) and get_args(kind)[1:] == (NoneType,):
        return _bare(get_args(kind)[0])
    return kind
