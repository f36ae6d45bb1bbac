from collections import Counter
from math import prod

from playbench import Card, Game, Pile, Player, Question, option, read_cards, strategy

BID = (
    "Hide which corner as the bid? You lose it to the nearest guess that is not too high, "
    "unless two tie for it. If they tie on the exact bid, you take their corners"
)
GUESS = (
    "The nearest guess that is not too high takes it, unless two tie for it. "
    "If you tie on the exact bid, you lose your corner"
)


class Trader(Player):
    corners = Pile()  # face up, since everyone sees every corner change hands

    def counts(self) -> Counter[int]:
        return Counter(corner.value for corner in self.corners)


class CardsOfTheTrade(Game[Trader]):
    """Everyone has four corners of a torn card. One player hides one as the bid, and the others
    guess it with theirs. Collect every corner of one value, such as all the 50s, to win."""

    seats = range(2, 7)
    best_seats = 3
    max_turns = 500
    versions = {"original": {}}
    winner_pays = option(False, "The winning reply goes to the bidder in exchange")
    tie_under = option("nobody", "Who collects replies tied below the bid", ["nobody", "bidder"])
    bidder: Trader

    def setup(self) -> None:
        for player in self.players:
            player.corners.add(read_cards("corners.csv"))

    def turn(self, player: Trader) -> None:
        self.bidder = player
        bid = self.ask_secretly(player, BID, player.corners)
        replies = self.ask_all(
            f"Which corner has {player} hidden? {GUESS}",
            {other: other.corners for other in self.others(player)},
        )
        self.log(player, "turns the bid over.")
        self.reveal(bid)
        self.settle(player, bid.value, replies)

        for each in self.remaining:
            if not each.corners:
                self.log(each, "has no corners left.")
                self.eliminate(each)
        if winners := [p for p in self.players if self.progress(p) == len(self.players)]:
            for each in winners:
                self.log(each, f"holds every {each.counts().most_common(1)[0][0]}.")
            self.end(*winners, reason="every corner of one value")

    def settle(self, bidder: Trader, bid: Card, replies: dict[Trader, Card]) -> None:
        nearest = max((c.value for c in replies.values() if c.value <= bid.value), default=None)
        closest = [each for each, reply in replies.items() if reply.value == nearest]
        matched = nearest == bid.value
        if not closest:
            self.event("all over")
            self.log("Every guess is too high, so", bidder, f"keeps the bid of {bid}.")
        elif len(closest) == 1:
            self.event("sole match" if matched else "sole nearest under")
            how = "exactly" if matched else "nearest without going too high"
            self.log(closest[0], f"guesses {how}.")
            bid.move_to(closest[0].corners)
            if self.winner_pays:
                replies[closest[0]].move_to(bidder.corners)
        else:
            self.event("several match" if matched else "tied under")
            tie = "tie on the exact bid, so" if matched else "tie for nearest, so"
            if matched or self.tie_under == "bidder":
                self.log(closest, tie, bidder, "takes their guesses.")
                for each in closest:
                    replies[each].move_to(bidder.corners)
            else:
                self.log(closest, tie, bidder, f"keeps the bid of {bid}.")

    def progress(self, player: Trader) -> float:
        return max(player.counts().values(), default=0)

    @strategy
    def best_odds(self, player: Trader, question: Question) -> Card:
        """Lay the corner that gains most on average, if the others lay theirs at random."""
        bidder, held = self.bidder, {each: each.counts() for each in self.remaining}

        def worth(owner: Trader, value: int, more: int) -> float:
            """What `more` corners of a value add. Each one nearer to a set counts treble."""
            return 3.0 ** (held[owner][value] + more) - 3.0 ** held[owner][value]

        def misses(rivals: list[Trader], low: int, high: int) -> float:
            """The chance that none of these rivals lays from `low` to `high`."""
            return prod(sum(not low <= v <= high for v in held[r]) / len(held[r]) for r in rivals)

        def as_bid(bid: int) -> float:
            rivals, gain = self.others(player), 0.0
            several_match = 1 - misses(rivals, bid, bid)
            for rival in rivals:
                rest = [each for each in rivals if each is not rival]
                for reply in (value for value in held[rival] if value <= bid):
                    wins = misses(rest, reply, bid) / len(held[rival])
                    gain += wins * (worth(player, bid, -1) - worth(rival, bid, 1) / len(rivals))
                    several_match -= wins * (reply == bid)
            return gain + several_match * worth(player, bid, 2)

        def as_reply(reply: int) -> float:
            rest = [each for each in self.others(player) if each is not bidder]
            bids = [bid for bid in held[bidder] if bid >= reply]
            gain = sum(misses(rest, reply, bid) * worth(player, bid, 1) for bid in bids)
            loss = worth(bidder, reply, 2) / len(held) - worth(player, reply, -1)
            return gain - (reply in bids) * (1 - misses(rest, reply, reply)) * loss

        judge = as_bid if player is bidder else as_reply
        return max(player.corners, key=lambda corner: judge(corner.value))
