from playbench import (
    Card,
    Choice,
    Deck,
    Game,
    Layout,
    Pile,
    Player,
    Question,
    option,
    read_cards,
    strategy,
)

HAND = 4
FLOOD = "The river has moved into town. Loot what you can."
SICK = "You cannot complete objectives. Roll every second turn: on a 6 you die."

ROLL = Choice("roll", "Search. 1 to 4: draw an item. 5 or 6: lose one.")
PASS = Choice("pass", "End your turn.")
TRADE = Choice("trade", "Offer a swap of items. A deal ends your turn.")
GIVE = Choice("trade", "Your rivals have nothing, so you can only offer a gift.")
BEG = Choice("trade", "You have nothing, so you can only ask for a gift.")
NO_TRADE = Choice("trade", closed="Nobody has an item.")
EXCHANGE = Choice("new objective", "Lose all your items for a different objective, and then act.")
TRADED, EXCHANGED = (Choice(move, closed="Once a turn.") for move in ("trade", "new objective"))
DECK = Choice("the deck", f"Draw its top card, unseen. You can hold {HAND} items.")
NO_DRAW = Choice("not to draw", "Keep your items as they are.")


class Survivor(Player):
    hand = Pile()  # every card is open
    objective = Pile()
    completed = Pile()
    sick = Pile()
    turns_sick = 0

    def lacks(self) -> list[str]:
        held = [card.name for card in self.hand]
        return [name for name in self.objective.top.needs if name not in held]

    def reminder(self) -> str:
        return f"Your objective needs: {', '.join(self.objective.top.needs)}."


