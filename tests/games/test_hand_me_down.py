from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, combinations_with_replacement, groupby
from math import comb, prod
from operator import sub

import pytest
from support.odds import every_way, margin, random_games, rigged_turn, share_won

from playbench.testing import Table

FILLER = [["Blue 8", "Green 8"], ["Blue 9", "Green 9"]]


def table(version, *hands, draw="Yellow 9", **options):
    """Three players with these hands, and `draw` on top of the deck."""
    t = Table(f"hand-me-down@{version}", options=options, seed=1)
    for player in t.players:
        player.hand.move_all(t.game.deck)
    for player, hand in zip(t.players, [*hands, *FILLER[len(hands) - 1 :]], strict=True):
        t.put(player.hand, *hand)
    t.put(t.game.deck, draw)
    return t


def hands(t):
    return [sorted(card.name for card in player.hand) for player in t.players]


def sizes(t):
    return [len(player.hand) for player in t.players]


def first(options):
    return options[0]


@pytest.mark.parametrize(("version", "cards"), [("v4", 96), ("v3", 96), ("v2", 52)])
def test_three_cards_each_and_a_draw_each_turn(version, cards):
    t = Table(f"hand-me-down@{version}", players=4, options={"redeal": True})
    assert (sizes(t), len(t.game.deck)) == ([3] * 4, cards - 12)
    assert [t.turn("no gift", "no effect").seat for _ in range(2)] == [0, 1]
    assert sizes(t) == [4, 4, 3, 3]


def test_the_decks():
    for version, field, counts in [
        ("v4", "colour", dict.fromkeys(["red", "blue", "green", "yellow"], 24)),
        ("v2", "value", {**dict.fromkeys(range(1, 12), 4), 12: 8}),
    ]:
        assert Counter(getattr(card, field) for card in whole_deck(version)[1]) == counts


@pytest.mark.parametrize(("gifts", "after"), [(0, [3, 2, 2]), (1, [2, 2, 3]), (2, [1, 2, 4])])
def test_gifts(gifts, after):
    t = table("v4", ["Red 2", "Red 3"], gifts=gifts)
    t.turn(*[first, "Seat 3"] * gifts, "no effect")
    assert sizes(t) == after


def test_a_number_passes_chosen_cards_to_the_right_and_goes_under_the_deck():
    t = table("v4", ["Red 2", "Red 3", "Red 4"])
    t.game.reverse()
    t.turn("no gift", "Red 2", "Red 4", "Yellow 9", player=t.players[0])
    assert hands(t)[::2] == [["Red 3"], ["Blue 9", "Green 9", "Red 4", "Yellow 9"]]
    assert t.game.deck[0].name == "Red 2"


def test_too_few_cards_all_go_and_an_empty_hand_draws_three_except_in_v2():
    new = table("v4", ["Red 6", "Red 3"])
    old = table("v2", ["6♥", "3♥"], ["2♠"], ["3♠"], draw="4♠")
    new.turn("no gift", "Red 6")
    old.turn("no gift", "6♥")
    assert (sizes(new), sizes(old)) == ([3, 2, 4], [0, 1, 3])


def test_a_one_moves_every_hand_right_and_shows_none_to_a_third_player():
    t = table("v4", ["Red 1", "Red 5"])
    t.turn("no gift", "Red 1")
    assert hands(t) == [*FILLER, ["Red 5", "Yellow 9"]]
    assert not any(t.knows(t.players[1], card) for card in t.players[2].hand)
    assert all(t.knows(t.players[0], card) for card in t.players[2].hand)


def test_a_seven_swaps_hands():
    t = table("v4", ["Red 7", "Red 5"])
    t.turn("no gift", "Red 7", "Seat 2")
    assert hands(t) == [FILLER[0], ["Red 5", "Yellow 9"], FILLER[1]]


def test_a_zero_sends_five():
    t = table("v4", ["Red 0", "Red 2", "Red 3", "Red 4", "Red 5", "Red 6"])
    t.turn("no gift", "Red 0", "Seat 2", *[first] * 5)
    assert sizes(t) == [1, 7, 2]


