"""Each test shows sentences of the rulebook at work. Run them with: playbench examples ."""

from collections import Counter
from pathlib import Path

import pytest

from playbench.testing import Table, not_a_rule, rule

GAME = Path(__file__).parent
D, A, E = 1, 2, 3  # rolls that reach such a square from Start
LETTER, EMBARGO, PARADE = "Strongly Worded Letter", "Trade Embargo", "Very Long Parade"

not_a_rule(
    "The game is a student prototype.",
    "On screen, effectiveness is your budget, and the untapped part is left to spend.",
    "brinkman draws whenever it can, plays its strongest card, and saves a veto for a big push.",
)


def names(pile):
    return sorted(card.name for card in pile)


def table(*hands, points=1, players=3, version="original", **options):
    """The first seat starts, and the last has the bomb."""
    dice = range(players, 0, -1)
    t = Table(f"{GAME}@{version}", players=players, options=options, dice=dice)
    for player, hand in zip(t.players, hands, strict=False):
        t.put(player.hand, *hand)
    for player in t.players:
        player.effectiveness = player.untapped = points
    t.put(t.game.effectiveness_deck, "Competent Intern", "Bumper Harvest")
    return t


def roll_off(players, dice):
    """The starter and the nuclear nation, from the rules' own setup."""
    t = Table(GAME, players=players, dice=dice)
    [armed] = [player.seat for player in t.players if player.team == "nuclear nation"]
    return t.turn(dice=[E]).seat, armed


@rule(
    "Pieces begin on Start, and the nuclear token at Neutral.",
    "You begin with no cards and 1 effectiveness.",
)
def test_setup():
    t = Table(GAME, players=4)
    assert Counter(square.name for square in t.game.board) == {"Start": 1, "D": 15, "A": 15, "E": 9}
    assert [
        len(deck)
        for deck in (t.game.disarm_deck, t.game.apocalypse_deck, t.game.effectiveness_deck)
    ] == [40, 30, 30]
    assert [(p.square.name, len(p.hand), p.effectiveness) for p in t.players] == [
        ("Start", 0, 1)
    ] * 4
    assert [place.name for place, _ in t.game.doomsday.items()] == ["Neutral"]


@rule(
    "Everyone rolls the twenty-sided die. The highest roll starts, and the lowest is the "
    "nuclear nation.",
    "Those who tied roll again.",
)
@pytest.mark.parametrize(
    ("dice", "first", "armed"),
    [
        ([5, 20, 9], 1, 0),
        ([20, 20, 9, 1, 2], 1, 2),
        ([20, 9, 9, 4, 4, 3, 17], 0, 1),
        ([7, 7, 7, 1, 2, 3], 2, 0),
    ],
)
def test_the_highest_starts_and_the_lowest_has_the_bomb(dice, first, armed):
    assert roll_off(3, dice) == (first, armed)


@rule("Play runs counter-clockwise.")
def test_play_runs_counter_clockwise():
    t = table(players=4)
    assert [t.turn(dice=[E]).seat for _ in range(4)] == [0, 3, 2, 1]


@rule(
    "Roll the die and move that far round the board.",
    "Your side's: D for diplomats, A for the nuclear nation | Draw a card from your side's deck.",
    "The other side's | You may tap 1 effectiveness to draw from your own deck.",
    "No, it is only tapped.",
)
@pytest.mark.parametrize(("seat", "own", "other", "side"), [(0, D, A, "D"), (2, A, D, "A")])
def test_a_nation_draws_free_on_its_square_and_for_one_point_on_the_other(seat, own, other, side):
    for answers, roll, sides, left in [
        (["end the turn"], own, [side], 1),
        (["pay"], other, [side], 0),
        (["pass"], other, [], 1),
    ]:
        t = table()
        nation = t.turn(*answers, dice=[roll], player=t.players[seat])
        assert ([card.side for card in nation.hand], nation.untapped) == (sides, left)
        assert (nation.square.index, nation.effectiveness) == (roll, 1)


@rule("Yes, it is spent.")
def test_cross_draw_can_spend_the_point():
    assert table(cross_draw="spend").turn("pay", dice=[A]).effectiveness == 0


@rule(
    "With nothing to draw, you pay nothing.",
    "The disarm and apocalypse decks are made anew from their discards.",
)
def test_nothing_is_paid_when_there_is_nothing_to_draw():
    t = table()
    t.game.disarm_deck.move_all(t.players[1].hand)
    assert t.turn(dice=[A]).untapped == 1
    t.put(t.game.disarm_discard, LETTER)
    assert names(t.turn("pay", dice=[3], player=t.players[0]).hand) == [LETTER]


@rule(
    "E, or reaching or passing Start | Draw an effectiveness card, which raises your total for "
    "good.",
    "You begin with 1, and draw an effectiveness card on an E square and at Start.",
    "You begin with 1, and draw an effectiveness card every turn, but none from the board.",
)
def test_effectiveness_comes_from_e_squares_and_from_passing_start():
    t = table()
    assert t.turn(dice=[E]).effectiveness == 2
    t = table()
    t.players[0].square = t.game.board.at(39)
    assert t.turn(dice=[1 + E]).effectiveness == 3
    assert table(effectiveness="per_turn").turn("pass", dice=[A]).effectiveness == 2


