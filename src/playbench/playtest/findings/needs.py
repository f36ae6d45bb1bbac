"""Which games would settle the questions that are still open."""

from typing import NamedTuple

from playbench.playtest.findings import buys, choices
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.players import MATTERS, is_outclassed, strongest
from playbench.playtest.findings.skill import edge
from playbench.playtest.findings.verdicts import Check, strictness
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.tally import Choice
from playbench.playtest.measuring.trials import Trial


class Needs(NamedTuple):
    batches: list[Batch]
    trials: list[Trial]
    untried: list[tuple[Choice, bool, bool]]  # with whether it is forced, and whether it is a ware


def _flawed(checks: list[Check]) -> set[str]:
    return {check.kind for check in checks if check.verdict == "flawed"}


def accusers(evidence: Evidence, checks: list[Check]) -> list[Trial]:
    """The trials whose loss makes a finding, if their bot has had no chance to adapt."""
    flawed, found = _flawed(checks), {}
    for kind, always, verdicts in (
        ("dominant-choice", False, choices.verdicts(evidence, dominant=True)),
        ("good-buy", False, buys.verdicts(evidence, good=True)),
        ("bad-buy", True, buys.verdicts(evidence, good=False)),
    ):
        trials = evidence.always if always else evidence.never
        for choice, verdict in verdicts.items() if kind in flawed else ():
            if verdict == "flawed" and trials[choice].ways_tried is None:
                found[choice, always] = trials[choice]
    return list(found.values())


def needs(evidence: Evidence, checks: list[Check]) -> Needs:
    unsure = {check.kind for check in checks if check.verdict == "too-few-games"}
    best, found = strongest(evidence), Needs([], [], [])
    usual = best if is_outclassed(evidence) else evidence.main
    asks = {"seat-advantage": [best], "role-advantage": [evidence.dealt or best]}
    picks = [evidence.at_random] if evidence.at_random and evidence.at_random.tally.picked else []
    asks |= dict.fromkeys(("strong-card", "weak-card"), picks + [usual] * bool(usual.tally.drawn))
    asks |= {kind: [] for kind in ("luck-decides", "good-buy", "bad-buy")}
    for match in evidence.against_main.values():  # a strategy that may be the better player
        duel = edge(evidence, match, evidence.tally)
        if duel.value >= MATTERS and duel.interval(strictness(evidence))[0] <= 0:
            found.trials.append(match)
    if "luck-decides" in unsure:
        found.trials.extend(evidence.against_random.values())
    wanted = []
    if evidence.main.names == ["trained"]:
        if unsure & {"dominant-choice", "dead-choice"} and (tries := choices.unsettled(evidence)):
            wanted += [(*each, False) for each in tries]
            asks |= {kind: [] for kind in ("dominant-choice", "dead-choice")}
        # Each thing on offer is a question of its own, so one flaw does not close the rest.
        if {"good-buy", "bad-buy"} & (unsure | _flawed(checks)):
            wanted += [(*each, True) for each in buys.unsettled(evidence)]
    for choice, always, ware in wanted:
        if trial := (evidence.always if always else evidence.never).get(choice):
            found.trials.append(trial)
        else:
            found.untried.append((choice, always, ware))
    batches = (batch for kind in sorted(unsure) for batch in asks.get(kind, [usual]))
    found.batches.extend({id(batch): batch for batch in batches}.values())
    return found
