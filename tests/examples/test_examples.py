"""`playbench examples`, from a game's folder to its page."""

import json
import re
import runpy
import shutil
from html import unescape

import pytest
from support.cli import run

from playbench.engine.loading.files import STARTERS
from playbench.testing import not_a_rule, rule
from playbench.testing.examples import runner

HEAD = """\
from pathlib import Path
import pytest
from playbench.testing import Table, not_a_rule, rule
GAME = Path(__file__).parent
"""


def starter(kind, folder, **edits):
    """Each edit is an old and a new text, for the file with that stem."""
    shutil.copytree(STARTERS / kind, folder, dirs_exist_ok=True)
    for stem, pairs in edits.items():
        (file,) = folder.glob(f"{stem}.*")
        text = file.read_text("utf-8")
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        file.write_text(text, "utf-8")
    return folder


class Found:
    def __init__(self, folder, page):
        self.ran = run("examples", folder, "--out", page)
        self.html = page.read_text("utf-8")
        self.json = json.loads(re.search(r'id="playbench-examples">(.*?)</script>', self.html)[1])
        self.tests = {each["test"]: each for each in self.json["examples"]}

    def sentence(self, start):
        (found,) = [each for each in self.json["sentences"] if each["text"].startswith(start)]
        return found

    def story(self, test):
        return [line["text"] for line in self.tests[test]["story"]]

    def beside(self, words):
        """What the page shows in the row of a sentence."""
        rows = re.findall(r"<article.*?</article>", self.html, re.S)
        texts = (unescape(" ".join(re.sub(r"<[^>]+>", " ", row).split())) for row in rows)
        return next(text for text in texts if words in text)


@pytest.mark.parametrize("kind", ["card", "dice", "board"])
def test_a_starter_shows_every_rule(kind):
    ran = run("examples", STARTERS / kind, "--json")
    counts = {status: count for status, count in ran.json["counts"].items() if count}
    assert (ran.code, set(counts), counts["not-a-rule"]) == (0, {"shown", "not-a-rule"}, 1)


@pytest.fixture(scope="module")
def misread(tmp_path_factory):
    """Wrong code. One test agrees with it, one is honest, and one sentence was edited later."""
    folder = starter(
        "board",
        tmp_path_factory.mktemp("misread"),
        rules=[("space, space.slide)", "space, abs(space.slide))"), ("max(0, ", "max(-9, ")],
        test_rules=[
            ('("Wasps", 5)', '("Bramble", 5)'),
            ("the_wasps():", 'the_wasps():\n    """Goes back three, as it should."""'),
        ],
        rulebook=[
            ("Earn 6 berries", "Earn 8 berries"),
            ("## The end", "The <b>last</b> bear rolls again.\n\n## The end"),
        ],
    )
    return Found(folder, folder / "page.html")


def test_a_test_that_shares_the_codes_mistake_still_tells_the_truth(misread):
    assert misread.sentence("Scree")["status"] == "shown"
    told = misread.beside("Scree | Slip 3 spaces back")
    assert "Seat 1's space: Bramble (space 14)." in told  # set by hand
    assert "chooses Scree (space 15). (Also offered: Thicket (space 16), Meadow (space 17)" in told
    assert "from Bramble (space 14) to Bramble (space 18), 4 spaces ahead." in told
    assert '<span class="said">Slip 3 spaces back.' in misread.html  # only a claim
    assert "as it should" not in misread.html


def test_a_failure_says_what_was_expected_and_what_happened(misread):
    problem = "Expected Seat 2's berries to be 0, but the game gave -1."
    assert misread.sentence("You cannot drop")["status"] == "failing"
    assert problem in misread.beside("You cannot drop") and problem in misread.ran.out
    assert misread.ran.code == 1


def test_changed_wording_shows_the_old_and_the_new(misread):
    assert (
        "Earn <del>6</del> berries" in misread.html and "Earn <ins>8</ins> berries" in misread.html
    )
    assert 'Now rulebook.md, line 23: "Den | Earn 8 berries"' in misread.ran.out


