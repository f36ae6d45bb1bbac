"""The log says what happened in people's words."""

import pytest

from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match
from playbench.testing import Table

DEALT = "for p in self.players: self.deck.deal(p.hand, 2)"


def told(file, *answers, seat=0):
    table = Table(file)
    table.turn(*answers)
    lines = table.log(seat)
    return lines[[line[:6] for line in lines].index("Turn 1") + 1 :]


@pytest.mark.parametrize(
    ("turn", "mine", "theirs"),
    [
        ("self.deck.draw(player.hand)", "Seat 1 draws E.", "Seat 1 draws a card."),
        ("player.hand.draw(self.table)", "Seat 1's B goes to the table.", None),
        ("player.hand.draw(self.after(player).hand)", "Seat 2 gets B from Seat 1.", None),
        ("self.reveal(player.hand.top)", "Seat 1 shows B.", None),
        ("self.reveal(self.deck.top, player)", "Seat 1 looks at E in the deck.",
         "Seat 1 looks at a card in the deck."),
        ("self.deck.draw(self.table)", "E goes from the deck to the table.", None),
    ],
)  # fmt: skip
def test_a_card_that_moves_or_shows(cards, turn, mine, theirs):
    file = cards(turn, DEALT)
    assert (told(file), told(file, seat=1)) == ([mine], [theirs or mine])


@pytest.mark.parametrize(
    ("more", "line"),
    [("", "Seat 1 plays B."), ("; own.fridge = Pile()", "Seat 1 puts B in their pantry pile.")],
)
def test_a_card_that_is_played_names_its_pile_if_the_player_has_several(cards, more, line):
    setup = f"self.deck.deal((own := self.players[0]).hand, 2); own.pantry = Pile(){more}"
    assert told(cards("player.hand.draw(player.pantry)", setup)) == [line]


def test_a_pile_that_is_a_state_is_not_named(cards):
    setup = 'self.sick_cards.add(Card("Sick")); self.players[0].sick = Pile()'
    turn = "self.sick_cards.draw(player.sick); player.sick.move_all(self.sick_cards)"
    file = cards(turn, setup, "sick_cards = Pile()")
    assert told(file) == ["Seat 1 gets Sick.", "Seat 1 no longer has the Sick card."]


def test_the_question_comes_before_the_answer_and_only_its_seat_reads_it(cards):
    file = cards(
        'self.ask(player, "Stay or go", ["go"]); self.choose(player, "Any?", [1], range(2))'
    )
    assert told(file, "go", "done") == [
        "Stay or go: Seat 1 chooses go.",
        "Any? Seat 1 chooses none.",
    ]
    assert told(file, "go", "done", seat=1) == ["Seat 1 chooses go.", "Seat 1 chooses none."]


def test_numbers_are_logged_once_and_before_the_next_question(cards):
    setup = 'for p in self.players: p.gold, p.memo, p.store = 5, 0, {"wood": 0}'
    turn = """
        player.gold -= 2; player.memo += 1; player.store["wood"] += 1
        self.ask(player, "Go?", ["go"])
        self.after(player).score += 4
    """
    match = Match(load(cards(turn, setup, 'layout = Layout(hide="memo", score="fame")')), 0)
    first = ["Turn 1: Seat 1", "Seat 1: gold 5 → 3, wood 0 → 1."]
    assert [line["text"] for line in match.log.seen_by(1)][-2:] == first
    match.answer(0, 0)
    then = ["Seat 1 chooses go.", "Seat 2: fame 0 → 4.", "Turn 2: Seat 2"]
    assert [line["text"] for line in match.log.seen_by(1)][-6:-1] == first + then


@pytest.mark.parametrize(
    ("turn", "lines"),
    [
        ("player.pawn = B; self.log('Ouch.')", ["Seat 1 moves to Bog.", "Ouch."]),
        ("player.pawn = B; self.log('Ouch.'); player.pawn = C", ["Ouch.", "Seat 1 moves to Cave."]),
        ("player.pawn = B; self.log('Ouch.'); player.pawn = A", ["Ouch."]),
        ("player.pawn = B; self.log(player, 'sinks in', B, '.')", ["Seat 1 sinks in Bog."]),
        ("player.pawn = B; self.log(player, B, to=player)", ["Seat 1 moves to Bog."]),
        ("player.pawn = None", ["Seat 1 is taken off Arch."]),
        ("player.pet_dog = B", ["Seat 1's pet dog moves to Bog."]),
        ("self.king = B", ["The king moves to Bog."]),
        ("self.king = B; self.log('Off to', B)", ["Off to Bog"]),
        ("player.memo = player._note = B", []),
        ("player.pawn = self.after(player).pawn = C",
         ["Seat 1 moves to Cave.", "Seat 2 moves to Cave."]),
    ],
)  # fmt: skip
def test_a_pawn_is_told_where_it_comes_to_rest(cards, turn, lines):
    setup = "for p in self.players: p.pawn = self.road.at(0)"
    declared = 'road = Track(["Arch", "Bog", "Cave"]); layout = Layout(hide="memo")'
    assert told(cards(f"A, B, C = self.road; {turn}", setup, declared), seat=1) == lines


def test_the_log_leaves_out_what_a_prompt_says_after_its_question(cards):
    file = cards('self.ask(player, "Dr. Who? He is a friend", ["go"])')
    assert told(file, "go") == ["Dr. Who? Seat 1 chooses go."]


@pytest.mark.parametrize(
    ("turn", "line"),
    [
        ("player.bid = self.secret([5]); self.reveal(player.bid)", "Seat 1's bid is shown: 5."),
        ("self.way_out = self.secret([5]); self.reveal(self.way_out)", "The way out is shown: 5."),
        ("self.reveal(self.secret([5]))", "Everyone sees 5."),
        ("self.key = self.secret([5]); self.reveal(self.key, player)", "Seat 1 looks at a secret."),
    ],
)
def test_a_secret_that_all_see_is_named_by_what_holds_it(cards, turn, line):
    assert told(cards(turn), seat=1) == [line]
