"""Boards. The printed plan is shared by every game; only the marks on it are state."""

import hashlib
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any, NoReturn

from playbench.engine.errors import RulesError
from playbench.engine.model.cards import Card
from playbench.engine.model.changes import PLACE, change
from playbench.engine.model.frozen import freeze, plain, signature
from playbench.engine.model.goods import Goods
from playbench.engine.model.piles import Pile
from playbench.engine.model.state import PLAYING, State
from playbench.engine.model.tiles import TURNED, facing, fitting, joined_by, sides_of

MAX_PLACES = 20_000

# A space is given as a name, a card from a sheet, or a dict with a "name".
Space = str | Card | Mapping[str, Any]


class Place:
    """A space, cell, edge or corner. A player's attribute that holds one is drawn as a piece."""

    __slots__ = ("__dict__", "_id", "_plan")

    name: str
    index: int
    kind: str
    neighbours: "tuple[Place, ...]"
    _id: int
    _plan: "Plan"
    _shown: dict[str, Any]

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Any: ...

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise RulesError("A place never changes. Mark it with board[place] = value.")

    def __lt__(self, other: "Place") -> bool:
        return self._id < other._id

    def __deepcopy__(self, memo: object) -> "Place":
        return self

    def __repr__(self) -> str:
        return self.name


class Plan:
    """The places of a board, and how they join."""

    open = False  # see `tables.OpenTable`

    def __init__(self, kind: str, **facts: Any) -> None:
        self.places: list[Place] = []
        self.main: list[Place] = []  # the cells or spaces, without edges and corners
        self.facts = {"kind": kind, **facts}
        self.drawn: list[dict[str, Any]] = []
        self.cache: dict[Any, Any] = {}
        self.reach: dict[Place, dict[Place, int]] = {}  # the distances from each start so far

    def add(self, kind: str, name: str, fields: Mapping[str, Any], **geometry: Any) -> Place:
        place, number = Place(), len(self.places)
        if number >= MAX_PLACES:
            raise RulesError(f"A board has at most {MAX_PLACES:,} places.")
        own = {"kind": kind, "index": number, "neighbours": (), **geometry, **freeze(dict(fields))}
        for key, value in (("__dict__", {**own, "name": name}), ("_id", number), ("_plan", self)):
            object.__setattr__(place, key, value)
        self.places.append(place)
        self.drawn.append(
            {"id": number, "kind": kind, "name": name, "fields": plain(dict(fields)), **geometry}
        )
        if kind in ("cell", "space"):
            self.main.append(place)
        return place

    def join(self, place: Place, **links: Iterable[Place]) -> None:
        for name, others in links.items():
            joined = tuple(dict.fromkeys(others))
            self.drawn[place._id][name] = [other._id for other in joined]
            if name not in self.drawn[place._id]["fields"]:
                vars(place)[name] = joined

    def close(self) -> "Plan":
        for place in self.places:
            shown = {"type": "place", "plan": self.shown["key"], "id": place._id}
            vars(place)["_shown"] = {**shown, "name": place.name}
        return self

    @cached_property
    def shown(self) -> dict[str, Any]:
        key = hashlib.sha256(repr((self.facts, self.drawn)).encode()).hexdigest()[:8]
        return {"key": key, **self.facts, "places": self.drawn}

    def middle(self) -> Place:
        """Of places with an x and a y, the first of those nearest to the middle."""
        places = self.main
        x, y = (sum(getattr(place, axis) for place in places) / len(places) for axis in "xy")
        return min(places, key=lambda place: round(math.hypot(place.x - x, place.y - y), 3))

    def in_play(self, board: "Board") -> list[Place]:
        return self.main

    def unmarked(self, board: "Board") -> list[Place]:
        return [*compress(self.main, board._free)]  # they come first among the places

    def distances(self, board: "Board", start: Place) -> dict[Place, int]:
        return board._spread(start, math.inf, None)

    def distance(self, board: "Board", start: Place, end: Place) -> Any:
        known = self.reach if type(board).steps is Board.steps else {}  # walls may change
        if start not in known:
            known[start] = self.distances(board, start)
        return known[start].get(end, math.inf)


def read_space(space: Space) -> tuple[str, dict[str, Any]]:
    if isinstance(space, Card):
        return space.name, space._fields
    if isinstance(space, str):
        return space, {}
    if isinstance(space, Mapping) and "name" in space:
        return str(space["name"]), {key: each for key, each in space.items() if key != "name"}
    raise RulesError(f'A space is a name, a card or a dict with a "name", not {space!r}.')


