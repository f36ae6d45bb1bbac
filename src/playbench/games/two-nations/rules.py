import math
from dataclasses import dataclass

from playbench import (
    Choice,
    Game,
    Layout,
    Pile,
    Player,
    Question,
    Shape,
    option,
    read_cards,
    scene,
    strategy,
)

# Estimates, in centimetres from the centre of the board.
BOARD_WIDTH, BOARD_HEIGHT, DIE_SIZE = 28, 21.5, 1.6
DROP_SPREAD, AIMED_SPREAD, MEAN_ROLL = 1.5, 0.5, 6
PUSH_SHARE, TURN_CHANCE = 0.5, 0.35

NEVER = 1000  # a round that no game reaches
UNREVISED = dict.fromkeys(["timed_abilities", "settle_ties", "steady_income", "knock_offs"], False)

NATION = "Choose your nation. Offence adds to your attack rolls, and Defence to your defence rolls."
ACTION = "Build or attack? Each turn that your rival falls short of your attack, they take a loss."
BUILD = Choice("build", "Roll a die. Add about half of it to your Offence or Defence.")
SIEGE = "You skip turns until they beat it, and your Offence then drops by their margin."
ATTACK = Choice("attack", f"Two dice plus Offence. {SIEGE}")
ABILITIES = {
    "Blitzkrieg": "Two dice plus Offence. Top their Defence to deal a loss, or lose 5 Offence.",
    "Relic": "Build, with the total of the Relic's dice as extra points.",
}
GROW = "Add about half a die to your Offence or Defence"
DEFEND = Choice("defend", f"{GROW}, less 1. Then roll. Fall short, and take a loss.")
AIM = Choice("aim at the dice", "Defend, dropping your dice on theirs. Each bump adds a bonus.")
YIELD = Choice("take a loss", f"{GROW}, and do not roll. A third loss ends the game.")
DIG_IN = Choice(True, "Your last try may aim for a bonus. Succeed sooner, and lose 5 Defence.")
STAY_OUT = Choice(False, "Go on defending as usual.")


@dataclass
class Die:
    rolled: int
    face: int
    x: float
    y: float
    came_from: tuple[float, float] | None = None

    @property
    def on_board(self) -> bool:
        return abs(self.x) <= BOARD_WIDTH / 2 and abs(self.y) <= BOARD_HEIGHT / 2

    @property
    def value(self) -> int:
        return self.face if self.on_board else self.face // 2

    def slide(self, heading: float, distance: float) -> None:
        self.came_from = self.came_from or (self.x, self.y)
        self.x += distance * math.cos(heading)
        self.y += distance * math.sin(heading)

    def gap(self, other: "Die", heading: float) -> float:
        """How far this die can roll before it touches the other."""
        dx, dy = other.x - self.x, other.y - self.y
        if math.hypot(dx, dy) <= DIE_SIZE:
            return 0
        ahead = dx * math.cos(heading) + dy * math.sin(heading)
        overlap = DIE_SIZE**2 - (dx**2 + dy**2 - ahead**2)
        return ahead - math.sqrt(overlap) if ahead > 0 and overlap >= 0 else math.inf


class Ruler(Player):
    nation = Pile()
    role = ""
    colour = ""
    offence = 0
    defence = 0
    losses = 0
    attack: int | None = None  # the total of their standing attack
    stronghold: bool | None = None  # None until it is offered
    ready_in = 1  # the first round in which their Blitzkrieg or Relic is allowed
    dice: list[Die] = []


