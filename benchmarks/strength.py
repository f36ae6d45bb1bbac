"""How well the bots play, as a table for docs/bots.md.

    python benchmarks/strength.py                  # the whole library
    python benchmarks/strength.py GAME GAME@VERSION

Each finished row is kept, so a run can be stopped, or made in pieces. A kept row is used again
only while the game and the code that trains it are unchanged.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from playbench.bots.lineup import Lineup
from playbench.bots.trained.cache import key_of
from playbench.bots.trained.training import train
from playbench.engine.errors import PlaybenchError
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.deciders import Bot, play_out
from playbench.playtest.stats.intervals import wilson

FORMAT = 1
SEEDS = (0, 1, 2)
MATCH_SEED = 4_000_000  # no training game has one of its seeds
FEWEST, MOST = 20, 1_000  # games in a match
RANDOM_WORK, STRATEGY_WORK = 2e6, 12e6  # for one match, in the units of `Policy.cost`
SEARCH_SECONDS, SEARCH_GAMES = 24, 400
PERFECT, PERFECT_GAMES = "perfect", 2_000  # a strategy of this name is taken to be unbeatable
LEVEL = 0.4  # against a strategy


@dataclass
class Score:
    """One bot's results against a table of another."""

    wins: float = 0  # a shared win counts as its share
    losses: int = 0
    games: int = 0
    seconds: float = 0

    @property
    def share(self) -> float:
        return self.wins / self.games

    def __str__(self) -> str:
        low, high = wilson(self.wins, self.games)
        return f"{self.share:.0%} ({100 * low:.0f}-{100 * high:.0f}, n={self.games})"


