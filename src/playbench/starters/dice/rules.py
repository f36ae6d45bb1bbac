from collections import Counter

from playbench import Deck, Game, Pile, Player, option, read_cards


class Cook(Player):
    served = Pile()


class DiceDiner(Game[Cook]):
    """Roll and reroll for the ingredients of an order, before another cook serves it."""

    seats = range(2, 5)
    rounds = option(6, "Turns that each player gets", range(3, 8))
    rerolls = option(2, "Times that you may roll again in a turn", range(4))
    deck = Deck()  # face down
    orders = Pile()  # face up
    dice: list[int] = []

    def setup(self) -> None:
        self.deck.add(read_cards("orders.csv", lists=["needs"]))
        self.deck.shuffle()
        self.deck.deal(self.orders, 4)

    def turn(self, player: Cook) -> None:
        self.dice = sorted(self.roll(6) for _ in range(5))
        for _ in range(self.rerolls):
            again = self.choose(player, "Roll which dice again?", self.dice, range(6))
            if not again:
                break
            for die in again:
                self.dice.remove(die)
            self.dice = sorted(self.dice + [self.roll(6) for _ in again])
        self.serve(player)
        if self.round == self.rounds and player is self.players[-1]:
            winners = self.leaders(lambda cook: (cook.score, len(cook.served)))
            self.end(*winners, reason="the most tips")

    def serve(self, player: Cook) -> None:
        ready = [order for order in self.orders if Counter(order.needs) <= Counter(self.dice)]
        if not ready:
            self.log(player, "burns the lot.")
            self.event("burnt", player)  # the report counts these
            return
        order = self.ask(player, "Serve which order?", ready)
        order.move_to(player.served)
        player.score += order.points
        self.deck.draw(self.orders)
