import pickle

import pytest

import playbench
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.loader import load
from playbench.engine.model.copying import Prototype
from playbench.engine.play.deciders import play_random
from playbench.engine.play.match import Match
from playbench.testing import Table

HELPERS = [name for name in vars(playbench.Game) if not name.startswith("_")]
VARIED = """
class G(Game):
    seats = range(1, 5)
    goal = option(10, "Goal", range(1, 100))
    wild = option(False, "Wild")
    pace = option("slow", "Pace", ["slow", "fast"])
    versions = {"new": {"goal": 20}, "old": {}}
    def turn(self, player): self.end()
"""


def test_each_game_and_player_gets_a_deep_copy_of_the_opening_state(write):
    file = write("""
    class Base(Player):
        bag = {"coins": [1]}
    class Mine(Base):
        pass
    class Parent(Game[Mine]):
        rows = [[0], [Pile()]]
    class G(Parent):
        def turn(self, player):
            player.bag["coins"].append(2)
            self.rows[0].append(1)
    """)
    first = Table(file)
    first.turn()
    second = Table(file)
    assert [p.bag["coins"] for p in first.players + second.players] == [[1, 2], [1], [1], [1]]
    assert (first.game.rows[0], second.game.rows[0]) == ([0, 1], [0])
    assert first.game.rows[1][0] is not second.game.rows[1][0]


def test_copying_a_game_keeps_its_links_and_runs_none_of_its_code(write):
    file = write("""
    class Mine(Player):
        def __setattr__(self, name, value):
            vars(self)[name] = value + 1 if name == "score" else value
        score = 0
    class G(Game[Mine]):
        def setup(self):
            self.order, self.chief = self.players, self.players[1]
            self.bag = self.chief.bag = [1]
        def turn(self, player): self.ask(player, "?", [1, 2])
    """)
    model = Match(load(file), 0).moment.checkpoint
    game = Prototype(model).fill(model.paused()).game
    assert [player.score for player in game.players] == [0, 0]
    assert game.order is game.players
    assert game.chief is game.players[1] is not model.players[1]
    assert game.bag is game.chief.bag is not model.game.bag


def test_set_overrides_the_version_which_overrides_the_default(write):
    file = write(VARIED)
    assert (load(file).version, load(file).players, load(file).options["goal"]) == ("new", 2, 20)
    assert load(f"{file}@old").options["goal"] == 10
    given = {"goal": "5", "wild": "yes", "pace": "fast"}
    assert load(file, options=given).options == {"goal": 5, "wild": True, "pace": "fast"}


@pytest.mark.parametrize(
    ("suffix", "given", "message"),
    [
        ("@nwe", {}, "Did you mean 'new'"),
        ("", {"players": 5}, "Choose from: 1, 2, 3, 4"),
        ("", {"options": {"gaol": 1}}, "Did you mean 'goal'"),
        ("", {"options": {"goal": "100"}}, "1 to 99"),
        ("", {"options": {"goal": "ten"}}, "1 to 99"),
        ("", {"options": {"pace": "warp"}}, "slow, fast"),
    ],
)
def test_unknown_settings_suggest_what_is_valid(write, suffix, given, message):
    with pytest.raises(InputError, match=message):
        load(f"{write(VARIED)}{suffix}", **given)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll = 3", "needs the name 'roll'"),
        ("def leaders(self): pass", "needs the name 'leaders'"),
        ("players = 4", "needs the name 'players'"),
        ("seats = 0", "seats is a number or a range"),
        ('versions = {"a": {"nope": 1}}', "no option 'nope'"),
        ("def __init__(self): pass", "not __init__"),
        ("def setup(self): yield", "without yield"),
        ("x = option(5, 'X', range(3))", "not among"),
        ("hand = Hand", "needs brackets"),
        ("def set_up(self): pass", "is setup, not set_up"),
        ('layout = Layout("dekc"); deck = Deck()', "Did you mean 'deck'"),
        ("x = nothing", "NameError"),
        ("x = = 1", "SyntaxError"),
    ],
)
def test_a_bad_declaration_names_its_line(write, line, message):
    file = write(f"class G(Game):\n    def turn(self, player): pass\n    {line}\n")
    with pytest.raises(GameFailedError, match=message) as caught:
        load(file)
    assert (caught.value.failure.line, caught.value.failure.source) == (4, line)


