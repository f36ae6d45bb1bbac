from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest
from support.odds import margin, random_games, share_won

from playbench.testing import Table

FILLER = [["Blue 8", "Green 8"], ["Blue 9", "Green 9"]]


def table(version, *hands, draw="Yellow 9", **options):
    """Three players with these hands, and `draw` on top of the deck."""
    t = Table(f"hand-me-down@{version}", options=options, seed=1)
    for player in t.players:
        player.hand.move_all(t.game.deck)
    for player, hand in zip(t.players, [*hands, *FILLER[len(hands) - 1 :]], strict=True):
        t.put(player.hand, *hand)
    t.put(t.game.deck, draw)
    return t


def hands(t):
    return [sorted(card.name for card in player.hand) for player in t.players]


def sizes(t):
    return [len(player.hand) for player in t.players]


def first(options):
    return options[0]


@pytest.mark.parametrize(("version", "cards"), [("v4", 96), ("v3", 96), ("v2", 52)])
def test_three_cards_each_and_a_draw_each_turn(version, cards):
    t = Table(f"hand-me-down@{version}", players=4, options={"redeal": True})
    assert (sizes(t), len(t.game.deck)) == ([3] * 4, cards - 12)
    assert [t.turn("no", "no").seat for _ in range(2)] == [0, 1]
    assert sizes(t) == [4, 4, 3, 3]


def test_the_decks():
    for version, field, counts in [
        ("v4", "colour", dict.fromkeys(["red", "blue", "green", "yellow"], 24)),
        ("v2", "value", {**dict.fromkeys(range(1, 12), 4), 12: 8}),
    ]:
        assert Counter(getattr(card, field) for card in whole_deck(version)[1]) == counts


@pytest.mark.parametrize(("gifts", "after"), [(0, [3, 2, 2]), (1, [2, 2, 3]), (2, [1, 2, 4])])
def test_gifts(gifts, after):
    t = table("v4", ["Red 2", "Red 3"], gifts=gifts)
    t.turn(*[first, "Seat 3"] * gifts, "no")
    assert sizes(t) == after


def test_a_number_passes_chosen_cards_to_the_right_and_goes_under_the_deck():
    t = table("v4", ["Red 2", "Red 3", "Red 4"])
    t.game.reverse()
    t.turn("no", "Red 2", "Red 4", "Yellow 9", player=t.players[0])
    assert hands(t)[::2] == [["Red 3"], ["Blue 9", "Green 9", "Red 4", "Yellow 9"]]
    assert t.game.deck[0].name == "Red 2"


def test_too_few_cards_all_go_and_an_empty_hand_draws_three_except_in_v2():
    new = table("v4", ["Red 6", "Red 3"])
    old = table("v2", ["6♥", "3♥"], ["2♠"], ["3♠"], draw="4♠")
    new.turn("no", "Red 6")
    old.turn("no", "6♥")
    assert (sizes(new), sizes(old)) == ([3, 2, 4], [0, 1, 3])


def test_a_one_moves_every_hand_right_and_shows_none_to_a_third_player():
    t = table("v4", ["Red 1", "Red 5"])
    t.turn("no", "Red 1")
    assert hands(t) == [*FILLER, ["Red 5", "Yellow 9"]]
    assert not any(t.game.knows(t.players[1], card) for card in t.players[2].hand)
    assert all(t.game.knows(t.players[0], card) for card in t.players[2].hand)


def test_a_seven_swaps_hands():
    t = table("v4", ["Red 7", "Red 5"])
    t.turn("no", "Red 7", "Seat 2")
    assert hands(t) == [FILLER[0], ["Red 5", "Yellow 9"], FILLER[1]]


def test_a_zero_sends_five():
    t = table("v4", ["Red 0", "Red 2", "Red 3", "Red 4", "Red 5", "Red 6"])
    t.turn("no", "Red 0", "Seat 2", *[first] * 5)
    assert sizes(t) == [1, 7, 2]


def test_skip_and_reverse():
    skip, reverse = table("v4", ["Red Skip"]), table("v4", ["Red Reverse"])
    skip.turn("no", "Red Skip")
    reverse.turn("no", "Red Reverse")
    assert [skip.turn("no", "no").seat for _ in range(3)] == [2, 0, 1]
    assert [reverse.turn("no", "no").seat for _ in range(3)] == [2, 1, 0]


