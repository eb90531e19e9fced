"""When two spellings are one category."""

import unicodedata


def category_key(text: str) -> str:
    """What is left of a spelling without its case, width, spacing or a trailing full stop."""
    plain = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return plain.rstrip(".。") or plain
