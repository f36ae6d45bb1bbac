"""Trains and measures one bot, and prints JSON. It runs on this checkout or on release 0.1.0.

    python benchmarks/contestant.py GAME SEED [OPPONENT ...]

With no opponent it only times the bot's games against itself. `together` fills every seat with the
bot, and `together:NAME` with that strategy.
"""

import json
import sys
import time
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from playbench.bots.lineup import line_up

EARLY = find_spec("playbench.engine.playing") is not None
load = import_module(f"playbench.engine.{'variant' if EARLY else 'loading.loader'}").load
play_out = import_module(f"playbench.engine.{'playing' if EARLY else 'play.deciders'}").play_out

FIRST_DEAL = 4_000_000  # far from the seeds of training
FEWEST, MOST, SECONDS = 60, 1_000, 5  # games in a match, and the time after which it may stop


def match(variant: Any, ours: Any, opponent: str) -> dict[str, float]:
    """Each deal is played from every seat. A shared win counts as its share."""
    together = opponent.startswith("together")
    name = opponent.removeprefix("together").removeprefix(":")
    theirs = line_up(variant, [name]) if name else ours
    wins, decided, games, began = 0.0, 0, 0, time.process_time()
    while games < MOST and (games < FEWEST or time.process_time() - began < SECONDS):
        deal = FIRST_DEAL + games
        for seat in range(1 if together else variant.players):
            bots = theirs.bots()
            if not together:
                bots[seat] = ours.bots()[seat]
            winners = play_out(variant.start(deal), bots).winners
            wins += (1 if together else 1 / len(winners)) if seat in winners else 0
            decided, games = decided + bool(winners), games + 1
    return {"wins": wins, "decided": decided, "games": games}


def games_a_second(variant: Any, ours: Any) -> float:
    bots, games = ours.bots(), 0
    play_out(variant.start(0), bots)
    began = time.process_time()
    while (spent := time.process_time() - began) < 1:
        play_out(variant.start(games := games + 1), bots)
    return games / spent


def main(game: str, seed: str, *opponents: str) -> None:
    variant, began = load(game), time.process_time()
    ours = line_up(variant, ["trained"], seed=int(seed))
    found = {"seconds": time.process_time() - began, "learner": getattr(ours.policy, "learner", "")}
    found["matches"] = {name: match(variant, ours, name) for name in opponents}
    if not opponents:
        found["rate"] = games_a_second(variant, ours)
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
