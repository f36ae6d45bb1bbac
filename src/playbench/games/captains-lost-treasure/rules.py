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

FEWEST, MOST, WAGE, PLUNDER, REWARD = 1, 6, 2, 3, 4
BONUSES = {role.name: role.bonus for role in read_cards("roles.csv")}
EARNED_BY = {role.name: role.each for role in read_cards("roles.csv")}
ROLES, CAPTAIN = list(BONUSES), BONUSES["Captain"]
BOATS = ["Damp Biscuit", "Second Mortgage", "Unsinkable II", "Reluctant Herring"]

DIG = "Roll 3 to 6: take 1 gold per crew. Storm (1): lose a crew."
RAID = f"You and a rival roll, plus crew. The higher steals up to {PLUNDER} gold."
MILD = [Choice("dig", f"{DIG} Reef (2): nothing."), Choice("raid", RAID)]
HARSH = [
    Choice("dig", f"{DIG} Reef (2): lose 1 gold."),
    Choice("raid", f"{RAID} The lower loses a crew."),
]
RECRUIT = Choice("recruit", f"Pay {WAGE} gold for one more crew, to dig and raid better.")
NO_WAGE = Choice("recruit", closed=f"One more crew costs {WAGE} gold.")
NO_ROOM = Choice("recruit", closed=f"A boat holds only {MOST} crew.")
UNMASK = Choice("unmask", f"Guess a rival's role. Right: take {REWARD} gold. Wrong: pay them 1.")
NO_STAKE = Choice("unmask", closed="You need 1 gold to guess a rival's role.")
NO_MASKS = Choice("unmask", closed="Every rival's role is known.")
SUSPECTS = {role: Choice(role, f"Scores for each {each}.") for role, each in EARNED_BY.items()}
WHOM = "Raid whom? A smaller crew is easier to beat. If you lose, they steal from you."


class Boat(Player):
    role: Card
    boat = ""
    hand = Hand()
    unmasked = Pile()
    role_is_not: list[str] = []
    gold = 0
    sailors = 3
    crew: int | str = "?"  # what the table shows of `sailors`
    good_digs = 0
    mishaps = 0
    raids_won = 0
    right_guesses = 0


