"""One seat's look at the table, as tokens.

It reads the game directly, because building a view costs more than the whole decision. It must
read only what `engine.view` shows that seat, and the tests hold it to that.
"""

from collections import deque
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import islice
from typing import Any

from playbench.bots.trained.holdings import Cards, Face, Holdings, Sighting
from playbench.bots.trained.surroundings import Chart, Surroundings
from playbench.bots.trained.tokens import COUNTED, EXACT, Made, Slot, rounded
from playbench.engine.inspect import side_of
from playbench.engine.model.boards import Board, Place, Plan
from playbench.engine.model.cards import Card
from playbench.engine.model.frozen import plain
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import eye
from playbench.engine.observation.masking import in_sight_order
from playbench.engine.observation.view import show

ME, TABLE = "me", "table"
MOST_MEMBERS = 64  # read from one list, dict or board
MOST_CARDS = 40  # read from the top of a pile that is nobody's
MOST_LISTS = 8  # cards with lists, from the top of a pile
SHORT = 16  # in a list this short, position matters
DEEPEST = 3
MOST_MEASURES = 6
LARGE, MOST_STRENGTHS = 4, 3  # smaller numbers are learnt well enough one by one
_NOT_READ = frozenset({"seat", "name"})


def _alike(member: Any) -> bool:
    """False for a record of mixed things, which is history rather than a row of a table."""
    return not isinstance(member, list | tuple) or not any(isinstance(m, Place) for m in member)


def _large(player: Player) -> list[tuple[str, int]]:
    named = vars(player).items()
    found = [(k, v) for k, v in named if type(v) is int and LARGE <= v <= EXACT and k != "score"]
    return found[:MOST_STRENGTHS]