class Disasters(Game[Survivor]):
    """Loot a flooded town until you hold the items that your objective needs. You have room for
    four. Tainted ones can make you sick, and sickness can kill. Finish two objectives to win."""

    seats = range(2, 5)
    max_turns = 500
    roll_every_turn = option(False, "Every turn opens with a roll; a trade or action may follow")
    reset_all_hands = option(False, "Exchanging an objective shuffles away everyone's items")
    last_alive_wins = option(False, "A sole survivor wins at once")
    target = option(2, "Objectives needed to win", range(1, 4))
    layout = Layout(
        "disaster objectives",
        "deck discard",
        hide="sick_on value sick_cards turns_sick",
        score="objectives done",
        labels={"hand": "items", "objectives": "objective deck"},
    )

    disaster = Pile()
    objectives = Deck()
    sick_cards = Pile()
    discard = Pile()
    deck = Deck(refill=discard)

    def setup(self) -> None:
        self.disaster.add(Card("The Great Flood", text=FLOOD, colour="blue"))
        self.sick_cards.add(Card("Sick", text=SICK, colour="green") for _ in range(4))
        self.objectives.add(read_cards("objectives.csv", lists=["needs"]))
        self.objectives.shuffle()
        items = read_cards("items.csv")
        self.deck.add(card for card in items if card.type != "action*")
        self.deck.shuffle()
        for player in self.players:
            self.objectives.draw(player.objective)
            self.deck.draw(player.hand)
        self.deck.add(card for card in items if card.type == "action*")
        self.deck.shuffle()

    def turn(self, player: Survivor) -> None:
        if player.sick and not self.survive(player):
            return
        if self.roll_every_turn:
            self.search(player)
        self.act(player)
        if not player.sick and not player.lacks():
            self.complete(player)

    def act(self, player: Survivor) -> None:
        traded, exchange = False, EXCHANGE
        while True:
            partners = [rival for rival in self.others(player) if rival.hand or player.hand]
            moves: list[Choice | Card] = [PASS if self.roll_every_turn else ROLL]
            moves += [card for card in player.hand if card.type == "action"]
            hint = " You may spend the turn on a ► item instead." if moves[1:] else ""
            if player.sick:
                hint += " You are sick: you may die, and need Medicine to finish an objective."
            swap = TRADE if any(rival.hand for rival in partners) else GIVE
            trade = TRADED if traded else swap if player.hand else BEG
            moves += [trade if partners else NO_TRADE, exchange]
            move = self.ask(player, f"What will you do?{hint}", moves)
            if move == "new objective":
                exchange = EXCHANGED
                self.exchange(player)
            elif move == "trade":
                traded = True
                if self.trade(player, partners):
                    return
            else:
                break
        if isinstance(move, Card):
            self.play(player, move)
        elif move == "roll":
            self.search(player)

    def search(self, player: Survivor) -> None:
        if self.roll(6, by=player, reason="to search") >= 5:
            self.log(player, "must discard an item." if player.hand else "has no item to lose.")
            self.drop(player)
            return
        latest = [card for card in list(self.discard)[-1:] if card.type != "action*"]
        other = f"take the discarded {latest[0]}" if latest else "not"
        prompt = f"Draw from the deck, or {other}? {player.reminder()}"
        source = self.ask(player, prompt, [DECK, *latest, NO_DRAW])
        if isinstance(source, Card):
            self.take(player, source)
        elif source == "the deck":
            self.draw(player)

    def draw(self, player: Survivor) -> None:
        card = self.deck.draw(player.hand)
        if card.type == "action*":
            self.play(player, card)
        elif len(player.hand) > HAND:
            self.log(player, f"has room for only {HAND} items.")
            self.drop(player)

    def take(self, player: Survivor, card: Card) -> None:
        card.move_to(player.hand)
        if len(player.hand) > HAND:
            self.log(player, f"has room for only {HAND} items.")
            self.drop(player)

    def drop(self, player: Survivor) -> None:
        if len(player.hand) > 1:
            prompt = f"Discard which item? {player.reminder()}"
            self.ask(player, prompt, player.hand).move_to(self.discard)
        else:
            player.hand.move_all(self.discard)

    def play(self, player: Survivor, card: Card) -> None:
        card.move_to(self.discard)
        self.log(player, "uses", card, ":", card.text)
        loot: list[Card] = []
        match card.effect:
            case "draw" | "draw two":
                for _ in range(2 if card.effect == "draw two" else 1):
                    self.draw(player)
            case "discard":
                self.drop(player)
            case "all discard":
                for each in [player, *self.others(player)]:
                    self.drop(each)
            case "cure":
                self.log(player, "is cured." if player.sick else "was not sick.")
                self.cure(player)
            case "salvage":
                loot = [c for c in self.discard if c.type != "action*" and c.name != card.name]
            case "steal":
                loot = [c for rival in self.others(player) for c in rival.hand]
        if loot:
            self.take(player, self.ask(player, f"Take which item? {player.reminder()}", loot))
        elif card.effect in ("salvage", "steal"):
            self.log("There is no such item, so", player, "gets nothing.")
        if card.sick_on and not player.sick:
            self.risk_sickness(player, card.sick_on)

    def risk_sickness(self, player: Survivor, sick_on: int) -> None:
        if self.roll(6, by=player, reason=f"for sickness ({sick_on} or more)") >= sick_on:
            self.sick_cards.draw(player.sick)
            self.log(player, "falls sick, and can finish no objective until Medicine cures it.")

    def trade(self, player: Survivor, partners: list[Survivor]) -> bool:
        rival = self.ask(player, "Trade with whom?", partners) if partners[1:] else partners[0]
        mine, theirs = len(player.hand), len(rival.hand)
        least = 1 if mine == 0 or theirs == HAND else 0
        then = "Next you pick what to give." if mine else "You can only ask for a gift."
        prompt = f"Which of {rival}'s items do you want? {then}"
        take = self.choose(player, prompt, rival.hand, range(least, HAND + 1))
        # Something must change hands, and both hands must end within the limit.
        least, most = max(0 if take else 1, mine + len(take) - HAND), HAND - theirs + len(take)
        wanted = " and ".join(card.name for card in take) or "nothing"
        prompt = f"Which of your items do you offer {rival}, in return for {wanted}?"
        give = self.choose(player, prompt, player.hand, range(least, most + 1))
        if not self.offer(player, rival, give, "in return for", take, "."):
            return False
        for card in give:
            card.move_to(rival.hand)
        for card in take:
            card.move_to(player.hand)
        self.event("trade", player)
        return True

    def exchange(self, player: Survivor) -> None:
        self.event("objective exchanged", player)
        player.objective.top.move_to(self.objectives, bottom=True)
        self.objectives.draw(player.objective)
        for each in self.players if self.reset_all_hands else [player]:
            each.hand.move_all(self.deck)
        self.discard.move_all(self.deck)
        self.deck.shuffle()

    def complete(self, player: Survivor) -> None:
        for name in player.objective.top.needs:
            next(card for card in player.hand if card.name == name).move_to(self.discard)
        player.objective.draw(player.completed)
        player.score += 1
        self.log(player, "has all that", player.completed.top, "needs, and completes it.")
        if player.score == self.target:
            self.end(player, reason="objectives complete")
        self.objectives.draw(player.objective)

    def cure(self, player: Survivor) -> None:
        player.sick.move_all(self.sick_cards)
        player.turns_sick = 0

    def survive(self, player: Survivor) -> bool:
        self.event("turn spent sick", player)
        player.turns_sick += 1
        if player.turns_sick % 2:
            return True
        if self.roll(6, by=player, reason="to survive sickness (a 6 kills)") < 6:
            return True
        self.cure(player)
        for card in player.hand:
            if card.type == "revival":
                card.move_to(self.discard)
                self.log(player, "dies, but the", card, "brings them back, cured.")
                return True
        self.event("death", player)
        self.log(player, "dies of the sickness.")
        player.hand.move_all(self.discard)
        self.eliminate(player)
        if not self.remaining:
            self.end(reason="everyone died")
        if self.last_alive_wins and len(self.remaining) == 1:
            self.end(*self.remaining, reason="last one alive")
        return False

    def progress(self, player: Survivor) -> float:
        if player not in self.remaining:
            return -1
        near = 0.8 / (1 + len(player.lacks())) if player.objective else 0
        return player.score + near - 0.3 * len(player.sick)

    @strategy
    def scavenger(self, player: Survivor, question: Question) -> object:
        """Keep what the objective needs, get well quickly, and swap a long objective early."""
        options, needs, lacks = question.options, player.objective.top.needs, player.lacks()
        cards = [each for each in options if isinstance(each, Card)]

        def worth(card: Card) -> int:
            twins = [held for held in player.hand if held.name == card.name and held is not card]
            if card.name in needs and not twins:
                return 5
            if card.effect == "cure":
                return 6 if player.sick else 2
            return 3 if card.type != "loot" and not card.sick_on else 0

        def helps(card: Card) -> bool:
            if card.effect == "cure":
                return bool(player.sick)
            if card.effect == "draw two":
                return not card.sick_on or bool(player.sick)
            rivals = [rival.hand for rival in self.others(player)]
            piles = rivals if card.effect == "steal" else [self.discard]
            return worth(card) < 5 and any(worth(c) >= 5 for pile in piles for c in pile)

        if question.terms:
            gets, _, gives, _ = question.terms
            return "accept" if sum(map(worth, gets)) > sum(map(worth, gives)) else "decline"
        match question.prompt.split()[0]:
            case "What":
                if "new objective" in options and len(lacks) > 2:
                    return "new objective"
                return next(filter(helps, cards), options[0])
            case "Draw":
                enough = 3 if len(player.hand) < HAND else 5
                return cards[0] if cards and worth(cards[0]) >= enough else "the deck"
            case "Discard":
                return min(cards, key=worth)
            case "Take":
                return max(cards, key=worth)
        return None
