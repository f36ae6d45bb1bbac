from playbench import Game, Player, Question, option, strategy


class Roller(Player):
    rolled = 0.0  # this round, with any bolster. The score is the stash.


class DicedUp(Game[Roller]):
    """Everyone rolls and the highest takes the dice. Risk one from your stash to roll higher."""

    seats = range(2, 5)
    half = option("exact", "How half of an odd roll is rounded", ["exact", "down", "up"])
    declare_first = option(False, "Decide whether to bolster before the dice are rolled")
    winner_die_returns = option(False, "The winner's own die goes back to the pool")
    stop_when_short = option(False, "End as soon as the pool cannot give everyone a die")
    pool = 0
    at_stake = 0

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
                each.rolled = 0
            bolsterers = self.ask_who_bolsters()
            self.roll_for(self.players)
        else:
            self.roll_for(self.players)
            bolsterers = self.ask_who_bolsters()
        for each in bolsterers:
            self.bolster(each)

        winner = self.roll_off(self.leaders(lambda p: p.rolled))
        if self.winner_die_returns and not short:
            self.at_stake -= 1
            self.pool += 1
        if bolsterers and winner not in bolsterers and self.pool:
            self.log(winner, "beats two dice with one, and earns a bonus die.")
            self.event("bonus die", winner)
            self.at_stake += 1
            self.pool -= 1
        self.log(winner, "stashes", self.at_stake, "die." if self.at_stake == 1 else "dice.")
        winner.score += self.at_stake
        self.at_stake = 0

        if self.pool < (len(self.players) if self.stop_when_short else 1):
            richest = self.leaders()
            reason = "the largest stash" if len(richest) == 1 else "a final roll-off"
            self.end(self.roll_off(richest), reason=reason)

    def roll_for(self, players: list[Roller]) -> None:
        for each in players:
            each.rolled = self.roll(6)
            self.log(each, "rolled", each.rolled, ".")

    def ask_who_bolsters(self) -> list[Roller]:
        able = {each: ["bolster", "stand"] for each in self.players if each.score}
        answers = self.ask_all("Risk a stashed die to add half of its roll?", able)
        return [each for each, answer in answers.items() if answer == "bolster"]

    def bolster(self, player: Roller) -> None:
        player.score -= 1
        self.at_stake += 1
        die = self.roll(6)
        player.rolled += {"exact": die / 2, "down": die // 2, "up": (die + 1) // 2}[self.half]
        self.log(player, "bolsters to", player.rolled, ".")
        self.event("bolster", player)

    def roll_off(self, tied: list[Roller]) -> Roller:
        while len(tied) > 1:
            self.log(tied, "are level, and roll off.")
            self.roll_for(tied)
            best = max(each.rolled for each in tied)
            tied = [each for each in tied if each.rolled == best]
        return tied[0]

    @strategy
    def close_calls(self, player: Roller, question: Question) -> str:
        """Bolster when it could change who wins the round."""
        lead = player.rolled - max(other.rolled for other in self.others(player))
        return "bolster" if -2 <= lead <= 2 else "stand"
