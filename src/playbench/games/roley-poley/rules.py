from playbench import Deck, Game, Pile, Player, option, standard_deck


class Roller(Player):
    cards = Pile()


class RoleyPoley(Game[Roller]):
    """Pure luck: roll, and draw that many cards. Each scores its rank, from 1 for an ace to
    (usually) 13 for a king. When the deck runs out, the most points wins."""

    seats = range(2, 7)
    faces_ten = option(False, "Jacks, queens and kings score 10, not 11, 12 and 13")
    sides = option(6, "Sides on the die", [4, 6, 8, 10, 12, 20])
    head_start = option(0, "Points a player starts with for each earlier seat", range(31))
    deck = Deck()

    def setup(self) -> None:
        for _ in range(2 if len(self.players) > 3 else 1):
            self.deck.add(standard_deck())
        self.deck.shuffle()
        for player in self.players:
            player.score = player.seat * self.head_start

    def turn(self, player: Roller) -> None:
        count = min(self.roll(self.sides, by=player, reason="for cards"), len(self.deck))
        most = 10 if self.faces_ten else 13
        player.score += sum(min(card.rank, most) for card in self.deck.deal(player.cards, count))
        self.event("cards drawn", player, count)
        if not self.deck:
            self.end(*self.leaders(), reason="the deck ran out")
