from collections import Counter
from functools import cache

import pytest
from support.odds import rigged_turn, share_won

from playbench.testing import Table

# On both boards square 1 is blank, 2 is +fat, 5 is a transfer and 7 is -fat.


def table(version="revised", constitution=10, dice=(20, 20), at=0, **options):
    t = Table(f"fat@{version}", players=len(dice), options=options, dice=[20] + [6] * len(dice[1:]))
    for player, die in zip(t.players, dice, strict=True):
        player.die = die
    t.players[0].constitution, t.players[0].piece = constitution, t.game.town.at(at)
    return t


def dice(t):
    return [player.die for player in t.players]


@pytest.mark.parametrize(
    ("roll", "constitution", "target"), [(1, -4, 15), (2, -3, 15), (19, 14, 24), (20, 15, 24)]
)
def test_the_opening_roll_sets_constitution_and_target(roll, constitution, target):
    player = Table("fat", dice=[roll, 10]).players[0]
    assert (player.constitution, player.target) == (constitution, target)
    assert (player.piece.name, player.die) == ("Start", 20)


def test_the_highest_constitution_starts_and_ties_roll_off():
    t = Table("fat", players=3, dice=[9, 12, 12, 4, 4, 2, 3])
    assert [t.turn(dice=[1]).seat for _ in range(3)] == [2, 0, 1]
    assert [player.constitution for player in t.players] == [4, 7, 7]


@pytest.mark.parametrize(("version", "slimming"), [("original", 3), ("revised", 7)])
def test_the_boards(version, slimming):
    town = table(version).game.town
    assert (len(town), sum(square.name == "Liposuction" for square in town)) == (40, 4)
    assert (sum(s.fat > 0 for s in town), sum(s.fat < 0 for s in town)) == (14, slimming)


@pytest.mark.parametrize(
    ("version", "ladder"), [("original", [12, 10, 8, 6, 4, 2]), ("revised", [12, 10, 8, 6, 4])]
)
def test_fat_goes_down_the_ladder_and_then_calls_for_a_save(version, ladder):
    t = table(version)
    player = t.players[0]
    for die in ladder:
        t.turn(dice=[2], player=player)
        assert player.die == die
        player.piece = t.game.town.at(0)
    t.turn(dice=[2, 1], player=player)
    assert t.events["saving throw"] == t.events["death"] == 1


@pytest.mark.parametrize(
    ("at", "before", "after"), [(6, 8, 10), (6, 20, 20), (36, 6, 10), (33, 12, 8)]
)
def test_a_square_is_worth_one_size_unless_it_says_otherwise(at, before, after):
    t = table(dice=(before, 20), at=at)
    t.turn(dice=[1])
    assert dice(t) == [after, 20]


def test_a_lap_adds_a_d4_and_wins_before_the_square_acts():
    t = table(at=39)
    t.turn(dice=[1, 4])
    assert (t.players[0].constitution, t.result) == (14, None)
    t = table(constitution=21, dice=(4, 20), at=39)
    t.turn(dice=[3, 3])
    assert t.result.winners == (0,)


def test_mean_laps_to_win():
    t = table()
    player = t.players[0]

    @cache
    def laps(constitution, target):
        total = 0
        for gain in range(1, 5):
            player.constitution, player.target = constitution, target
            player.piece = t.game.town.at(39)
            won = rigged_turn(t, 0, roll=lambda sides, gain=gain: gain if sides == 4 else 1)
            total += 1 if won else 1 + laps(player.constitution, target)
        return total / 4

    starts = [Table("fat", dice=[roll, 10]).players[0] for roll in range(1, 21)]
    means = {each.constitution: laps(each.constitution, each.target) for each in starts}
    assert [round(means[each], 3) for each in (-4, 0, 5, 14, 15)] == [8, 7.2, 6, 4.399, 4.007]
    assert round(sum(means.values()) / 20, 3) == 6


