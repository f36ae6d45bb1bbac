import pytest
from support.odds import share_won

from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.engine.play.strategies import StrategyBot
from playbench.testing import Table

PLANS = ["Sawpit", "Granary", "Bathhouse", "Guildhall", "Folly"]


def table(*factions, game="millbrook", **goods):
    """Factions are given by seat. The first seat holds `goods`, if any are named."""
    factions = factions or ("Pilgrims", "Millers")
    t = Table(game, players=len(factions), answers=factions[::-1], decks={"deck": PLANS})
    if goods:
        t.players[0].goods.pay(t.players[0].goods)
        t.players[0].goods.gain(**goods)
    return t


def held(player):
    return {good: player.goods[good] for good in player.goods}


def offered(t):
    return [str(option) for option in t.asked[0].options]


def rest(t, turns):
    return [t.turn("Meadow").seat for _ in range(turns)]


def test_the_last_seat_picks_a_faction_first_and_everyone_has_two_of_four_workers():
    t = table("Pilgrims", "Millers", "Bankers")
    assert [player.role for player in t.players] == ["Pilgrims", "Millers", "Bankers"]
    assert [(len(p.workers), len(p.reserve)) for p in t.players] == [(2, 2)] * 3
    assert held(t.players[0]) == {"wood": 1, "grain": 2, "coin": 1}


@pytest.mark.parametrize(
    ("space", "gains"),
    [
        ("Forest", {"wood": 3}),
        ("Quarry", {"stone": 2}),
        ("Field", {"grain": 3}),
        ("Chapel", {"favour": 2}),
        ("Meadow", {"grain": 1}),
    ],
)
def test_a_space_gives_its_goods(space, gains):
    t = table("Bankers", "Millers", coin=0)
    t.turn(space)
    assert held(t.players[0]) == gains


def test_a_space_is_taken_until_next_year_but_the_meadow_never_is():
    t = table()
    t.turn("Forest")
    rest(t, 3)
    assert "Forest" not in offered(t)
    assert t.game.round == 2
    t.turn("Forest")
    assert t.players[0].goods.wood == 7


def test_the_market_pays_two_coin_and_swaps_one_good():
    t = table(favour=1)
    t.turn("Market", ("coin", "for", "stone"))
    assert held(t.players[0]) == {"coin": 1, "stone": 1, "favour": 1}
    assert [swap[0] for swap in t.asked[1].options[:-1]] == ["coin"] * 3


def test_the_builder_and_the_inn_are_shut_to_those_who_cannot_pay():
    t = table(wood=1, grain=2)
    rest(t, 1)
    assert {"Builder", "Inn", "Mason"}.intersection(offered(t)) == {"Mason"}


def test_the_builder_must_build_and_the_plans_fill_up_again():
    t = table(wood=3, coin=1)
    t.turn("Builder", "Sawpit")
    assert [str(option) for option in t.asked[1].options] == ["Sawpit"]
    assert held(t.players[0]) == {"wood": 1}
    rest(t, 1)
    assert len(t.game.plans) == 5
    t.turn("Forest")
    assert t.players[0].goods.wood == 1 + 3 + 1


def test_the_mason_starts_the_next_year_and_need_not_build():
    t = table()
    rest(t, 1)
    t.turn("Mason", "nothing")
    assert rest(t, 4) == [0, 1, 1, 0]


def test_a_hired_worker_eats_at_once_and_works_from_next_year():
    t = table(grain=3)
    t.turn("Inn")
    assert rest(t, 3) == [1, 0, 1]
    assert held(t.players[0]) == {"hunger": 1}  # two mouths, and the Meadow's one grain
    assert rest(t, 5) == [0, 1, 0, 1, 0]


def test_nobody_hires_a_fifth_worker():
    t = table(grain=9)
    t.players[0].reserve.move_all(t.players[0].workers)
    rest(t, 1)
    assert "Inn" not in offered(t)


@pytest.mark.parametrize(
    ("game", "faction", "space", "good", "amount"),
    [
        ("millbrook", "Bankers", "Meadow", "coin", 1 + 2 * 1),
        ("millbrook", "Foresters", "Meadow", "wood", 1 + 2 * 1),
        ("millbrook", "Millers", "Field", "coin", 1 + 3),
        ("millbrook", "Pilgrims", "Chapel", "favour", 2 + 2),
        ("millbrook@first-draft", "Bankers", "Meadow", "coin", 1 + 2 * 4),
        ("millbrook@first-draft", "Foresters", "Forest", "wood", 1 + 3 + 1),
    ],
)
def test_what_a_faction_has_as_the_second_year_starts(game, faction, space, good, amount):
    t = table(faction, "Delvers", game=game)
    t.turn(space)
    rest(t, 3)
    assert t.players[0].goods[good] == amount


def test_the_score():
    t = table(favour=3, coin=5, hunger=1)
    t.put(t.players[0].village, "Guildhall", "Bathhouse", "Granary")
    rest(t, 1)
    buildings, guildhall, kinds, workers = 3 + 6 + 2, 3, 2 * 2, 2 * 2
    assert t.players[0].score == buildings + guildhall + kinds + workers + 3 + 2 - 2


@pytest.mark.parametrize(("grain", "winners"), [(1, (1,)), (2, (0, 1)), (3, (0,))])
def test_the_game_ends_after_six_years_and_grain_breaks_a_tie(grain, winners):
    t = table(grain=grain)
    rest(t, 23)
    assert t.result is None
    rest(t, 1)
    assert (t.result.winners, t.result.scores) == (winners, (4, 4))


def test_the_planner_beats_random_play():
    assert share_won("millbrook", "planner", 16) >= 14 / 16


@pytest.mark.parametrize(("version", "winners"), [("first-draft", {1}), ("balanced", {0, 1})])
def test_the_first_pick_of_a_faction_always_wins_only_in_the_first_draft(version, winners):
    variant = load(f"millbrook@{version}")
    bots = [StrategyBot("planner", RandomBot()) for _ in range(2)]
    assert {play_out(variant.start(seed), bots).winners[0] for seed in range(8)} == winners
