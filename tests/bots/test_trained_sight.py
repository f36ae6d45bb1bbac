"""The trained bot reads the game directly. These tests show that its seat's view would do."""

import contextlib
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.written import EXAMPLES, card_game

from playbench import Card, Deck, Grid, Hand, Pile, Player, Secret
from playbench.bots.trained.budget import card_list
from playbench.bots.trained.glance import Glance
from playbench.bots.trained.reader import Reader
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.model.boards import PLANS, Board
from playbench.engine.model.cards import Label
from playbench.engine.model.secret import make_secret
from playbench.engine.model.visibility import EVERYONE, REFEREE
from playbench.engine.observation import view
from playbench.engine.play.deciders import RandomBot, play_out

BAZAAR = Path(__file__).parents[1] / "fixtures" / "tables" / "bazaar.py"
PILES = {"pile": Pile, "deck": Deck, "hand": Hand}


class Rebuilt:
    """A game made from nothing but a view that has been through JSON."""

    def __init__(self, seen):
        self.piles, self.secrets, self.watcher = {}, 0, None
        self.players = [Player() for _ in seen["players"]]
        for player, told in zip(self.players, seen["players"], strict=True):
            player.seat, player.name, player.score = told["seat"], told["name"], told["score"]
        for player, told in zip(self.players, seen["players"], strict=True):
            vars(player).update(self.value(told["has"], named=True))
        self.game = SimpleNamespace(**self.value(seen["game"], named=True))
        self.variant = SimpleNamespace(not_shown=frozenset())
        self.round, self.whose, self.direction = seen["round"], seen["current"], seen["direction"]
        self.out = [told["seat"] for told in seen["players"] if told["out"]]
        self.skips = [told["seat"] for told in seen["players"] if told["skips"]]
        asked = seen["question"]
        self.question = SimpleNamespace(
            _state=self,
            _seat=seen["seat"],
            _line=asked["line"],
            _kind=asked["kind"],
            _seconds=asked["seconds"],
            prompt=asked["prompt"],
            terms=self.value(asked["about"]),
            options=self.value(asked["options"]),
            picked=self.value(asked["picked"]),
        )

    def adopt(self):
        pass

    def value(self, told, named=False):
        if named:
            return {name: self.value(each) for name, each in told.items()}
        if isinstance(told, list):
            return tuple(map(self.value, told))
        return getattr(self, f"_{told['type']}")(told) if isinstance(told, dict) else told

    def _card(self, told):
        card = Card(told["name"], **told["fields"]) if "name" in told else Card("unseen")
        card._seen = EVERYONE if "name" in told else REFEREE
        card._back = Label(told.get("back"), told.get("back_owner"))
        where = told.get("pile", {"name": "nowhere", "owner": None})
        card._pile = self.piles.get((where["name"], where["owner"])) or Pile()
        card._pile._label = Label(**where)
        return card

    def _pile(self, told):
        pile = self.piles[told["name"], told["owner"]] = PILES[told["kind"]]()
        pile._label, pile._told = Label(told["name"], told["owner"]), True
        pile._open = EVERYONE if told["open"] else REFEREE
        pile._cards = list(self.value(told["cards"]))
        return pile

    def _player(self, told):
        return self.players[told["seat"]]

    def _plan(self, key):
        return next(plan for plan in PLANS.values() if plan.shown["key"] == key)

    def _place(self, told):
        return self._plan(told["plan"]).places[told["id"]]

    def _board(self, told):
        board = object.__new__(Grid if told["plan"]["kind"] == "grid" else Board)
        Board.__init__(board, self._plan(told["plan"]["key"]))
        for number, mark in told["marks"]:
            board._marks[number] = self.value(mark)
        return board

    def _secret(self, told):
        seen = EVERYONE if "value" in told else REFEREE
        return make_secret(self, self.value(told.get("value")), [], seen)

    def _map(self, told):
        return {self.value(key): self.value(each) for key, each in told["items"]}

    def _object(self, told):
        return SimpleNamespace(**self.value(told["fields"], named=True))


class Spelling:
    """Reads questions as their features' names."""

    def __init__(self, copies):
        self.meanings = []
        self.reader = Reader(self.mint, copies)

    def mint(self, features):
        self.meanings.append(list(features))
        return len(self.meanings) - 1

    def spell(self, tokens):
        return sorted(feature for token in tokens for feature in self.meanings[token])

    def read(self, question):
        reading = self.reader.read(question, question.options)
        kinds = [self.spell(kind) for kind in reading.kinds]
        return self.spell(reading.table), [kinds[kind] for kind in reading.kind_of]


class Enough(BaseException):
    pass


class Comparer(RandomBot):
    def __init__(self, copies):
        self.real, self.rebuilt = Spelling(copies), Spelling(copies)
        self.asked, self.pairs = 0, []

    def choose(self, question, moment):
        self.asked += 1
        if self.asked < 8 or self.asked % 7 == 0:
            seen = json.loads(json.dumps(view.asked(question)))
            self.pairs.append((self.real.read(question), self.rebuilt.read(Rebuilt(seen).question)))
        if self.asked % 70 == 0:
            raise Enough
        return super().choose(question, moment)


def readings(game, players=None):
    variant = load(game, players=players)
    comparer = Comparer(card_list(variant, 99))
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


def test_a_reader_that_peeked_would_be_caught(monkeypatch, tmp_path):
    turn = "self.held = self.secret([1, 2])\nself.ask(player, 'Which?', [1, 2])"
    monkeypatch.setattr(Glance, "sees", lambda self, thing: isinstance(thing, Secret))
    assert any(real != rebuilt for real, rebuilt in readings(card_game(tmp_path, turn)))
