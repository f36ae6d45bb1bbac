"""The words that a stranger reads: labels, what a roll is for, and what a question asks."""

import re
from html import unescape

import pytest
from support import written
from support.stage import framed

from playbench.engine.errors import PlaybenchError
from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match
from playbench.testing.examples.position import Describer

GAME = """
class Hero(Player):
    hp = 3
    my_dice = [2, 5]
    queue = Pile()
    at = None
class Quest(Game[Hero]):
    road = Track(5)
    pool = Deck()
    shelves = [Pile(), Pile()]
    orc = None
    layout = Layout(labels={LABELS})
    def setup(self):
        self.pool.add([Card(name) for name in "ABCD"], back="Treasure")
        self.orc = self.road.at(0)
    def turn(self, player):
        player.hp -= 1
        player.score += 1
        self.orc = self.road.at(2)
        self.pool.draw(player.queue)
        self.pool.draw(self.shelves[1])
        self.ask(player, "Go on?", ["yes"])
        self.end(self.after(player))
"""
LABELS = {
    "hp": "hit <points>",
    "my_dice": "luck",
    "queue": "cards in waiting",
    "pool": "treasure deck",
    "shelves": "shelf",
    "orc": "Orc King",
    "road": "high road",
    "score": "fame",
}


def quest(tmp_path, labels):
    return load(written.write(tmp_path, GAME.replace("{LABELS}", repr(labels))))


def words_of(frame):
    return " ".join(unescape(re.sub("<[^>]*>", " ", frame["html"])).split())


def test_labels_replace_names_wherever_players_read_them(tmp_path):
    match = Match(quest(tmp_path, LABELS), seed=1)
    frame = framed(match, 0)
    assert [line[3] for line in frame["log"]][-4:] == [
        "The Orc King moves to 2.",
        "Seat 1 gets D from the treasure deck.",
        "C goes from the treasure deck to the shelf 2.",
        "Seat 1: fame 0 → 1, hit <points> 3 → 2.",
    ]
    shown = words_of(frame)
    for label in ("Hit <points> 2", "Fame 1", "Cards in waiting 1", "Treasure deck 2", "Shelf 2"):
        assert label in shown
    assert "High road" in frame["html"]
    assert not re.search(r"(?i)\b(hp|queue|pool|shelves|my dice)\b", shown)
    assert re.search(r'<span>Luck</span><div><div class="pb-dice">', frame["html"])

    match.answer(0, 0)
    assert "Fame Hit <points>" in words_of(framed(match, 0)).partition("Seat 2 wins")[2]
    assert match.view(0)["players"][0]["has"]["hp"] == 2  # programs still read the name


def test_the_scores_name_is_not_taken_for_an_attribute(tmp_path):
    layout = 'layout = Layout(score="deck wins", labels={"deck": "stock"})'
    file = written.card_game(tmp_path, "player.score += 1; self.end(player)", attributes=layout)
    match = Match(load(file), seed=1)
    assert "Seat 1: deck wins 0 → 1." in [line["text"] for line in match.log.seen_by(0)]
    assert Describer(match.state).score == "deck wins"


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        ({"rood": "way"}, "In the layout: .*rood.*road"),
        ({"hp": ""}, "Give each label as text"),
        (["hp"], "Give each label as text"),
    ],
)
def test_a_wrong_label_is_refused_with_its_line(tmp_path, labels, said):
    with pytest.raises(PlaybenchError, match=said) as refusal:
        quest(tmp_path, labels)
    assert re.search(r"game\d+\.py.*\b12\b", str(refusal.value))


@pytest.mark.parametrize(
    ("turn", "told", "under"),
    [
        (
            'self.roll(1, by=player, reason="to move")',
            "Seat 1 rolls 1 on a 1-sided die to move.",
            "d1, Seat 1 rolled to move",
        ),
        (
            'self.roll(1, reason="for the <orc>.")',
            "The 1-sided die for the <orc> shows 1.",
            "d1, for the <orc>",
        ),
        (
            'self.pick(["sun"], reason="for the weather")',
            "Picked at random for the weather: sun.",
            "for the weather",
        ),
    ],
)
def test_a_roll_says_what_it_is_for(tmp_path, turn, told, under):
    file = written.card_game(tmp_path, f'{turn}; self.ask(player, "On?", [1])')
    frame = framed(Match(load(file), seed=1), 1)
    assert frame["log"][-1][3] == told
    assert under in words_of(frame)


@pytest.mark.parametrize(
    ("prompt", "bold", "plain"),
    [
        ("Pay 1? It buys a <card>.", "Pay 1?", "It buys a <card>."),
        ("You have 2. Pay 1?", "You have 2. Pay 1?", ""),
        ("Visit Dr. Who", "Visit Dr. Who", ""),
        (
            "Pick a card. " + "It is yours. " * 4 + "Go.",
            "Pick a card.",
            "It is yours. " * 4 + "Go.",
        ),
        ("買いますか\uff1f金貨3枚。", "買いますか\uff1f", "金貨3枚。"),
    ],
)
def test_what_a_prompt_goes_on_to_explain_is_not_bold(tmp_path, prompt, bold, plain):
    file = written.card_game(tmp_path, f"self.ask(player, {prompt!r}, [1])")
    html = framed(Match(load(file), seed=1), 0)["html"]
    found = re.search(r'"pb-prompt">([^<]*?)(?: <small>([^<]*)</small>)?</p>', html)
    assert [unescape(each) for each in found.groups("")] == [bold, plain]


@pytest.mark.parametrize(
    ("count", "first", "then"),
    [
        ("3", "Pick 3", "Pick 3 in all. So far: 1"),
        ("range(3)", "Pick up to 2", "Pick up to 2 in all. So far: 1"),
        ("range(2, 4)", "Pick 2 or 3", "Pick 2 or 3 in all. So far: 1"),
        ("range(1, 9)", "Pick 1 to 4", "Pick 1 to 4 in all. So far: 1"),
    ],
)
def test_a_choice_of_several_says_how_many(tmp_path, count, first, then):
    file = written.card_game(tmp_path, f'self.choose(player, "Which?", [1, 2, 3, 4], {count})')
    match = Match(load(file), seed=1)
    assert words_of(framed(match, 0)).endswith(f"Which? {first}")
    assert "Pick" not in words_of(framed(match, 1))
    match.answer(0, 0)
    assert words_of(framed(match, 0)).endswith(f"Which? {then}")


def test_a_rivals_hand_of_remembered_cards_still_shows_that_it_has_others(tmp_path):
    turn = """
    player.hand.add(Card(str(n)) for n in range(20))
    player.hand.move_all(self.after(player).hand)
    self.deck.draw(self.after(player).hand)
    self.ask(player, "On?", [1])
    """
    html = framed(Match(load(written.card_game(tmp_path, turn)), seed=1), 0)["html"]
    rival = html.partition("pb-middle")[0]
    assert (rival.count("data-face"), rival.count("pb-back")) == (20, 1)