def test_skip_and_reverse():
    skip, reverse = table("v4", ["Red Skip"]), table("v4", ["Red Reverse"])
    skip.turn("no gift", "Red Skip")
    reverse.turn("no gift", "Red Reverse")
    assert [skip.turn("no gift", "no effect").seat for _ in range(3)] == [2, 0, 1]
    assert [reverse.turn("no gift", "no effect").seat for _ in range(3)] == [2, 1, 0]


def test_robbing_needs_a_rival_with_enough_cards_or_else_draws():
    t = table("v4", ["Red +2", "Red +4"], ["Blue 2"], ["Blue 3", "Blue 4", "Blue 5"])
    t.turn("no gift", "Red +2", "Seat 3", first, first)
    assert (t.asked[2].options, sizes(t)) == ([t.players[2]], [4, 1, 1])
    t.turn("no gift", "Red +4", player=t.players[0])
    assert sizes(t) == [8, 1, 1]


def test_v2_court_cards_and_aces():
    t = table("v2", ["K♠", "A♠"], ["2♠"], ["J♠", "3♠"], draw="4♠")
    t.turn("no gift", "K♠")
    t.put(t.game.deck, "5♠", "6♠", "Q♠")
    assert t.turn("no gift", "J♠", "Seat 1").seat == 2
    t.turn("no gift", "no effect")
    t.turn("no gift", "A♠")
    assert hands(t) == [["2♠", "6♠"], [], ["3♠", "4♠", "5♠", "Q♠"]]


def test_v2_needs_exactly_fifty_unless_told_otherwise():
    start = [["K♠", "Q♠", "K♥", "Q♥", "2♠"], ["3♠"], ["4♠"]]
    exact, over = table("v2", *start, draw="5♠"), table("v2", *start, draw="5♠", at_least_50=True)
    exact.turn("5♠", "Seat 2")
    over.turn()
    assert exact.result.winners == over.result.winners == (0,)


def test_v4_is_won_by_a_run_among_other_cards_even_off_turn():
    t = table("v4", ["Red 9"], [*(f"Red {n}" for n in range(9)), "Red 0", "Red Skip", "Blue 9"])
    t.turn("Red 9", "Seat 2")
    assert (t.result.winners, t.result.reason) == ((1,), "the goal on another player's turn")


def test_v3_is_won_by_one_colour_and_the_mover_comes_first():
    t = table("v3", ["Red 2", "Red 3"], ["Blue 2", "Blue 3"], ["Blue 9", "Green 9"], draw="Blue 4")
    t.turn("Blue 4", "Seat 2")
    assert t.result.winners == (0,)


def whole_deck(version, **options):
    t = Table(f"hand-me-down@{version}", options=options)
    return t.game, [card for pile in [t.game.deck, *(p.hand for p in t.players)] for card in pile]


def test_whole_colour_needs_all_twenty_four():
    game, cards = whole_deck("v3", goal="whole_colour")
    reds = [card for card in cards if card.colour == "red"]
    assert (game.lacks(reds), game.lacks(reds[1:])) == (0, 1)


def winning_hands(version, size, likeness):
    """How many hands of this size win, trying one of each kind."""
    game, cards = whole_deck(version)
    copies = Counter(map(likeness, cards))
    sample = {likeness(card): card for card in cards}
    return sum(
        prod(comb(copies[kind], count) for kind, count in Counter(hand).items())
        for hand in combinations_with_replacement(copies, size)
        if game.lacks([sample[kind] for kind in hand]) == 0
    )


def test_exact_counts_of_winning_hands():
    assert [winning_hands("v2", size, lambda card: card.value) for size in (4, 5)] == [0, 19_852]
    assert winning_hands("v3", 3, lambda card: card.colour) * 4465 == 253 * comb(96, 3)
    game, cards = whole_deck("v4")
    reds = {card.name: card for card in cards if card.colour == "red"}.values()
    [run] = [hand for hand in combinations(reds, 10) if game.lacks(hand) == 0]
    copies = Counter(card.name for card in cards)
    assert 4 * prod(copies[card.name] for card in run) == 4096


