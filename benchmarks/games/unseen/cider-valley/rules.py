from playbench import Card, Deck, Game, Pile, Player, Question, option, read_cards, strategy

PICK, SELL, FEAST = "pick apples", "sell cider", "hold a feast"
TOP_PRICE = 4
FEAST_BARRELS = 5


class Farmer(Player):
    farm = Pile()
    coins = 5
    apples = 0
    cider = 0

    def harvest(self) -> int:
        return 2 + sum(card.apples for card in self.farm)

    def presses(self) -> int:
        return 1 + sum(card.presses for card in self.farm)

    def premium(self) -> int:
        return sum(card.premium for card in self.farm)


class CiderValley(Game[Farmer]):
    """Grow a cider farm over fourteen seasons.

    On your turn your farm runs: trees give apples, each press turns two apples into a barrel, and
    shops give coins. Then do one thing: buy a building from the market, pick three more apples,
    sell all your cider, or pour up to five barrels at a feast for two points each. A sale lowers
    the price by two, and it recovers by one each season. At the end every four coins are a point,
    and the most points win.
    """

    seats = range(2, 5)
    seasons = option(14, "Turns for each player", range(8, 21))
    deck = Deck()
    market = Pile()
    price = 3

    def setup(self) -> None:
        self.deck.add(read_cards("cards.csv"))
        self.deck.shuffle()
        self.deck.deal(self.market, 5)
        for player in self.players[1:]:
            player.coins += 1

    def turn(self, player: Farmer) -> None:
        player.apples += player.harvest()
        barrels = min(player.presses(), player.apples // 2)
        player.apples -= 2 * barrels
        player.cider += barrels
        player.coins += sum(card.coins for card in player.farm)

        actions: list[Card | str] = [PICK, SELL, FEAST]
        actions += [card for card in self.market if card.cost <= player.coins]
        action = self.ask(player, "Work, or buy a building", actions)
        if isinstance(action, Card):
            player.coins -= action.cost
            player.score += action.points
            action.move_to(player.farm)
            self.deck.deal_up_to(self.market, 1)
        elif action == PICK:
            player.apples += 3
        elif action == SELL:
            player.coins += player.cider * (self.price + player.premium())
            player.cider = 0
            self.price = max(1, self.price - 2)
        else:
            poured = min(player.cider, FEAST_BARRELS)
            player.cider -= poured
            player.score += 2 * poured

        if player is self.players[-1]:
            self.price = min(TOP_PRICE, self.price + 1)
            if self.round == self.seasons:
                for farmer in self.players:
                    farmer.score += farmer.coins // 4
                self.end(*self.leaders(), reason="the last season")

    @strategy
    def expert(self, player: Farmer, question: Question) -> Card | str:
        """Grow trees and presses in step while they can pay back, then feast."""
        left = self.seasons - self.round

        def output(apples: int, presses: int) -> float:
            fruit = player.apples + left * (player.harvest() + apples)
            room = left * (player.presses() + presses)
            return min(fruit / 2, room) + 0.2 * max(fruit / 2, room) * (left > 6)

        def gain(card: Card) -> float:
            barrels = output(card.apples, card.presses) - output(0, 0)
            coins = card.coins * left + card.premium * left / 2 - card.cost
            return float(2 * barrels + card.points + coins * (0.5 if left > 4 else 0.25))

        best = max((o for o in question.options if isinstance(o, Card)), key=gain, default=None)
        must_pour = player.cider + left * output(0, 0) / max(left, 1) > left * FEAST_BARRELS
        if best is not None and gain(best) > (2 * min(player.cider, 5) if must_pour else 1):
            return best
        takings = player.cider * (self.price + player.premium())
        wanted = [card for card in self.market if gain(card) > 3]
        if left > 2 and any(card.cost <= player.coins + takings for card in wanted):
            return SELL
        return FEAST if must_pour or player.cider >= 4 else PICK
