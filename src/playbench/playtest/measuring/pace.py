"""How one game unfolded: who led, who had a say, and who sat out."""

from collections.abc import Sequence
from typing import NamedTuple

from playbench.engine.inspect import progress_of, teams
from playbench.engine.model.question import Decision
from playbench.engine.model.state import Result, State
from playbench.playtest.measuring.outcomes import MAX_NUMBER
from playbench.playtest.measuring.tally import Extreme, Tally

STAGES = (10, 25, 50, 75, 90)  # percent of the way through a game
MAX_STANDINGS = 64
FEW_ROUNDS = 4  # a game with more is sampled between rounds, when all have had equal turns
OPENING = 3  # rounds: a later win is not instant, even if nobody has had a choice
IDLE_TURNS = 3  # in a row, up to the end, before a player counts as out


class Standing(NamedTuple):
    turn: int
    between_rounds: bool
    highest: int | None  # the seat that is alone in front, but for its team
    lowest: int | None
    scores: list[int]


def _alone(state: State, values: dict[int, float], extreme: float) -> int | None:
    seats = [seat for seat, value in values.items() if value == extreme]
    if 1 < len(seats) < len(values):  # partners often share a score
        sides = teams(state)
        if len({sides[seat] for seat in seats}) == 1:
            return seats[0]
    return seats[0] if len(seats) == 1 else None