class TwoNations(Game[Ruler]):
    """Build up Offence and Defence, then attack. Each failed defence is a loss, and three losses
    lose the game. Beating an attack clears your losses. A defender whose dice bump the
    attacker's gets a bonus."""

    versions = {
        "revised": {},
        "original": UNREVISED,
        "as-written": UNREVISED | {"endless_relic": True, "drop_resources": True},
    }
    timed_abilities = option(True, "Abilities wait for round 3, and the Relic rolls two dice")
    settle_ties = option(True, "A tied defence wins, and Offence decides after round 30")
    steady_income = option(True, "Every nation takes half a die, rounded up, every round")
    knock_offs = option(True, "An attack die that is bumped off the board counts half")
    endless_relic = option(False, "The Relic can be used again and again")
    drop_resources = option(False, "Resource dice are dropped too, and can bump attack dice")
    physics = option(True, "Dice bump each other and roll off the board")
    max_turns = 200

    nations = Pile()
    rounds_defended = 0
    layout = Layout(
        "board",
        hide="nations role rounds_defended stronghold ready_in dice resource_dice resource_bonus",
    )

    def setup(self) -> None:
        self.nations.add(read_cards("nations.csv"))
        chooser = self.pick(self.players, reason="to choose a nation first")
        for player in (chooser, self.after(chooser)):
            nation = self.ask(player, NATION, self.nations)
            nation.move_to(player.nation)
            player.role, player.colour = nation.name, nation.colour
            player.offence, player.defence = nation.offence, nation.defence
            player.ready_in = 3 if self.timed_abilities else 1
        starter = self.roll_off(6, reason="to start")
        self.log(
            starter, "starts.", *["After round 30, the higher Offence wins."] * self.settle_ties
        )
        self.next_turn(starter)

    def turn(self, player: Ruler) -> None:
        rival = self.after(player)
        if self.settle_ties and self.round > 30:
            self.end(*self.leaders(lambda p: p.offence), reason="higher Offence after round 30")
        if player.attack is not None:
            self.log(player, f"waits, while their attack of {player.attack} stands.")
        elif rival.attack is not None:
            self.resist(player, rival)
        else:
            self.act(player, rival)

    def act(self, player: Ruler, rival: Ruler) -> None:
        actions, ability = [BUILD, ATTACK], player.nation.top.ability
        if ability in ABILITIES:
            wait = "Used up." if player.ready_in == NEVER else f"Ready in round {player.ready_in}."
            closed = wait if self.round < player.ready_in else ""
            actions.append(Choice(ability, ABILITIES[ability], closed=closed))
        action = self.ask(player, ACTION, actions)
        if action == "build":
            self.spend(player, self.income(player))
        elif action == "attack":
            player.attack = self.strike(player, rival)
            self.rounds_defended, rival.stronghold = 0, None
            self.log(player, f"attacks with {player.attack}: dice plus {player.offence} Offence.")
        elif action == "Blitzkrieg":
            self.blitzkrieg(player, rival)
        else:
            self.event("Relic", player)
            player.ready_in = self.round + 1 if self.endless_relic else NEVER
            dice = range(2 if self.timed_abilities else 4)
            fortune = sum(self.roll(6, by=player, reason="for the Relic") for _ in dice)
            self.spend(player, fortune + self.income(player))

    def income(self, player: Ruler) -> int:
        if self.steady_income:
            return (self.resource_die(player) + 1) // 2
        if self.round % 2:
            self.log("There is no roll for points in an odd round.")
            return 0
        nation = player.nation.top
        dice = sum(self.resource_die(player) for _ in range(nation.resource_dice))
        return int(nation.resource_bonus) + dice // 2

    def resource_die(self, player: Ruler) -> int:
        """Dropping it matters only while an attack's dice lie on the board. It pays no bonus."""
        face = self.roll(6, by=player, reason="to build")
        rival = self.after(player)
        if self.drop_resources and self.physics and rival.attack is not None:
            die = Die(face, face, self.gauss(0, DROP_SPREAD), self.gauss(0, DROP_SPREAD))
            for struck in self.tumble(die, [each for each in rival.dice if each.on_board]):
                self.log(f"It bumps an attacking die, which now shows {struck.face}.")
                self.event("attack die disturbed", player)
        return face

    def spend(self, player: Ruler, points: int) -> None:
        if points > 0:
            prompt = f"How many points go to Offence? You have {points}. The rest go to Defence."
            to_offence = self.ask(player, prompt, range(points + 1))
            player.offence += to_offence
            player.defence += points - to_offence
            self.log(player, f"adds {to_offence} to Offence and {points - to_offence} to Defence.")

    def strike(self, player: Ruler, rival: Ruler) -> int:
        rival.dice = []
        self.drop(player, [])
        return player.offence + sum(die.value for die in player.dice)

    def blitzkrieg(self, player: Ruler, rival: Ruler) -> None:
        self.event("Blitzkrieg", player)
        player.ready_in = self.round + (3 if self.timed_abilities else 1)
        total = self.strike(player, rival)
        self.log(f"The Blitzkrieg makes {total} against a Defence of {rival.defence}.")
        if total > rival.defence:
            self.take_loss(rival)
        else:
            player.offence = max(0, player.offence - 5)
            self.log("It fails, which costs 5 Offence.")

    def resist(self, player: Ruler, rival: Ruler) -> None:
        can_dig = player.nation.top.ability == "Stronghold" and player.stronghold is None
        if can_dig and player.losses == 1 and self.rounds_defended:
            player.stronghold = bool(self.ask(player, "Build a Stronghold?", [DIG_IN, STAY_OUT]))
            self.log(player, "builds", "a" if player.stronghold else "no", "Stronghold.")
        self.rounds_defended += 1
        last_stand = player.losses == 2 or self.rounds_defended == 3
        aimed = [AIM] if player.stronghold and last_stand else []
        means = f"You roll two dice plus your Defence, now {player.defence}."
        prompt = f"Defend against the attack of {rival.attack}? {means} Success clears your losses."
        action = self.ask(player, prompt, [DEFEND, *aimed, YIELD])
        if action == "take a loss":
            self.spend(player, self.income(player))
            self.take_loss(player)
        else:
            points = self.income(player)
            if points:
                self.log(f"About half of that is {points}, less 1 for defending.")
            self.spend(player, points - 1)
            margin = self.defend(player, rival, aim=action != "defend")
            if margin < 0:
                self.take_loss(player)
            elif margin > 0 or self.settle_ties:
                self.repel(player, rival, margin, last_stand)
        if rival.attack is not None and self.rounds_defended == 3:
            self.end(rival, reason="the attack stood for three rounds")

    def repel(self, player: Ruler, rival: Ruler, margin: int, last_stand: bool) -> None:
        player.losses, rival.attack = 0, None
        rival.offence = max(0, rival.offence - margin)
        beaten = f"is beaten by {margin}, which comes off {rival}'s Offence"
        self.log("The attack", beaten if margin else "is matched, and so ends", ".")
        if player.stronghold and not last_stand:
            player.defence = max(0, player.defence - 5)
            self.log("Winning early from a Stronghold costs 5 Defence.")

    def defend(self, player: Ruler, rival: Ruler, aim: bool) -> int:
        """Drop the defence dice, and return by how much they beat the attack."""
        assert rival.attack is not None
        faces = [die.face for die in rival.dice]
        bumped = self.drop(player, rival.dice, aim)
        total = player.defence + sum(die.value for die in player.dice)
        for die, before in zip(rival.dice, faces, strict=True):
            if any(die is each for each in bumped):
                turned = die.face != before
                total += (bonus := die.face if turned else die.face // 2)
                how = f"knocked over to {die.face}" if turned else "bumped"
                self.log(f"The attacker's {before} is {how}, which adds {bonus} to the defence.")
                self.event("attack die turned" if turned else "attack die bumped", player)
                if not die.on_board:
                    self.log("It slides off the board.")
                    self.event("attack die knocked off", player)
                    rival.attack -= die.rolled - die.rolled // 2 if self.knock_offs else 0
        self.log(player, f"defends with {total} against {rival.attack}.")
        self.event("tied defence" if total == rival.attack else "untied defence", player)
        return total - rival.attack

    def take_loss(self, player: Ruler) -> None:
        player.losses += 1
        self.log(player, f"takes loss {player.losses} of 3.")
        if player.losses == 3:
            self.end(self.after(player), reason="third defensive loss")

    def drop(self, player: Ruler, lying: list[Die], aim: bool = False) -> list[Die]:
        """Drop the player's two dice, one by one, and return the lying dice that they bump."""
        player.dice, bumped = [], []
        for die in lying:
            die.came_from = None
        for number in range(2):
            face = self.roll(6, by=player, reason="to defend" if lying else "to attack")
            player.dice.append(die := Die(face, face, 4 * number - 2, 6 * player.seat - 3))
            if not self.physics:
                continue
            x, y, spread = 0.0, 0.0, DROP_SPREAD
            targets = [each for each in lying if each.on_board]
            if aim and targets:
                target = targets[number % len(targets)]
                x, y, spread = target.x, target.y, AIMED_SPREAD
            die.x, die.y = self.gauss(x, spread), self.gauss(y, spread)
            bumped += self.tumble(die, targets)
            if not die.on_board:
                self.log(f"It rolls off the board, and counts {die.value}.")
                self.event("die off the board", player)
        return bumped

    def tumble(self, die: Die, lying: list[Die]) -> list[Die]:
        heading = self.uniform(0, math.tau)
        distance = -MEAN_ROLL * math.log(1 - self.uniform())
        struck = min(lying, key=lambda other: die.gap(other, heading), default=None)
        gap = die.gap(struck, heading) if struck else math.inf
        die.slide(heading, min(gap, distance))
        if struck is None or gap > distance:
            return []
        struck.slide(heading, PUSH_SHARE * (distance - gap))
        if self.uniform() < TURN_CHANCE:
            sides = [face for face in range(1, 7) if face not in (struck.face, 7 - struck.face)]
            struck.face = sides[int(self.uniform(0, 4))]
        return [struck]

    def progress(self, player: Ruler) -> float:
        return player.offence + player.defence - 4 * player.losses

    @scene(40, 28)
    def board(self) -> list[Shape]:
        def spot(x: float, y: float) -> tuple[float, float]:
            return min(max(x + 20, 1.2), 38.8), min(max(y + 14, 1.2), 26.8)

        shapes = [Shape("box", 20, 14, BOARD_WIDTH, BOARD_HEIGHT, colour="#e9dcbc")]
        for player, x in zip(self.players, (11, 29), strict=True):
            shapes.append(Shape("text", x, 4.8, 1.3, colour=player.colour, text=player.role))
        for player in self.players:
            for die in player.dice:
                at, angle = spot(die.x, die.y), die.x * 97 % 90
                path = [spot(*die.came_from), at] if die.came_from else []
                face, colour = str(die.face), player.colour
                shapes.append(
                    Shape("die", *at, DIE_SIZE, angle=angle, colour=colour, text=face, path=path)
                )
        return shapes

    @strategy
    def planner(self, player: Ruler, question: Question) -> object:
        """Keep Defence level with the rival's Offence, and strike only from well ahead."""
        rival, options = self.after(player), question.options
        if question.prompt == NATION:
            return min(
                options, key=lambda n: ["Relic", "Blitzkrieg", "Stronghold"].index(n.ability)
            )
        if question.prompt.startswith("How many"):
            needed = max(0, rival.offence - player.defence)
            return max(0, options[-1] - needed) if rival.attack is None else 0
        if "Blitzkrieg" in options and player.offence + 4 > rival.defence:
            return "Blitzkrieg"
        if "attack" in options and player.offence >= rival.defence + 3:
            return "attack"
        return next((each for each in ("Relic", "build", "defend") if each in options), False)
