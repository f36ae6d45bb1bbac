"""A verdict must be earned: by who played, by an experiment, and never by a prompt's words."""

import re

import pytest
from rich.console import Console
from support.lessons import ENGINE, NIM
from support.written import write

from playbench.bots.trained import league
from playbench.engine.loading.loader import load
from playbench.playtest.reporting import experiments, study
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.results import playtest
from playbench.report.figures import WORTH, judged
from playbench.report.page import to_html
from playbench.report.terminal import summarise
from playbench.workers.runner import InProcess


@pytest.fixture
def report(tmp_path):
    def made(source, bots=None, games=None, training=None, so_far=None, **more):
        plan = Plan(
            bots and [bots], games, training=training, check=False, train_twice=False, **more
        )
        return playtest([load(write(tmp_path, source))], plan, InProcess(), so_far=so_far)

    return made


@pytest.fixture
def _no_search(monkeypatch):
    monkeypatch.setattr(experiments, "PLAYOUTS", 10**6)  # too dear to try


def verdicts(report):
    return {check.kind: check.verdict for check in report.tables[0].checks}


def found(report):
    return [(each.kind, each.subject and each.subject.id) for each in report.findings]


DRAFT = """
class G(Game):
    row = Pile()
    gone = Pile()
    def setup(self):
        self.row.add([Card(f"C{{n}}", vp=1) for n in range(11)] + [Card("Dragon", vp=9)])
    def turn(self, player):
        card = self.ask(player, {!r}, self.row)
        card.move_to(self.gone)
        player.score += card.vp + self.roll(4)
        if len(self.row) == 6:
            self.end(*self.leaders())
"""
SHED = """
class P(Player):
    hand = Hand()
class G(Game[P]):
    bin = Pile()
    def setup(self):
        for p in self.players:
            p.hand.add([Card(f"C{{n}}", vp=1) for n in range(7)] + [Card("Curse", vp=-9)])
    def turn(self, player):
        self.ask(player, {!r}, player.hand).move_to(self.bin)
        if len(self.bin) == 6:
            for p in self.players:
                p.score = sum(c.vp for c in p.hand) + self.roll(6)
            self.end(*self.leaders())
"""


@pytest.mark.parametrize(
    ("source", "strong"), [(DRAFT, ["Dragon"]), (SHED, [])], ids=["take", "shed"]
)
def test_no_verdict_depends_on_a_prompts_words(report, source, strong):
    prompts = ["Take a passenger", "Discard a card", "Wirf eine Karte ab"]
    first, *others = (report(source.format(prompt), "random", 600) for prompt in prompts)
    assert [name for kind, name in found(first) if kind == "strong-card"] == strong
    assert all((verdicts(each), found(each)) == (verdicts(first), found(first)) for each in others)


def test_a_card_that_pays_for_another_gets_no_credit_for_it(report):
    paying = """built = self.ask(player, "Build", list(player.hand)[:3])
        built.move_to(self.bin)
        self.ask(player, "Then", player.hand).move_to(self.bin)
        player.score += 1
"""
    source = SHED.replace("self.ask(player, {!r}, player.hand).move_to(self.bin)\n", paying)
    made = report(source.format().replace("== 6", "== 8"), "random", 600)
    assert ("strong-card", "Curse") not in found(made)
    assert not any(card.picked for card in made.tables[0].cards)


@pytest.mark.parametrize(("sticks", "seat"), [(10, 0), (12, 1)])
def test_a_solved_game_names_its_winner(report, sticks, seat):
    made = report(NIM.replace("= 10", f"= {sticks}"), games=60)
    assert found(made) == [("seat-advantage", seat)]
    assert "The game is solved" in made.findings[0].message


PERFECT = """
    @strategy
    def perfect(self, player, question):
        return self.sticks % 4 or 1
"""


