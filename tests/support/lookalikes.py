"""Pairs of worlds that one seat cannot tell apart, made without the search bot's own redeal."""

import contextlib
from random import Random

from playbench.engine.api.loop import run
from playbench.engine.model.cards import Card
from playbench.engine.model.copying import copy_state
from playbench.engine.model.events import Watcher, Watchers
from playbench.engine.model.secret import Secret
from playbench.engine.model.visibility import eye
from playbench.engine.observation import view
from playbench.engine.observation.log import Log
from playbench.engine.play.checkpoint import Moment, freeze
from playbench.engine.play.deciders import RandomBot, play_out


class Collector(RandomBot):
    """Plays at random, and keeps the moment of each real choice."""

    determinizes = True

    def __init__(self, most):
        self.most, self.found = most, []

    def choose(self, question, moment):
        if len(question.options) > 1:
            self.found.append((moment, question.seat))
        if len(self.found) >= self.most:
            question.state.finish((), "enough")
        return super().choose(question, moment)


def moments(variant, seed, count, most=60):
    """Choices spread over the start of one random game, each with its seat."""
    collector = Collector(most)
    play_out(variant.start(seed), [collector] * variant.players)
    return collector.found[:: max(1, len(collector.found) // count)][-count:]


def scramble(state, memo, viewer, generator, spare=(), told=()):
    """Exchange the faces and redraw the secrets that the viewer has not seen. True if any moved."""
    eyes, groups, changed = eye(viewer), {}, False
    for card in state.cards:
        if not card._seen & eyes and card._id not in spare:
            groups.setdefault((card._back.name, card._back.owner), []).append(card)
    for cards in groups.values():
        faces = generator.sample([type(card) for card in cards], len(cards))
        changed |= faces != [type(card) for card in cards]
        for card, face in zip(cards, faces, strict=True):
            object.__setattr__(card, "__class__", face)
    for secret in memo.values():
        if type(secret) is Secret and not secret._seen & eyes and secret._id not in told:
            value = generator.choice(secret._pool)
            changed, secret._value = changed or value != secret._value, value
    return changed


def _token(option):
    if isinstance(option, tuple):
        return tuple(map(_token, option))
    return ("card", option._id) if isinstance(option, Card) and option._pile else repr(option)


class World(Watcher):
    """A moment played up to its open question. `like` is a world whose answers it repeats."""

    def __init__(self, moment, seat, like=None, generator=None):
        self.seat, self.like, self.generator, self.script = seat, like, generator, moment.answers
        self.question, self.tokens, self.spare, self.told = None, [], set(), set()
        self.state = state = copy_state(moment.checkpoint)
        source, self.draws = (state.generator or Random(state.seed)).random, 0

        def counted():
            self.draws += 1
            return source()

        self.log, state.random, state.decider = Log(state, [seat]), counted, self
        state.watcher = Watchers(self, self.log)
        run(state)
        self.moment = Moment(moment.checkpoint, tuple(state.answers))

    def moved(self, cards, source, to):
        self.shown(cards, 0)

    def shown(self, things, audience):
        for thing in things:
            if thing._seen & eye(self.seat):
                (self.spare if isinstance(thing, Card) else self.told).add(thing._id)

    def hinted(self, secret, hint):
        self.told.add(secret._id)

    def _arrive(self, questions):
        if len(self.state.answers) >= len(self.script):
            self.question = next((q for q in freeze(questions) if q.seat == self.seat), None)
            self.state.stop()

    def _index(self, question, at):
        index, tokens = self.script[at], [_token(option) for option in question.options]
        if self.like and question.seat != self.seat:
            wanted = self.like.tokens[len(self.tokens)]
            index = tokens.index(wanted) if wanted in tokens else index % len(tokens)
            if question.kind == "secret":
                index = self.generator.randrange(len(tokens))
        self.tokens.append(tokens[index])
        return index

    def one(self, question):
        return self.each([question])[0]

    def each(self, questions):
        self._arrive(questions)
        return [self._index(q, len(self.state.answers) + n) for n, q in enumerate(questions)]

    def first(self, questions):
        self._arrive(questions)
        at = len(self.state.answers)
        which = [question.seat for question in questions].index(self.script[at])
        return which, self._index(questions[which], at + 1)

    @property
    def seen(self):
        return self.question and (view.asked(self.question), self.log.entries)

    def lookalike(self, seed):
        """Other unseen cards, secrets and dice to come, or None if none fits what was seen."""
        generator = Random(seed)
        for _ in range(5):
            memo = {}
            checkpoint = copy_state(self.moment.checkpoint, memo)
            scramble(checkpoint, memo, self.seat, generator, self.spare, self.told)
            if not self.draws:
                checkpoint.seed += 1
                checkpoint.use(Random(generator.random()))
            with contextlib.suppress(Exception):
                other = World(Moment(checkpoint, self.script), self.seat, self, generator)
                if not checkpoint.ready:  # the cards come into the game during this turn
                    scramble(other.question.state, {}, self.seat, generator)
                if other.seen == self.seen:
                    return other
        return None


def truth(state):
    return view.view(state, "all")
