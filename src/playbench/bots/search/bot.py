"""Information-set Monte Carlo tree search, for any game.

Each playout runs in a world that the seat cannot tell from the real one. The nth try of every
option uses the same world and dice, so options are compared on equal luck. Lines of play with
no chance and nothing hidden are solved as they are met.
"""

import math
import time
from random import Random

from playbench.bots.search.tree import AS_IS, Node, Root, Step, Wins, key_of, keys_of, prove, select
from playbench.bots.search.utility import Scales
from playbench.engine.determinize.worlds import Determinizer
from playbench.engine.errors import InputError
from playbench.engine.inspect import standings
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.engine.model.state import Result, State
from playbench.engine.model.visibility import eye
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.deciders import Bot, streams

MAX_PLAYOUTS = 10_000_000
BOLDNESS = 0.8  # UCB1's constant, for values that span 0 to 1
TRIALS = 4  # playouts that first find out how long the game is, and how far scores range
FAR = 400  # turns, and
FAR_QUESTIONS = 1_500  # questions, after which any playout is cut
NEAR = 60  # turns, after which a playout is cut if the game has `progress`
BRIEF = 12  # turns
ROUNDS = 6  # the length of a playout in a game that is too long to play out
WON = 0.8  # a value that only a win without sharing reaches
WIDE = 200  # options, beyond which a later question is left to random play


class SearchBot(Bot):
    """Stops at `playouts` or after `seconds`, whichever is first. Only the first is repeatable."""

    determinizes = True

    def __init__(self, playouts: int | None = 100, seconds: float | None = None) -> None:
        if playouts is None and seconds is None:
            raise InputError("The search bot needs a number of playouts or a time limit.")
        if playouts is not None and not 1 <= playouts <= MAX_PLAYOUTS:
            raise InputError(f"The search bot takes 1 to {MAX_PLAYOUTS:,} playouts: {playouts}.")
        if seconds is not None and not 0 < seconds < math.inf:
            raise InputError(f"The search bot's time limit must be above zero, not {seconds}.")
        self.playouts, self.seconds = playouts, seconds
        self.searches = 0
        self.fallbacks = 0  # searches that found no world to play in, and chose at random
        self.played = 0  # playouts in all
        self.start(0)

    def start(self, seed: int) -> None:
        self._seed, self._asked = seed, 0

    def choose(self, question: Decision, moment: Moment | None) -> int:
        if len(question.options) == 1:
            return 0
        self._asked += 1
        self.searches += 1
        seed = derive(self._seed, self._asked)
        deadline = None if self.seconds is None else time.monotonic() + self.seconds
        if moment is not None:
            search = _Search(question, Determinizer(question, moment, seed), deadline)
            choice = search.run(self.playouts or MAX_PLAYOUTS)
            self.played += search.root.playouts
            if choice is not None:
                return choice
        self.fallbacks += 1
        return derive(seed, 0) * len(question.options) >> 64


