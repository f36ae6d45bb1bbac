from playbench import (
    Card,
    Choice,
    Deck,
    Dice,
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

DEATH, ESCAPE, KILL = -2, 1, 2

DRAW = Choice("draw", "Take a card, and end your turn.")
SCREAM = Choice("scream", f"Die, and lose {-DEATH} points. You stay in the game.")


def stakes(slasher: Card) -> str:
    kill = f"{slasher.killed_on} or more kills him ({KILL + slasher.value:+} points)"
    death = f"{slasher.deadly_on} or less kills you ({DEATH})"
    return f"{kill}. {death}. Between, you escape ({ESCAPE:+})."


class Lead(Player):
    hand = Hand()
    equipped = Pile()
    next_turn = Pile()
    slain = Pile()
    deaths = 0
    escapes = 0
    kills = 0

    def tally(self) -> None:
        tokens = DEATH * self.deaths + ESCAPE * self.escapes + KILL * self.kills
        self.score = tokens + sum(slasher.value for slasher in self.slain)

    def weapons(self) -> list[Card]:
        return [card for card in self.hand if card.type == "weapon"]

    def guards(self, slasher: Card) -> list[Card]:
        cards = [*self.hand, *self.equipped]
        return [card for card in cards if card.type == "item" and card.against == slasher.name]


class Slasher(Game[Lead]):
    """Play weapons to attack five slashers. A kill scores 2 plus his value, an escape 1, and
    your own death -2. When all five are dead, the most points wins."""

    seats = range(2, 6)
    max_turns = 500
    weapon_bonus = option(1, "What a named weapon adds against its own slasher", [1, 2])
    items_permanent = option(False, "A used item stays equipped and works again")
    immediate_next_turn = option(False, "Play-at-once scenarios wait for the drawer's next turn")
    sequel_once = option(False, "A used Sequel leaves the game")
    layout = Layout(
        "slashers table dice",
        "deck discard screen",
        hide="box against at_once group modifier until killed_on deadly_on",
        labels={
            "slashers": "slasher deck",
            "screen": "cards in play",
            "next_turn": "forced attacks",
        },
    )

    dice = Dice(2)
    slashers = Deck()
    table = Pile()
    discard = Pile()
    deck = Deck(refill=discard)
    screen = Pile()
    box = Pile()

    def setup(self) -> None:
        cards = read_cards("cards.csv")
        self.deck.add(card for card in cards if not card.at_once)
        self.deck.shuffle()
        for player in self.players:
            self.deck.deal(player.hand, 3)
        self.deck.add(card for card in cards if card.at_once)
        self.deck.shuffle()
        self.slashers.add(read_cards("slashers.csv"))
        self.slashers.shuffle()
        self.slashers.draw(self.table)

    def turn(self, player: Lead) -> None:
        for card in player.next_turn:
            self.play(player, card)
        if not player.weapons():
            self.event("turn without a weapon", player)
        while player.hand:
            moves = [card for card in player.hand if card.type in ("weapon", "scenario")]
            move = self.ask(player, self.invitation(moves), [*moves, DRAW])
            if not isinstance(move, Card):
                break
            if move.type == "weapon":
                move.move_to(self.discard)
                self.attack(player, self.target(player), move)
            else:
                self.play(player, move)
        self.draw(player)

    def invitation(self, moves: list[Card]) -> str:
        if not moves:
            return (
                "Nothing to play. You need a weapon to attack. Items are for when you are caught."
            )
        if all(card.type != "weapon" for card in moves):
            return "Play a card? Your turn goes on until you draw."
        attack = f"A weapon rolls two dice, +{self.weapon_bonus} if it names the slasher."
        return f"Play a card? {attack} {stakes(self.table.top) if len(self.table) == 1 else ''}"

    def draw(self, player: Lead) -> None:
        if not (self.deck or self.discard):
            return
        card = self.deck.draw(player.hand)
        if card.at_once:
            self.reveal(card)
            if card.type == "attack" or (card.type == "scenario" and self.immediate_next_turn):
                card.move_to(player.next_turn)
                self.log(card, ", for", player, ":", card.text)
            else:
                self.play(player, card)

    def play(self, player: Lead, card: Card) -> None:
        card.move_to(player.equipped if card.effect == "equip" else self.screen)
        if card.effect == "attack":
            self.log(card, "forces", player, "to attack.")
        else:
            self.log(card, ", for", player, ":", card.text)
        match card.effect:
            case "equip":
                return
            case "attack":
                self.forced_attack(player)
            case "sequel":
                self.log(player, "has slain", list(player.slain) or "none, so none returns", ".")
                self.event("slasher revived", player, len(player.slain))
                player.slain.move_all(self.table)
                player.tally()
            case "new slasher":
                self.slashers.deal_up_to(self.table, 1)
            case "pass":
                hands = {each: each.hand for each in self.players if each.hand}
                for giver, gift in self.ask_all("Pass a card to the next player", hands).items():
                    gift.move_to(self.after(giver).hand)
            case _:
                for each in [player, *self.others(player)] if card.group else [player]:
                    self.obey(each, card.effect)
        card.move_to(self.box if card.type == "sequel" and self.sequel_once else self.discard)

    def obey(self, player: Lead, effect: str) -> None:
        if effect in ("draw", "draw two"):
            for _ in range(2 if effect == "draw two" else 1):
                self.draw(player)
        elif effect == "discard" and player.hand:
            self.ask(player, "Discard a card", player.hand).move_to(self.discard)
        elif effect == "steal" and (loot := [c for p in self.others(player) for c in p.hand]):
            self.ask(player, "Take a rival's card, unseen", loot).move_to(player.hand)
        elif effect == "miss a turn":
            self.skip(player)
        elif effect == "escape":
            player.escapes += 1
            player.tally()

    def target(self, player: Lead) -> Card:
        if len(self.table) == 1:
            return self.table.top
        return self.ask(player, "Attack which slasher? A kill scores 2 plus his value.", self.table)

    def forced_attack(self, player: Lead) -> None:
        slasher = self.target(player)
        edge = f"A weapon adds +{self.weapon_bonus} only if it names {slasher}."
        bare_hands = Choice("bare hands", f"Roll two dice, and keep your cards. {edge}")
        ways = [*player.weapons(), *player.guards(slasher), bare_hands]
        prompt = f"Face {slasher} with what? {stakes(slasher)}"
        way = self.ask(player, prompt, ways)
        if not isinstance(way, Card):
            self.attack(player, slasher, None)
        elif way.type == "weapon":
            way.move_to(self.discard)
            self.attack(player, slasher, way)
        else:
            self.use_item(player, way)

    def use_item(self, player: Lead, item: Card) -> None:
        item.move_to(player.equipped if self.items_permanent else self.discard)
        self.log(item, "saves", player, ".")

    def bonus(self, player: Lead, slasher: Card, weapon: Card | None) -> int:
        matched = weapon is not None and weapon.against == slasher.name
        return self.weapon_bonus * matched + sum(card.modifier or 0 for card in player.equipped)

    def attack(self, player: Lead, slasher: Card, weapon: Card | None) -> None:
        bonus = self.bonus(player, slasher, weapon)
        odds = f"needs {slasher.killed_on} to kill, or {slasher.deadly_on + 1} to escape"
        self.log(player, "attacks", slasher, f"at {bonus:+}, and" if bonus else "and", odds, ".")
        total = sum(self.dice.roll()) + bonus
        made = f"{total} (the dice {bonus:+})" if bonus else total
        if total >= slasher.killed_on:
            outcome = "kill"
            self.log(player, "kills", slasher, f"with {made}!")
            player.kills += 1
            slasher.move_to(player.slain)
        elif total > slasher.deadly_on:
            outcome = "escape"
            self.log(player, "escapes from", slasher, f"with {made}.")
            player.escapes += 1
        else:
            self.log(player, f"makes only {made}, and is caught.")
            outcome = self.face_death(player, slasher)
        self.event(outcome, player)
        player.tally()
        for card in player.equipped:
            if card.until in ("roll", outcome):
                card.move_to(self.discard)
        if not self.table:
            if not self.slashers:
                self.end(*self.leaders(), reason="every slasher is dead")
            self.slashers.draw(self.table)

    def face_death(self, player: Lead, slasher: Card) -> str:
        guards = player.guards(slasher)
        caught = f"{slasher} has you, and you hold no item that stops him"
        prompt = f"Use your item to survive {slasher}?" if guards else caught
        item = self.ask(player, prompt, [*guards, SCREAM])
        if isinstance(item, Card):
            self.use_item(player, item)
            return "saved by an item"
        self.log(slasher, "kills", player, ".")
        player.deaths += 1
        return "death"

    @strategy
    def survivor(self, player: Lead, question: Question) -> object:
        """Attack when the odds pay, and never finish the film while behind."""
        cards = [each for each in question.options if isinstance(each, Card)]
        behind = max(rival.score for rival in self.others(player)) - player.score

        def points(slasher: Card, weapon: Card | None) -> float:
            kill = KILL + slasher.value
            if len(self.table) + len(self.slashers) == 1:
                kill += 6 if kill > behind else -12
            death = 0 if player.guards(slasher) else DEATH
            bonus = self.bonus(player, slasher, weapon)
            totals = [a + b + bonus for a in range(1, 7) for b in range(1, 7)]
            kills = sum(total >= slasher.killed_on for total in totals)
            deaths = sum(total <= slasher.deadly_on for total in totals)
            return float(kills * kill + deaths * death + (36 - kills - deaths) * ESCAPE) / 36

        def worth(card: Card) -> float:
            if card.type == "scenario":
                return -1 if card.effect in ("pass", "discard") and len(player.hand) > 1 else 9
            if card.type == "item":
                return 0.5
            met = [*self.table, *(s for p in self.players for s in p.slain)]
            kept = card.against is not None and card.against not in [s.name for s in met]
            return max(points(slasher, card) for slasher in self.table) - 0.3 * kept

        match question.prompt.split()[0]:
            case "Play" | "Nothing":
                best = max(cards, key=worth, default=None)
                question.notes["against"] = best and best.against
                return best if best and worth(best) > 0 else "draw"
            case "Attack":
                named = [card for card in cards if card.name == question.notes.get("against")]
                return max(named or cards, key=lambda slasher: points(slasher, None))
            case "Face":
                slasher = next(s for s in self.table if s.name in question.prompt)
                named = [card for card in cards if card.against == slasher.name]
                useful = [c for c in named if c.type == "weapon" or points(slasher, None) < 0]
                return useful[0] if useful else "bare hands"
            case "Discard" | "Pass":
                return min(cards, key=worth)
            case "Take":
                return None
        return question.options[0]
