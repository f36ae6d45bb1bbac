from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest
from support.odds import margin, random_games, share_won

from playbench.testing import Table


def table(first, second, deck=None, **options):
    """Both have looked at these hands. With `deck`, only those cards are left to draw."""
    t = Table("divided", options=options)
    for player in t.players:
        player.unseen_cards.move_all(t.game.deck)
    for player, hand in zip(t.players, [first, second], strict=True):
        t.put(player.hand, *hand.split())
    if deck:
        kept = t.put(t.game.deck, *deck.split())
        for card in t.game.deck:
            if card not in kept:
                card.move_to(t.players[0].pairs)
    return t, *t.players


def test_hands_stay_unseen_until_the_first_draw():
    t = Table("divided")
    a, b = t.players
    assert (len(a.unseen_cards), len(b.unseen_cards), len(t.game.deck)) == (6, 6, 28)
    assert not any(t.knows(a, card) for card in a.unseen_cards)
    t.turn((a, "draw"))
    assert [(asked.player, asked.options) for asked in t.asked] == [(a, ["draw"])]
    assert sum(t.knows(a, card) for card in a.hand) == 7
    assert not any(t.knows(b, card) for card in b.unseen_cards)


def test_both_may_lay_pairs_but_only_one_may_draw():
    t, a, b = table("3 9 7", "10 10 A 7 4")
    t.turn((b, ("10", "10")), (a, ("3", "9")), (b, ("A", "7")), (a, "draw"))
    assert [asked.options for asked in t.asked[-2:]] == [["draw"], ["wait"]]
    assert (a.score, b.score, len(a.hand), len(b.pairs)) == (1, 2, 2, 4)
    assert t.turn((a, "wait"), (b, "draw")) is b


def test_going_out_stops_the_round_and_the_player_behind_starts_the_next():
    t, a, b = table("2 4", "5 10")
    t.turn((b, ("5", "10")))
    assert (a.score, b.score, t.game.round) == (0, 1, 2)
    assert (len(a.unseen_cards), len(a.hand), len(b.pairs), len(t.game.deck)) == (6, 0, 0, 28)
    assert t.turn((a, "draw")) is a


def test_on_level_totals_the_other_player_starts():
    t, a, b = table("2 4 7", "5 10")
    t.turn((a, ("2", "4")), (b, ("5", "10")))
    assert t.turn((b, "draw")) is b


def test_an_empty_deck_ends_the_round_after_a_last_chance_to_lay():
    t, a, b = table("7 9", "5 10 7", deck="3")
    t.turn((a, "draw"), (a, ("3", "9")), (a, "finish"), (b, ("5", "10")), (b, "finish"))
    assert (a.score, b.score, t.events) == (1, 1, {"round with nobody out": 1})


def test_taking_turns_lays_before_and_after_the_draw():
    t, a, b = table("2 4 9 7", "5 10 7", deck="3", pace="turns")
    t.turn(("2", "4"), "draw", ("3", "9"), "finish", ("5", "10"), "finish")
    assert [asked.player for asked in t.asked] == [a, a, a, a, b, b]
    assert (a.score, b.score, t.game.round) == (2, 1, 2)


@pytest.mark.parametrize(
    ("rival", "tiebreak", "winners"), [(0, False, (0,)), (1, False, (0, 1)), (1, True, None)]
)
def test_the_fifth_round_ends_the_game(rival, tiebreak, winners):
    t, a, b = table("2 4", "7", tiebreak_round=tiebreak)
    t.game.round, b.score = 5, rival
    t.turn((a, ("2", "4")))
    assert (t.result and t.result.winners) == winners


def test_must_pair():
    t, a, _ = table("2 4 7", "7", must_pair=True)
    t.turn((a, ("2", "4")), (a, "draw"))
    assert "draw" not in t.asked[0].options


@pytest.mark.parametrize(("luck", "racers"), [(0.49, 1), (0.51, 2)])
def test_a_handicap_of_three_keeps_seat_2_out_of_half_the_races(luck, racers):
    t, a, _ = table("7", "5 10", handicap=3)
    t.turn((a, "draw"), dice=[luck])
    assert [asked.player for asked in t.asked] == t.players[:racers]


def test_a_handicap_never_keeps_seat_2_from_a_race_that_is_theirs_alone():
    t, a, b = table("7", "5 10 7", handicap=3)
    t.turn((a, "wait"), (b, ("5", "10")), (b, "draw"), dice=[0.0], player=b)
    assert b.score == 1


@cache
def legal_pairs():
    """Every pair of cards that the rules offer to a player who holds the whole deck."""
    t, a, _ = table("", "")
    t.game.deck.move_all(a.hand)
    return [(low.value, high.value) for low, high in t.game.moves(a, "draw")[:-1]]


def test_exact_counts_of_pairs():
    pairs = legal_pairs()
    partners = Counter(value for pair in pairs for value in pair)
    assert (len(pairs), len(set(pairs))) == (332, 27)
    known = [39, 23, 15, 15, 11, 15, 7, 15, 11, 15]
    assert [partners[value] / 4 for value in range(1, 11)] == known
    stuck = [
        size
        for size in (5, 6)
        for hand in combinations(range(1, 11), size)
        if set(pairs).isdisjoint(combinations(hand, 2))
    ]
    assert set(stuck) == {5}


@pytest.mark.parametrize(("size", "known"), [(6, 406907 / 959595), (8, 12946447 / 25634895)])
def test_exact_chance_that_a_hand_splits_wholly_into_pairs(size, known):
    pairs = set(legal_pairs())

    @cache
    def splits(hand):
        return not hand or any(
            (hand[0], hand[at]) in pairs and splits(hand[1:at] + hand[at + 1 :])
            for at in range(1, len(hand))
        )

    hands = filter(splits, combinations_with_replacement(range(1, 11), size))
    ways = sum(prod(comb(4, count) for count in Counter(hand).values()) for hand in hands)
    assert ways / comb(40, size) == pytest.approx(known)


def test_random_rounds_often_end_with_nobody_out():
    rounds = Counter()
    for seed in range(25):
        t = Table("divided", options={"pace": "turns"}, seed=seed)
        t.finish()
        rounds.update(t.events)
    assert rounds.total() == 125
    assert rounds["round with nobody out"] / 125 == pytest.approx(0.183, abs=margin(0.183, 125))


def test_nobody_goes_out_before_the_third_draw_or_with_fewer_pairs():
    results = random_games("divided", 300, options={"rounds": 1})
    assert min(result.turns for result in results) >= 3
    assert max(max(result.scores) for result in results) <= 10
    for seed in range(30):
        t = Table("divided", options={"rounds": 1}, seed=seed)
        winners = t.finish().winners
        assert all(player.seat in winners for player in t.players if not player.hand)


def test_the_matchmaker_beats_random():
    assert share_won("divided", "matchmaker", 50) > 0.7