def test_a_sentence_with_no_example_is_listed_and_stays_text(misread):
    assert 'rulebook.md, line 25: "The <b>last</b> bear rolls again."' in misread.ran.out
    assert "No example" in misread.beside("bear rolls again") and "<b>last" not in misread.html


def test_flavour_stays_in_sight(misread):
    assert misread.html.split("<script")[0].count("Dawdle for berries") == 2
    assert "Dawdle for berries" in misread.ran.out


RACE = """\
from playbench import Game, Player, Track, option

class Rider(Player):
    camel = None

class Race(Game[Rider]):
    shape = option("line", choices=["line", "loop", "fork"])
    storm = None

    def setup(self):
        forks = [(1, ["Pass"], 8)] * (self.shape == "fork")
        self.track = Track(["Mine", *["Sand"] * 8, "City"], loop=self.shape == "loop", forks=forks)
        self.storm = self.track.at(9)
        for player in self.players:
            player.camel = self.track.at(0)

    def turn(self, player):
        player.camel = self.track.ahead(player.camel, self.ask(player, "How far?", range(-9, 9)))
        self.storm = self.track.ahead(self.storm, -1)
"""
RIDES = """
@pytest.mark.parametrize("shape, steps", [("line", 4), ("loop", 1), ("loop", -2), ("fork", 8)])
def test_ride(shape, steps):
    t = Table(GAME, options={"shape": shape})
    a = t.turn(steps)
    track = t.game.track
    assert a.camel.index == steps % 10
    assert track.at(9).name == "City"
    assert track.ahead(track.at(0), steps) == a.camel
    assert track.distance(a.camel, a.camel) == 0

def test_wrong():
    assert Table(GAME).turn(4).camel.index == 5
"""


def test_a_move_along_a_track_gives_both_ends_and_the_distance(tmp_path):
    files = {"rules.py": RACE, "test_race.py": HEAD + RIDES, "rulebook.md": "Ride on."}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    found = Found(tmp_path, tmp_path / "page.html")
    for ride, words in [
        ("line-4", "moves from Mine to Sand (space 4), 4 spaces ahead."),
        ("line-4", "Sand (space 8), 1 space back."),
        ("line-4", "Seat 1's camel: space 4. Space 9 of the track: City."),
        ("line-4", "The distance from Seat 1's camel to Seat 1's camel: 0."),
        ("loop-1", "to Sand (space 1), 1 space ahead."),
        ("loop--2", "to Sand (space 8), 2 spaces back or 8 spaces ahead."),
        ("loop--2", "The space 2 behind space 0 of the track: Sand (space 8), the same as Seat"),
        ("fork-8", "to Sand (space 8), 3 spaces ahead by the shortest way."),
    ]:
        assert words in " ".join(found.story(f"test_ride[{ride}]"))
    problem = "Expected Seat 1's camel to be space 5, but the game gave space 4."
    assert found.tests["test_wrong"]["problem"] == problem


HEIST = """\
from playbench import Card, Deck, Game, Grid, Hand, Layout, Player

class Thief(Player):
    hand = Hand()
    hp = 3
    at = None

class Heist(Game[Thief]):
    city, deck, alarm = Grid(20, 20), Deck(), 0
    layout = Layout(labels={"hp": "health", "alarm": "noise", "deck": "vault", "score": "loot"})

    def setup(self):
        self.deck.add([Card(name) for name in ("Gem", "Coin", "Key", "Map")])

    def turn(self, player):
        rival = self.after(player)
        player.hp -= self.roll(6, by=player, reason="to <climb>")
        player.at, self.alarm = self.city.at(9, 9), 1
        how = self.ask_all("How?", {player: ["grab", "peek", "pair"]})[player]
        if how == "peek":
            self.reveal(rival.hand, to=player)
        cards = [*rival.hand, *player.hand]
        self.ask(player, "Take", [("take", card) for card in cards] if how == "pair" else cards)
"""
THEFTS = """
def ready():
    t = Table(GAME)
    t.put(t.players[0].hand, "Key")
    t.put(t.players[1].hand, "Gem", "Coin")
    return t

@rule("Steal.")
@pytest.mark.parametrize(
    "how, card", [("grab", "Gem"), ("peek", "Gem"), ("grab", "Key"), ("pair", ("take", "Gem"))]
)
def test_take(how, card):
    t = ready()
    t.players[0].score = len(how + str(card))
    assert t.turn(how, card, dice=[1]).hp == 2
    assert t.game.alarm == 1
    assert len(t.asked[1].options) == 3

def test_refused():
    with pytest.raises(AssertionError):
        ready().turn("grab", "Map")
"""


