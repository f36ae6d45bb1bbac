from collections import Counter
from functools import cache
from itertools import pairwise, product

import pytest
from support.odds import every_way, rigged_turn

from playbench import Question, Track
from playbench.testing import Table

FREE, DUEL = "Free Space", "Rock, Paper, Scissors, Misery"
BACKWARD = {"Fast Travel :(", "Move Back 1", "Flip Again, But Move Back"}


def table(*pieces, spaces=None, length=40, **options):
    """A blank track, but for the given spaces. A number stands for an arrow."""
    t = Table("luck-of-the-flip", players=len(pieces), options=options)
    names = {0: "Start", length: "End", **(spaces or {})}
    track = [names.get(index, FREE) for index in range(length + 1)]
    t.game.track = Track(
        {"name": "Fast Travel", "arrow": each} if isinstance(each, int) else each for each in track
    )
    for player, index in zip(t.players, pieces, strict=True):
        player.piece = t.game.track.at(index)
    return t


def pieces(t):
    return [player.piece.index for player in t.players]


def draws(card, *at, answers=(), dice=()):
    """The first seat steps on to the square where `at` puts it, and draws the card."""
    t = table(at[0] - 1, *at[1:])
    (found,) = t.put(t.game.good_luck, card)
    deck = t.game.good_luck if found.luck == "good" else t.game.bad_luck
    found.move_to(deck)
    t.game.track = track = table(0, 0, spaces={at[0]: f"{found.luck.title()} Luck"}).game.track
    for player in t.players:
        player.piece = track.at(player.piece.index)
    t.turn(*answers, dice=["heads", *dice])
    return t


@pytest.mark.parametrize(("version", "free"), [("original", 5), ("roomy", 16)])
def test_each_board_has_every_kind_of_space_and_no_impassable_pair(version, free):
    t = Table(f"luck-of-the-flip@{version}")
    names = [space.name for space in t.game.track]
    assert (len(names), len(set(names)), names.count(FREE)) == (41, 11, free)
    assert not any({a, b} <= BACKWARD for a, b in pairwise(names))
    for space in t.game.track:
        if space.name == "Move Back 1":
            assert space.arrow == -1
        else:
            assert (space.arrow > 0, space.arrow < 0) == (":)" in space.name, ":(" in space.name)
    assert (pieces(t), len(t.game.good_luck), len(t.game.bad_luck)) == ([0, 0], 12, 12)


@pytest.mark.parametrize(("length", "flips"), [(30, 20.2222), (40, 26.8889)])
def test_the_odds_on_a_blank_track(length, flips):
    t = table(0, 0, length=length)

    @cache
    def ends(start):
        found = []
        for side in ("heads", "tails"):
            t.players[0].piece = t.game.track.at(start)
            rigged_turn(t, 0, pick=lambda _, side=side: side)
            found.append(pieces(t)[0])
        return found

    landed = Counter({0: 1})
    for start in range(length):
        for end in ends(start):
            landed[end] += landed[start] / 2
    assert [landed[space] for space in range(1, 6)] == [1 / 2, 3 / 4, 5 / 8, 11 / 16, 21 / 32]
    assert round(landed.total() - landed[length], 4) == flips


@pytest.mark.parametrize(
    ("space", "flips", "end"),
    [
        (FREE, [], 11),
        (5, [], 16),
        (-4, [], 7),
        (-1, [], 10),
        ("Flip Again!", ["tails"], 13),
        ("Flip Again, But Move Back", ["tails"], 9),
    ],
)
def test_each_space(space, flips, end):
    t = table(10, 0, spaces={11: space})
    t.turn(dice=["heads", *flips])
    assert pieces(t) == [end, 0]


@pytest.mark.parametrize(("chains", "end"), [(True, 11), (False, 15)])
def test_spaces_chain_but_each_acts_once(chains, end):
    t = table(10, 0, spaces={11: 4, 15: -4}, chains=chains)
    t.turn(dice=["heads"])
    assert pieces(t) == [end, 0]


