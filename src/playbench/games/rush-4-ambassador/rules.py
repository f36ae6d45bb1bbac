from collections import Counter
from fractions import Fraction

from playbench import (
    Bank,
    Card,
    Choice,
    Deck,
    Game,
    Goods,
    Layout,
    Pile,
    Player,
    Question,
    option,
    read_cards,
    strategy,
)

BLOCKS = 7
COPIES = Counter(circle.name for circle in read_cards("circles.csv"))
REFILL = [
    Choice("refill", f"Go back to {BLOCKS} protection. It uses up one of your chances."),
    Choice("wait", "Keep the chance. Weather then costs energy. With none of either, you are out."),
]


class Runner(Player):
    role = ""
    ad = Pile()
    poster = Pile()
    blocks = Goods(energy=BLOCKS, protection=BLOCKS, chance=BLOCKS)
    rewarded: list[str] = []

    def held(self) -> list[str]:
        return [circle.name for circle in self.poster]

    def lacks(self, name: str) -> int:
        needed: int = self.ad.top.needs.count(name)
        return needed and needed - self.held().count(name)


class Rush4Ambassador(Game[Runner]):
    """Collect the letters and icons that your ad needs. The first full poster wins, or the fullest
    after 40 rounds. Weather costs protection, then energy. A chance refills either one."""

    seats = range(1, 5)
    rounds = option(40, "Rounds before the deadline", range(10, 101))
    circles = option(3, "Circles drawn in a turn", range(1, 7))
    refill_both = option(False, "One blue block refills both energy and protection")
    icons_optional = option(False, "Icons only restore energy, and the letters finish an ad")
    layout = Layout("bag table discard", hide="ads role rewarded", score="% done")

    bank = Bank(energy="⚡", protection="☂", chance="🍀")
    ads = Deck()
    discard = Pile()
    bag = Deck(refill=discard)
    table = Pile()

    def setup(self) -> None:
        self.ads.add(read_cards("ads.csv", lists=["needs"]))
        self.ads.shuffle()
        self.bag.add(read_cards("circles.csv"))
        self.bag.shuffle()
        for player in self.players:
            player.role = self.ads.draw(player.ad).name

    def turn(self, player: Runner) -> None:
        for circle in self.bag.deal(self.table, self.circles):
            if circle.type == "weather" and player.blocks.energy:
                self.weather(player)
            elif circle.type == "crowd" and player.blocks.energy:
                self.crowd(player)
        if player.blocks.energy:
            self.collect(player)
        self.table.move_all(self.discard)
        player.score = int(100 * self.share(player))
        if all(other.seat <= player.seat for other in self.remaining):
            self.end_round()

    def weather(self, player: Runner) -> None:
        self.log(player, "is caught in bad weather.")
        if player.blocks.protection:
            player.blocks.pay(protection=1)
        else:
            self.tire(player)
        if player.blocks.protection or not player.blocks.chance:
            return
        if self.ask(player, "Spend a chance? Your protection is gone", REFILL) == "refill":
            self.refill(player, "protection")

    def crowd(self, player: Runner) -> None:
        self.log(player, "is mobbed by fans.")
        if player.poster:
            self.ask(player, "Lose which to the fans?", player.poster).move_to(self.discard)
            player.score = int(100 * self.share(player))
        if not player.poster:
            self.tire(player)

    def tire(self, player: Runner) -> None:
        player.blocks.pay(energy=1)
        if not player.blocks.energy and player.blocks.chance:
            self.refill(player, "energy")
        elif not player.blocks.energy:
            self.log(player, "has no energy left, and no chance to refill it.")
            self.eliminate(player)

    def refill(self, player: Runner, track: str) -> None:
        self.log(player, f"has run out of {track}, and refills it.")
        player.blocks.pay(chance=1)
        self.event("blue block spent", player)
        if track == "energy" or self.refill_both:
            player.blocks.energy = BLOCKS
        if track == "protection" or self.refill_both:
            player.blocks.protection = BLOCKS

    def collect(self, player: Runner) -> None:
        useful = [circle for circle in self.table if player.lacks(circle.name)]
        if not useful:
            self.log(player, "finds nothing that their ad still needs.")
            self.event("turn with nothing to take", player)
            return
        circle = self.ask(player, "Keep which one for your poster? The rest are discarded", useful)
        circle.move_to(player.poster)
        if circle.type == "icon":
            self.reward(player, circle.name)
        words, held = player.ad.top.name.upper().split(), player.held()
        for word in words:
            # A letter serves one word only.
            letters = "".join(each for each in words if each == word or each in player.rewarded)
            if all(held.count(letter) >= letters.count(letter) for letter in letters):
                self.reward(player, word)

    def reward(self, player: Runner, feat: str) -> None:
        if feat not in player.rewarded:
            player.rewarded.append(feat)
            if player.blocks.energy < BLOCKS:
                self.log(player, f"is cheered by having {feat} on the poster.")
                player.blocks.energy += 1

    def share(self, player: Runner) -> Fraction:
        needs, held = player.ad.top.needs, player.held()
        if self.icons_optional:
            needs, held = ([name for name in names if len(name) == 1] for names in (needs, held))
        return Fraction(len(held), len(needs))

    def end_round(self) -> None:
        if any(player.score == 100 for player in self.players):
            reason = "a poster is finished"
        elif not self.remaining:
            reason = "out of energy"
        elif self.round >= self.rounds:
            reason = "the deadline passed"
        else:
            return
        best = max(map(self.share, self.players))
        if len(self.players) == 1 and best < 1:
            self.end(reason=reason)
        self.end(*(p for p in self.players if self.share(p) == best), reason=reason)

    @strategy
    def rarest_first(self, player: Runner, question: Question) -> object:
        """Keep the circle least likely to come again, and give crowds the easiest to replace."""
        if question.prompt.startswith("Spend"):
            return "refill"
        taken = Counter(circle.name for each in self.players for circle in each.poster)
        gone = Counter(circle.name for circle in self.discard)

        def supply(circle: Card) -> float:
            if self.icons_optional and circle.type == "icon":
                return 99
            name = circle.name
            return COPIES[name] - taken[name] - 0.7 * gone[name] - player.lacks(name)

        choose = min if question.prompt.startswith("Keep") else max
        return choose(question.options, key=supply)
