"""Finds the sides of a game whose rules name no teams, such as a seer among villagers.

One game cannot tell allies from rivals who tie. A whole batch can, so it is counted again.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, product

from playbench.playtest.measuring.outcomes import Cast, Part, count_sides, fair_part
from playbench.playtest.measuring.tally import MAX_KEYS, Tally
from playbench.playtest.stats.ratio import Ratio

FEWEST_WINS = 3  # together, before it is more than a chance tie


def _times(ratio: Ratio, count: int) -> Ratio:
    sums = ("games", "top", "bottom", "tops", "both", "bottoms")
    return replace(ratio, **{name: getattr(ratio, name) * count for name in sums})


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


def _count_ties(tally: Tally, key: str, games: list[Ratio]) -> None:
    top, all_games = sum(each.top for each in games), tally.game(key).games
    first = min((each.example for each in games if each.example is not None), default=None)
    tally.groups["game"][key] = Ratio(all_games, top, all_games, top, top, all_games, first)


def _count_seats(tally: Tally, fair: dict[Part, Ratio]) -> None:
    """A seat is due what the parts that it played are due."""
    seats: dict[str, dict[int, Ratio]] = defaultdict(lambda: defaultdict(Ratio))
    for (group, number, part), played in tally.group("part").items():
        once = Ratio()
        once.add(fair[part].value, 1, 0)
        seats[f"{group} by side"][number].merge(_times(once, played.games))
    tally.groups |= {group: dict(ratios) for group, ratios in seats.items()}


def unite(tally: Tally) -> None:
    """Count roles or seats that only ever win together as one side."""
    casts: dict[Cast, Ratio] = tally.group("cast")
    complete = max(len(casts), len(tally.group("part"))) < MAX_KEYS
    if tally.group("team") or not complete or not (alliances := _alliances(casts)):
        return
    tally.note("alliances", alliances)
    side_of = {part: group[0] for group in alliances for part in group}
    again, tied = Tally(), list[Ratio]()
    fair: dict[Part, Ratio] = defaultdict(Ratio)
    for (winners, losers), ratio in sorted(casts.items(), key=lambda each: each[1].example or 0):
        parts, once = winners + losers, Tally(number=ratio.example or 0)
        sides = [side_of.get(part, part) for part in parts]
        if not losers or len(set(sides[: len(winners)])) > 1:
            tied.append(ratio)
        roles = [part if isinstance(part, str) else None for part in parts]
        count_sides(once, "role", roles, sides, tuple(range(len(winners))))
        once.groups = {
            group: {key: _times(each, ratio.games) for key, each in ratios.items()}
            for group, ratios in once.groups.items()
        }
        again.merge(once)
        for part, side in zip(parts, sides, strict=True):
            fair[part].add(ratio.games * fair_part(sides, side), ratio.games, 0)
    tally.groups |= {name: again.group(name) for name in ("role", "role by side", "role by head")}
    _count_ties(tally, "shared", tied)
    _count_ties(tally, "tie", [*tied, tally.game("no winner")])
    _count_seats(tally, fair)
