from playbench import (
    Choice,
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

WAYS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
MOVES, SHOTS = [f"go {way}" for way in WAYS], [f"shoot {way}" for way in WAYS]
UNARMED = "Go which way? Search new squares for a bow."
ARMED = "Go, or shoot (🏹)? An arrow kills the first hunter or creature in its line."
NO_BOW = Choice("shoot", closed="Find a bow first.")
ARROWS = {"north": "↑", "east": "→", "south": "↓", "west": "←"}
WARNINGS = {
    "draught": "A draught (~): a pit is near.",
    "stench": "A stench (!): the creature is near.",
}
NEAR = {
    "draught": "⚠ A deadly pit is one step away, on a square that you have not walked.",
    "stench": "⚠ The creature is one step away, and kills you if you walk into it.",
}
INK = {(): "#efe6cf", ("draught",): "#a9cfe8", ("stench",): "#c5d36b"}
WALL = "#9a958a"

Notes = dict[Place, tuple[str, ...]]  # each square that a hunter has stood on, with its warnings


class Hunter(Player):
    square: Secret[Place]
    bow: Secret[bool]
    notes: Secret[Notes]


class CreatureHunt(Game[Hunter]):
    """The map is hidden. Pits kill, but draughts warn of them. Find a bow and shoot the creature,
    and then be the last hunter alive. Each turn, a roll of 1 makes you stumble west."""

    seats = range(2, 7)
    versions = {"amended": {}, "original": {"instant_win": "starter"}}
    instant_win = option(
        "never",
        "A 6 wins at once on the starter's second roll, or on the game's second",
        ["never", "starter", "second_overall"],
    )
    size = option(20, "Squares along each side of the map", range(10, 27))
    pit_count = option(12, "Hidden pits", range(21))
    clues = option(True, "The judge warns you of what is on the next square")
    start_armed = option(False, "Everyone starts with a bow")
    opening_left = option(False, "A 1 also sends you left while you roll for who starts")
    max_turns = 1_800

    forest: Grid
    creature: Secret[Place]
    pits: list[Secret[Place]] = []
    bows: list[Secret[Place | None]] = []  # where each lies, or None while it is carried
    creature_slain = False
    rolls = 0
    winning_roll = 0  # which roll of the game wins on a 6
    choosing: Hunter | None = None  # whose map shows arrows to tap
    layout = Layout("map", hide="forest creature pits bows notes rolls winning_roll choosing")

    def setup(self) -> None:
        self.forest = Grid(self.size, self.size)
        self.draw_map()
        self.winning_roll = 2 if self.instant_win == "second_overall" else 0
        starter = self.players[0]
        while (roll := self.throw(starter, "to start (needs a 3)")) != 3:
            if roll == 1 and self.opening_left:
                self.go_left(starter)
                if not self.remaining:
                    self.close_the_hunt()
            starter = self.after(starter)
        if self.instant_win == "starter":
            self.winning_roll = self.rolls + 1
        self.next_turn(starter)

    def draw_map(self) -> None:
        squares, count = list(self.forest), len(self.players)
        while True:
            mixed = sorted(squares, key=lambda _: self.uniform())
            hazards, safe = mixed[: self.pit_count + 1], mixed[self.pit_count + 1 :]
            risky = {beside for hazard in hazards for beside in hazard.neighbours}
            starts = [square for square in safe if square not in risky][:count]
            if len(starts) == count and self.is_open(safe, hazards[0]):
                break
        self.creature, *self.pits = [self.hide(hazard, among=squares) for hazard in hazards]
        if not self.start_armed:
            spots = [square for square in safe if square not in starts][-2 * count :]
            self.bows = [self.hide(spot, among=squares) for spot in spots]
        for player, start in zip(self.players, starts, strict=True):
            player.bow = self.hide(self.start_armed, player, among=[self.start_armed, True])
            player.square = self.hide(start, player, among=squares)
            player.notes = self.hide({start: ()}, player, among=[{}])
            self.announce(f"You wake at {start}.", to=player)

    def is_open(self, safe: list[Place], lair: Place) -> bool:
        """Whether a hunter can walk to every safe square, and stand next to the creature."""
        reached = self.forest.within(safe[0], len(safe), through=safe)
        return len(reached) == len(safe) and any(each in safe for each in lair.neighbours)

    def throw(self, player: Hunter, reason: str) -> int:
        roll = self.roll(6, by=player, reason=reason)
        self.rolls += 1
        if roll == 6 and self.rolls == self.winning_roll:
            self.end(player, reason="a 6 on the second roll")
        return roll

    def turn(self, player: Hunter) -> None:
        if self.throw(player, "for footing") == 1:
            self.go_left(player)
        else:
            beside = player.square.value.neighbours
            if self.clues and any(other.square.value in beside for other in self.others(player)):
                self.announce("You hear another hunter, one step away.", to=player)
            prompt, shots = (ARMED, SHOTS) if player.bow.value else (UNARMED, [NO_BOW])
            signs = player.notes.value[player.square.value]
            felt = [NEAR[sign] for sign in signs if sign == "draught" or not self.creature_slain]
            prompt = " ".join([prompt, *felt])
            self.choosing = player
            verb, way = self.ask_secretly(player, prompt, [*MOVES, *shots]).value.split()
            self.choosing = None
            if verb == "go":
                self.walk(player, way, forced=False)
            else:
                self.shoot(player, way)
        if not self.remaining or (self.creature_slain and len(self.remaining) == 1):
            self.close_the_hunt()

    def go_left(self, player: Hunter) -> None:
        self.log(player, "stumbles one square west, and gets no choice.")
        self.walk(player, "west", forced=True)

    def close_the_hunt(self) -> None:
        self.log("The map now shows the creature's square (C), and then the pits (black).")
        self.reveal(self.creature)
        self.reveal(self.pits)
        reason = "last alive, with the creature slain" if self.remaining else "every hunter died"
        self.end(*self.remaining, reason=reason)

    def beyond(self, square: Place, way: str) -> Place | None:
        row, column = square.row + WAYS[way][0], square.column + WAYS[way][1]
        inside = 0 <= row < self.size and 0 <= column < self.size
        return self.forest.at(row, column) if inside else None

    def walk(self, player: Hunter, way: str, forced: bool) -> None:
        square = self.beyond(player.square.value, way)
        pits = {pit.value for pit in self.pits}
        lair = None if self.creature_slain else self.creature.value
        if square is None:
            self.announce("You walk into the wall, and stay where you are.", to=player)
        elif square in pits or square is lair:
            if forced:
                self.event("death on a forced move", player)
            self.kill(player, "meets the creature" if square is lair else "falls into a pit")
        else:
            player.square = self.hide(square, player, among=self.forest)
            near = square.neighbours if self.clues else ()
            signs = {"draught": not pits.isdisjoint(near), "stench": lair in near}
            warnings = player.notes.value[square] = tuple(sign for sign in signs if signs[sign])
            self.announce(f"You are at {square}.", *map(WARNINGS.get, warnings), to=player)
            if not player.bow.value and square in [bow.value for bow in self.bows]:
                self.move_bow(square, None)
                player.bow = self.hide(True, player, among=[False, True])
                self.announce("You find a bow! It never runs out of arrows.", to=player)
                self.event("finds a bow", player)

    def move_bow(self, start: Place | None, end: Place | None) -> None:
        for number, bow in enumerate(self.bows):
            if bow.value is start:
                self.bows[number] = self.hide(end, among=self.forest)
                return

    def shoot(self, player: Hunter, way: str) -> None:
        square: Place | None = player.square.value
        rivals = self.others(player)
        while square and (square := self.beyond(square, way)):
            struck = [rival for rival in rivals if rival.square.value is square]
            for rival in struck:
                self.kill(rival, "is struck by an arrow")
            if square is self.creature.value and not self.creature_slain:
                self.creature_slain = True
                self.announce("The creature is slain! Now the last hunter alive wins.")
                self.event("slays the creature", player)
                return
            if struck:
                return
        self.announce("Your arrow hits nobody, and clatters against the wall.", to=player)

    def kill(self, player: Hunter, how: str) -> None:
        self.announce(player, f"{how}, and dies.")
        self.event(how, player)
        if player.bow.value:
            self.move_bow(None, player.square.value)
        self.eliminate(player)

    def progress(self, player: Hunter) -> float:
        if player not in self.remaining:
            return 0
        return 1 + player.bow.value + len(player.notes.value) / len(self.forest)

    @scene(100, 100)
    def map(self) -> list[Shape]:
        """Each hunter sees only what they have walked, close up. The judge sees it all."""
        walked = {
            (square.row, square.column): warnings
            for player in self.players
            for square, warnings in (player.notes.value if player.notes.known else {}).items()
        }
        hunters = [player for player in self.remaining if player.square.known]
        close_up = walked and not self.creature.known
        rows, columns = zip(*(walked if close_up else [(1, 1), (self.size - 2,) * 2]), strict=True)
        span = max(max(rows) - min(rows), max(columns) - min(columns)) + 5  # with room to tap
        top, left = ((min(each) + max(each) + 1 - span) // 2 for each in (rows, columns))
        step = 94 / span

        def at(row: int, column: int) -> tuple[float, float]:
            return 6 + (column - left + 0.5) * step, 6 + (row - top + 0.5) * step

        def ground(row: int, column: int, arrow: str = "", option: str | None = None) -> Shape:
            warnings = walked.get((row, column))
            unknown = "#33493c" if 0 <= row < self.size and 0 <= column < self.size else WALL
            ink = unknown if warnings is None else INK.get(warnings, "#e8b07a")
            text = "".join("~" if each == "draught" else "!" for each in warnings or ()) + arrow
            return Shape("box", *at(row, column), step, colour=ink, text=text, option=option)

        def disc(square: Place, colour: "str | Player", size: float, text: str = "") -> Shape:
            x, y = at(square.row, square.column)
            return Shape("disc", x, y, size * step, colour=colour, text=text)

        shapes = [ground(top + down, left + along) for down in range(span) for along in range(span)]
        for n in range(self.size):
            (x, y), size = at(n, n), min(4, 0.8 * step)
            shapes += [Shape("text", x, 3, size, text=chr(65 + n))] * (6 < x < 100)
            shapes += [Shape("text", 3, y, size, text=str(n + 1))] * (6 < y < 100)
        if close_up and (hunter := self.choosing) and hunter.square.known:
            row, column = hunter.square.value.row, hunter.square.value.column
            for way, (down, along) in WAYS.items():
                shapes.append(ground(row + down, column + along, ARROWS[way], f"go {way}"))
                if hunter.bow.value:
                    shapes.append(ground(row + 2 * down, column + 2 * along, "🏹", f"shoot {way}"))
        shapes += [disc(pit.value, "black", 0.85) for pit in self.pits if pit.known]
        shapes += [disc(b.value, "#d9a441", 0.7, ")") for b in self.bows if b.known and b.value]
        if self.creature.known:
            shapes.append(disc(self.creature.value, "#8e2f8a", 0.9, "C"))
        return shapes + [disc(each.square.value, each, 0.7) for each in hunters]

    @strategy
    def tracker(self, player: Hunter, question: Question) -> str:
        """Keep to squares that must be safe. With a bow, shoot along each new row and column."""
        here, notes, armed = player.square.value, player.notes.value, player.bow.value
        fired = question.notes.setdefault("fired", set())
        if self.creature_slain and not here.column:  # here a forced move only meets the wall
            return self.pick(SHOTS[:3]) if armed else "go west"
        quiet = [square for square, warnings in notes.items() if not warnings]
        safe = {*notes, *(beside for square in quiet for beside in square.neighbours)}

        def exposed(square: Place) -> bool:
            return square.column > 0 and self.beyond(square, "west") not in safe

        if armed and not self.creature_slain and ("stench" in notes[here] or not exposed(here)):
            for way, (down, _) in WAYS.items():
                line = (way, here.column if down else here.row)
                if line not in fired and self.beyond(here, way):
                    fired.add(line)
                    return f"shoot {way}"
        first_step = {self.beyond(here, way): f"go {way}" for way in WAYS}
        routes = [(square, step, 1) for square, step in first_step.items() if square in safe]
        unreached, choices = safe - {here, *first_step}, []
        for square, step, length in routes:
            assert square
            if square.column < here.column if self.creature_slain else square not in notes:
                choices.append((length + 3 * exposed(square), self.uniform(), step))
            if choices and length > min(choices)[0]:
                break
            onward = [each for each in square.neighbours if each in unreached]
            unreached.difference_update(onward)
            routes += [(each, step, length + 1) for each in onward]
        return min(choices)[-1] if choices else self.pick(MOVES)