class Pace:
    def __init__(self, state: State) -> None:
        self.state, seats = state, len(state.players)
        self.standings: list[Standing] = []
        self.round, self.stride = 0, 1
        self.decisions = self.turns_with_choice = 0
        self.waits = self.seconds = 0.0
        self.chose_in_setup: set[int] = set()
        self.took_part: set[int] = set()
        self.out: dict[int, tuple[int, int]] = {}  # the turn and round when each seat left
        self.last_active = [(0, 0)] * seats
        self.idle = [0] * seats
        self.mover: int | None = None
        self.now = (0, 1)
        self.order = list(range(seats))  # of the first round
        self.score = 0
        self.asked: set[int] = set()
        self.had_choice = self.stirred = False

    def begin_turn(self) -> None:
        state = self.state
        self._close_turn()
        self.mover, self.now = state.current, (state.turn, state.round)
        if self.mover is None:
            return
        if state.turn == 1:
            self.order = [(self.mover + n * state.direction) % len(self.order) for n in self.order]
        together = state.variant.simultaneous  # such a turn is everyone's
        self.took_part.update(range(len(state.players)) if together else [self.mover])
        self.score = state.players[self.mover].score
        fresh, self.round = state.round != self.round, state.round
        early = state.round <= FEW_ROUNDS and len(self.standings) < MAX_STANDINGS // 2
        if state.turn > 1 and (early or (fresh and state.round % self.stride == 0)):
            self._note_standing(fresh)

    def _close_turn(self) -> None:
        self.turns_with_choice += self.had_choice
        active, mover = self.asked, self.mover
        if mover is not None:
            self.idle[mover] += 1
            if not active and (self.stirred or self.state.players[mover].score != self.score):
                active.add(mover)
        for seat in active:
            self.last_active[seat], self.idle[seat] = self.now, 0
        active.clear()
        self.had_choice = self.stirred = False

    def _note_standing(self, between_rounds: bool) -> None:
        state = self.state
        players = [player for player in state.players if player.seat not in state.out]
        if len(players) < 2:
            return
        values = {player.seat: progress_of(state, player) for player in players}
        ends = [_alone(state, values, end(values.values())) for end in (max, min)]
        self.standings.append(
            Standing(
                state.turn - 1, between_rounds, ends[0], ends[1], [p.score for p in state.players]
            )
        )
        if len(self.standings) > MAX_STANDINGS:
            self.standings = self.standings[::2]
            self.stride *= 2

    def ask(self, question: Decision) -> None:
        seat, real = question.seat, len(question.options) > 1
        self.asked.add(seat)
        # Those who are asked together think together.
        part = 1 / len(question.waiting) if question.kind == "sealed" and question.waiting else 1
        if question.seconds:
            self.seconds += part * question.seconds
        elif real:
            self.waits += part
        if real:
            self.decisions += 1
            self.had_choice = True
            (self.took_part if self.state.turn else self.chose_in_setup).add(seat)

    def eliminate(self, seat: int) -> None:
        self.out[seat] = self.now

    def count(self, tally: Tally, result: Result) -> None:
        self._close_turn()
        tally.add(tally.game, "decisions", self.decisions)
        tally.add(tally.game, "waits", self.waits)
        tally.add(tally.game, "seconds", self.seconds)
        tally.add(tally.game, "any decision", self.decisions > 0)
        turns = result.turns + (bool(self.chose_in_setup) or not result.turns)
        tally.add(tally.game, "turns with a choice", self.turns_with_choice, turns)
        self._count_instant_wins(tally, result)
        if result.finished:
            self._count_waiting(tally, result)
            self._count_leaders(tally, result)

    def _count_instant_wins(self, tally: Tally, result: Result) -> None:
        seats, won = len(self.state.players), bool(result.winners)
        took_part = self.took_part if result.turns else self.chose_in_setup
        left_out = won and len(took_part) < seats and self.state.round == 1
        unchosen = won and not self.decisions
        tally.add(tally.game, "won before any choice", unchosen)
        tally.add(tally.game, "won at once", unchosen and self.state.round <= OPENING)
        tally.add(tally.game, "won before all played", left_out)
        tally.add(tally.game, "won before either", unchosen and left_out)
        tally.add(tally.game, "over in one turn", result.finished and result.turns <= 1)

    def _count_waiting(self, tally: Tally, result: Result) -> None:
        out = dict(self.out)
        # Rules may keep their own note of who is out, and just return from that player's turn.
        latest = max(self.last_active)
        for seat, since in enumerate(self.last_active):
            silent = self.idle[seat] >= IDLE_TURNS and latest[1] - since[1] >= IDLE_TURNS
            if silent and seat not in result.winners and not self.out:
                out[seat] = since
        waits = [(result.turns - turn) / (result.turns or 1) for turn, _ in out.values()]
        early = any(
            2 * turn < result.turns and self.state.round - round_ >= 2
            for turn, round_ in out.values()
        )
        tally.add(tally.game, "out early", early)
        tally.add(tally.game, "time out", sum(waits) / len(self.state.players))
        if out:
            tally.add(tally.game, "first out", min(round_ for _, round_ in out.values()))

    def _count_scores(
        self, tally: Tally, stage: int, scores: Sequence[int], won: tuple[int, ...]
    ) -> None:
        for winning in (True, False) if won else ():
            own = [s for seat, s in enumerate(scores) if (seat in won) == winning]
            total = max(-MAX_NUMBER, min(MAX_NUMBER, sum(own)))
            tally.add(tally.scores_by_stage, (winning, stage), total / len(own))

    def _count_leaders(self, tally: Tally, result: Result) -> None:
        won, standings = result.winners, self.standings
        if not standings or result.turns < 4:
            return
        # Draws count too. They are the close games, so the rest would flatter the leader.
        won = won if len(won) < len(self.state.players) else ()
        if self.state.round > FEW_ROUNDS:
            standings = [each for each in standings if each.between_rounds] or standings
        scores = result.scores
        if won and min(scores) < max(scores):
            tally.add(tally.game, "low score won", scores[won[0]] == min(scores))
        self._count_scores(tally, 100, scores, won)
        for stage in STAGES:
            turn = result.turns * stage / 100
            near = min(standings, key=lambda each: abs(each.turn - turn))
            self._count_scores(tally, stage, near.scores, won)
            ends: dict[Extreme, int | None] = {"highest": near.highest, "lowest": near.lowest}
            for group, seat in ends.items():
                if seat is not None:
                    tally.add(tally.leaders, (group, stage), seat in won)
                    tally.add(tally.leaders_by_chance, (group, stage), len(won) / len(scores))
