"""Every refusal and note, by code, in one file for each language. The page reads the same files.

A file has four sections:

- `note`: what was skipped, assumed or changed.
- `refusal`: a sentence that stands alone.
- `problem`: what is wrong with one field. The page puts the label of its control first.
- `page`: the page's own refusals, and what it says instead where its remedy is a button.

The names in braces are a message's facts. Of a list of texts, the first that they fill is used.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Formatter

Texts = dict[str, dict[str, str | list[str]]]

_MOST_LISTED = 20


@cache
def texts_in(language: str) -> Texts:
    texts: Texts = json.loads((files(__name__) / f"{language}.json").read_text("utf-8"))
    return texts


def note_text(code: str, facts: Mapping[str, object], language: str = "en") -> str:
    return _worded(["note"], code, facts, language)


def refusal_text(code: str, facts: Mapping[str, object]) -> str:
    return _worded(["refusal", "problem"], code, facts, "en")


def variants(entry: str | list[str]) -> list[str]:
    return [entry] if isinstance(entry, str) else entry


def blanks_of(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def _worded(sections: list[str], code: str, facts: Mapping[str, object], language: str) -> str:
    for section in sections:
        for text in variants(texts_in(language)[section].get(code, [])):
            if blanks_of(text) <= facts.keys():
                sentence = text[0].upper() + text[1:]
                return sentence.format_map({name: _written(fact) for name, fact in facts.items()})
    raise LookupError(f"en.json has no text for {code} with the facts {sorted(facts)}")


def _written(fact: object) -> object:
    if not isinstance(fact, list):
        return fact
    return ", ".join(fact[:_MOST_LISTED]) + (", …" if len(fact) > _MOST_LISTED else "")
