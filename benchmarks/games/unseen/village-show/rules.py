from itertools import combinations, product

from playbench import Game, Player, Question, option, strategy

# The classes on the sheet, each with the score that a fair entry gets.
PAR = {"marrow": 10, "radish": 10, "peas": 7, "beans": 7, "onions": 8, "leeks": 8, "basket": 7}
ENTER = "enter"
Choice = str | tuple[str | int, ...]


def judge(entry: str, dice: list[int]) -> int:
    total, faces = sum(dice), set(dice)
    if entry == "marrow":
        return max(0, 2 * (total - 13))
    if entry == "radish":
        return max(0, 2 * (15 - total))
    if entry == "peas":
        return (0, 3, 12, 22)[max(dice.count(face) for face in dice) - 1]
    if entry == "beans":
        runs = [n for n in (3, 4) for low in dice if faces.issuperset(range(low, low + n))]
        return {0: 0, 3: 7, 4: 16}[max(runs, default=0)]
    if entry == "onions":
        return total if all(die % 2 for die in dice) else 0
    if entry == "leeks":
        return 0 if any(die % 2 for die in dice) else total
    return {13: 7, 14: 15, 15: 7}.get(total, 0)


class Gardener(Player):
    sheet: dict[str, int | None] = dict.fromkeys(PAR)
    compost = 0

    def open_classes(self) -> list[str]:
        return [entry for entry, points in self.sheet.items() if points is None]


class VillageShow(Game[Gardener]):
    """Roll four dice and enter them in one of the seven classes on your sheet, each class once.

    You may reroll any dice once for free, and again for each compost that you spend. Marrow scores
    two for each pip over 13, and radish two for each under 15. Peas score 3, 12 or 22 for two,
    three or four alike, and beans 7 or 16 for a run of three or four. Onions score the total if all
    dice are odd, and leeks if all are even. The basket scores 15 for a total of 14, or 7 for one
    off. When the sheets are full, spare compost is a point each and the highest total wins.
    """

    seats = range(2, 5)
    compost_each = option(6, "Extra rerolls for the whole game", range(13))
    dice: list[int] = []
    free_reroll = True

    def setup(self) -> None:
        for player in self.players:
            player.compost = self.compost_each

    def turn(self, player: Gardener) -> None:
        self.dice = sorted(self.roll(6, by=player) for _ in range(4))
        self.free_reroll = True
        while self.free_reroll or player.compost:
            choices: list[Choice] = [ENTER]
            choices += [("reroll", *d) for n in range(1, 5) for d in combinations(self.dice, n)]
            choice = self.ask(player, "Reroll, or enter these dice?", choices)
            if choice == ENTER:
                break
            if not self.free_reroll:
                player.compost -= 1
            self.free_reroll = False
            for die in choice[1:]:
                self.dice.remove(int(die))
            self.dice = sorted(self.dice + [self.roll(6, by=player) for _ in choice[1:]])

        entry = self.ask(player, "Which class?", player.open_classes())
        player.sheet[entry] = points = judge(entry, self.dice)
        player.score += points
        self.log(player, "scores", points, "for", entry)
        if not any(gardener.open_classes() for gardener in self.players):
            for gardener in self.players:
                gardener.score += gardener.compost
            self.end(*self.leaders(), reason="the sheets are full")

    @strategy
    def expert(self, player: Gardener, question: Question) -> Choice:
        """Enter the class that most beats par, and reroll when the odds repay the compost."""
        classes = player.open_classes()
        if question.prompt == "Which class?":
            return max(classes, key=lambda entry: judge(entry, self.dice) - PAR[entry])
        margins: dict[tuple[int, ...], int] = {}

        def margin(dice: list[int]) -> int:
            key = tuple(sorted(dice))
            if key not in margins:
                margins[key] = max(judge(entry, dice) - PAR[entry] for entry in classes)
            return margins[key]

        def prospect(choice: Choice) -> float:
            if choice == ENTER:
                return margin(self.dice)
            kept = list(self.dice)
            for die in choice[1:]:
                kept.remove(int(die))
            rolls = list(product(range(1, 7), repeat=4 - len(kept)))
            cost = 0 if self.free_reroll else 1 if player.compost >= len(classes) else 1.7
            return sum(margin([*kept, *roll]) for roll in rolls) / len(rolls) - cost

        choices: list[Choice] = list(question.options)
        return max(choices, key=prospect)
