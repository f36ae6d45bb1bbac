"""The search's memory of how each choice has turned out."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, repeat
from operator import itemgetter
from random import Random
from typing import Any

from playbench.engine import inspect
from playbench.engine.inspect import Site
from playbench.engine.model.boards import Place
from playbench.engine.model.cards import Card
from playbench.engine.model.chance import shuffle
from playbench.engine.model.player import Player
from playbench.engine.model.visibility import eye

AS_IS = frozenset({str, int, Place})  # options that are their own keys
SAMPLED = 24  # untried options that are weighed for each one that joins the search
BANDS = 8  # numbers that lie in the same band are expected to do alike


class Tally:
    __slots__ = ("doubt", "mean", "offered", "proof", "total", "visits")

    def __init__(self) -> None:
        self.visits, self.total, self.offered = 0, 0.0, 1
        self.mean, self.doubt = math.inf, 0.0
        self.proof: list[float] | None = None  # each seat's value, once best play is known

    def add(self, value: float) -> None:
        self.visits = visits = self.visits + 1
        self.total = total = self.total + value
        if self.proof is None:
            self.mean, self.doubt = total / visits, visits**-0.5


# One choice on a playout's way down: the seat, the key, its tally, its siblings and their number.
Step = tuple[int, Any, Tally, dict[Any, Tally], int]
# How often each of a seat's options has been proved to win, anywhere in the tree.
Wins = dict[Any, int]


def prove(
    path: list[Step], values: list[float], won: float, wins: Sequence[Wins]
) -> list[float] | None:
    """Carry a certain result up the path, as far as it settles what each seat would choose."""
    for seat, key, tally, siblings, options in reversed(path):
        tally.proof, tally.mean, tally.doubt = values, values[seat], 0.0
        if values[seat] >= won:
            wins[seat][key] = wins[seat].get(key, 0) + 1
        else:
            proofs = [each.proof for each in siblings.values() if each.proof]
            if len(proofs) < options:
                return None
            values = max(proofs, key=itemgetter(seat))
    return values


class Node:
    """A run of answers, as one seat saw them."""

    __slots__ = ("next", "tallies")

    def __init__(self) -> None:
        self.next: dict[Any, Node] = defaultdict(Node)
        # By seat and line, and then by option.
        self.tallies: dict[tuple[int, Site], dict[Any, Tally]] = defaultdict(dict)


def key_of(option: Any, eyes: int, position: int | None = None) -> Any:
    """What these eyes see of an option, in terms that hold in every world."""
    if type(option) in AS_IS:
        return option
    if isinstance(option, Card):
        if (pile := inspect.pile_of(option)) is None:
            return type(option)
        label = inspect.label_of(pile)
        return (
            type(option) if inspect.identifies(option, eyes) else position,
            label.name,
            label.owner,
        )
    if isinstance(option, tuple):
        return tuple(map(key_of, option, repeat(eyes), repeat(position)))
    return (Player, option.seat) if isinstance(option, Player) else (type(option), option)


def keys_of(options: list[Any], seat: int) -> list[Any]:
    return [*map(key_of, options, repeat(eye(seat)), count())]


@lru_cache(maxsize=4096)
def _reach(offered: int) -> float:
    return math.sqrt(math.log(offered))


def select(
    tallies: dict[Any, Tally], keys: list[Any], wins: Wins, boldness: float, generator: Random
) -> int:
    """An untried option, or else the best by UCB1, counting the times that each was offered.

    Of the untried, one that wins elsewhere goes first: what punishes one blunder punishes most.
    """
    best, chosen, untried, index = -math.inf, 0, [], 0
    for key in keys:
        if key not in tallies:
            untried.append(index)
        else:
            tally = tallies[key]
            tally.offered = offered = tally.offered + 1
            if not untried:
                bound = tally.mean + boldness * _reach(offered) * tally.doubt
                if bound > best:
                    best, chosen = bound, index
        index += 1  # noqa: SIM113  (enumerate is slower)
    if untried:
        chosen, most = untried[math.floor(generator.random() * len(untried))], 0
        for index in untried if wins else ():
            if (times := wins.get(keys[index], 0)) > most:
                chosen, most = index, times
        tallies[keys[chosen]] = Tally()
    return chosen


def _traits(keys: list[Any], options: list[Any]) -> list[list[Any]]:
    """What each option shares with others: the members of a tuple, and the band of a number."""
    rows = [
        list(zip(key, option, strict=True)) if isinstance(option, tuple) else [(key, option)]
        for key, option in zip(keys, options, strict=True)
    ]
    numbers: dict[int, set[float]] = {}
    for row in rows:
        for column, (_, member) in enumerate(row):
            if type(member) in (int, float):
                numbers.setdefault(column, set()).add(member)
    bands = {
        (column, number): rank * BANDS // len(found)
        for column, found in numbers.items()
        for rank, number in enumerate(sorted(found))
    }
    return [
        [
            (column, bands[column, member] if type(member) in (int, float) else key)
            for column, (key, member) in enumerate(row)
        ]
        for row in rows
    ]


class Root:
    """The real question. With many options it admits a few at a time, the promising first."""

    def __init__(self, options: list[Any], seat: int, generator: Random) -> None:
        self.seat = seat
        self.untried = list(range(len(options)))
        shuffle(self.untried, generator.random)
        self.tried: dict[int, Tally] = {}
        self.playouts = self.proven = 0
        self.won = False
        self.traits: Sequence[list[Any]] = ()
        self.by_trait: dict[Any, Tally] = {}
        if len(options) > SAMPLED:
            self.traits = _traits(keys_of(options, seat), options)

    def _promise(self, index: int) -> float:
        known = [self.by_trait[trait] for trait in self.traits[index] if trait in self.by_trait]
        usual = self.by_trait[None].mean
        return sum((tally.total - usual * tally.visits) / (tally.visits + 1) for tally in known)

    def _admit(self) -> int:
        untried = self.untried
        if self.by_trait and len(self.tried) > BANDS and len(self.tried) % 3:
            sample, untried[:] = untried[-SAMPLED:], untried[:-SAMPLED]
            index = max(sample, key=self._promise)
            untried[:0] = [other for other in sample if other != index]
        else:
            index = untried.pop()
        self.tried[index] = Tally()
        return index

    def pick(self, boldness: float) -> tuple[int, int]:
        """The option to try next, and how often it has been tried."""
        self.playouts += 1
        if self.untried and len(self.tried) - self.proven < 3 * self.playouts**0.55:
            return self._admit(), 0
        reach = boldness * math.sqrt(math.log(self.playouts))
        best, chosen = -math.inf, 0
        for index, tally in self.tried.items():
            if (bound := tally.mean + reach * tally.doubt) > best and not tally.proof:
                best, chosen = bound, index
        return chosen, self.tried[chosen].visits

    def learn(self, index: int, value: float) -> None:
        tally = self.tried[index]
        tally.add(value)
        if self.traits and tally.visits == 1:
            for trait in (None, *self.traits[index]):
                self.by_trait.setdefault(trait, Tally()).add(value)

    def settle(self, index: int, proof: list[float], won: float) -> None:
        self.tried[index].proof = proof
        self.proven += 1
        self.won = self.won or proof[self.seat] >= won

    @property
    def settled(self) -> bool:
        """Whether more playouts could change nothing. A quicker win may be among the untried."""
        return not self.untried and (self.won or self.proven == len(self.tried))

    def best(self) -> int:
        """The option that was tried most, unless a certain one is at least as good."""
        values = {at: t.proof[self.seat] for at, t in self.tried.items() if t.proof}
        if unsure := [(t.visits, t.total, at) for at, t in self.tried.items() if not t.proof]:
            visits, total, index = max(unsure, key=itemgetter(0, 1))
            if not self.won:
                values[index] = total / visits
        return max(values, key=values.__getitem__)
