from playbench import Card, Deck, Game, Hand, Pile, Player, Question, option, strategy

BANDS = {"light": (1, 2, 3), "middling": (4, 5, 6), "heavy": (7, 8, 9)}
QUIET = "keep quiet"


def band(crate: Card) -> str:
    return next(name for name, weights in BANDS.items() if crate.weight in weights)


class Docker(Player):
    team = "crew"
    hand = Hand()
    load = Hand()
    call = QUIET


class NightBarges(Game[Docker]):
    """Load ten barges together, in the dark and without talking.

    Each barge needs a weight. In turn, everyone loads one crate face down, and all but the last
    may spend one of the crew's whistles to say truly whether it is light (1-3), middling (4-6) or
    heavy (7-9). The barge sails if the total is within one of its need, and an exact load wins a
    whistle back. Otherwise it sinks. Hands refill and the lead passes on. The crew loses when a
    fourth barge sinks, and wins if the night ends first.
    """

    seats = range(3, 5)
    whistles_at_start = option(8, "Whistles that the crew shares", range(21))
    wrecks_allowed = option(3, "Barges that may sink", range(7))
    stowed = Pile()
    crates = Deck(refill=stowed)
    barges = Deck()
    quay = Pile()
    gone = Pile()
    whistles = 0
    wrecks = 0

    def setup(self) -> None:
        self.crates.add(Card(f"Crate {n}", weight=n) for n in range(1, 10) for _ in range(5))
        usual = 5 * len(self.players)
        needs = [usual + extra for extra in (-7, -5, -3, -2, -1, 1, 2, 3, 5, 7)]
        self.barges.add(Card(f"Barge {need}", need=need) for need in needs)
        self.crates.shuffle()
        self.barges.shuffle()
        self.whistles = self.whistles_at_start
        for player in self.players:
            self.crates.deal(player.hand, 5)

    def turn(self, player: Docker) -> None:
        barge = self.barges.draw(self.quay)
        crew = [player, *self.others(player)]
        for docker in crew:
            self.ask(docker, "Load a crate", docker.hand).move_to(docker.load)
            if self.whistles and docker is not crew[-1]:
                docker.call = self.ask(docker, "Whistle?", [QUIET, band(docker.load.top)])
                if docker.call != QUIET:
                    self.whistles -= 1

        total = sum(docker.load.draw(self.stowed).weight for docker in crew)
        if abs(total - barge.need) > 1:
            self.wrecks += 1
            self.log(barge, "sinks with a load of", total)
        else:
            self.log(barge, "sails with a load of", total)
            if total == barge.need:
                self.whistles += 1
            for docker in crew:
                docker.score += 1
        barge.move_to(self.gone)

        if self.wrecks > self.wrecks_allowed:
            self.end(reason="too many barges sank")
        if not self.barges:
            self.end(*self.players, reason="the fleet sailed")
        for docker in crew:
            docker.call = QUIET
            self.crates.draw(docker.hand)

    @strategy
    def expert(self, player: Docker, question: Question) -> Card | str:
        """Load a fair share of what is missing, and whistle when silence would mislead."""
        missing = self.quay.top.need
        to_load = len(self.players)
        for mate in self.others(player):
            if mate.load:
                missing -= missing / to_load if mate.call == QUIET else BANDS[mate.call][1]
                to_load -= 1
        share = missing / to_load
        if question.prompt == "Load a crate":
            return min(player.hand, key=lambda crate: abs(crate.weight - share))
        crate = player.load.top
        error = abs(crate.weight - share)
        clearer = abs(crate.weight - BANDS[band(crate)][1]) < error
        return band(crate) if clearer and error >= 1 else QUIET
