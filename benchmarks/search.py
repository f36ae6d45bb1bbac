"""How well the search bot plays where the best possible result is known.

Run: python benchmarks/search.py [GAMES]
"""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

from playbench.bots.search import SearchBot
from playbench.engine.chance import derive
from playbench.engine.moment import Moment
from playbench.engine.playing import Bot, RandomBot, play_out
from playbench.engine.questions import Question
from playbench.engine.variant import load
from playbench.playtest.intervals import wilson

BLUFF = Path(__file__).parents[1] / "tests" / "fixtures" / "examples" / "bluff.py"
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def worth(mine: frozenset[int], theirs: frozenset[int]) -> int:
    """A tic-tac-toe position's value to the player who moves next."""
    if any(theirs.issuperset(line) for line in LINES):
        return -1
    free = set(range(9)) - mine - theirs
    return max((-worth(theirs, mine | {cell}) for cell in free), default=0)


class Perfect(Bot):
    """Any one of the best moves, so that games differ."""

    def start(self, seed: int) -> None:
        self.generator = Random(seed)

    def choose(self, question: Question, moment: Moment | None) -> int:
        marks = vars(question._state.game)["board"].items()
        mine = frozenset(cell._id for cell, by in marks if by.seat == question._seat)
        theirs = frozenset(cell._id for cell, _ in marks) - mine
        values = [-worth(theirs, mine | {cell._id}) for cell in question.options]
        return self.generator.choice([at for at, v in enumerate(values) if v == max(values)])


class Peeker(RandomBot):
    """Looks at the face-down card before it trusts or calls."""

    def choose(self, question: Question, moment: Moment | None) -> int:
        if "call" not in question.options:
            return super().choose(question, moment)
        honest = vars(question._state.game)["claimed"].top.name in question.prompt.split()[-1]
        return question.options.index("trust" if honest else "call")


def duel(game: str | Path, bot: Bot, rival: Callable[[], Bot], games: int) -> tuple[float, int]:
    """Wins, with a shared one as a half, and losses. Seats alternate."""
    variant, wins, losses = load(game), 0.0, 0
    for number in range(games):
        seat = number % 2
        bots = [rival(), bot] if seat else [bot, rival()]
        winners = play_out(variant.start(derive(0, number)), bots).winners
        wins += (seat in winners) / len(winners)
        losses += seat not in winners
    return wins, losses


def row(what: str, count: float, games: int) -> None:
    low, high = wilson(count, games)
    print(f"| {what} | {count / games:.2%} ({low:.2%} to {high:.2%}) | {games} |", flush=True)


def main(games: int = 2_000) -> None:
    print("| Measure | Share (95% interval) | Games |\n|---|---|---|")
    _, losses = duel("tic-tac-toe", SearchBot(1000), Perfect, games)
    row("Tic-tac-toe: `search:1000` loses to perfect play", losses, games)
    few, more = max(1, games // 20), max(1, games // 5)
    row("Bluff: `search` beats random", duel(BLUFF, SearchBot(), RandomBot, few)[0], few)
    row("Bluff: a bot that peeks beats random", duel(BLUFF, Peeker(), RandomBot, more)[0], more)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