def test_robbing_needs_a_rival_with_enough_cards_or_else_draws():
    t = table("v4", ["Red +2", "Red +4"], ["Blue 2"], ["Blue 3", "Blue 4", "Blue 5"])
    t.turn("no", "Red +2", "Seat 3", first, first)
    assert (t.asked[2].options, sizes(t)) == ([t.players[2]], [4, 1, 1])
    t.turn("no", "Red +4", player=t.players[0])
    assert sizes(t) == [8, 1, 1]


def test_v2_court_cards_and_aces():
    t = table("v2", ["K♠", "A♠"], ["2♠"], ["J♠", "3♠"], draw="4♠")
    t.turn("no", "K♠")
    t.put(t.game.deck, "5♠", "6♠", "Q♠")
    assert t.turn("no", "J♠", "Seat 1").seat == 2
    t.turn("no", "no")
    t.turn("no", "A♠")
    assert hands(t) == [["2♠", "6♠"], [], ["3♠", "4♠", "5♠", "Q♠"]]


def test_v2_needs_exactly_fifty_unless_told_otherwise():
    start = [["K♠", "Q♠", "K♥", "Q♥", "2♠"], ["3♠"], ["4♠"]]
    exact, over = table("v2", *start, draw="5♠"), table("v2", *start, draw="5♠", at_least_50=True)
    exact.turn("5♠", "Seat 2")
    over.turn()
    assert exact.result.winners == over.result.winners == (0,)


def test_v4_is_won_by_a_run_among_other_cards_even_off_turn():
    t = table("v4", ["Red 9"], [*(f"Red {n}" for n in range(9)), "Red 0", "Red Skip", "Blue 9"])
    t.turn("Red 9", "Seat 2")
    assert (t.result.winners, t.result.reason) == ((1,), "the goal on another player's turn")


def test_v3_is_won_by_one_colour_and_the_mover_comes_first():
    t = table("v3", ["Red 2", "Red 3"], ["Blue 2", "Blue 3"], ["Blue 9", "Green 9"], draw="Blue 4")
    t.turn("Blue 4", "Seat 2")
    assert t.result.winners == (0,)


def whole_deck(version, **options):
    t = Table(f"hand-me-down@{version}", options=options)
    return t.game, [card for pile in [t.game.deck, *(p.hand for p in t.players)] for card in pile]


def test_whole_colour_needs_all_twenty_four():
    game, cards = whole_deck("v3", goal="whole_colour")
    reds = [card for card in cards if card.colour == "red"]
    assert (game.lacks(reds), game.lacks(reds[1:])) == (0, 1)


def winning_hands(version, size, likeness):
    """How many hands of this size win, trying one of each kind."""
    game, cards = whole_deck(version)
    copies = Counter(map(likeness, cards))
    sample = {likeness(card): card for card in cards}
    return sum(
        prod(comb(copies[kind], count) for kind, count in Counter(hand).items())
        for hand in combinations_with_replacement(copies, size)
        if game.lacks([sample[kind] for kind in hand]) == 0
    )


def test_exact_counts_of_winning_hands():
    assert [winning_hands("v2", size, lambda card: card.value) for size in (4, 5)] == [0, 19_852]
    assert winning_hands("v3", 3, lambda card: card.colour) * 4465 == 253 * comb(96, 3)
    game, cards = whole_deck("v4")
    reds = {card.name: card for card in cards if card.colour == "red"}.values()
    assert sum(game.lacks(hand) == 0 for hand in combinations(reds, 10)) == 1


def test_v3_is_often_won_at_the_deal_unless_it_is_dealt_again():
    def dealt(games, **options):
        results = random_games("hand-me-down@v3", games, options=options)
        return sum(result.turns == 0 for result in results) / games

    assert dealt(300) == pytest.approx(0.160478, abs=margin(0.160478, 300))
    assert dealt(50, redeal=True) == 0


def test_random_v2_is_often_won_off_turn():
    reasons = [result.reason for result in random_games("hand-me-down@v2", 250)]
    off_turn = reasons.count("the goal on another player's turn") / 250
    assert off_turn == pytest.approx(0.39, abs=margin(0.39, 250))


@pytest.mark.parametrize(("version", "games"), [("v4", 15), ("v3", 75), ("v2", 30)])
def test_the_collector_beats_random(version, games):
    assert share_won(f"hand-me-down@{version}", "collector", games) > 1 / 3 + margin(1 / 3, games)