def room_of(name: str, capacity: Any) -> int | None:
    """How many pieces a space holds, or None for any number."""
    if isinstance(capacity, str):  # as is every cell of a column in which one says "any"
        capacity = int(capacity) if capacity.isdecimal() else capacity.lower()
    if capacity in ("any", math.inf):
        return None
    if type(capacity) is not int or capacity < 0:
        raise RulesError(f'The capacity of {name} is a whole number or "any", not {capacity!r}.')
    return capacity


def laid_over(
    picture: str | None, spaces: Iterable[tuple[str, Mapping[str, Any]]]
) -> dict[str, str]:
    """The fact that a plan keeps about the designer's picture, if it has one."""
    if picture is None:
        return {}
    for name, fields in spaces:
        if not all(type(fields.get(axis)) in (int, float) for axis in "xy"):
            raise RulesError(
                f"On a picture, every space needs an x and a y, in pixels from the top left. "
                f"{name} lacks one."
            )
    return {"picture": str(picture)}


def pieces_at(state: State, place: Place) -> list[Any]:
    return [card for card in state.cards if card._now and card._now.get(PLACE) is place]


# Equal boards share a plan, so a place on one player's board also works on another's.
PLANS: dict[Any, Plan] = {}


class Tiles(Pile):
    """The cards that have been laid on one board."""

    __slots__ = ()


