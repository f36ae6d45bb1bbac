# mypy: disable-error-code="attr-defined, arg-type, misc, no-untyped-def, no-any-return"
from playbench import (
    Bank,
    Choice,
    Deck,
    Game,
    Goods,
    Layout,
    Market,
    Piece,
    Pile,
    Player,
    Question,
    Spaces,
    read_cards,
    strategy,
)

GOODS = ("wood", "stone", "grain", "coin")


class Reeve(Player):
    goods = Goods(wood=1, grain=2, coin=1)
    workers = Pile()
    for_hire = Pile()
    faction = Pile()
    village = Pile()

    def collect(self, moment: str) -> None:
        for card in [*self.faction, *self.village]:
            if card.trigger == moment:
                self.goods.gain(card.gives, card.bonus)

    def tally(self) -> None:
        halls = sum(card.trigger == "end" for card in self.village)
        self.score = sum(card.points + halls for card in self.village)
        self.score += 2 * len({card.kind for card in self.village}) + 2 * len(self.workers)
        self.score += self.goods.favour + self.goods.coin // 2 - 2 * self.goods.hunger


class Millbrook(Game[Reeve]):
    """Send workers to gather, feed them, and build the best village in six years."""

    seats = range(2, 5)
    best_seats = 3
    layout = Layout("town", "deck plans factions", hide="trigger gives bonus role")
    bank = Bank(wood="🪵", stone="🪨", grain="🌾", coin="🪙", favour="🙏", hunger="🥣")
    town = Spaces(read_cards("spaces.csv"))
    factions = Pile()
    deck = Deck()
    plans = Market(deck, 5)

    def setup(self) -> None:
        self.factions.add(read_cards("factions.csv"))
        self.deck.add(read_cards("buildings.csv"))
        self.deck.shuffle()
        for player in reversed(self.players):
            player.workers.add(Piece("Worker") for _ in range(2))
            player.for_hire.add(Piece("Worker") for _ in range(2))
            self.ask(player, "Choose a faction", self.factions).move_to(player.faction)
            player.role = player.faction.top.name
        self.first = self.players[0]
        self.start_year()

    def start_year(self) -> None:
        self.next_round("Year")
        for player in self.players:
            player.collect("income")
            for worker in player.workers:
                worker.place = None
        self.next_phase("Work")
        self.next_turn(self.first)

    def turn(self, player: Reeve) -> None:
        affordable = [card for card in self.plans if player.goods.can_afford(card)]
        shut = {} if affordable else {"Builder": "You cannot afford any of the plans."}
        if not (player.for_hire and player.goods.can_afford(grain=3)):
            shut["Inn"] = "You need 3 grain." if player.for_hire else "You have all four workers."
        spaces = [Choice(space, closed=shut.get(space.name)) for space in self.town.open]
        space = self.ask(player, "Place a worker", spaces)
        player.workers.unplaced[0].move_to(space)
        player.goods.gain(space)
        player.collect(space.name)
        if space.name == "Market":
            swaps = [(a, "for", b) for a in GOODS for b in GOODS if a != b and player.goods[a]]
            if (swap := self.ask(player, "Swap one good", [*swaps, "no swap"])) != "no swap":
                player.goods.pay(swap[0])
                player.goods.gain(swap[2])
        elif space.name == "Inn":
            player.goods.pay(grain=3)
            player.for_hire.draw(player.workers).move_to(self.town.at("Meadow"))
        elif space.name in ("Builder", "Mason"):
            self.first = player if space.name == "Mason" else self.first
            if (card := self.ask(player, "Build", [*affordable, "nothing"])) != "nothing":
                player.goods.pay(card)
                card.move_to(player.village)
        player.tally()
        if waiting := [p for p in [*self.others(player), player] if p.workers.unplaced]:
            self.next_turn(waiting[0])
        else:
            self.end_year()

    def end_year(self) -> None:
        self.next_phase("Feeding")
        for player in self.players:
            eaten = min(player.goods.grain, len(player.workers) - 1)
            player.goods.pay(grain=eaten)
            player.goods.gain(hunger=len(player.workers) - 1 - eaten)
            player.tally()
        if self.round == 6:
            self.end(*self.leaders(), reason="six years passed")
        self.start_year()

    @strategy
    def planner(self, player: Reeve, question: Question) -> object:
        """Build when it can, and otherwise gather what it has least of."""

        def worth(option) -> float:
            if isinstance(option, str | tuple):
                return 0
            if option.name in ("Builder", "Mason"):
                return 9 * any(player.goods.can_afford(card) for card in self.plans)
            if option in self.town:
                return option.favour / 2 + sum(
                    getattr(option, g) / (1 + player.goods[g]) for g in GOODS
                )
            return option.bonus + getattr(option, "points", 0)

        return max(question.options, key=worth)
