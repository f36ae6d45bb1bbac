from playbench import (
    Choice,
    Game,
    Layout,
    Place,
    Player,
    Question,
    Track,
    option,
    read_cards,
    strategy,
)

KEEP = Choice("pass", "Nobody's die changes.")
RISK = Choice("roll", "Move now on the smallest die. More fat risks death again.")
REST = Choice("wait", "Stay here. Your die grows to 6 sides.")


class Eater(Player):
    piece: Place
    die = 20
    constitution = 0
    target = 0


class Fat(Game[Eater]):
    """Each lap adds 1 to 4 constitution. The first to reach their target wins. Red +fat squares
    shrink your die, and green ones grow it. Fat on the smallest die may kill you."""

    seats = range(2, 7)
    versions = {
        "revised": {},
        "original": {
            "board": "original",
            "smallest_die": 2,
            "saves": "original",
            "big_transfers": True,
        },
    }
    board = option("revised", "Which board: seven -fat squares, or three", ["revised", "original"])
    smallest_die = option(4, "The die at the bottom of the ladder", [2, 4])
    saves = option("revised", "Which table of saving throws", ["revised", "original"])
    big_transfers = option(False, "A transfer can pass any number of die sizes, not just one")
    save_bonus = option("first_digit", "What constitution adds to a save", ["first_digit", "half"])
    last_alive_wins = option(False, "A lone survivor wins at once")

    town: Track
    layout = Layout("town", hide="fat", labels={"die": "die size", "piece": "square"})

    @property
    def ladder(self) -> list[int]:
        return [die for die in (20, 12, 10, 8, 6, 4, 2) if die >= self.smallest_die]

    def setup(self) -> None:
        self.town = Track(read_cards(f"{self.board}.csv"), loop=True)
        for player in self.players:
            player.piece = self.town.at("Start")
            player.constitution = self.roll(20, by=player, reason="for constitution, less 5") - 5
            player.target = 17 + player.constitution // 2
            self.log(player, f"has constitution {player.constitution} and needs {player.target}.")
        fittest = self.leaders(lambda player: player.constitution)
        self.next_turn(self.roll_off(20, fittest, reason="to start"))

    def turn(self, player: Eater) -> None:
        if player.die in self.ladder[-2:]:
            self.event("turn on the two smallest dice", player)
        self.move(player, self.roll(player.die, by=player, reason="to move"))

    def move(self, player: Eater, squares: int) -> None:
        crosses_start = player.piece.index + squares >= len(self.town)
        player.piece = self.town.ahead(player.piece, squares)
        self.log(player, "lands on", player.piece, ".")
        if crosses_start:
            player.constitution += self.roll(4, by=player, reason="for constitution")
            self.log(player, f"ends a lap: constitution {player.constitution} of {player.target}.")
            if player.constitution >= player.target:
                self.end(player, reason="reached the target constitution")
        if player.piece.name == "Liposuction":
            self.transfer(player)
        elif player.piece.fat:
            too_fat = player.piece.fat > self.room(player)
            self.fatten(player, player.piece.fat)
            if too_fat:
                self.save(player)

    def fat(self, player: Eater) -> int:
        return self.ladder.index(player.die)

    def room(self, player: Eater) -> int:
        return len(self.ladder) - 1 - self.fat(player)

    def fatten(self, player: Eater, sizes: int) -> None:
        rung = self.fat(player) + min(sizes, self.room(player))
        player.die = self.ladder[max(0, rung)]

    def transfer(self, player: Eater) -> None:
        most = len(self.ladder) if self.big_transfers else 1
        deals = [
            Choice((verb, sizes, way, other), f"{giver}'s die grows, and {taker}'s shrinks.")
            for other in self.others(player)
            for verb, way, giver, taker in (
                ("give", "fat to", player, other),
                ("take", "fat from", other, player),
            )
            for sizes in range(1, min(most, self.fat(giver), self.room(taker)) + 1)
        ]
        prompt = "Offer to move fat? A smaller die is slower, and nearer to death."
        deal = self.ask(player, prompt, [KEEP, *deals]) if deals else "pass"
        if isinstance(deal, tuple):
            verb, sizes, _, other = deal
            gain = sizes if verb == "give" else -sizes
            terms = "more fat" if gain > 0 else "less fat"
            dice = [(other, gain), (player, -gain)]
            told = [f"{p}'s d{p.die} becomes a d{self.ladder[self.fat(p) + n]}" for p, n in dice]
            warning = ". A smaller die is slower, and nearer to death."
            accepted = self.offer(player, other, terms, ":", ", and ".join(told), warning)
            self.event("transfer accepted" if accepted else "transfer refused", player)
            if accepted:
                self.fatten(player, -gain)
                self.fatten(other, gain)

    def bonus(self, constitution: int) -> int:
        if self.save_bonus == "half":
            return constitution // 2
        return constitution if constitution < 10 else int(str(constitution)[0])

    def save(self, player: Eater) -> None:
        bonus = self.bonus(player.constitution)
        self.log(player, f"is too fat, and must roll 8 or more (constitution gives {bonus:+}).")
        self.event("saving throw", player)
        natural, revised = self.roll(20, by=player, reason="to survive"), self.saves == "revised"
        total = natural + bonus
        if natural >= 19:
            self.log(player, f"recovers with a lucky {natural}, and gets a larger die.")
            player.die = 8 if revised else 6
        elif total <= 7:
            self.perish(player, total)
        elif total >= 15:
            self.log(player, f"sails through with {total}." + " The roll is a move." * revised)
            if revised:
                self.move(player, natural)
        else:
            self.log(player, f"scrapes through with {total}.")
            if not revised:
                self.skip(player)
            elif self.ask(player, "Move on, or wait? You survived.", [RISK, REST]) == "roll":
                self.move(player, self.roll(player.die, by=player, reason="to move"))
            else:
                player.die = 6

    def perish(self, player: Eater, total: int) -> None:
        self.log(player, f"makes only {total}, and dies.")
        self.event("death", player)
        self.eliminate(player)
        if not self.remaining:
            self.end(reason="everyone died")
        if self.last_alive_wins and len(self.remaining) == 1:
            self.end(*self.remaining, reason="the last one alive")

    def progress(self, player: Eater) -> float:
        """Minus the laps still to go, at 2.5 constitution a lap."""
        if player not in self.remaining:
            return -10
        return player.piece.index / len(self.town) - (player.target - player.constitution) / 2.5

    @strategy
    def dieter(self, player: Eater, question: Question) -> object:
        """Unload fat on whoever leads, never take any, and always wait for the d6."""
        if "accept" in question.options:
            return "decline" if "more fat" in str(question.terms) else "accept"
        gifts = [deal for deal in question.options if deal[0] == "give"]
        best = max(gifts, key=lambda deal: (deal[1], self.progress(deal[3])), default="pass")
        return "wait" if "wait" in question.options else best
