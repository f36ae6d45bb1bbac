from playbench import Card, Choice, Deck, Game, Hand, Pile, Player, option, read_cards


class Mayor(Player):
    hand = Hand()  # only its owner sees it
    town = Pile()  # face up


class TinyTown(Game[Mayor]):
    """Every card is both a building and the money to pay for one. Build the finest town."""

    seats = range(2, 5)
    rounds = option(7, "Turns that each player gets", range(3, 11))
    discards = Pile()
    deck = Deck(refill=discards)  # face down

    def setup(self) -> None:
        self.deck.add(read_cards("cards.csv"))
        self.deck.shuffle()
        for player in self.players:
            self.deck.deal(player.hand, 3)

    def turn(self, player: Mayor) -> None:
        self.deck.deal_up_to(player.hand, 2)
        affordable = [card for card in player.hand if card.cost < len(player.hand)]
        prompt = "Build a card, or save up? To build, discard as many other cards as it costs."
        save_up = Choice("save up", "Build nothing, and draw 1 more card.")
        choice = self.ask(player, prompt, [*affordable, save_up])
        if isinstance(choice, Card):
            self.build(player, choice)
        else:
            self.deck.deal_up_to(player.hand, 1)
        if self.round == self.rounds and player is self.players[-1]:
            winners = self.leaders(lambda mayor: (mayor.score, len(mayor.hand)))
            self.end(*winners, reason="the finest town")

    def build(self, player: Mayor, card: Card) -> None:
        card.move_to(player.town)
        for payment in self.choose(player, "Discard to pay for it", player.hand, card.cost):
            payment.move_to(self.discards)
        player.score += card.points
        if card.effect == "draw":
            self.deck.deal_up_to(player.hand, 2)
        if card.effect == "street":
            player.score += sum(other.name == card.name for other in player.town) - 1
        if card.effect == "variety":
            player.score += len({other.name for other in player.town})
