from playbench import Card, Deck, Game, Hand, Pile, Player, Question, option, strategy

SUITS = ("Rings", "Spoons", "Keys", "Buttons")
WORTH = {5: 2, 3: -2}


class Bird(Player):
    hand = Hand()


class Magpie(Game[Bird]):
    """Take tricks with silver in them, and leave the tin to the others.

    There are four suits from 1 to 7. Each player gets nine cards, and the last card is turned up
    for trumps. Everyone passes one card to the left. Follow suit if you can; the highest trump, or
    else the highest card of the suit led, takes the trick and leads the next. A trick is worth one
    point, two more for each 5 (silver) and two fewer for each 3 (tin). The most points after three
    deals win.
    """

    seats = 3
    deals = option(3, "Deals in a game", range(1, 7))
    deck = Deck()
    turned = Pile()
    trick = Pile()
    taken = Pile()
    trumps = ""
    dealt = 0

    def setup(self) -> None:
        self.deck.add(
            Card(f"{rank} of {suit}", suit=suit, rank=rank, worth=WORTH.get(rank, 0))
            for suit in SUITS
            for rank in range(1, 8)
        )

    def deal(self) -> None:
        self.taken.move_all(self.deck)
        self.turned.move_all(self.deck)
        self.deck.shuffle()
        for player in self.players:
            self.deck.deal(player.hand, 9)
        self.trumps = self.deck.draw(self.turned).suit
        self.dealt += 1
        passed = self.ask_all("Pass a card", {player: player.hand for player in self.players})
        for player, card in passed.items():
            card.move_to(self.after(player).hand)

    def power(self, card: Card, led: str) -> int:
        if card.suit == self.trumps:
            return int(10 + card.rank)
        return int(card.rank) if card.suit == led else 0

    def turn(self, player: Bird) -> None:
        if not player.hand:
            self.deal()
        played = {}
        for bird in [player, *self.others(player)]:
            following = [c for c in bird.hand if self.trick and c.suit == self.trick[0].suit]
            played[bird] = self.ask(bird, "Play a card", following or list(bird.hand))
            played[bird].move_to(self.trick)
        led = self.trick[0].suit
        winner = max(played, key=lambda bird: self.power(played[bird], led))
        points = 1 + sum(card.worth for card in self.trick)
        winner.score += points
        self.log(winner, "takes the trick for", points)
        self.trick.move_all(self.taken)

        if player.hand:
            self.next_turn(winner)
        elif self.dealt == self.deals:
            self.end(*self.leaders(), reason="the last deal")
        else:
            self.next_turn(self.players[self.dealt % 3])

    @strategy
    def expert(self, player: Bird, question: Question) -> Card:
        """Count cards, win good tricks cheaply, and drop tin on tricks that others take."""
        cards: list[Card] = list(question.options)
        seen = [*player.hand, *self.taken, *self.trick, *self.turned]

        def keep(card: Card) -> float:
            strength = max(card.rank - 3, 0) ** 2 / 12
            return float(strength + 0.5 * card.worth + 1.2 * (card.suit == self.trumps))

        if question.prompt == "Pass a card":
            return min(cards, key=keep)

        def merit(card: Card) -> float:
            trick = [*self.trick, card]
            led = trick[0].suit
            out = [
                rank
                for rank in range(1, 8)
                if not any(c.suit == card.suit and c.rank == rank for c in seen)
            ]
            to_play = 3 - len(trick)
            chance = float(card is max(trick, key=lambda c: self.power(c, led)))
            chance *= (1 - 0.4 * to_play) ** sum(rank > card.rank for rank in out)
            if card.suit != self.trumps and len(out) < 4:
                chance *= 0.75**to_play
            points = 1 + sum(c.worth for c in trick)
            return float(points * (1.5 * chance - 0.5) - 0.7 * keep(card))

        return max(cards, key=merit)