@rule(
    "Untap all your effectiveness.",
    "A card taps effectiveness equal to its cost until your next turn: with a total of 2, a "
    "card that costs 1 leaves you 1.",
    "As your own turn begins.",
)
def test_a_card_taps_its_cost_until_its_owners_next_turn():
    t = table([LETTER, EMBARGO], points=2)
    nation = t.turn(LETTER, "roll", "pass", "end the turn", dice=[A])
    assert list(map(str, t.asked[0].options)) == [LETTER, "roll"]
    assert (nation.untapped, t.game.tension, names(t.game.disarm_discard)) == (1, -1, [LETTER])
    t.turn(dice=[E])
    t.turn(dice=[E])
    assert nation.untapped == 1
    t.turn("roll", "pass", "end the turn", dice=[3])
    assert nation.untapped == 2


@rule(
    "Before or after you roll, play any cards that you can pay for.",
    "Most cards push the nuclear token towards Disarmament or Apocalypse.",
)
def test_cards_can_be_played_before_and_after_the_roll():
    t = table([LETTER, LETTER])
    t.turn(LETTER, LETTER, dice=[E])
    assert t.game.tension == -2


@rule(
    "Each step towards Apocalypse is multiplied by the number of diplomats.",
    "In original, the default, the bomb's cards push further at a larger table.",
)
@pytest.mark.parametrize(("players", "steps"), [(2, 1), (4, 3)])
def test_steps_to_apocalypse_are_multiplied(players, steps):
    t = table(players=players)
    t.put(t.players[-1].hand, PARADE)
    t.turn(PARADE, dice=[E], player=t.players[-1])
    assert t.game.tension == steps


@rule(
    "In as-written they do not, since the designer has no such rule.",
    "A card pushes as far at any table.",
)
def test_as_written_a_card_pushes_as_far_at_any_table():
    t = table(players=6, version="as-written")
    t.put(t.players[-1].hand, PARADE)
    assert t.players[-1].hand.top.text == "Move ☢ 1 step to Apocalypse."
    t.turn(PARADE, dice=[E], player=t.players[-1])
    assert t.game.tension == 1


@rule(
    "Special cards may also be played out of turn. When an opponent plays a card in their turn,"
    " you may answer with one special, if you have left enough untapped."
)
@pytest.mark.parametrize(
    ("answer", "tension"),
    [("Storm Out of the Talks", 0), ("Take Offence", -1), ("let it pass", -2)],
)
def test_only_an_opponents_specials_are_played_out_of_turn(answer, tension):
    specials = ["Storm Out of the Talks", "Take Offence"]
    t = table([EMBARGO], ["Red Telephone"], [PARADE, *specials], points=3, nuclear_scale=1)
    t.turn(EMBARGO, answer, dice=[E])
    assert t.asked[1].player is t.players[2]
    assert sorted(map(str, t.asked[1].options)) == [*specials, "let it pass"]
    assert t.game.tension == tension


@rule(
    "Answers take effect first, the last one first.",
    "All the diplomats win if it reaches Disarmament",
)
def test_an_opponent_with_no_answer_is_still_asked_and_an_answer_lands_first():
    t = table([LETTER], ["Red Telephone"], [PARADE])
    t.game.tension = -9
    t.turn(PARADE, "Red Telephone", "let it pass", player=t.players[2])
    assert t.asked[-1].options == ["let it pass"]
    assert (t.result.winners, t.result.reason) == ((0, 1), "disarmament")


@rule("You may not trade cards or show your hand, even to an ally, unless a special says so.")
def test_hands_are_hidden_even_from_allies_until_a_special_shows_one():
    t = table(["Weapons Inspectors"], [EMBARGO], [PARADE], points=2)
    t.turn("Weapons Inspectors", "let it pass", t.players[2], dice=[E])
    _, ally, armed = (player.hand.top if player.hand else None for player in t.players)
    assert [t.knows(player, armed) for player in t.players] == [True, False, True]
    assert not t.knows(t.players[0], ally)


@rule("You may not trade cards or show your hand, even to an ally, unless a special says so.")
@pytest.mark.parametrize("accepted", [True, False])
def test_a_special_trade_needs_consent(accepted):
    t = table(["Diplomatic Pouch"], [EMBARGO])
    t.put(t.game.disarm_deck, LETTER)
    reply = ["accept", EMBARGO] if accepted else ["decline"]
    t.turn("Diplomatic Pouch", t.players[1], LETTER, *reply, dice=[A])
    assert names(t.players[0].hand) == [EMBARGO if accepted else LETTER]
    assert names(t.players[1].hand) == [LETTER if accepted else EMBARGO]


@rule("The nuclear nation wins if the token reaches Apocalypse.")
def test_overshooting_apocalypse_wins_for_the_nuclear_nation_alone():
    t = table([], [], [PARADE])
    t.game.tension = 9
    t.turn(PARADE, player=t.players[2])
    assert (t.result.winners, t.result.reason) == ((2,), "apocalypse")


def after_forty_rounds(tension, **options):
    t = table(players=2, **options)
    t.game.tension = tension
    for _ in range(80):
        for player in t.players:
            player.square = t.game.board.at("Start")
        t.turn(dice=[E])
    assert t.result is None
    t.turn()
    return t.result.winners


@rule("or if 40 rounds pass with no launch", "The diplomats win after 40 rounds.")
def test_the_diplomats_win_after_forty_rounds_however_close_it_is():
    assert after_forty_rounds(9) == (0,)


@rule("After 40 rounds, the side that the token favours wins. On Neutral, nobody does.")
@pytest.mark.parametrize(("tension", "winners"), [(1, (1,)), (-1, (0,)), (0, ())])
def test_or_the_token_decides(tension, winners):
    assert after_forty_rounds(tension, timeout="track") == winners
