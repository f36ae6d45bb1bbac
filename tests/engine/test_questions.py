from collections import Counter

import pytest

from playbench.engine.errors import InputError, NoOptionsError, RulesError
from playbench.engine.loading.loader import load
from playbench.engine.model.chance import derive
from playbench.engine.play.deciders import RandomBot, play_out, play_random
from playbench.engine.play.match import Match
from playbench.testing import Table


def options(file, seat=0):
    return Match(load(file), 0).view(seat)["question"]["options"]


def test_only_the_asked_seat_sees_the_prompt_and_options(cards):
    match = Match(load(cards('self.ask(player, "Whisper?", ["aye", "nay"])')), 0)
    assert match.view(0)["question"]["options"] == ["aye", "nay"]
    assert match.view(1)["question"] is None
    assert match.view(None)["question"] is None
    match.answer(0, 0)
    for viewer in (1, None):
        assert "Whisper" not in str(match.log.seen_by(viewer))
        assert "nay" not in str(match.log.seen_by(viewer))


@pytest.mark.parametrize(
    ("offered", "merged"),
    [
        ('["a", "b", "a"]', ["a", "b"]),
        ("[1, True, 0, False, 1, None]", [1, True, 0, False, None]),
        ("[(1, 2), (1, 2), (True, 2)]", [[1, 2], [True, 2]]),
        ("(n % 2 for n in range(6))", [0, 1]),
    ],
)
def test_equal_options_merge(cards, offered, merged):
    assert repr(options(cards(f'self.ask(player, "?", {offered})'))) == repr(merged)


def test_repeats_do_not_bias_random_play(cards):
    turn = 'self.end(reason=self.ask(player, "?", ["a"] * 9 + ["b"]))'
    variant = load(cards(turn))
    reasons = Counter(play_random(variant, derive(0, n)).reason for n in range(2000))
    assert 900 < reasons["b"] < 1100


@pytest.mark.parametrize(
    "call",
    [
        "self.ask(player, '?', offered)",
        "self.choose(player, '?', offered, 2)",
        "[*self.ask_all('?', dict.fromkeys(self.players, offered)).values()]",
        "[*self.ask_timed('?', {p: offered for p in self.players}, seconds=1, default=1).values()]",
    ],
)
def test_bulk_play_is_not_misled_by_earlier_options_that_look_alike(cards, call):
    turn = f"""
    told = []
    for offered in [[1, 0], [True, False], [1, 0, 1], [1, 1.0, 2], [1, True], (2, 1, 1)] * 3:
        told.append({call})
    self.end(reason=repr(told))
    """
    variant = load(cards(turn))
    for seed in range(5):
        assert play_random(variant, seed) == play_out(
            variant.start(seed), [RandomBot(), RandomBot()]
        )


def test_choosing_several_tells_true_from_one(cards):
    turn = "self.end(reason=repr(self.choose(player, '?', [1, True], 2)))"
    assert Match(load(cards(turn)), 0, [1, 0]).result.reason == "[True, 1]"


def test_equal_faces_merge_only_within_one_visible_pile(cards):
    setup = """
    self.players[0].hand.add(Card("X") for _ in range(3))
    self.table.add(Card("X") for _ in range(2))
    """
    offered = options(cards('self.ask(player, "?", [player.hand, self.table])', setup))
    assert [(card["name"], card["pile"]["name"]) for card in offered] == [
        ("X", "hand"),
        ("X", "table"),
    ]


def test_hidden_cards_are_offered_as_backs_by_position(cards):
    setup = 'self.players[1].hand.add(Card("X") for _ in range(3))'
    offered = options(cards('self.ask(player, "?", self.players[1].hand)', setup))
    assert [card["at"] for card in offered] == [0, 1, 2]
    assert all("name" not in card for card in offered)


@pytest.mark.parametrize(
    ("offered", "error", "message"),
    [
        ("[]", NoOptionsError, "has no options"),
        ("player.hand", NoOptionsError, "has no options"),
        ('"yes"', RulesError, "not one string"),
        ("{1, 2}", RulesError, "cannot be a set"),
        ("frozenset([1])", RulesError, "cannot be a set"),
        ("3", RulesError, "a list or a pile"),
        ("[[1], [2]]", RulesError, "An option is"),
        ("range(10**9)", RulesError, "at most 100,000"),
    ],
)
def test_bad_options_are_refused_on_both_paths(cards, offered, error, message):
    variant = load(cards(f'self.ask(player, "?", {offered})'))
    with pytest.raises(error, match=message):
        play_random(variant, 0)
    with pytest.raises(error, match=message):
        Match(variant, 0)


