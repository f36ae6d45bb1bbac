from playbench import Game, Layout, Player, Question, option, strategy

PROMPT = (
    "Roll or hold? A roll adds to the pot, but a 1 loses it. Hold to score it and end your turn."
)


class Pig(Game):
    """Roll as often as you dare: a 1 wipes out what you gathered this turn. The first to the
    target, usually 100, wins."""

    seats = range(2, 5)
    target = option(100, "Points needed to win", range(20, 201))
    versions = {"standard": {}, "quick": {"target": 50}}
    pot = 0
    layout = Layout(score="points")

    def setup(self) -> None:
        self.log("The target is", self.target, "points.")

    def turn(self, player: Player) -> None:
        self.pot = 0
        while player.score + self.pot < self.target:
            if self.ask(player, PROMPT, ["roll", "hold"]) == "hold":
                break
            die = self.roll(6, by=player)
            if die == 1:
                self.log(player, "loses the pot, and the turn ends.")
                return
            self.pot += die
        player.score += self.pot
        if player.score >= self.target:
            self.end(player, reason="reached the target")

    @strategy
    def hold_at_20(self, player: Player, question: Question) -> str:
        """From 20 up, another roll risks at least as much as it gains on average."""
        return "roll" if self.pot < 20 else "hold"

    @strategy
    def keep_pace(self, player: Player, question: Question) -> str:
        """Dare more when behind, and go for the win once anyone is near it."""
        rival = max(other.score for other in self.others(player))
        sprint = max(rival, player.score) >= self.target - 29
        enough = max(1, 21 + (rival - player.score) / 8)
        return "roll" if sprint or self.pot < enough else "hold"
