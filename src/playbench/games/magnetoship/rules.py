from collections import Counter

from playbench import (
    Game,
    Grid,
    Layout,
    Place,
    Player,
    Question,
    Secret,
    Shape,
    option,
    scene,
    strategy,
)

SIZE, PINS, MAGNETS, LARGEST_CLUMP = 8, 20, 10, 3
SIDEWAYS = 2 / 7  # a clump in the next column catches this much less often
CHANCES = [step / 20 for step in range(21)]
PUSH = "Push a pin into which hole? Your rival will hide magnets on your pins."
HANG = "Hide a magnet on which of your rival's pins? It is likely to fall if they pull that pin."
PULL = "Pull out which of your pins? A rival magnet on it will most likely fall, which scores 1."

Fall = tuple[Place, Place | None]  # where a clump let go, and where it was caught


class Captain(Player):
    magnets: list[Secret[Place]] = []  # where each hangs: at a hole of the rival's
    falls: Secret[list[Fall]] | None = None  # on this side, at the last pull


class Magnetoship(Game[Captain]):
    """Pins go right through this upright board, so each hole shows on both sides. Hide 10 magnets
    on your rival's pins. Then pull out your own pins, and bring down all their magnets to win."""

    versions = {"original": {}}
    random_pins = option(False, "Scatter the pins, instead of placing them in turn")
    equal_turns = option(False, "The second player gets a last pull, to draw level")
    catch_chance = option(0.7, "A clump catches one that falls down its column", CHANCES)
    hold_chance = option(0.15, "A neighbour holds a clump through the board", CHANCES)
    jolt_chance = option(0.05, "A pull shakes loose your own clump beside it", CHANCES)

    pins = Grid(SIZE, SIZE)
    holds: Secret[dict[Place, Place]]  # each clump that has no pin, and its holder
    layout = Layout("board", hide="pins holds magnets falls", score="rival magnets down")

    def setup(self) -> None:
        self.holds = self.hide({}, among=[{}])
        for pushed, player in enumerate(self.players * PINS):
            if self.random_pins:
                hole = self.pick(self.pins.empty, reason=f"for {player}'s pin")
            else:
                hole = self.ask(player, f"{PUSH} {PINS - pushed // 2} to go", self.pins.empty)
            self.pins[hole] = player
        for player in self.players:
            points = self.pins_of(self.after(player))
            bare = points.copy()
            for left in range(MAGNETS, 0, -1):
                hole = self.ask_secretly(player, f"{HANG} {left} to go", bare).value
                bare.remove(hole)
                player.magnets.append(self.hide(hole, player, among=points))
        self.next_turn(self.pick(self.players, reason="to pull first"))

    def pins_of(self, player: Captain) -> list[Place]:
        return [hole for hole, owner in self.pins.items() if owner is player]

    def risks(self, player: Captain) -> str:
        """What a pull can cost, which the board does not show."""
        mine = sorted({magnet.value for magnet in player.magnets})
        near = [pin.name for pin in self.pins_of(player) if any(h in mine for h in pin.neighbours)]
        loose = [hole.name for hole in mine if not self.pins[hole]]
        told = f" Pins by your magnets have a {self.jolt_chance:.0%} risk of shaking one loose: "
        held = " Only a rival magnet beside it holds up yours at {}, so they fall together."
        return f"{told}{', '.join(near)}." * bool(near) + "".join(map(held.format, loose))

    def turn(self, player: Captain) -> None:
        rival = self.after(player)
        hole = self.ask(player, PULL + self.risks(player), self.pins_of(player))
        self.pins[hole] = None
        self.log(player, "pulls the pin at", hole, ".")
        mine, theirs = Side(self, player), Side(self, rival)
        if hole in theirs.clumps:  # it falls, unless one of mine holds it through the board
            beside = [each for each in hole.neighbours if each in mine.clumps]
            holder = next((each for each in beside if self.uniform() < self.hold_chance), None)
            if holder:
                self.holds.value[hole] = holder
                self.event("held through the board", rival)
                self.announce(f"A rival magnet holds yours up at {hole}, with no pin!", to=rival)
            else:
                theirs.release(hole)
        for each in hole.neighbours:  # a jolt
            if each in mine.clumps and self.uniform() < self.jolt_chance:
                self.announce(f"The pull jolts your own magnet at {each} loose.", to=player)
                mine.release(each)
        while loose := [  # a held clump drops when its holder has gone
            (side, held)
            for held, holder in self.holds.value.items()
            for side, other in ((mine, theirs), (theirs, mine))
            if held in side.clumps and holder not in other.clumps
        ]:
            side, held = loose[0]
            self.announce(f"Nothing holds your magnet at {held} any more.", to=side.owner)
            side.release(held)
        felled = player.score + rival.score
        self.count_fallen(theirs, "magnet felled")
        self.count_fallen(mine, "magnet lost on own pull", ", which their own pull set loose")
        if player.score + rival.score == felled:
            self.log("No magnet drops to the floor.")
        self.judge(player, rival)

    def count_fallen(self, side: "Side", how: str, why: str = "") -> None:
        player, rival = side.owner, self.after(side.owner)
        if fallen := len(player.magnets) - (left := side.clumps.total()):
            rival.score += fallen
            self.event(how, player, fallen)
            self.announce(player, f"loses {fallen} of their magnets{why}, and has {left} left.")
        points = self.pins_of(rival) or list(self.pins)
        player.magnets = [self.hide(hole, player, among=points) for hole in side.clumps.elements()]
        player.falls = self.hide(side.falls, player, among=[[]])

    def judge(self, player: Captain, rival: Captain) -> None:
        if not player.magnets and not rival.magnets:
            self.end(player, rival, reason="both sides are bare")
        pins_left = len(self.pins_of(rival))
        last_pull = self.equal_turns and pins_left > len(self.pins_of(player))
        if not player.magnets or not (rival.magnets or last_pull):
            self.end(*self.leaders(), reason="all ten magnets felled")
        if not pins_left:
            self.end(*self.leaders(), reason="the pins ran out")

    @scene(19, 11)
    def board(self) -> list[Shape]:
        return [shape for player in self.players for shape in self.face(player)]

    def face(self, player: Captain) -> list[Shape]:
        """One side of the board: its owner's pin heads, the rival's points, and the magnets."""
        left, floor = 0.5 + 10 * player.seat, SIZE + 2.1

        def magnet(x: float, y: float, start: Place | None = None, count: int = 1) -> Shape:
            path = [(left + start.x, 1 + start.y), (x, y)] if start else []
            return Shape("box", x, y, 0.68, colour="#3a4048", text=str(count), path=path)

        unseen = any(not each.known for each in player.magnets)
        title = f"{player}'s side" + f": {len(player.magnets)} hidden" * unseen
        shapes = [
            Shape("text", left + SIZE / 2, 0.45, 0.45, colour=player, text=title),
            Shape("box", left + SIZE / 2, 1 + SIZE / 2, SIZE + 0.3, colour="#e3c99a"),
            Shape("box", left + SIZE / 2, floor + 0.45, SIZE + 0.3, 0.15, colour="#8a7350"),
        ]
        for n in range(SIZE):
            shapes.append(Shape("text", left + n + 0.5, SIZE + 1.42, 0.3, text=chr(65 + n)))
            shapes.append(Shape("text", left - 0.33, n + 1.5, 0.3, text=str(n + 1)))
        for hole in self.pins:
            pin, x, y = self.pins[hole], left + hole.x, 1 + hole.y
            shapes.append(Shape("disc", x, y, 0.8, colour="#d8bb87", option=hole))
            size = 0.62 if pin is player else 0.28 if pin else 0.12
            shapes.append(Shape("disc", x, y, size, colour=pin or "#8a7350", option=hole))
        falls = player.falls.value if player.falls and player.falls.known else []
        caught_from = {end: start for start, end in falls}
        for hole, count in Counter(m.value for m in player.magnets if m.known).items():
            shapes.append(magnet(left + hole.x, 1 + hole.y, caught_from.get(hole), count))
        dropped: list[Place | None] = [start for start, end in falls if end is None]
        felled = self.after(player).score
        for number, start in enumerate([None] * (felled - len(dropped)) + dropped):
            shapes.append(magnet(left + 0.4 + 0.8 * number, floor, start))
        return shapes

    @strategy
    def steady_hand(self, player: Captain, question: Question) -> object:
        """Leave the pins beside your magnets for last, and work down to overload the clumps."""
        mine = {magnet.value for magnet in player.magnets}
        safest = min(question.options, key=lambda h: (len(mine.intersection(h.neighbours)), h.row))
        return safest if question.prompt.startswith(PULL) else None


class Side:
    """The magnets on one side of the board, while a pull plays out."""

    def __init__(self, game: Magnetoship, owner: Captain) -> None:
        self.game, self.owner = game, owner
        self.clumps = Counter(magnet.value for magnet in owner.magnets)
        self.falls: list[Fall] = []

    def release(self, start: Place) -> None:
        game, falling = self.game, self.lift(start)
        in_the_way = [h for h in self.clumps if h.row > start.row and abs(h.x - start.x) <= 1]
        for hole in sorted(in_the_way):
            if game.uniform() < game.catch_chance * (1 if hole.x == start.x else SIDEWAYS):
                game.event("catch", self.owner)
                if falling + self.clumps[hole] <= LARGEST_CLUMP:
                    self.clumps[hole] += falling
                    self.falls.append((start, hole))
                    game.announce(
                        f"Your magnet at {hole} catches what fell from {start}.", to=self.owner
                    )
                    return
                game.announce(f"The clump at {hole} is too heavy, and falls too.", to=self.owner)
                falling += self.lift(hole)
                self.falls.append((hole, None))
        self.falls.append((start, None))

    def lift(self, hole: Place) -> int:
        self.game.holds.value.pop(hole, None)
        return self.clumps.pop(hole)
