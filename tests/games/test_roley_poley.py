from collections import defaultdict
from math import comb

import numpy as np
import pytest
from support.odds import random_games, rigged_turn

from playbench.testing import Table


@pytest.mark.parametrize(("players", "cards", "points"), [(3, 52, 364), (4, 104, 728)])
def test_a_second_deck_joins_above_three_players(players, cards, points):
    assert len(Table("roley-poley", players=players).game.deck) == cards
    assert {sum(r.scores) for r in random_games("roley-poley", 10, players=players)} == {points}


@pytest.mark.parametrize(("faces_ten", "points"), [(False, 44), (True, 38)])
def test_a_roll_draws_that_many_cards_at_face_value(faces_ten, points):
    top = ["Ace of Spades", "7 of Hearts", "Jack of Diamonds", "Queen of Clubs", "King of Spades"]
    t = Table("roley-poley", options={"faces_ten": faces_ten}, decks={"deck": top})
    t.turn(dice=[5])
    assert (t.players[0].score, len(t.game.deck)) == (points, 47)


def test_the_last_roll_takes_what_is_left_and_ends_the_game_mid_round():
    t = Table("roley-poley")
    for _ in range(9):
        t.turn(dice=[6])
    assert [len(player.cards) for player in t.players] == [28, 24]
    assert t.result.winners == (t.result.scores.index(max(t.result.scores)),)


def test_a_tie_is_shared():
    tied = [r for r in random_games("roley-poley", 400) if r.scores == (182, 182)]
    assert {result.winners for result in tied} == {(0, 1)}


def test_head_start_and_die():
    t = Table("roley-poley", players=3, options={"head_start": 6, "sides": 20})
    assert [player.score for player in t.players] == [0, 6, 12]
    t.turn(dice=[20])
    assert len(t.players[0].cards) == 20


def endings(players):
    """The chance of each (turns, cards held by seats that move on odd turns)."""
    t = Table("roley-poley", players=players)
    deck, held, takes = t.game.deck, t.players[0].cards, {}
    for left in range(len(deck), 0, -1):
        for die in range(1, 7):
            ended = rigged_turn(t, 0, roll=lambda _, die=die: die)
            takes[left, die] = len(held), bool(ended)
            held.move_all(deck)
        deck.draw(t.players[1].cards)
    playing, ends, turn = {(max(takes)[0], 0): 1.0}, defaultdict(float), 0
    while playing:
        turn, after = turn + 1, defaultdict(float)
        for (left, first), chance in playing.items():
            for die in range(1, 7):
                taken, ended = takes[left, die]
                odd = first + taken * (turn % 2)
                (ends if ended else after)[turn if ended else left - taken, odd] += chance / 6
        playing = after
    return ends


@pytest.mark.parametrize(("players", "mean", "span"), [(2, 15.333333, 52), (4, 30.190476, 104)])
def test_exact_length(players, mean, span):
    ends = endings(players)
    assert sum(turns * chance for (turns, _), chance in ends.items()) == pytest.approx(mean)
    assert (min(ends)[0], max(ends)[0]) == (-(-span // 6), span)


def test_exact_lead_of_the_first_seat():
    hands = np.zeros((53, 365))  # by size and points
    hands[0, 0] = 1
    for card in Table("roley-poley").game.deck:
        hands[1:, card.rank :] += hands[:-1, : -card.rank].copy()
    ends = endings(2).items()
    points = sum(chance * hands[size] / comb(52, size) for (_, size), chance in ends)
    assert sum(size * chance for (_, size), chance in ends) == pytest.approx(26.874988)
    assert [points[183:].sum(), points[182], points[:182].sum()] == pytest.approx(
        [0.582561806, 0.014246332, 0.403191862]
    )