@pytest.fixture(scope="module")
def heist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("heist")
    files = {"rules.py": HEIST, "test_heist.py": HEAD + THEFTS, "rulebook.md": "Steal."}
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return Found(folder, folder / "page.html")


def test_a_card_that_the_player_cannot_see_is_never_told_as_chosen(heist):
    grab, peek, own, pair = (" ".join(heist.story(test)) for test in [*heist.tests][:4])
    blind = "an unseen card of Seat 2's hand. The pick is blind, and turns out to be Gem."
    assert f"chooses {blind}" in grab and f"chooses take {blind}" in pair
    assert f"{blind} Having seen that hand does not help" in peek and "Having seen" not in grab
    assert "chooses Key." in own and "blind" not in own
    assert "(some or all of them unseen): 3." in own
    told = heist.beside("Steal.")
    assert "Key. (Also offered: an unseen card of Seat 2's hand \u00d72)" in told
    assert "chooses grab. (In secret. Also offered: peek, pair)" in told
    assert "only Coin (unseen), Gem (unseen) and Key." in " ".join(heist.story("test_refused"))


def test_a_story_uses_the_tables_labels_and_reasons(heist):
    story = heist.story("test_take[grab-Gem]")
    assert {"Seat 1 rolls 1 to <climb>.", "The noise: 0 → 1.", "The noise: 1."} < {*story}
    assert [line for line in story if "health" in line] == [
        "Seat 1: health 3 → 2.",
        "Seat 1's health: 2.",
    ]
    assert not re.search(r"\b(hp|alarm|deck|score)\b", heist.beside("Steal."))
    assert "<climb>" not in heist.html


def test_shared_setup_is_folded_and_a_large_board_is_drawn_where_it_is_used(heist):
    row = heist.html.split("<article")[1].split("<script")[0]
    in_sight = unescape(re.sub(r"<details>.*?</details>", "", row, flags=re.S))
    assert "Seat 1's hand: Key." in unescape(row) and "Seat 1's hand: Key." not in in_sight
    assert "Seat 1's loot: 7." in in_sight
    left, top, width, height = map(float, re.search(r'viewBox="(.*?)"', row)[1].split())
    x, y = map(float, re.search(r"data-piece=[^>]*translate\((.*?)\)", row)[1].split())
    assert (left < x < left + width < left + 400, top < y < top + height) == (True, True)
    assert "boards" not in heist.tests["test_refused"]


