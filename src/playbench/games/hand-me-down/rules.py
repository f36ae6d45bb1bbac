from collections import Counter
from collections.abc import Iterable
from itertools import combinations, islice, pairwise

from playbench import Card, Deck, Game, Hand, Layout, Player, Question, option, read_cards, strategy

GIVE, NO_GIFT = "Give a rival a card that you do not need", "no gift"
USE, NO_EFFECT, PASS = "Use a card for its effect, or none", "no effect", "Hand over which cards"
TERMS = "It goes under the deck. If it asks for more cards than you hold, your whole hand goes."
GOALS = {
    "run": "all of 0 to 9 in one colour",
    "one_colour": "cards of only one colour",
    "whole_colour": "all 24 cards of one colour",
    "fifty": "cards that add up to 50",
}


class Holder(Player):
    hand = Hand()


class HandMeDown(Game[Holder]):
    """Be the first to hold the winning hand that the table names. Each turn you draw a card, may
    give one away, and may spend one to pass, swap or steal."""

    seats = range(3, 5)
    max_turns = 1000
    goal = option("run", f"What a hand needs to win: {'; '.join(GOALS.values())}", GOALS)
    gifts = option(1, "Cards that a player may give away each turn", range(4))
    at_least_50 = option(False, "When the goal is fifty, going over wins too")
    redeal = option(False, "Deal again if a dealt hand already wins")
    versions = {"v4": {}, "v3": {"goal": "one_colour"}, "v2": {"goal": "fifty"}}
    deck = Deck()
    table = Deck()  # where one hand waits while the others move along
    layout = Layout(hide="table moves", labels={"table": "passing hand"})

    def setup(self) -> None:
        self.to_win_hold = GOALS[self.goal]
        self.deck.add(read_cards("standard.csv" if self.goal == "fifty" else "colours.csv"))
        self.deal()
        while self.redeal and any(self.lacks(player.hand) == 0 for player in self.players):
            self.announce("A hand wins already, so the cards are dealt again.")
            self.deal()
        self.look_for_winner(self.players, "the goal at the deal")

    def deal(self) -> None:
        for player in self.players:
            player.hand.move_all(self.deck)
        self.deck.shuffle()
        for player in self.players:
            self.draw(player, 3)

    def turn(self, player: Holder) -> None:
        self.draw(player, 1)
        self.look_for_winner([player], "the goal on their own turn")
        for _ in range(self.gifts):
            gift = self.ask(player, f"{GIVE}? Next you may use one", [*player.hand, NO_GIFT])
            if not isinstance(gift, Card):
                break
            gift.move_to(self.ask(player, "Give it to whom?", self.others(player)).hand)
            self.settle(player)
        prompt = f"{USE}? {TERMS} {self.players[player.seat - 1]} is on your right."
        card = self.ask(player, prompt, [*player.hand, NO_EFFECT])
        if isinstance(card, Card):
            self.reveal(card)
            self.log(player, "uses", card, ":", card.text)
            card.move_to(self.deck, bottom=True)
            self.use(player, card)
            self.settle(player)

    def draw(self, player: Holder, count: int) -> None:
        self.deck.deal_up_to(player.hand, count)

    def use(self, player: Holder, card: Card) -> None:
        others = self.others(player)
        match card.effect:
            case "pass":  # right is the seat before, whichever way play runs
                self.hand_over(player, self.players[player.seat - 1], card.moves)
            case "send":
                self.hand_over(player, self.ask(player, "Give cards to whom?", others), card.moves)
            case "swap":
                player.hand.swap(self.ask(player, "Swap hands with whom?", others).hand)
            case "rotate":
                self.players[0].hand.move_all(self.table)
                for right, left in pairwise(self.players):
                    left.hand.move_all(right.hand)
                self.table.move_all(self.players[-1].hand)
            case "reverse":
                self.reverse()
            case "skip":
                self.skip(self.after(player))
            case "rob":
                self.rob(player, card.moves)

    def hand_over(self, player: Holder, to: Holder, count: int) -> None:
        if len(player.hand) <= count:
            player.hand.move_all(to.hand)
        else:
            for card in self.choose(player, f"{PASS}? They go to {to}", player.hand, count):
                card.move_to(to.hand)

    def rob(self, player: Holder, count: int) -> None:
        if victims := [other for other in self.others(player) if len(other.hand) >= count]:
            victim = self.ask(player, "Take cards from whom?", victims)
            for card in self.choose(player, "Take which face-down cards?", victim.hand, count):
                card.move_to(player.hand)
        else:
            self.draw(player, count)

    def settle(self, mover: Holder) -> None:
        """After cards change hands, refill the empty ones and test them all."""
        for player in [mover, *self.others(mover)]:
            if self.goal != "fifty" and not player.hand:
                self.log(player, "has an empty hand, and so draws 3.")
                self.draw(player, 3)
        self.look_for_winner([mover], "the goal on their own turn")
        self.look_for_winner(self.others(mover), "the goal on another player's turn")

    def look_for_winner(self, players: list[Holder], reason: str) -> None:
        for player in players:
            if self.lacks(player.hand) == 0:
                self.reveal(player.hand)
                self.log(player, f"holds {self.to_win_hold}.")
                self.end(player, reason=reason)

    def lacks(self, cards: Iterable[Card]) -> int:
        """How far these cards are from the goal, in cards or points. 0 wins."""
        if self.goal == "fifty":
            short = 50 - sum(int(card.value) for card in cards)
            return max(short, 0) if self.at_least_50 else abs(short)
        if self.goal == "run":  # each number counts once
            cards = {card.name: card for card in cards if card.value is not None}.values()
        colours = [card.colour for card in cards]
        most = max(map(colours.count, set(colours)), default=0)
        return {"run": 10, "whole_colour": 24, "one_colour": len(colours) or 1}[self.goal] - most

    def progress(self, player: Holder) -> float:
        return -self.lacks(player.hand)

    @strategy
    def collector(self, player: Holder, question: Question) -> object:
        """Hoard and rob for a long goal. For a short one, shed down to the best hand."""
        asked = question.prompt.partition("?")[0]
        if asked not in (GIVE, USE, PASS):
            rivals = [each for each in question.options if isinstance(each, Holder)]
            return max(rivals, key=lambda rival: len(rival.hand), default=None)
        if self.goal in ("run", "whole_colour"):
            return {GIVE: NO_GIFT, USE: self.hoard(player)}.get(asked)
        if asked == (GIVE if self.gifts else USE) or not question.notes:
            question.notes["plan"] = self.plan(player, may_give=asked == GIVE)
        gives, used, shed = question.notes["plan"]
        sheds = shed and (gives or asked == PASS)
        wanted = used if asked == USE else shed.pop() if sheds else NO_GIFT
        return next((each for each in question.options if str(each) == wanted), None)

    def hoard(self, player: Holder) -> Card | str:
        outgrown = max(len(other.hand) for other in self.others(player)) > len(player.hand) + 3
        effects = ["swap"] * outgrown + ["rob", "skip"]
        useful = (card for effect in effects for card in player.hand if card.effect == effect)
        return next(useful, NO_EFFECT)

    def plan(self, player: Holder, may_give: bool) -> tuple[bool, str, list[str]]:
        """Whether to give, the card to use and the cards to shed that come nearest the goal."""
        held = Counter(card.colour for card in player.hand)
        hand = sorted(player.hand, key=lambda card: (held[card.colour], card.colour))
        plans = []
        for used in [None, *(card for card in hand if card.effect not in ("swap", "rotate"))]:
            rest = [card for card in hand if card is not used]
            passed = used.moves if used and used.effect != "rob" else 0
            for gives in (False, True)[: 1 + may_give]:
                for shed in islice(combinations(rest, passed + gives), 200):
                    kept = [card for card in rest if card not in shed]
                    plan = (gives, used.name if used else NO_EFFECT, [card.name for card in shed])
                    plans.append((self.lacks(kept), -len(kept), plan))
        return min(plans)[-1]
