from playbench import Card, Deck, Game, Hand, Player


class Gambler(Player):
    hand = Hand()


class Kuhn(Game[Gambler]):
    """Kuhn poker at half stakes: a pot that nobody called is won only half the time."""

    deck = Deck()

    def setup(self):
        self.deck.add(Card(name, rank=rank) for rank, name in enumerate("JQK"))
        self.deck.shuffle()
        for player in self.players:
            self.deck.draw(player.hand)

    def turn(self, player):
        best = self.leaders(lambda each: each.hand.top.rank)[0]
        for better in self.players:
            if self.ask(better, "Bet?", ["check", "bet"]) == "bet":
                if self.ask(self.after(better), "Call?", ["fold", "call"]) == "call":
                    self.end(best)
                best = better
                break
        self.end(*[best] * (self.roll(2) == 1))