class _Search:
    """One decision. It is also the decider in its playouts, until they leave the tree."""

    def __init__(self, question: Decision, imagination: Determinizer, deadline: float | None):
        self.imagination, self.deadline = imagination, deadline
        self.seat, state = question.seat, question.state
        self.count, self.turn = len(state.players), state.turn
        self.generator = Random(imagination.seed)
        self.root = Root(question.options, self.seat, self.generator)
        # Where answers can be hidden, each seat has its own tree, of what it would have seen.
        self.eyes = [eye(seat) for seat in range(self.count if imagination.hides else 1)]
        self.trees = [Node() for _ in self.eyes]
        self.last_turn = self.turn + (NEAR if state.variant.rules.has_progress else FAR)
        self.brief = False  # whether playouts end so soon that they need no watching
        self.low, self.high, self.boldness = math.inf, -math.inf, BOLDNESS
        self.weighed: dict[Result | None, list[float]] = {}  # where the result is all that counts
        self.streams: dict[int, list[int]] = {}
        self.wins: list[Wins] = [{} for _ in state.players]

    def in_time(self) -> bool:
        return self.deadline is None or time.monotonic() < self.deadline

    def run(self, playouts: int) -> int | None:
        if not self.imagination.possible(self.in_time):
            return None
        scales, root = self._try_out(), self.root
        timed = self.deadline is not None
        while scales and root.playouts < playouts and not root.settled:
            if timed and root.playouts and not self.in_time():
                break
            index, tries = root.pick(self.boldness)
            state = self._playout(tries, index, tries > 0)
            if timed and state is not None and not self.in_time() and root.playouts > 1:
                if not tries:
                    del root.tried[index]
                break  # the clock may have cut it short, so it is no fair trial
            self._learn(index, state, scales)
            if state is not None:
                state.clear_away()
        return root.best() if root.tried else None

    def _learn(self, index: int, state: State | None, scales: Scales) -> None:
        result = state.result if state else None
        values = self.known or self.weighed.get(result) or self._weigh(scales, state)
        self.root.learn(index, values[self.seat])
        for seat, _, tally, _, _ in self.path:
            tally.add(values[seat])
        if self.certain and state and result and result.finished:
            no_luck = state.generator is None and self.quick in (None, self.streams.get(self.world))
            won = math.inf if scales.together else WON  # together, a higher score may be possible
            if no_luck and (proof := prove(self.path, values, won, self.wins)):
                self.root.settle(index, proof, won)

    def _try_out(self) -> Scales | None:
        """Settle how far to look, and how to weigh what is found there."""
        trials = self._trials()
        cut = [state for state in trials if not (state.result and state.result.finished)]
        self.brief = not (self.deadline or cut) and all(s.turn < self.turn + BRIEF for s in trials)
        try:
            if 2 * len(cut) > len(trials) and len({tuple(standings(s)) for s in cut}) > 1:
                far, self.last_turn = self.last_turn, self.turn + ROUNDS * max(self.count, 2)
                near = self._trials()
                if len({tuple(standings(state)) for state in near}) > 1:
                    trials = near
                else:  # nothing happens that soon
                    self.last_turn = far
            return Scales(trials, self.turn) if trials else None
        except Exception:  # `progress` failed in an imagined world
            return None

    def _trials(self) -> list[State]:
        trials: list[State] = []
        options = self.root.untried
        for number in range(4 * TRIALS):
            if len(trials) == TRIALS or (trials and not self.in_time()):
                break
            if state := self._playout(number, options[number % len(options)], grow=False):
                trials.append(state)
        return trials

    def _weigh(self, scales: Scales, state: State | None) -> list[float]:
        result = state.result if state else None
        try:
            values = scales.weigh(state) if state else None
        except Exception:
            values = None
        if values is None:  # the rules broke, which is nobody's win
            return [scales.nobody] * self.count
        if result and result.finished and not (scales.tiebreak or scales.teams):
            self.weighed[result] = values
        mine = values[self.seat]
        if not self.low <= mine <= self.high:
            self.low, self.high = min(self.low, mine), max(self.high, mine)
            self.boldness = BOLDNESS * (self.high - self.low or 1)
        return values

    def _playout(self, world: int, first: int, grow: bool) -> State | None:
        self.world, self.growing = world, grow
        self.opening: int | None = first
        self.nodes = self.trees
        self.path: list[Step] = []
        self.known: list[float] | None = None  # the proof that the playout ran into
        self.quick: list[int] | None = None  # what answers at random, once it has left the tree
        self.certain = not self.imagination.hides
        self.questions = 0
        try:
            between = None if self.brief else self._between
            state = self.imagination.visit(world, self, between)
        except Exception:  # the real game reports its own failures
            return None
        if state.turn > self.last_turn:
            self.brief = False
        return state if self.opening is None else None

    def _between(self, state: State) -> None:
        if self.opening is None:
            self.questions += state.asked
            far = state.turn >= self.last_turn or self.questions > FAR_QUESTIONS
            if far or (self.deadline and not self.in_time()):
                state.stop()

    def _select(self, question: Decision) -> int:
        seat, options = question.seat, question.options
        if self.opening is not None and seat == self.seat:
            index, self.opening = self.opening, None
            return index
        if len(options) == 1:
            return 0
        if len(options) > WIDE:
            self.growing = self.certain = False
            return int(self.generator.random() * len(options))
        tallies = self.nodes[seat % len(self.nodes)].tallies[seat, question.site]
        keys = options if AS_IS.issuperset(map(type, options)) else keys_of(options, seat)
        index = select(tallies, keys, self.wins[seat], self.boldness, self.generator)
        key = keys[index]
        tally = tallies[key]
        self.path.append((seat, key, tally, tallies, len(keys)))
        if tally.proof and self.certain and question.state.generator is None:
            self.known = tally.proof
            question.state.stop()
        if not tally.visits:
            self.growing = False
        return index

    def _step(self, question: Decision, index: int) -> None:
        if not self.growing:
            if self.world not in self.streams:
                seed = derive(self.imagination.seed, self.world)
                self.streams[self.world] = streams(seed, self.count)
            question.state.quick = self.quick = self.streams[self.world].copy()
            return
        seat, option, secret = question.seat, question.options[index], question.kind == "secret"
        if len(self.nodes) == 1 and not secret:
            key = option if type(option) in AS_IS else key_of(option, self.eyes[0])
            self.nodes = [self.nodes[0].next[seat, key]]
            return
        own = eye(seat)
        self.nodes = [
            node.next[seat if secret and eyes != own else (seat, key_of(option, eyes))]
            for node, eyes in zip(self.nodes, self.eyes, strict=True)
        ]

    def one(self, question: Decision) -> int:
        index = self._select(question)
        self._step(question, index)
        return index

    def each(self, questions: list[Decision]) -> list[int]:
        self.certain = False
        # All choose before any tree moves on, so none can react to another's sealed answer.
        indexes = [self._select(question) for question in questions]
        for question, index in zip(questions, indexes, strict=True):
            self._step(question, index)
        return indexes

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        self.certain = False
        if self.opening is None:
            which = int(self.generator.random() * len(questions))
        else:  # the choice matters only if this seat is the quickest
            which = [question.seat for question in questions].index(self.seat)
        return which, self.one(questions[which])
