from collections import Counter

import pytest
from support.odds import every_way, rigged_turn, share_won

from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match
from playbench.testing import Table

SMALL = {"size": 10, "pit_count": 3}


def table(*hunters, pits="", creature="J10", bows="", armed=(), **options):
    t = Table("creature-hunt", players=len(hunters), options={**SMALL, **options}, dice=[3])
    game = t.game
    squares = {square.name: square for square in game.forest}

    def hide(name, seen_by=None):
        return game.hide(squares.get(name), seen_by, among=game.forest)

    game.pits, game.creature = list(map(hide, pits.split())), hide(creature)
    game.bows = [hide(name) for name in [*bows.split(), *["carried"] * len(armed)]]
    for player, name in zip(t.players, hunters, strict=True):
        player.square = hide(name, player)
        player.notes = game.hide({squares[name]: ()}, player, among=[{}])
        player.bow = game.hide(player.seat in armed, player, among=[False, True])
    return t


def where(player):
    return player.square.value.name


def test_the_first_three_starts_and_a_one_moves_nobody_until_then():
    t = Table("creature-hunt", players=3, dice=[1, 6, 2, 4, 3])
    assert len(t.game.forest) == 400
    assert all(len(player.notes.value) == 1 for player in t.players)
    assert [t.turn(dice=[1]).seat for _ in range(3)] == [1, 2, 0]


def test_with_opening_left_a_one_moves_its_roller_before_anyone_starts():
    def squares(**options):
        t = Table("creature-hunt", options={**SMALL, **options}, dice=[2, 1, 3])
        return [(player.square.value.row, player.square.value.column) for player in t.players]

    first, (row, column) = squares()
    assert squares(opening_left=True) == [first, (row, column - 1)]


@pytest.mark.parametrize(("ones", "alive"), [([1, 2], [1]), ([1, 1], [])])
def test_the_opening_rolls_can_kill_one_hunter_or_all(ones, alive):
    t = table("B2", "B5", pits="A2 A5", opening_left=True)
    game, forest, rolls = t.game, t.game.forest, iter([*ones, 3])
    result = rigged_turn(
        t,
        0,
        turn=lambda _: game.setup(),
        draw_map=lambda: setattr(game, "forest", forest),
        roll=lambda *_, **__: next(rolls),
    )
    assert [player.seat for player in t.game.remaining] == alive
    assert (result and result.reason) == (None if alive else "every hunter died")


@pytest.mark.parametrize(
    ("players", "odds"), [(2, [6, 5]), (3, [36, 30, 25]), (4, [216, 180, 150, 125])]
)
def test_each_seats_chance_of_starting(players, odds):
    weights = Counter()
    for misses in range(3 * players):
        t = Table("creature-hunt", players=players, options=SMALL, dice=[2] * misses + [3])
        weights[t.turn(dice=[1]).seat] += (5 / 6) ** misses
    shares = [weights[seat] / weights.total() for seat in range(players)]
    assert shares == pytest.approx([each / sum(odds) for each in odds])


@pytest.mark.parametrize(("version", "winners"), [("original", [6]), ("amended", [])])
def test_a_six_on_the_starters_next_roll_wins_only_in_the_original(version, winners):
    won = []
    for roll in range(1, 7):
        t = Table(f"creature-hunt@{version}", options=SMALL, dice=[6, 6, 1, 3])
        result = rigged_turn(
            t,
            1,
            roll=lambda *_, roll=roll, **__: roll,
            walk=lambda *_, **__: None,
            ask_secretly=lambda *_, t=t: t.game.hide("go east", among=[""]),
        )
        won += [roll] * bool(result and result.winners == (1,))
    assert won == winners


def test_the_other_reading_takes_the_second_roll_of_the_game():
    options = {**SMALL, "instant_win": "second_overall"}
    assert Table("creature-hunt", options=options, dice=[2, 6]).result.winners == (1,)
    t = Table("creature-hunt", options=options, dice=[2, 3])
    t.turn("go east", dice=[6])
    assert t.result is None


def test_a_wanderer_drifts_west():
    def step(pick):
        t = table("E5", "A1")
        roll = pick(range(1, 7))
        t.turn(*[pick] * (roll != 1), dice=[roll])
        return where(t.players[0])

    ends = Counter()
    for chance, end in every_way(step):
        ends[end] += chance
    assert ends == pytest.approx({"D5": 3 / 8, "F5": 5 / 24, "E4": 5 / 24, "E6": 5 / 24})


def test_one_turn_in_six_is_forced():
    forced = 0
    for die in range(1, 7):
        t = table("E5", "A1")
        t.turn(*["go east"] * (die != 1), dice=[die])
        forced += not t.asked
    assert round(1 - (1 - forced / 6) ** 10, 4) == 0.8385


def test_two_squares_in_twenty_one_are_in_the_line_of_fire():
    t, hit = table("E7", "A1", size=20), set()
    game, (archer, rival) = t.game, t.players
    game.creature_slain, game.kill = True, lambda victim, _: hit.add(victim.square.value)
    for square in game.forest:
        rival.square = game.hide(square, rival, among=[square])
        for way in ("north", "east", "south", "west"):
            game.shoot(archer, way)
    assert len(hit) / 399 == 2 / 21


def test_the_edge_is_a_wall():
    t = table("A5", "C1")
    t.turn(dice=[1])
    t.turn("go north", dice=[2])
    assert list(map(where, t.players)) == ["A5", "C1"]


