"""The corrections that come with a file, for the routes that read one."""

from typing import Annotated

from fastapi import Depends, Form, Request
from pydantic import ValidationError

from gradarium.server.refusals import invalid
from gradarium.spec.table import ReadOptions


def in_readers_language(options: ReadOptions, request: Request) -> ReadOptions:
    if options.language is None and "zh" in request.headers.get("accept-language", "").lower():
        return options.model_copy(update={"language": "zh"})
    return options


async def _from_form(
    options: Annotated[str, Form(description="`ReadOptions`, as JSON.")] = "{}",
) -> ReadOptions:
    try:
        return ReadOptions.model_validate_json(options)
    except ValidationError as error:
        raise invalid(error, "options") from None


FormOptions = Annotated[ReadOptions, Depends(_from_form)]