@pytest.mark.parametrize(
    "call", ['self.ask(player, ["a"], ["a"])', 'self.ask(Holder(), "?", ["a"])']
)
def test_a_bad_prompt_or_player_is_refused_on_both_paths(cards, call):
    variant = load(cards(call))
    for play in (play_random, Match):
        with pytest.raises(RulesError, match=r"A prompt is text|one of self\.players"):
            play(variant, 0)


def test_a_single_option_is_still_asked(cards):
    assert options(cards('self.ask(player, "React?", ["pass"])')) == ["pass"]


def test_sealed_answers_stay_hidden_until_all_are_in(cards):
    turn = """
    said = self.ask_all("?", {p: ["rock", "paper"] for p in self.players})
    self.end(reason=" ".join(said.values()))
    """
    variant, seen = load(cards(turn)), []
    for first in (0, 1):
        match = Match(variant, 0)
        match.answer(1, first)
        seen.append((match.view(0), match.log.seen_by(0)))
    assert seen[0] == seen[1]
    with pytest.raises(InputError, match="not being asked"):
        match.answer(1, 0)
    match.answer(0, 0)
    assert match.result.reason == "rock paper"


def test_choosing_several_asks_one_at_a_time(cards):
    turn = 'self.picked = self.choose(player, "?", ["a", "b", "b", "c"], range(1, 4))'
    table = Table(cards(turn))
    table.turn("b", "b", "done")
    assert table.game.picked == ["b", "b"]
    assert [len(asked.options) for asked in table.asked] == [3, 4, 3]
    table.turn("a", "b", "c")
    assert table.game.picked == ["a", "b", "c"]
    with pytest.raises(NoOptionsError, match="must choose 2"):
        Table(cards('self.choose(player, "?", ["a"], 2)')).turn()


def test_an_offer_shows_its_cards_to_the_other_side_only(cards):
    turn = "self.taken = self.offer(player, self.after(player), player.hand.top)"
    table = Table(cards(turn, "self.deck.draw(self.players[0].hand)", seats=3))
    table.turn("accept")
    assert table.game.taken is True
    hand = [table.view(seat)["players"][0]["has"]["hand"]["cards"][0] for seat in range(3)]
    assert [card.get("name") for card in hand] == ["A", "A", None]


def test_one_who_cannot_meet_an_offer_is_still_asked(cards):
    turn = "self.offer(player, self.after(player), 'a deal', able=False)"
    assert options(cards(turn), seat=1) == ["decline"]


def test_a_vote_returns_the_options_with_most_votes(cards):
    table = Table(cards('self.won = self.vote("?", ["x", "y", "z"])', seats=4))
    table.turn("x", "y", "y", "z")
    assert table.game.won == ["y"]
    table.turn("z", "x", "x", "z")
    assert table.game.won == ["x", "z"]


def test_the_first_to_answer_wins_a_race(cards):
    turn = """
    who, what = self.race("Snap?", {p: ["snap"] for p in self.players})
    self.end(who, reason=what)
    """
    variant = load(cards(turn))
    match = Match(variant, 0)
    match.answer(1, 0)
    assert match.result.winners == (1,)
    assert Match(variant, 0, match.answers).result == match.result
    firsts = sum(play_random(variant, derive(0, n)).winners[0] for n in range(1000))
    assert 440 < firsts < 560


def test_a_timed_question_carries_its_default_and_keys(cards):
    turn = """
    self.ask_timed("?", {player: ["up", "stay"]}, seconds=2, default=DEFAULT,
                   keys={player: {"KeyW": "up"}})
    """
    asked = Match(load(cards(turn.replace("DEFAULT", '"stay"'))), 0).view(0)["question"]
    assert (asked["seconds"], asked["default"], asked["keys"]) == (2, 1, {"KeyW": 0})
    with pytest.raises(RulesError, match="must be one of"):
        Match(load(cards(turn.replace("DEFAULT", '"down"'))), 0)