def test_shooting_needs_a_bow_and_each_hunter_takes_one():
    t = table("A1", "J1", bows="B1 C1")
    t.turn("go east", dice=[2])
    assert t.asked[0].options == ["go north", "go east", "go south", "go west"]
    t.turn("go east", dice=[2], player=t.players[0])
    assert len(t.asked[0].options) == 8
    assert [str(bow.value) for bow in t.game.bows] == ["None", "C1"]


def test_hunters_who_start_armed_can_shoot_at_once_and_no_bows_lie_about():
    t = Table("creature-hunt", options={**SMALL, "start_armed": True}, dice=[3])
    assert ([player.bow.value for player in t.players], t.game.bows) == ([True, True], [])
    t.turn("shoot north", dice=[2])
    assert len(t.asked[0].options) == 8


def test_an_arrow_crosses_pits_and_kills_all_on_the_first_occupied_square():
    t = table("A5", "A5", "E5", "E5", "G5", pits="C5", armed=[0, 2])
    t.turn("shoot east", dice=[2])
    assert [player.seat for player in t.game.remaining] == [0, 1, 4]
    assert where(t.players[0]) == "A5"
    assert [str(bow.value) for bow in t.game.bows] == ["E5", "None"]


def test_pits_and_the_creature_kill_and_then_nobody_wins():
    t = table("B1", "J9", pits="A1", armed=[0])
    t.turn(dice=[1])
    assert (t.result, str(t.game.bows[0].value)) == (None, "B1")
    t.turn("go south", dice=[2])
    assert (t.result.winners, t.result.reason) == ((), "every hunter died")
    assert t.events == {"death on a forced move": 1, "falls into a pit": 1, "meets the creature": 1}


@pytest.mark.parametrize("shots", [("south", "west"), ("west", "south")])
def test_winning_takes_both_the_creature_and_the_rivals_in_either_order(shots):
    t = table("J1", "A1", armed=[0])
    t.turn(f"shoot {shots[0]}", dice=[2])
    assert t.result is None
    t.turn(f"shoot {shots[1]}", dice=[2], player=t.players[0])
    assert t.result.winners == (0,)


def test_the_slain_creatures_square_is_safe():
    t = table("J9", "A1", armed=[0])
    t.turn("shoot south", dice=[2])
    t.turn("go south", dice=[2], player=t.players[0])
    assert (where(t.players[0]), len(t.game.remaining)) == ("J10", 2)


@pytest.mark.parametrize("clues", [True, False])
def test_warnings_are_private(clues):
    t = table("J8", "I8", pits="I9", clues=clues)
    t.turn("go south", dice=[2])
    warned = "You are at J9. A draught (~): a pit is near. A stench (!): the creature is near."
    assert t.log(0)[-1] == (warned if clues else "You are at J9.")
    assert ("You hear another hunter, one step away." in t.log(0)) == clues
    rolled = "Seat 1 rolls 2 for footing."
    assert t.log(1)[-2:] == [rolled, "Seat 1 chooses in secret."]


@pytest.mark.parametrize("seed", range(20))
def test_every_map_is_fair(seed):
    t = Table("creature-hunt", players=6, options={"size": 10, "pit_count": 20}, seed=seed)
    forest = t.game.forest
    hazards = {secret.value for secret in [t.game.creature, *t.game.pits]}
    starts, bows = {p.square.value for p in t.players}, {bow.value for bow in t.game.bows}
    assert len(hazards | starts | bows) == 21 + 6 + 12
    assert not any(hazards.intersection(start.neighbours) for start in starts)
    for edge in (edge for hazard in hazards for edge in hazard.edges):
        forest[edge] = "wall"
    assert len(forest.distances(starts.pop())) == 100 - 21
    assert set(t.game.creature.value.neighbours) - hazards


def test_a_hunters_map_shows_only_them_and_the_judges_shows_everything():
    match = Match(load("creature-hunt"), 0)

    def pieces(viewer):
        return sum(s["kind"] == "disc" for s in match.view(viewer)["scenes"]["map"]["shapes"])

    assert (pieces(None), pieces(0), pieces("all")) == (0, 1, 2 + 12 + 4 + 1)


@pytest.mark.parametrize("armed", [False, True])
def test_each_option_is_tapped_on_the_map_in_its_own_direction(armed):
    match = Match(load("creature-hunt", options={"start_armed": armed}), 0)
    [(seat, question)] = match.questions.items()
    shapes = match.view(seat)["scenes"]["map"]["shapes"]
    [me] = [shape for shape in shapes if shape["kind"] == "disc"]
    tapped = {
        s["option"]: tuple(round((s[axis] - me[axis]) / s["width"]) for axis in "xy")
        for s in shapes
        if s["option"]
    }
    ways = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
    shots = {f"shoot {way}": (2 * x, 2 * y) for way, (x, y) in ways.items() if armed}
    assert tapped == {f"go {way}": step for way, step in ways.items()} | shots
    assert tapped.keys() == set(question.options)
    assert all(0 < shape[axis] < 100 for shape in shapes for axis in "xy")


def test_the_tracker_wins_far_more_than_a_random_hunter():
    # A random hunter wins about one game in seven on this map.
    assert share_won("creature-hunt", "tracker", 40, options=SMALL) > 0.45
