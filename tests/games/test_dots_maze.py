import pytest
from support.odds import random_games, share_won

from playbench.testing import Table


def table(*tokens, version="revised", **options):
    options = {"dots": 8, **options}
    return Table(f"dots-maze@{version}", players=len(tokens), options=options, answers=tokens)


def cell(t, name):
    return t.game.field.at(int(name[1:]) - 1, ord(name[0]) - 65)


def side(t, name, which):
    return cell(t, name).edges["NESW".index(which)]


def wall(t, name, sides):
    for which in sides:
        t.game.field[side(t, name, which)] = True


def names(asked):
    return sorted(map(str, asked.options))


def test_the_full_field_has_684_lines_to_draw_inside_its_border():
    t = table("J10", "A1", dots=20)
    field = t.game.field
    assert [len(asked.options) for asked in t.asked] == [361, 360]
    assert (len(field.corners), len(field.edges), len(field.items())) == (400, 760, 76)
    exits = [len(field.steps(each)) for each in field]
    assert [exits.count(lines) for lines in (2, 3, 4)] == [4, 68, 289]
    assert sum(exits) == 1368
    t.turn("J11", side(t, "C3", "N"))
    assert [len(asked.options) for asked in t.asked] == [4, 684]


def test_a_token_moves_one_square_but_not_across_a_line_or_onto_a_token():
    t = table("C3", "D3")
    wall(t, "C3", "N")
    t.turn("B3", side(t, "F6", "N"))
    assert names(t.asked[0]) == ["B3", "C4"]
    assert t.players[0].token is cell(t, "B3")


def test_a_hemmed_in_token_stays_and_still_draws():
    t = table("A1", "A2", "B1")
    t.turn(side(t, "F6", "N"))
    assert t.players[0].token is cell(t, "A1")


def test_one_line_scores_two_boxes_and_the_original_gives_no_extra_line():
    t = table("A1", "G7", version="original")
    wall(t, "C3", "NSW")
    wall(t, "D3", "NSE")
    t.turn("A2", side(t, "C3", "E"))
    assert t.players[0].score == 2
    assert t.game.field[cell(t, "C3")] is t.game.field[cell(t, "D3")] is t.players[0]


def test_extra_lines_chain_and_are_compulsory():
    t = table("A1", "G7")
    wall(t, "C3", "NSW")
    wall(t, "F5", "NSW")
    t.turn("A2", side(t, "C3", "E"), side(t, "F5", "E"), side(t, "B6", "N"))
    assert t.players[0].score == 2
    assert "stop" not in t.asked[-1].options


def test_an_optional_extra_line_can_be_declined():
    t = table("A1", "G7", extra_line="optional")
    wall(t, "C3", "NSW")
    t.turn("A2", side(t, "C3", "E"), "stop")
    assert ["stop" in asked.options for asked in t.asked[1:]] == [False, True]


@pytest.mark.parametrize(("window", "free_next_round"), [("round", True), ("rolling", False)])
def test_a_dot_takes_two_lines_a_round(window, free_next_round):
    t = table("A1", "G7", "A7", "G1", dot_window=window)
    t.turn("A2", side(t, "F4", "N"))
    t.turn("G6", side(t, "C3", "E"))
    t.turn("A6", side(t, "C3", "S"))
    t.turn("G2", side(t, "B6", "E"))
    barred = side(t, "D4", "N")
    assert barred not in t.asked[1].options
    assert len(t.asked[1].options) == 84 - 3 - 2
    t.turn("A1", side(t, "E6", "E"))
    assert (barred in t.asked[1].options) == free_next_round


def test_four_rivals_box_in_an_open_square_within_one_round():
    t = table("A1", "G7", "A7", "G1", "D4", version="original")
    for step, which in zip(["A2", "G6", "A6", "G2"], "NESW", strict=True):
        t.turn(step, side(t, "D4", which))
    assert t.players[4].token is None
    assert t.game.remaining == t.players[:4]
    assert t.players[3].score == 1


def test_boxing_yourself_in_loses():
    t = table("A2", "G7")
    wall(t, "A1", "E")
    t.turn("A1", side(t, "A1", "S"))
    assert t.result.winners == (1,)


@pytest.mark.parametrize(("boxes", "winners"), [(1, (0,)), (2, (0, 1)), (3, (1,))])
def test_most_boxes_wins_when_one_line_traps_everyone(boxes, winners):
    t = table("A1", "B1")
    wall(t, "A1", "S")
    wall(t, "B1", "SE")
    t.players[1].score = boxes
    t.turn(side(t, "A1", "E"))
    assert t.result.winners == winners


def test_most_boxes_wins_at_the_round_limit():
    t = table("A1", "G7", round_limit=1)
    t.players[1].score = 1
    t.turn("A2", side(t, "C3", "E"))
    assert t.result is None
    t.turn("G6", side(t, "E3", "E"))
    assert t.result.winners == (1,)


def test_every_game_ends_before_the_lines_run_out():
    games = random_games("dots-maze@original", 30, players=4, options={"dots": 6})
    assert all(game.finished and game.turns <= 40 + 8 for game in games)


def test_the_hunter_beats_random_play():
    assert share_won("dots-maze", "hunter", 12) == 1
