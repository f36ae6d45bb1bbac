"""The search bot, on games whose best play is known."""

from collections import Counter

import pytest
from support.lookalikes import World, moments
from support.written import EXAMPLES, write

from playbench.bots import search
from playbench.bots.search import SearchBot
from playbench.engine.determinize.worlds import MAX_MISSES, Determinizer
from playbench.engine.errors import InputError
from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.engine.play.match import Match

HOLDER = "class Holder(Player):\n    hand = Hand()\n"


def game(folder, body, top=""):
    indented = "\n".join(line[4:] for line in body.strip("\n").splitlines())
    return load(write(folder, f"{top}class G(Game{'[Holder]' * bool(top)}):\n{indented}"))


def wins(variant, games, playouts=30, seat=0, bot=None):
    bot, won = bot or SearchBot(playouts), 0
    for seed in range(games):
        bots = [bot if each == seat else RandomBot() for each in range(variant.players)]
        won += seat in play_out(variant.start(seed), bots).winners
    return won


def choose(match, seat, playouts=200, seed=0):
    bot = SearchBot(playouts)
    bot.start(seed)
    question = match.questions[seat]
    return question.options[bot.choose(question, match.moment)]


def marked(*squares):
    match = Match(load("tic-tac-toe"), 0)
    cells = list(match.state.game.board)
    for turn, square in enumerate(squares):
        match.answer(turn % 2, match.questions[turn % 2].options.index(cells[square]))
    return match, cells


@pytest.mark.parametrize(
    ("squares", "good"),
    [((0, 3, 1, 4), {2}), ((0, 4, 1), {2}), ((0,), {4}), ((0, 4, 8), {1, 3, 5, 7})],
    ids=["wins", "blocks", "answers a corner", "avoids the fork"],
)
def test_tic_tac_toe(squares, good):
    match, cells = marked(*squares)
    assert cells.index(choose(match, len(squares) % 2, 1000)) in good


def test_a_reply_that_won_elsewhere_is_tried_first(tmp_path):
    """Each of twelve moves loses to one of forty replies. Blind search needs about 260 playouts."""
    body = """
        def turn(self, player):
            self.ask(player, "Move", range(12))
            rival = self.after(player)
            self.end(rival if self.ask(rival, "Reply", range(40)) == 7 else player)
    """
    match, bot = Match(game(tmp_path, body), 0), SearchBot(1000)
    for _ in range(5):
        bot.choose(match.questions[0], match.moment)
    assert bot.played / 5 < 150


def test_it_cannot_tell_a_lie_as_a_peeker_would():
    """Against random claims a call is right half the time. A peeker would always be right."""
    variant, right, calls = load(EXAMPLES / "bluff.py"), 0, 0
    for seed in range(80):
        match = Match(variant, seed, [0, seed % 2])
        lying = match.state.game.claimed.top.name != ["red", "black"][seed % 2]
        right += (choose(match, 1, 10) == "call") == lying
        calls += 1
    assert 0.3 < right / calls < 0.7


def test_real_games_that_look_the_same_get_the_same_worlds():
    """Here nothing is scrambled: the games come from different seeds and hidden answers."""
    variant, by_sight = load(EXAMPLES / "bluff.py"), {}
    for seed in range(40):
        match = Match(variant, seed)
        match.extend([seed % len(match.questions[0].options), 0])
        made = tuple(choose(match, 1, 4, bot_seed) for bot_seed in range(4))
        by_sight.setdefault(repr(match.view(1)), []).append(made)
    assert max(map(len, by_sight.values())) > 3
    assert all(len(set(made)) == 1 for made in by_sight.values())


