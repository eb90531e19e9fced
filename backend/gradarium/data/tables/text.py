"""Bytes into text."""

import re
from typing import cast

import chardet

from gradarium.data.messages import refusal
from gradarium.spec.table import Encoding, ReadOptions

# A table has few letters to go by, so every further candidate makes wrong guesses likelier.
# Only what the reader's own system is likely to write is tried. The user can choose others.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_MARKUP = {
    "HTML or XML": re.compile(r"\s*<(!doctype|\?xml|html|table|meta)\b", re.IGNORECASE),
    "JSON": re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\['),
}


def decode(content: bytes, options: ReadOptions) -> tuple[str, Encoding]:
    """The text, with every line ending in \\n, and the encoding that it was read in."""
    if (encoding := options.encoding) is None:
        likely = _UNICODE + (["gb18030"] if options.language == "zh" else ["gb18030", "cp1252"])
        guess = chardet.detect(
            content,
            max_bytes=len(content),
            compat_names=False,
            include_encodings=likely,
            no_match_encoding=likely[-1],
        )
        if guess["encoding"] is None:
            raise refusal("not_a_table", format=guess["mime_type"] or "binary data")
        encoding = "utf-8" if guess["encoding"] == "ascii" else cast(Encoding, guess["encoding"])
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise refusal("wrong_encoding", "encoding", encoding=encoding) from None
    # A byte-order mark, padding NULs and the end-of-file mark of DOS are not part of any cell.
    text = text.removeprefix("\ufeff").replace("\0", "").removesuffix("\x1a")
    for name, opening in _MARKUP.items():
        if opening.match(text):
            raise refusal("not_a_table", format=name)
    return text.replace("\r\n", "\n").replace("\r", "\n"), encoding
