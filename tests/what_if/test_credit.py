"""A comparison credits a real fix, and nothing that was not changed. It says why, and what next."""

import copy
import json
from functools import cache
from pathlib import Path

import pytest
from support.cli import run

from playbench import playtest
from playbench.engine.loading.loader import load
from playbench.playtest.comparing import sides
from playbench.playtest.comparing.subjects import edited_in
from playbench.playtest.findings.verdicts import Subject
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.model import Game, Report
from playbench.playtest.reporting.results import playtest as play
from playbench.playtest.stats.measure import Measure
from playbench.workers.runner import InProcess

DUEL = """
from playbench import Game, option
class Duel(Game):
    tiebreak = option(False)
    def turn(self, player):
        self.ask(player, "Which hand?", ["left", "right"])
        player.score = self.roll(5)
        if player.seat == 1:
            self.end(*self.leaders(key=lambda p: (p.score, self.tiebreak * self.roll(10))))
"""  # Ties are 20% of games, and 2% with the tiebreak.
RULES = """
class Hoard(Game):
    bonus = option(1)
    def setup(self):
        self.deck.add([Card("Dragon", value=9 + self.bonus), Card("Ogre", value=4)])
    def turn(self, player):
        if self.ask(player, "Fight the Ogre, or flee?", ["fight", "flee"]) == "fight":
            player.score += 2
        self.roll(6)
"""
SHEET = "Name,Cost,Text\nSea Hag,5,Curse\nImp,3,Fears the Sea Hag\n3,1,\n"


@cache
def played(games, **options):
    with InProcess() as workers:
        plan = Plan(["random"], games, check=False)
        return play([load("duel.py", options=options)], plan, workers).to_json()


@pytest.fixture
def duels():
    Path("duel.py").write_text(DUEL, "utf-8")
    return copy.deepcopy((played(200), played(200, tiebreak=True)))


def set_ties(report, verdict, main, witness=None, **others):
    """As if trained bots had played. Each batch is its ties and its games."""
    table = report["tables"][0]

    def batch(ties, games):
        rate = Measure.rate("Ties", ties, games).to_json()
        return {"games": games, "measures": table["measures"] | {"tie_rate": rate}}

    table |= batch(*main) | {"bots": ["trained"] * 2}
    table["other_bots"] = [{"bots": b, "seed": 0, **batch(*each)} for b, each in others.items()]
    next(c for c in table["checks"] if c["kind"] == "frequent-ties")["verdict"] = verdict
    report["findings"] = [
        each | {"witness": witness}
        for each in report["findings"]
        if each["kind"] == "frequent-ties"
    ]


def about(comparison, kind="frequent-ties"):
    return next(each for each in comparison["findings"] if each["kind"] == kind)


def test_a_tiebreak_is_a_fix_with_its_cause(duels):
    comparison = playtest.compare(*duels)
    ties = about(comparison)
    assert (comparison["verdict"], ties["status"], ties["hint"]) == ("better", "fixed", None)
    assert "the option tiebreak" in ties["cause"]
    assert ties["figure"]["before"]["low"] < 0.2 < ties["figure"]["before"]["high"]
    assert comparison["next_steps"] == ["Keep the change, and try it at the table."]
    undone = playtest.compare(*reversed(duels))
    assert "Add a tiebreak" in about(undone)["hint"]
    assert "undo the change: too many ties" in undone["next_steps"][0]


@pytest.mark.parametrize(
    "before, after, status",
    [
        # Two trainings that differ at 19% say little about how far they can differ at 2%.
        ({"main": (48, 250), "trained": (4, 40)}, {"main": (6, 300), "trained": (0, 40)}, "fixed"),
        # Here training alone moves it as far as the edit seems to.
        (
            {"main": (190, 1000), "trained": (20, 1000)},
            {"main": (20, 1000), "trained": (150, 1000)},
            "unsettled",
        ),
        # No batch is clear alone, but they agree.
        (
            {"main": (8, 40), "trained": (7, 40), "random": (8, 40), "rush": (8, 40)},
            {"main": (1, 40), "trained": (1, 40), "random": (1, 40), "rush": (1, 40)},
            "fixed",
        ),
        # The main bots never had the flaw, and the strategy that had it still does.
        (
            {"main": (5, 250), "witness": "rush", "rush": (200, 400)},
            {"main": (5, 250), "rush": (80, 400)},
            "eased",
        ),
    ],
)
def test_a_rate_is_judged_on_all_of_its_games(duels, before, after, status):
    set_ties(duels[0], "flawed", **before)
    set_ties(duels[1], "too-few-games" if after["main"][1] < 100 else "fine", **after)
    assert about(playtest.compare(*duels))["status"] == status