def test_a_strategy_that_beats_the_bot_judges_the_seats(report):
    made = report(NIM.replace("= 10", "= 24") + PERFECT, games=100, training=20)
    assert (found(made), made.tables[0].judge) == ([("seat-advantage", 1)], "perfect")
    assert made.findings[0].message.startswith("Seat 2 wins 100%")
    assert verdicts(made)["dominant-choice"] == "not-tested"
    assert judged(made.tables[0])["win_share.1"].estimate == 1
    assert "These are the perfect strategy" in to_html(made)


def test_a_bot_that_search_crushes_earns_no_verdict(report):
    made = report(NIM, games=60, training=5)
    assert found(made)[0] == ("weak-bots", None)
    assert verdicts(made)["seat-advantage"] == "not-tested"
    assert verdicts(made)["never-ends"] == "fine"


@pytest.mark.usefixtures("_no_search")
def test_a_counter_exposes_a_bot_that_never_builds(report, monkeypatch):
    monkeypatch.setattr(league, "WORK", 3_000)
    monkeypatch.setattr(experiments, "COUNTER_SEARCH", 0.6)
    made = report(ENGINE.partition("    @strategy")[0], games=100)
    assert found(made)[0] == ("weak-bots", None)
    assert "mill" in made.tables[0].counter[0]


def test_in_a_game_that_is_never_won_no_card_is_fine(report):
    source = DRAFT.format("Take").replace("self.end(*self.leaders())", "self.end()")
    made = report(
        source.replace("    row =", "    cooperative = True\n    row ="), games=100, training=300
    )
    assert found(made) == [("never-won", None)]
    measured = ("strong-card", "weak-card", "dominant-choice", "good-buy", "instant-win")
    assert {verdicts(made)[kind] for kind in measured} == {"not-tested"}


ROLES = """
class G(Game):
    def setup(self):
        left = {"Giant": 4, "Elf": 0, "Imp": 0, "Orc": 0}
        for player in self.players:
            player.role = self.ask(player, "Who?", list(left))
            player.score = left.pop(player.role)
    def turn(self, player):
        self.event("luck", player, luck := self.roll(10))
        player.score += luck
        if player.seat:
            self.end(self.pick(self.leaders()))
"""


def test_chosen_roles_are_dealt_and_first_pick_is_one_finding(report):
    made = report(ROLES, games=1_000, training=2_000)
    assert found(made) == [("role-advantage", "Giant")]
    assert "because it picks Giant; with roles dealt it wins" in made.findings[0].message
    table = made.tables[0]
    assert table.measures["role_share.Orc"].sample > 400
    pairings = {(each.role, each.against): each.won for each in table.pairings}
    assert len(pairings) == 12
    assert pairings["Giant", "Orc"].low < 0.82 < pairings["Giant", "Orc"].high
    assert pairings["Elf", "Orc"].low < 0.5 < pairings["Elf", "Orc"].high
    luck = {each.group: each.amount for each in table.earnings}
    assert luck["Giant"].low < 5.5 < luck["Giant"].high
    assert luck["Losers"].high < 5.5 < luck["Winners"].low


SHOP = """
class P(Player):
    owned = Pile()
    power = 0
class G(Game[P]):
    shop = Pile()
    def setup(self):
        wares = dict(Loom={}, Kiln=2, Forge=2, Still=2, Folly={})
        self.shop.add(Card(name, power=power) for name, power in wares.items() for _ in range(8))
    def turn(self, player):
        if self.round < 4:
            mine = [card.name for card in player.owned]
            card = self.ask(player, "Buy", [c for c in self.shop if c.name not in mine])
            card.move_to(player.owned)
            player.power += card.power
        elif player.seat:
            for each in self.players:
                each.score = each.power + self.roll(12)
            self.end(self.pick(self.leaders()))
"""