class Glance:
    holdings: Holdings  # once the table has been read

    def __init__(self, state: State, seat: int, cards: Cards, charts: Made[Plan, Chart]) -> None:
        self.state, self.seat, self.eyes = state, seat, eye(seat)
        self.cards, self.seen = cards, Sighting()
        self.measures: list[tuple[Slot, str, float]] = []
        self.surroundings = Surroundings(charts, self.label)
        self.who = self._relations()

    def _relations(self) -> list[str]:
        """What each seat is to this one. Distant rivals share a name, and so their lessons."""
        players, step = self.state.players, self.state.direction
        who = ["rival"] * len(players)
        who[(self.seat - step) % len(players)] = "previous"
        who[(self.seat + step) % len(players)] = "next"
        if (team := self._team(players[self.seat])) is not None:
            who = [
                "mate" if self._team(p) == team else w for p, w in zip(players, who, strict=True)
            ]
        who[self.seat] = ME
        return who

    def _team(self, player: Player) -> Any:
        return side_of(player, eyes=self.eyes)

    def sees(self, thing: Card | Secret[Any]) -> bool:
        return (isinstance(thing, Card) and thing._pile is None) or bool(thing._seen & self.eyes)

    def label(self, value: Any) -> Any:
        """A mark or a key, in a word."""
        if value is None or type(value) is str:
            return value
        if isinstance(value, Player):
            return self.who[value.seat]
        if isinstance(value, Enum):
            return value.name
        if isinstance(value, int | float):
            return int(rounded(value))
        if isinstance(value, Card):
            return value.name if self.sees(value) else "a back"
        if isinstance(value, list | tuple) and all(type(each) in (str, int) for each in value):
            return repr(list(value[:4]))
        return value.name if isinstance(value, Place) else "something"

    def table(self, root: Slot) -> list[int]:
        state, out = self.state, list[int]()
        state.adopt()
        self.attributes(vars(state.game), state.variant.not_shown, root.under[TABLE], TABLE, out)
        players, best = state.players, None
        for seat in (*range(self.seat, len(players)), *range(self.seat)):
            who, player = self.who[seat], players[seat]
            slot = root.under[who]
            if seat in state.out:
                out.append(slot["out"])
                continue
            self.attributes(vars(player), _NOT_READ, slot, who, out)
            if seat in state.skips:
                out.append(slot["skips"])
            if who not in (ME, "mate") and (best is None or player.score > best):
                best = player.score
        facts = root.under
        if len(players) == 2 and not state.out:
            self._contest(players[self.seat], players[1 - self.seat], facts["against"], out)
        if best is not None:
            out.append(facts["lead"][rounded(players[self.seat].score - best)])
        if type(vars(state.game).get("round")) is not int:
            out.append(facts["round"][min(state.round, EXACT)])
        if (whose := state.whose) is not None and whose != self.seat:
            out.append(facts["turn"][self.who[whose]])
        self.holdings = self.cards.holdings(self.seat, self.seen)
        out += self.holdings.summary(facts["holdings"])
        if self.measures:
            self._gaps(out)
        if self.surroundings.pieces:
            self.surroundings.summary(out)
        return out

    def _contest(self, mine: Player, theirs: Player, slot: Slot, out: list[int]) -> None:
        """One side's strength often meets the other's under another name, as attack and armour."""
        others = _large(theirs)
        for name, value in _large(mine) if others else ():
            parts = slot.under[name].under
            out += [parts[key][max(-COUNTED, min(COUNTED, value - other))] for key, other in others]

    def _gaps(self, out: list[int]) -> None:
        """Physics: a seat's measure matters beside the table's, and each seat has its own end."""
        table = [(slot, value) for slot, who, value in self.measures if who == TABLE]
        mine = [(slot, value) for slot, who, value in self.measures if who == ME]
        for slot, value in table[:MOST_MEASURES]:
            out.append(slot.under[self.seat][rounded(value)])
            for own, other in mine[:2]:
                out.append(slot.under[own.name][rounded(value - other)])

    def attributes(
        self, values: dict[str, Any], skip: frozenset[str], slot: Slot, who: str, out: list[int]
    ) -> None:
        parts = slot.under
        for name, value in values.items():
            if name not in skip:
                kind = type(value)
                if kind is bool or value is None or (kind is int and -EXACT <= value <= EXACT):
                    out.append(parts[name][value])
                elif kind is float:
                    out.append(parts[name][rounded(value)])
                    self.measures.append((parts[name], who, value))
                else:
                    self.value(value, parts[name], who, out)

    def value(self, value: Any, slot: Slot, who: str, out: list[int], depth: int = 0) -> None:
        """Anything that a game can hold. `who` has it, or is empty if it is only mentioned."""
        if isinstance(value, Pile):
            self._pile(value, slot, who, out)
        elif isinstance(value, Enum):
            out.append(slot[value.name])
        elif isinstance(value, int | float):
            exact = isinstance(value, int) and -EXACT <= value <= EXACT
            out.append(slot[value if exact else rounded(value, 8 if depth > 1 else 128)])
        elif isinstance(value, str) or value is None:
            out.append(slot[value])
        elif isinstance(value, Place):
            if value._plan.facts["kind"] != "grid" or len(value._plan.main) <= MOST_MEMBERS:
                out.append(slot[value])
            if who and depth < 2:
                self.surroundings.pieces.append((slot, who == ME, value))
            elif who:
                self.surroundings.flocks.setdefault(slot.name, []).append(value)
        elif isinstance(value, Player):
            out.append(slot[self.who[value.seat]])
        elif isinstance(value, Card):
            out.append(slot[type(value) if self.sees(value) else "a back"])
            if who and self.sees(value):
                self._shown([type(value)], slot, who)
        elif depth < DEEPEST:
            self._inside(value, slot, who, out, depth + 1)

    def _inside(self, value: Any, slot: Slot, who: str, out: list[int], depth: int) -> None:
        if isinstance(value, Board):
            self._board(value, slot, who, out)
        elif isinstance(value, Secret):
            if self.sees(value):
                self.value(value._value, slot, who, out, depth)
            else:
                out.append(slot["a secret"])
        elif isinstance(value, list | tuple | deque):
            self._members(list(value), slot, who, out, depth)
        elif isinstance(value, set | frozenset):
            members = sorted(value, key=lambda each: repr(show(each, self.eyes)))
            self._members(members, slot, who, out, depth)
        elif isinstance(value, dict):
            out.append(slot.under["size"][len(value)])
            first = next(iter(value), None)
            if isinstance(first, Place) and len(first._plan.main) > MOST_MEMBERS:
                self.surroundings.maps.append((slot.name, value))
                return
            if type(first) is int and len(value) == len(self.who) and self.seat in value:
                self.value(value[self.seat], slot.under["mine"], "", out, depth)
            for key, each in islice(value.items(), MOST_MEMBERS):
                owner = self.who[key.seat] if who and isinstance(key, Player) else who
                self.value(each, slot.under[f"[{self.label(key)}]"], owner, out, depth)
        elif not callable(value) and not hasattr(value, "_playbench"):
            if is_dataclass(value):
                parts = {field.name: getattr(value, field.name) for field in fields(value)}
            else:
                parts = getattr(value, "__dict__", {})
            if not parts:  # such as a fraction, which a view gives as text
                self.value(plain(value), slot, who, out, depth)
            for name, each in parts.items():
                self.value(each, slot.under[name], who, out, depth)

    def _members(
        self, members: list[Any], slot: Slot, who: str, out: list[int], depth: int
    ) -> None:
        parts = slot.under
        out.append(parts["size"][min(len(members), EXACT)])
        if not members or depth == DEEPEST or not _alike(members[0]):
            return
        for each in members[-MOST_MEMBERS:]:
            self.value(each, parts["any"], who, out, depth)
        if not isinstance(members[0], int | float | str | Enum | Player | list | tuple | None):
            return
        if len(members) <= SHORT:
            for position, each in enumerate(members):
                self.value(each, parts[position], "", out, depth)
            if type(members[0]) is int:  # perhaps dice
                labels = list(map(self.label, members))
                out.append(parts["alike"][max(map(labels.count, labels))])
        if len(members) == len(self.who):  # perhaps one for each seat
            self.value(members[self.seat], parts["mine"], "", out, depth)
        self.value(members[-1], parts["last"], "", out, depth)

    def _pile(self, pile: Pile, slot: Slot, who: str, out: list[int]) -> None:
        cards, eyes = pile._cards, self.eyes
        out.append(slot.under["size"][len(cards)])
        if not cards:
            return
        if pile._open & eyes:
            faces = list(map(type, cards))
        elif pile._told:
            faces = [type(card) for card in in_sight_order(pile, eyes) if card._seen & eyes]
        else:
            return
        if not faces:
            return
        out += map(slot.__getitem__, faces[-MOST_CARDS:] if who == TABLE else faces)
        if not who:
            return
        owner, seen = pile._label.owner, self.seen
        who = TABLE if owner is None else self.who[owner]
        if pile._kind == "deck":
            faces = faces[-1:] if cards[-1]._seen & eyes else []
        if who == TABLE:
            if self.cards.copies:
                seen.spent += faces
            if faces and pile._kind != "hand":
                out.append(slot.under["top"][faces[-1]])
                self._shown(faces, slot, who)
        elif pile._kind != "deck":
            (seen.rivals if who != ME else seen.hand if pile._kind == "hand" else seen.laid).extend(
                faces
            )
            if self.cards.prints[faces[-1]].wants:
                seen.lists.append((slot.name, who != ME, faces[-MOST_LISTS:]))

    def _shown(self, faces: list[Face], slot: Slot, who: str) -> None:
        """Cards that options may be compared with."""
        if self.cards.prints[faces[-1]].wants:
            self.seen.lists.append((slot.name, who not in (ME, TABLE), faces[-MOST_LISTS:]))
        elif who in (ME, TABLE):
            self.seen.tops.append((slot.name, faces[-1]))

    def _board(self, board: Board, slot: Slot, who: str, out: list[int]) -> None:
        marks, parts = board._marks, slot.under
        if who:
            self.surroundings.boards.setdefault(board._plan, []).append((slot.name, board))
        marked = len(marks) - marks.count(None)
        out.append(parts["marked"][marked if marked <= EXACT else rounded(marked)])
        if marked and len(board) <= MOST_MEMBERS:
            for number, mark in enumerate(marks[: len(board)]):
                if mark is not None:
                    self.value(mark, parts["any"], "", out, DEEPEST - 1)
                    out.append(parts[number][self.label(mark)])
