"""Playbench beside OpenSpiel and its own first release. Each pair takes turns, in CPU time."""

import argparse
import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import psutil
from connect_four import PROVING, duels
from releases import EARLIER, NOW, contest

from playbench.bots.lineup import line_up
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.model.chance import derive
from playbench.engine.play.deciders import play_random
from playbench.playtest.measuring.simulation import simulate
from playbench.workers.runner import Workers, cores

Work = Callable[[], float]  # does a little, and says how much

ROUNDS = 15
SLICE = 0.1
PLAYOUTS = 1_000
HEAVY = [str(PROVING / "deckbuilder"), str(PROVING / "connect4.py"), "hand-me-down"]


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


def duel(name: str, peer: str, ours: Work, theirs: Work) -> None:
    ours(), theirs()
    pairs = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    row(name, peer, median_with_interval([a / b for a, b in pairs]))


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
    for game in ("pig", "goofspiel"):
        name, ours = f"Random {game.title()}, games/s", our_random(game)
        theirs = pyspiel.load_game(game)
        duel(name, "OpenSpiel's C++ game in a Python loop", ours, their_random(theirs))
        duel(name, "the same, ignoring the odds of chance", ours, their_random(theirs, True))
    name, peer = "Random tic-tac-toe, games/s", "OpenSpiel's Python game"
    duel(name, peer, our_random("tic-tac-toe"), their_random(noughts))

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
    duel(name, peer, our_search, their_search)


def beside_the_first_release() -> None:
    """Each release plays its own trained bot against itself."""
    ratios = [
        contest(NOW, game, 0)["rate"] / contest(EARLIER, game, 0)["rate"] for game in library()
    ]
    row(
        "`trained` play, median library game, games/s",
        "release 0.1.0",
        median_with_interval(ratios),
    )


def peak_memory() -> None:
    """The largest process of a default report, with training."""
    peaks = []
    for game in HEAVY:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "playbench", "report", game, "--json"]
            settings = os.environ | {"PLAYBENCH_CACHE": folder, "PLAYBENCH_DATA": folder}
            report, peak = psutil.Popen(command, env=settings, cwd=folder, stdout=DEVNULL), 0
            began = time.perf_counter()
            while report.poll() is None:
                with suppress(psutil.Error):
                    family = [report, *report.children(recursive=True)]
                    peak = max(peak, *(each.memory_info().rss for each in family))
                time.sleep(0.1)
        peaks.append(
            f"`{Path(game).stem}` {peak / 1e6:.0f} MB in {time.perf_counter() - began:.0f} s"
        )
    row("A default report's largest process", "", ", ".join(peaks))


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
    row("100,000 games on two cores, by the clock", "one core", ratio)


def beside_mcts() -> None:
    for work, peer, score in duels():
        row(work, peer, score)


def main() -> None:
    parts = {
        "openspiel": beside_openspiel,
        "release": beside_the_first_release,
        "cores": on_two_cores,
        "mcts": beside_mcts,
        "memory": peak_memory,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    row("Work", "Peer", "Measured: median (95% interval, samples)")
    row(*["---"] * 3)
    for name, part in parts.items():
        if only in (None, name):
            part()


if __name__ == "__main__":
    main()
