from playbench import (
    Card,
    Choice,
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

PATHS = [
    Choice("low risk", "A small, steady income, and few loans."),
    Choice("medium risk", "Gambles, and chances to sell property at a profit."),
    Choice("high risk", "Fortunes and ruinous bills. The most ! squares."),
]
DECLINE = Choice("decline", "Pay nothing.")
KEEP = Choice("keep them", "Sell nothing.")
KINDS = {"LR": "Low Risk", "MR": "Medium Risk", "HR": "High Risk"}
SCORES = {
    "loans": "In debt, you score minus your loans. With no debt, you score cash plus property.",
    "net_worth": "You score cash plus property, less loans.",
}
PATIENCE = 12  # turns on Level 1 before a player has to buy


def squares(*sections: str) -> list[Card]:
    return [square for square in read_cards("board.csv") if square.section in sections]


class Investor(Player):
    role = "no path"  # so that reports count wins by path
    square: Place
    cash = 50
    loans = 0
    properties = Pile()

    def collect(self, money: int) -> None:
        """A negative sum is a bill, and whatever cash does not cover is borrowed."""
        self.loans += max(0, -money - self.cash)
        self.cash = max(0, self.cash + money)

    def assets(self) -> int:
        return self.cash + sum(int(card.worth) for card in self.properties)


class HousingBubble(Game[Investor]):
    """Roll, move and draw a low, medium or high risk card (LR, MR, HR). Two properties take you
    up to Level 2. When anyone reaches its end, CRISIS 💥, the least in debt wins. Of those with
    no debt, the richest wins."""

    seats = range(2, 5)
    risk_cards = option(True, "Marked squares on the paths also give a Risk card")
    safe_path_die = option(6, "The die on the low and medium risk paths", [4, 6])
    scoring = option("loans", "Least in loans wins, or most net worth", ["loans", "net_worth"])
    must_reach_level_2 = option(False, "A player who is still in 2005 cannot win")
    versions = {"revised": {}, "original": {"risk_cards": False, "safe_path_die": 4}}
    layout = Layout(
        "level_1",
        "level_2",
        "deck table",
        hide="discard money worth stake everyone role",
        labels={"discard": "discard pile for"},
    )

    level_1 = Track(squares("year 2005"), loop=True)
    level_2 = Track(
        squares("year 2006", "medium risk", "year 2008"),
        forks=[(6, squares("low risk"), 27), (6, squares("high risk"), 27)],
    )
    discard = {name: Pile() for name in ("LR", "MR", "HR", "Socialist", "Risk")}
    deck = {name: Deck(refill=pile) for name, pile in discard.items()}
    table = Pile()

    def setup(self) -> None:
        for card in read_cards("cards.csv"):
            if card.type != "Risk" or self.risk_cards:
                self.deck[card.type].add(card, back=card.type)
        for deck in filter(None, self.deck.values()):
            deck.shuffle()
        for player in self.players:
            player.square = self.level_1.at(0)
        starter = self.roll_off(4, reason="to start")
        self.log(starter, "rolls highest, and starts.")
        self.next_turn(starter)

    def turn(self, player: Investor) -> None:
        safe = player.square.section in ("low risk", "medium risk")
        for _ in range(self.roll(self.safe_path_die if safe else 4, by=player, reason="to move")):
            self.step(player)
        square = player.square
        self.log(player, "lands on", square, ".")
        if square.draws:
            self.draw(player, square.draws)
        if square.risk and self.risk_cards:
            self.log("The ! adds a Risk card.")
            self.draw(player, "Risk")
        if square.section == "year 2005" and len(player.properties) >= 2:
            player.square = self.level_2.at(0)
            self.log(player, "has two properties and moves up to Level 2, the road to CRISIS.")
        if most := min(player.cash, player.loans):
            sums = [
                Choice(k, f"Keep ${player.cash - k}k, and owe ${player.loans - k}k.")
                for k in dict.fromkeys([most, most // 2, 0])
            ]
            prompt = f"Repay how many thousands of your loans? {SCORES[self.scoring]}"
            repaid = self.ask(player, prompt, sums)
            player.cash -= repaid
            player.loans -= repaid
            self.log(player, f"repays ${repaid}k." if repaid else "repays nothing.")
        if not any(each.score for each in self.players):
            self.log(SCORES[self.scoring])
        for each in self.players:
            each.score = self.standing(each)

    def step(self, player: Investor) -> None:
        ways = player.square.next
        player.square = next((way for way in ways if way.section == player.role), ways[0])
        if player.square.name == "Split":
            risk = " A ! square adds a Risk card, and most are bad." * self.risk_cards
            player.role = self.ask(player, f"Which path will you take to CRISIS?{risk}", PATHS)
        elif player.square.name == "CRISIS":
            self.crisis()

    def draw(self, player: Investor, deck: str) -> None:
        card = self.deck[deck].draw(self.table)
        self.log(f"{KINDS.get(deck, deck)} card,", card, ":", card.text)
        for each in self.players if card.everyone else [player]:
            self.obey(each, card)
        self.table.move_all(self.discard[deck])

    def obey(self, player: Investor, card: Card) -> None:
        match card.effect:
            case "property":
                forced = player.square.section == "year 2005" and self.round > PATIENCE
                if forced:
                    self.log(player, f"must buy it, after {PATIENCE} rounds on Level 1.")
                if forced or self.buys(player, card):
                    player.collect(-card.money)
                    card.move_to(player.properties)
            case "cash":
                player.collect(card.money)
            case "rent":
                player.collect(card.money * len(player.properties))
            case "gamble" if self.gambles(player, card):
                won = self.roll(4, by=player, reason="to gamble (3 or 4 wins)") >= 3
                player.collect(card.stake + 2 * card.money if won else -card.stake)
            case "gamble":
                player.collect(card.money)
            case "sell" if player.properties:
                prompt = f"Sell a property for its worth plus ${card.money}k?"
                sold = self.ask(player, prompt, [*player.properties, KEEP])
                if isinstance(sold, Card):
                    player.collect(sold.worth + card.money)
                    sold.move_to(self.discard[sold.type])
            case "foreclose" if player.properties and player.loans:
                lost = self.ask(player, "Give up which property to the bank?", player.properties)
                lost.move_to(self.discard[lost.type])
            case "tax":
                player.cash -= player.cash * card.money // 100
            case "interest":
                player.loans += player.loans * card.money // 100
            case "forgive":
                player.loans = max(0, player.loans - card.money)
            case "share":
                poorest = max(self.others(player), key=lambda rival: (rival.loans, -rival.cash))
                player.collect(-card.money)
                poorest.collect(card.money)
                self.log(player, f"gives ${card.money}k to", poorest, ".")

    def buys(self, player: Investor, card: Card) -> bool:
        loan = card.money - player.cash
        cost = f"Borrow ${loan}k of the price." if loan > 0 else f"Pay cash, leaving ${-loan}k."
        goal = " Own two to move up to Level 2." * (player.square.section == "year 2005")
        debt = f" {SCORES[self.scoring]}" if loan > 0 else ""
        prompt = f"Buy {card} for ${card.money}k? It is worth ${card.worth}k.{goal}{debt}"
        return self.ask(player, prompt, [Choice("buy", cost), DECLINE]) == "buy"

    def gambles(self, player: Investor, card: Card) -> bool:
        odds = f"An even chance to collect ${card.stake + 2 * card.money}k or pay ${card.stake}k."
        choices = [Choice("play safe", f"Collect ${card.money}k."), Choice("gamble", odds)]
        return self.ask(player, "Gamble, or play safe?", choices) == "gamble"

    def standing(self, player: Investor) -> int:
        if self.scoring == "net_worth":
            return player.assets() - player.loans
        return -player.loans or player.assets()

    def crisis(self) -> None:
        rule = " The least in debt wins, and then the richest." * (self.scoring == "loans")
        self.log(f"CRISIS! The bubble bursts.{rule}")
        for player in self.players:
            player.score = self.standing(player)
            self.log(
                player, f"owes ${player.loans}k and has ${player.assets()}k in cash and property."
            )
            self.event("final loans", player, player.loans)
            self.event("finished free of debt", player, not player.loans)

        def rank(player: Investor) -> tuple[bool, int, int]:
            barred = self.must_reach_level_2 and player.square.section == "year 2005"
            return not barred, player.score, player.assets() if self.scoring == "loans" else 0

        winners = self.leaders(rank)
        stayed = all(winner.square.section == "year 2005" for winner in winners)
        self.end(*winners, reason="crisis, and the winner never left 2005" if stayed else "crisis")

    @strategy
    def prudent(self, player: Investor, question: Question) -> object:
        """Borrow a little early, later buy only with cash to spare, and repay at once."""
        options = question.options
        behind = player.score < max(rival.score for rival in self.others(player))
        match question.prompt.split()[0]:
            case "Buy":
                slack = 60 if player.square.section in ("year 2005", "year 2006") else -100
                affordable = self.table.top.money <= player.cash - player.loans + slack
                return "buy" if affordable or self.scoring == "net_worth" else "decline"
            case "Repay":
                return max(options)
            case "Which":
                return "medium risk"
            case "Gamble,":
                return "gamble" if behind and player.loans else "play safe"
            case "Sell":
                return max(player.properties, key=lambda card: card.worth)
        return min(options, key=lambda card: card.worth)
