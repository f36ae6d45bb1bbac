"""Shows that the search bot does not peek, in a game where peeking nearly always wins.

Run: python benchmarks/search.py [GAMES]
"""

import sys
from pathlib import Path

from playbench.bots.search import SearchBot
from playbench.engine.loading.loader import load
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.deciders import Bot, RandomBot, play_out
from playbench.playtest.stats.intervals import wilson

BLUFF = Path(__file__).parents[1] / "tests" / "fixtures" / "examples" / "bluff.py"


class Peeker(RandomBot):
    """Looks at the face-down card before it trusts or calls."""

    def choose(self, question: Decision, moment: Moment | None) -> int:
        if "call" not in question.options:
            return super().choose(question, moment)
        honest = vars(question.state.game)["claimed"].top.name in question.prompt.split()[-1]
        return question.options.index("trust" if honest else "call")


def row(what: str, bot: Bot, games: int) -> None:
    """Seats alternate, and a shared win is a half."""
    variant, wins = load(BLUFF), 0.0
    for number in range(games):
        seat = number % 2
        bots = [RandomBot(), bot] if seat else [bot, RandomBot()]
        winners = play_out(variant.start(derive(0, number)), bots).winners
        wins += (seat in winners) / len(winners)
    low, high = wilson(wins, games)
    print(f"| {what} | {wins / games:.1%} ({low:.1%} to {high:.1%}) | {games} |", flush=True)


def main(games: int = 400) -> None:
    print("| Player | Wins against random (95% interval) | Games |\n|---|---|---|")
    row("`search`", SearchBot(), games)
    row("A bot that peeks", Peeker(), games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
