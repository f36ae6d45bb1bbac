"""Finds the sides of a game whose rules name no teams, such as a seer among villagers.

One game cannot tell allies from rivals who tie. A whole batch can, so it is counted again.
"""

from collections import Counter, defaultdict
from itertools import combinations, product

from playbench.playtest.measuring.outcomes import count_sides, fair_part
from playbench.playtest.measuring.tally import Cast, Part, Tally, Total
from playbench.playtest.stats.ratio import MAX_KEYS, Ratio, Ratios

FEWEST_WINS = 3  # together, before it is more than a chance tie


def _alliances(casts: dict[Cast, Ratio]) -> list[list[Part]]:
    """The groups of parts that have won together, and never one without another."""
    together: Counter[frozenset[Part]] = Counter()
    apart: set[frozenset[Part]] = set()
    for (winners, losers), ratio in casts.items():
        if losers:
            apart.update(map(frozenset, product(winners, losers)))
            for two in combinations(set(winners), 2):
                together[frozenset(two)] += ratio.games
    groups: list[frozenset[Part]] = []
    for pair, wins in together.items():
        if wins >= FEWEST_WINS and pair not in apart:
            joined = pair.union(*(group for group in groups if group & pair))
            groups = [group for group in groups if not group & pair] + [joined]
    sound = [g for g in groups if apart.isdisjoint(map(frozenset, combinations(g, 2)))]
    return sorted((sorted(group, key=str) for group in sound), key=str)


def _count_ties(tally: Tally, key: Total, games: list[Ratio]) -> None:
    tied, all_games = sum(each.numerator for each in games), tally.game[key].games
    first = min((each.example for each in games if each.example is not None), default=None)
    tally.game[key] = Ratio(numerator=tied, numerator_squares=tied, example=first).over(all_games)


def _count_seats(tally: Tally, fair: dict[Part, Ratio]) -> None:
    """A seat is due what the parts that it played are due."""
    tally.seat.by_side, tally.order.by_side = Ratios(), Ratios()
    for (group, number, part), played in tally.parts.items():
        once = Ratio()
        once.add(fair[part].value)
        tally.positions(group).by_side.slot(number).merge(once, played.games)


def unite(tally: Tally) -> None:
    """Count roles or seats that only ever win together as one side."""
    casts = tally.casts
    complete = max(len(casts), len(tally.parts)) < MAX_KEYS
    if tally.team.won or not complete or not (alliances := _alliances(casts)):
        return
    tally.alliances = alliances
    side_of = {part: group[0] for group in alliances for part in group}
    wins, tied = tally.role, list[Ratio]()
    wins.won, wins.by_side, wins.by_head = Ratios(), Ratios(), Ratios()
    fair: dict[Part, Ratio] = defaultdict(Ratio)
    for (winners, losers), ratio in sorted(casts.items(), key=lambda each: each[1].example or 0):
        parts, once = winners + losers, Tally(number=ratio.example or 0)
        sides = [side_of.get(part, part) for part in parts]
        if not losers or len(set(sides[: len(winners)])) > 1:
            tied.append(ratio)
        roles = [part if isinstance(part, str) else None for part in parts]
        count_sides(once, "role", roles, sides, tuple(range(len(winners))))
        wins.won.merge(once.role.won, ratio.games)
        wins.by_side.merge(once.role.by_side, ratio.games)
        wins.by_head.merge(once.role.by_head, ratio.games)
        for part, side in zip(parts, sides, strict=True):
            fair[part].add(ratio.games * fair_part(sides, side), ratio.games)
    _count_ties(tally, "shared", tied)
    _count_ties(tally, "tie", [*tied, tally.game["no winner"]])
    _count_seats(tally, fair)
