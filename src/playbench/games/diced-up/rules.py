from playbench import Choice, Game, Layout, Player, Question, option, strategy

CHOICES = [
    Choice("bolster", "Roll a stashed die, and add half of it. The round's winner keeps it."),
    Choice("stand", "Risk nothing. Beating a bolsterer earns a bonus die, if the pool has one."),
]


class Roller(Player):
    rolled = 0.0  # this round, with any bolster


class DicedUp(Game[Roller]):
    """Everyone rolls and the highest takes the dice. Risk one from your stash to roll higher.
    The largest stash wins when the pool runs out."""

    seats = range(2, 5)
    half = option("exact", "How half of an odd roll is rounded", ["exact", "down", "up"])
    declare_first = option(False, "Decide whether to bolster before the dice are rolled")
    winner_die_returns = option(False, "The winner's own die goes back to the pool")
    stop_when_short = option(False, "End as soon as the pool cannot give everyone a die")
    pool = 0
    at_stake = 0
    layout = Layout(score="stash", labels={"rolled": "round total", "pool": "dice in pool"})

    def setup(self) -> None:
        self.pool = 5 * len(self.players)

    def turn(self, player: Roller) -> None:
        """A whole round, since everyone rolls at once."""
        short = self.pool < len(self.players)
        if short:
            self.event("short pool")
        self.at_stake = min(self.pool, len(self.players))
        self.pool -= self.at_stake

        if self.declare_first:
            for each in self.players:
                each.rolled = 0.0
            bolsterers = self.ask_who_bolsters()
            self.roll_all()
        else:
            self.roll_all()
            bolsterers = self.ask_who_bolsters()
        for each in bolsterers:
            self.bolster(each)

        winner = self.settle(self.leaders(lambda p: p.rolled))
        if self.winner_die_returns and not short:
            self.at_stake -= 1
            self.pool += 1
        if bolsterers and winner not in bolsterers and self.pool:
            self.log(winner, "beats two dice with one, and earns a bonus die.")
            self.event("bonus die", winner)
            self.at_stake += 1
            self.pool -= 1
        dice = "die." if self.at_stake == 1 else "dice."
        self.log(winner, "wins the round with", winner.rolled, "and stashes", self.at_stake, dice)
        winner.score += self.at_stake
        self.at_stake = 0

        if self.pool < (len(self.players) if self.stop_when_short else 1):
            self.log("The pool has run out.")
            richest = self.leaders()
            reason = "the largest stash" if len(richest) == 1 else "a final roll-off"
            self.end(self.settle(richest), reason=reason)

    def roll_all(self) -> None:
        for each in self.players:
            each.rolled = float(self.roll(6, by=each))

    def ask_who_bolsters(self) -> list[Roller]:
        able = {each: CHOICES for each in self.players if each.score}
        answers = self.ask_all("Risk a die? The highest total takes all that were rolled.", able)
        return [each for each, answer in answers.items() if answer == "bolster"]

    def bolster(self, player: Roller) -> None:
        player.score -= 1
        self.at_stake += 1
        die = self.roll(6, by=player, reason="to bolster")
        player.rolled += {"exact": die / 2, "down": die // 2, "up": (die + 1) // 2}[self.half]
        self.log(player, "adds half, for a total of", player.rolled, ".")
        self.event("bolster", player)

    def settle(self, best: list[Roller]) -> Roller:
        if len(best) > 1:
            self.log(best, "are level, and roll off.")
        return self.roll_off(6, best, reason="to break the tie")

    @strategy
    def close_calls(self, player: Roller, question: Question) -> str:
        """Bolster when it could change who wins the round."""
        lead = player.rolled - max(other.rolled for other in self.others(player))
        return "bolster" if -2 <= lead <= 2 else "stand"
