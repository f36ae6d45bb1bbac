"""A 16-card deduction game, which needs nothing but what docs/rules.md describes."""

from support.cli import run
from support.written import EXAMPLES

from playbench.testing import Table

GAME = EXAMPLES / "deduction"


def dealt(*cards):
    """Three hands, and then the first player's draw."""
    return Table(GAME, players=3, decks={"deck": ["Stowaway", *cards]})


def test_only_the_lookout_sees_the_card():
    table = dealt("Lookout", "Black Pearl", "Gull", "Gull")
    table.turn("Lookout", "Seat 2")
    assert [any("Pearl" in line for line in table.log(seat)) for seat in (0, 2)] == [True, False]


def test_an_unmasked_player_is_passed_over():
    table = dealt("Gull", "Black Pearl", "Fog Bank", "Lookout")
    table.turn("Gull", "Seat 2", "Black Pearl")
    assert table.turn("Fog Bank") is table.players[2]


def test_it_has_no_holes():
    ran = run("check", GAME, "--players", 3, "--effort", 0.05, "--jobs", 1, "--json")
    assert (ran.code, ran.json["findings"]) == (0, [])
