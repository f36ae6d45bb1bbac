from playbench import (
    Bank,
    Card,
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
    option,
    read_cards,
    strategy,
)

GOODS, SWAP = ("wood", "stone", "grain", "coin"), "Swap a good? Pick one to give, then one to get."


class Reeve(Player):
    role = ""
    goods = Goods(wood=1, grain=2, coin=1)
    workers = Pile()
    reserve = Pile()
    faction = Pile()
    village = Pile()

    def collect(self, moment: str) -> None:
        for card in [each for each in [*self.faction, *self.village] if each.trigger == moment]:
            self.goods.gain(card.gives, card.bonus)
        self.tally()

    def village_points(self, *added: Card) -> int:
        cards = [*self.village, *added]
        halls = sum(card.trigger == "end" for card in cards)
        return 2 * len({card.kind for card in cards}) + sum(card.points + halls for card in cards)

    def tally(self) -> str:
        goods = [self.goods.favour, self.goods.coin // 2, -2 * self.goods.hunger]
        points = [self.village_points(), 2 * len(self.workers), *goods]
        self.score = sum(points)
        return "buildings {}, workers {}, favour {}, coin {}, hunger {}.".format(*points)


class Millbrook(Game[Reeve]):
    """Gather goods to build the plans, and feed your workers. The most points after year 6 wins."""

    seats = range(2, 5)
    best_seats = 3
    sheets = option("balanced", "Which factions and buildings", ["balanced", "first-draft"])
    versions = {"balanced": {}, "first-draft": {"sheets": "first-draft"}}
    layout = Layout("town", "deck plans", hide="factions trigger gives bonus role")
    bank = Bank(wood="🪵", stone="🪨", grain="🌾", coin="🪙", favour="🙏", hunger="🥣")
    town = Spaces(read_cards("town.csv"))
    factions = Pile()
    deck = Deck()
    plans = Market(deck, 5)

    def setup(self) -> None:
        self.factions.add(read_cards(f"factions-{self.sheets}.csv"))
        self.deck.add(read_cards(f"buildings-{self.sheets}.csv"))
        self.deck.shuffle()
        for player in reversed(self.players):
            player.workers.add(Piece("Worker", icon="👷") for _ in range(2))
            player.reserve.add(Piece("Worker", icon="👷") for _ in range(2))
            self.ask(player, "Which faction's bonus?", self.factions).move_to(player.faction)
            player.role = player.faction.top.name
        self.first = self.players[0]
        self.start_year()

    def start_year(self) -> None:
        self.next_round("Year")
        self.town.clear()
        for player in self.players:
            player.collect("income")
        self.next_phase("Work")
        self.next_turn(self.first)

    def turn(self, player: Reeve) -> None:
        affordable = [card for card in self.plans if player.goods.can_afford(card)]
        shut = {} if affordable else {"Builder": "You cannot afford any of the plans."}
        if not (player.reserve and player.goods.can_afford(grain=3)):
            shut["Inn"] = "You need 3 grain." if player.reserve else "You have all four workers."
        ask = f"Work where? You eat {len(player.workers) - 1} grain a year. A missed one scores -2."
        space = self.ask(player, ask, [Choice(s, closed=shut.get(s.name)) for s in self.town.open])
        player.workers.unplaced[0].move_to(space)
        player.goods.gain(space)
        if space.name == "Market":
            swaps = [(a, "for", b) for a in GOODS for b in GOODS if a != b and player.goods[a]]
            if (swap := self.ask(player, SWAP, [*swaps, "no swap"])) != "no swap":
                player.goods.pay(swap[0])
                player.goods.gain(swap[2])
        elif space.name == "Inn":
            player.goods.pay(grain=3)
            self.log(player, "hires a worker, who only waits in the Meadow until next year.")
            player.reserve.draw(player.workers).move_to(self.town.at("Meadow"))
        elif space.name in ("Builder", "Mason"):
            self.first = player if space.name == "Mason" else self.first
            nothing = [Choice("nothing", shut.get("Builder", ""))] if space.name == "Mason" else []
            if isinstance(card := self.ask(player, "Build what?", [*affordable, *nothing]), Card):
                player.goods.pay(card)
                card.move_to(player.village)
        player.collect(space.name)
        if waiting := [p for p in [*self.others(player), player] if p.workers.unplaced]:
            return self.next_turn(waiting[0])
        return self.end_year()

    def end_year(self) -> None:
        self.next_phase("Feeding")
        for player in self.players:
            player.goods.gain(hunger=max(0, len(player.workers) - 1 - player.goods.grain))
            player.goods.pay(grain=min(player.goods.grain, len(player.workers) - 1))
            self.log(player, "has these points:", player.tally())
        if self.round == 6:
            self.end(*self.leaders(lambda p: (p.score, p.goods.grain)), reason="six years passed")
        self.start_year()

    @strategy
    def planner(self, player: Reeve, question: Question) -> object:
        """Hire early if there is room, keep the workers fed, and gather for the best plan."""
        adds = {card: player.village_points(card) - player.village_points() for card in self.plans}
        build = max((adds[card] / 2 for card in adds if player.goods.can_afford(card)), default=0)
        hire = 10 - 1.5 * self.round - sum(len(each.workers) for each in self.players)
        uses = {"Builder": build, "Mason": build + 0.3, "Inn": hire}

        def worth(move: object) -> float:
            if isinstance(move, Card):  # any building beats none, and a coin is half a point
                return float(100 + adds.get(move, 0) + move.bonus / (1 + (move.gives == "coin")))
            goods = {good: player.goods[good] + getattr(move, good, 0) for good in GOODS}
            if isinstance(move, tuple):
                goods |= {move[0]: goods[move[0]] - 1, move[2]: goods[move[2]] + 1}
            lacks = {c: sum(max(0, getattr(c, good) - goods[good]) for good in GOODS) for c in adds}
            hope = max((adds[card] * 0.75 ** (1 + lacks[card]) for card in adds), default=0)
            food = 2 * min(goods["grain"], len(player.workers) - 1) + sum(goods.values()) / 4
            return hope + food + getattr(move, "favour", 0) + uses.get(str(move), 0)

        return max(question.options, key=worth)
