"""`playbench compare`, with planted changes and with none."""

import copy
import json
from pathlib import Path

import openpyxl
import pytest
from support.cli import run

from playbench import playtest
from playbench.engine.errors import InputError
from playbench.engine.loading.loader import load
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.results import playtest as play
from playbench.workers import watchdog
from playbench.workers.runner import InProcess

FIXTURES = Path(__file__).parents[1] / "fixtures"
FLAWS = FIXTURES / "flaws"
QUICK = ["--bots", "random", "--games", 60, "--jobs", 1]
STALL = """
from playbench import Game, option
class Stall(Game):
    odds = option(1_000_000)
    max_turns = 10
    def setup(self):
        self.stuck = self.roll(self.odds) == 1
    def turn(self, player):
        if self.round == 2 and not self.stuck:
            self.end(self.pick(self.players))
"""


def report(game, games=400, seed=0, **options):
    with InProcess() as workers:
        plan = Plan(["random"], games, seed, check=False)
        return play([load(game, options=options)], plan, workers).to_json()


def moved(comparison):
    return {change["measure"] for change in comparison["changes"] if change["significant"]}


def statuses(comparison):
    return {fate["kind"]: fate["status"] for fate in comparison["findings"]}


def edit(old, new, name="race.py"):
    Path(name).write_text(Path("race.py").read_text("utf-8").replace(old, new), "utf-8")


def test_set_changes_the_second_game_only():
    ran = run("compare", "race.py", "race.py", "--set", "goal=40", *QUICK, "--json")
    assert (ran.code, ran.json["format"]) == (0, 1)
    assert ran.json["options"] == [{"name": "goal", "before": 20, "after": 40}]
    turns = next(c for c in ran.json["changes"] if c["measure"] == "mean_turns")
    assert turns["before"] == pytest.approx(10.4, abs=1)
    assert turns["after"] == pytest.approx(21.3, abs=1.5)
    assert turns["significant"] is True
    assert turns["interval"][0] < turns["after"] - turns["before"] < turns["interval"][1]
    assert not list(Path().glob("*.html"))


@pytest.mark.parametrize(
    "kind, games",
    [
        ("seat-advantage", 1000),
        ("role-advantage", 600),
        ("frequent-ties", 400),
        ("instant-win", 500),
        ("no-decisions", 200),
        ("strong-card", 1200),
    ],
)
def test_a_planted_flaw_is_fixed_one_way_and_introduced_the_other(kind, games):
    file = FLAWS / f"{kind.replace('-', '_')}.py"
    flawed, sound = (report(f"{file}@{version}", games) for version in ("flawed", "sound"))
    forwards, backwards = playtest.compare(flawed, sound), playtest.compare(sound, flawed)
    assert (statuses(forwards)[kind], forwards["verdict"]) == ("fixed", "better")
    assert (statuses(backwards)[kind], backwards["verdict"]) == ("introduced", "worse")


def test_a_flaw_that_shrinks_is_eased_and_one_that_changes_seat_remains():
    large, small, other = (
        report(FLAWS / "seat_advantage.py", 600, edge=edge) for edge in (0.35, 0.15, -0.15)
    )
    assert statuses(playtest.compare(large, small))["seat-advantage"] == "eased"
    assert statuses(playtest.compare(small, large))["seat-advantage"] == "worsened"
    assert statuses(playtest.compare(small, other))["seat-advantage"] == "remains"


def test_a_fix_that_brings_a_new_flaw_is_mixed():
    comparison = playtest.compare(*(report(f"race.py@{v}", goal=5) for v in ("first", "second")))
    assert statuses(comparison)["instant-win"] == "fixed"
    assert statuses(comparison)["frequent-ties"] == "introduced"
    assert comparison["verdict"] == "mixed"


def test_a_card_that_a_stronger_one_hid_does_not_count_against_the_fix():
    text = (FLAWS / "strong_card.py").read_text("utf-8")
    ogre = '        self.deck.add(Card("Ogre", value=13))\n        self.deck.shuffle()'
    Path("hoard.py").write_text(text.replace("        self.deck.shuffle()", ogre), "utf-8")
    before, after = report("hoard.py@flawed", 1200), report("hoard.py", 1200)
    comparison = playtest.compare(before, after)
    cards = {f["subject"]["id"]: f["status"] for f in comparison["findings"] if f["subject"]}
    assert (cards["Dragon"], cards["Ogre"]) == ("fixed", "uncovered")
    assert comparison["verdict"] == "better"
    assert comparison["summary"].startswith("Fixed: a card is too strong (Dragon).")


