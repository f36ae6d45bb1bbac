from playbench import (
    Card,
    Deck,
    Game,
    Layout,
    Pile,
    Place,
    Player,
    Question,
    Track,
    option,
    read_cards,
    strategy,
)

RIVALS = [("Carol", "Marsha"), ("Ethyl", "Heidi"), ("Rosemary", "Dawn")]
FOR_THE_RULES = "action named yarn trigger bonus role"  # what the cards already say


class Granny(Player):
    character = Pile()
    role = ""
    colour = ""
    team: str | None = None
    place: Place | None = None
    laps = 0  # her round tokens


class GrannySquares(Game[Granny]):
    """Roll, move and collect yarn. When the store closes, usually after three laps, the granny
    with the most yarn wins. Gangs matter for cards, but you win alone."""

    seats = range(2, 7)
    best_seats = 4
    edition = option(2, "Which board, cards and ending to use", [1, 2])
    laps = option(3, "Laps before the store closes", range(1, 7))
    deal_grannies = option(False, "Deal the grandmothers at random instead of picking them")
    equal_turns = option(False, "In edition 2, finish the round when the store closes")
    brawl_needs_all = option(False, "Brawl and Combat do nothing unless all six are playing")
    versions = {"v2": {}, "v1": {"edition": 1}, "as-written": {"brawl_needs_all": True}}
    board: Track
    discard_pile = Pile()
    chance_deck = Deck(refill=discard_pile)
    grannies = Pile()
    layout = Layout(
        "board",
        "chance_deck discard_pile",
        hide=f"grannies {FOR_THE_RULES}",
        score="yarn",
        labels={"team": "gang", "place": "space", "laps": "laps done"},
    )

    def setup(self) -> None:
        self.board = Track(read_cards(f"board-v{self.edition}.csv"), loop=True)
        cards = read_cards(f"chance-v{self.edition}.csv", lists=["named"])
        self.chance_deck.add(map(self.reworded, cards))
        self.chance_deck.shuffle()
        self.grannies.add(read_cards(f"grannies-v{self.edition}.csv"))
        for player in self.players:
            if self.deal_grannies:
                granny = self.pick(self.grannies)
            else:
                granny = self.ask(player, "Which granny? Each has a bonus.", self.grannies)
            granny.move_to(player.character)
            player.role, player.colour = granny.name, granny.colour
            player.place = self.board.at("Start")
            if self.edition == 2:
                player.team, player.score = granny.gang, 3
        self.pay_bonuses("setup")

    def reworded(self, card: Card) -> Card:
        if not self.brawl_needs_all or card.effect not in ("brawl", "combat"):
            return card
        text = f"{card.text} Disregard this card unless all six are playing."
        return Card(card.name, effect=card.effect, yarn=card.yarn, named=card.named, text=text)

    def turn(self, player: Granny) -> None:
        self.move(player, self.roll(6, by=player, reason="to move"))
        if self.edition == 1:
            if not self.remaining:
                self.end(*self.leaders(), reason="everyone has left the store")
        elif self.finishers() and (not self.equal_turns or player is self.players[-1]):
            self.end(*self.leaders(), reason="the store closed")

    def finishers(self) -> list[Granny]:
        return [player for player in self.players if player.laps == self.laps]

    def move(self, player: Granny, steps: int) -> None:
        assert player.place is not None
        if player.place.index + steps >= len(self.board):
            self.finish_lap(player)
            if player.laps == self.laps:
                return
        player.place = space = self.board.ahead(player.place, steps)
        self.log(player, "lands on", space, ".")
        match space.action:
            case "yarn":
                own = self.edition == 2 and space.colour == player.colour
                if own:
                    self.log("It is her own colour, so it counts double.")
                self.gain(player, 2 if own else 1)
            case "tangle":
                self.gain(player, -1)
            case "mobility":
                self.log(player, "rides 2 more spaces.")
                self.move(player, 2)
            case "advance":
                self.move(player, len(self.board) - space.index)
            case "chance":
                self.draw_chance(player)

    def finish_lap(self, player: Granny) -> None:
        player.laps += 1
        pay = ", which earns yarn" * (self.edition == 2)
        self.log(player, f"finishes lap {player.laps} of {self.laps}{pay}.")
        if self.edition == 2:
            self.gain(player, 1)
        if player.laps < self.laps:
            return
        if self.edition == 1:
            player.place = None
            self.eliminate(player)
        else:
            player.place = self.board.at("Start")
            if self.finishers() == [player]:
                self.log(player, f"closes the store: 1 yarn for each granny in the {player.team}.")
                self.gain(player, sum(each.team == player.team for each in self.players))

    def draw_chance(self, player: Granny) -> None:
        before = [each.score for each in self.players]
        card = self.chance_deck.draw(self.discard_pile)
        self.log(card, ":", card.text)
        self.obey(player, card)
        self.pay_bonuses(card.name)
        self.event("chance card", player)
        if before == [each.score for each in self.players]:
            self.event("chance card with no effect", player)
            self.log("No yarn changes hands.")

    def obey(self, player: Granny, card: Card) -> None:
        others = self.others(player)
        named = [each for each in self.remaining if each.role in card.named]
        other_gang = [each for each in others if each.team != player.team]
        match card.effect:
            case "yarn":
                self.gain(player, card.yarn)
            case "borrow" if others:
                self.give(others[0], player)
            case "club" if named:
                for each in named:
                    self.gain(each, 1)
            case "grandkids" if named:
                if named[0] is not player and player.score:
                    self.give(player, named[0])
                else:
                    self.gain(named[0], 1)
            case "estate sale":
                for other in others:
                    self.give(player, other)
            case "retirement":
                for other in others:
                    self.give(other, player)
            case "treat" if others:
                self.gain(self.ask(player, "Who gains 1 yarn from the store?", others), 1)
            case "swap" if other_gang:
                if player.role == "Dawn":
                    self.log("Dawn never loses yarn to a swap, so the store pays.")
                    self.gain(other_gang[0], 1)
                else:
                    self.give(player, other_gang[0])
            case "swap" | "steal" if not other_gang:
                self.log("Nobody here is in the other gang.")
            case "club" | "grandkids" if not named:
                self.log("No granny of that name is here.")
            case "steal":
                if victims := [each for each in other_gang if each.score]:
                    self.give(self.ask(player, "Steal 1 yarn from whom?", victims), player)
            case "brawl":
                self.fight(RIVALS)
            case "combat":
                self.fight([(bingo, canasta) for canasta, bingo in RIVALS])

    def fight(self, pairs: list[tuple[str, str]]) -> None:
        playing = {player.role: player for player in self.players}
        present = [pair for pair in pairs if all(name in playing for name in pair)]
        if present == pairs or not self.brawl_needs_all:
            for giver, taker in present:
                self.give(playing[giver], playing[taker])

    def pay_bonuses(self, trigger: str) -> None:
        for player in self.remaining:
            granny = player.character.top
            if granny.trigger == trigger and granny.bonus:
                self.log(granny, "has her moment.", granny.text)
                self.gain(player, granny.bonus)

    def gain(self, player: Granny, yarn: int) -> None:
        """Take yarn from the store, or return it. A stash never goes below 0."""
        if yarn := max(yarn, -player.score):
            player.score += yarn
            self.log(player, "gains" if yarn > 0 else "loses", abs(yarn), "yarn.")

    def give(self, giver: Granny, taker: Granny) -> None:
        if giver.score:
            giver.score -= 1
            taker.score += 1
            self.log(giver, "gives 1 yarn to", taker, ".")

    @strategy
    def shrewd(self, player: Granny, question: Question) -> object:
        """Pick the granny whose bonus should pay most. Rob the richest and treat the poorest."""
        if not player.role:
            cards = [card.name for card in read_cards(f"chance-v{self.edition}.csv")]
            draws = len(self.players) * self.laps * 3  # about three Chance cards a lap
            times = {name: draws * cards.count(name) / len(cards) for name in cards} | {"setup": 1}
            return max(self.grannies, key=lambda granny: granny.bonus * times[granny.trigger])
        by_yarn = sorted(question.options, key=lambda rival: rival.score)
        return by_yarn[-1] if question.prompt.startswith("Steal") else by_yarn[0]
