from fractions import Fraction
from functools import cache

from support.odds import rigged_turn, share_won

from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.engine.play.strategies import StrategyBot
from playbench.testing import Table


def test_a_diagonal_wins_and_marked_squares_are_not_offered():
    t = Table("tic-tac-toe")
    for square in ["A1", "B1", "B2", "C1", "C3"]:
        t.turn(square)
    assert [square.name for square in t.asked[0].options] == ["A2", "C2", "A3", "B3", "C3"]
    assert t.result.winners == (0,)


def test_random_play_has_the_exact_known_odds():
    t = Table("tic-tac-toe")
    squares = list(t.game.board)

    @cache
    def odds(marks):
        seat, ways = (9 - marks.count(None)) % 2, []
        for at in (at for at, mark in enumerate(marks) if mark is None):
            for square, mark in zip(squares, marks, strict=True):
                t.game.board[square] = mark
            if result := rigged_turn(t, seat, ask=lambda *_, at=at: squares[at]):
                ways.append([result.winners == each for each in [(0,), (1,), (0, 1)]])
            else:
                ways.append(odds(tuple(t.game.board[square] for square in squares)))
        return [Fraction(sum(column), len(ways)) for column in zip(*ways, strict=True)]

    assert odds((None,) * 9) == [Fraction(737, 1260), Fraction(121, 420), Fraction(8, 63)]


def test_perfect_never_loses_and_varies_its_play():
    variant, openings = load("tic-tac-toe"), set()
    for seed in range(300):
        bots = [StrategyBot("perfect", RandomBot()), RandomBot()]
        state = variant.start(seed)
        assert seed % 2 in play_out(state, bots[::-1] if seed % 2 else bots).winners
        if seed % 2 == 0:
            openings.add(state.answers[0])
    assert len(openings) == 9


def test_perfect_beats_random_and_draws_with_itself():
    assert share_won("tic-tac-toe", "perfect", 100) > 0.85
    bots = [StrategyBot("perfect", RandomBot()) for _ in range(2)]
    assert {play_out(load("tic-tac-toe").start(seed), bots).winners for seed in range(20)} == {
        (0, 1)
    }