class Board:
    """Places that can each hold one mark: `board[place] = value`. None clears it."""

    __slots__ = ("_free", "_marks", "_plan", "_state", "_tiles")

    def __init__(self, plan: Plan) -> None:
        self._plan, self._state = plan, PLAYING.get()
        self._tiles: Tiles | None = None
        self._marks: list[Any] = [None] * len(plan.places)
        self._free = bytearray([True]) * len(plan.places)  # whether each mark is None

    def _stranger(self, place: object) -> RulesError:
        advice = "For a piece's, write piece.place." if isinstance(place, Card) else ""
        return RulesError(
            f"{place!r} is not a place on this board. {advice or 'Find one with at().'}"
        )

    def __getitem__(self, place: Place) -> Any:
        if type(place) is not Place or place._plan is not self._plan:
            raise self._stranger(place)
        return self._marks[place._id]

    def __setitem__(self, place: Place, mark: object) -> None:
        if type(place) is not Place or place._plan is not self._plan:
            raise self._stranger(place)
        number = place._id
        self._marks[number] = mark
        self._free[number] = mark is None

    def __iter__(self) -> Iterator[Place]:
        return iter(self._plan.in_play(self))

    def __len__(self) -> int:
        return len(self._plan.in_play(self))

    def _marked(self) -> list[int]:
        found, number = [], -1
        while (number := self._free.find(False, number + 1)) >= 0:
            found.append(number)
        return found

    @property
    def empty(self) -> list[Place]:
        """The cells or spaces with no mark and no piece."""
        free = self._plan.unmarked(self)
        if self._state is not None and self._state.changing:
            taken = set(self._taken())
            return [place for place in free if place not in taken]
        return free

    def _playing(self) -> State:
        if self._state is None:
            raise RulesError("Declare the board in your game's class, or make it in setup.")
        return self._state

    def _taken(self) -> list[Place]:
        """The place of each piece that has one."""
        return [c._now[PLACE] for c in self._playing().cards if c._now and PLACE in c._now]

    def pieces_at(self, place: Place) -> list[Any]:
        """The pieces that stand on a place."""
        return pieces_at(self._playing(), self._own(place))

    def lay(self, card: Card, place: Place, turned: int = 0) -> None:
        """Lay a card face up as a tile. It leaves any pile, and `board[place]` gives it.

        A tile with `sides` can be `turned` by so many of them, clockwise.
        """
        state, _ = self._playing(), self._own(place)
        if not isinstance(card, Card):
            raise RulesError(f"Lay a card on a place, as in board.lay(card, place), not {card!r}.")
        if turned != 0 and turned not in range(count := len(sides_of(card, self._plan))):
            raise RulesError(f"A tile is turned by 0 to {count - 1} sides, not by {turned!r}.")
        if self._tiles is None:
            playing = PLAYING.set(state)  # a test may lay one between turns
            self._tiles = Tiles()
            PLAYING.reset(playing)
        before = next((each for each, mark in Board.items(self) if mark is card), None)
        if before is not None:
            self[before] = None
        if card._pile is None:
            self._tiles.add(card, back="start")
        elif card._pile is not self._tiles:
            Card.move_to(card, self._tiles)
        self[place] = card
        if turned or (card._now and TURNED in card._now and TURNED not in card._starts):
            now = {name: value for name, value in (card._now or {}).items() if name != TURNED}
            card._now = now | {TURNED: int(turned)} if turned else now or None
            state.changing = True
        if state.watcher:
            state.watcher.altered(card, PLACE, before, place)

    def sides(self, place: Place) -> dict[Place, str]:
        """Each neighbour of a tile, with the side that faces it. Without a tile there are none."""
        return facing(self, place)

    def fits(self, card: Card) -> list[tuple[Place, Any]]:
        """Each place beside a tile, and each turn, at which all the sides that touch are equal."""
        return fitting(self, card)

    def regions(self, kind: Callable[[Place], object] | str) -> list[list[Place]]:
        """Each joined group of places of one `kind`. A place whose kind is None is in no group.

        Given a word, each group of tiles that are joined by such sides.
        """
        if isinstance(kind, str):
            return joined_by(self, kind)
        if not callable(kind):
            raise RulesError("Say what makes places alike: regions(lambda place: place.terrain).")
        kinds = {place: kind(place) for place in self._plan.in_play(self)}
        left, found = {place for place in kinds if kinds[place] is not None}, []
        for place in (place for place in kinds if place in left):
            alike = {other for other in left if kinds[other] == kinds[place]}
            found.append([*self._spread(place, math.inf, alike)])
            left.difference_update(found[-1])
        return found

    def clear(self) -> None:
        """Take every piece and mark off the board. Goods that lay on it go back to the bank."""
        for card in self._state.cards if self._state is not None else ():
            place = card._now and card._now.get(PLACE)
            if place and place._plan is self._plan:
                change(card, PLACE, None, None)
        for place, mark in Board.items(self):
            if isinstance(mark, Goods):
                mark.pay(mark)
            self[place] = None

    def items(self) -> list[tuple[Place, Any]]:
        """Each marked place, with its mark."""
        places, marks = self._plan.places, self._marks
        return [(places[number], marks[number]) for number in self._marked()]

    def steps(self, place: Place) -> list[Place]:
        """Where one step leads. On a grid, a marked edge is a wall."""
        return list(place.neighbours)

    def distances(self, start: Place) -> dict[Place, int]:
        """The fewest steps to each place that can be reached, nearest first."""
        return self._plan.distances(self, start)

    def _spread(self, start: Place, most: float, allowed: set[Place] | None) -> dict[Place, int]:
        found, queue = {start: 0}, [start]
        for place in queue:
            if (far := found[place] + 1) > most:
                break
            for step in self.steps(place):
                if step not in found and (allowed is None or step in allowed):
                    found[step] = far
                    queue.append(step)
        return found

    def _own(self, place: Place) -> Place:
        if type(place) is not Place or place._plan is not self._plan:
            raise self._stranger(place)
        return place

    def distance(self, start: Place, end: Place) -> Any:
        """The fewest steps from one place to another, or infinity if there is no way."""
        return self._plan.distance(self, self._own(start), self._own(end))

    def within(
        self, start: Place, steps: int, *, through: Iterable[Place] | None = None
    ) -> list[Place]:
        """`start`, and each place up to so many steps from it, nearest first.

        With `through`, only those places can be entered, and the way must go round the rest.
        """
        if isinstance(through, str) or not isinstance(through, Iterable | None):
            raise RulesError(
                "`through` is a list of places, as in through=board.empty or "
                'through=[place for place in board if place.terrain == "plain"].'
            )
        allowed = None if through is None else {*map(self._own, through)}
        return [*self._spread(self._own(start), steps, allowed)]

    def _named(self, name: str) -> Place:
        for place in self._plan.main:
            if place.name == name:
                return place
        raise RulesError(f"This board has no space called {name!r}.")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {dict(self.items())}>"


class Network(Board):
    """Spaces joined both ways by `links`, which are pairs of names: a map of rooms or towns."""

    __slots__ = ()

    def __init__(
        self,
        spaces: Iterable[Space],
        links: Iterable[tuple[str, str]],
        *,
        picture: str | None = None,
    ) -> None:
        read, pairs = [read_space(space) for space in spaces], list(links)
        key = ("network", signature(read), signature(pairs), picture)
        if key not in PLANS:
            plan = Plan("network", **laid_over(picture, read))
            places = {name: plan.add("space", name, fields) for name, fields in read}
            if strays := [name for pair in pairs for name in pair if name not in places]:
                raise RulesError(f"A link names {strays[0]!r}, which is not one of the spaces.")
            both = pairs + [(b, a) for a, b in pairs]
            for name, place in places.items():
                plan.join(place, neighbours=[places[b] for a, b in both if a == name])
            PLANS[key] = plan.close()
        super().__init__(PLANS[key])

    def at(self, name: str) -> Place:
        return self._named(name)
