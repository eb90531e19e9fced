"""Making a column say one thing in one way. A column is one string, with a cell on each line."""

import re
from collections import Counter

from gradarium.data.categories import usual_spellings
from gradarium.data.messages import note, shortened
from gradarium.data.tables.profile import categorical, describe
from gradarium.spec.table import Kind, Note

_MOST_SPELLINGS = 5_000
_PERCENTAGE = re.compile(r"[-+]?(\d+(?:[.,]\d+)?) ?([%％]?)", re.ASCII)


def with_one_spelling(
    name: str, lines: str, kind: Kind | None, notes: list[Note]
) -> tuple[str, Kind | None]:
    """Each category in its commonest spelling, and the column's kind if that has become clear."""
    cells = lines.split("\n")
    if kind not in (None, "category") or len(distinct := set(cells) - {""}) > _MOST_SPELLINGS:
        return lines, kind
    if not (usual := usual_spellings(cells)):
        return lines, kind
    merged = "\n".join([usual.get(cell, cell) for cell in cells])
    if describe(name, categorical(merged), kind).kind == "text":
        return lines, kind
    example = list(map(shortened, next(iter(usual.items()))))
    # Where nothing else differs, as in AA, Aa and aa, case is what the column says.
    if kind is None and len(distinct) - len(usual) == 1:
        notes.append(note("similar_categories", column=name, values=sorted(example)))
        return lines, "exact"
    notes.append(note("spellings_merged", column=name, value=example[0], usual=example[1]))
    return merged, kind


def with_one_percent_scale(name: str, lines: str, notes: list[Note]) -> str:
    """Among 5% and 24%, 9 has lost its sign, though 0.09 has not. Among 55 and 70, 60% is 60."""
    if "%" not in lines and "％" not in lines:
        return lines
    cells = lines.split("\n")
    counts = Counter(cells)
    signed: dict[str, float] = {}
    bare: dict[str, float] = {}
    for match in filter(None, map(_PERCENTAGE.fullmatch, counts)):
        (signed if match[2] else bare)[match[0]] = float(match[1].replace(",", "."))
    # Read as they stand, these would be over twice the largest percentage.
    large = [cell for cell in bare if signed and bare[cell] > 2 * max(signed.values()) / 100]
    if sum(counts[cell] for cell in signed) > sum(counts[cell] for cell in bare):
        mended = {cell: cell + "%" for cell in large}
    elif sum(counts[cell] for cell in large) > sum(counts[cell] for cell in signed):
        mended = {cell: cell.rstrip(" %％") for cell in signed}
    else:
        mended = {}
    if not mended:
        return lines
    value, usual = next(iter(mended.items()))
    count = sum(counts[cell] for cell in mended)
    notes.append(note("percent_mended", column=name, value=value, usual=usual, count=count))
    return "\n".join([mended.get(cell, cell) for cell in cells])
