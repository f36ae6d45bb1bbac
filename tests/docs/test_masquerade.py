"""A 16-card deduction game, which needs nothing but what docs/rules.md describes."""

from pathlib import Path

from support.cli import run

from playbench.testing import Table

GAME = Path(__file__).with_name("masquerade.py")


def dealt(*cards):
    """Three hands, and then the first player's draw."""
    return Table(GAME, players=3, decks={"deck": ["Diva", *cards]})


def test_only_the_spy_sees_the_card():
    table = dealt("Spy", "Host", "Gossip", "Gossip")
    table.turn("Spy", "Seat 2")
    assert [any("Host" in line for line in table.log(seat)) for seat in (0, 2)] == [True, False]


def test_an_unmasked_player_is_passed_over():
    table = dealt("Gossip", "Host", "Chaperone", "Spy")
    table.turn("Gossip", "Seat 2", "Host")
    assert table.turn("Chaperone") is table.players[2]


def test_it_has_no_holes():
    ran = run("check", GAME, "--players", 3, "--effort", 0.05, "--jobs", 1, "--json")
    assert (ran.code, ran.json["findings"]) == (0, [])
