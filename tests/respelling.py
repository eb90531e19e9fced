"""A table of orders, and new rows of it as people and their programs write them."""

import csv
import io
import random
import re
from dataclasses import dataclass
from datetime import date, time, timedelta

from tests.workbooks import workbook

PLANS, CITIES, ZIPS = (
    ["Basic", "Gold plus", "Premium"],
    ["上海", "成都"],
    ["02134", "07030", "10001"],
)


def order(rng: random.Random) -> dict:
    return {
        "order_id": f"N{rng.randrange(10**6):06}",
        "plan": rng.choice(PLANS),
        "city": rng.choice(CITIES),
        "is_member": rng.random() < 0.5,
        "zip": rng.choice(ZIPS),
        "rate": rng.randint(5, 24),
        "humidity": rng.randint(25, 90),
        "kg": rng.randint(1001, 2999) / 1000,
        "income": rng.randint(1200, 9000),
        "day": date(2024, 1, 1) + timedelta(rng.randrange(360)),
        "opens": time(rng.randint(6, 17), rng.choice([0, 15, 30])),
        "wait": rng.randint(65, 290),
    }


def clean_cells(row: dict) -> dict[str, str]:
    units = {"rate": f"{row['rate']}%", "wait": "{}h {}m".format(*divmod(row["wait"], 60))}
    return {name: str(value) for name, value in row.items()} | units


def as_file(rows: list[dict], separator=",", line_end="\n") -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], delimiter=separator, lineterminator=line_end)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def training_file() -> bytes:
    """Every column moves `cost`, so misreading any one of them changes the answer."""
    rng, rows = random.Random(0), []
    for _ in range(200):
        row = order(rng)
        cost = 40 * PLANS.index(row["plan"]) + 30 * CITIES.index(row["city"])
        cost += 25 * row["is_member"] + 20 * ZIPS.index(row["zip"]) + 3 * row["rate"]
        cost += row["humidity"] + 30 * row["kg"] + row["income"] / 99 + row["day"].month * 5
        cost += 4 * row["opens"].hour + row["wait"] / 5
        rows.append(clean_cells(row) | {"cost": f"{cost:.1f}"})
    return as_file(rows).encode()


def _full_width(text: str) -> str:
    return "".join(chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in text)


_WORDS = [str, str.upper, str.lower, str.title, _full_width, " {} ".format, "{}.".format]
_NAMES = [str, str.upper, str.title, lambda name: name.replace("_", " "), " {} ".format]
_TRUTHS = [("False", "True"), ("FALSE", "TRUE"), ("0", "1"), ("0.0", "1.0"), ("no", "Yes"), "NY"]
_DATES = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%y", "%d %b %Y"]
_DATES += ["%B %d, %Y", "%Y-%m-%d 00:00:00", "%Y年%m月%d日"]
_SPELLINGS = {
    "opens": [str, "{:%H:%M}".format, "{:%I:%M %p}".format],
    "wait": [
        "{} min".format,
        lambda n: f"{n // 60}:{n % 60:02}",
        lambda n: f"{n // 60}小时{n % 60}分",
    ],
    "city": [str, " ".join, "{}。".format],
    "zip": [str, lambda zip: str(int(zip)), lambda zip: f"{int(zip)}.0", _full_width],
    "rate": ["{}%".format, "{} %".format, str, "{}％".format, lambda rate: str(rate / 100)],
    "humidity": [str, "{}%".format, "{}.0".format, lambda each: _full_width(str(each))],
    "kg": [str, "{:.3f}".format, "{:.4f}".format, "{:.3e}".format],
    "income": [str, "{:,}".format, "{:,.2f}".format, "${:,}".format, "{:_}".format],
}
_NUMERIC = ["rate", "humidity", "kg", "income"]


@dataclass(frozen=True)
class Respelled:
    clean: list[dict]
    records: list[dict[str, str]]
    file: bytes
    truth: dict
    """The options that say how it was really written."""


def respelled(rng: random.Random) -> Respelled:
    rows = [order(rng) for _ in range(rng.choice([1, 1, 2, 3, 8]))]
    separator = rng.choice(",,;;\t|")
    decimal = "," if separator in ";\t" and rng.random() < 0.6 else "."
    truths, dates = rng.choice(_TRUTHS), rng.choice(_DATES)
    spell = {name: rng.choice(ways) for name, ways in _SPELLINGS.items()} | {
        "order_id": str,
        "plan": lambda plan: rng.choice(_WORDS)(plan),
        "is_member": lambda is_member: truths[is_member],
        "day": lambda day: day.strftime(dates),
    }
    marks = str.maketrans(".,_", ",. " if decimal == "," else "., ")
    rename, names = rng.choice(_NAMES), rng.sample(list(spell), len(spell))

    def cell(row, name):
        text = spell[name](row[name])
        return text.translate(marks) if name in _NUMERIC else text

    records = [{rename(name): cell(row, name) for name in names} for row in rows]
    if rng.random() < 0.15:
        sheet = [list(records[0]), *(list(record.values()) for record in records)]
        file = workbook(About=[["Item", "Value"], ["Author", "Sales"]], Orders=sheet)
    else:
        text = as_file(records, separator, rng.choice(["\n", "\r\n"]))
        title = rng.choice(["", "", "New orders\n\n"])
        file = (title + text).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "gbk"]))
    truth = {"decimal": decimal, "day_first": dates.startswith("%d")}
    return Respelled([clean_cells(row) | {"kg": row["kg"]} for row in rows], records, file, truth)


def check_refusal(message: str, case: Respelled) -> None:
    """Only a cell that really has two readings may be refused, and it must be quoted."""
    cells = {cell.strip() for record in case.records for cell in record.values()}
    assert any(f"“{cell}”" in message for cell in cells), (message, case)
    assert re.search(r"may be \S+ or \S+", message), (message, case)


def cases(count: int) -> list[Respelled]:
    return [respelled(random.Random(seed)) for seed in range(count)]
