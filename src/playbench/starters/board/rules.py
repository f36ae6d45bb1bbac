from playbench import Choice, Game, Layout, Place, Player, Track, option, read_cards


class Bear(Player):
    space: Place  # drawn as a piece on the board


class BerryTrail(Game[Bear]):
    """Dawdle for berries or hurry for the den. Winter comes when the first bear is home."""

    seats = range(2, 5)
    den_bonus = option(6, "Berries for reaching the den", range(16))
    trail = Track(read_cards("board.csv"))
    layout = Layout("trail", score="berries")

    def setup(self) -> None:
        for player in self.players:
            player.space = self.trail.at(0)

    def turn(self, player: Bear) -> None:
        dice = [self.roll(6, by=player, reason="to walk") for _ in range(2)]
        ends = {self.trail.ahead(player.space, steps): steps for steps in (*dice, sum(dice))}
        walks = [Choice(end, f"Walk {steps}. {end.text}") for end, steps in ends.items()]
        prompt = f"Walk by one die, or by both? The Den earns {self.den_bonus} berries."
        player.space = self.ask(player, prompt, walks)
        self.forage(player)
        den = self.trail.at(-1)
        if player.space is den:
            player.score += self.den_bonus
        # The round is played out, so that everyone gets the same number of turns.
        if player is self.players[-1] and any(bear.space is den for bear in self.players):
            winners = self.leaders(lambda bear: (bear.score, bear.space.index))
            self.end(*winners, reason="the most berries")

    def forage(self, player: Bear) -> None:
        space = player.space
        player.score = max(0, player.score + space.berries)
        self.log(space.text)
        if space.slide:
            player.space = self.trail.ahead(space, space.slide)
            self.event("slide", player)  # the report counts these
