"""The trained bot reads the game directly. A copy with the unseen rubbed out reads the same."""

import contextlib
from pathlib import Path

import pytest
from support.written import EXAMPLES, card_game

from playbench.bots.core import Encoder, Features
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.observation.masking import masked
from playbench.engine.play.checkpoint import copy_question
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.engine.play.match import Match

BAZAAR = Path(__file__).parents[1] / "fixtures" / "tables" / "bazaar.py"


class Enough(BaseException):
    pass


class Comparer(RandomBot):
    def __init__(self, copies, shift):
        self.read = Encoder(Features(100_000), copies, {"north": 0, "east": 1}).describe
        self.asked, self.pairs, self.shift = 0, [], shift

    def choose(self, question, moment):
        self.asked += 1
        if self.asked < 8 or self.asked % 7 == 0:
            memo, state = {}, question.state
            masked(state, (question.seat + self.shift) % len(state.players), memo)
            self.pairs.append((self.read(question), self.read(copy_question(question, memo))))
        if self.asked % 70 == 0:
            raise Enough
        return super().choose(question, moment)


def readings(game, players=None, shift=0):
    variant = load(game, players=players)
    copies = {card.name: 1 + at % 2 for at, card in enumerate(Match(variant, 99).state.cards)}
    comparer = Comparer(copies, shift)
    for seed in range(10):
        with contextlib.suppress(Enough):
            play_out(variant.start(seed), [comparer] * variant.players)
        if comparer.asked >= 70:
            break
    return comparer.pairs


@pytest.mark.parametrize(
    "game", [*library(), EXAMPLES / "bluff.py", BAZAAR], ids=lambda g: Path(g).stem
)
def test_the_view_alone_gives_the_same_features(game):
    seats = load(game).rules.seats
    for players in {seats[0], seats[-1]}:
        for real, rebuilt in readings(game, players):
            assert real == rebuilt


@pytest.mark.parametrize(
    "turn",
    [
        "self.held = {'top': [self.deck.top], self.deck[0]: 1}",
        "self.held = {self.deck.top, self.deck[0], self.players[0].hand.top}",
        "self.held = self.hide(self.deck.top, self.players[0], among=list(self.deck))",
        "player.team = self.secret(['spy', 'agent'], player)",
        "player.team = player.hand.top",
        "self.reveal(self.after(player).hand[1], to=player)",
        "self.offer(player, self.after(player), player.hand, 'for', self.after(player).hand.top)",
    ],
)
def test_hidden_things_in_odd_places_stay_hidden(tmp_path, turn):
    setup = "self.deck.shuffle()\nfor each in self.players: self.deck.deal(each.hand, 2)"
    ask = "self.choose(player, 'Which?', [*self.after(player).hand, *self.deck, *player.hand], 2)"
    pairs = readings(card_game(tmp_path, f"{turn}\n{ask}", setup, seats=3))
    assert len(pairs) > 10
    assert all(real == rebuilt for real, rebuilt in pairs)


def test_the_comparison_notices_a_missing_secret(tmp_path):
    turn = "self.held = self.secret([1, 2], player)\nself.ask(player, 'Which?', [1, 2])"
    assert any(real != other for real, other in readings(card_game(tmp_path, turn), shift=1))


@pytest.mark.parametrize(("asking", "shows"), [("ask", True), ("ask_secretly", False)])
def test_another_seats_answer_is_read_only_if_it_was_public(tmp_path, asking, shows):
    turn = f"self.{asking}(player, 'A?', ['x', 'y'])\nself.ask(self.after(player), 'B?', [1, 2])"
    variant, read = load(card_game(tmp_path, turn)), Encoder(Features(1_000), {}, {}).describe
    one, other = (read(Match(variant, 0, [answer]).questions[1]) for answer in (0, 1))
    assert (one != other) == shows


def test_two_places_on_an_open_table_read_alike_if_they_are_as_far_apart(tmp_path):
    turn = """
        start = self.board.at("S3W2")
        ends = self.board.within(start, 3)[1:]
        self.ask(player, "Which way?", [(start, end) for end in ends])
    """
    match = Match(load(card_game(tmp_path, turn, attributes="board = Hexes()")), 0)
    _, options = Encoder(Features(10_000), {}, {}).describe(match.questions[0])
    rings = options[:6], options[6:18], options[18:]
    shared = [set.intersection(*({*each.items()} for each in ring)) for ring in rings]
    assert all(shared[a] - shared[b] for a in range(3) for b in range(3) if a != b)
