"""The story of a game, as each viewer saw it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from playbench.engine.model.cards import Card
from playbench.engine.model.changes import PLACE
from playbench.engine.model.dice import Dice
from playbench.engine.model.events import Watcher
from playbench.engine.model.goods import Goods
from playbench.engine.model.piles import Pile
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
from playbench.engine.observation import component_lines
from playbench.engine.observation.ending import ending
from playbench.engine.observation.view import View, pile_name, show
from playbench.engine.words import option_words, pile_words, sentence, spaced, words

MOST_NAMED = 10  # cards in one line about a move


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    turn: int
    seat: int | None
    facts: dict[int, View]  # by the eyes that saw it, fixed when it happened


class Log(Watcher):
    """Watches a game for some viewers, by default all of them."""

    def __init__(self, state: State, viewers: Sequence[Viewer] | None = None) -> None:
        everyone: list[Viewer] = ["all", None, *range(len(state.players))]
        self.state = state
        self.eyes = [eye(viewer) for viewer in (everyone if viewers is None else viewers)]
        self.entries: list[Entry] = []
        self._answered_secretly = False  # so that the secret made from it needs no second line

    def _note(
        self, kind: str, seat: int | None, seen: Callable[[int], View], audience: int = EVERYONE
    ) -> None:
        self.state.adopt()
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
        self._note("answer", question.seat, lambda eyes: seen(eyes) | sealed)

    def rolled(self, sides: int, value: int, by: int | None) -> None:
        facts = {"sides": sides, "value": value, "named": by is not None}
        self._note("roll", self.state.whose if by is None else by, lambda _: facts)

    def picked(self, value: object) -> None:
        self._note("pick", self.state.whose, lambda eyes: {"value": show(value, eyes)})

    def threw(self, dice: Dice, face: object, first: bool) -> None:
        seat = dice._holder.seat if isinstance(dice._holder, Player) else self.state.whose
        facts = {"faces": [show(face, EVERYONE)], "first": first}
        self._note("throw", seat, lambda _: facts)

    def paid(self, source: Goods | None, to: Goods | None, amounts: dict[str, int]) -> None:
        def seen(eyes: int) -> View:
            return {"from": _holder(source, eyes), "to": _holder(to, eyes), "amounts": amounts}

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
        state = self.state
        name = state.round_name if stage == "round" else state.phase
        self._note(stage, None, lambda _: {"name": name, "number": state.round})

    def added(self, pile: Pile, cards: Sequence[Card]) -> None:
        if self.state.turn and cards:
            shown = [show(card, EVERYONE) for card in cards]
            self._note("add", None, lambda _: {"cards": shown, "to": pile_name(pile)})

    def met(self, things: Sequence[Card | Secret[Any]], audience: int) -> None:
        """Those who met are told in a line of their own."""

    def moved(self, cards: Sequence[Card], source: Pile, to: Pile) -> None:
        def seen(eyes: int) -> View:
            shown = [show(card, eyes) for card in cards]
            if is_closed_hand(source, eyes) and not to._open & eyes:
                shown.sort(key=repr)
            return {"cards": shown, "from": pile_name(source), "to": pile_name(to)}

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
            return {"things": [show(thing, sight) for thing in things], "pile": where}

        self._note("show", None if audience == EVERYONE else seats[0], seen)

    def hid(self, secret: Secret[Any]) -> None:
        told, self._answered_secretly = self._answered_secretly, False
        if secret._seen != REFEREE and not told:
            seat = next(s for s in range(len(self.state.players)) if eye(s) & secret._seen)
            self._note("secret", seat, lambda eyes: {"value": show(secret, eyes)})

    def said(self, parts: Sequence[object], audience: int, on_purpose: bool) -> None:
        self._note("say", None, lambda eyes: {"parts": [show(p, eyes) for p in parts]}, audience)

    def eliminated(self, seat: int) -> None:
        self._note("out", seat, lambda _: {})

    def rejoined(self, seat: int) -> None:
        self.said([self.state.players[seat], "is back in."], EVERYONE, True)

    def began(self, state: State) -> None:
        self.state = state
        self._note("turn", state.whose, lambda _: {})

    def ended(self, result: Result) -> None:
        self._note("end", None, lambda _: result.to_json())

    def seen_by(self, viewer: Viewer, start: int = 0) -> list[View]:
        """The viewer's lines from entry `start` on. Each has `kind`, `turn`, `seat` and `text`."""
        eyes, lines = eye(viewer), list[View]()
        for entry in self.entries[start:]:
            if (facts := entry.facts.get(eyes)) is None:
                continue
            line = {"kind": entry.kind, "turn": entry.turn, "seat": entry.seat, **facts}
            last = lines[-1] if lines else {"kind": ""}
            if _says_nothing(last, line):
                lines.pop()
                last = lines[-1] if lines else {"kind": ""}
            if last["kind"] == "move" == entry.kind and all(
                last[end] == line[end] for end in ("from", "to")
            ):
                line["cards"] = lines.pop()["cards"] + line["cards"]
            elif both := component_lines.joined(last, line):
                line = both
                lines.pop()
            lines.append(line)
        names = [player.name for player in self.state.players]
        return [{**line, "text": _text(line, names)} for line in _folded(lines)]