def certain_win(t, hands):
    """Whether some way to play the turn wins with no new card, when rivals hold three each."""
    # Swapping, rotating, robbing and an empty hand all bring in unknown cards.
    certain = {"pass", "send", "skip", "reverse"}

    def play(pick):
        for player, hand in zip(t.players, hands, strict=True):
            player.hand.move_all(t.game.deck)
            for card in hand:
                card.move_to(player.hand)

        def ask(_, prompt, options):
            if prompt.startswith("Use"):
                return pick([o for o in options if isinstance(o, str) or o.effect in certain])
            return pick(options) if prompt.startswith("Give a") else options[0]

        result = rigged_turn(
            t,
            0,
            draw=lambda *_: None,
            ask=ask,
            choose=lambda _, __, hand, count: pick(list(combinations(hand, count))),
        )
        return result is not None and result.winners == (0,)

    return any(won for _, won in every_way(play))


@pytest.mark.parametrize(("gifts", "known"), [(1, 0.530501), (0, 0.317972)])
def test_exact_chance_that_the_first_four_cards_of_v3_allow_a_certain_win(gifts, known):
    t = Table("hand-me-down@v3", options={"gifts": gifts, "redeal": True})
    for player in t.players:
        player.hand.move_all(t.game.deck)
    kinds = defaultdict(list)
    for card in t.game.deck:  # passing 4 or more always empties this hand, so those act alike
        effect = "all" if card.moves > 3 and card.effect != "rob" else card.effect
        kinds[card.colour, effect, card.moves * (effect == "pass")].append(card)
    outcomes, ways = {}, 0
    for hand in combinations_with_replacement(sorted(kinds), 4):
        counts = Counter(hand)
        if not (copies := prod(comb(len(kinds[kind]), n) for kind, n in counts.items())):
            continue
        suits = groupby(hand, lambda kind: kind[0])
        shape = tuple(sorted(tuple(kind[1:] for kind in suit) for _, suit in suits))
        if shape not in outcomes:  # colours are interchangeable
            cards = [card for kind, n in counts.items() for card in kinds[kind][:n]]
            mixed = [
                [kinds[c, "all", 0][-seat] for c in ("red", "blue", "green")] for seat in (1, 2)
            ]
            outcomes[shape] = certain_win(t, [cards, *mixed])
        ways += copies * outcomes[shape]
    assert ways / comb(96, 4) == pytest.approx(known, abs=1e-6)


@pytest.mark.parametrize(("players", "known"), [(3, 0.160478), (4, 0.207990)])
def test_exact_chance_that_v3_is_won_at_the_deal(players, known):
    game, cards = whole_deck("v3")
    sample = {card.colour: card for card in cards}

    @cache
    def nobody_wins(left, hands):
        total = 0
        for hand in combinations_with_replacement(sample, 3) if hands else ():
            if game.lacks([sample[colour] for colour in hand]):
                taken = [hand.count(colour) for colour in sample]
                after = tuple(sorted(map(sub, left, taken)))
                total += prod(map(comb, left, taken)) * nobody_wins(after, hands - 1)
        return total / comb(sum(left), 3) if hands else 1

    counts = tuple(Counter(card.colour for card in cards).values())
    assert 1 - nobody_wins(counts, players) == pytest.approx(known, abs=1e-6)


def test_exactly_fifty_takes_five_to_eighteen_cards():
    game, cards = whole_deck("v2")
    hands = {(0, 0): []}  # one hand for each size and worth
    for card in cards:
        grown = {(n + 1, sum_ + card.value): [*hand, card] for (n, sum_), hand in hands.items()}
        hands |= {key: hand for key, hand in grown.items() if key[1] <= 60}
    assert {len(hand) for hand in hands.values() if not game.lacks(hand)} == set(range(5, 19))


def test_v3_is_often_won_at_the_deal_unless_it_is_dealt_again():
    def dealt(games, **options):
        results = random_games("hand-me-down@v3", games, options=options)
        return sum(result.turns == 0 for result in results) / games

    assert dealt(300) == pytest.approx(0.160478, abs=margin(0.160478, 300))
    assert dealt(50, redeal=True) == 0


def test_random_v2_is_often_won_off_turn():
    reasons = [result.reason for result in random_games("hand-me-down@v2", 250)]
    off_turn = reasons.count("the goal on another player's turn") / 250
    assert off_turn == pytest.approx(0.39, abs=margin(0.39, 250))


@pytest.mark.parametrize(("version", "games"), [("v4", 15), ("v3", 75), ("v2", 30)])
def test_the_collector_beats_random(version, games):
    assert share_won(f"hand-me-down@{version}", "collector", games) > 1 / 3 + margin(1 / 3, games)
