from collections.abc import Iterator, Sequence
from math import comb

from playbench import (
    Card,
    Choice,
    Deck,
    Game,
    Hand,
    Layout,
    Pile,
    Player,
    Question,
    option,
    read_cards,
    strategy,
)

Play = tuple[Card, ...]

DRAW = Choice("draw", "Take a card from the stock instead.")
PASS = Choice("pass", "The next player tries.")
BY_CHOICE = {
    DRAW: Choice("draw", "Keep your cards, and take one more from the stock."),
    PASS: Choice("pass", "Keep your cards. The next player tries."),
}


def adding_to(total: int, cards: Sequence[Card], most: int) -> Iterator[Play]:
    """Each set of numbers with this total, once, from cards sorted low to high."""
    previous = 0  # which also keeps a 0 out of every sum
    for at, card in enumerate(cards):
        if card.value > total:
            return
        if card.value != previous:
            previous = card.value
            if card.value == total:
                yield (card,)
            elif most > 1:
                for rest in adding_to(total - card.value, cards[at + 1 :], most - 1):
                    yield (card, *rest)


class Adder(Player):
    hand = Hand()


class UnoHoldem(Game[Adder]):
    """Take turns to count upward, with 0 after 9, by laying cards that add up to the next number.
    The count skips the second marker's number. The first to empty their hand wins."""

    seats = range(2, 7)
    best_seats = 3
    max_turns = 1000
    versions = {"original": {}, "as-written": {"sums": "exact"}}
    sums = option("wrap", "Whether a total of 11 also makes 1, and so on", ["wrap", "exact"])
    close = option("skip", "Whether a marker's number is skipped or laid", ["skip", "match"])
    max_cards = option(19, "Most cards in one sum. 19 is no limit", range(1, 20))
    play_after_draw = option(False, "A player who draws plays at once if they now can")
    must_play = option(True, "A player who can make the number has to")
    needed = 0
    markers = Pile()  # the one that the count started from, then those ahead
    discard_pile = Pile()
    stock = Deck(refill=discard_pile)
    layout = Layout(labels={"needed": "number to make"})

    def setup(self) -> None:
        self.stock.add(read_cards("cards.csv"))
        self.stock.shuffle()
        for player in self.players:
            self.stock.deal(player.hand, 8)
        self.stock.deal(self.markers, 3)
        self.needed = self.markers[0].value
        self.count_on()

    def turn(self, player: Adder) -> None:
        if not self.play(player, DRAW):
            able = not self.must_play and self.plays(list(player.hand), self.needed)
            self.event("drew by choice" if able else "cannot play", player)
            if self.stock or self.discard_pile:
                self.stock.draw(player.hand)
                if self.play_after_draw:
                    self.play(player, PASS)

    def play(self, player: Adder, otherwise: Choice) -> bool:
        options: list[Play | Choice] = [*self.plays(list(player.hand), self.needed)]
        totals = " or ".join(map(str, self.totals(self.needed)))
        how = "Lay one or more cards that" if options else "You cannot, as no cards of yours"
        prompt = f"Make {self.needed}. {how} add up to a total of {totals}."
        if any(card.value == 0 for card in player.hand):
            prompt += " A 0 joins no sum. It is laid alone, to make 0."
        if options and not self.must_play:
            options.append(BY_CHOICE[otherwise])
        play = self.ask(player, prompt, options or [otherwise])
        if isinstance(play, str):
            return False
        for card in play:
            card.move_to(self.discard_pile)
        total = sum(card.value for card in play)
        last_digit = f", the last digit of {total}" if total > self.needed else ""
        self.log(player, f"makes {self.needed}{last_digit}.")
        if not player.hand:
            self.end(player, reason="an empty hand")
        if self.close == "match" and self.needed == self.markers[1].value:
            self.finish_pile()
        self.count_on()
        return True

    def totals(self, number: int) -> list[int]:
        return [number, number + 10] if self.sums == "wrap" or number == 0 else [number]

    def plays(self, hand: list[Card], number: int) -> list[Play]:
        """Every way to make a number, with the fewest cards first. Colours do not matter."""
        cards = sorted(hand, key=lambda card: card.value)
        totals = self.totals(number)
        found = [play for total in totals for play in adding_to(total, cards, self.max_cards)]
        if number == 0 and cards and cards[0].value == 0:
            found.append((cards[0],))
        return sorted(found, key=len)

    def count_on(self) -> None:
        self.needed = (self.needed + 1) % 10
        while self.close == "skip" and self.needed == self.markers[1].value:
            self.finish_pile()
            self.needed = (self.needed + 1) % 10

    def finish_pile(self) -> None:
        how = "skips" if self.close == "skip" else "reaches"
        self.log("The count", how, self.markers[1], ", the number on the second marker.")
        self.event("pile finished")
        self.markers[0].move_to(self.discard_pile, bottom=True)
        if len(self.markers) == 1:
            self.stock.draw(self.markers)

    def progress(self, player: Adder) -> float:
        return -len(player.hand)

    @strategy
    def think_ahead(self, player: Adder, question: Question) -> Play | None:
        """Keep the cards that best suit the numbers likely to come round to you."""
        if isinstance(question.options[0], str):
            return None
        rivals = len(self.players) - 1
        skipped = [marker.value for marker in self.markers][1:] if self.close == "skip" else []
        number, odds = self.needed, {}
        for played in range(rivals + 1):  # each rival can play about 3 times in 5
            number = (number + 1) % 10
            while skipped and number == skipped[0]:
                number = (skipped.pop(0) + 1) % 10
            odds[number] = comb(rivals, played) * 0.6**played * 0.4 ** (rivals - played)

        def burden(cards: list[Card]) -> float:
            """Roughly the turns that these cards take to shed. A 0 can only go alone."""
            return 4 + sum(float(card.value or 20) for card in cards) / 10 if cards else 0

        def outlook(play: Play) -> float:
            kept = [card for card in player.hand if card not in play]
            turns = 0.0
            for number, chance in odds.items():
                left = [[c for c in kept if c not in then] for then in self.plays(kept, number)]
                turns += chance * min(map(burden, left), default=burden(kept) + 0.5)
            return turns if kept else -1

        plays: list[Play] = [each for each in question.options if not isinstance(each, str)]
        return min(plays, key=outlook)