@dataclass
class Row:
    key: str
    players: int
    decisions: list[int]  # by training seed
    seconds: list[float]
    trained: dict[str, list[Score]]  # by opponent, then by training seed
    searched: dict[str, Score]  # by opponent

    def median(self, opponent: str) -> Score:
        return sorted(self.trained[opponent], key=lambda score: score.share)[len(SEEDS) // 2]

    @property
    def strategies(self) -> list[str]:
        return [name for name in self.trained if name != "random"]


class TooSlowError(BaseException):
    """Not an `Exception`, which rules may catch."""


class Hurried(Bot):
    """Gives up in the middle of a game that has no hope of ending in time."""

    def __init__(self, bot: Bot, deadline: float) -> None:
        self.bot, self.deadline, self.determinizes = bot, deadline, bot.determinizes

    def start(self, seed: int) -> None:
        self.bot.start(seed)

    def choose(self, question: Decision, moment: Moment | None) -> int:
        if time.process_time() > self.deadline:
            raise TooSlowError
        return self.bot.choose(question, moment)


def match(
    variant: Variant, bot: Callable[[], Bot], opponent: str, games: int, seconds: float = 1e9
) -> Score:
    """Each deal is played once from every seat. It stops early, after a deal, if time runs out."""
    score, began = Score(), time.process_time()
    others = Lineup((opponent,) * variant.players)
    for deal in range(-(-games // variant.players)):
        for seat in range(variant.players):
            bots = others.bots()
            bots[seat] = bot()
            winners = play_out(variant.start(derive(MATCH_SEED, deal)), bots).winners
            score.wins += 1 / len(winners) if seat in winners else 0
            score.losses += bool(winners) and seat not in winners
            score.games += 1
        score.seconds = time.process_time() - began
        if score.seconds > seconds:
            break
    return score


def searched(variant: Variant) -> dict[str, Score]:
    """Search against random players, if it can finish enough games, and against perfect play."""
    found, seat = {}, Lineup(("search:100",))
    deadline = time.process_time() + SEARCH_SECONDS * variant.players / FEWEST
    try:
        match(variant, lambda: Hurried(seat.bots()[0], deadline), "random", 1)
    except TooSlowError:
        return {}
    found["random"] = match(variant, lambda: seat.bots()[0], "random", SEARCH_GAMES, SEARCH_SECONDS)
    if PERFECT in variant.rules.strategies:
        deep = Lineup(("search:1000",))
        found[PERFECT] = match(variant, lambda: deep.bots()[0], PERFECT, PERFECT_GAMES)
    return found


def measure(variant: Variant, key: str) -> Row:
    row = Row(key, variant.players, [], [], {}, {})
    for seed in SEEDS:
        began = time.process_time()
        policy, _ = train(variant, seed)
        row.seconds.append(time.process_time() - began)
        row.decisions.append(policy.decisions)
        if not policy.decisions:
            return row
        seat = Lineup(("trained",), policy)
        for opponent in ["random", *variant.rules.strategies]:
            work = RANDOM_WORK if opponent == "random" else STRATEGY_WORK
            games = max(FEWEST, min(MOST, int(work / policy.cost)))
            score = match(variant, lambda seat=seat: seat.bots()[0], opponent, games)  # type: ignore[misc]
            row.trained.setdefault(opponent, []).append(score)
    row.searched = searched(variant)
    return row


def read_rows(file: Path) -> dict[str, Row]:
    kept = json.loads(file.read_text("utf-8")) if file.exists() else {}
    rows = {}
    for game, fields in kept["rows"].items() if kept.get("format") == FORMAT else ():
        rows[game] = row = Row(**fields)
        row.trained = {k: [Score(**s) for s in each] for k, each in fields["trained"].items()}
        row.searched = {k: Score(**each) for k, each in fields["searched"].items()}
    return rows


def write_rows(file: Path, rows: dict[str, Row]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    content = {"format": FORMAT, "rows": {game: asdict(row) for game, row in rows.items()}}
    draft = file.with_suffix(".draft")
    draft.write_text(json.dumps(content, indent=1), "utf-8")
    draft.replace(file)


def line(game: str, row: Row) -> str:
    cells = [f"`{game}`", str(row.players), f"{max(row.seconds):.0f} s"]
    if not row.trained:
        return "| " + " | ".join([*cells, "no decisions", "", ""]) + " |"
    duels = []
    for name in row.strategies:
        shares = [score.share for score in row.trained[name]]
        seeds = f"seeds {100 * min(shares):.0f}-{100 * max(shares):.0f}"
        duels.append(f"`{name}` {row.median(name)}, {seeds}")
    cells += [str(row.median("random")), str(row.searched.get("random", "too slow"))]
    return "| " + " | ".join([*cells, "; ".join(duels)]) + " |"


def summary(rows: dict[str, Row]) -> list[str]:
    lines = []
    pairs = {game: row for game, row in rows.items() if row.players == 2 and row.strategies}
    short = [g for g, r in pairs.items() if min(r.median(s).share for s in r.strategies) < LEVEL]
    lines.append(
        f"`trained` wins at least {LEVEL:.0%} against every strategy in {len(pairs) - len(short)} "
        f"of the {len(pairs)} two-player games that have one. Below that: {_listed(short)}."
    )
    both = {game: row for game, row in rows.items() if "random" in row.searched}
    behind = [
        game
        for game, row in both.items()
        if row.median("random").share
        < wilson(row.searched["random"].wins, row.searched["random"].games)[0]
    ]
    lines.append(
        f"Against random players it is within or above the interval of `search:100` in "
        f"{len(both) - len(behind)} of {len(both)} games. Below it: {_listed(behind)}."
    )
    for game, row in rows.items():
        if score := row.searched.get(PERFECT):
            lines.append(
                f"`search:1000` lost {score.losses} of {score.games} games of `{game}` against "
                f"`{PERFECT}` (at most {wilson(score.losses, score.games)[1]:.2%})."
            )
    return lines


def _listed(games: list[str]) -> str:
    return ", ".join(f"`{game}`" for game in games) or "none"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how well the bots play.")
    parser.add_argument("games", nargs="*", help="ids or files; `library` stands for every id")
    parser.add_argument("--results", type=Path, default=Path("build/strength.json"))
    parser.add_argument("--afresh", action="store_true", help="measure kept rows again")
    parser.add_argument("--kept", action="store_true", help="print kept rows, however old")
    given = parser.parse_args()
    names = given.games or ["library"]
    games = sorted({g for name in names for g in (library() if name == "library" else [name])})
    try:
        variants = {game: load(game) for game in games}
    except PlaybenchError as error:
        parser.error(str(error))
    rows = read_rows(given.results)
    for game, variant in {}.items() if given.kept else variants.items():
        key = key_of(variant, SEEDS[0], None)
        if given.afresh or game not in rows or rows[game].key != key:
            rows[game] = measure(variant, key)
            write_rows(given.results, rows)
            print(line(game, rows[game]), file=sys.stderr, flush=True)
    rows = {game: rows[game] for game in games if game in rows}
    print(
        "| Game | Players | Training | `trained` against random | `search:100` against random "
        "| `trained` against a strategy |\n|---|---|---|---|---|---|"
    )
    print(*(line(game, row) for game, row in rows.items()), sep="\n")
    print("", *summary(rows), sep="\n")


if __name__ == "__main__":
    main()
