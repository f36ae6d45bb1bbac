from playbench import Card, Deck, Game, Pile, Player, option

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = {"♠": "black", "♥": "red", "♦": "red", "♣": "black"}


class Roller(Player):
    cards = Pile()


class RoleyPoley(Game[Roller]):
    """Roll the die and draw that many cards. When the deck runs out, the most points wins."""

    seats = range(2, 7)
    faces_ten = option(False, "Jacks, queens and kings score 10, not 11, 12 and 13")
    sides = option(6, "Sides on the die", [4, 6, 8, 10, 12, 20])
    head_start = option(0, "Points a player starts with for each earlier seat", range(31))
    deck = Deck()

    def setup(self) -> None:
        decks = 2 if len(self.players) > 3 else 1
        self.deck.add(
            Card(rank + suit, value=min(value, 10) if self.faces_ten else value, colour=colour)
            for _ in range(decks)
            for suit, colour in SUITS.items()
            for value, rank in enumerate(RANKS, 1)
        )
        self.deck.shuffle()
        for player in self.players:
            player.score = player.seat * self.head_start

    def turn(self, player: Roller) -> None:
        count = min(self.roll(self.sides), len(self.deck))
        points = sum(card.value for card in self.deck.deal(player.cards, count))
        player.score += points
        self.log(player, "scores", points, "and has", player.score, ".")
        self.event("cards drawn", player, count)
        if not self.deck:
            self.end(*self.leaders(), reason="the deck ran out")
