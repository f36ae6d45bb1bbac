from playbench import (
    Card,
    Choice,
    Deck,
    Game,
    Hand,
    Layout,
    Pile,
    Player,
    Question,
    Supply,
    option,
    read_cards,
    strategy,
)


class Merchant(Player):
    hand = Hand()
    tableau = Pile()
    discard = Pile()
    deck = Deck(refill=discard)

    def owned(self) -> list[Card]:
        return [*self.deck, *self.hand, *self.tableau, *self.discard]

    def playable(self) -> list[Card]:
        return [card for card in self.hand if card.kind in ("Action", "Attack", "Reaction")]


class Harbourmaster(Game[Merchant]):
    """Each turn, your new hand pays for a card to add to your deck. Green ships give renown.
    The most renown wins when the Galleons, or any three stacks, run out."""

    seats = range(2, 5)
    best_seats = 2
    sheet = option("balanced", "Which list of cards", ["balanced", "first-draft"])
    versions = {"balanced": {}, "first-draft": {"sheet": "first-draft"}}
    layout = Layout("supply", hide="sunk special draw actions buys coins points", score="renown")
    supply = Supply()
    sunk = Pile()
    actions_left = buys_left = coins_left = 0  # in this turn

    def setup(self) -> None:
        count = len(self.players)
        limits = dict.fromkeys(["Schooner", "Galleon"], 8 if count == 2 else 12)
        limits |= {"Skiff": limits["Galleon"] + 3 * count, "Barnacle": 10 * (count - 1)}
        self.supply.add(read_cards(f"cards-{self.sheet}.csv"), back="Harbourmaster", limits=limits)
        for player in self.players:
            self.supply["Penny"].deal(player.deck, 7)
            self.supply["Skiff"].deal(player.deck, 3)
            player.deck.shuffle()
            player.deck.deal(player.hand, 5)
            player.score = 3

    def turn(self, player: Merchant) -> None:
        self.actions_left, self.buys_left, self.coins_left = 1, 1, 0
        self.next_phase("Action phase")
        while self.actions_left and player.playable():
            stop = Choice("stop", "Play no more actions, and go on to buying.")
            card = self.ask(player, "Play an action from your hand?", [*player.playable(), stop])
            if not isinstance(card, Card):
                break
            self.actions_left -= 1
            self.play(player, card)
        self.next_phase("Buy phase")
        for treasure in [card for card in player.hand if card.kind == "Treasure"]:
            self.play(player, treasure)
        while self.buys_left:
            done = Choice("pass", "Buy nothing. Unspent coins are lost.")
            prompt = f"Buy a card costing up to {self.coins_left}? You draw it in later turns."
            card = self.ask(player, prompt, [*self.for_sale(self.coins_left), done])
            if not isinstance(card, Card):
                break
            self.buys_left -= 1
            self.coins_left -= card.cost
            card.move_to(player.discard)
        player.tableau.move_all(player.discard)
        player.hand.move_all(player.discard)
        player.deck.deal_up_to(player.hand, 5)
        for each in self.players:
            each.score = sum(card.points for card in each.owned())
        if not self.supply["Galleon"] or len(self.supply.sold_out) >= 3:
            reason = "three stacks ran out" if self.supply["Galleon"] else "the Galleons ran out"
            # On a tie, whoever has had fewer turns wins.
            self.end(*self.leaders(lambda p: (p.score, p.seat > player.seat)), reason=reason)

    def for_sale(self, budget: int) -> list[Card]:
        return [card for card in self.supply if card.cost <= budget]

    def play(self, player: Merchant, card: Card) -> None:
        if card not in player.tableau:  # an Echo Cave plays a card that is already there
            card.move_to(player.tableau)
        player.deck.deal_up_to(player.hand, card.draw)
        self.actions_left += card.actions
        self.buys_left += card.buys
        self.coins_left += card.coins
        if card.special == "trash":
            for junk in self.choose(player, "Remove which cards for good?", player.hand, range(5)):
                junk.move_to(self.sunk)
                player.score -= junk.points  # at once, so that the table shows the cause
        elif card.special == "gain":
            self.ask(player, "Take which card, free?", self.for_sale(4)).move_to(player.discard)
        elif card.special == "twice" and player.playable():
            for echoed in 2 * [self.ask(player, "Play which action twice?", player.playable())]:
                self.play(player, echoed)
        elif card.kind == "Attack":
            for rival in self.others(player):
                self.attack(rival, card)

    def attack(self, rival: Merchant, card: Card) -> None:
        walls = [wall for wall in rival.hand if wall.special == "block"]
        # Ask even a rival with no Sea Wall, or the others would learn who holds one.
        harm = "You gain a Barnacle." if card.special == "curse" else "You discard down to 3 cards."
        prompt = f"Block the {card}? " + ("Show a Sea Wall." if walls else "You have no Sea Wall.")
        shown = self.ask(rival, prompt, [*walls, Choice("take the hit", harm)])
        if isinstance(shown, Card):
            self.reveal(shown)
        elif card.special == "curse":
            rival.score -= len(self.supply["Barnacle"].deal_up_to(rival.discard, 1))
        elif len(rival.hand) > 3:
            for lost in self.choose(rival, "Discard down to 3", rival.hand, len(rival.hand) - 3):
                lost.move_to(rival.discard)

    @strategy
    def shrewd(self, player: Merchant, question: Question) -> object:
        """Buy money, attacks and Chart Rooms, and turn to smaller ships as the end nears."""
        cards = {card.name: card for card in question.options if isinstance(card, Card)}
        if any(card in self.supply for card in cards.values()):
            left, owned = len(self.supply["Galleon"]), [card.name for card in player.owned()]
            behind = max(rival.score for rival in self.others(player)) - player.score
            wanted = ["Galleon" if left > 1 or behind <= 6 else ""]  # never end a game to lose it
            wanted += ["Schooner" if left <= 4 else "", "Skiff" if left <= 2 else ""]
            wanted += ["Sovereign", "Sea Hag" if "Sea Hag" not in owned else "", "Chart Room"]
            wanted += ["Press Gang" if owned.count("Press Gang") < 2 else "", "Shilling"]
            return next((cards[name] for name in wanted if name in cards), question.options[-1])
        if "stop" in question.options or "take the hit" in question.options:
            return max(cards.values(), key=lambda card: (card.actions, card.cost), default=None)
        if player.tableau and player.tableau.top.special == "trash":
            return cards.get("Barnacle", "done")
        return min(cards.values(), key=lambda card: card.coins + card.draw, default=None)
