"""The story of a game, as each viewer saw it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from playbench.engine.api.declarations import Layout, label_of
from playbench.engine.api.options import Done
from playbench.engine.model.boards import Board, Tiles
from playbench.engine.model.cards import Card
from playbench.engine.model.changes import PLACE
from playbench.engine.model.dice import Dice
from playbench.engine.model.events import Watcher
from playbench.engine.model.goods import Goods
from playbench.engine.model.piles import Hand, Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import Result, State
from playbench.engine.model.visibility import (
    EVERYONE,
    REFEREE,
    Viewer,
    eye,
    identifies,
    is_closed_hand,
)
from playbench.engine.observation.folding import folded
from playbench.engine.observation.numbers import Change, Numbers
from playbench.engine.observation.pawns import Move, Pawns
from playbench.engine.observation.view import View, pile_name, show
from playbench.engine.observation.wording import text
from playbench.engine.words import spaced


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    turn: int
    seat: int | None
    facts: dict[int, View]  # by the eyes that saw it, fixed when it happened


class Log(Watcher):
    """Watches a game for some viewers, by default all of them.

    Without `numbers` it has only what the engine itself shows, and not the attributes' changes.
    """

    def __init__(
        self, state: State, viewers: Sequence[Viewer] | None = None, *, numbers: bool = True
    ) -> None:
        everyone: list[Viewer] = ["all", None, *range(len(state.players))]
        self.state = state
        self.eyes = [eye(viewer) for viewer in (everyone if viewers is None else viewers)]
        self.entries: list[Entry] = []
        self._counts, self._ticking = numbers, False
        self._numbers: Numbers | None = None
        self._pawns: Pawns | None = None
        self._answered_secretly = False  # so that the secret made from it needs no second line

    def _note(
        self, kind: str, seat: int | None, seen: Callable[[int], View], audience: int = EVERYONE
    ) -> None:
        self.state.adopt()
        if self._pawns:
            self._pawns.look(len(self.entries))
        facts: dict[int, View] = {}
        last = None
        for eyes in self.eyes:
            if eyes & audience:
                fact = seen(eyes)
                facts[eyes] = last = last if last is not None and fact == last else fact
        if facts:
            self.entries.append(Entry(kind, self.state.turn, seat, facts))

    def answered(self, question: Decision, index: int) -> None:
        self._answered_secretly = question.kind == "secret"
        self._ticking = question.is_tick
        if question.is_tick:  # key presses are no story
            return
        asked, answer = REFEREE | eye(question.seat), question.options[index]

        def seen(eyes: int) -> View:
            if question.terms:
                return {"answer": answer, "offer": True}
            if eyes & asked:
                return {"answer": _answer(answer, eyes), "prompt": question.prompt}
            secret = question.kind == "secret"
            return {"answer": {"type": "secret"} if secret else _answer(answer, eyes)}

        # Who answered together, so that the table can lay their answers side by side.
        sealed = {"sealed": list(question.waiting)} if question.kind == "sealed" else {}
        done = {"done": "no more" if question.picked else "none"} if answer is Done.done else {}
        self._note("answer", question.seat, lambda eyes: seen(eyes) | sealed | done)

    def rolled(self, sides: int, value: int, by: int | None, reason: str) -> None:
        facts = {"sides": sides, "value": value, "named": by is not None, **_why(reason)}
        self._note("roll", self.state.whose if by is None else by, lambda _: facts)

    def picked(self, value: object, reason: str) -> None:
        why = _why(reason)
        self._note("pick", self.state.whose, lambda eyes: {"value": show(value, eyes), **why})

    def threw(self, dice: Dice, face: object, first: bool) -> None:
        seat = dice._holder.seat if isinstance(dice._holder, Player) else self.state.whose
        facts = {"faces": [show(face, EVERYONE)], "first": first}
        self._note("throw", seat, lambda _: facts)

    def paid(self, source: Goods | None, to: Goods | None, amounts: dict[str, int]) -> None:
        def seen(eyes: int) -> View:
            giver, taker = (_holder(each, eyes, layout) for each in (source, to))
            return {"from": giver, "to": taker, "amounts": amounts}

        layout = self.state.variant.rules.layout
        self._note("goods", None, seen)

    def altered(self, card: Card, name: str, before: object, value: object) -> None:
        def seen(eyes: int) -> View:
            # What a value was may be printed on a face that the viewer has not seen.
            known = identifies(card, eyes)
            was = show(before, eyes) if known or name == PLACE else None
            shown = {"cards": [show(card, eyes if known else 0)], "value": show(value, eyes)}
            return {"name": name, "before": was, **shown}

        self.state.adopt()
        self._note("change", card._pile._label.owner if card._pile is not None else None, seen)

    def staged(self, stage: str) -> None:
        self.paused()  # or a round's scoring would be told after the next round began
        state = self.state
        name = state.round_name if stage == "round" else state.phase
        self._note(stage, None, lambda _: {"name": name, "number": state.round})

    def added(self, pile: Pile, cards: Sequence[Card]) -> None:
        if self.state.turn and cards and not isinstance(pile, Tiles):
            shown = [show(card, EVERYONE) for card in cards]
            self._note("add", None, lambda _: {"cards": shown, "to": pile_name(pile)})

    def met(self, things: Sequence[Card | Secret[Any]], audience: int) -> None:
        """Those who met are told in a line of their own."""

    def moved(self, cards: Sequence[Card], source: Pile, to: Pile) -> None:
        def seen(eyes: int) -> View:
            shown = [show(card, eyes) for card in cards]
            if is_closed_hand(source, eyes) and not to._open & eyes:
                shown.sort(key=repr)
            return {"cards": shown, "from": origin, "to": pile_name(to), **manner}

        self.state.adopt()
        origin = pile_name(source)
        manner: View = {"manner": _manner(source, to)}
        if isinstance(source, Tiles):  # to the players it is a board, and no pile
            origin.setdefault("title", origin["name"])
            manner["places"] = _places_of(cards, source)
        self._note("move", None, seen)

    def shuffled(self, pile: Pile) -> None:
        self._note("shuffle", None, lambda _: {"pile": pile_name(pile)})

    def shown(self, things: Sequence[Card | Secret[Any]], audience: int) -> None:
        seats = [s for s in range(len(self.state.players)) if eye(s) & audience]
        piles = {thing._pile if isinstance(thing, Card) else None for thing in things}
        pile = piles.pop() if len(piles) == 1 else None

        def seen(eyes: int) -> View:
            # An onlooker cannot tell whether it was the card that they remember.
            sight = eyes if eyes & audience or not is_closed_hand(pile, eyes) else 0
            where = None if pile is None else pile_name(pile)
            return {"things": [show(thing, sight) for thing in things], "pile": where, **held}

        # Which secret was peeked at is itself a secret.
        places = [self._place_of(thing) for thing in things] if audience == EVERYONE else [None]
        held = {"held": places} if all(places) else {}
        self._note("show", None if audience == EVERYONE else seats[0], seen)

    def _place_of(self, thing: Card | Secret[Any]) -> list[Any] | None:
        """The seat and the attribute that hold a secret."""
        state, layout = self.state, self.state.variant.rules.layout
        holders: list[tuple[int | None, object]] = [*enumerate(state.players), (None, state.game)]
        for seat, holder in holders if isinstance(thing, Secret) else ():
            for name, value in vars(holder).items():
                if value is thing and not name.startswith("_"):
                    return [seat, label_of(layout, name)]
        return None

    def hid(self, secret: Secret[Any]) -> None:
        told, self._answered_secretly = self._answered_secretly, False
        if secret._seen != REFEREE and not told:
            seat = next(s for s in range(len(self.state.players)) if eye(s) & secret._seen)
            self._note("secret", seat, lambda eyes: {"value": show(secret, eyes)})

    def said(self, parts: Sequence[object], audience: int, on_purpose: bool) -> None:
        def seen(eyes: int) -> View:
            told: View = {"parts": [show(part, eyes) for part in parts]}
            if eyes == REFEREE and audience != EVERYONE:  # a full story says whose line it is
                told["audience"] = [p.seat for p in self.state.players if eye(p.seat) & audience]
            return told

        self._note("say", None, seen, audience)
        if self._pawns and audience == EVERYONE:
            self._pawns.hear(parts)

    def eliminated(self, seat: int) -> None:
        self._note("out", seat, lambda _: {})

    def rejoined(self, seat: int) -> None:
        self.said([self.state.players[seat], "is back in."], EVERYONE, True)

    def began(self, state: State) -> None:
        self.state = state
        self._pawns = None
        self._note("turn", state.whose, lambda _: {})
        self._numbers = Numbers(state) if self._counts and state.turn else None
        self._pawns = Pawns(state) if self._numbers else None
        self._ticking = False

    def paused(self) -> None:
        for move in reversed(self._pawns.moves(len(self.entries)) if self._pawns else []):
            if not self._ticking:
                self._tell_move(move)
        # In real time most numbers are clocks and charges, which change at every tick.
        for seat, changes in self._numbers.changes(self._ticking) if self._numbers else ():
            self._tell_numbers(seat, changes)

    def _tell_move(self, move: Move) -> None:
        places = {"before": show(move.before, EVERYONE), "value": show(move.now, EVERYONE)}
        fact = {"name": label_of(self.state.variant.rules.layout, move.pawn), **places}
        facts = dict.fromkeys(self.eyes, fact)
        self.entries.insert(move.at, Entry("pawn", self.state.turn, move.seat, facts))

    def _tell_numbers(self, seat: int, changes: list[Change]) -> None:
        self._note("numbers", seat, lambda _: {"numbers": [*map(list, changes)]})

    def ended(self, result: Result) -> None:
        self.paused()
        self._note("end", None, lambda _: result.to_json())

    def seen_by(self, viewer: Viewer, start: int = 0) -> list[View]:
        """The viewer's lines from entry `start` on. Each has `kind`, `turn`, `seat` and `text`."""
        eyes, names = eye(viewer), [player.name for player in self.state.players]
        lines = (
            {"kind": entry.kind, "turn": entry.turn, "seat": entry.seat, **entry.facts[eyes]}
            for entry in self.entries[start:]
            if eyes in entry.facts
        )
        return [{**line, "text": text(line, names)} for line in folded(lines)]


