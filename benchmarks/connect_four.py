"""`trained` against OpenSpiel's C++ MCTS at Connect Four, with equal CPU time for a move."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from playbench.bots.trained.bot import TrainedBot
from playbench.bots.trained.cache import policy_for
from playbench.engine.loading.loader import load
from playbench.engine.loading.variant import Variant
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.deciders import Bot, play_out
from playbench.playtest.stats.intervals import wilson

PROVING = Path(__file__).with_name("games") / "proving"
SEEDS = (0, 1, 2)
GAMES = {0.0005: 400, 0.01: 100}  # by the seconds for a move
PILOT, PILOTS = 6, 3  # games that set each side's effort, and how many times


@dataclass
class Clock:
    seconds: float = 0
    moves: int = 0

    @property
    def mean(self) -> float:
        return self.seconds / self.moves


class Mirrored(Bot):
    """Times one side, and repeats its moves in OpenSpiel's copy of the game."""

    determinizes = True

    def __init__(self, bot: Any, theirs: Any, clock: Clock) -> None:
        self.bot, self.theirs, self.clock = bot, theirs, clock

    def start(self, seed: int) -> None:
        if isinstance(self.bot, Bot):
            self.bot.start(seed)

    def choose(self, question: Decision, moment: Moment | None) -> int:
        began = time.process_time()
        if isinstance(self.bot, Bot):
            index = self.bot.choose(question, moment)
        else:
            index = question.options.index(self.bot.step(self.theirs) + 1)
        self.clock.seconds += time.process_time() - began
        self.clock.moves += 1
        self.theirs.apply_action(question.options[index] - 1)
        return index


def match(variant: Variant, bot: Bot, simulations: int, games: int) -> tuple[float, Clock, Clock]:
    """Our points, with a half for a draw, and each side's clock. Seats alternate."""
    import pyspiel

    game, points, clocks = pyspiel.load_game("connect_four"), 0.0, (Clock(), Clock())
    for number in range(games):
        judge, theirs = pyspiel.RandomRolloutEvaluator(1, number), game.new_initial_state()
        rival = pyspiel.MCTSBot(game, judge, 2, simulations, 1_000, True, number, False)
        sides = [
            Mirrored(each, theirs, clock) for each, clock in zip((bot, rival), clocks, strict=True)
        ]
        winners = play_out(variant.start(number), sides[:: -1 if number % 2 else 1]).winners
        points += number % 2 in winners if winners else 0.5
    return points, *clocks


def duel(variant: Variant, seed: int, seconds: float) -> tuple[float, int, Clock, Clock]:
    """The peer gets as long as we really take, since we cannot look at less than each option."""
    trained, probes, simulations = policy_for(variant, seed), 0, 100
    for _ in range(PILOTS):
        bot = TrainedBot(replace(trained, probes=probes))
        _, ours, theirs = match(variant, bot, simulations, PILOT)
        least = ours.mean if not probes else 0
        probes = 0 if least > seconds / 1.5 else round(max(probes, 7) * seconds / ours.mean)
        simulations = max(2, round(simulations * (seconds if probes else ours.mean) / theirs.mean))
    bot = TrainedBot(replace(trained, probes=probes))
    points, ours, theirs = match(variant, bot, simulations, GAMES[seconds])
    return points, simulations, ours, theirs


def duels() -> Iterator[tuple[str, str, str]]:
    variant = load(PROVING / "connect4.py")
    for seconds, games in GAMES.items():
        results = sorted((duel(variant, seed, seconds) for seed in SEEDS), key=lambda each: each[0])
        points, simulations, ours, theirs = results[len(SEEDS) // 2]
        low, high = wilson(points, games)
        seeds = ", ".join(f"{100 * each[0] / games:.0f}" for each in results)
        within = f"{100 * low:.0f} to {100 * high:.0f}"
        yield (
            f"Connect Four, `trained` at {1e3 * ours.mean:.2g} ms a move",
            f"OpenSpiel's C++ MCTS at {1e3 * theirs.mean:.2g} ms ({simulations:,} simulations)",
            f"{points / games:.0%} of the points ({within}, n = {games}; seeds {seeds})",
        )