def test_a_witness_with_few_games_plays_more(duels, monkeypatch):
    set_ties(duels[0], "flawed", (10, 250), "random", random=(6, 30))
    set_ties(duels[1], "fine", (10, 250), random=(1, 30))
    assert about(playtest.compare(*duels))["status"] == "unsettled"
    reports = iter(map(Report.model_validate, duels))
    monkeypatch.setattr(sides, "playtest", lambda *_: next(reports))
    with InProcess() as workers:
        both = sides.Sides.open("duel.py", "duel.py", None, {"tiebreak": True})
        ties = about(both.compare(Plan(games=250), workers).to_json())
    assert (ties["status"], ties["figure"]["after"]["sample"]) == ("fixed", 250)


def test_the_games_that_are_named_settle_it(duels):
    def at(games):
        old, new = copy.deepcopy(duels)
        set_ties(old, "flawed", (games // 5, games))
        set_ties(new, "too-few-games", (games // 10, games))
        for each in (old, new):
            each["tables"][0]["bots"] = ["random"] * 2
        return playtest.compare(old, new)

    comparison = at(100)
    games = about(comparison)["games_to_settle"]
    assert 280 <= games <= 330  # the textbook gives 296 for 20% against 10%, at 1% with 80% power
    assert f"--games {games}." in comparison["next_steps"][0]
    assert about(at(games))["status"] == "eased"


def with_card(report, bots, played_in, sheet=SHEET, kind="dead-card"):
    table, use = report["tables"][0], Measure.rate("", played_in, 200).to_json()
    row = dict.fromkeys(("drawn", "picked", "received"))
    seen = Measure.rate("", 200, 200).to_json()
    table["cards"] = [row | {"card": "Sea Hag", "deck": "", "seen": seen, "played": use}]
    table["bots"], report["game"]["files"]["cards.csv"] = [bots] * 2, sheet
    table["checks"] = [{"kind": kind, "verdict": "fine", "message": "Fine."}]
    finding = {"kind": kind, "message": "Unused.", "severity": 0.5, "evidence": [], "players": 2}
    finding |= {"title": "Unused", "subject": {"type": "card", "id": "Sea Hag"}}
    report["findings"] = [finding] * (played_in < 10)
    return report


@pytest.mark.parametrize(
    "kind, bots, cost, status",
    [
        ("dead-card", "trained", "5", "unsettled"),
        ("dead-card", "trained", "2", "fixed"),
        ("dead-card", "random", "5", "fixed"),
        ("a-later-kind", "random", "5", "unsettled"),
        ("a-later-kind", "trained", "2", "fixed"),
    ],
)
def test_an_untouched_card_counts_only_beyond_the_luck_of_training(duels, kind, bots, cost, status):
    old = with_card(duels[0], bots, 2, kind=kind)
    new = with_card(duels[1], bots, 190, SHEET.replace("5", cost), kind)
    comparison, undone = playtest.compare(old, new), playtest.compare(new, old)
    card = about(comparison, kind)
    assert (card["status"], card["edited"]) == (status, cost != "5")
    assert ("not itself edited" in card["cause"]) == (cost == "5")
    assert ("not itself edited" in comparison["summary"]) == (cost == "5" and status == "fixed")
    assert (
        (comparison["verdict"] == "better") == (undone["verdict"] == "worse") == (status == "fixed")
    )
    assert card["games_to_settle"] is None


@pytest.mark.parametrize(
    "old, new, edited",
    [
        ("Sea Hag,5", "Sea Hag,4", {"Sea Hag"}),
        ("Imp,3", "Imp,2", {"Imp"}),
        ("value=4", "value=5", {"Ogre"}),
        ("+= 2", "+= 3", {"fight", "flee"}),
        ("Fight the Ogre, or flee?", "Kampf oder Flucht?", set()),
        ("self.roll(6)", "self.roll(8)  # so that the Dragon matters less", set()),
        ("bonus = 1", "bonus = 2", {"Dragon"}),
        ("imp_cost = 1", "imp_cost = 2", {"Imp"}),
    ],
)
def test_what_was_edited(old, new, edited):
    def game(change):
        files = {"rules.py": change(RULES), "cards.csv": change(SHEET)}
        options = dict(change(each).split(" = ") for each in ("bonus = 1", "imp_cost = 1"))
        return Game.model_construct(files=files, options=options)

    before, after = game(str), game(lambda text: text.replace(old, new))
    names = [Subject("card", name) for name in ("Sea Hag", "Imp", "3", "Ogre", "Dragon")]
    names += [Subject("choice", name) for name in ("fight", "flee", "roll")]
    assert {each.id for each in names if edited_in(each, before, after)} == edited


def test_the_terminal_and_the_page_give_causes_and_steps_as_text(duels):
    for name, report in zip(("new.json", "old.json"), duels, strict=True):
        report["game"]["options"]["<b>"] = name
        Path(name).write_text(json.dumps(report), "utf-8")
    ran = run("compare", "old.json", "new.json", "--out", "both.html")
    page = Path("both.html").read_text("utf-8")
    for text in (" ".join(ran.out.split()), page):
        assert all(part in text for part in ("likely cause", "Add a tiebreak", "What to do next"))
    assert "and the option &lt;b&gt;." in page


def with_ware(report, kind, worth, wins, cost):
    report = with_card(report, "trained", 200, SHEET.replace("5", cost), kind)
    trial = wins and Measure.rate("", wins, 1_000).but(fair=0.5).to_json()
    ware = {"name": "Sea Hag", "worth": worth, "taken": Measure.rate("", 9, 99).to_json()}
    table = report["tables"][0]
    table["wares"] = [ware | {"without": trial, "once": trial}]
    table["checks"][0]["verdict"] = "too-few-games"  # for the sake of another card
    finding = {"kind": kind, "message": "Odd.", "severity": 0.5, "evidence": [], "players": 2}
    finding |= {"title": "Odd", "subject": {"type": "card", "id": "Sea Hag"}}
    report["findings"] = [finding] * (worth == {"good-buy": "too-good"}.get(kind, "not-worth-it"))
    return report


@pytest.mark.parametrize(
    "kind, was, now, wins, cost, status",
    [
        ("good-buy", "too-good", "too-good", 300, "6", "eased"),
        ("good-buy", "too-good", "too-good", 120, "6", "remains"),
        ("good-buy", "too-good", "harmless", None, "6", "fixed"),
        ("good-buy", "too-good", "worth-it", 480, "5", "unsettled"),
        ("bad-buy", "not-worth-it", "harmless", 480, "2", "fixed"),
        ("bad-buy", "not-worth-it", "worth-it", None, "2", "fixed"),
        ("bad-buy", "not-worth-it", "open", 150, "2", "unsettled"),
    ],
)
def test_a_buy_is_compared_by_its_trial(duels, kind, was, now, wins, cost, status):
    old, new = with_ware(duels[0], kind, was, 100, "5"), with_ware(duels[1], kind, now, wins, cost)
    buy = about(playtest.compare(old, new), kind)
    assert buy["status"] == status
    assert (buy["figure"] and buy["figure"]["after"]["estimate"]) == (wins and wins / 1_000)


EVENTS = """
from playbench import Card, Deck, Game, Pile, option
class Events(Game):
    windfall = option(50)
    events = Deck()
    past = Pile()
    def setup(self):
        self.events.add(Card(f"Calm {n}", points=0) for n in range(11))
        self.events.add(Card(name, points=self.windfall) for name in ("Gold", "Luck", "Heir"))
        self.events.shuffle()
    def turn(self, player):
        player.score += self.events.draw(self.past).points + self.roll(9)
        if player.seat:
            self.end(self.pick(self.leaders()))
"""


def test_a_deck_is_compared_by_its_biggest_cards():
    Path("events.py").write_text(EVENTS, "utf-8")
    games = [load("events.py", options={"windfall": each}) for each in (50, 0)]
    plan = Plan(["random"], 1_500, check=False)
    old, new = (play([game], plan, InProcess()).to_json() for game in games)
    deck = about(playtest.compare(old, new), "swingy-deck")
    # It wins unless the rival draws one too, and then half the time: 92%, against 50%.
    assert deck["figure"]["before"]["estimate"] == pytest.approx(0.42, abs=0.06)
    assert deck["status"] in ("fixed", "eased")


def test_a_card_is_edited_if_an_option_picks_another_sheet_for_it():
    files = {"rules.py": "", "cards-v1.csv": "Ogre,4\nImp,1", "cards-v2.csv": "Ogre,3\nImp,1"}
    before, after = (Game.model_construct(files=files, options={"set": v}) for v in ("v1", "v2"))
    found = [edited_in(Subject("card", name), before, after) for name in ("Ogre", "Imp")]
    assert found == [["cards-v2.csv"], []]
