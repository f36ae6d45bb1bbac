import pickle
from collections import Counter
from pathlib import Path

import pytest

pytest.importorskip("pyspiel", reason="OpenSpiel is built late for each new Python")

import pyspiel
from open_spiel.python.algorithms import cfr, expected_game_score, minimax

from playbench.adapters.openspiel import load
from playbench.engine.errors import InputError
from playbench.engine.loading.files import library
from playbench.engine.loading.variant import Variant

KUHN = Path(__file__).with_name("kuhn.py")
REAL_TIME = {"slam-pong"}
LONG = 150  # decisions in a random game, beyond which only its first turns are tested


def endings(state, chance=1.0):
    """Every way that chance can end a game without decisions."""
    if state.is_terminal():
        return [(state.node.result, chance)]
    outcomes = state.chance_outcomes()
    return [each for outcome, p in outcomes for each in endings(state.child(outcome), chance * p)]


def written(folder, *turn):
    lines = "".join(f"    {line}\n" for line in turn)
    source = f"from playbench import *\nclass G(Game):\n  def turn(self, player):\n{lines}"
    (folder / "rules.py").write_text(source, "utf-8")
    return load(folder)


@pytest.mark.parametrize("game", sorted({*library()} - REAL_TIME))
def test_openspiels_own_test(game, monkeypatch):
    survey = load(game).coding.survey
    if survey._decisions > LONG * len(survey.results):
        whole = Variant.__init__

        def shortened(variant, *args):
            whole(variant, *args)
            variant.max_turns = min(variant.max_turns, 16)

        monkeypatch.setattr(Variant, "__init__", shortened)
    pyspiel.random_sim_test(load(game), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("game", REAL_TIME)
def test_real_time_is_refused_with_the_reason(game):
    with pytest.raises(InputError, match="real time"):
        load(game)


def test_cfr_finds_the_value_of_kuhn_poker():
    game = load(KUHN)
    solver = cfr.CFRPlusSolver(game)
    for _ in range(25):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    assert len(policy.state_lookup) == 12
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert value == pytest.approx(-1 / 18 / 2, abs=0.002)


def test_minimax_finds_a_forced_win():
    game = load("tic-tac-toe")
    state = game.new_initial_state()
    for square in (4, 1, 0):  # an edge is no reply to the centre
        state.apply_action(square)
    assert minimax.alpha_beta_search(game, state, maximizing_player_id=0)[0] == 1


def test_dice_and_picks_have_their_exact_odds(tmp_path):
    game = written(tmp_path, "self.end(reason=str(self.roll(6) + self.pick([0, 0, 1])))")
    odds = Counter()
    for result, chance in endings(game.new_initial_state()):
        odds[int(result.reason)] += 18 * chance
    assert odds == pytest.approx({1: 2, 2: 3, 3: 3, 4: 3, 5: 3, 6: 3, 7: 1})


def test_physics_draws_come_in_even_steps(tmp_path):
    game = written(tmp_path, "self.end(reason=str(self.uniform(2, 4)))")
    values = [float(result.reason) for result, _ in endings(game.new_initial_state())]
    assert values == [2 + (step + 0.5) / 512 for step in range(1024)]


def test_a_sealed_answer_is_known_only_to_its_seat(tmp_path):
    game = written(
        tmp_path, "self.ask_all('Bid?', dict.fromkeys(self.players, [1, 2]))", "self.end()"
    )
    one, two = (game.new_initial_state().child(bid) for bid in (0, 1))
    assert one.information_state_string(1) == two.information_state_string(1)
    assert one.observation_tensor(1) == two.observation_tensor(1)
    assert one.information_state_string(0) != two.information_state_string(0)


def test_a_game_loads_by_name_and_survives_pickling():
    game = pyspiel.load_game("playbench(game=pig@quick,players=3,options=target:20)")
    assert str(game) == str(load("pig@quick", players=3, options={"target": 20}))
    state = pickle.loads(pickle.dumps(game)).new_initial_state()
    while not state.is_terminal():
        state = pickle.loads(pickle.dumps(state.child(state.legal_actions()[-1])))
    assert state.returns() == [1, -0.5, -0.5]
    assert state.node.result.scores == (24, 0, 0)  # four sixes


def test_an_illegal_action_is_refused():
    with pytest.raises(InputError, match="not legal"):
        load("tic-tac-toe").new_initial_state().child(4).apply_action(4)


@pytest.mark.parametrize(
    ("winners", "rewards"),
    [("player", [0, 0]), ("*self.leaders()", [0, 0]), ("*self.players", [-1, -1])],
)
def test_a_win_that_random_play_never_reaches_still_says_who_cooperates(tmp_path, winners, rewards):
    game = written(tmp_path, f"if player.score: self.end({winners})", "self.end()")
    assert game.new_initial_state().returns() == rewards
    assert (game.get_type().utility == pyspiel.GameType.Utility.ZERO_SUM) == (rewards == [0, 0])


def test_a_draw_in_every_random_game_is_not_a_shared_victory(tmp_path):
    assert written(tmp_path, "self.end(*self.leaders())").new_initial_state().returns() == [0, 0]


def test_chance_and_secrets_that_random_play_never_reaches_are_declared(tmp_path):
    game = written(
        tmp_path,
        "if all(self.ask(player, 'On?', [0, 1]) for _ in range(30)):",
        "    self.roll(6), self.vote('Who?', self.players)",
        "self.end()",
    )
    assert game.get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    state = game.new_initial_state()
    for _ in range(30):
        state.apply_action(1)
    assert len(state.chance_outcomes()) == 6