def test_a_duel_is_a_best_of_three_and_sets_nothing_off_for_the_rival():
    t = table(10, 20, 30, spaces={11: DUEL, 14: 2, 27: 5})
    throws = ["rock", "paper", "rock", "rock", "paper", "rock", "scissors", "paper"]
    t.turn("Seat 3", *throws, dice=["heads"])
    assert pieces(t) == [16, 20, 27]


def test_a_rival_can_reach_the_end_by_winning_a_duel():
    t = table(10, 38, spaces={11: DUEL}, coin_duel=True)
    t.turn(dice=["heads", "tails"])
    assert t.result.winners == (1,)


def test_the_coin_settles_a_duel_after_twenty_throws():
    t = table(10, 2, spaces={11: DUEL})
    t.turn(*["rock"] * 40, dice=["heads", "heads"])
    assert pieces(t) == [14, 0]


def test_exact_odds_and_length_of_a_random_duel():
    t, ends = table(0, 0), Counter()
    pairs = list(product(["rock", "paper", "scissors"], repeat=2))
    decisive = [pair for pair in pairs if len(set(pair)) == 2]

    def duel(pick):
        throws = []

        def ask_all(_, options):
            throws.append(pick(decisive))
            return dict(zip(options, throws[-1], strict=True))

        t.game.ask_all = ask_all
        return t.game.best_of_three(*t.players).seat, len(throws)

    for chance, (winner, throws) in every_way(duel):
        ends.update(second=chance * winner, throws=chance * throws)
    with_draws = ends["throws"] * len(pairs) / len(decisive)
    assert [ends["second"], ends["throws"], with_draws] == pytest.approx([0.5, 2.5, 3.75])


@pytest.mark.parametrize(
    ("card", "before", "after"),
    [
        ("Four-Leaf Clover", [10, 5], [14, 5]),
        ("Banana Peel", [10, 5], [10, 3]),
        ("Hitch a Ride", [10, 15], [15, 15]),
        ("Mistaken Identity", [10, 18], [18, 10]),
        ("Black Cat", [10, 5], [8, 5]),
        ("Left the Oven On", [2, 5], [0, 5]),
        ("Held the Door", [10, 5], [10, 7]),
        ("Wrong Bus", [10, 5], [5, 5]),
        ("Broken Mirror", [10, 6], [6, 10]),
    ],
)
def test_a_card_that_can_act_must_and_is_discarded(card, before, after):
    t = draws(card, *before)
    assert pieces(t) == after
    assert [each.name for each in [*t.game.good_discards, *t.game.bad_discards]] == [card]


def test_cards_that_give_a_flip_or_take_a_turn():
    assert pieces(draws("Two-Headed Coin", 10, 5, dice=["tails"])) == [12, 5]
    t = draws("Coin Down the Drain", 10, 5)
    assert [t.turn(dice=["heads"]).seat for _ in range(3)] == [1, 1, 0]


def test_a_card_with_no_target_is_kept_for_a_turn_of_your_choosing():
    t = draws("Banana Peel", 10, 0)
    assert [card.name for card in t.players[0].kept] == ["Banana Peel"]
    t.turn(dice=["tails"])
    t.turn("just flip", dice=["heads"])
    t.turn(dice=["heads"])
    t.turn("Banana Peel", dice=["heads"])
    assert (pieces(t), len(t.players[0].kept)) == ([12, 1], 0)


def test_an_empty_deck_is_rebuilt_from_its_discards_or_gives_nothing():
    t = table(10, 10, spaces={11: "Good Luck"})
    t.game.good_luck.move_all(t.game.bad_discards)
    t.turn(dice=["heads"])
    t.put(t.game.good_discards, "Found a Penny")
    t.turn(dice=["heads"])
    assert pieces(t) == [11, 12]


def test_the_end_needs_no_exact_count():
    t = table(39, 0)
    t.turn(dice=["tails"])
    assert t.result.winners == (0,)


def test_the_spoiler_hurts_the_leader_and_helps_the_straggler():
    def spoil(t):
        question = Question()
        question.prompt, question.options = t.asked[0].prompt, t.asked[0].options
        return t.game.spoiler(t.players[0], question).seat

    assert spoil(draws("Banana Peel", 10, 5, 30, answers=["Seat 2"])) == 2
    assert spoil(draws("Held the Door", 10, 5, 30, answers=["Seat 2"])) == 1
