"""Learns what the position after each answer is worth, by TD(lambda) in self-play."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from playbench.bots.core import ROW_WIDTH, Features, Lookahead, PositionEncoder, ValueNetwork
from playbench.bots.training.model import Arrays
from playbench.bots.training.practice import Gym, Learner
from playbench.bots.training.work import PER_FEATURE, PER_REHEARSED
from playbench.bots.value.sight import start_of
from playbench.engine.model.question import Decision

MAX_FEATURES = 40_000
TRACE = 0.7
EXPLORING = 0.1  # the share of answers that are random
OPENING = 0.25  # at most this much of a game with no luck is played at random, to vary it
RATE, LAST_RATE = 2.0, 0.1
REHEARSALS, MEMORY = 8, 20_000  # for each new position, and the positions that are kept
FIRST_ROWS, FIRST_HEADS = 0.01, 0.15


class Move(NamedTuple):
    position: Any  # that it led to, or None if it ended the game
    best: Sequence[float]  # the value to each seat of the best answer
    greedy: bool


class ValueLearner(Learner):
    looks_ahead = True

    def __init__(self, gym: Gym, seed: int) -> None:
        super().__init__(gym, seed)
        normal, seats = np.random.default_rng(seed).standard_normal, gym.variant.players
        self.rows = normal((MAX_FEATURES, ROW_WIDTH), np.float32) * FIRST_ROWS
        self.heads = normal((2, seats, ROW_WIDTH), np.float32) * FIRST_HEADS
        self.features = Features(MAX_FEATURES)
        encoder = PositionEncoder(self.features, gym.survey.copies, gym.survey.ways)
        self.network = ValueNetwork(encoder, self.rows, self.heads)
        self.look = Lookahead(self.network, gym.survey.payoffs.utilities, seats, {}, True)
        self.memory: list[tuple[Any, Sequence[float]]] = []
        self.longest = max(200, 2 * gym.survey.length)

    def arrays(self) -> Arrays:
        keys = self.features.keys()
        return {
            "value keys": keys,
            "value": self.rows[: len(keys)].copy(),
            "heads": self.heads.copy(),
        }

    def decide(self, question: Decision) -> int:
        count, found = len(question.options), []
        self.decisions += 1
        if self.decisions - self.opened > self.longest or self.spent > 1.1:
            self.state.stop()
        if self.decisions - self.opened <= self.opening:
            return self.any_of(count)
        probes, written = self.look.probes, self.features.written
        with suppress(Exception):  # the real game reports its own failures
            start = start_of(question, self.moment, self.stream, self.survey.has_chance)
            found = self.look.weigh(*start, 0) if start else []
        self.gym.work += self.survey.looking(question, self.look.probes - probes)
        self.gym.work += PER_FEATURE * (self.features.written - written)
        if len(found) != count:
            return self.any_of(count)
        best = max(range(count), key=lambda at: found[at][0] + 1e-4 * self.stream.random())
        index = self.any_of(count) if self.stream.random() < EXPLORING else best
        self.moves.append(Move(found[index][2], found[best][1], index == best))
        return index

    def practise(self) -> None:
        self.moves: list[Move] = []
        most = 0 if self.survey.has_chance else OPENING * self.survey.length
        self.opening = self.any_of(int(most) + 1)
        if not (state := self.play(self.games)):
            return
        target: Sequence[float] = self.survey.payoffs.utilities(state)
        rate, before = RATE + (LAST_RATE - RATE) * self.done, self.network.work
        for move in reversed(self.moves):
            if move.position:
                self.network.learn(move.position, target, rate)
                self.memory.append((move.position, target))
            trace = TRACE * move.greedy  # what followed a random answer tells nothing of the best
            target = [trace * a + (1 - trace) * b for a, b in zip(target, move.best, strict=True)]
        del self.memory[:-MEMORY]
        if self.memory:
            self.network.rehearse(self.memory, REHEARSALS * len(self.moves), rate, self.stream)
        self.gym.work += PER_REHEARSED * (self.network.work - before)
        state.clear_away()