def test_a_designer_may_use_every_helpers_name(cards):
    attributes = "\n".join(f"{name} = 1" for name in HELPERS)
    turn = f"""
    for name in {HELPERS}:
        setattr(self, name, getattr(self, name) + self.ask(player, "?", [1]))
    if self.round == 4:
        self.end(*self.leaders(), reason=str({{getattr(self, name) for name in {HELPERS}}}))
    """
    assert "round" in HELPERS
    assert play_random(load(cards(turn, attributes=attributes)), 0).reason == "{4}"


def test_a_designers_own_max_turns_does_not_cut_the_game_short(cards):
    turn = "if self.round > self.max_turns: self.end(player)"
    result = play_random(load(cards(turn, attributes="max_turns = 5")), 0)
    assert (result.finished, result.turns) == (True, 11)


@pytest.mark.parametrize(
    ("turn", "advice"),
    [
        ("self.deck.top.vlaue", "The card A has: name, value."),
        ("self.deck.top.value = 2", "A card never changes."),
        ("self.deck.top.tapped = True", "A card never changes."),
        ("self.deck.pop()", "A pile has add, shuffle"),
        ("player.hnad", "Did you mean 'hand'?"),
        ("self.secret([1]).real", "through its value"),
        ("self.deck.draw()", "Say where the card goes"),
        ("self.deck.deal(2, player.hand)", "give the pile first"),
        ("player.hand > 2", "Count a pile with len"),
        ("self.end(winner=player)", "Write self.end(player"),
    ],
)
def test_a_slip_with_a_name_gets_advice(cards, turn, advice):
    variant = load(cards(turn))
    with pytest.raises((AttributeError, TypeError)) as caught:
        play_random(variant, 0)
    assert advice in Failure.of(caught.value, variant.rules.file).message


@pytest.mark.parametrize(
    ("turn", "advised"),
    [
        ("[card for card in self.deck if card.name < 3]", True),
        ("card = self.deck.top; player.score += card.name", True),
        ("card = self.deck.top; card.name + 1", True),
        ("card = self.deck.top; len(card.value)", False),
        ("player.name < 3", False),
    ],
)
def test_text_where_a_cards_number_belongs_points_at_the_sheet(cards, turn, advised):
    variant = load(cards(turn))
    with pytest.raises(TypeError) as caught:
        play_random(variant, 0)
    assert ("playbench cards" in Failure.of(caught.value, variant.rules.file).message) == advised


def test_two_files_of_one_name_stay_apart_and_edits_are_seen(tmp_path):
    def save(folder, reason):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "words.py").write_text(f"REASON = {reason!r}")
        (tmp_path / folder / "rules.py").write_text(
            "from playbench import Game\nimport words\nclass G(Game):\n"
            "    def turn(self, player): self.end(reason=words.REASON)"
        )
        return load(tmp_path / folder)

    first, second = save("a", "one"), save("b", "two")
    sent = pickle.dumps(first)
    edited = save("a", "six")
    assert [play_random(v, 0).reason for v in (first, second, edited)] == ["one", "two", "six"]
    with pytest.raises(InputError, match="changed during the run"):
        pickle.loads(sent)


def test_a_missing_sheet_names_the_line_and_the_nearest_file(cards, tmp_path):
    (tmp_path / "spells.csv").write_text("name\nZap\n")
    with pytest.raises(InputError, match=r"line 11: .*Did you mean 'spells\.csv'"):
        Table(cards("pass", 'read_cards("spels.csv")'))


def test_a_file_needs_exactly_one_game(write):
    with pytest.raises(InputError, match="It has: none"):
        load(write("x = 1"))


SEATED = "class G(Game):\n    seats = range(2, 6)\n    best_seats = {}\n    def turn(self, p): {}"


def test_the_best_player_count_is_neither_a_default_for_playtests_nor_on_the_table(write):
    variant = load(write(SEATED.format(4, "self.end()")))
    assert (variant.rules.best_seats, variant.players) == (4, 2)
    assert Match(variant, 0).view(0)["game"] == {}


@pytest.mark.parametrize("best", [6, "range(3, 5)"])
def test_a_best_player_count_that_is_not_on_offer_is_refused_by_its_line(write, best):
    with pytest.raises(GameFailedError, match=r"line 4: best_seats is one number.*2-5"):
        load(write(SEATED.format(best, "self.end()")))


@pytest.mark.parametrize(
    ("own", "turn"), [(30, "self.end(reason=self.best_seats)"), ([1, 2], "self.end()")]
)
def test_rules_may_use_the_name_best_seats_for_something_else(write, own, turn):
    variant = load(write(SEATED.format(own, turn)))
    assert variant.rules.best_seats is None
    assert Match(variant, 0).view(0)["game"] == {"best_seats": own}
