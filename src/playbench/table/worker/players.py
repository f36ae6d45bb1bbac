"""The bots at a table, which must start at once and answer while people wait."""

import secrets

from playbench.bots.lineup import line_up, seated
from playbench.engine.loading.variant import Variant
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.deciders import Bot
from playbench.engine.play.strategies import StrategyBot
from playbench.table.protocol import AUTOMATIC


class _BackedStrategy(StrategyBot):
    """A strategy that joins midway lacks its notes on the game so far, and may trip over that."""

    def choose(self, question: Decision, moment: Moment | None) -> int:
        try:
            return super().choose(question, moment)
        except Exception:
            return self.rest.choose(question, moment)


def check_bot(variant: Variant, name: str) -> None:
    if name != AUTOMATIC:
        seated(variant, [name])


def _is_trained(variant: Variant) -> bool:
    from playbench.bots.trained.cache import is_cached

    return is_cached(variant)


def _trained(variant: Variant, seconds: float) -> Bot:
    from playbench.bots.trained.bot import TrainedBot
    from playbench.bots.trained.cache import policy_for

    return TrainedBot(policy_for(variant), seconds)


def make_bot(variant: Variant, name: str, seconds: float, strongest: str = AUTOMATIC) -> Bot:
    """A bot that searches for at most `seconds`, unless it is given a number of playouts.

    `strongest` is what the function of that name found, if it has been asked yet.
    """
    from playbench.bots.search import SearchBot

    bot: Bot = SearchBot(playouts=2_000, seconds=seconds)
    if name == AUTOMATIC:
        if _is_trained(variant):
            bot = _trained(variant, seconds)
        strategy = (
            next(iter(variant.rules.strategies), None) if strongest == AUTOMATIC else strongest
        )
        if strategy in variant.rules.strategies:
            bot = _BackedStrategy(strategy, bot)
    elif name == "trained":
        bot = _trained(variant, seconds)
    elif name != "search":
        bot = line_up(variant, [name]).bots()[0]
    bot.start(secrets.randbits(64))  # not from the game's seed, which its moves could give away
    return bot


def train(variant: Variant) -> None:
    """Fill the cache, so that making the trained bot takes no time later."""
    line_up(variant, ["trained"])


def strongest(variant: Variant) -> str:
    """`trained`, or the strategy that beats it by most in a short match."""
    from playbench.bots.trained.cache import policy_for
    from playbench.bots.trained.matches import best_strategy

    return best_strategy(variant, policy_for(variant)) or "trained"