class CaptainsLostTreasure(Game[Boat]):
    """Dig, raid and unmask your rivals. When the hoard is empty, the most gold wins, with your
    secret role's Bonus. A reconstruction from a review, not the designer's own rules."""

    seats = range(2, 5)
    max_turns = 400
    treasure = option(30, "Gold in the hoard at the start", range(10, 101))
    extra_conditions = option(False, "Reefs cost gold, lost raids crew, and unmasking half a Bonus")
    guides = option(True, "Show every crew count and a guide to each role")
    captain_bonus = option(
        CAPTAIN, "The Captain's Bonus for each crew member", range(2 * CAPTAIN + 2)
    )
    versions = {
        "simplified": {},
        "original": {
            "treasure": 60,
            "extra_conditions": True,
            "guides": False,
            "captain_bonus": 2 * CAPTAIN,
        },
    }
    layout = Layout(
        "hoard roles",
        "guide",
        hide="order sailors role bonus tally",
        labels={"hoard": "gold in the hoard", "roles": "role deck", "hand": "secret role"},
    )

    hoard = 0
    roles = Deck()
    guide = Pile()
    order: list[Boat] = []

    def setup(self) -> None:
        self.hoard = self.treasure
        for row in read_cards("roles.csv"):
            bonus = self.captain_bonus if row.name == "Captain" else row.bonus
            text = f"Bonus: {bonus} gold for each {row.each}."
            self.roles.add(
                Card(row.name, bonus=bonus, tally=row.tally, colour=row.colour, text=text)
            )
            if self.guides:
                self.guide.add(Card(f"{row} guide", colour=row.colour, text=f"{row.guide} {text}"))
        self.roles.shuffle()
        for player, boat in zip(self.players, BOATS, strict=False):
            player.boat, player.role = boat, self.roles.draw(player.hand)
            self.muster(player, 0)
        self.order = sorted(self.players, key=lambda p: -sum(map(str.isalpha, p.name)))
        self.next_turn(self.order[0])

    def turn(self, player: Boat) -> None:
        masked = [rival for rival in self.others(player) if rival.hand]
        recruit = NO_ROOM if player.sailors >= MOST else NO_WAGE if player.gold < WAGE else RECRUIT
        unmask = NO_MASKS if not masked else UNMASK if player.gold else NO_STAKE
        actions = [*(HARSH if self.extra_conditions else MILD), recruit, unmask]
        match self.ask(player, "Your orders?", actions):
            case "dig":
                self.dig(player)
            case "raid":
                self.raid(player, self.aim(player, WHOM, self.others(player)))
            case "recruit":
                player.gold -= WAGE
                self.muster(player, 1)
                self.log(player, f"pays {WAGE} gold for one more crew.")
            case "unmask":
                self.unmask(player, self.aim(player, "Guess whose role?", masked))
        if not self.hoard:
            self.share_out()
        self.next_turn(self.order[(self.order.index(player) + 1) % len(self.order)])

    def aim(self, player: Boat, prompt: str, rivals: list[Boat]) -> Boat:
        return self.ask(player, prompt, rivals) if len(rivals) > 1 else rivals[0]

    def muster(self, player: Boat, change: int) -> None:
        player.sailors = max(FEWEST, min(MOST, player.sailors + change))
        if self.guides:
            player.crew = player.sailors

    def pay_out(self, player: Boat, gold: int) -> None:
        gold = min(gold, self.hoard)
        self.hoard -= gold
        player.gold += gold
        self.log(player, f"takes {gold} gold from the hoard, leaving {self.hoard}.")

    def dig(self, player: Boat) -> None:
        die = self.roll(6, by=player, reason="to dig")
        if die >= 3:
            player.good_digs += 1
            self.pay_out(player, player.sailors)
            return
        player.mishaps += 1
        mishap = "is caught in a storm" if die == 1 else "hits a reef"
        self.log(player, "'s boat", mishap, ", and finds no gold.")
        if die == 1:
            self.muster(player, -1)
        elif self.extra_conditions and player.gold:
            player.gold -= 1
            self.hoard += 1

    def raid(self, player: Boat, rival: Boat) -> None:
        self.log(player, "raids", rival, ".")
        attack = self.roll(6, by=player, reason="to raid") + player.sailors
        defence = self.roll(6, by=rival, reason="to defend") + rival.sailors
        if attack == defence:
            self.log(
                f"With crews added, it is a tie at {attack}. The boats exchange insults and part."
            )
            return
        winner, loser = (player, rival) if attack > defence else (rival, player)
        gold = min(PLUNDER, loser.gold)
        winner.gold += gold
        loser.gold -= gold
        loot = ["and takes", gold, "gold from", loser] if gold else ["but", loser, "has no gold"]
        totals = f"{max(attack, defence)} to {min(attack, defence)}"
        self.log("With crews added,", winner, f"wins {totals},", *loot, ".")
        if winner is player:
            player.raids_won += 1
        if self.extra_conditions:
            self.muster(loser, -1)

    def suspects(self, player: Boat, rival: Boat) -> list[str]:
        known = [player.role.name, *(card.name for each in self.players for card in each.unmasked)]
        return [role for role in ROLES if role not in known + rival.role_is_not] or ROLES

    def unmask(self, player: Boat, rival: Boat) -> None:
        stakes = f"Right: take {REWARD} gold from the hoard. Wrong: pay them 1."
        roles = [SUSPECTS[role] if self.guides else role for role in self.suspects(player, rival)]
        guess = self.ask(player, f"Name {rival}'s secret role. {stakes}", roles)
        right = rival.role.name == guess
        self.announce(rival, "is" if right else "is not", f"the {guess}.")
        self.event("right guess" if right else "wrong guess", player)
        if right:
            rival.role.move_to(rival.unmasked)
            player.right_guesses += 1
            self.pay_out(player, REWARD)
        else:
            rival.role_is_not.append(guess)
            player.gold -= 1
            rival.gold += 1

    def share_out(self) -> None:
        for player in self.players:
            self.reveal(player.hand)
            bonus = player.role.bonus * getattr(player, player.role.tally)
            how = f"{player.role.bonus} for each {EARNED_BY[player.role.name]}"
            if self.extra_conditions and player.unmasked:
                bonus //= 2
                how += ", halved when unmasked"
            player.score = player.gold + bonus
            self.log(player, f"has {player.gold} gold and a Bonus of {bonus}: {how}.")
        self.end(*self.leaders(), reason="the hoard is empty")

    def progress(self, player: Boat) -> float:
        return player.gold + player.sailors

    @strategy
    def shrewd(self, player: Boat, question: Question) -> object:
        """Take the action with the best expected gold, Bonus included."""
        rivals = self.others(player)
        bonus = dict.fromkeys(ROLES, 0) | {player.role.name: player.role.bonus}
        swing = 1 + 1 / len(rivals)  # gold taken from a rival also sets that rival back

        def raid(rival: Boat) -> float:
            lead = player.sailors - rival.sailors
            margins = [a - b + lead for a in range(6) for b in range(6)]
            won = swing * min(PLUNDER, rival.gold) + bonus["Raider"] + self.extra_conditions
            lost = swing * min(PLUNDER, player.gold) + 2 * self.extra_conditions
            return sum(won if margin > 0 else -lost for margin in margins if margin) / 36

        def unmask(rival: Boat) -> float:
            chance = 1 / len(self.suspects(player, rival))
            return chance * (min(REWARD, self.hoard) + bonus["Spy"]) - (1 - chance) * swing

        if question.prompt.startswith("Name"):
            return None
        if question.prompt != "Your orders?":
            return max(question.options, key=raid if "Raid" in question.prompt else unmask)
        digs_left = self.hoard / sum(each.sailors for each in self.players)
        haul = min(player.sailors, self.hoard) + bonus["Digger"]
        worth = {
            "dig": (2 * haul + bonus["Survivor"]) / 3,
            "raid": max(map(raid, rivals)),
            "recruit": digs_left + bonus["Captain"] - WAGE + 1,
            "unmask": max((unmask(rival) for rival in rivals if rival.hand), default=0),
        }
        return max(question.options, key=lambda action: worth[action])