# Each body, and what must become of it: its outcome, and words of its problem or its story.
CASES = {
    "no_table": ("assert 2 + 2 == 4", "empty", "plays nothing"),
    "other_game": ("assert Table('pig').players[0].score == 0", "empty", "plays another game"),
    "no_check": ("Table(GAME).turn('save up')", "empty", "checks nothing."),
    "skipped": ("pytest.skip()", "empty", "skipped"),
    "always_true": (
        "t, p = played(); n = 3\n"
        "assert True; assert t; assert t.game is not None; assert p.score == p.score\n"
        "assert n + 1 == 4; assert len(p.hand) >= 0; assert p.score or True; assert t.turn",
        "empty",
        "nothing that its turns did",
    ),
    "too_early": (
        "t = Table(GAME); assert len(t.players) == 2; t.turn('save up')",
        "empty",
        "nothing that its turns did",
    ),
    "own_doing": (
        "t, p = played(); p.score = 5; assert p.score == 5",
        "empty",
        "nothing that its turns did",
    ),
    "no_turn": (
        "t = Table(GAME); p = t.players[0]; t.game.build(p, *t.put(p.hand, 'Garden'))\n"
        "assert p.score == 3",
        "empty",
        "plays no turn",
    ),
    "swallowed": (
        "t, p = played()\ntry: assert p.score == 9\nexcept AssertionError: pass",
        "empty",
        "nothing that its turns did",
    ),
    "setup": ("assert len(Table(GAME).game.deck) == 48", "passed", "cards in the deck: 48."),
    "opening": ("assert Table(GAME).players[0].score == 0", "passed", "Each player: score 0."),
    "refusal": (
        "with pytest.raises(AssertionError): holding('Castle').turn('Castle')",
        "passed",
        "Seat 1 may not choose Castle: “Build a card, or save up? To build,",
    ),
    "too_many": (
        "with pytest.raises(Exception): Table(GAME, players=9)",
        "passed",
        "cannot be set",
    ),
    "helper": ("has_cards(played()[1], 6)", "passed", "cards in Seat 1's hand: 6."),
    "option_by_hand": (
        "t = Table(GAME); t.game.rounds = 1; t.turn('save up', player=t.players[1])\n"
        "assert t.result is not None",
        "passed",
        "The rounds: 1. The next to play: Seat 2.",
    ),
    "option": (
        "assert Table(GAME, options={'rounds': 3}).finish().turns == 6",
        "passed",
        "with “rounds” changed to 3 5 turns played at random Turn 6: Seat 2",
    ),
    "printed_values": (
        "assert holding('Garden').turn('Garden').score == 3",
        "passed",
        "Garden: cost 0, points 3",
    ),
    "on_top": (
        "t = Table(GAME); t.put(t.game.deck, 'Castle', 'Garden'); p = t.turn('save up')\n"
        "assert any(card.name == 'Castle' for card in p.hand)",
        "passed",
        "On top of the deck: Castle and Garden.",
    ),
    "many_games": (
        "for seed in range(9): assert len(Table(GAME, seed=seed).game.deck) == 48",
        "passed",
        "6 more games left out.",
    ),
    "variable": (
        "t, p = played(); size = len(p.hand); wanted = [5][0]; assert wanted == size",
        "failed",
        "Expected the number of cards in Seat 1's hand to be 5, but the game gave 6.",
    ),
    "earlier_value": (
        "t = Table(GAME); before = len(t.game.deck); t.turn('save up'); assert before == 0",
        "failed",
        "Expected the number of cards in the deck beforehand to be 0, but the game gave 48.",
    ),
    "equal": (
        "a, b = played()[0].players; assert a.score == b.score",
        "passed",
        "Seat 1's score: 0, the same as Seat 2's score.",
    ),
    "unequal": (
        "a, b = played()[0].players; assert a.score == len(b.hand)",
        "failed",
        "to be the same as the number of cards in Seat 2's hand, which is 3, but the game gave 0.",
    ),
    "more_than": (
        "a, b = played()[0].players; assert len(a.hand) > b.score + 2",
        "passed",
        "hand: 6 (must be more than Seat 2's score plus 2, which is 2).",
    ),
    "change": (
        "t = Table(GAME); n = len(t.game.deck); t.turn('save up')\n"
        "assert len(t.game.deck) == n - 3",
        "passed",
        "deck: 45, the same as the number of cards in the deck beforehand minus 3.",
    ),
    "one_of": (
        "t, p = played(); scores = [each.score for each in t.players]; assert p.score in scores",
        "passed",
        "Seat 1's score (0) is in each player's score.",
    ),
    "pairs": (
        "assert [(p.score, len(p.hand)) for p in played()[0].players] == [(0, 6), (0, 3)]",
        "passed",
        "Each player's score and the size of each player's hand: (0 and 6) and (0 and 3).",
    ),
    "secret": (
        "t = Table(GAME); (card,) = t.put(t.players[0].hand, 'Castle')\n"
        "assert t.knows(t.players[1], card)",
        "failed",
        "Expected that Seat 2 knows the Castle in Seat 1's hand, but Seat 2 does not",
    ),
    "bound": ("assert 0 < played()[1].score", "failed", "to be more than 0, but the game gave 0."),
    "not_over": ("assert played()[0].result", "failed", "game is over, but the game goes on."),
    "winner": (
        "t = Table(GAME); t.players[1].score = 99; assert t.finish().winners == (0,)",
        "failed",
        "Expected the winner to be Seat 1, but the game gave Seat 2.",
    ),
    "in_the_log": (
        "assert any('steals' in line for line in played()[0].log())",
        "failed",
        "Expected “steals” to be in the story, but it is not.",
    ),
    "everyone": (
        "assert all(len(p.hand) == 3 for p in played()[0].players)",
        "failed",
        "Expected the size of each player's hand to be 3, but at least one is not.",
    ),
    "not_offered": (
        "holding('Castle').turn('Castle')",
        "failed",
        "Seat 1 could choose Castle, but",
    ),
    "asked_more": (
        "holding('Bakery').turn('Bakery')",
        "failed",
        "is asked “Discard to pay for it”",
    ),
    "asked_less": ("holding().turn('save up', 'Garden')", "failed", "more to choose (Garden)"),
    "not_rolled": ("holding().turn('save up', dice=[3])", "failed", "more to be rolled (3)"),
    "allowed": (
        "with pytest.raises(AssertionError): holding().turn('save up')",
        "failed",
        "to refuse this, but it allowed it",
    ),
    "test_slip": ("played()[1].scroe", "failed", "The test broke down"),
    "rules_crash": ("holding('Garden', score=-2).turn('Garden')", "failed", "game broke down"),
    "rules_hang": ("holding('Garden', score=-1).turn('Garden')", "failed", "game got stuck"),
    "leaves": ("import os; os._exit(0)", "failed", "ended the program"),
    "afterwards": ("assert played()[1].score == 0", "passed", "Seat 1's score: 0."),
}
HELPERS = """
def holding(*cards, score=0):
    table = Table(GAME)
    table.players[0].score = score
    table.players[0].hand.move_all(table.game.deck)
    table.put(table.players[0].hand, *cards)
    return table

def played():
    table = Table(GAME)
    return table, table.turn("save up")

def has_cards(player, count):
    assert len(player.hand) == count

@pytest.fixture(scope="module")
def shared():
    return Table(GAME, players=3)

@rule("Fixtures work.")
class TestShared:
    @pytest.mark.parametrize("seat", [0, 2])
    def test_shared(self, shared, seat):
        assert len(shared.players[seat].hand) == 3

@rule("Nobody runs this.")
def check_unnamed(): ...

@rule("Seven turns.")
def test_ruling():
    assert Table(GAME).finish().turns == 14

@rule("Two players are enough.")
def test_switched():
    assert Table(GAME, options={"short": True}).players[1].score == 0
"""
RULINGS = """\
[[ruling]]
question = "How long is a game?"
answer = "Seven turns."
invented = true
[[ruling]]
question = "How few can play?"
answer = "Two players are enough."
option = "short"
"""


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    traps = (
        "        while player.score == -1:\n            pass\n"
        "        player.score += 0 // (player.score + 2)\n"
        "        card.move_to(player.town)"
    )
    folder = starter(
        "card",
        tmp_path_factory.mktemp("cases") / "my [first] game",
        rules=[
            ("        card.move_to(player.town)", traps),
            ("    discards = ", '    short = option(False, "Nothing")\n    discards = '),
        ],
    )
    source, book = HEAD + HELPERS, "Fixtures work. Nobody runs this.\n"
    for name, (body, _, _) in CASES.items():
        indented = body.replace("\n", "\n    ")
        source += f'\n@rule("Case {name} holds.")\ndef test_{name}():\n    {indented}\n'
        book += f"\nCase {name} holds.\n"
    (folder / "tests").mkdir()
    files = {
        "test_rules.py": source,
        "rulebook.md": book,
        "rulings.toml": RULINGS,
        "conftest.py": "from playbench.workers import watchdog\nwatchdog.BUSY = 0.5\n",
        "tests/test_broken.py": f'{HEAD}@rule("Fixtures work.")\ndef test_it(): ...\nnope\n',
        "pytest.ini": "[pytest]\naddopts = --no-such-flag\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return Found(folder, folder.parent / "page.html")


@pytest.mark.parametrize("name", CASES)
def test_each_kind_of_test_is_judged_and_told(cases, name):
    _, outcome, words = CASES[name]
    example = cases.tests[f"test_{name}"]
    told = example["problem"] or " ".join(cases.story(f"test_{name}"))
    assert (example["outcome"], words in told) == (outcome, True), told
    status = {"passed": "shown", "failed": "failing", "empty": "empty"}[outcome]
    assert cases.sentence(f"Case {name} holds")["status"] == status
    assert example["problem"] not in cases.story(f"test_{name}")  # it is told once


def test_a_crash_or_a_hang_gives_the_line_of_the_rules(cases):
    hang, crash = (cases.tests[f"test_rules_{how}"]["failure"] for how in ("hang", "crash"))
    assert (hang["source"], hang["kind"]) == ("while player.score == -1:", "never-ends")
    assert "0 //" in crash["source"] and crash["file"].endswith("rules.py")
    assert "Seat 1 chooses Garden." in " ".join(cases.story("test_rules_crash"))


def test_classes_fixtures_and_parameters_work(cases):
    assert cases.sentence("Fixtures work")["status"] == "shown"
    assert "The number of cards in Seat 3's hand: 3." in cases.story("test_shared[2]")


def test_what_never_ran_is_reported(cases):
    (stray,) = cases.json["strays"]
    assert (stray["quote"], "test_" in stray["problem"]) == ("Nobody runs this.", True)
    assert cases.sentence("Nobody runs")["status"] == "missing"
    assert cases.tests["test_broken.py"]["failure"]["source"] == "nope"
    assert "could run. NameError" in cases.beside("test_broken.py")


def test_a_ruling_is_shown_only_under_its_own_answer(cases):
    assert cases.sentence("Seven turns")["status"] == "shown"
    assert "How long is a game? <small>Invented" in cases.html
    assert cases.sentence("Two players")["status"] == "empty"
    assert "plays with short=True" in cases.tests["test_switched"]["problem"]


def test_a_test_that_never_ends_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0.5)
    folder = starter("dice", tmp_path / "game")
    (folder / "test_rules.py").write_text("def test_it():\n    while True: pass\n", "utf-8")
    before = sorted(folder.rglob("*"))
    ran = run("examples", folder, "--json")
    assert (ran.code, ran.json["examples"][0]["failure"]["line"]) == (1, 2)
    assert sorted(folder.rglob("*")) == before


