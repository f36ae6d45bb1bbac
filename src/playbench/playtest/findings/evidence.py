"""Everything that was played for one table size, before any of it is judged."""

from dataclasses import dataclass, field
from typing import Literal

from playbench.bots.lineup import Lineup
from playbench.engine.loading.traits import Endings
from playbench.engine.loading.variant import Variant
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.holes import Hole
from playbench.playtest.measuring.runs import GameId, Run
from playbench.playtest.measuring.tally import SIDES, Choice, Tally
from playbench.playtest.measuring.trials import Trial

Contest = Literal["competitive", "cooperative", "solo"]


@dataclass
class Evidence:
    main: Batch
    at_random: Batch | None = None  # it may be the main batch itself
    second: Batch | None = None  # by bots that were trained from another seed
    strategies: dict[str, Batch] = field(default_factory=dict)  # the game's own, in every seat
    against_random: dict[str, Trial] = field(default_factory=dict)  # by the bot's name
    against_main: dict[str, Trial] = field(default_factory=dict)
    challenges: dict[str, Trial] = field(default_factory=dict)  # by search, and by a counter
    dealt: Batch | None = None  # with roles dealt at random, where players would choose them
    never: dict[Choice, Trial] = field(default_factory=dict)
    always: dict[Choice, Trial] = field(default_factory=dict)
    holes: list[Hole] = field(default_factory=list)  # from the rules check
    tables: int = 1  # how many table sizes the report tests at once
    looks: int = 1  # how many times the verdicts may be looked at, as the games add up

    @property
    def variant(self) -> Variant:
        return self.main.variant

    @property
    def tally(self) -> Tally:
        return self.main.tally

    @property
    def batches(self) -> list[Batch]:
        others = [self.at_random, self.second, *self.strategies.values()]
        return [self.main, *(each for each in others if each and each is not self.main)]

    @property
    def trials(self) -> list[Trial]:
        kinds = (self.against_random, self.against_main, self.challenges, self.never, self.always)
        return [trial for kind in kinds for trial in kind.values()]

    def run(self, game: GameId) -> Run:
        trained = self.second if self.second and self.second.seed == game.seed else self.main
        lineup = Lineup(game.bots, trained.lineup.policy if "trained" in game.bots else None)
        return Run(self.variant, lineup, game.seed, self.main.training)

    @property
    def has_decisions(self) -> bool:
        return any(batch.tally.game["any decision"].numerator for batch in self.batches)

    @property
    def side(self) -> str | None:
        """The attribute that says who wins together, if some do."""
        if self.tally.together["team"].value >= 0.5:
            return "team"
        return "role" if self.tally.together["role"].value >= 0.5 else None

    @property
    def roles(self) -> set[str]:
        """The names of all roles and teams."""
        groups = (batch.tally.sides(side).won for batch in self.batches for side in SIDES)
        return {name for group in groups for name in group}

    @property
    def contest(self) -> Contest:
        if self.variant.players == 1:
            return "solo"
        won = sum(batch.tally.game["won"].numerator for batch in self.batches)
        everyone = sum(batch.tally.game["everyone won"].numerator for batch in self.batches)
        endings = next((each.tally.endings for each in self.batches if each.tally.endings), None)
        endings = endings or Endings(self.variant.declared("cooperative"))
        together = endings.cooperative(split=everyone < won, shared=everyone > 0)
        return "cooperative" if together else "competitive"
