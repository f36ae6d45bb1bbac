"""Tells what happened at one `Table`. Nothing in it comes from a test's name or docstring."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from playbench.engine import inspect
from playbench.engine.api.options import Done
from playbench.engine.model.cards import Card
from playbench.engine.model.events import Watcher
from playbench.engine.model.piles import Pile
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.model.visibility import REFEREE, eye
from playbench.engine.observation.log import Log
from playbench.engine.observation.view import View, pile_name, show
from playbench.engine.observation.wording import text
from playbench.engine.words import counted, pile_words, series, spaced
from playbench.testing.examples.model import Line
from playbench.testing.examples.position import (
    NEXT,
    OUT,
    SKIPS,
    Describer,
    Fact,
    Position,
    cards_in,
    is_large,
    kind_of,
)
from playbench.testing.script import unseen
from playbench.testing.witness import Step, Witness
from playbench.workers.watchdog import guard

MOST_OTHERS = 8  # options named beside an answer
MOST_CHANGES = 8
MOST_TURNS = 3  # told in a row
MOST_LINES = 16  # of one turn
MOST_FOLDED = 200
MOST_AT_START = 6  # piles
MOST_FACES = 3  # in sight. Other cards are explained in a fold.


def _as_offered(option: Any, seat: int, names: Sequence[str]) -> Any:
    """A test can name a card that the player cannot, and a story must not pass that on.

    A description goes in a list, which is not quoted as an option's own words are.
    """
    if isinstance(option, tuple):
        return [_as_offered(member, seat, names) for member in option]
    if not unseen(option, seat):
        return ["to stop"] if option is Done.done else show(option, REFEREE)
    back, pile = show(option, 0), inspect.pile_of(option)
    assert pile is not None
    where = pile_words(pile_name(pile), names)
    return back if back.get("place") else [f"an unseen card of {where}"]


class _Log(Log):
    """Also keeps what a player could see and choose, since a misreading often lies in that."""

    def __init__(self, describer: Describer) -> None:
        super().__init__(describer.state, ["all"])
        self.describer = describer

    def answered(self, question: Decision, index: int) -> None:
        count, seat, options = len(self.entries), question.seat, question.options
        super().answered(question, index)
        if len(self.entries) == count or question.terms:
            return
        if any(unseen(option, seat) for option in options):
            self.describer.blind.append(options)
        others = [each for at, each in enumerate(options) if at != index]
        backs, names = unseen(options[index], seat), self.describer.names
        self.entries[-1].facts[REFEREE] |= {
            "answer": _as_offered(options[index], seat, names),
            "others": [_as_offered(each, seat, names) for each in others[:MOST_OTHERS]],
            "more": max(0, len(others) - MOST_OTHERS),
            "hidden": question.kind in ("sealed", "secret"),
            "blind": show(backs, REFEREE),
            "remembered": any(inspect.sees(card, eye(seat)) for card in backs),
        }


def _gap(summary: str, lines: Sequence[Line]) -> Line:
    told = [each for line in lines for each in (line.text, *line.folded)]
    if len(told) > MOST_FOLDED:
        told = [f"({counted(len(told) - MOST_FOLDED, 'line')} left out)", *told[-MOST_FOLDED:]]
    return Line("gap", summary, folded=told)


def _shortened(lines: list[Line]) -> list[Line]:
    if len(lines) <= MOST_LINES:
        return lines
    half = (MOST_LINES - 4) // 2
    middle = lines[half:-half]
    return [*lines[:half], _gap(f"{len(middle):,} more steps", middle), *lines[-half:]]


class Story(Witness):
    """`active` is called whenever the test does something here, and told if it plays."""

    def __init__(self, active: Callable[["Story", bool], None]) -> None:
        self._active = active
        self.state: State | None = None
        self.game: object = None  # as the test named it, if it could not be set up
        self.turns = 0
        self.proofs = 0  # checks of what the game itself did: since its first turn, if it had one
        self._parts: list[list[Line]] = []  # a turn each, or what lay between two
        self._setup: list[Line] = []
        self._stacked: list[Line] = []  # before setup
        self._opening: Position = {}  # what setup left that is worth telling
        self._dealt: set[tuple[int | None, str]] = (
            set()
        )  # the piles that one line of setup tells whole
        self._at_start: list[Line] = []
        self._faces: dict[str, bool] = {}  # of the cards in the story, and whether one was chosen
        self._put: dict[Pile, list[str]] = {}
        self._touched = False  # whether the test has changed anything since the game last ran

    def unseated(self, game: object, error: Exception) -> None:
        self.game = game
        self.refused(f"The game cannot be set up so: {error}")

    def seated(self, state: State) -> None:
        self.state, self.describer = state, Describer(state)
        self._log = _Log(self.describer)
        self._last = self.describer.position()

    def put(self, pile: Pile, cards: Sequence[Card]) -> None:
        if inspect.kind_of(pile) == "deck":
            self._put[pile] = [card.name for card in cards] + self._put.get(pile, [])

    def refused(self, why: str) -> None:
        self._active(self, False)
        self._parts.append([Line("refused", why)])
        self.proofs += 1

    def checked(self, line: Line, telling: bool) -> None:
        self._active(self, False)
        self._note_arranging()
        self._parts.append([line])
        self.proofs += telling and not self._touched

    @contextmanager
    def playing(self, step: Step, decks: Mapping[str, Sequence[str]]) -> Iterator[Watcher]:
        assert self.state
        self._active(self, True)
        self._note_arranging()
        label = self.describer.label
        where = "Before setup, on" if step == "setup" else "On"
        stacked = [
            Line("set", f"{where} top of the {label(name)}: {series([*map(str, cards)])}.")
            for name, cards in decks.items()
        ]
        if step == "setup":
            self._stacked = stacked
        else:
            self._parts.append(stacked)
        start, turn = len(self._log.entries), self.state.turn
        if step != "setup" and not self.turns:
            self.proofs = 0
        try:
            with guard():
                yield self._log
        finally:
            before, self._last = self._last, self.describer.position()
            if step == "turn" and not turn:
                self._at_start = self._in_sight(before)
            self._touched, self.turns = False, self.state.turn
            seen = self._log.seen_by("all", start)
            if step == "setup":
                self._note_setup(before, seen)
            elif step == "turn":
                for line in seen:
                    self._note_faces(line, False)
                    self._note_faces([line.get("answer"), line.get("blind")], True)
                self._parts.append([*self._turn(seen), *self._unlogged(before, seen)])
            else:
                self._parts.append(self._played_out(seen, self.state.turn - turn))
            if self.state.result:
                self._parts.append(self._ending(seen))

    def _text(self, seen: View) -> str:
        """A move also says where it began and how far it went, since a misreading shows there."""
        describer, start, end = self.describer, seen.get("before"), seen.get("value")
        line = describer.exact(seen)
        if not kind_of(start) == kind_of(end) == "place":
            return text(line, describer.names)
        if seen["kind"] == "pawn":  # the table's log gives only the end, as the board is in sight
            told = text(line, describer.names).removesuffix(f"to {line['value']['name']}.")
            told += f"from {line['before']['name']} to {line['value']['name']}"
        else:
            told = text(line, describer.names).removesuffix(".")
        return f"{told}{describer.how_far(start, end)}."

    def _line(self, seen: View) -> Line:
        told = self._text(seen)
        if seen["kind"] == "turn":
            return Line("turn", told)
        if "others" not in seen:
            return Line("said" if seen["kind"] == "say" else "did", told)
        times = Counter(map(self.describer.option, seen["others"]))
        others = [name if n == 1 else f"{name} \u00d7{n}" for name, n in times.items()]
        others += [f"{seen['more']:,} more"] * bool(seen["more"])
        aside = f"Also offered: {', '.join(others)}" if others else "No other choice"
        aside = "In secret. " * seen["hidden"] + aside
        if not seen["blind"]:
            return Line("chose", told, aside)
        told += f" The pick is blind, and turns out to be {self.describer.words(seen['blind'])}."
        if seen["remembered"]:
            told += " Having seen that hand does not help: it is offered as backs."
        return Line("blind", told, aside)

    def _turn(self, seen: list[View]) -> list[Line]:
        lines = []
        for kind, group in groupby(seen, lambda each: each["kind"]):
            told = [self._line(each) for each in group if kind != "end"]
            lines += [Line("did", " ".join(each.text for each in told))] if kind == "roll" else told
        assert self.state
        if not any(line.kind == "turn" for line in lines):
            lines.insert(0, Line("turn", f"Turn {self.state.turn}"))
        return _shortened(lines)

    def _played_out(self, seen: list[View], turns: int) -> list[Line]:
        """Bots' turns are folded away, but for the last, in which the game ends."""
        starts = [at for at, each in enumerate(seen) if each["kind"] == "turn"]
        last = starts[-1] if starts else 0
        earlier = [self._line(each) for each in seen[:last]]
        summary = f"{counted(turns - 1, 'turn')} played at random"
        return [_gap(summary, earlier)] * (turns > 1) + self._turn(seen[last:])

    def _ending(self, seen: list[View]) -> list[Line]:
        describer = self.describer
        told = [Line("end", describer.standing(self._last, name)) for name in describer.names]
        return told + [Line("end", self._line(each).text) for each in seen if each["kind"] == "end"]

    def _state_of(self, fact: Fact, value: Any) -> str:
        return f"{fact.name}: {self.describer.briefly(value)}."

    def _note_faces(self, value: Any, chosen: bool) -> None:
        for face in filter(None, map(self.describer.face, cards_in(value))):
            self._faces[face] = chosen or self._faces.get(face, False)

    def _note_setup(self, before: Position, seen: list[View]) -> None:
        self._setup = [self._line(each) for each in seen if each["kind"] not in ("turn", "end")]
        changed = {fact for fact, _, _ in self.describer.changes(before, self._last)}
        self._opening = {
            fact: value
            for fact, value in self._last.items()
            if fact in changed or (type(value) is int and fact.owner and fact.path != SKIPS)
        }
        moves = [each for each in seen if each["kind"] == "move"]
        times = Counter(repr(move[end]) for move in moves for end in ("from", "to"))
        self._dealt = {
            (move["to"]["owner"], move["to"]["name"])
            for move in moves
            if times[repr(move["to"])] == 1
        }

    def _laid_out(self) -> Iterator[Line]:
        """What setup did that its log does not tell, and the numbers that players start with."""
        owners = Counter((f.path, repr(value)) for f, value in self._opening.items() if f.owner)
        names = self.describer.names
        has: dict[str, list[str]] = {}
        for fact, value in self._opening.items():
            if kind_of(value) == "pile" and (value["owner"], value["name"]) in self._dealt:
                continue
            alike = owners[fact.path, repr(value)] >= max(2, len(names))
            if not fact.owner:
                yield Line("after", self._state_of(fact, value))
            elif not alike or fact.owner == names[0]:
                told = f"{', '.join(fact.path)} {self.describer.briefly(value)}"
                has.setdefault("Each player" if alike else fact.owner, []).append(told)
        for who in ("Each player", *names):
            if who in has:
                yield Line("after", f"{who}: {'; '.join(has[who])}.")

    def _in_sight(self, position: Position) -> list[Line]:
        """What is still as setup left it: the first player's cards, the table's, and any roles."""
        assert self.state
        whose = ("", self.describer.names[self.state.current or 0])
        piles = [
            (fact, value)
            for fact, value in self._opening.items()
            if kind_of(value) == "pile" and value["kind"] != "deck" and not is_large(value)
            if len(fact.path) == 1 and position.get(fact) == value
            if fact.owner in whose or len(value["cards"]) == 1
        ][:MOST_AT_START]
        self._note_faces([value for _, value in piles], False)
        return [Line("start", self._state_of(fact, value)) for fact, value in piles]

    def _unlogged(self, before: Position, seen: list[View]) -> list[Line]:
        """What a turn changed by plain assignment, of which the log says nothing."""
        names, told = self.describer.names, {("", NEXT[0])}
        for line in seen:
            if line["kind"] == "numbers":
                told |= {(names[line["seat"]], spaced(name)) for name, *_ in line["numbers"]}
            elif line["kind"] == "goods":
                told |= {(who, spaced(good)) for who in ("", *names) for good in line["amounts"]}
            elif line["kind"] == "out":
                told.add((names[line["seat"]], OUT[0]))
            elif line["kind"] == "change" and kind_of(line["value"]) == "place":
                tiles = [card for card in line["cards"] if "piece" not in card]
                told |= {(who, f"at {line['value']['name']}") for who in ("", *names) if tiles}
            elif line["kind"] == "pawn":
                who = "" if line["seat"] is None else names[line["seat"]]
                told |= {(who, f.path[-1]) for f, now in self._last.items() if now == line["value"]}
        lines = [
            Line("after", self.describer.changed(fact, old, new))
            for fact, old, new in self.describer.changes(before, self._last)
            if kind_of(new or old) not in ("pile", "dice")
            and (fact.owner, fact.path[-1]) not in told
        ]
        if len(lines) > MOST_CHANGES + 1:
            rest = lines[MOST_CHANGES:]
            return [*lines[:MOST_CHANGES], _gap(f"{len(rest):,} more changes", rest)]
        return lines

    def _note_arranging(self) -> None:
        """Whatever differs from how the game left it was done by the test."""
        if not self.state:
            return
        before, self._last = self._last, self.describer.position()
        lines = []
        for pile, cards in self._put.items():
            if is_large(show(pile, REFEREE)):
                deck = pile_words(pile_name(pile), self.describer.names)
                lines.append(Line("set", f"On top of {deck}: {series(cards)}."))
        self._put = {}
        for fact, old, new in self.describer.changes(before, self._last):
            self._touched = True
            if told := self.describer.arranged(fact, old, new):
                lines.append(Line("set", told))
                self._note_faces(None if is_large(new) else new, False)
        self._parts.append(_shortened(lines))

    def lines(self, failed: bool) -> list[Line]:
        """If the test `failed` here, its problem is told apart."""
        parts = [part for part in self._parts if part]
        while failed and parts and parts[-1][0].kind in ("refused", "unmet"):
            parts.pop()
        if not self.state:
            return [line for part in parts for line in part]
        variant = self.state.variant
        setting = [counted(variant.players, "player")]
        if variant.version != next(iter(variant.rules.versions)):
            setting.append(f"version “{variant.version}”")
        for name, value in variant.changed.items():
            setting.append(
                f"with “{spaced(name)}” changed to {self.describer.words(show(value, REFEREE))}"
            )
        heading, laid_out = ", ".join(setting), [*self._laid_out()]
        if self.turns:
            folded = _gap("", self._stacked + self._setup + laid_out).folded
            lines = [Line("game", heading, folded=folded), *self._at_start]
        else:
            lines = [Line("game", heading), *self._stacked, Line("turn", "Setup")]
            lines += _shortened(self._setup) + _shortened(laid_out)
        for is_turn, group in groupby(parts, lambda part: part[0].kind == "turn"):
            row = list(group)
            if is_turn and len(row) > MOST_TURNS:
                earlier = [line for part in row[:-2] for line in part]
                row[:-2] = [[_gap(f"{len(row) - 2:,} turns go by", earlier)]]
            lines += (line for part in row for line in part)
        if len(lines) > 4 * MOST_LINES:  # as when a test checks something after every turn
            lines[MOST_LINES:-MOST_LINES] = [
                _gap("The middle of the story", lines[MOST_LINES:-MOST_LINES])
            ]
        return lines + self._legend()

    def _legend(self) -> list[Line]:
        """Without the cards' own numbers, a reader could not tell if a cost or a score is right."""
        chosen = [face for face, was in self._faces.items() if was][:MOST_FACES]
        rest = [face for face in self._faces if face not in chosen][:MOST_FOLDED]
        summary = f"What the {'other ' * bool(chosen)}cards say"
        lines = [Line("card", face) for face in chosen]
        return [*lines, Line("legend", summary, folded=rest)] if rest else lines
