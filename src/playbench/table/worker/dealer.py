"""One match in a worker: it takes answers, and draws the table for each viewer."""

from collections.abc import Sequence
from typing import Any

from playbench import drawing
from playbench.engine import view
from playbench.engine.match import Match
from playbench.engine.moment import Moment
from playbench.engine.playing import Bot
from playbench.engine.questions import Question
from playbench.engine.sight import Viewer
from playbench.store.matches import Line, Step
from playbench.table.protocol import Asking, Dealt, Position, Press, Refused, encode
from playbench.table.worker.players import AUTOMATIC, make_bot
from playbench.table.worker.races import Races
from playbench.table.worker.reel import Reel, Still
from playbench.table.worker.shelf import variant_of
from playbench.table.worker.story import Story
from playbench.table.worker.ticks import Ticker, controls, in_real_time

MAX_INTERLUDES = 12
UNSAVED_SECONDS = 3  # of real-time play in which nobody scores
THINKING_SECONDS = {"ask": 0.6, "race": 0.15, "tick": 0.002}


def _bot_note(name: str, bot: str) -> str:
    if bot != AUTOMATIC:
        return bot
    return "" if name.startswith("Bot") else "bot"  # it has taken over from a person


class Dealer:
    def __init__(self, position: Position) -> None:
        assert position.answers is not None
        self.position = position
        self.match = Match(variant_of(position), position.seed, position.answers, position.names)
        self.settled = position.count  # the answers that the server has been given
        self._story = Story(len(position.names))
        self._caught_up = False
        self._races, self._ticker = Races(), Ticker(self.match)
        self._bots: dict[tuple[int, str, str], Bot] = {}
        self._scores = self._standing()

    def _standing(self) -> list[int]:
        return [player.score for player in self.match.state.players]

    def _catch_up(self) -> list[Line]:
        """The lines from before this worker had the match. A worker that only thinks needs none."""
        if self._caught_up:
            return []
        self._caught_up = True
        return self._story.read(self.match.log)

    def begin(self, viewers: Sequence[Viewer]) -> Dealt:
        """The first step, which puts all that has happened so far in the transcript."""
        self._story, self._caught_up = Story(len(self.position.names)), False
        step = Step([], {}, self._catch_up(), 0)
        start = Moment(self.match.variant.start(self.match.seed, self.position.names), ())
        return self._dealt(step, viewers, [] if self.match.answers else self._interludes(start, 0))

    def look(self, viewers: Sequence[Viewer]) -> Dealt:
        self._catch_up()
        ticked = len(self.match.answers) > self.settled
        return self._dealt(self._settle() if ticked else None, viewers)

    def answer(self, viewers: Sequence[Viewer], seat: int, number: int, index: int) -> Dealt:
        self._catch_up()
        match = self.match
        if in_real_time(match):
            raise Refused("This game runs in real time. Use its keys.")
        if number != len(match.answers):
            carried = self._races.carry_over(match, seat, number, index)
            if carried is None:
                raise Refused("That question is no longer open: the game has moved on.")
            index = carried
        if seat in match.sealed:
            raise Refused("You have already answered this question.")
        if seat not in match.questions:
            raise Refused("That seat is not being asked.")
        if not 0 <= index < len(match.questions[seat].options):
            raise Refused("That is not one of the options.")
        before, count, turn = match.moment, len(match.answers), match.state.turn
        self._races.note(match, seat, index)
        match.answer(seat, index)
        stills = self._interludes(before, count) if match.state.turn > turn + 1 else []
        return self._dealt(self._settle(), viewers, stills)

    def _interludes(self, before: Moment, count: int) -> list[Still]:
        """The table after each turn that asked nothing, which would otherwise flash by."""
        reel = Reel(before.checkpoint, [*before.answers, *self.match.answers[count:]], asks=False)
        return [still for still in reel.stills if not still.state.result][-MAX_INTERLUDES:]

    def tick(self, viewers: Sequence[Viewer], presses: Sequence[Press], ticks: int) -> Dealt:
        """Run the clock. Until a point is scored or logged, only the scenes go out."""
        self._catch_up()
        match = self.match
        for press in presses:
            self._ticker.press(press)
        for _ in range(ticks):
            if in_real_time(match):
                self._ticker.tick(self._bot_tick)
        asking = self._asking()
        unsaved = (len(match.answers) - self.settled) / max(1, len(asking.seats))
        if (
            not asking.real_time
            or unsaved * (asking.seconds or 0) >= UNSAVED_SECONDS
            or self._scores != self._standing()
            or self._story.has_news(match.log)
        ):
            return self._dealt(self._settle(), viewers)
        if not match.variant.rules.scenes:
            return self._dealt(None, viewers)
        head = {"type": "scenes", "question": len(match.answers)}
        messages = {v: encode(head | {"scenes": view.scenes(match.state, v)}) for v in viewers}
        return Dealt(None, asking, match.state.turn, None, messages)

    def _bot_tick(self, question: Question) -> int | None:
        return self.think(question._seat) if self.position.bots[question._seat] else None

    def think(self, seat: int) -> int:
        question, name = self.match.questions[seat], self.position.bots[seat]
        assert name
        haste = "race" if question._kind == "race" else "ask"
        key = (seat, name, "tick" if in_real_time(self.match) else haste)
        if key not in self._bots:
            self._bots[key] = make_bot(self.match.variant, name, THINKING_SECONDS[key[2]])
        return self._bots[key].choose(question, self.match.moment)

    def _settle(self) -> Step:
        match = self.match
        step = Step(
            match.answers[self.settled :], dict(match.sealed), self._story.read(match.log), 0
        )
        self.settled, self._scores = len(match.answers), self._standing()
        self._ticker.settle()
        return step

    def _asking(self) -> Asking:
        questions = self.match.questions
        if not questions or self.position.over:
            return Asking()
        first = next(iter(questions.values()))
        defaults = {seat: q._default for seat, q in questions.items() if q._default is not None}
        ticking = in_real_time(self.match)
        keys = {seat: controls(question) for seat, question in questions.items() if ticking}
        return Asking(tuple(questions), first._kind == "race", first._seconds, defaults, keys)

    def _hides(self) -> bool:
        """Whether people who share a screen need a cover between their turns."""
        state, seats = self.match.state, (1 << len(self.position.names)) - 1
        return (
            bool(state.secrets)
            or any(question._kind in ("sealed", "secret") for question in self.match._open)
            or any(pile._kind == "hand" for pile in state.piles)
            or any(
                card._seen >> 2 & seats not in (0, seats)
                for pile in state.piles
                for card in pile._cards
            )
        )

    def _frame(self, seen: view.View, turn: int | None = None) -> dict[str, Any]:
        lines = self._story.lines(seen["seat"], turn)
        seats = enumerate(zip(self.position.names, self.position.bots, strict=True))
        notes = {seat: _bot_note(name, bot) for seat, (name, bot) in seats if bot}
        return drawing.frame(seen, lines, layout=self.match.variant.rules.layout, notes=notes)

    def _dealt(
        self, step: Step | None, viewers: Sequence[Viewer], stills: Sequence[Still] = ()
    ) -> Dealt:
        match, asking, messages = self.match, self._asking(), {}
        shared = {"type": "frame", "question": len(match.answers), "turn": match.state.turn}
        shared["hides"] = self._hides()
        for viewer in viewers:
            seen = match.view(viewer)
            message = {**shared, "seat": viewer, "waiting": seen["waiting"]}
            if asking.real_time or self.position.over:
                seen |= {"question": None, "waiting": []}
            if stills:
                message["before"] = [self._frame(s.view(viewer), s.state.turn) for s in stills]
            messages[viewer] = encode(message | {"frame": self._frame(seen)})
        result = match.result.to_json() if match.result else None
        return Dealt(step, asking, match.state.turn, result, messages, len(stills))
