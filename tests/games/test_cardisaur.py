from collections import Counter
from itertools import cycle
from math import comb
from random import Random
from statistics import mean, stdev

import pytest
from support.odds import margin, random_games, rigged_turn

from playbench.engine.loading.loader import load
from playbench.engine.model.events import Watcher
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.testing import Table


def stack(t, name):
    return next(t.game.site[spot] for spot in t.game.site if spot.name == name)


def table(version="cooperative", players=2, options=None, **tops):
    t = Table(f"cardisaur@{version}", players=players, options=options)
    for spot, card in tops.items():
        t.put(stack(t, spot), card)
    return t


def dollars(t):
    return [player.dollars for player in t.players]


def test_the_heap_is_two_deep_and_every_back_is_dirt():
    t = table()
    stacks = [t.game.site[spot] for spot in t.game.site]
    assert [len(each) for each in stacks] == [2] * 26
    kinds = Counter(card.kind for each in stacks for card in each)
    assert kinds == {"bone": 16, "dirt": 27, "neighbour": 3, "again": 3, "miss": 3}
    marks = t.view(0)["game"]["site"]["marks"]
    assert {card["back"] for _, pile in marks for card in pile["cards"]} == {"dirt"}


def test_a_bone_joins_the_skeleton_pays_and_teaches():
    t = table(B1="Wishbone")
    t.turn("B1")
    assert (t.game.skeleton.top.name, dollars(t)) == ("Wishbone", [1_000_000, 0])
    assert "Seat 1 reads out: “T. rex had one, just like a chicken.”" in t.log(1)


def test_the_picture_fills_in_one_slot_for_each_bone():
    t = table()
    empty = t.game.dinosaur()
    t.finish()
    assert sum(a != b for a, b in zip(empty, t.game.dinosaur(), strict=True)) == 16


def test_dirt_does_nothing():
    t = table(B1="Dirt", C1="Dirt")
    assert [t.turn(spot).seat for spot in ("B1", "C1")] == [0, 1]
    assert (dollars(t), len(t.game.spoil_heap)) == ([0, 0], 2)


def test_extra_digs_chain_and_are_free():
    t = table("paid", E5="Eager Intern", B1="Promising Crack", C1="Dirt")
    t.turn("E5", "B1", "C1")
    assert [spot.name for spot in t.asked[2].options] == ["C1", "B2"]
    assert dollars(t) == [4_750_000, 5_000_000]


def test_a_crack_with_no_neighbours_does_nothing():
    t = table(B1="Promising Crack")
    for spot in ("C1", "B2"):
        stack(t, spot).move_all(t.game.spoil_heap)
    t.turn("B1")
    assert len(t.asked) == 1


def test_a_sandstorm_costs_the_next_turn():
    t = table(B1="Sandstorm", C1="Dirt", D1="More Dirt", E1="Very Old Dirt")
    assert [t.turn(spot).seat for spot in ("B1", "C1", "D1", "E1")] == [0, 1, 1, 0]


def test_everybody_wins_with_the_last_bone():
    t = table(players=4)
    assert t.finish().winners == (0, 1, 2, 3)
    assert (len(t.game.skeleton), sum(dollars(t))) == (16, 16_000_000)


def test_a_player_who_cannot_pay_is_passed_over_and_then_all_lose():
    t = table("paid", B1="Dirt")
    t.players[0].dollars, t.players[1].dollars = 200_000, 300_000
    t.turn()
    t.turn("B1")
    assert (t.result.winners, t.result.reason) == ((), "the money ran out")


def test_a_shared_purse_makes_up_the_fee():
    t = table("paid", options={"shared_purse": True}, B1="Dirt")
    t.players[0].dollars = 100_000
    t.turn("B1")
    assert dollars(t) == [0, 4_850_000]


def test_the_usual_fee_never_stops_a_dig_and_a_million_nearly_always_does():
    assert all(result.winners for result in random_games("cardisaur@paid", 100))
    costly = random_games("cardisaur@paid", 100, options={"fee": 1_000_000})
    assert not any(result.winners for result in costly)


def digs_to_finish(players, fee, empty_digs, seed, bones=16):
    """With no mechanics, and so many empty digs before the last bone. 0 if the money runs out."""
    t = table("paid", players, {"fee": fee})
    t.game.bones_missing = bones
    cards = {card.kind: card for spot in t.game.site for card in t.game.site[spot]}
    bone, dirt = cards["bone"], cards["dirt"]
    earlier = [bone] * (bones - 1) + [dirt] * empty_digs
    heap = [dirt] * (52 - bones - empty_digs) + [bone] + Random(seed).sample(earlier, len(earlier))

    def ask(_, __, spots):
        heap.pop().move_to(t.game.site[spots[0]])
        return spots[0]

    turns = (rigged_turn(t, seat, ask=ask) for seat in cycle(range(players)))
    return 52 - len(heap) if next(filter(None, turns)).winners else 0


@pytest.mark.parametrize(("players", "known"), [(2, 1.97e-7), (4, 0.000392), (6, 0.0624)])
def test_exact_chance_of_finishing_at_a_million_a_dig(players, known):
    most = next(digs for digs in range(36) if not digs_to_finish(players, 1_000_000, digs + 1, 0))
    for seed in range(5):  # the order makes no difference
        assert digs_to_finish(players, 1_000_000, most, seed)
        assert not digs_to_finish(players, 1_000_000, most + 1, seed)
    assert comb(16 + most, 16) / comb(52, 16) == pytest.approx(known, rel=2e-3)


@pytest.mark.parametrize(("bones", "known"), [(13, 49.2143), (16, 49.8824), (20, 50.4762)])
def test_exact_dig_on_which_the_game_ends(bones, known):
    odds = {
        digs_to_finish(2, 0, empty, 0, bones): comb(bones - 1 + empty, empty) / comb(52, bones)
        for empty in range(53 - bones)
    }
    assert round(sum(digs * chance for digs, chance in odds.items()), 4) == known
    assert (max(odds), odds[52]) == (52, pytest.approx(bones / 52))


def test_the_usual_fee_lasts_through_every_empty_dig():
    assert all(digs_to_finish(2, 250_000, 36, seed) for seed in range(5))


class Digs(Watcher):
    count = 0

    def counted(self, name, seat, amount):
        self.count += name == "dig"


def test_the_last_bone_comes_on_the_expected_dig():
    variant, digs = load("cardisaur"), []
    for seed in range(200):
        play_out(variant.start(seed), [RandomBot(), RandomBot()], watcher := Digs())
        digs.append(watcher.count)
    assert max(digs) == 52
    assert digs.count(52) / 200 == pytest.approx(16 / 52, abs=margin(16 / 52, 200))
    assert mean(digs) == pytest.approx(49.8824, abs=4 * stdev(digs) / 200**0.5)
