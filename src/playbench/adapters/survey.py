"""Rules declare no action space, so a fixed set of random games finds out what can come up."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from playbench.adapters.calls import Calls
from playbench.adapters.features import Features, Key, face, option_key, seat_names
from playbench.engine import inspect
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.events import Watcher
from playbench.engine.model.question import Decision, Site
from playbench.engine.model.state import Result, State
from playbench.engine.observation import view
from playbench.engine.play.deciders import RandomBot, play_out

FEWEST_GAMES, MOST_GAMES = 3, 100
DECISIONS = 4_000  # no game begins after so many
VIEW_EVERY = 7  # decisions, since a view costs far more than a question


@contextmanager
def explained(variant: Variant) -> Iterator[None]:
    """Tell a failure by its line in the rules."""
    try:
        yield
    except Exception as error:
        raise GameFailedError(Failure.of(error, variant.rules.file)) from error


class Survey(Watcher):
    def __init__(self, variant: Variant) -> None:
        self.options: Counter[Key] = Counter()
        self.features: Counter[Key] = Counter()
        self.results: list[Result] = []
        self.most_options = self._decisions = 0
        calls = Calls(variant.rules)
        self.chance, self.secrets, self.real_time = calls.chance, calls.secrets, False
        self._faces: set[tuple[str, str]] = set()
        self._plans: dict[str, view.View] = {}
        self._lines: set[Site] = set()
        for number in range(MOST_GAMES):
            if number < FEWEST_GAMES or self._decisions < DECISIONS:
                self._play(variant, derive(0, number))
        wins = {len(result.winners) for result in self.results}
        self.cooperative = variant.endings.cooperative(split=bool(wins - {0, variant.players}))

    def _play(self, variant: Variant, seed: int) -> None:
        with explained(variant):
            state = variant.start(seed)
            self.results.append(play_out(state, [RandomBot() for _ in state.players], self))
        self.chance |= state.generator is not None
        self.secrets |= bool(state.cards or state.secrets)
        self._faces.update(face(inspect.face_of(card)) for card in state.cards)
        self._look(state, seed % variant.players)

    def answered(self, question: Decision, index: int) -> None:
        names = seat_names(question.seat, len(question.state.players))
        shown = view.show_question(question)["options"]
        self.options.update(option_key(option, names) for option in shown)
        self.most_options = max(self.most_options, len(shown))
        self.chance |= question.kind == "race"
        self.secrets |= question.kind != "ask"
        self.real_time |= question.is_tick
        self._decisions += 1
        if self._decisions % VIEW_EVERY == 0 or question.site not in self._lines:
            self._lines.add(question.site)
            self._look(question.state, question.seat, question)

    def _look(self, state: State, seat: int, question: Decision | None = None) -> None:
        seen = Features(view.view(state, seat, question))
        self.features.update(seen.numbers.keys())
        self._plans |= seen.plans

    def completed(self, met: Counter[Key], limit: int) -> list[Key]:
        """The keys met, and their kin: where one card turned up, any other might."""
        keys = dict.fromkeys(key for key, _ in met.most_common(limit))
        done = set()
        for where, family, member in list(keys):
            places = self._plans[family]["places"] if family in self._plans else []
            group = (where, family, (places and places[member]["kind"]) or "")
            if family and group not in done:
                done.add(group)
                kin = (
                    self._faces
                    if family == "card"
                    else [place["id"] for place in places if place["kind"] == group[2]]
                )
                if len(keys) + len(kin) <= limit:
                    keys.update(dict.fromkeys(Key(where, family, each) for each in kin))
        return sorted(keys, key=lambda key: (*key[:2], isinstance(key.member, str), key.member))

    def label(self, key: Key) -> str:
        member = key.member[0] if key.family == "card" else key.member
        if key.family in self._plans:
            member = self._plans[key.family]["places"][member]["name"]
        return key.where if member == "" else f"{key.where}: {member}"