def _why(reason: object) -> View:
    return {"reason": str(reason).strip().removesuffix(".")} if reason else {}


def _places_of(tiles: Sequence[Card], source: Tiles) -> list[str]:
    """Where tiles lay, unless the rules have cleared their places already."""
    state = source._state
    held = (value for holder in (state.game, *state.players) for value in vars(holder).values())
    boards = (each for each in held if isinstance(each, Board) and each._tiles is source)
    marks = [pair for board in boards for pair in Board.items(board)]
    return [place.name for tile in tiles for place, mark in marks if mark is tile]


def _manner(source: Pile, to: Pile) -> str:
    """The verb for a move, if the kinds of pile make it plain."""
    if isinstance(to, Tiles):
        return "lay"
    if source._kind == "deck" and isinstance(to, Hand):
        return "draw"
    if source._kind == "deck" and to._kind == "pile" and to._label.owner is None:
        return "flip"
    own = source._label.owner is not None and source._label.owner == to._label.owner
    if not own or to._kind != "pile":
        return ""
    discards = [pile._refill for pile in to._state.piles]
    if any(pile is to for pile in discards):
        return "discard"
    if source._kind != "hand":
        return ""
    # Where a player has several piles to play to, the line must say which.
    others = (p for p in to._state.piles if p._label.owner == to._label.owner and p is not to)
    several = any(p._kind == "pile" and all(p is not d for d in discards) for p in others)
    return "put" if several else "play"


def _holder(goods: Goods | None, eyes: int, layout: Layout | None) -> Any:
    if goods is None:
        return None
    name = spaced(label_of(layout, goods._name))
    return f"the {name}" if goods._holder is None else show(goods._holder, eyes)


def _answer(answer: Any, eyes: int) -> Any:
    """Nobody else can tell which card of a hand was chosen, even if they remember some."""
    if isinstance(answer, tuple):
        return [_answer(member, eyes) for member in answer]
    hidden = isinstance(answer, Card) and not identifies(answer, eyes)
    return show(answer, 0 if hidden else eyes)
