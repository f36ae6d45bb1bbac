"""Odds and strategies. The rule tests are in the game's own folder."""

import re
from collections import Counter
from itertools import accumulate, product
from math import comb, factorial, prod

import pytest
from support.library import from_rule_tests
from support.odds import margin, share_won

[table] = from_rule_tests("defcon-fun", "table")


@pytest.mark.parametrize(
    ("players", "rates"),
    [
        (2, (0.05, 0.05)),
        (3, (0.07375, 0.145)),
        (4, (0.0975, 0.18775)),
        (5, (0.12083, 0.22979)),
        (6, (0.14375, 0.26999)),
    ],
)
def test_exactly_how_often_the_rules_roll_again_for_the_highest_or_for_either_end(players, rates):
    game, again, highest, either = table(players=players).game, [], 0, 0
    game.roll = lambda *_, **__: again.append(1) or len(again)
    for steps in product((0, 1), repeat=players - 1):  # only the order of the rolls matters
        dice = list(accumulate(steps, initial=1))
        orders = factorial(players) / prod(map(factorial, Counter(dice).values()))
        chance = comb(20, dice[-1]) * orders / 20**players
        rolls = dict(zip(game.players, dice, strict=True))
        again.clear()
        game.settle(rolls, max)
        highest += chance * bool(again)
        game.settle(rolls, min)
        either += chance * bool(again)
    assert (highest, either) == pytest.approx(rates, abs=6e-6)


def test_each_seat_is_as_likely_to_have_the_bomb():
    game, armed = table(players=3).game, Counter()
    for _ in range(900):
        armed[game.settle(game.roll_for(game.players), min).seat] += 1
    assert all(abs(armed[seat] / 900 - 1 / 3) < margin(1 / 3, 900) for seat in range(3))


@pytest.mark.parametrize("scale", [0, 1, 2])
def test_every_card_does_what_it_says(scale):
    t = table(players=3, nuclear_scale=scale)
    game, player = t.game, t.players[0]
    cards = {card.name: card for card in [*game.disarm_deck, *game.apocalypse_deck]}
    for card in cards.values():
        moved, drawn = [], []
        game.push, game.draw = moved.append, drawn.append
        game.resolve(player, card)
        said = [
            int(steps) * (1 if end == "Apocalypse" else -1) * (2 if each else 1)
            for steps, end, each in re.findall(r"(\d+) steps? to (\w+)( per diplomat)?", card.text)
        ]
        draws = ("Draw a card" in card.text) + 2 * ("Draw two cards" in card.text)
        assert (moved, len(drawn)) == (said, draws), card.text
        assert ("answer an opponent's card" in card.text) == bool(card.special)
        for special, words in {"veto": "Cancel", "trade": "offer", "reveal": "Look at"}.items():
            assert (words in card.text) == (card.special == special)
    assert len(cards) == 24


def test_the_brinkman_beats_random_play():
    assert share_won("defcon-fun", "brinkman", 40) > 0.65
