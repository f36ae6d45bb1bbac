"""Numbers for one variant's actions, observations and rewards, which both adapters share."""

import zlib
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from playbench.adapters.features import Features, option_key, seat_names
from playbench.adapters.survey import Survey
from playbench.engine.errors import InputError
from playbench.engine.loading.rules import Rules
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.model.state import Result
from playbench.engine.observation.view import View

MAX_ACTIONS = MAX_FEATURES = 8_192  # with a fixed meaning
SPARE_ACTIONS = 32  # at least
SPARE_FEATURES = 64
BOUND = 1e9


class Coding:
    def __init__(self, variant: Variant) -> None:
        self.players = variant.players
        self.survey = survey = Survey(variant)
        actions = survey.completed(survey.options, MAX_ACTIONS)
        features = survey.completed(survey.features, MAX_FEATURES)
        self._actions = {key: number for number, key in enumerate(actions)}
        self._features = {key: number for number, key in enumerate(features)}
        self.action_count = len(actions) + max(SPARE_ACTIONS, 2 * survey.most_options)
        self.feature_names = [*map(survey.label, features), *["other"] * SPARE_FEATURES]

    def actions(self, question: View, seat: int) -> dict[int, int]:
        """For each legal action, the index of its option."""
        options, names = question["options"], seat_names(seat, self.players)
        if len(options) > self.action_count:
            raise InputError(
                f'"{question["prompt"]}" has {len(options):,} options, far more than random games '
                f"met, and there are only {self.action_count:,} actions. Split the question in two."
            )
        legal: dict[int, int] = {}
        strays = []
        for index, option in enumerate(options):
            action = self._actions.get(option_key(option, names))
            if action is None or legal.setdefault(action, index) != index:
                strays.append(index)
        fixed = len(self._actions)
        free = (n for n in chain(range(fixed, self.action_count), range(fixed)) if n not in legal)
        for index, action in zip(strays, free, strict=False):
            legal[action] = index
        return legal

    def observation(self, view: View) -> NDArray[np.float32]:
        numbers = np.zeros(len(self.feature_names), np.float32)
        for key, value in Features(view).numbers.items():
            place = self._features.get(key)
            if place is None:
                place = len(self._features) + zlib.crc32(ascii(key).encode()) % SPARE_FEATURES
            numbers[place] += max(-BOUND, min(BOUND, value))
        return numbers.clip(-BOUND, BOUND, out=numbers)

    def rewards(self, result: Result) -> list[float]:
        won, count = len(result.winners), self.players
        if 0 < won < count:
            return [1 / won if s in result.winners else -1 / (count - won) for s in range(count)]
        if self.survey.cooperative and result.finished:
            return [1.0 if won else -1.0] * count
        return [0.0] * count


@lru_cache(maxsize=32)
def _coding(rules: Rules, version: str, players: int, *options: tuple[str, object]) -> Coding:
    return Coding(vary(rules, version, players, dict(options)))


def coding(variant: Variant) -> Coding:
    return _coding(variant.rules, variant.version, variant.players, *variant.options.items())
