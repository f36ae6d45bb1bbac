import random
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support.cli import run

from playbench.adapters.pettingzoo import env
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import GameFailedError
from playbench.engine.loading.files import library

KUHN = Path(__file__).with_name("kuhn.py")


def take(table, *answers):
    for answer in answers:
        actions = table.infos[table.agent_selection]["actions"]
        table.step(next(action for action, text in actions.items() if text == answer))


def started(game, seed=0, **settings):
    table = env(game, **settings)
    table.reset(seed=seed)
    return table


def written(folder, turn, declared="pass"):
    (folder / "rules.py").write_text(
        f"from playbench import *\nclass G(Game):\n  {declared}\n"
        f"  def turn(self, player):\n    {turn}\n",
        "utf-8",
    )
    return folder


def sight(table, agent):
    numbers = table.observe(agent)["observation"]
    return {name: n for name, n in zip(table.feature_names, numbers, strict=True) if n}


# Its advice against dicts and empty masks has exceptions only for PettingZoo's own games.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", library())
def test_pettingzoos_own_tests(game):
    table = env(game)
    for agent in table.possible_agents:
        table.action_space(agent).seed(0)
    api_test(table, num_cycles=60)
    seed_test(lambda: env(game), num_cycles=15)


def test_an_action_keeps_its_meaning_and_a_win_is_rewarded():
    table = started("tic-tac-toe", render_mode="ansi")
    for square in (0, 3, 1, 4):
        table.step(square)
    assert list(np.flatnonzero(table.observe("player_0")["action_mask"])) == [2, 5, 6, 7, 8]
    assert not table.observe("player_1")["action_mask"].any()
    for illegal in (0, 999, -1, None):
        with pytest.raises(InputError, match="cannot take"):
            table.step(illegal)
    table.step(2)
    assert table.rewards == {"player_0": 1, "player_1": -1}
    assert all(table.terminations.values())
    assert "Seat 1 wins" in table.render()


def test_an_observation_shows_my_card_and_not_my_rivals():
    seen = {}
    for seed in range(40):
        table = started(KUHN, seed)
        mine, theirs = (player.hand.top.name for player in table.unwrapped._match.state.players)
        assert sight(table, "player_0")[f"+0.hand: {mine}"] == 1
        seen[mine, theirs] = table.observe("player_0")["observation"].tobytes()
    assert (len(seen), len(set(seen.values()))) == (6, 3)


def test_a_sealed_bid_is_not_observed():
    def after(bid):
        table = started("goofspiel")
        table.step(bid)
        return sight(table, "player_1"), table.infos["player_1"]

    assert after(0) == after(12)


def test_a_seed_names_the_same_games_as_on_the_command_line():
    table = started("roley-poley", seed=5, render_mode="ansi")
    table.reset()
    take(table, "continue")
    told = run("replay", "roley-poley", "--seed", 5, "--game", 1).out
    rolls = [line for line in table.render().splitlines() if " rolls " in line]
    assert rolls == [line.strip() for line in told.splitlines() if " rolls " in line] != []


def test_a_turn_limit_truncates(tmp_path):
    table = started(written(tmp_path, "self.ask(player, 'Go?', ['go'])", "max_turns = 2"))
    take(table, "go", "go")
    assert table.last()[1:4] == (0, False, True)


def test_a_cooperative_game_rewards_everyone(tmp_path):
    turn = "self.end(*self.players * self.ask(player, 'Win?', [True, False]))"
    for answer, reward in (("yes", 1), ("no", -1)):
        table = started(written(tmp_path, turn))
        take(table, answer)
        assert table.rewards == {"player_0": reward, "player_1": reward}


def test_options_that_were_never_met_can_be_taken(tmp_path):
    turn = "player.score = self.ask(player, 'Take?', [self.roll(10**9), 0]); self.end(player)"
    table = started(written(tmp_path, turn), seed=99)
    big = max(table.infos["player_0"]["actions"].values())
    take(table, big)
    assert table.infos["player_0"]["result"]["scores"] == [int(big), 0]


def test_either_racer_may_come_first(tmp_path):
    turn = "self.end(self.race('Snap!', dict.fromkeys(self.players, ['snap']))[0])"
    game = written(tmp_path, turn)
    assert len({started(game, seed).agent_selection for seed in range(20)}) == 2


def test_a_failure_names_the_line(tmp_path):
    with pytest.raises(GameFailedError, match="line 5: ZeroDivisionError"):
        env(written(tmp_path, "1 / 0"))


def test_a_whole_game_with_other_settings():
    table, rng = started("pig", players=3, options={"target": 20}), random.Random(0)
    rewards = {}
    for agent in table.agent_iter():
        _, rewards[agent], over, _, info = table.last()
        table.step(None if over else rng.choice(list(info["actions"])))
    assert sorted(rewards.values()) == [-0.5, -0.5, 1]
    assert 20 <= max(info["result"]["scores"]) < 26
