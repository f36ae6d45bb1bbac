"""Playbench beside OpenSpiel. Each pair takes turns in one process, timed in CPU seconds."""

import argparse
import itertools
import os
import random
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from playbench.bots.lineup import line_up
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.model.chance import derive
from playbench.engine.play.deciders import Bot, play_out, play_random
from playbench.playtest.measuring.simulation import simulate
from playbench.workers.runner import Workers, cores

Work = Callable[[], float]  # does a little, and says how much

ROUNDS = 15
SLICE = 0.1
PLAYOUTS = 1_000
SEARCH_SECONDS = 3  # for each library game


def rate(work: Work, seconds: float = SLICE) -> float:
    done, start = 0.0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def median_with_interval(values: Sequence[float]) -> str:
    """The order statistics that hold the median with at least 95% confidence."""
    from scipy.stats import binom

    ranked = sorted(values)
    cut = max(0, int(binom.ppf(0.025, len(ranked), 0.5)) - 1)
    low, middle, high = (
        f"{x:,.0f}" if x >= 100 else f"{x:.3g}"
        for x in (ranked[cut], statistics.median(ranked), ranked[~cut])
    )
    return f"{middle}x ({low} to {high}, n = {len(ranked)})"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def duel(name: str, peer: str, target: str, ours: Work, theirs: Work) -> None:
    ours(), theirs()
    pairs = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    row(name, peer, target, median_with_interval([a / b for a, b in pairs]))


def our_random(game: str, games: int = 20) -> Work:
    variant, numbers = load(game), itertools.count()

    def work() -> int:
        for _ in range(games):
            play_random(variant, derive(0, next(numbers)))
        return games

    return work


def their_random(game: Any, shortcut: bool = False) -> Work:
    """A loop that plays any OpenSpiel game. The shortcut takes all chance to be uniform."""
    generator = random.Random(0)
    choice, weighted = generator.choice, generator.choices
    at_once = game.get_type().dynamics.name == "SIMULTANEOUS"
    has_chance = game.get_type().chance_mode.name != "DETERMINISTIC"

    def plainly() -> int:
        for _ in range(20):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
        return 20

    def work() -> int:
        for _ in range(20):
            state = game.new_initial_state()
            while not state.is_terminal():
                if not state.is_chance_node():
                    if at_once:
                        state.apply_actions([choice(state.legal_actions(p)) for p in (0, 1)])
                    else:
                        state.apply_action(choice(state.legal_actions()))
                elif shortcut:
                    state.apply_action(choice(state.legal_actions()))
                else:
                    outcomes, odds = zip(*state.chance_outcomes(), strict=True)
                    state.apply_action(weighted(outcomes, odds)[0])
        return 20

    return plainly if not at_once and (shortcut or not has_chance) else work


def beside_openspiel() -> None:
    import numpy as np
    import open_spiel.python.games  # noqa: F401  (registers the Python games)
    import pyspiel
    from open_spiel.python.algorithms import mcts

    from playbench.bots.search import SearchBot
    from playbench.engine.play.match import Match

    noughts = pyspiel.load_game("python_tic_tac_toe")
    for game, target in (("pig", "1.3x"), ("goofspiel", "0.3x")):
        name, ours = f"Random {game.title()}, games/s", our_random(game)
        theirs = pyspiel.load_game(game)
        duel(name, "OpenSpiel's C++ game in a Python loop", target, ours, their_random(theirs))
        duel(
            name, "the same, ignoring the odds of chance", target, ours, their_random(theirs, True)
        )
    name, peer = "Random tic-tac-toe, games/s", "OpenSpiel's Python game"
    duel(name, peer, "7x", our_random("tic-tac-toe"), their_random(noughts))

    match, bot = Match(load("tic-tac-toe"), 0), SearchBot(PLAYOUTS)
    bot.start(0)
    chance = np.random.RandomState(0)
    judge = mcts.RandomRolloutEvaluator(1, chance)
    rival = mcts.MCTSBot(noughts, 2, PLAYOUTS, judge, solve=False, random_state=chance)

    def our_search() -> int:
        before = bot.played  # it would stop early if it solved the game
        bot.choose(match.questions[0], match.moment)
        return bot.played - before

    def their_search() -> int:
        rival.step(noughts.new_initial_state())
        return PLAYOUTS

    name, peer = "Search on tic-tac-toe, playouts/s", "its Python MCTS on its Python game"
    duel(name, peer, "5x", our_search, their_search)


class _Metered(Bot):
    """Plays as `fast` does, and times `slow` on every `stride`th real choice."""

    determinizes = True

    def __init__(self, fast: Bot, slow: Bot, stride: int) -> None:
        self.fast, self.slow, self.stride = fast, slow, stride
        self.choices = 0
        self.times: list[float] = []

    def start(self, seed: int) -> None:
        self.fast.start(seed)
        self.slow.start(seed)

    def choose(self, question: Any, moment: Any) -> int:
        if len(question.options) > 1:
            self.choices += 1
            if self.choices % self.stride == 0 and sum(self.times) < SEARCH_SECONDS:
                start = time.process_time()
                self.slow.choose(question, moment)
                self.times.append(time.process_time() - start)
        return self.fast.choose(question, moment)


def trained_over_search(game: str) -> float | None:
    """Whole games of search take minutes, so it is timed on a sample of the same questions."""
    variant = load(game)
    bots, numbers = line_up(variant, ["trained"]).bots(), itertools.count()

    def play(seated: Sequence[Bot] = bots) -> int:
        play_out(variant.start(derive(0, next(numbers))), seated)
        return 1

    fast, slow = rate(play, 0.5), line_up(variant, ["search:100"]).bots()[0]
    counter = _Metered(bots[0], slow, 10**9)
    counter.determinizes = False
    for _ in range(10):
        play([counter] * variant.players)
    if not counter.choices:
        return None
    meter = _Metered(bots[0], slow, counter.choices // 50 | 1)  # about five a game
    while len(meter.times) < 30 and sum(meter.times) < SEARCH_SECONDS:
        play([meter] * variant.players)
    return fast * (1 / fast + statistics.mean(meter.times) * counter.choices / 10)


def beside_search() -> None:
    ratios = [ratio for game in library() if (ratio := trained_over_search(game))]
    name = "`trained` play, median library game, games/s"
    row(name, "our `search:100`", "100x", median_with_interval(ratios))


def on_two_cores() -> None:
    variant = load("pig")

    def seconds(jobs: int) -> float:
        start = time.perf_counter()
        with Workers(jobs) as workers:
            simulate(variant, line_up(variant, ["random"]), 100_000, 0, workers)
        return time.perf_counter() - start

    ratio = "needs two cores"
    if cores() > 1:
        ratio = median_with_interval([seconds(1) / seconds(2) for _ in range(6)])
    row("100,000 games on two cores, by the clock", "one core", "1.7x", ratio)


def main() -> None:
    parts = {"openspiel": beside_openspiel, "search": beside_search, "cores": on_two_cores}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    row("Work", "Peer", "Target", "Measured: median (95% interval, samples)")
    row(*["---"] * 4)
    for name, part in parts.items():
        if only in (None, name):
            part()


if __name__ == "__main__":
    main()
