"""What the page ought to say and show, worked out from two recipes' JSON and nothing else."""

import re

STEPS = "training.steps"
_NUMBER = r"(\d+(?:,\d{3})*(?:\.\d+)?)"


def flat(nested):
    return {
        f"{section}.{name}" if name else section: value
        for section, part in nested.items()
        for name, value in (part.items() if isinstance(part, dict) else [("", part)])
    }


def last_step(recipe):
    last = recipe["experiment"]["training"]["steps"]
    for edit in recipe["edits"]:
        if edit["step"] <= last:
            last = max(edit["step"], flat(edit["changes"]).get(STEPS, last))
    return last


def endless(recipe):
    """So that edits beyond the last step count too."""
    edits = [edit | {"changes": {"training": {"steps": 10**9}}} for edit in recipe["edits"]]
    merged = [each for pair in zip(recipe["edits"], edits, strict=True) for each in pair]
    start = {"step": 0, "changes": {"training": {"steps": 10**9}}}
    return recipe | {"edits": [start, *merged]}


def made_edits(recipe):
    return [edit for edit in recipe["edits"] if edit["step"] <= last_step(recipe)]


def settings_at(recipe, step):
    settings = flat(recipe["experiment"]) | {"weights": []}
    for edit in made_edits(recipe):
        if edit["step"] <= step:
            changes = flat(edit["changes"])
            by_hand = [(edit["step"], weight) for weight in changes.pop("weights", [])]
            settings |= changes | {"weights": settings["weights"] + by_hand}
    return settings | {STEPS: last_step(recipe)}


def differing(recipe, other):
    """For each field, the pairs of the other's value and this one's, wherever they differ."""
    pairs = {}
    for step in sorted({0, *(edit["step"] for each in (recipe, other) for edit in each["edits"])}):
        ours, theirs = settings_at(recipe, step), settings_at(other, step)
        for field in ours:
            # A data setting that a source does not read is null, and the source says as much.
            is_unread = field.startswith("data.") and None in (ours[field], theirs[field])
            if field in ("model.dropout", "model.activation"):
                is_unread = not (ours["model.hidden"] or theirs["model.hidden"])
            if field == "model.seed":
                readers = [each for each in (ours, theirs) if each["model.init"] != "constant"]
                both_have_it = None not in (ours[field], theirs[field])
                is_unread = len(readers) < (1 if both_have_it else 2)
            if ours[field] != theirs[field] and not is_unread:
                pairs.setdefault(field, []).append((theirs[field], ours[field]))
    return pairs


def check_sentence(sentence, recipe, other, labels):
    """It names each field that differs and no other, and its arrows point from other to recipe."""
    expected = differing(recipe, other)
    named = {"weights"} if re.search("set by hand", sentence) else set()
    for field, label in labels.items():
        start = rf"(?:^|[,.:] ){re.escape(label)} "
        if re.search(start + r"(?:changed|moved and put back|[^→:]{1,40}? → )", sentence):
            # "Init" is also how "Init scale" begins.
            longer = [each for each in labels.values() if each.startswith(f"{label} ")]
            alone = start + "".join(f"(?!{re.escape(each[len(label) + 1 :])})" for each in longer)
            named |= {field} if re.search(alone, sentence) else set()
        for arrow in re.findall(f"{start}{_NUMBER} → {_NUMBER}", sentence):
            pair = tuple(float(number.replace(",", "")) for number in arrow)
            is_plain = all(isinstance(each, int | float) for each in expected.get(field, [[]])[0])
            assert not is_plain or pair in expected.get(field, []), (field, sentence, expected)
    assert named == expected.keys(), (sentence, expected)
