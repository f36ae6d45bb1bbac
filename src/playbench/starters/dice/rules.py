from collections import Counter

from playbench import Deck, Dice, Game, Layout, Market, Pile, Player, option, read_cards


class Cook(Player):
    served = Pile()


class DiceDiner(Game[Cook]):
    """Roll and reroll for the ingredients of an order, before another cook serves it."""

    seats = range(2, 5)
    rounds = option(6, "Turns that each player gets", range(3, 8))
    rerolls = option(2, "Times that you may roll again in a turn", range(4))
    deck = Deck()  # face down
    orders = Market(deck, 4)  # face up, and filled before each turn
    dice = Dice(5)
    layout = Layout(score="tips", labels={"served": "served orders"})

    def setup(self) -> None:
        self.deck.add(read_cards("orders.csv", lists=["needs"]))
        self.deck.shuffle()

    def turn(self, player: Cook) -> None:
        self.dice.roll()
        prompt = "Roll which dice again? To serve an order, you need all of its numbers."
        for _ in range(self.rerolls):
            again = self.choose(player, prompt, sorted(self.dice), range(6))
            if not again:
                break
            self.dice.reroll(again)
        self.serve(player)
        if self.round == self.rounds and player is self.players[-1]:
            winners = self.leaders(lambda cook: (cook.score, len(cook.served)))
            self.end(*winners, reason="the most tips")

    def serve(self, player: Cook) -> None:
        ready = [order for order in self.orders if Counter(order.needs) <= Counter(self.dice)]
        if not ready:
            self.log(player, "burns the lot: no order fits the dice.")
            self.event("burnt", player)  # the report counts these
            return
        order = self.ask(player, "Serve which order? Its points are your tips.", ready)
        order.move_to(player.served)
        player.score += order.points
