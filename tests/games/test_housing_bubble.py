from collections import Counter
from functools import cache
from itertools import product
from statistics import mean, pstdev

import pytest
from support.odds import margin, rigged_turn, share_won

from playbench import Track
from playbench.engine.api.options import listed
from playbench.testing import Table

PATHS = ["low risk", "medium risk", "high risk"]


def names(pile):
    return sorted(card.name for card in pile)


def table(version="revised", players=2, **options):
    """The first seat starts."""
    dice = [4] + [1] * (players - 1)
    return Table(f"housing-bubble@{version}", players=players, options=options, dice=dice)


def path(t, name):
    return [square for square in t.game.level_2 if square.section == name]


def land(t, deck, card, *answers, dice=()):
    """The first seat lands in 2005 on a square of this deck, and draws this card."""
    square = next(square for square in t.game.level_1 if square.draws == deck)
    t.players[0].square = square.previous[0]
    t.put(t.game.deck[deck], card)
    return t.turn(*answers, dice=[1, *dice], player=t.players[0])


def finish(t, *holdings):
    for player, (cash, loans) in zip(t.players, holdings, strict=True):
        player.cash, player.loans = cash, loans
    t.players[0].square = path(t, "low risk")[-1]
    t.turn(dice=[4])
    return t.result


def test_the_highest_roll_starts_and_leaders_reroll():
    t = Table("housing-bubble", players=3, dice=[4, 2, 4, 1, 3])
    assert {(p.square.section, p.square.index, p.cash) for p in t.players} == {("year 2005", 0, 50)}
    t.put(t.game.deck["LR"], "Leaky Tap", "Leaky Tap")
    assert [t.turn(dice=[2]).seat for _ in range(2)] == [2, 0]


@pytest.mark.parametrize(("players", "tied"), [(2, 1 / 4), (3, 11 / 32), (4, 7 / 16)])
def test_how_often_the_opening_roll_is_tied(players, tied):
    ties = 0
    for dice in product(range(1, 5), repeat=players):
        lines = Table("housing-bubble", players=players, dice=dice).log()
        ties += sum("4-sided" in line for line in lines) > players
    assert ties / 4**players == tied


def test_the_board_and_decks():
    t = table()
    assert len(t.game.level_1) == 12
    assert [len(path(t, name)) for name in PATHS] == [20] * 3
    assert [sum(square.risk for square in path(t, name)) for name in PATHS] == [2, 5, 10]
    assert [len(deck) for deck in t.game.deck.values()] == [20, 20, 20, 12, 18]
    assert not table("original").game.deck["Risk"]


def test_riskier_decks_pay_more_spread_more_and_lend_more():
    def outcomes(deck):
        t, found = table(), []
        player = t.players[0]
        home = t.put(player.properties, "Sensible Semi")[0]
        t.game.ask = lambda _, __, options: listed(options)[0]
        for card in [*t.game.deck[deck]]:
            player.cash, player.loans = 50, 0
            player.properties.move_all(t.game.table)
            home.move_to(player.properties)
            t.game.obey(player, card)
            found.append((player.assets() - player.loans, player.loans))
        worths, loans = zip(*found, strict=True)
        return mean(worths), pstdev(worths), mean(loans)

    for low, medium, high in zip(*map(outcomes, ["LR", "MR", "HR"]), strict=True):
        assert low < medium < high


def test_a_shortfall_is_borrowed_and_an_offer_may_be_declined():
    t = table()
    investor = land(t, "HR", "Desert McMansion", "decline")
    assert (investor.cash, names(t.game.discard["HR"])) == (50, ["Desert McMansion"])
    land(t, "HR", "Desert McMansion", "buy")
    assert (investor.cash, investor.loans, investor.assets()) == (0, 70, 190)
    land(t, "LR", "Steady Paycheque", 20)
    assert (investor.cash, investor.loans) == (0, 50)


def test_2005_is_a_circle_until_a_second_property():
    t = table()
    investor = land(t, "LR", "Starter Bungalow", "buy")
    assert (investor.square.section, investor.square.index) == ("year 2005", 0)
    land(t, "LR", "Sensible Semi", "buy")
    assert investor.square is t.game.level_2.at(0)
    assert not any(t.game.discard.values())


def test_after_twelve_turns_in_2005_buying_is_compulsory():
    t = table()
    for _ in range(12):
        land(t, "LR", "Sensible Semi", "decline")
        t.players[1].square = t.game.level_1.at(1)
        t.put(t.game.deck["LR"], "Steady Paycheque")
        t.turn(dice=[1])
    assert names(land(t, "LR", "Sensible Semi").properties) == ["Sensible Semi"]