def _folded(lines: list[View]) -> Iterator[View]:
    """Dealing face down to many piles of the table, as to each space of a board, is one line."""

    def source(line: View) -> object:
        spread = line["kind"] == "move" and line["to"]["owner"] is None
        return spread and all("back" in card for card in line["cards"]) and line["from"]

    for pile, group in groupby(lines, source):
        moves = list(group)
        if pile and len(moves) > 4:
            cards = [card for move in moves for card in move["cards"]]
            yield {**moves[0], "cards": cards, "piles": len(moves)}
        else:
            yield from moves


def _says_nothing(line: View, following: View) -> bool:
    match line["kind"], following["kind"]:
        case "turn", "turn":
            return True
        case "show", "shuffle":  # the face-up top of a deck that was only just filled
            return not line["turn"] and line["pile"] == following["pile"]
        case "answer", "move":  # "chooses a card", and then the card moves
            chosen = line["answer"] if isinstance(line["answer"], list) else [line["answer"]]
            unseen = all(isinstance(each, dict) and "back" in each for each in chosen)
            return unseen and "prompt" not in line and following["from"]["owner"] == line["seat"]
    return False


def _holder(goods: Goods | None, eyes: int) -> Any:
    if goods is None:
        return None
    return f"the {spaced(goods._name)}" if goods._holder is None else show(goods._holder, eyes)


def _answer(answer: Any, eyes: int) -> Any:
    """Nobody else can tell which card of a hand was chosen, even if they remember some."""
    if isinstance(answer, tuple):
        return [_answer(member, eyes) for member in answer]
    hidden = isinstance(answer, Card) and not identifies(answer, eyes)
    return show(answer, 0 if hidden else eyes)


def _text(line: View, names: Sequence[str]) -> str:
    if line["kind"] in component_lines.KINDS:
        return component_lines.text(line, names)
    who = "" if line["seat"] is None else names[line["seat"]]
    match line["kind"]:
        case "turn":
            return f"Turn {line['turn']}: {who}".removesuffix(": ") if line["turn"] else "Setup"
        case "answer":
            answer = option_words(line["answer"], names)
            if "offer" in line:
                return f"{who} {answer}s."
            if "prompt" in line:
                return f"{who} chooses {answer} ({line['prompt']})"
            return f"{who} chooses {answer}."
        case "roll":
            die = "die" if line["sides"] == 6 else f"{line['sides']}-sided die"
            whose = f"{who}'s" if line["named"] else "The"
            return f"{whose} {die} shows {line['value']}."
        case "pick":
            return f"Chance picks {words(line['value'], names)}."
        case "move":
            cards, verb = words(line["cards"], names), "goes" if len(line["cards"]) == 1 else "go"
            to = f"{line['piles']} piles" if "piles" in line else pile_words(line["to"], names)
            way = f"from {pile_words(line['from'], names)} to {to}"
            if len(line["cards"]) > MOST_NAMED:
                cards = f"{len(line['cards'])} cards"
            if verb == "goes" and not cards[:1].isupper():
                cards = "A card" if cards == "a card" else f"The {cards}"
            return f"{cards} {verb} {way}."
        case "shuffle":
            pile = pile_words(line["pile"], names)
            verb = "are" if pile.endswith("s") and not pile.endswith("ss") else "is"
            return f"{'T' + pile[1:] if line['pile']['owner'] is None else pile} {verb} shuffled."
        case "show":
            where = f" in {pile_words(line['pile'], names)}" if line["pile"] else ""
            return f"{who or 'Everyone'} sees {words(line['things'], names)}{where}."
        case "secret":
            known = "value" in line["value"]
            return f"{who} {'secretly ' * known}gets {words(line['value'], names)}."
        case "out":
            return f"{who} is out."
        case "end":
            return ending(line, names)
    return sentence(line["parts"], names)
