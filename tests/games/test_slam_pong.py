import math

import pytest
from support.odds import share_won

from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match
from playbench.testing import Table


def table(to="Seat 1", angle=0.0, **options):
    t = Table("slam-pong", options=options, dice=[to, angle])
    t.game.wait = 0
    return t


def speed(t):
    return math.hypot(t.game.across, t.game.down)


def meet(t, *presses):
    """Bring a level ball to the next paddle, with slam presses so many ticks before contact."""
    game, receiver = t.game, int(t.game.across > 0)
    game.x = (30, 770)[receiver] - game.across * 9.5 / 60 * min(1, 4000 / speed(t))
    before, ticks_left = game.hits, 9
    while game.hits == before:
        moves = ["stay", "stay"]
        moves[receiver] = "slam" if ticks_left in presses else "stay"
        t.turn(*moves)
        ticks_left -= 1


def rally(hits, **options):
    t = table(**options)
    for _ in range(hits):
        meet(t)
    return t


def test_each_player_has_their_keys_and_a_sixtieth_of_a_second():
    match = Match(load("slam-pong"), 0)
    left, right = (match.view(seat)["question"] for seat in (0, 1))
    keys = [{key: q["options"][n] for key, n in q["keys"].items()} for q in (left, right)]
    assert keys[0] == {"KeyW": "up", "KeyX": "down", "KeyS": "slam"}
    assert [keys[1][key] for key in ("Numpad8", "Numpad2", "Numpad5")] == ["up", "down", "slam"]
    assert [keys[1][key] for key in ("KeyI", "Comma", "KeyK")] == ["up", "down", "slam"]
    assert (left["seconds"], left["options"][left["default"]]) == (1 / 60, "stay")


def test_paddles_move_seven_a_tick_and_stop_at_the_walls():
    t = table()
    t.turn("up", "down")
    assert [player.paddle for player in t.players] == [243, 257]
    for _ in range(40):
        t.turn("up", "down")
    assert [player.paddle for player in t.players] == [40, 460]


def test_a_wall_turns_the_ball_and_adds_nothing():
    t = table(angle=-30.0)
    t.game.y = 7
    t.turn("stay", "stay")
    assert (t.game.y, t.game.down, speed(t)) == pytest.approx((7.5, 150, 300))
    assert t.game.charge == 0


@pytest.mark.parametrize(("offset", "degrees"), [(0, 0), (23, 30), (-46, -60)])
def test_the_return_is_steeper_towards_the_paddles_ends(offset, degrees):
    t = table()
    t.game.y += offset
    meet(t)
    assert math.degrees(math.atan2(t.game.down, t.game.across)) == pytest.approx(degrees)


def test_the_fifth_hit_turns_the_ball_red_and_cannot_be_a_slam():
    t = rally(4)
    meet(t, 0)
    assert (t.game.charge, round(speed(t), 2)) == (5, 382.88)
    meet(t)
    assert (t.game.charge, round(speed(t), 2)) == (5, 402.03)


@pytest.mark.parametrize(
    ("presses", "window", "leaves_at"),
    [
        ([0], 5, 723.65),
        ([4], 5, 723.65),
        ([5], 5, 402.03),
        (range(10), 5, 402.03),
        ([0], 1, 723.65),
        ([1], 1, 402.03),
    ],
)
def test_only_a_first_press_inside_the_window_slams(presses, window, leaves_at):
    t = rally(5, slam_window=window)
    meet(t, *presses)
    assert round(speed(t), 2) == leaves_at


def test_fewer_charge_hits_bring_the_slam_sooner():
    t = rally(2, charge_hits=2)
    meet(t, 0)
    assert speed(t) == pytest.approx(300 * 1.05**3 * 1.8)


def test_a_press_while_the_ball_moves_away_does_nothing():
    t = rally(5)
    t.turn("slam", "stay")
    meet(t)
    meet(t, 0)
    assert t.events["slam"] == 1
    assert "Seat 1 slams!" in t.log()


@pytest.mark.parametrize(
    ("options", "charge", "returned_at"),
    [({}, 0, 422.13), ({"keep_boost": True}, 0, 759.83), ({"stay_red": True}, 5, 422.13)],
)
def test_what_follows_a_slam(options, charge, returned_at):
    t = rally(5, **options)
    meet(t, 0)
    assert t.game.charge == charge
    meet(t)
    assert round(speed(t), 2) == returned_at


@pytest.mark.parametrize(("hits", "presses", "seconds"), [(5, [], 1.841), (5, [0], 1.023)])
def test_crossing_times(hits, presses, seconds):
    t = rally(hits)
    meet(t, *presses)
    ticks = 0
    while t.game.hits == hits + 1:
        t.turn("stay", "stay")
        ticks += 1
    assert ticks == pytest.approx(seconds * 60, abs=1)


def test_a_serve_would_cross_the_court_in_about_two_and_a_half_seconds():
    t, ticks = table(), 0
    t.game.x = 770
    while not t.game.hits:
        t.turn("stay", "stay")
        ticks += 1
    assert ticks == pytest.approx(2.467 * 60, abs=1)


def test_no_ball_is_too_fast_to_hit_and_an_endless_rally_is_replayed():
    t = rally(15)
    while not t.game.wait:
        t.turn("stay", "stay")
    assert t.log()[-1] == "The rally is too long. The point is replayed."
    assert [player.score for player in t.players] == [0, 0]


def test_a_miss_scores_and_the_loser_is_served_a_second_later():
    t = rally(5, points=2)
    t.game.x, t.game.y = 768, 100
    while not t.game.wait:
        t.turn("stay", "slam")
    assert [player.score for player in t.players] == [1, 0]
    assert (t.game.x, t.game.charge, t.game.wait, speed(t)) == pytest.approx((400, 0, 60, 300))
    assert t.game.across > 0
    t.game.wait, t.game.x = 0, 799
    t.turn("stay", "stay")
    assert t.result.winners == (0,)


def test_the_court_is_the_same_from_both_ends():
    t, mirror = table("Seat 1", 5.0), table("Seat 2", 5.0)
    for tick in range(150):
        moves = ["down" if tick < 3 else "stay", "up" if tick % 9 == 0 else "stay"]
        t.turn(*moves)
        mirror.turn(*moves[::-1])
    assert t.game.hits == mirror.game.hits == 1
    assert (t.game.x, t.game.y) == pytest.approx((800 - mirror.game.x, mirror.game.y))


def test_the_ball_and_the_meter_step_from_green_to_red():
    t, colours = table(), []
    for charge in range(6):
        t.game.charge = charge
        *others, ball = t.game.court()
        assert sum(shape.colour == ball.colour for shape in others) == charge
        colours.append(ball.colour)
    assert (colours[0], colours[-1], len(set(colours))) == ("#3cdc3c", "#ff323c", 6)


def test_the_club_player_beats_random_play():
    assert share_won("slam-pong", "club-player", 4, options={"points": 5}) == 1