@pytest.mark.parametrize("name", PATHS)
@pytest.mark.parametrize("roll", [1, 3])
def test_the_path_is_chosen_on_reaching_or_passing_the_split(name, roll):
    t = table("original")
    t.game.draw = lambda *_: None
    t.players[0].square = t.game.level_2.at("Split").previous[0]
    investor = t.turn(name, dice=[roll])
    t.turn(dice=[4 - roll], player=investor)
    assert investor.square is path(t, name)[2]


@pytest.mark.parametrize("version", ["revised", "original"])
@pytest.mark.parametrize("name", PATHS)
def test_mean_turns_to_cover_a_path_of_twelve_twenty_or_twenty_four_squares(version, name):
    t = table(version)
    investor = t.players[0]

    @cache
    def turns_from(square):
        total, die, sides = 0, 0, [1]
        while die < sides[-1]:
            die += 1
            investor.square = square
            ended = rigged_turn(
                t, 0, roll=lambda n, die=die: sides.append(n) or die, draw=lambda *_: None
            )
            total += 0 if ended else turns_from(investor.square)
        return 1 + total / sides[-1]

    square = {"name": "Plain", "section": name, "draws": None, "risk": False}
    longer = Track([square] * 24 + [{**square, "name": "CRISIS"}])
    starts = [path(t, name)[-12], path(t, name)[0], longer.at(0)]
    on_the_d6 = version == "revised" and name != "high risk"
    known = [3.906, 6.190, 7.333] if on_the_d6 else [5.2, 8.4, 10]
    assert [round(turns_from(start), 3) for start in starts] == known


@pytest.mark.parametrize(("version", "cash"), [("revised", 10), ("original", 70)])
def test_a_marked_square_adds_a_risk_card_in_the_revision(version, cash):
    t = table(version)
    t.players[0].square = next(s for s in path(t, "low risk") if s.risk).previous[0]
    t.put(t.game.deck["LR"], "Steady Paycheque")
    if version == "revised":
        t.put(t.game.deck["Risk"], "Your Bank Is on the News")
    assert t.turn(dice=[1]).cash == cash


def test_most_risk_cards_hurt():
    t, changes = table(), Counter()
    player = t.players[0]
    t.game.ask = lambda _, __, options: listed(options)[0]
    for card in t.game.deck["Risk"]:
        player.cash, player.loans = 50, 100
        t.put(player.properties, "Sensible Semi")
        before = player.assets() - player.loans
        t.game.obey(player, card)
        changes["hurts" if player.assets() - player.loans < before else "helps"] += 1
    assert changes == {"hurts": 14, "helps": 4}


@pytest.mark.parametrize(
    ("card", "mine", "theirs"),
    [
        ("Progressive Tax", (40, 100), (40, 100)),
        ("Bailout", (50, 50), (50, 100)),
        ("Debt Jubilee", (50, 70), (50, 70)),
        ("Share the Wealth", (20, 100), (80, 100)),
        ("Stimulus Cheques", (70, 100), (70, 100)),
        ("Property Tax", (50, 100), (40, 100)),
    ],
)
def test_a_green_square_gives_a_socialist_card(card, mine, theirs):
    t = table()
    t.put(t.players[1].properties, "Sensible Semi")
    for player in t.players:
        player.loans = 100
    assert land(t, "Socialist", card, 0).square.colour == "green"
    assert [(player.cash, player.loans) for player in t.players] == [mine, theirs]


@pytest.mark.parametrize(
    ("card", "answer", "dice", "cash"),
    [
        ("Flip a Kitchen", "play safe", [], 70),
        ("Flip a Kitchen", "gamble", [2], 10),
        ("Flip a Kitchen", "gamble", [3], 130),
        ("Motivated Buyer", "Sensible Semi", [], 140),
    ],
)
def test_medium_risk_cards_offer_choices(card, answer, dice, cash):
    t = table()
    t.put(t.players[0].properties, "Sensible Semi")
    assert land(t, "MR", card, answer, dice=dice).cash == cash


@pytest.mark.parametrize(
    ("holdings", "options", "winners"),
    [
        ([(1, 0), (900, 1)], {}, (0,)),
        ([(10, 0), (20, 0)], {}, (1,)),
        ([(900, 20), (0, 10)], {}, (1,)),
        ([(5, 10), (0, 10)], {}, (0,)),
        ([(5, 10), (5, 10)], {}, (0, 1)),
        ([(1, 0), (900, 1)], {"scoring": "net_worth"}, (1,)),
        ([(10, 50), (20, 0)], {"must_reach_level_2": True}, (0,)),
    ],
)
def test_who_wins_at_the_crisis(holdings, options, winners):
    assert finish(table(**options), *holdings).winners == winners


def test_the_debt_free_score_their_assets():
    t = table()
    t.put(t.players[0].properties, "Sensible Semi")
    assert finish(t, (10, 0), (500, 30)).scores == (80, -30)


def test_the_prudent_investor_beats_random_play():
    assert share_won("housing-bubble", "prudent", 300) > 0.5 + margin(0.5, 300) / 2
