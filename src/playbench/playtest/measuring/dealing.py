"""Where players choose their roles, deals them instead, so that every role gets played."""

from dataclasses import dataclass
from typing import Any

from playbench.bots.lineup import Lineup
from playbench.engine.inspect import Site
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.deciders import Bot, RandomBot
from playbench.playtest.measuring.tally import Tally

SURE = 0.9  # how often an answer must turn out to be the seat's role


def role_sites(tally: Tally) -> frozenset[Site]:
    """The questions whose answer becomes the role of whoever gave it."""
    return frozenset(site for site, same in tally.gives_role.items() if same.value >= SURE)


class _Dealt(Bot):
    def __init__(self, free: Bot, sites: frozenset[Site]) -> None:
        self.free, self.dealer, self.sites = free, RandomBot(), sites
        self.determinizes = free.determinizes

    def start(self, seed: int) -> None:
        self.dealer.start(derive(seed, 1))
        self.free.start(seed)

    def choose(self, question: Decision, moment: Moment | None) -> int:
        return (self.dealer if question.site in self.sites else self.free).choose(question, moment)

    def choose_among(self, question: Decision, allowed: list[int], moment: Moment | None) -> int:
        if question.site in self.sites:
            return self.dealer.choose(question, moment)
        free: Any = self.free  # only the trained bot is put to trials
        return int(free.choose_among(question, allowed, moment))


@dataclass(frozen=True)
class DealtLineup(Lineup):
    sites: frozenset[Site] = frozenset()

    def bots(self) -> list[Bot]:
        return [_Dealt(bot, self.sites) for bot in super().bots()]


def dealt(lineup: Lineup, tally: Tally) -> Lineup:
    """The same bots, with no say in their roles."""
    sites = role_sites(tally)
    return DealtLineup(lineup.names, lineup.policy, sites) if sites else lineup
