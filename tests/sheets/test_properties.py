"""However a list is saved it gives the same cards, and damage gives a clear error at worst."""

import csv
import io
import random
import re

from playbench.engine.errors import InputError
from playbench.sheets.reader import read_list

WORDS = [
    "Wolf",
    "Späher",
    "Écu",
    "draw, then",
    "a; b",
    'the "Bad"',
    "x|y",
    "=sum",
    "+1 move",
    "1/2",
]


def made_up(rng):
    return [
        (
            f"{rng.choice(WORDS[:3])} {rng.choice(WORDS)}",
            rng.randrange(12),
            {
                "cost": rng.choice([None, *range(-2, 9)]),
                "weight": rng.randrange(40) + rng.choice([0.5, 0.25]),
                "text": rng.choice([" ", "\n"]).join(rng.choices(WORDS, k=rng.randint(1, 4))),
            },
        )
        for _ in range(rng.randint(1, 12))
    ]


def saved(cards, rng):
    case = rng.choice([str.lower, str.upper, str.title])
    name, quantity = rng.choice([("name", "qty"), ("nom", "quantité"), ("title", "copies")])
    order, point = rng.sample(range(5), 5), rng.choice(".,")
    rows = [["Harbour deck", "", "", "", ""]] * rng.randrange(2) + [[]] * rng.randrange(3)
    rows.append([case([name, quantity, "cost", "weight", "text"][column]) for column in order])
    for card, count, fields in cards:
        section = ["SPRING" if column == 0 else "" for column in order]
        rows += rng.choice([[], [], [], [[]], [[""] * 5], [["# to do"]], [section]])
        cost = "" if fields["cost"] is None else fields["cost"]
        cells = [card, count, cost, str(fields["weight"]).replace(".", point), fields["text"]]
        rows.append([f"{cells[column]}{' ' * rng.randrange(2)}" for column in order])
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=rng.choice(",;\t"),
        quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    ).writerows(rows)
    lines = text.getvalue().replace("\r\n", rng.choice(["\n", "\r\n", "\r"]))
    return lines.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def test_any_way_of_saving_gives_the_same_cards(tmp_path):
    misread = []
    for seed in range(400):
        rng = random.Random(seed)
        cards = made_up(rng)
        (tmp_path / "cards.csv").write_bytes(saved(cards, rng))
        found = read_list(tmp_path / "cards.csv")
        if [(row.name, row.quantity, row.fields) for row in found.rows] != cards:
            misread.append(seed)
            assert re.search("read as (?!cp1252).*looks wrong", found.notices[0]), seed
    assert len(misread) <= 5  # of about 100 in Windows-1252, which chardet can take for another


def test_damage_is_read_or_explained(tmp_path):
    for seed in range(400):
        rng = random.Random(seed)
        data = bytearray(saved(made_up(rng), rng))
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randrange(30)] = rng.choices(
                b'",;\t\n#0-.\xe4 a', k=rng.randrange(4)
            )
        (tmp_path / "cards.csv").write_bytes(data)
        try:
            found = read_list(tmp_path / "cards.csv")
        except InputError as error:
            assert "cards.csv" in str(error), seed
        else:
            assert all(row.name and all(map(str.isidentifier, row.fields)) for row in found.rows)
