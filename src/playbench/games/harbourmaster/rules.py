# mypy: disable-error-code="attr-defined, arg-type, misc, no-untyped-def, no-any-return"
from playbench import (
    Card,
    Choice,
    Deck,
    Game,
    Hand,
    Layout,
    Pile,
    Player,
    Question,
    Supply,
    read_cards,
    strategy,
)

# The cards that stay in the box, by the number of players.
SPARE = {
    2: {"Skiff": 10, "Schooner": 4, "Galleon": 4, "Barnacle": 20},
    3: {"Skiff": 3, "Barnacle": 10},
}


class Merchant(Player):
    hand = Hand()
    in_play = Pile()
    discard = Pile()
    deck = Deck(refill=discard)
    actions = buys = coins = 0

    def owned(self) -> list[Card]:
        return [*self.deck, *self.hand, *self.in_play, *self.discard]

    def playable(self) -> list[Card]:
        return [card for card in self.hand if card.kind in ("Action", "Attack", "Reaction")]


class Harbourmaster(Game[Merchant]):
    """Build a deck of coins and crew, and launch the finest fleet."""

    seats = range(2, 5)
    best_seats = 2
    layout = Layout("supply sunk", hide="box special draw actions buys points", score="renown")
    supply = Supply()
    sunk = Pile()
    box = Pile()

    def setup(self) -> None:
        self.supply.add(read_cards("cards.csv"), back="Harbourmaster")
        for name, count in SPARE.get(len(self.players), {}).items():
            self.supply[name].deal(self.box, count)
        for player in self.players:
            self.supply["Penny"].deal(player.deck, 7)
            self.supply["Skiff"].deal(player.deck, 3)
            player.deck.shuffle()
            player.deck.deal(player.hand, 5)

    def turn(self, player: Merchant) -> None:
        player.actions, player.buys, player.coins = 1, 1, 0
        self.next_phase("Action")
        while player.actions and player.playable():
            stop = Choice("stop", "Go on to buying.")
            card = self.ask(player, "Play an action", [*player.playable(), stop])
            if card == "stop":
                break
            player.actions -= 1
            self.play(player, card)
        self.next_phase("Buy")
        for card in player.hand:
            if card.kind == "Treasure":
                self.play(player, card)
        while player.buys:
            card = self.ask(player, "Buy a card", [*self.for_sale(player.coins), "pass"])
            if card == "pass":
                break
            player.buys, player.coins = player.buys - 1, player.coins - card.cost
            card.move_to(player.discard)
        player.in_play.move_all(player.discard)
        player.hand.move_all(player.discard)
        player.deck.deal_up_to(player.hand, 5)
        player.actions = player.buys = player.coins = 0
        for each in self.players:
            each.score = sum(card.points for card in each.owned())
        if not self.supply["Galleon"] or len(self.supply.sold_out) >= 3:
            reason = "three stacks ran out" if self.supply["Galleon"] else "the Galleons ran out"
            # On a tie, whoever has had fewer turns wins.
            self.end(*self.leaders(lambda p: (p.score, p.seat > player.seat)), reason=reason)

    def for_sale(self, budget: int) -> list[Card]:
        return [card for card in self.supply if card.cost <= budget]

    def play(self, player: Merchant, card: Card) -> None:
        if card not in player.in_play:
            card.move_to(player.in_play)
        player.deck.deal_up_to(player.hand, card.draw)
        player.actions += card.actions
        player.buys += card.buys
        player.coins += card.coins
        if card.special == "trash":
            for junk in self.choose(player, "Sink up to 4 cards", player.hand, range(5)):
                junk.move_to(self.sunk)
        elif card.special == "gain":
            self.ask(player, "Gain a card", self.for_sale(4)).move_to(player.discard)
        elif card.special == "twice" and player.playable():
            echoed = self.ask(player, "Play which action twice?", player.playable())
            self.play(player, echoed)
            self.play(player, echoed)
        elif card.kind == "Attack":
            for rival in self.others(player):
                self.attack(rival, card)

    def attack(self, rival: Merchant, card: Card) -> None:
        walls = [wall for wall in rival.hand if wall.special == "block"]
        shown = self.ask(rival, "Show a Sea Wall?", [*walls, Choice("take the hit", card.text)])
        if shown != "take the hit":
            self.reveal(shown)
        elif card.special == "curse":
            self.supply["Barnacle"].deal_up_to(rival.discard, 1)
        elif len(rival.hand) > 3:
            for lost in self.choose(rival, "Discard down to 3", rival.hand, len(rival.hand) - 3):
                lost.move_to(rival.discard)

    @strategy
    def hag_and_gold(self, player: Merchant, question: Question) -> object:
        """Buy two Sea Hags and money, and turn to smaller ships as the Galleons run out."""
        cards = {card.name: card for card in question.options if isinstance(card, Card)}
        if any(card in self.supply for card in cards.values()):
            left, hags = (
                len(self.supply["Galleon"]),
                [c.name for c in player.owned()].count("Sea Hag"),
            )
            wanted = {"Galleon": True, "Sea Hag": hags < 2 and left > 4, "Schooner": left <= 4}
            wanted |= {"Skiff": left <= 2, "Sovereign": True, "Shilling": True}
            return next(
                (cards[n] for n in wanted if wanted[n] and n in cards), question.options[-1]
            )
        if "stop" in question.options or "take the hit" in question.options:
            return max(cards.values(), key=lambda c: (c.actions, c.cost), default=None)
        return min(cards.values(), key=lambda card: card.coins + card.draw, default=None)
