from collections import Counter
from itertools import product

import pytest
from support.odds import share_won

from playbench.testing import Table

HIRES = ["Rider", "A1", "Pikeman", "G1", "Archer", "A2", "Ogre", "G2"]
HIRES += ["Pikeman", "A3", "Archer", "G3", "Archer", "A4", "Archer", "G4"]


def table(mine, theirs, **options):
    """Each seat keeps only the units that are named, and they stand on these hexes."""
    t = Table("shrine-war", answers=HIRES, options={"head_start": 0, **options})
    for unit in [*t.players[0].army, *t.players[1].army]:
        unit.move_to(t.game.barracks[unit.name])
    for player, army in zip(t.players, (mine, theirs), strict=True):
        for place, name in army.items():
            t.game.barracks[name].draw(player.army).move_to(t.game.board.at(place))
    return t


def stay(name, place):
    return (f"{name} at {place}", place)


def reach(t):
    return sorted(place.name for _, place in t.asked[0].options)


def test_the_map_is_the_same_from_both_sides():
    terrains = [place.terrain for place in Table("shrine-war", answers=HIRES).game.board]
    assert terrains == terrains[::-1]
    assert Counter(terrains) == {"plain": 22, "camp": 8, "wood": 4, "shrine": 3}


def test_hiring_goes_on_until_the_camp_is_full_or_the_gold_is_spent():
    t = Table("shrine-war", answers=HIRES)
    assert [(len(p.army), p.purse.gold) for p in t.players] == [(4, 2), (4, 0)]
    hires = ["Ogre", "A1", "Rider", "G1", "Archer", "G2"]
    t = Table("shrine-war", answers=hires, options={"budget": 5})
    assert [len(player.army) for player in t.players] == [1, 2]


@pytest.mark.parametrize(("game", "points"), [("shrine-war", 2), ("shrine-war@first-draft", 1)])
def test_the_second_player_has_a_head_start(game, points):
    assert [player.score for player in Table(game, answers=HIRES).players] == [0, points]


def test_a_turn_uses_two_different_units():
    t = Table("shrine-war", answers=HIRES)
    t.turn(("Rider at A1", "C1"), ("Archer at A2", "B2"))
    assert {unit.name for unit, _ in t.asked[1].options} == {"Archer", "Pikeman"}
    assert [unit.place.name for unit in t.players[0].army] == ["C1", "B2", "A3", "A4"]


def test_a_rider_goes_round_other_units():
    t = table({"A1": "Rider"}, {"B1": "Pikeman", "B2": "Pikeman"})
    t.turn(("Rider at A1", "A3"))
    assert reach(t) == ["A1", "A2", "A3", "B3"]


def test_an_archer_shoots_over_a_unit_and_no_further():
    t = table({"D1": "Archer"}, {"D2": "Pikeman", "D3": "Rider", "D4": "Archer"})
    t.turn(stay("Archer", "D1"), "Rider at D3", dice=[1, 1])
    assert [enemy.name for enemy in t.asked[1].options] == ["Pikeman", "Rider"]


@pytest.mark.parametrize(("place", "wounds"), [("D1", [9, 18, 9]), ("D3", [16, 16, 4])])
def test_two_dice_wound_on_four_or_more_but_on_five_or_more_in_a_wood(place, wounds):
    t = table({"D2": "Pikeman"}, {place: "Rider"})
    victim, lost = t.players[1].army.top, Counter()
    for dice in product(range(1, 7), repeat=2):
        victim.hp = 3
        t.turn(stay("Pikeman", "D2"), victim, dice=dice, player=t.players[0])
        lost[3 - victim.hp] += 1
    assert [lost[count] for count in range(3)] == wounds


def test_a_kill_scores_and_frees_the_hex_and_the_last_one_wins():
    t = table({"D2": "Ogre"}, {"D1": "Rider", "C1": "Archer"})
    t.turn(stay("Ogre", "D2"), "Rider at D1", dice=[4, 5, 6])
    assert (t.players[0].score, t.result) == (1, None)
    t.turn(("Ogre at D2", "D1"), "Archer at C1", dice=[4, 5, 6], player=t.players[0])
    assert (t.result.winners, t.result.reason) == ((0,), "wiped out the enemy")


def test_shrines_score_as_a_turn_starts_and_only_then_can_points_win():
    t = table({"C5": "Pikeman", "D5": "Rider"}, {"G1": "Archer"})
    t.players[0].score = 7
    t.turn(stay("Pikeman", "C5"), ("Rider at D5", "D4"))
    t.turn(stay("Archer", "G1"))
    assert (t.players[0].score, t.result) == (8, None)
    t.turn()
    assert (t.result.scores, t.result.reason) == ((10, 0), "started a turn with 10 points or more")


def test_the_shrine_keeper_beats_random_play():
    assert share_won("shrine-war", "shrine-keeper", 8) == 1
