"""A restricted bot gets to adapt, and a bot's blind spots are not blamed on the game."""

from dataclasses import replace

import pytest
from support.written import write

from playbench.bots.lineup import Lineup
from playbench.engine.loading.loader import load
from playbench.playtest.findings import buys
from playbench.playtest.findings.assessing import assess
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.trials import Trial, Way, run_trials
from playbench.playtest.reporting.adapting import adapt
from playbench.playtest.reporting.budget import Budget, Plan
from playbench.workers.runner import InProcess

# The strategy stands in for a trained bot with a habit: it knows only the Loom and the Stool.
SHOP = """
class P(Player):
    owned = Hand()
class G(Game[P]):
    shop = Pile()
    used = Pile()
    def setup(self):
        names = ("Loom", "Stool", "Twin", "Junk", "Medal", "Spell", "Fad")
        self.shop.add(Card(name) for name in names for _ in range(8))
    def turn(self, player):
        card = self.ask(player, "Buy", [c for c in self.shop if c.name != "Fad" or self.round < 2])
        card.move_to(player.owned if card.name == "Spell" else self.used)
        late = self.round > 1
        player.score += {"Loom": 4, "Twin": 4, "Stool": 1, "Medal": 4 * late}.get(card.name, 0)
        if player.owned and (spell := self.ask(player, "Cast?", [None, *player.owned])):
            spell.move_to(self.used)
            player.score += 4
            self.roll(6)
        if self.round == 4 and player.seat:
            self.end(self.pick(self.leaders(key=lambda each: each.score + self.roll(6))))
    @strategy
    def habit(self, player, question):
        if question.prompt == "Cast?":
            return None
        return next(card for card in question.options if card.name == "Loom")
"""


@pytest.fixture
def tried(tmp_path):
    variant, workers = load(write(tmp_path, SHOP)), InProcess()
    habit, random = Lineup(("habit",) * 2), Lineup(("random",) * 2)
    evidence = Evidence(*(Batch(variant, each, 0).play(60, workers) for each in (habit, random)))

    def wins(name, always):
        (choice,) = [each for each in buys.on_offer(evidence.tally) if each.label == name]
        way = Way(use=buys.use_of(evidence, choice))
        trial = Trial(habit, habit, 120, 100, choice, always, ware=True, way=way)
        run_trials(variant, [trial], 0, workers)
        before = trial.tally.game["share"].value
        adapt(evidence, [trial], Budget(variant, Plan(), workers))
        assert trial.tally.games == 120  # the practice games are not counted
        return before, trial.tally.game["share"].value, trial.way

    return wins


EVEN = pytest.approx(0.5, abs=0.13)


def test_a_barred_bot_finds_the_equal_rival_that_it_never_learnt(tried):
    before, after, way = tried("Loom", always=False)
    assert before < 0.3
    assert (after, way.instead.label in ("Twin", "Spell")) == (EVEN, True)


def test_a_forced_bot_waits_for_the_right_time(tried):
    before, after, way = tried("Medal", always=True)
    assert before < 0.25
    assert (after, way.after) == (EVEN, 4)


@pytest.mark.parametrize("name", ["Junk", "Fad"])
def test_junk_stays_bad_even_if_waiting_would_avoid_it(tried, name):
    before, after, way = tried(name, always=True)
    assert before == after < 0.25
    assert way == Way()


def test_a_forced_bot_plays_the_card_that_it_had_to_take(tried):
    assert tried("Spell", always=True)[0] == EVEN


SIDES = """
class P(Player):
    papers = {}()
class G(Game[P]):
    seats = 4
    edge = option(0.0)
    roles = Deck()
    def setup(self):
        self.roles.add(Card(name) for name in ["Cat", "Mouse"] * 2)
        self.roles.shuffle()
        for player in self.players:
            player.team = self.roles.draw(player.papers)
    def turn(self, player):
        side = "Cat" if self.uniform() < 0.5 + self.edge else "Mouse"
        self.end(*[each for each in self.players if each.team.name == side])
"""


@pytest.mark.parametrize(
    ("papers", "at_random", "verdict"),
    [("Hand", 0, "not-tested"), ("Hand", 0.2, "flawed"), ("Pile", 0, "flawed")],
)
def test_with_secret_sides_the_trained_bot_needs_a_witness(tmp_path, papers, at_random, verdict):
    game = write(tmp_path, SIDES.format(papers))

    def batch(name, edge):  # the option stands in for how the bots play
        played = Batch(load(game, options={"edge": edge}), Lineup(("random",) * 4), 0)
        return replace(played.play(200, InProcess()), lineup=Lineup((name,) * 4))

    trained = batch("trained", 0.2)
    _, checks = assess(Evidence(trained, batch("random", at_random), replace(trained, seed=1)))
    (check,) = [each for each in checks if each.kind == "role-advantage"]
    assert (check.verdict, check.doubted) == (verdict, verdict == "not-tested")
    assert "Cat wins" in check.message