HIDDEN_COINS = {
    "a die to come": "coin = None",
    "a secret": "coin = self.secret([1, 2]).value",
    "a number that is not logged": "coin = 1 + (self.uniform() < 0.5)",
    "a secret answer": "coin = self.ask_secretly(rival, 'Hide', [1, 2]).value",
    "a hidden value": "coin = self.hide(self.deck.top.value, among=[1, 2]).value",
    "the top card": "coin = self.deck.top.value",
    "a shuffle in this turn": "self.reveal(self.deck); self.deck.shuffle(); "
    "coin = self.deck.top.value",
    "a card laid from a known hand": "self.deck.deal(rival.hand, 2); self.reveal(rival.hand); "
    "card = self.ask(rival, 'Lay', rival.hand); card.move_to(self.deck); coin = card.value",
}
GUESS = """
        deck = Deck()
        def setup(self):
            self.deck.add(Card(str(n), value=n) for n in (1, 2))
            self.deck.shuffle()
        def turn(self, player):
            rival = self.after(player)
            {}
            guess = self.ask(player, "Which?", [1, 2])
            self.end(player if guess == (coin or self.roll(2)) else rival)
"""


@pytest.mark.parametrize("way", HIDDEN_COINS)
def test_it_cannot_guess_what_it_has_not_seen(tmp_path, way):
    bot = SearchBot(6)
    assert 15 <= wins(game(tmp_path, GUESS.format(HIDDEN_COINS[way]), HOLDER), 60, bot=bot) <= 45
    assert bot.fallbacks == 0


@pytest.mark.parametrize(
    "told",
    [
        "coin = self.roll(2)",
        "self.coin = coin = 1 + (self.uniform() < 0.5); self.angle = self.uniform()",
        "coin = self.secret([1, 2], seen_by=player).value",
        "coin = self.secret(range(1, 7)).hint(lambda n: 1 + n % 2)",
        "self.reveal(self.deck.top, to=player); coin = self.deck.top.value",
        "self.deck.shuffle(); self.deck.draw(player.hand); coin = self.deck.top.value",
        "coin = self.deck.top.value; self.announce('It is', coin)",
        "self.deck.deal(rival.hand, 2); card = self.ask(rival, 'Show', rival.hand); "
        "self.reveal(card); coin = card.value",
    ],
)
def test_it_uses_what_it_has_seen(tmp_path, told):
    assert wins(game(tmp_path, GUESS.format(told), HOLDER), 12, playouts=6) == 12


def test_it_cannot_find_a_known_card_in_a_blind_pick(tmp_path):
    body = GUESS.format("pass").partition("            pass")[0]
    body += """
            self.deck.deal(rival.hand, 2)
            self.reveal(rival.hand)
            self.end(player if self.ask(player, "Pick", rival.hand).value == 1 else rival)
    """
    assert 15 <= wins(game(tmp_path, body, HOLDER), 60, playouts=6) <= 45


def test_it_cannot_see_a_sealed_answer_but_finds_a_dominant_one(tmp_path):
    body = """
        def turn(self, player):
            bids = self.ask_all("Bid", {{p: [1, 2, 3] for p in self.players}})
            a, b = bids.values()
            self.end(self.players[{}])
    """
    assert 8 <= wins(game(tmp_path, body.format("a == b")), 60, 9, seat=1) <= 32
    assert wins(game(tmp_path, body.format("b >= a")), 10, 60, seat=1) == 10


def test_it_answers_a_race_well(tmp_path):
    body = """
        def turn(self, player):
            first, answer = self.race("Snap?", {p: ["slap", "miss"] for p in self.players})
            again = self.ask(player, "Sure?", [False, True])
            self.end(*([first] if answer == "slap" and again else []))
    """
    variant = game(tmp_path, body)
    results = [play_out(variant.start(seed), [SearchBot(40), SearchBot(40)]) for seed in range(12)]
    assert sum(result.winners == (0,) for result in results) >= 3
    assert choose(Match(variant, 0), 0) == "slap"


def test_it_helps_its_team_at_a_big_table(tmp_path):
    body = """
        seats = 8
        def setup(self):
            for player in self.players:
                player.team = "abc"[player.seat % 3]
        def turn(self, player):
            team = self.ask(player, "Crown", self.others(player)).team
            self.end(*[p for p in self.players if p.team == team])
    """
    assert wins(game(tmp_path, body), 5) == 5


