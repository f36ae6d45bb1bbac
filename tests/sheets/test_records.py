"""Lists in JSON and YAML."""

import re

import pytest

BOATS = [("Reed Boat", 3), ("Mule", 2)]
LAUGHS = "a: &a [x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 8)}]\n"
    for old, new in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.json", '[{"name": "Reed Boat", "qty": 3}, {"qty": "2", "name": "Mule"}]'),
        (
            "a.json",
            '\ufeff{"v": 2, "cards": [{"Name": "Reed Boat", "Count": 3.0},'
            ' {"Name": "Mule", "Count": 2}]}',
        ),
        ("a.json", '{"Reed Boat": {"qty": 3}, "Mule": {"qty": 2}}'),
        ("a.json", '{"Reed Boat": 3, "Mule": 2}'),
        ("a.yml", "- name: Reed Boat\n  qty: 3\n- {name: Mule, qty: 2}"),
        ("a.yaml", "cards:\n  boat: {name: Reed Boat, qty: 3}\n  mule: {name: Mule, qty: 2}"),
        ("a.yml", "name: Reed Boat\nqty: 3\n---\nname: Mule\nqty: 2\n---\n"),
        ("a.yml", "- &a {name: Reed Boat, qty: 3, cost: 1}\n- {<<: *a, name: Mule, qty: 2}"),
        (
            "a.yml",
            "- {dice: {count: 9, name: d6}, name: Reed Boat, qty: 3}\n- {name: Mule, qty: 2}",
        ),
    ],
)
def test_the_usual_shapes(cards, file, text):
    assert [(c["name"], c["quantity"]) for c in cards(text, file=file)["cards"]] == BOATS


def test_keys_are_decks(cards):
    found = cards("title: Sea\nWind: [{name: Gale, qty: 2}]\nPort: [{name: Toll}]", file="a.yml")
    assert [(deck["name"], deck["total"]) for deck in found["decks"]] == [("Wind", 2), ("Port", 1)]


def test_values_are_as_typed_and_every_entry_is_a_card(cards):
    text = (
        "- {name: No, code: 010, weight: 1.500, rare: true, needs: [a b, 'c, d'], cost: {hay: 2}}\n"
        "- {name: Total, code: 011, weight: 2, rare: false}\n- name: '# 1'"
    )
    first, second, third = cards(text, file="a.yml")["cards"]
    assert [(c["name"], c["row"]) for c in (first, second, third)] == [
        ("No", 1),
        ("Total", 2),
        ("# 1", 3),
    ]
    assert first["fields"] == {
        "code": "010", "weight": 1.5, "rare": True, "needs": ["a b", "c, d"], "cost_hay": 2
    }  # fmt: skip


@pytest.mark.parametrize(
    ("file", "text", "says"),
    [
        ("a.json", '[{"name": "A"},\n{"name": }]', "row 2: this is not valid JSON"),
        ("a.json", '[{"name": "A", "name": "B"}]', "'name' is given twice"),
        ("a.json", '{"version": "1.0", "private": true}', "no list of cards"),
        ("a.json", "[]", "no list of cards"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("a.yml", "- name: A\n  text: Now: bite", "row 2: this is not valid YAML"),
        ("a.yml", "- name: A\n- name: B\n  qty: two", "row 2: 'two'"),
        ("a.yml", "&a [*a]", "anchors"),
        ("a.yml", LAUGHS, "anchors"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(cards, file, text, says):
    assert re.search(f"{file}.*{says}", cards(text, file=file)["error"])
