import pytest

from playbench.engine.errors import RulesError
from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import play_random
from playbench.engine.play.match import Match
from playbench.testing import Table


@pytest.mark.parametrize(
    ("first_turn", "seats", "rounds"),
    [
        ("pass", "0123012", "1111222"),
        ("self.reverse()", "0321032", "1111222"),
        ("self.skip(self.after(player))", "0230123", "1112222"),
        ("self.next_turn(player)", "0012301", "1111122"),
        ("self.next_turn(self.players[2])", "0230123", "1112222"),
        ("self.eliminate(self.players[1])", "0230230", "1112223"),
        ("self.eliminate(player); self.rejoin(player)", "0123012", "1111222"),
        ("self.eliminate(player)", "0123123", "1111222"),
    ],
)
def test_turn_order(cards, first_turn, seats, rounds):
    turn = f"if self.first: self.first = False; {first_turn}"
    table = Table(cards(turn, attributes="first = True", seats=4))
    turns = [(table.turn().seat, table.game.round) for _ in seats]
    assert "".join(str(seat) for seat, _ in turns) == seats
    assert "".join(str(number) for _, number in turns) == rounds


def test_setup_may_choose_the_starter_ask_and_end(cards):
    assert Table(cards("pass", "self.next_turn(self.players[1])")).turn().seat == 1
    setup = 'self.end(reason=self.ask(self.players[1], "?", ["early"]))'
    result = play_random(load(cards("pass", setup)), 0)
    assert (result.turns, result.reason, result.winners) == (0, "early", ())


def test_only_those_tied_for_highest_roll_off_again(cards):
    table = Table(cards("pass", "self.next_turn(self.roll_off(6))", seats=3), dice=[5, 2, 5, 1, 3])
    assert table.log()[-1] == "Seat 3 rolls 3."
    assert table.turn().seat == 2


def test_a_turn_that_ignores_its_player_is_nobodys(cards):
    shared = Table(cards("self.roll(6)"))
    own = Table(cards("[player.seat for _ in range(self.roll(6))]"))
    for table in (shared, own):
        table.turn()
    assert (shared.log()[-2], own.log()[-2]) == ("Turn 1", "Turn 1: Seat 1")


def test_leaders_are_those_still_in_with_the_highest_key(cards):
    table = Table(cards("pass", seats=3))
    a, b, c = table.players
    a.score, b.score, c.score = 5, 2, 5
    assert table.game.leaders() == [a, c]
    assert table.game.leaders(lambda p: -p.score) == [b]
    table.game.eliminate(a)
    assert table.game.leaders() == [c]
    assert (table.game.after(c), table.game.others(c)) == (b, [b])


@pytest.mark.parametrize(
    ("turn", "attributes", "turns"),
    [
        ("pass", "", 2000),
        ("pass", "max_turns = 7", 7),
        ('while True: self.ask(player, "?", [1, 2])', "", 1),
        ('while True: self.ask_all("?", {p: [1, 2] for p in self.players})', "", 1),
    ],
)
def test_a_game_that_hits_a_limit_is_unfinished(cards, turn, attributes, turns):
    result = play_random(load(cards(turn, attributes=attributes)), 0)
    assert (result.finished, result.winners, result.turns) == (False, (), turns)


@pytest.mark.parametrize("clause", ["except Exception", "except BaseException"])
def test_the_rules_cannot_swallow_the_end(cards, clause):
    turn = f"""
    try:
        self.ask(player, "?", [1])
        self.end(player, reason="first")
    {clause}:
        self.end(self.after(player), reason="second")
    """
    match = Match(load(cards(turn)), 0)
    assert match.result is None
    match.answer(0, 0)
    assert (match.result.winners, match.result.reason) == ((0,), "first")
    assert play_random(match.variant, 0) == match.result


def test_a_finally_block_does_not_change_the_waiting_view(cards):
    turn = """
    self.open = True
    try:
        self.ask(player, "?", [1])
    finally:
        self.open = False
        self.deck.draw(self.table)
    """
    game = Match(load(cards(turn)), 0).view(0)["game"]
    assert (game["open"], game["table"]["cards"]) == (True, [])


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        ("self.end(self.leaders())", "Put a star"),
        ("self.end(0)", "one of self.players"),
        ("self.roll(0)", "whole number of sides"),
        ("player.score = 0.5; self.end()", "whole number"),
        ("raise SystemExit", "exit()"),
        ("self.players.reverse(); self.end()", "seat order"),
        ("self.players = []", "needs the name"),
        ("self.roll = self.roll(6)", "needs the name"),
    ],
)
def test_mistakes_in_a_turn_are_named(cards, turn, message):
    with pytest.raises(RulesError, match=message):
        play_random(load(cards(turn)), 0)
