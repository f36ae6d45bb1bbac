"""More games for a rate that two reports leave open, by bots that need no training."""

from dataclasses import replace

from playbench.engine.loading.variant import Variant
from playbench.playtest.comparing import rates
from playbench.playtest.comparing.status import Case, is_hole
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.model import Report
from playbench.playtest.reporting.results import measure
from playbench.workers.runner import Workers

PLENTY = 1_000  # games: a batch of this size already shows any large change
MOST = 2  # batches for each side, since each takes as long as a report's main games


def _witness(case: Case) -> str | None:
    """Those that showed the flaw, or else whoever has it worst, if they played few games."""
    (keys, sign), side = rates.RATES[case.finding.kind], 1 if case.new else 0
    found = {
        each.after.bots[0]: sign * each.measures[side][key].estimate
        for each in case.pair.with_fixed_bots
        for key in keys
        if key in each.shared
        and rates.is_high(key, each.measures[side][key])
        and min(each.before.games, each.after.games) < PLENTY
    }
    if case.finding.witness:
        return case.finding.witness if case.finding.witness in found else None
    return max(found, key=found.__getitem__, default=None)


def wanted(cases: list[Case]) -> list[tuple[int, str]]:
    """The table sizes and bots whose games could settle a rate that only one report names."""
    found = [
        (case.finding.players, name)
        for case in cases
        if case.status in ("unsettled", "eased") and not (case.old and case.new)
        if not case.same_game
        if case.finding.kind in rates.RATES and not is_hole(case.finding)
        if (name := _witness(case))
    ]
    return list(dict.fromkeys(found))[:MOST]


def extended(report: Report, variant: Variant, bots: str, plan: Plan, workers: Workers) -> Report:
    """The report, with a full batch by these bots in place of their small one."""
    table = report.table(variant.players)
    small = next(each for each in table.other_bots if each.bots == bots)
    if plan.games and plan.games <= small.games:
        return report
    played = measure(variant, replace(plan, bots=[bots]), workers)
    if played.games <= small.games:
        return report
    large = small.but(games=played.games, measures=played.measures)
    table = table.but(other_bots=[large if each is small else each for each in table.other_bots])
    return report.but(tables=[table if t.players == table.players else t for t in report.tables])
