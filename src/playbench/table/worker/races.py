"""Lets a move in a race stand when somebody else's unrelated move got in just before it."""

from collections import deque
from dataclasses import dataclass

from playbench.engine.model.question import Decision, Site
from playbench.engine.model.visibility import eye
from playbench.engine.observation.view import show_option
from playbench.engine.play.match import Match


def _placeless(shown: object) -> object:
    if isinstance(shown, list):
        return [_placeless(each) for each in shown]
    if isinstance(shown, dict) and "back" not in shown:  # a face-down card has only its place
        return {key: value for key, value in shown.items() if key != "at"}
    return shown


def _options(question: Decision) -> list[object]:
    eyes, options = eye(question.seat), question.options
    return [_placeless(show_option(option, eyes, options)) for option in options]


@dataclass(frozen=True)
class _Race:
    number: int
    site: tuple[Site, str]
    options: dict[int, list[object]]
    winner: int
    move: object


class Races:
    """The last few races, if nothing else has been asked since."""

    def __init__(self) -> None:
        self._run: deque[_Race] = deque(maxlen=6)

    def note(self, match: Match, seat: int, index: int) -> None:
        """Call just before an answer is given."""
        question = match.questions[seat]
        if question.kind != "race":
            self._run.clear()
            return
        options = {each: _options(asked) for each, asked in match.questions.items()}
        site = (question.site, question.prompt)
        self._run.append(_Race(len(match.answers), site, options, seat, options[seat][index]))

    def carry_over(self, match: Match, seat: int, number: int, index: int) -> int | None:
        """Where an option of the earlier race `number` is now, unless it has been beaten."""
        question = match.questions.get(seat)
        since = [race for race in self._run if race.number >= number]
        if not question or question.kind != "race" or not since or since[0].number != number:
            return None
        mine, now = since[0].options.get(seat, []), _options(question)
        for race in since:
            # A move that this seat could have made too is one that they were racing for.
            beaten = race.winner == seat or race.move in race.options.get(seat, [])
            if beaten or race.site != (question.site, question.prompt):
                return None
        return now.index(mine[index]) if 0 <= index < len(mine) and mine[index] in now else None