def test_it_plays_alone_for_score(tmp_path):
    body = """
        seats = 1
        def turn(self, player):
            player.score += self.ask(player, "Take", [1, 5, 2])
            if self.round == 4:
                self.end(player)
    """
    assert play_out(game(tmp_path, body).start(0), [SearchBot(100)]).scores == (20,)


def test_it_finds_good_options_among_seven_hundred(tmp_path):
    body = """
        def turn(self, player):
            x, y = self.ask(player, "Aim", [(x, y) for x in range(35) for y in range(20)])
            self.end(player if self.roll(53) <= x + y else self.after(player))
    """
    match = Match(game(tmp_path, body), 0)
    aims = [sum(choose(match, 0, 100, seed)) for seed in range(10)]
    assert sum(aims) / 10 > 35  # a random option averages 26.5, with a spread of 3.7 for ten


def test_it_follows_progress_in_a_game_too_long_to_play_out(tmp_path):
    body = """
        max_turns = 10**6
        def setup(self):
            self.miles = [0, 0]
        def turn(self, player):
            self.miles[player.seat] += self.ask(player, "Go", [-1, 0, 1])
        def progress(self, player):
            return self.miles[player.seat]
    """
    match = Match(game(tmp_path, body), 0)
    assert Counter(choose(match, 0, 30, seed) for seed in range(5)) == {1: 5}


def test_it_falls_back_when_no_world_fits(tmp_path):
    body = """
        def turn(self, player):
            self.announce(self.secret(range(50_000)).value)
            self.ask(player, "Well?", [1, 2])
            self.end()
    """
    variant, bot = game(tmp_path, body.replace("50_000", "5_000")), SearchBot()
    play_out(variant.start(0), [bot, RandomBot()])
    assert (bot.searches, bot.fallbacks, bot.played) == (1, 1, 0)
    world = World(*moments(variant, 0, 1)[0])
    imagination = Determinizer(world.question, world.moment, 0)
    assert (imagination.possible(), imagination.tried) == (False, MAX_MISSES)


def test_rules_that_break_in_a_playout_do_not_break_it(tmp_path):
    body = """
        def turn(self, player):
            1 / self.ask(player, "Divide by", [0, 1])
            self.end(player)
    """
    assert wins(game(tmp_path, body), 4) == 4


def test_it_keeps_to_its_time_limit(monkeypatch):
    ticks = iter(range(10**9))
    monkeypatch.setattr(search.bot.time, "monotonic", lambda: next(ticks) / 1000)
    match, bot = Match(load("tic-tac-toe"), 0), SearchBot(None, seconds=0.5)
    assert bot.choose(match.questions[0], match.moment) in range(9)
    assert 20 < bot.played < 500
    assert next(ticks) < 520


@pytest.mark.parametrize("limits", [(None, None), (0, None), (10**9, None), (5, 0), (5, 1e999)])
def test_a_bad_limit_is_refused(limits):
    with pytest.raises(InputError):
        SearchBot(*limits)


def test_a_rare_endless_playout_in_a_brief_game_is_run_out_only_once(tmp_path, monkeypatch):
    body = """
        stuck = False
        max_turns = 5_000
        def turn(self, player):
            self.ask(player, "Move", range(2))
            self.stuck = self.stuck or self.roll(40) == 1
            if self.round == 2 and not self.stuck:
                self.end(self.pick(self.players))
    """
    turns, visit = [], Determinizer.visit

    def counted(*given):
        turns.append((state := visit(*given)).turn)
        return state

    monkeypatch.setattr(Determinizer, "visit", counted)
    choose(Match(game(tmp_path, body), 0), 0, 300)
    assert turns.count(5_000) == 1 < turns.count(400) + turns.count(401)
