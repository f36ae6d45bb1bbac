"""Training repeats, keeps to its budget, and stands up to odd and broken rules."""

import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import csr_array
from support.lessons import (
    FOLLOW,
    NIM,
    SOLO,
    opening,
    results,
    wins,
)
from support.written import write

from playbench.bots.lineup import line_up
from playbench.bots.trained import budget, learner, policy, training
from playbench.bots.trained.slopes import Batch, slopes
from playbench.bots.trained.training import train
from playbench.engine.loading.failure import GameFailedError
from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import play_out


@pytest.fixture
def game(tmp_path):
    return lambda source, **setting: load(write(tmp_path, source), **setting)


@pytest.mark.parametrize(
    "turn",
    [
        "self.end(self.pick(self.players))",
        "self.ask(player, 'Ready?', ['yes'])",
        "self.ask(player, 'Pick a card', self.deck); self.end()",
    ],
    ids=["no questions", "one option, for ever", "only blind picks"],
)
def test_with_nothing_to_decide_it_stops_at_once(game, turn):
    variant = game(f"""
        class Idle(Game):
            deck = Deck()
            def setup(self):
                self.deck.add(Card(name) for name in "ABC")
            def turn(self, player):
                {turn}
        """)
    told = []
    lineup = line_up(variant, ["trained"], progress=lambda *news: told.append(news))
    assert lineup.policy.decisions == 0
    assert told == [("Training", 0, 1000), ("Training", 1000, 1000)]
    assert play_out(variant.start(0), lineup.bots()).turns in (1, 2000)


def test_wild_values_do_not_spoil_the_weights(game):
    variant = game("""
        class Wild(Game):
            fortune = 1
            def turn(self, player):
                self.fortune *= 10**20
                self.odd = [float("nan"), float("inf"), -1e300, 1e-300, {1: {2: {3: {4: 5}}}}]
                self.mixed, self.nan = [3, "x", None, player], self.odd[0]
                self.note = str(self.uniform())
                player.score += 10**30 * self.ask(player, "How much?", [0, 1, 2])
                self.ask(player, "And?", [10**400, 0.5, -1, (), None, "9" * 400])
                if self.round == 20:
                    self.end(*self.leaders())
        """)
    trained = train(variant, 0, 1_300)[0]
    assert np.isfinite(trained.weights).all()
    assert results(variant, trained, games=1)[0].finished


def test_endless_new_text_fills_neither_features_nor_tokens(game, monkeypatch):
    monkeypatch.setattr(learner, "MAX_FEATURES", 300)
    monkeypatch.setattr(training, "MAX_TOKENS", 200)
    variant = game(
        SOLO.replace(
            "        die =",
            "        self.word = ''.join(map(self.pick, [list('abcdefg')] * 9))\n        die =",
        )
    )
    trained = train(variant, 0, 2_500)[0]
    assert len(trained.features) == 300
    before = results(variant, trained)
    monkeypatch.setattr(policy, "MAX_TOKENS", 20)
    assert results(variant, trained) == before
    assert wins(variant, trained) > 0.8


CRASH = NIM.replace("        if not", "        assert self.sticks != 3, 'three'\n        if not")


def test_a_crash_in_training_names_the_line(game):
    with pytest.raises(GameFailedError) as caught:
        train(game(CRASH), 0, 500)
    failure = caught.value.failure
    assert (failure.line, failure.message) == (6, "AssertionError: three")


def test_forgiving_training_goes_on_and_tells_of_the_crash(game):
    trained, failure = train(game(CRASH), 0, 900, forgiving=True)
    assert (trained.decisions, failure.line) == (900, 6)
    broken = game(NIM.replace("self.sticks -=", "self.nothing -="))
    assert train(broken, forgiving=True)[0].decisions == 0


def test_a_bad_progress_is_the_rules_fault(game):
    with pytest.raises(GameFailedError, match=r"progress\(player\) returns a number, not None"):
        train(game(NIM + "    def progress(self, player): pass"), 0, 100)


