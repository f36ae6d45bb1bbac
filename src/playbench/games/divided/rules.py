from functools import cache
from itertools import combinations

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

Move = tuple[Card, Card] | str

PAIR = "Lay a pair, if you hold one. It scores 1, and one of its cards must divide the other."
LOOK = "Pick up your cards? You can then lay pairs, until a hand or the deck is empty."
LAST = Choice("finish", "The deck is empty. The round ends when you have both finished.")
FIRST_DRAW = Choice("draw", "Pick up your six cards, and one more from the deck.")
STOPS = {
    "draw": Choice("draw", "Take a card from the deck."),
    "wait": Choice("wait", "Lay nothing more until your rival has drawn."),
    "finish": Choice("finish", "End your turn."),
}


def is_pair(a: int, b: int) -> bool:
    return a % b == 0 or b % a == 0


class Divider(Player):
    unseen_cards = Deck()  # until the first draw
    hand = Hand()
    pairs = Pile()


class Divided(Game[Divider]):
    """Take turns to draw, and race to lay pairs in which one card divides the other, such as 3
    and 9. An empty hand or deck ends the round. The most pairs in five rounds wins."""

    seats = 2
    pace = option("race", "Lay pairs at any moment, or only on your turn", ["race", "turns"])
    rounds = option(5, "Rounds in a game", range(1, 10))
    must_pair = option(False, "A player who holds a pair must lay it")
    tiebreak_round = option(False, "Play extra rounds until the totals differ")
    handicap = option(1, "Seat 2 takes this many times as long to react", range(1, 11))
    deck = Deck()
    starter: Divider
    layout = Layout(
        hide="value",
        score="pairs laid",
        labels={"unseen_cards": "dealt cards", "pairs": "paired cards", "starter": "draws first"},
    )

    def setup(self) -> None:
        self.deck.add(read_cards("cards.csv"))
        self.start_round(self.players[0])

    def start_round(self, starter: Divider) -> None:
        self.next_round()
        self.deck.shuffle()
        for player in self.players:
            self.deck.deal(player.unseen_cards, 6)
        self.starter = starter
        self.next_turn(starter)

    def turn(self, player: Divider) -> None:
        out = self.race_to_draw(player) if self.pace == "race" else self.take_turn(player)
        if out or not self.deck:
            self.end_round(out)

    def race_to_draw(self, player: Divider) -> Divider | None:
        """Both lay pairs until `player` draws. Returns whoever went out."""
        if out := self.scramble({player: "draw", self.after(player): "wait"}):
            return out
        self.draw(player)
        return None if self.deck else self.scramble(dict.fromkeys(self.players, "finish"))

    def scramble(self, ways_to_stop: dict[Divider, str]) -> Divider | None:
        # Someone who has not looked at their cards can do nothing but draw.
        racing = {p: stop for p, stop in ways_to_stop.items() if p.hand or stop == "draw"}
        while racing:
            moves = {player: self.moves(player, racing[player]) for player in self.alert(racing)}
            player, move = self.race(PAIR if any(p.hand for p in racing) else LOOK, moves)
            if move == "draw":
                break
            if isinstance(move, str):
                del racing[player]
            elif self.lay(player, move):
                return player
        return None

    def alert(self, racing: dict[Divider, str]) -> list[Divider]:
        """Who takes part. Seat 2 sits out just often enough for odds of `handicap` to 1."""
        misses = (self.handicap - 1) / (self.handicap + 1)
        late = misses and len(racing) == 2 and self.uniform() < misses
        return self.players[:1] if late else list(racing)

    def take_turn(self, player: Divider) -> Divider | None:
        """Lay pairs, draw, and lay more. Returns whoever went out."""
        if out := self.lay_until(player, "draw"):
            return out
        self.draw(player)
        out = self.lay_until(player, "finish")
        return out if out or self.deck else self.lay_until(self.after(player), "finish")

    def lay_until(self, player: Divider, stop: str) -> Divider | None:
        while True:
            move = self.ask(player, PAIR if player.hand else LOOK, self.moves(player, stop))
            if isinstance(move, str):
                return None
            if self.lay(player, move):
                return player

    def moves(self, player: Divider, stop: str) -> list[Move | Choice]:
        hand = sorted(player.hand, key=lambda card: card.value)
        pairs = [(a, b) for a, b in combinations(hand, 2) if is_pair(a.value, b.value)]
        if pairs and self.must_pair:
            return [*pairs, Choice(stop, closed="You must lay your pairs first.")]
        if stop == "finish" and not self.deck:
            return [*pairs, LAST]
        return [*pairs, FIRST_DRAW if stop == "draw" and player.unseen_cards else STOPS[stop]]

    def draw(self, player: Divider) -> None:
        player.unseen_cards.move_all(player.hand)
        self.deck.draw(player.hand)

    def lay(self, player: Divider, pair: tuple[Card, Card]) -> bool:
        """Lay a pair, and say whether that emptied the hand."""
        for card in pair:
            card.move_to(player.pairs)
        player.score += 1
        return not player.hand

    def end_round(self, out: Divider | None) -> None:
        if out:
            self.event("starter goes out" if out is self.starter else "other player goes out", out)
        else:
            self.event("round with nobody out")
        why = f"{out} has no cards left" if out else "The deck is empty"
        ahead = self.leaders()
        level = len(ahead) > 1
        if self.round >= self.rounds and not (level and self.tiebreak_round):
            self.log(f"{why}, which ends the last round.")
            self.end(*ahead, reason="level on pairs" if level else "the most pairs")
        self.log(f"{why}, which ends round {self.round}.")
        for player in self.players:
            for pile in (player.unseen_cards, player.hand, player.pairs):
                pile.move_all(self.deck)
        self.start_round(self.after(self.starter if level else ahead[0]))

    @strategy
    def matchmaker(self, player: Divider, question: Question) -> Move:
        """Lay as many pairs as the hand allows, and keep the cards that pair most easily."""

        def prospects(move: Move) -> tuple[int, int]:
            if isinstance(move, str):
                return (-1, 0)
            return best_split(tuple(sorted(c.value for c in player.hand if c not in move)))

        moves: list[Move] = question.options
        return max(moves, key=prospects)


@cache
def best_split(values: tuple[int, ...]) -> tuple[int, int]:
    """The most pairs among these values, and how many partners the leftovers then have."""
    if not values:
        return (0, 0)
    first, rest = values[0], values[1:]
    pairs, partners = best_split(rest)
    splits = [(pairs, partners + sum(is_pair(first, value) for value in range(1, 11)))]
    for at, value in enumerate(rest):
        if is_pair(first, value):
            pairs, partners = best_split(rest[:at] + rest[at + 1 :])
            splits.append((pairs + 1, partners))
    return max(splits)
