"""How well `trained` plays, beside release 0.1.0, as tables for docs/figures.md.

    python benchmarks/strength.py                  # every group of games
    python benchmarks/strength.py proving GAME GAME@VERSION

Each result is kept, so a run can be stopped, or made in pieces. One is used again only while the
game and the code that trains it are unchanged.
"""

import argparse
import hashlib
import json
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from releases import BUILD, EARLIER, NOW, contest

from playbench import disk
from playbench.bots.lineup import line_up
from playbench.bots.trained.cache import key_of
from playbench.engine.errors import PlaybenchError
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.loading.variant import Variant
from playbench.engine.play.deciders import play_out
from playbench.playtest.stats.intervals import wilson

SEEDS = (0, 1, 2)
GAMES = Path(__file__).with_name("games")
HEADINGS = ("Game", "Players", "Against", "Even", "0.1.0", "Now", "Seeds", "Learner", "Training")

Result = dict[str, Any]


def games_in(group: str) -> list[str]:
    if group == "library":
        return [*library()]
    if group in ("proving", "unseen"):
        return [str(each) for each in sorted((GAMES / group).glob("[a-z]*"))]
    return [group]


def opponents(variant: Variant) -> list[str]:
    names = list(variant.rules.strategies) or ["random"]
    bots = line_up(variant, names[:1]).bots()
    winners = {len(play_out(variant.start(seed), bots).winners) for seed in range(10)}
    if variant.endings.cooperative(split=bool(winners - {0, variant.players})):
        return ["together", *(f"together:{name}" for name in names)]
    return names


def result(release: str, game: str, variant: Variant, seed: int, against: list[str]) -> Result:
    key = key_of(variant, seed, None) if release == NOW else variant.rules.fingerprint
    name = hashlib.sha256(repr([release, key, variant.setting, seed]).encode()).hexdigest()[:24]
    file = BUILD / "strength" / f"{name}.json"
    if not file.exists():
        disk.write(file, json.dumps(contest(release, game, seed, *against)).encode())
    found: Result = json.loads(file.read_bytes())
    return found


def shares(results: list[Result], opponent: str) -> list[tuple[float, float, int]]:
    matches = [each["matches"][opponent] for each in results]
    return sorted((each["wins"] / each["games"], each["wins"], each["games"]) for each in matches)


def median(results: list[Result], opponent: str) -> str:
    if not results:
        return ""
    share, wins, games = shares(results, opponent)[len(results) // 2]
    low, high = wilson(wins, games)
    return f"{share:.0%} ({100 * low:.0f}-{100 * high:.0f}, n={games})"


def rows(
    game: str, variant: Variant, against: list[str], then: list[Result], now: list[Result]
) -> list[list[str]]:
    learners = Counter(each["learner"] for each in now).most_common()
    told = ", ".join(name + f" ({count})" * (len(learners) > 1) for name, count in learners)
    longest = f"{max(each['seconds'] for each in now):.0f} s" if now else ""
    found = []
    for name in against:
        label, playing = f"`{name}`", name
        if name.startswith("together:"):
            strategy = name.removeprefix("together:")
            label, playing = f"the game; `{strategy}` wins {median(now or then, name)}", "together"
        elif name == "together":
            continue
        seeds = ", ".join(f"{100 * share:.0f}" for share, _, _ in shares(now, playing))
        matches = [each["matches"][playing] for each in now if playing != "together"]
        games = variant.players * sum(each["games"] for each in matches)
        even = f"{sum(each['decided'] for each in matches) / games:.0%}" if games else ""
        cells = [even, median(then, playing), median(now, playing), seeds, told, longest]
        found.append([f"`{Path(game).stem}`", str(variant.players), label, *cells])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how well the trained bot plays.")
    parser.add_argument("games", nargs="*", help="ids, files, `unseen`, `proving` or `library`")
    parser.add_argument("--only", choices=[NOW, EARLIER])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    games = [g for name in given.games or ["unseen", "proving", "library"] for g in games_in(name)]
    try:
        variants = {game: load(game) for game in games}
    except PlaybenchError as error:
        parser.error(str(error))
    against = {game: opponents(variant) for game, variant in variants.items()}
    print("|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|")
    with ThreadPoolExecutor(given.jobs) as pool:
        runs = {
            (game, release): [
                pool.submit(result, release, game, variant, seed, against[game]) for seed in SEEDS
            ]
            for game, variant in variants.items()
            for release in (EARLIER, NOW)
            if given.only in (None, release)
        }
        for game, variant in variants.items():
            then, now = ([run.result() for run in runs.get((game, r), [])] for r in (EARLIER, NOW))
            for row in rows(game, variant, against[game], then, now):
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