@pytest.mark.parametrize(
    ("loom", "folly", "expected"),
    [(2, 2, []), (9, 2, [("good-buy", "Loom")]), (2, -2, [("bad-buy", "Folly")])],
)
@pytest.mark.usefixtures("_no_search")
def test_buys_are_judged_by_going_without_and_by_having_to(report, loom, folly, expected):
    source = SHOP.format(loom, folly)
    made = report(source, games=300, training=2_000)
    assert [each for each in found(made) if each[0].endswith("buy")] == expected
    flawed = [
        each.name for each in made.tables[0].wares if each.worth in ("too-good", "not-worth-it")
    ]
    assert (len(made.tables[0].wares), flawed) == (5, [name for _, name in expected])
    # A sound buy is only said to be liked, since no trial shows that it is worth its price.
    liked = [each for each in made.tables[0].wares if WORTH[each.worth] == "Bots like it"]
    assert liked and {each.name for each in liked}.isdisjoint(flawed)
    assert all(each.taken.estimate > 0.05 for each in liked)


@pytest.mark.usefixtures("_no_search")
def test_a_bot_on_trial_does_not_get_to_pick_its_role(report):
    setup = """    def setup(self):
        self.guilds.add([Card("Rich"), Card("Poor"), Card("Plain")])
        for each in self.players:
            (guild := self.ask(each, "Guild?", self.guilds)).move_to(each.owned)
            each.role, each.power = guild.name, 9 * (guild.name == "Rich")
"""
    source = SHOP.format(2, 2).replace("    def setup(self):\n", f"    guilds = Pile()\n{setup}")
    choices = report(source, games=200, training=300).tables[0].choices
    without = [each.without.estimate for each in choices if each.without]
    assert without and sum(without) / len(without) == pytest.approx(0.5, abs=0.15)


def test_a_helpers_question_has_a_chart_for_each_caller_which_names_it(report):
    source = """
class Twice(Game):
    def toss(self, player):
        return self.ask(player, "Toss? Nothing depends on it.", ["left", "right"])
    def turn(self, player):
        self.toss(player)
        both = [self.toss(player), self.toss(player)]
        self.end(self.pick(self.players), reason=self.ask(player, "Why?", ["luck", "skill"]))
"""
    made = report(source, bots="random", games=20)
    page = to_html(made).split("<script")[0]
    ways = re.findall(r"reached from <b>line \d+(.*?)</b>", page)
    both = ": both = [self.toss(player), self.toss(player)]"
    assert ways == [": self.toss(player)", f", column 17{both}", f", column 36{both}"]
    assert (page.count("<h3>“Toss?”"), page.count("<h3>“Why?”")) == (3, 1)
    assert "All 20 games took 1 turn." in page and "reached_from" not in str(made.to_json())


def test_several_big_cards_are_one_swingy_deck(report):
    made = report(
        """
        class G(Game):
            events = Deck()
            past = Pile()
            def setup(self):
                self.events.add(Card(f"Calm {n}", points=0) for n in range(17))
                self.events.add(Card(name, points=50) for name in ("Gold", "Luck", "Heir"))
                self.events.shuffle()
            def turn(self, player):
                player.score += self.events.draw(self.past).points + self.roll(9)
                if self.round == 2 and player.seat:
                    self.end(self.pick(self.leaders()))
        """,
        "random",
        2_000,
    )
    (deck,) = [each for each in made.findings if each.kind != "no-decisions"]
    assert deck.kind == "swingy-deck" and all(
        name in deck.message for name in ("Gold", "Luck", "Heir")
    )
    (told,) = [each for each in made.tables[0].excerpts if each.kind == "swingy-deck"]
    assert deck.subject.id in told.lines[told.moment]
    assert f"<mark>{told.lines[told.moment]}</mark>" in to_html(made)


