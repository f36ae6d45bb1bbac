import re
from collections.abc import Callable, Iterable

from playbench import (
    Card,
    Choice,
    Deck,
    Game,
    Hand,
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

STEPS, ROUNDS = 10, 40
NUCLEAR, DIPLOMATS = "nuclear nation", "diplomats"
FIELDS = ("side", "cost", "push", "draw", "special", "colour")  # of a card, besides its text
SCALE = [
    {"name": "Disarmament", "colour": "blue", "text": "The diplomats win."},
    *({"name": f"{step:+}" if step else "Neutral"} for step in range(1 - STEPS, STEPS)),
    {"name": "Apocalypse", "colour": "red", "text": "The nuclear nation wins."},
]
ROLL = Choice("roll", "Move, to get a card or more budget. You can still play cards after.")
END = Choice("end the turn", "What you do not spend can pay to answer a rival's card.")
NO_CARD = Choice("pass", "Draw nothing, and keep it to play cards with.")
CROSS_DRAW = {
    "tap": [Choice("pay", "Draw. You have 1 less to spend until your next turn."), NO_CARD],
    "spend": [Choice("pay", "Draw. You have 1 less to spend in every turn."), NO_CARD],
}


class Nation(Player):
    team = DIPLOMATS
    square: Place
    hand = Hand()
    assets = Pile()
    effectiveness = 1
    untapped = 1

    def affordable(self) -> list[Card]:
        return [card for card in self.hand if card.cost <= self.untapped]


class DefconFun(Game[Nation]):
    """One nuclear nation faces a team of diplomats. Play cards to push ☢ to your side's end of
    the scale, and win. Cards cost budget, which refills every turn. Roll to get more of both."""

    seats = range(2, 7)
    best_seats = 4
    versions = {"original": {}, "as-written": {"nuclear_scale": 1}}
    nuclear_scale = option(
        0, "Multiplies steps to Apocalypse; 0 is the number of diplomats", range(6)
    )
    effectiveness = option("squares", "When effectiveness is drawn", ["squares", "per_turn"])
    cross_draw = option("tap", "Tap or spend a point to draw on a rival square", ["tap", "spend"])
    timeout = option("diplomats", "Who wins after 40 rounds", ["diplomats", "track"])
    layout = Layout(
        "doomsday",
        "board",
        "disarm_deck disarm_discard apocalypse_deck apocalypse_discard effectiveness_deck table",
        hide="tension side push draw special gain",
        labels={
            "effectiveness": "budget",
            "untapped": "left to spend",
            "effectiveness_deck": "budget deck",
            "assets": "budget cards",
        },
    )

    board = Track(read_cards("board.csv"), loop=True)
    doomsday = Track(SCALE)
    tension = 0
    disarm_discard = Pile()
    disarm_deck = Deck(refill=disarm_discard)
    apocalypse_discard = Pile()
    apocalypse_deck = Deck(refill=apocalypse_discard)
    effectiveness_deck = Deck()
    table = Pile()

    def setup(self) -> None:
        self.disarm_deck.add(read_cards("disarm.csv"))
        self.apocalypse_deck.add(map(self.reworded, read_cards("apocalypse.csv")))
        self.effectiveness_deck.add(read_cards("effectiveness.csv"), back="effectiveness")
        for deck in (self.disarm_deck, self.apocalypse_deck, self.effectiveness_deck):
            deck.shuffle()
        for player in self.players:
            player.square = self.board.at("Start")
        self.doomsday[self.doomsday.at("Neutral")] = "☢"
        rolls = self.roll_for(self.players)
        while len(set(rolls.values())) == 1:
            rolls = self.roll_for(self.players)
        first, armed = self.settle(rolls, max), self.settle(rolls, min)
        armed.team = NUCLEAR
        self.log(first, "rolls highest, and starts.", armed, "rolls lowest: the nuclear nation.")
        self.next_turn(first)
        self.reverse()

    def reworded(self, card: Card) -> Card:
        """With a fixed multiplier, a card gives its steps outright, and not per diplomat."""
        if not self.nuclear_scale:
            return card
        steps = f"{self.steps(card)} step{'s' * (self.steps(card) > 1)} to Apocalypse"
        text = re.sub(r"\d+ steps? to Apocalypse per diplomat", steps, card.text)
        return Card(card.name, **{field: getattr(card, field) for field in FIELDS}, text=text)

    def roll_for(self, players: list[Nation]) -> dict[Nation, int]:
        return {player: self.roll(20, by=player, reason="for sides") for player in players}

    def settle(self, rolls: dict[Nation, int], best: Callable[[Iterable[int]], int]) -> Nation:
        tied = [player for player, roll in rolls.items() if roll == best(rolls.values())]
        return tied[0] if len(tied) == 1 else self.settle(self.roll_for(tied), best)

    def turn(self, player: Nation) -> None:
        if self.round > ROUNDS:
            self.time_up()
        player.untapped = player.effectiveness
        if self.effectiveness == "per_turn":
            self.grow(player)
        played = self.play_cards(player, ROLL)
        self.move(player)
        played += self.play_cards(player, END)
        if not played:
            self.event("turn with no card played", player)

    def move(self, player: Nation) -> None:
        before = player.square
        roll = self.roll(20, by=player, reason="to move")
        player.square = square = self.board.ahead(before, roll)
        own, other = ("A", "D") if player.team == NUCLEAR else ("D", "A")
        told = {
            own: ", their side's square: a free card.",
            other: ", a rival square: a card costs 1.",
            "E": ", which raises their budget." if self.effectiveness == "squares" else ".",
        }
        self.log(player, "lands on", square, told.get(square.name, "."))
        if self.effectiveness == "squares":
            if square.name == "E":
                self.grow(player)
            if square.index < before.index:
                self.log(player, "completes a lap, which raises their budget.")
                self.grow(player)
        if square.name == own:
            self.draw(player)
        elif square.name == other and player.untapped and self.can_draw(player):
            prompt = f"Pay 1 to draw one of your side's cards? You have {player.untapped} to spend."
            if self.ask(player, prompt, CROSS_DRAW[self.cross_draw]) == "pass":
                return
            player.untapped -= 1
            if self.cross_draw == "spend":
                player.effectiveness -= 1
            self.event("paid to draw", player)
            self.draw(player)

    def grow(self, player: Nation) -> None:
        if self.effectiveness_deck:
            gain = self.effectiveness_deck.draw(player.assets).gain
            player.effectiveness += gain
            player.untapped += gain

    def can_draw(self, player: Nation) -> bool:
        if player.team == NUCLEAR:
            return bool(self.apocalypse_deck or self.apocalypse_discard)
        return bool(self.disarm_deck or self.disarm_discard)

    def draw(self, player: Nation) -> None:
        if self.can_draw(player):
            (self.apocalypse_deck if player.team == NUCLEAR else self.disarm_deck).draw(player.hand)

    def play_cards(self, player: Nation, stop: Choice) -> int:
        count = 0
        while player.hand and player.untapped:
            cards = [card for card in player.affordable() if card.special != "veto"]
            opening = "Play a card?" if cards else "No card to play."
            prompt = f"{opening} You have {player.untapped} to spend. {self.goal(player)}"
            prompt += " Spend it all, and you roll at once." * (stop is ROLL and bool(cards))
            card = self.ask(player, prompt, [*cards, stop])
            if not isinstance(card, Card):
                break
            count += 1
            self.pay(player, card)
            answers = self.answers_to(player, card)
            for rival, answer in reversed(answers):
                self.resolve(rival, answer)
            if any(answer.special == "veto" for _, answer in answers):
                self.log(card, "is cancelled.")
                self.discard(card)
            else:
                self.resolve(player, card)
        return count

    def goal(self, player: Nation) -> str:
        end = "+10, Apocalypse" if player.team == NUCLEAR else "-10, Disarmament"
        return f"☢ is at {SCALE[STEPS + self.tension]['name']}, and you win at {end}."

    def pay(self, player: Nation, card: Card) -> None:
        player.untapped -= card.cost
        card.move_to(self.table)
        self.log(player, "plays", card, ":", card.text)
        self.event(f"card of cost {card.cost} played", player)

    def answers_to(self, player: Nation, card: Card) -> list[tuple[Nation, Card]]:
        answers = []
        for rival in self.others(player):
            # Anyone who might hold an answer is asked, so that silence reveals nothing.
            if rival.team != player.team and rival.hand and rival.untapped:
                specials = [each for each in rival.affordable() if each.special]
                how = "Your special card would take effect first."
                if not specials:
                    how = "You have no special card that you can afford."
                let_pass = Choice("let it pass", f"Their card takes effect. {card.text}")
                prompt = f"Answer {player}'s {card}? {how} {self.goal(rival)}"
                answer = self.ask(rival, prompt, [*specials, let_pass])
                if isinstance(answer, Card):
                    self.pay(rival, answer)
                    answers.append((rival, answer))
        return answers

    def resolve(self, player: Nation, card: Card) -> None:
        if card.push:
            self.push(self.steps(card))
        for _ in range(card.draw):
            self.draw(player)
        holders = [other for other in self.others(player) if other.hand]
        if card.special == "reveal" and holders:
            self.reveal(self.ask(player, "Look at whose hand?", holders).hand, to=player)
        if card.special == "trade" and holders and player.hand:
            partner = self.ask(player, "Trade with whom? They may refuse.", holders)
            mine = self.ask(player, "Offer which card? They choose what you get.", player.hand)
            if self.offer(player, partner, mine, "for any one card in return."):
                self.ask(partner, "Give which card in return?", partner.hand).move_to(player.hand)
                mine.move_to(partner.hand)
        self.discard(card)

    def discard(self, card: Card) -> None:
        card.move_to(self.apocalypse_discard if card.side == "A" else self.disarm_discard)

    def steps(self, card: Card) -> int:
        scale = self.nuclear_scale or len(self.players) - 1
        return int(card.push * scale if card.push > 0 else card.push)

    def push(self, steps: int) -> None:
        self.doomsday[self.doomsday.at(STEPS + self.tension)] = None
        self.tension = max(-STEPS, min(STEPS, self.tension + steps))
        place = self.doomsday.at(STEPS + self.tension)
        self.doomsday[place] = "☢"
        self.log("☢ moves to", place, ".")
        if abs(self.tension) == STEPS:
            self.end(*self.side(NUCLEAR if steps > 0 else DIPLOMATS), reason=place.name.lower())

    def time_up(self) -> None:
        rule = "the side that leads wins" if self.timeout == "track" else "the diplomats win"
        self.log(f"After {ROUNDS} rounds with ☢ at neither end, {rule}.")
        if self.timeout == "track" and self.tension == 0:
            self.end(reason="stalemate")
        launched = self.timeout == "track" and self.tension > 0
        self.end(*self.side(NUCLEAR if launched else DIPLOMATS), reason="time ran out")

    def side(self, team: str) -> list[Nation]:
        return [player for player in self.players if player.team == team]

    def progress(self, player: Nation) -> float:
        return self.tension if player.team == NUCLEAR else -self.tension

    @strategy
    def brinkman(self, player: Nation, question: Question) -> object:
        """Draw whenever possible, play the strongest card, and save a veto for a big push."""
        cards = [each for each in question.options if isinstance(each, Card)]
        sign = 1 if player.team == NUCLEAR else -1

        def worth(card: Card) -> float:
            ours = sign * self.steps(card)
            return -1 if ours < 0 else abs(card.push) + 0.8 * card.draw + (card.special == "veto")

        if question.terms:
            gain = worth(question.terms[0]) - min(map(worth, player.hand))
            return "accept" if gain > 0 else "decline"
        best = max((c for c in cards if c.special != "veto"), key=worth, default=None)
        match question.prompt.split()[0]:
            case "Pay":
                return "pay" if self.cross_draw == "tap" or player.effectiveness > 4 else "pass"
            case "Play":
                early = "roll" in question.options and player.untapped < 6
                return best if best and worth(best) > 0 and not early else question.options[-1]
            case "Answer":
                threat = -sign * self.steps(self.table[0])
                vetoes = [card for card in cards if card.special == "veto"]
                urgent = threat >= 2 or threat - sign * self.tension >= STEPS
                if vetoes and urgent and all(card.special != "veto" for card in self.table):
                    return vetoes[0]
                return best if best and worth(best) > 0 else "let it pass"
            case "Offer" | "Give":
                return min(cards, key=worth)
        return None
