"""The two sides of a comparison: each a game to playtest, or a report that was saved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from playbench.bots.lineup import seated
from playbench.engine.errors import InputError
from playbench.engine.loading.loader import load
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.words import span
from playbench.playtest.comparing import recount
from playbench.playtest.comparing.comparison import common, compare_reports, judged
from playbench.playtest.comparing.model import Comparison
from playbench.playtest.reporting import saved
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.model import Report
from playbench.playtest.reporting.results import playtest
from playbench.workers.runner import Workers
from playbench.workers.watchdog import guard

Source = str | Path | dict[str, Any]
Side = Variant | Report


def _open(source: Source, options: Mapping[str, object] | None) -> Side:
    if not isinstance(source, dict) and not saved.is_saved(source):
        with guard():
            return load(source, options=options)
    if options:
        raise InputError("--set changes the second game, and a saved report cannot be changed.")
    if isinstance(source, dict):
        return saved.checked(source, "The dict")
    return saved.checked(saved.read(Path(source).expanduser()), source)


def _seats(side: Side) -> list[int]:
    if isinstance(side, Variant):
        return side.rules.seats
    return [table.players for table in side.tables]


def _setting(variant: Variant) -> tuple[object, ...]:
    return variant.rules.file, variant.rules.fingerprint, variant.version, variant.options


@dataclass
class Sides:
    """Both are read and checked first, so that a slip in the second costs no waiting."""

    before: Side
    after: Side
    counts: list[int]  # of players
    failed: bool = False  # whether rules that were played here crashed or hung

    @classmethod
    def open(
        cls,
        before: Source,
        after: Source,
        players: int | Literal["all"] | None,
        options: Mapping[str, object] | None,
    ) -> "Sides":
        old, new = _open(before, None), _open(after, options)
        counts = common(_seats(old), _seats(new))
        if players is None and isinstance(old, Variant) and isinstance(new, Variant):
            counts = [next((count for count in counts if count > 1), 1)]
        elif players is not None and players != "all":
            if players not in counts:
                raise InputError(
                    f"The two cannot be compared for {players} players. Both cover: {span(counts)}."
                )
            counts = [players]
        return cls(old, new, counts)

    @property
    def variants(self) -> list[Variant]:
        return [side for side in (self.before, self.after) if isinstance(side, Variant)]

    @property
    def name(self) -> str:
        after = self.after
        return after.rules.id if isinstance(after, Variant) else after.game.id

    def _like_saved(self, plan: Plan) -> Plan:
        """Play as the saved report did, unless told otherwise, so that only the rules differ."""
        report = next((s for s in (self.before, self.after) if not isinstance(s, Variant)), None)
        if report is None:
            return plan
        table = report.table(self.counts[0])
        bots = table.bots[:1] if len(set(table.bots)) == 1 else table.bots
        # A report takes random players by itself only where there is nothing to decide.
        chosen = bots != ["trained"] and table.has_decisions
        return replace(
            plan,
            bots=plan.bots or (bots if chosen else None),
            games=plan.games or report.games_asked,
            training=plan.training or report.training,
        )

    @staticmethod
    def _at(variant: Variant, players: int) -> Variant:
        return vary(variant.rules, variant.version, players, variant.options)

    def _tables(self, variant: Variant) -> list[Variant]:
        return [self._at(variant, players) for players in self.counts]

    def _report(self, side: Side, plan: Plan, workers: Workers, name: str) -> Report:
        if not isinstance(side, Variant):
            return side
        progress = workers.progress
        workers.progress = lambda label, done, total: progress(f"{name}: {label}", done, total)
        try:
            report = playtest(self._tables(side), plan, workers)
        finally:
            workers.progress = progress
        self.failed |= report.rules_failed
        return report

    def compare(self, plan: Plan, workers: Workers) -> Comparison:
        plan, games = self._like_saved(plan), self.variants
        for game in games:
            for table in self._tables(game):
                seated(table, plan.bots or ["trained"])
        before = after = self._report(self.before, plan, workers, "Before")
        # The same seed would only give the same games again.
        if len(games) < 2 or _setting(games[0]) != _setting(games[1]):
            after = self._report(self.after, plan, workers, "After")
        if before is not after:
            for players, bots in recount.wanted(judged(before, after, self.counts)[1]):
                before, after = (
                    recount.extended(report, self._at(side, players), bots, plan, workers)
                    if isinstance(side, Variant)
                    else report
                    for side, report in ((self.before, before), (self.after, after))
                )
        return compare_reports(before, after, self.counts)