def test_a_finding_that_only_slips_under_its_limit_is_not_called_fixed():
    game = FLAWS / "seat_advantage.py"
    named, unnamed = report(game, 600, edge=0.08), report(game, 30, edge=0.081)
    comparison = playtest.compare(named, unnamed)
    assert statuses(comparison)["seat-advantage"] == "unsettled"
    assert comparison["verdict"] == "no-clear-change"


def test_a_fix_is_not_called_better_on_a_handful_of_games():
    game = FLAWS / "seat_advantage.py"
    comparison = playtest.compare(report(game, 400, edge=0.48), report(game, 40))
    assert statuses(comparison)["seat-advantage"] == "eased"
    assert comparison["verdict"] == "too-few-games"
    assert "only 40 games" in comparison["summary"]


def test_a_few_stalls_are_news_where_many_games_had_none():
    Path("stall.py").write_text(STALL, "utf-8")
    before, after = report("stall.py", 1000), report("stall.py", 30, odds=8)
    assert 0 < after["tables"][0]["measures"]["unfinished_rate"]["estimate"] < 0.2
    assert statuses(playtest.compare(before, after))["never-ends"] == "introduced"


def test_a_game_against_itself_on_other_seeds_seldom_seems_to_change():
    reports = [report("race.py", 100, seed) for seed in range(24)]
    pairs = [playtest.compare(a, b) for a, b in zip(reports[::2], reports[1::2], strict=True)]
    assert all(any(change["difference"] for change in pair["changes"]) for pair in pairs)
    assert sum(pair["verdict"] != "no-clear-change" for pair in pairs) <= 1
    assert "same rules and options" in pairs[0]["cautions"][0]


def test_bots_trained_from_another_seed_are_not_a_change():
    game = FIXTURES / "examples" / "pig.py"
    with InProcess() as workers:
        plans = (Plan(None, 60, seed, 800, check=False, effort=0.05) for seed in (0, 2))
        old, new = (play([load(game, options={"target": 20})], p, workers).to_json() for p in plans)
    assert not moved(playtest.compare(old, new))
    assert "was not measured" not in playtest.compare(old, new)["cautions"][-1]
    for each in (old, new):
        each["tables"][0]["other_bots"] = []
    assert "was not measured" in playtest.compare(old, new)["cautions"][-1]


def test_a_saved_page_is_compared_with_the_edited_rules():
    run("report", "race.py", "--players", 3, *QUICK, "--out", "old.html")
    edit("self.roll(6)", "self.roll(2)  # <script>")
    ran = run("compare", "old.html", "race.py", "--jobs", 1)
    assert ran.code == 0
    assert "+ player.score += self.roll(2)" in ran.out
    assert "What moved, with 3 players" in ran.out
    page = Path("race-comparison.html").read_text("utf-8")
    assert "After: 60 games" in page
    assert "# &lt;script&gt;" in page
    assert page.count("<script") == 1
    assert run("compare", "old.html", "race.py", "--out", "old.html").code == 2


def test_an_edited_workbook_shows_its_rows():
    def deal(value):
        book = openpyxl.Workbook()
        for row in (["Name", "Value"], ["Ant", 1], ["Bee", value]):
            book.active.append(row)
        book.save("cards.xlsx")
        return report("race.py", 10)

    edit("import Game, option", 'import Game, option, read_cards\nread_cards("cards.xlsx")')
    [file] = playtest.compare(deal(2), deal(9))["files"]
    assert (file["file"], file["diff"][-2:]) == ("cards.xlsx", ["-Bee,2", "+Bee,9"])


def test_a_crash_is_introduced_or_fixed_and_exits_1():
    edit("self.roll(6)", "6 // (self.roll(6) - 1)", "broken.py")
    for sides, status in (
        (["race.py", "broken.py"], "introduced"),
        (["broken.py", "race.py"], "fixed"),
    ):
        ran = run("compare", *sides, *QUICK, "--json")
        assert (ran.code, statuses(ran.json)["crash"]) == (1, status)
        assert "failure_rate" in moved(ran.json)


