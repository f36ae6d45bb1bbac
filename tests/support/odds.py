"""Exact and sampled odds, taken from a library game's own rules."""

from inspect import signature
from math import sqrt

from playbench.engine.loading.loader import load
from playbench.engine.model.chance import derive
from playbench.engine.model.state import Unwind
from playbench.engine.play.deciders import RandomBot, play_out, play_random
from playbench.engine.play.strategies import StrategyBot


def every_way(play):
    """Yield (chance, play(pick)) for every way that the calls to `pick(options)` can fall."""
    path = []  # [index, count] for each pick of the current way

    def pick(options):
        nonlocal depth, chance
        if depth == len(path):
            path.append([0, len(options)])
        depth, chance = depth + 1, chance / len(options)
        return options[path[depth - 1][0]]

    while True:
        depth, chance = 0, 1.0
        outcome = play(pick)
        yield chance, outcome
        while path and path[-1][0] == path[-1][1] - 1:
            path.pop()
        if not path:
            return
        path[-1][0] += 1


def _lenient(stand_in):
    """It gets only the keywords that it names, and so need not know what a roll is for."""
    if not callable(stand_in):
        return stand_in
    named = signature(stand_in).parameters
    return lambda *args, **more: stand_in(*args, **{k: v for k, v in more.items() if k in named})


def rigged_turn(table, seat, **methods):
    """Play a turn with stand-ins for methods such as `roll`. Return its result, if it ends.

    It logs nothing and may follow an ending, so one table can serve thousands of positions.
    """
    state = table.game._playbench
    state.stopped, state.result = False, None
    vars(table.game).update({name: _lenient(method) for name, method in methods.items()})
    try:
        table.game.turn(table.players[seat])
    except Unwind:
        return state.result
    return None


def random_games(game, count, **settings):
    variant = load(game, **settings)
    return [play_random(variant, derive(0, number)) for number in range(count)]


def margin(chance, count):
    """Four standard errors of a share."""
    return 4 * sqrt(chance * (1 - chance) / count)


def share_won(game, strategy, count, *, against=None, **settings):
    """A strategy's share of wins against another, or random play, with the seats rotated."""
    variant, won = load(game, **settings), 0
    for number in range(count):
        seat = number % variant.players
        names = [strategy if each == seat else against for each in range(variant.players)]
        bots = [StrategyBot(name, RandomBot()) if name else RandomBot() for name in names]
        winners = play_out(variant.start(derive(0, number)), bots).winners
        won += (seat in winners) / max(len(winners), 1)
    return won / count
