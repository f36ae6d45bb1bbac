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

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
DECKS = "good_luck good_discards bad_luck bad_discards"
STAKES = "The winner moves ahead 3, and the loser back 3"
DUEL = f"Rock, paper or scissors? Two wins take the duel. {STAKES}"
SPENT, PUSHED = " That space acts only once in a turn.", " After such a push, a space does nothing."


class Racer(Player):
    piece: Place
    kept = Pile()


class LuckOfTheFlip(Game[Racer]):
    """Flip a coin to move: heads is 1 space, and tails 2. Then do what the space says, unless
    a rival moved you there. The first to the End wins."""

    seats = range(2, 5)
    versions = {"roomy": {}, "original": {"board": "original"}}
    board = option("roomy", "Which track: 16 free spaces, or 5", ["roomy", "original"])
    chains = option(True, "A space also acts when a card or another space sends you there")
    coin_duel = option(False, "One flip settles a duel")
    max_turns = 1_000

    track: Track
    good_discards = Pile()
    bad_discards = Pile()
    good_luck = Deck(refill=good_discards)
    bad_luck = Deck(refill=bad_discards)
    fired: list[Place] = []  # each space acts once a turn, so that no chain loops
    layout = Layout("track", DECKS, hide="fired luck spaces", labels={"piece": "space"})

    def setup(self) -> None:
        self.track = Track(read_cards(f"{self.board}.csv"))
        for deck, file in ((self.good_luck, "good-luck.csv"), (self.bad_luck, "bad-luck.csv")):
            deck.add(read_cards(file))
            deck.shuffle()
        for player in self.players:
            player.piece = self.track.at("Start")

    def turn(self, player: Racer) -> None:
        self.fired = []
        while playable := [card for card in player.kept if self.targets(player, card)]:
            card = self.ask(player, "Play a kept card before you flip?", [*playable, "just flip"])
            if not isinstance(card, Card):
                break
            card.move_to(self.good_discards if card.luck == "good" else self.bad_discards)
            self.play(player, card)
        self.move(player, self.flip("to move ahead"), lands=True)
        self.land(player)
        if not self.fired:
            self.event("quiet turn", player)

    def flip(self, reason: str) -> int:
        return 1 if self.pick(["heads", "tails"], reason=reason) == "heads" else 2

    def move(self, player: Racer, spaces: int, lands: bool = False) -> int:
        """Returns the spaces gained, since the track's ends can cut a move short."""
        start, player.piece = player.piece, self.track.ahead(player.piece, spaces)
        gain = player.piece.index - start.index
        way = f"moves {'ahead' if gain > 0 else 'back'} {abs(gain)} to" if gain else "stays on"
        left = len(self.track) - 1 - player.piece.index
        note = SPENT * (player.piece in self.fired) if lands else PUSHED
        self.log(player, way, player.piece, f", with {left} to go.{note}" if left else "!")
        if gain < 0:
            self.event("space lost", player, -gain)
        if player.piece.name == "End":
            self.end(player, reason="first to the End")
        return gain

    def send(self, player: Racer, spaces: int) -> None:
        """Move the player whose turn it is, by a card or a space."""
        if self.move(player, spaces, self.chains) and self.chains:
            self.land(player)

    def land(self, player: Racer) -> None:
        if (space := player.piece) in self.fired or space.name in ("Start", "Free Space"):
            return
        self.fired.append(space)
        self.event("space acts", player)
        match space.name:
            case "Good Luck":
                self.draw(player, self.good_luck, self.good_discards)
            case "Bad Luck":
                self.draw(player, self.bad_luck, self.bad_discards)
            case "Flip Again!":
                self.send(player, self.flip("to move again"))
            case "Flip Again, But Move Back":
                self.send(player, -self.flip("to move back"))
            case "Rock, Paper, Scissors, Misery":
                self.duel(player)
            case _:  # Fast Travel, or Move Back 1
                self.send(player, space.arrow)

    def duel(self, player: Racer) -> None:
        rival = self.target(player, f"Duel whom? {STAKES}", self.others(player))
        winner = self.best_of_three(player, rival)
        self.log(winner, "wins the duel.")
        self.event("duel won", winner)
        for racer, spaces in ((winner, 3), (rival if winner is player else player, -3)):
            self.move(racer, spaces, self.chains and racer is player)
        if self.chains:
            self.land(player)

    def best_of_three(self, player: Racer, rival: Racer) -> Racer:
        wins = {player: 0, rival: 0}
        for _ in range(0 if self.coin_duel else 20):
            self.log(f"The duel stands at {wins[player]} for {player}, {wins[rival]} for {rival}.")
            throws = self.ask_all(DUEL, dict.fromkeys(wins, tuple(BEATS)))
            for thrower, other in ((player, rival), (rival, player)):
                wins[thrower] += BEATS[throws[thrower]] == throws[other]
                if wins[thrower] == 2:
                    return thrower
        return player if self.flip(f"for the duel, with heads for {player}") == 1 else rival

    def target(self, player: Racer, prompt: str, rivals: list[Racer]) -> Racer:
        return rivals[0] if len(rivals) == 1 else self.ask(player, prompt, rivals)

    def draw(self, player: Racer, deck: Deck, discards: Pile) -> None:
        if deck or discards:
            card = deck.draw(discards)
            if self.targets(player, card):
                self.play(player, card)
            else:
                self.log(player, "cannot use", card, "yet, and may play it on a later turn.")
                card.move_to(player.kept)
                self.event("card kept", player)

    def targets(self, player: Racer, card: Card) -> list[Racer]:
        """Whom a card could act on. With nobody, it cannot be played yet."""
        rivals, here = self.others(player), player.piece.index
        if card.effect == "trip":
            return [rival for rival in rivals if rival.piece.index]
        if card.effect in ("join", "swap"):  # within its reach, which is negative for behind
            return [rival for rival in rivals if 0 < (rival.piece.index - here) / card.spaces <= 1]
        return rivals

    def play(self, player: Racer, card: Card) -> None:
        self.log(player, "plays", card, f"({card.text[:-1]}).")
        if card.effect in ("move", "flip"):
            self.send(player, card.spaces if card.effect == "move" else self.flip("to move again"))
        elif card.effect == "wait":
            self.skip(player)
        else:
            rival = self.target(player, f"Which rival? {card.text}", self.targets(player, card))
            gap = rival.piece.index - player.piece.index
            if card.effect != "join":
                self.move(rival, -gap if card.effect == "swap" else card.spaces)
            if card.effect in ("join", "swap"):
                self.send(player, gap)

    def progress(self, player: Racer) -> float:
        return player.piece.index

    @strategy
    def spoiler(self, player: Racer, question: Question) -> object:
        """Pick on the leader, help the straggler, and never play a kept Bad Luck card."""
        if isinstance(question.options[0], Racer):
            choose = min if "forward" in question.prompt else max
            return choose(question.options, key=self.progress)
        good = [card for card in question.options if isinstance(card, Card) and card.luck == "good"]
        return next(iter(good), "just flip") if "just flip" in question.options else None
