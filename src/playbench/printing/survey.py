"""Plays a few games to find what a game is played with, and how many where the rules do not say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from playbench.bots.lineup import Lineup
from playbench.drawing.choices import kind_of
from playbench.drawing.pieces import is_bare
from playbench.drawing.values import parts
from playbench.engine import inspect
from playbench.engine.api.loop import run
from playbench.engine.loading.failure import GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.boards import Tiles
from playbench.engine.model.cards import Card
from playbench.engine.model.dice import Dice
from playbench.engine.model.events import Watcher
from playbench.engine.model.piles import Pile
from playbench.engine.model.question import Decision
from playbench.engine.model.state import Result, State
from playbench.engine.model.visibility import REFEREE
from playbench.engine.observation import view
from playbench.engine.observation.view import View
from playbench.engine.play.deciders import Bots
from playbench.playtest.check.backs import MARKED, has_marked_cards
from playbench.playtest.measuring.runs import Run

GAMES = 4
MAX_TURNS = 250  # of each game

Thing = tuple[int | None, str, Any]  # an owner, a name and a value


def things(seen: View) -> Iterator[Thing]:
    """Every attribute in a view, and everything inside those that are lists, dicts or objects."""
    names = [player["name"] for player in seen["players"]]

    def within(seat: int | None, name: str, value: Any) -> Iterator[Thing]:
        yield seat, name, value
        for part, each, whose in parts(name, value, names):
            yield from within(seat if whose is None else whose, part, each)

    holders = [(None, seen["game"]), *((p["seat"], p["has"]) for p in seen["players"])]
    for seat, attributes in holders:
        for name, value in attributes.items():
            yield from within(seat, name, value)


def inside(value: Any, kind: str) -> Iterator[View]:
    """Each thing of a kind in a view, even on a board or a card."""
    if kind_of(value) == kind:
        yield value
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in ("plan", "place", "question")]
    for each in value if isinstance(value, list) else ():
        if isinstance(each, dict | list):
            yield from inside(each, kind)


def goods_held(seen: View) -> Counter[str]:
    return sum((Counter(goods["held"]) for goods in inside(seen, "goods")), Counter())


@dataclass
class Survey(Watcher):
    openings: list[View] = field(default_factory=list)  # each game's, after setup
    scenes: list[dict[str, View]] = field(default_factory=list)
    later: list[View] = field(default_factory=list)  # a sample of turns, and each ending
    cards: dict[str, tuple[View, View, int]] = field(default_factory=dict)  # face, back, copies
    dice: set[int] = field(default_factory=set)
    pools: Counter[tuple[Any, ...]] = field(default_factory=Counter)  # dice thrown, by their faces
    unowned: set[str] = field(default_factory=set)  # the pieces that start in a common pile
    laid: dict[str, str] = field(default_factory=dict)  # by the back of its tiles, a board's name
    changing: bool = False  # whether it has pieces, or cards with changing values
    goods: Counter[str] = field(default_factory=Counter)  # the most held when setup asked
    live: bool = False
    notices: list[str] = field(default_factory=list)
    state: State = field(init=False)
    opened: bool = False
    at_opening: int = 0  # cards

    def began(self, state: State) -> None:
        self.state = state
        if not state.turn:
            self.opened = False
        elif not self.opened:
            self._open()
        elif state.turn <= 20 or state.turn % 5 == 0:
            self.later.append(view.view(state, "all"))
        if state.turn > MAX_TURNS:
            state.stop()

    def _open(self) -> None:
        state, self.opened, self.at_opening = self.state, True, len(self.state.cards)
        self.openings.append(seen := view.view(state, "all"))
        self.scenes.append(view.scenes(state, None))
        self._count_cards(seen)

    def _count_cards(self, seen: View) -> None:
        state = self.state
        self.changing |= state.changing
        pieces = [card for card in state.cards if inspect.is_piece(card)]
        found = [(inspect.face_of(c), view.back(c)) for c in state.cards if not inspect.is_piece(c)]
        # Pieces are tokens. Those with more to say than a token can also get a card to look at.
        kinds = {card.name: card for card in pieces if not is_bare(view.show(card, REFEREE))}
        found += [(inspect.face_of(card), view.back(card)) for card in kinds.values()]
        dealt = {id(face) for face, _ in found}
        found += [  # a card that is held as an attribute and lies in no pile
            (value, {"back": name.split()[0].rstrip(":"), "back_owner": None})
            for _, name, value in things(seen)
            if kind_of(value) == "card" and "now" not in value and id(value) not in dealt
        ]
        copies = Counter(map(repr, found))
        for pair in found:
            most = max(copies[key := repr(pair)], self.cards[key][2] if key in self.cards else 0)
            self.cards[key] = (*pair, most)

    def added(self, pile: Pile, cards: Sequence[Card]) -> None:
        self._note_tiles(cards, pile)
        if inspect.label_of(pile).owner is None:
            self.unowned.update(card.name for card in cards if inspect.is_piece(card))

    def moved(self, cards: Sequence[Card], source: Pile, to: Pile) -> None:
        self._note_tiles(cards, to)

    def _note_tiles(self, cards: Sequence[Card], to: Pile) -> None:
        if isinstance(to, Tiles):
            self.laid |= {repr(view.back(card)): inspect.label_of(to).name for card in cards}

    def threw(self, dice: Dice, face: object, first: bool) -> None:
        pool = view.show(dice, REFEREE)
        self.pools |= Counter({tuple(pool["faces"]): pool["count"]})

    def answered(self, question: Decision, index: int) -> None:
        self.live |= question.is_tick
        if not self.opened and self.state.variant.rules.bank:  # setup may spend what it hands out
            self.goods |= goods_held(view.view(self.state, "all"))

    def rolled(self, sides: int, value: int, by: int | None, reason: str) -> None:
        self.dice.add(sides)

    def ended(self, result: Result) -> None:
        if not self.opened:
            self._open()
        self.later.append(view.view(self.state, "all"))
        if len(self.state.cards) > self.at_opening:  # token cards were made in play
            self._count_cards(self.openings[-1])


def survey(variant: Variant) -> Survey:
    """Rules that fail after setup still print, since a paper test is one way to finish them."""
    found, marked = Survey(), False
    games = Run(variant, Lineup(("random",) * variant.players), 0)
    for number in range(GAMES):
        state = games.start(number)
        state.watcher = found
        state.decider = Bots(state, games.lineup.bots())
        if failure := games.attempt(number, run, state):
            if not found.openings:
                raise GameFailedError(failure)
            found.notices = [
                f"The rules failed in a trial game ({failure.where}), so some tokens may "
                "be missing. Try playbench check."
            ]
        marked = marked or has_marked_cards(state)
    found.notices += [MARKED] * marked
    return found