def test_a_broken_conftest_is_told_by_its_line(tmp_path):
    (starter("dice", tmp_path) / "conftest.py").write_text("\nimport nothing_such\n", "utf-8")
    ran = run("examples", tmp_path, "--json")
    assert (ran.code, [each["line"] for each in ran.json["examples"]]) == (1, [2])


def test_a_game_with_no_tests_lists_every_sentence(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run("examples", "pig")
    assert (ran.code, '"Your pot starts at 0."' in ran.out) == (0, True)
    assert "no tests" in (tmp_path / "pig-examples.html").read_text("utf-8")


def test_bad_input_is_refused_and_nothing_is_lost(tmp_path):
    book = starter("dice", tmp_path) / "rulebook.md"
    text = book.read_text("utf-8")
    assert (run("examples", tmp_path, "--out", book).code, book.read_text("utf-8")) == (2, text)
    for count, limit in [(runner.MAX_RULEBOOK, "bytes"), (runner.MAX_SENTENCES + 1, "sentences")]:
        book.write_text("Go. " * count, "utf-8")
        assert f",000 {limit}" in run("examples", tmp_path, "--json").json["error"]
    book.unlink()
    assert "has no rulebook" in run("examples", tmp_path, "--json").json["error"]


def test_a_citing_test_is_still_a_plain_function():
    names = runpy.run_path(str(STARTERS / "dice" / "test_rules.py"))
    assert names["test_setup"]() is None
    for misuse in (lambda: rule(names["test_setup"]), rule, lambda: not_a_rule(["A list."])):
        with pytest.raises(TypeError, match="Quote the rulebook"):
            misuse()
