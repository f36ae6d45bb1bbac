import pickle

import pytest
from support.written import EXAMPLES, write

from playbench.bots.lineup import bot_names, line_up
from playbench.bots.search import SearchBot
from playbench.engine.errors import InputError
from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import RandomBot, play_out, play_random

PIG = EXAMPLES / "pig.py"
GREEDY = """
class Greedy(Game):
    def turn(self, player):
        player.score = self.ask(player, "How many?", range(50))
        if player.seat:
            self.end(*self.leaders())
    @strategy
    def take_all(self, player, question):
        return 49
"""


def test_one_name_fills_every_seat():
    variant = load(PIG, players=3)
    lineup = line_up(variant, ["random"])
    assert lineup.names == ("random",) * 3
    assert play_out(variant.start(4), lineup.bots()) == play_random(variant, 4)


def test_names_go_by_seat_and_bots_are_fresh():
    lineup = line_up(load(PIG), [" search:007", "random "])
    assert lineup.names == ("search:7", "random")
    assert [type(bot) for bot in lineup.bots()] == [SearchBot, RandomBot]
    assert lineup.bots()[0] is not lineup.bots()[0]


@pytest.mark.parametrize("name", ["take-all", "take_all"])
def test_a_strategy_is_a_bot(tmp_path, name):
    variant = load(write(tmp_path, GREEDY))
    assert bot_names(variant) == ["random", "trained", "search", "take-all"]
    assert play_out(variant.start(0), line_up(variant, [name]).bots()).scores == (49, 49)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["traind"], "Did you mean 'trained'"),
        (["random:3"], "no bot for pig called 'random:3'"),
        ([""], "Choose from: random, trained, search"),
        (["search:0"], "from 1 to 1,000,000 playouts"),
        (["search:"], "from 1 to 1,000,000 playouts"),
        (["search:²"], "from 1 to 1,000,000 playouts"),
        (["search:" + "9" * 5000], "from 1 to 1,000,000 playouts"),
        (["trained"] * 3, "3 bots cannot fill 2 seats"),
        ([], "0 bots cannot fill 2 seats"),
    ],
)
def test_bad_names_are_refused(names, message):
    with pytest.raises(InputError, match=message):
        line_up(load(PIG), names)


@pytest.mark.parametrize("training", [0, -5, 10**12])
def test_a_silly_budget_is_refused(training):
    with pytest.raises(InputError, match="Training takes from 1 to"):
        line_up(load(PIG), ["trained"], training=training)


def test_a_pickled_lineup_carries_its_training(monkeypatch, tmp_path):
    variant = load(PIG)
    lineup = line_up(variant, ["trained", "random"], training=900)
    games = [play_out(variant.start(seed), lineup.bots()) for seed in range(5)]
    monkeypatch.setenv("PLAYBENCH_CACHE", str(tmp_path))
    sent = pickle.loads(pickle.dumps(lineup))
    # In the other order, since what a bot has met before must not matter.
    assert [play_out(variant.start(seed), sent.bots()) for seed in range(4, -1, -1)] == games[::-1]
    assert not list(tmp_path.iterdir())
