from playbench import Card, Deck, Game, Hand, Pile, Player, Question, option, strategy

KINDS = ("Clock", "Painting", "Rug", "Vase")
PASS = "pass"
Bid = tuple[str, int] | str


class Dealer(Player):
    client = Hand()
    van = Pile()
    coins = 0

    def worth(self, lot: Card) -> int:
        """What one more lot would add to this dealer's final score."""
        matching = sum(card.kind == lot.kind for card in self.van)
        return int(lot.value + 2 * matching + 3 * (lot.kind == self.client.top.kind))


class EstateSale(Game[Dealer]):
    """Bid for the contents of a country house, with a secret client in mind.

    Sixteen of twenty lots are sold, and the next one is always on view. Bidding goes once round
    the table: pass, or name a higher price that you can pay. The top bidder pays the bank, takes
    the lot and must speak first on the next; if nobody bids, the first word passes to the left.
    A lot scores its value, and two more for each of its kind that you already own. At the end each
    lot of your client's kind scores three, and every two coins score one.
    """

    seats = range(3, 5)
    purse = option(30, "Coins to start with", range(10, 51))
    clients = Deck()
    house = Deck()
    on_view = Pile()
    block = Pile()
    unsold = Pile()
    top_bid = 0
    spoken = 0
    lots_left = 16

    def setup(self) -> None:
        self.clients.add(Card(f"{kind} collector", kind=kind) for kind in KINDS)
        self.house.add(
            Card(f"{kind} {value}", kind=kind, value=value)
            for kind in KINDS
            for value in (1, 2, 3, 5, 7)
        )
        self.clients.shuffle()
        self.house.shuffle()
        self.house.draw(self.on_view)
        for player in self.players:
            player.coins = self.purse
            self.clients.draw(player.client)

    def turn(self, player: Dealer) -> None:
        lot = self.on_view.draw(self.block)
        self.lots_left -= 1
        if self.lots_left:
            self.house.draw(self.on_view)
        self.top_bid = self.spoken = 0
        buyer = None
        for dealer in [player, *self.others(player)]:
            bids: list[Bid] = [("bid", n) for n in range(self.top_bid + 1, dealer.coins + 1)]
            answer = self.ask(dealer, "Your bid", [PASS, *bids])
            self.spoken += 1
            if isinstance(answer, tuple):
                buyer, self.top_bid = dealer, answer[1]

        if buyer is None:
            lot.move_to(self.unsold)
        else:
            buyer.coins -= self.top_bid
            buyer.score += lot.value + 2 * sum(card.kind == lot.kind for card in buyer.van)
            lot.move_to(buyer.van)
            self.next_turn(buyer)

        if not self.lots_left:
            for dealer in self.players:
                self.reveal(dealer.client.top)
                dealer.score += 3 * sum(card.kind == dealer.client.top.kind for card in dealer.van)
                dealer.score += dealer.coins // 2
            self.end(*self.leaders(), reason="the house is empty")

    @strategy
    def expert(self, player: Dealer, question: Question) -> Bid:
        """Price a lot by the money still in the room, and pay no more than it takes."""
        worth = player.worth(self.block.top) + self.lots_left / 10
        money = sum(dealer.coins for dealer in self.players)
        coins_a_point = min(1.7, max(0.6, money / (6.5 * (self.lots_left + 1))))
        limit = min(player.coins, round(worth * coins_a_point))
        if limit <= self.top_bid:
            return PASS
        to_speak = self.others(player)[: len(self.players) - 1 - self.spoken]
        threat = max((dealer.coins for dealer in to_speak), default=0)
        return "bid", max(self.top_bid + 1, min(threat, round(0.85 * limit)))
