"""What is wrong with a lesson's file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError


class LessonError(Exception):
    def __init__(self, file: Path, field: str, reason: str) -> None:
        super().__init__(f"{file}: {field}: {reason}" if field else f"{file}: {reason}")


@contextmanager
def blaming(file: Path, field: str = "") -> Iterator[None]:
    """Whatever goes wrong inside is reported as the fault of this field."""
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        path = [field, *problem["loc"], problem.get("ctx", {}).get("field", "")]
        dotted = ".".join(str(part) for part in path if part not in ("", "[]"))
        raise LessonError(file, dotted, problem["msg"]) from None
    except OSError as error:
        raise LessonError(file, field, error.strerror or "It cannot be read") from None
    except ValueError as error:
        raise LessonError(file, field, str(error)) from None