def test_our_own_fault_is_not_blamed_on_the_rules(game, monkeypatch):
    monkeypatch.setattr(learner.Learner, "odds", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        train(game(NIM), 0, 100, forgiving=True)


def test_costly_rules_get_fewer_decisions(game, monkeypatch):
    monkeypatch.setattr(budget, "WORK", 150_000)
    costly = NIM.replace("        if not", "        for _ in range(5000): pass\n        if not")
    quick, slow = (train(game(source))[0].decisions for source in (NIM, costly))
    assert 0 < 3 * slow < quick


def test_a_seed_repeats_under_any_hash_seed(tmp_path):
    rules = write(
        tmp_path,
        FOLLOW.replace(
            "        self.lead.add", "        self.suits = set(suits)\n        self.lead.add"
        ),
    )
    script = (
        "import sys, zlib; from playbench.engine.loading.variant import load\n"
        "from playbench.bots.trained import budget, training\n"
        "budget.WORK = 250_000\n"
        "for seed in 0, 0, 1:\n"
        "    made = training.train(load(sys.argv[1]), seed)[0]\n"
        "    print(made.decisions, made.cost, zlib.crc32(made.weights.tobytes()))"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", script, rules], env={**os.environ, "PYTHONHASHSEED": salt}
        ).splitlines()
        for salt in "12"
    )
    assert one == other
    assert one[0] == one[1] != one[2]


def test_names_at_the_table_change_nothing(game):
    variant = game("""
        class Gift(Game):
            def turn(self, player):
                options = [f"crown {each}" for each in self.players]
                self.end(self.players[options.index(self.ask(player, f"{player}?", options))])
        """)
    trained = train(variant, 0, 1_200)[0]
    usual, named = opening(variant, trained), opening(variant, trained, ["Al", "Al (2)"])
    assert list(usual.values()) == list(named.values())
    assert named["crown Al"] > 0.9


def test_the_slopes_match_finite_differences():
    generator = np.random.default_rng(0)
    tables, options = generator.normal(size=(2, 4)), generator.normal(size=(5, 4))
    weights, critic = generator.normal(size=(4, 64)) / 5, generator.normal(size=(32, 2))
    chosen, gains, returns = np.array([1, 2]), np.array([0.7, -1.2]), generator.normal(size=(2, 2))

    def odds(weights):
        for table, rows in zip(tables @ weights, np.split(options @ weights, [2]), strict=True):
            scores = np.exp((np.maximum(table[:32] + rows[:, :32], 0) * rows[:, 32:]).sum(1))
            yield scores / scores.sum()

    before = np.array([each[kind] for each, kind in zip(odds(weights), chosen, strict=True)])

    def objective(weights):
        errors = returns - np.maximum(tables @ weights[:, 32:], 0) @ critic
        return -(errors**2).sum() / 2 + sum(
            gain * p[kind] / old - 0.3 * (p * np.log(p)).sum() + 0.2 * np.log(p).mean()
            for p, kind, gain, old in zip(odds(weights), chosen, gains, before, strict=True)
        )

    sizes = np.array([2, 3])
    batch = Batch(csr_array(tables), csr_array(options), sizes, chosen, before, gains, returns)
    found, _ = slopes(weights, critic, batch, 0.3, 0.2)
    for _ in range(10):
        nudge = generator.normal(size=weights.shape) * 1e-7
        change = (objective(weights + nudge) - objective(weights - nudge)) / 2
        assert (found * nudge).sum() == pytest.approx(change, rel=1e-3)


def test_progress_need_only_work_between_turns(game):
    variant = game("""
        from fractions import Fraction
        class Walk(Game):
            def setup(self):
                self.ask(self.players[0], "Ready?", [True, False])
                self.walked = [0, 0]
            def turn(self, player):
                walked, self.walked = self.walked, None
                walked[player.seat] += self.ask(player, "How far?", [Fraction(1, 3), Fraction(1)])
                if walked[player.seat] >= 3:
                    self.end(player)
                self.walked = walked
            def progress(self, player):
                return float(self.walked[player.seat])
        """)
    assert wins(variant, train(variant, 0, 2_000)[0]) > 0.95


def test_only_a_step_that_changes_nothing_is_wasted(tmp_path):
    game = """
        class Dither(Game):
            def turn(self, player):
                while (move := self.ask(player, "Now?", ["haggle", "earn", "stop"])) != "stop":
                    player.score += move == "earn"
                if self.round > 20:
                    self.end()
        """
    practice = training.SelfPlay(load(write(tmp_path, game)), 0, 1_000, print)
    practice.play()
    assert {(step.chosen, step.wasted) for step in practice.steps} == {
        (0, True),
        (1, False),
        (2, False),
    }