def test_a_hang_that_ends_its_run_is_introduced_or_fixed(monkeypatch):
    sound = report("race.py", 100)
    edit("self.roll(6)", "sum(1 for _ in iter(int, 1))", "stuck.py")
    monkeypatch.setattr(watchdog, "BUSY", 0.5)
    stuck = report("stuck.py", 100)
    assert statuses(playtest.compare(sound, stuck))["never-ends"] == "introduced"
    assert statuses(playtest.compare(stuck, sound))["never-ends"] == "fixed"


def test_rules_that_never_get_through_a_game_fix_nothing():
    edit("self.roll(6)", "1 / 0", "broken.py")
    ran = run("compare", "race.py", "broken.py", *QUICK, "--out", "both.json")
    comparison = json.loads(Path("both.json").read_text("utf-8"))
    assert (ran.code, comparison["verdict"]) == (1, "worse")
    assert statuses(comparison)["no-decisions"] == "unsettled"
    assert run("compare", "broken.py", "broken.py", *QUICK).code == 1


def test_the_table_is_the_smallest_that_both_allow_or_each_of_them():
    edit("range(2, 5)", "range(3, 7)", "larger.py")
    for flags, counts in (([], {3}), (["--players", "all"], {3, 4})):
        ran = run("compare", "race.py", "larger.py", *QUICK, *flags, "--games", 10, "--json")
        assert {change["players"] for change in ran.json["changes"]} == counts


@pytest.mark.parametrize(
    "arguments, told",
    [
        (["race.py", "race.py@third"], "no version"),
        (["race.py", "race.py", "--set", "gaol=3"], "Did you mean 'goal'"),
        (["race.py", "race.py", "--players", 9], "Both cover: 2-4"),
        (["race.py", "race.py", "--bots", "clever"], "no bot"),
        (["race.py", "race.py", "--out", "race.py"], "will not write over"),
        (["lost.html", "race.py"], "no saved report"),
        (["race.py", FIXTURES / "formats" / "report-1.json", "--set", "a=1"], "cannot be changed"),
        ([FIXTURES / "formats" / "record-1.json", "race.py"], "is not a report"),
    ],
)
def test_bad_input_exits_2(arguments, told):
    ran = run("compare", *arguments, "--json")
    assert (ran.code, told in ran.json["error"]) == (2, True)


def test_the_first_report_format_can_still_be_compared():
    saved = FIXTURES / "formats" / "report-1.json"
    ran = run("compare", saved, saved)
    assert (ran.code, "no clear change" in ran.out) == (0, True)


def _places(value, path=()):
    """The path to each part of a report. One row or measure stands for the rest."""
    yield path
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys[:1] if isinstance(value, list) or path[-1:] == ("measures",) else keys:
            yield from _places(value[key], (*path, key))


def test_a_damaged_report_is_refused_or_compared_but_never_our_fault():
    sound = report(FLAWS / "seat_advantage.py", 100, edge=0.3)
    refused = 0
    for *parents, key in list(_places(sound))[1:]:
        for wrong in (None, "text", -1, [], {}):
            damaged = part = copy.deepcopy(sound)
            for parent in parents:
                part = part[parent]
            part[key] = wrong
            try:
                playtest.compare(damaged, sound)
            except InputError:
                refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("path", "wrong"),
    [
        (("tables", 0, "measures", "tie_rate", "sample"), 0),
        (("tables", 0, "measures", "mean_turns", "estimate"), 1e200),
        (("tables", 0, "games"), "many"),
        (("findings", 0, "severity"), float("nan")),
        (("findings", 0, "players"), 0),
        (("game", "files", "strong_card.py"), "#" * 200_001),
        (("games_asked",), 10**9),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_damaged_part_of_a_saved_report_is_named(path, wrong):
    damaged = part = playtest.load_report(FIXTURES / "formats" / "report-1.json")
    for parent in path[:-1]:
        part = part[parent]
    part[path[-1]] = wrong
    Path("damaged.json").write_text(json.dumps(damaged), "utf-8")
    with pytest.raises(InputError, match=f"report.{'.'.join(map(str, path))} is missing or wrong"):
        playtest.load_report("damaged.json")