@pytest.mark.parametrize(("edge", "rounds", "verdict"), [(0.3, 0, "flawed"), (0, 2, "fine")])
def test_more_games_go_only_to_open_questions(report, monkeypatch, edge, rounds, verdict):
    monkeypatch.setattr(study, "MAIN", study.Allowance(11, 300))
    source = f"""
        class G(Game):
            def turn(self, player):
                if self.roll(6) and player.seat:
                    self.end(self.players[self.uniform() > {0.5 + edge}])
        """
    early = []
    made = report(source, "random", so_far=early.append)
    assert (made.tables[0].games > 300, len(early)) == (bool(rounds), bool(rounds))
    assert verdicts(made)["seat-advantage"] == verdict


def test_a_match_has_one_figure_in_the_duel_and_the_tournament(report):
    timid = PERFECT.replace("perfect", "timid").replace("self.sticks % 4 or 1", "1")
    (table,) = report(NIM + PERFECT + timid, games=40, training=20).tables
    cells = {(each.bot, each.against): each.share for each in table.tournament.cells}
    for name in ("perfect", "timid"):
        duel, cell = table.measures[f"strategy.{name}"], cells[name, "trained"]
        assert (duel.estimate, duel.sample) == (cell.estimate, cell.sample)
        assert cells["trained", name].estimate == pytest.approx(1 - duel.estimate)


@pytest.mark.parametrize(
    ("kinds", "games", "verdict"), [(50, 60, "not-tested"), (2, 15, "too-few-games")]
)
def test_too_few_games_is_said_of_choices_only_if_more_would_help(report, kinds, games, verdict):
    source = f"""
        class G(Game):
            def turn(self, player):
                self.ask(player, "Which?", [f"{{side}} {{self.roll({kinds})}}" for side in "ab"])
                self.end(self.pick(self.players))
        """
    assert verdicts(report(source, games=games, training=5, effort=0.01))["dead-choice"] == verdict


EQUALS = """
class G(Game):
    deck = Deck()
    gone = Pile()
    def setup(self):
        self.deck.add([Card(name) for name in "ABCDEF" * 2])
        self.deck.shuffle()
    def turn(self, player):
        self.deck.draw(self.gone)
        if len(self.gone) == 4:
            self.end(self.pick(self.players))
"""


def test_luck_between_cards_does_not_widen_what_is_called_fine(report):
    """These cards do nothing, so all the spread between them is luck."""
    for seed, games in [*((seed, 120) for seed in range(12)), (0, 1500)]:
        for check in report(EQUALS, "random", games, seed=seed).tables[0].checks:
            if check.kind in ("strong-card", "weak-card") and games > 120:
                assert check.verdict == "fine"
            elif check.kind in ("strong-card", "weak-card") and check.verdict == "fine":
                assert float(re.search(r"than ([\d.]+) points", check.message)[1]) < 20


def test_choices_are_not_judged_from_games_that_mostly_do_not_end(report, _no_search):
    source = """
    class G(Game):
        max_turns = 4
        def turn(self, player):
            if self.ask(player, "Go?", ["attack", "wait"]) == "attack" and self.roll(12) == 1:
                self.end(player)
    """
    checks = report(source, games=200, training=1000).tables[0].checks
    (check,) = [each for each in checks if each.kind == "dominant-choice"]
    assert (check.verdict, "Most games do not end" in check.message) == ("not-tested", True)


def test_places_of_one_name_are_told_apart_and_open_questions_are_words(report):
    source = """
    class P(Player):
        space = None
    class G(Game[P]):
        road = Track(["Mine", "Sand", "Sand", "Sand"])
        def setup(self):
            for player in self.players:
                player.space = self.road.at(0)
        def turn(self, player):
            if player.space.index:
                self.end(self.pick(self.players))
            player.space = self.road.at(2)
    """
    made, out = report(source, "random", 30), Console(record=True, width=200)
    assert re.search(r"busiest are Mine \(\d+%\), Sand at space 2 \(", to_html(made))
    summarise(made, out)
    told = out.export_text()
    assert "Is the turn order fair?" in told and "seat-advantage" not in told