@pytest.mark.parametrize("version", ["original", "revised"])
@pytest.mark.parametrize(
    ("constitution", "counts"),
    [
        (-4, [11, 7, 0, 2]),
        (0, [7, 7, 4, 2]),
        (1, [6, 7, 5, 2]),
        (6, [1, 7, 10, 2]),
        (7, [0, 7, 11, 2]),
        (9, [0, 5, 13, 2]),
        (19, [6, 7, 5, 2]),
        (20, [5, 7, 6, 2]),
    ],
)
def test_the_twenty_faces_of_a_saving_throw(version, constitution, counts):
    t, found = table(version, constitution), Counter()
    for face in range(1, 21):
        t.players[0].die, t.players[0].piece = t.game.smallest_die, t.game.town.at(0)
        said = []
        rolls = iter([2, face])
        rigged_turn(
            t,
            0,
            roll=lambda _, rolls=rolls: next(rolls, 1),
            ask=lambda _, __, options: options[0],
            log=lambda *parts, said=said: said.append(parts[1].split()[0]),
        )
        found[said[2]] += 1
    assert [found[word] for word in ("makes", "scrapes", "sails", "recovers")] == counts


def test_original_saves():
    for face, die, next_seats in [(7, 2, [1, 1]), (14, 2, [1, 0]), (19, 6, [1, 0])]:
        t = table("original", dice=(2, 20))
        t.turn(dice=[2, face])
        assert (t.players[0].die, t.players[0].piece.index) == (die, 2)
        assert [t.turn(dice=[1]).seat for _ in range(2)] == next_seats


@pytest.mark.parametrize(
    ("rolls", "answers", "die", "square"),
    [
        ([7], ["wait"], 6, 2),
        ([7, 4, 7], ["roll", "wait"], 6, 6),
        ([15], [], 4, 17),
        ([20], [], 8, 2),
    ],
)
def test_revised_saves(rolls, answers, die, square):
    t = table(dice=(4, 20))
    t.turn(*answers, dice=[2, *rolls])
    assert (t.players[0].die, t.players[0].piece.index) == (die, square)


def test_half_the_constitution_can_be_the_bonus():
    t = table(constitution=14, dice=(4, 20), save_bonus="half")
    t.turn("wait", dice=[2, 1])
    assert "Seat 1 scrapes through with 8." in t.log()


@pytest.mark.parametrize(("answer", "after"), [("accept", [10, 12]), ("decline", [8, 20])])
def test_a_transfer_needs_consent(answer, after):
    t = table(dice=(8, 20))
    t.turn(("give", 1, "fat to", "Seat 2"), answer, dice=[5])
    assert t.asked[1].player.seat == 1
    assert dice(t) == after


@pytest.mark.parametrize(
    ("version", "sizes"),
    [("original", {"give": 2, "take": 3}), ("revised", {"give": 1, "take": 1})],
)
def test_a_transfer_stays_on_the_ladder(version, sizes):
    t = table(version, dice=(8, 6))
    t.turn(("take", sizes["take"], "fat from", "Seat 2"), "accept", dice=[5])
    assert Counter(deal[0] for deal in t.asked[0].options[1:]) == sizes
    assert dice(t) == ([2, 12] if version == "original" else [6, 8])


def test_a_lone_survivor_plays_on_and_nobody_wins_if_they_die():
    t = table(dice=(4, 4))
    t.turn(dice=[2, 6])
    assert t.result is None
    t.turn(dice=[2, 1])
    assert (t.result.winners, t.result.reason) == ((), "everyone died")


def test_the_last_alive_can_win_at_once():
    t = table(dice=(4, 4), last_alive_wins=True)
    t.turn(dice=[2, 6])
    assert t.result.winners == (1,)


def test_the_dieter_beats_random_play():
    assert share_won("fat", "dieter", 300, options={"last_alive_wins": True}) > 0.56
