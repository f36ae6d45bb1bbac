from playbench import Card, Deck, Game, Hand, Pile, Player, option

GUESTS = [  # name, rank, copies, text
    ("Gossip", 1, 5, "Name a guest other than Gossip. If a rival holds it, they are out."),
    ("Spy", 2, 2, "Look at a rival's hand."),
    ("Duellist", 3, 2, "Compare hands with a rival. The lower rank is out."),
    ("Chaperone", 4, 2, "Nobody can choose you until your next turn."),
    ("Waiter", 5, 2, "Any player discards their hand and draws again."),
    ("Dancer", 6, 1, "Swap hands with a rival."),
    ("Diva", 7, 1, "You must play her if you hold the Waiter or the Dancer."),
    ("Host", 8, 1, "If you discard the Host, you are out."),
]


class Suitor(Player):
    hand = Hand()
    played = Pile()
    safe = False


class Masquerade(Game[Suitor]):
    """Hold one guest, draw another and play one. Unmask your rivals, or outrank them."""

    seats = range(2, 5)
    roses = option(3, "Dances to win", range(1, 8))
    deck = Deck()
    aside = Deck()

    def setup(self) -> None:
        for name, rank, copies, text in GUESTS:
            self.deck.add(Card(name, rank=rank, text=text) for _ in range(copies))
        self.start_dance(self.players[0])

    def start_dance(self, first: Suitor) -> None:
        self.aside.move_all(self.deck)
        for player in self.players:
            player.hand.move_all(self.deck)
            player.played.move_all(self.deck)
            player.safe = False
            self.rejoin(player)
        self.deck.shuffle()
        self.deck.draw(self.aside)
        for player in self.players:
            self.deck.draw(player.hand)
        self.next_turn(first)

    def turn(self, player: Suitor) -> None:
        player.safe = False
        self.deck.draw(player.hand)
        forced = [card for card in player.hand if card.name == "Diva"]
        if not any(card.name in ("Waiter", "Dancer") for card in player.hand):
            forced = []
        card = self.ask(player, "Play a guest", forced or player.hand)
        card.move_to(player.played)
        self.resolve(player, card)
        if len(self.remaining) == 1 or not self.deck:
            self.end_dance(self.remaining)

    def resolve(self, player: Suitor, card: Card) -> None:
        rivals = [each for each in self.others(player) if not each.safe]
        if card.name == "Host":
            self.send_home(player)
        elif card.name == "Chaperone":
            player.safe = True
        elif card.name == "Waiter":
            self.redraw(self.ask(player, "Who draws again?", [*rivals, player]))
        elif card.name != "Diva" and rivals:
            self.confront(player, self.ask(player, "Choose a rival", rivals), card)

    def confront(self, player: Suitor, rival: Suitor, card: Card) -> None:
        mine, theirs = player.hand.top, rival.hand.top
        if card.name == "Gossip":
            if self.ask(player, "Name a guest", [guest[0] for guest in GUESTS[1:]]) == theirs.name:
                self.send_home(rival)
        elif card.name == "Spy":
            self.reveal(theirs, to=player)
        elif card.name == "Dancer":
            player.hand.swap(rival.hand)
        else:
            self.reveal(theirs, to=player)
            self.reveal(mine, to=rival)
            if mine.rank != theirs.rank:
                self.send_home(player if mine.rank < theirs.rank else rival)

    def redraw(self, player: Suitor) -> None:
        if player.hand.draw(player.played).name == "Host":
            self.send_home(player)
        else:
            (self.deck or self.aside).draw(player.hand)

    def send_home(self, player: Suitor) -> None:
        player.hand.move_all(player.played)
        self.eliminate(player)

    def end_dance(self, dancing: list[Suitor]) -> None:
        if len(dancing) > 1:
            self.reveal([player.hand.top for player in dancing])
            dancing.sort(key=lambda p: (-p.hand.top.rank, -sum(card.rank for card in p.played)))
        winner = dancing[0]
        winner.score += 1
        self.log(winner, "wins a rose.")
        if winner.score == self.roses:
            self.end(winner, reason="the most roses")
        self.start_dance(winner)
