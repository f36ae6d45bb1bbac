from collections import Counter

from playbench import Choice, Game, Grid, Layout, Place, Player, Question, option, strategy

PLACE = "Place your token. You are out if its square is walled in on all four sides"
MOVE = "Move one square. Keep clear of dead ends. Next you will draw a wall"
DRAW = (
    "Draw a wall on which line? A square's fourth wall makes it a box, and puts out whoever stands "
    "there."
)
BARRED = " Where two new walls meet, a third may not join them for a round."
STOP = Choice("stop", "End your turn without the extra wall.")


class Runner(Player):
    token: Place | None = None


class DotsMaze(Game[Runner]):
    """Each turn, take a step and draw a wall. You are out when your square has four walls. The
    last one left wins. If nobody is left, the most boxes wins."""

    seats = range(2, 7)
    best_seats = 3
    versions = {"revised": {}, "original": {"extra_line": "never"}}
    dots = option(20, "Dots along each side of the field", range(4, 31))
    extra_line = option(
        "always", "Another line after completing a box", ["always", "optional", "never"]
    )
    dot_window = option(
        "round", "A dot takes two lines a round, or since your last turn", ["round", "rolling"]
    )
    round_limit = option(0, "Most boxes wins after this many rounds; 0 is no limit", range(201))

    field: Grid
    recent: list[tuple[int, int, Place]] = []  # the round, the seat and the line
    layout = Layout("field", hide="recent", score="boxes", labels={"token": "square"})

    def setup(self) -> None:
        self.field = Grid(self.dots - 1, self.dots - 1)
        for line in self.field.edges:
            if len(line.cells) == 1:
                self.field[line] = True
        for player in self.players:
            player.token = self.ask(player, PLACE, self.vacant(list(self.field)))

    def turn(self, player: Runner) -> None:
        assert player.token
        if steps := self.vacant(self.field.steps(player.token)):
            player.token = self.ask(player, MOVE, steps)
        else:
            self.log(player, "is hemmed in by other tokens and stays put.")
        since = (self.round - 1, player.seat) if self.dot_window == "rolling" else (self.round, -1)
        self.recent = [drawn for drawn in self.recent if drawn[:2] > since]
        self.draw_lines(player)
        if self.round == self.round_limit and player.seat >= self.remaining[-1].seat:
            self.end(*self.leaders(), reason="most boxes at the round limit")

    def vacant(self, cells: list[Place]) -> list[Place]:
        tokens = [player.token for player in self.players]
        return [cell for cell in cells if cell not in tokens]

    def legal_lines(self) -> list[Place]:
        used = Counter(dot for _, _, line in self.recent for dot in line.corners)
        barred = {line for dot, count in used.items() if count >= 2 for line in dot.edges}
        lines = self.field.empty_edges
        return [line for line in lines if line not in barred] if barred else lines

    def draw_lines(self, player: Runner) -> None:
        stop: list[Choice] = []
        while player.token and (lines := self.legal_lines()):
            again = " A box earns you another wall." * (self.extra_line != "never")
            barred = BARRED * (len(lines) < len(self.field.empty_edges))
            line = self.ask(player, DRAW + again + barred, [*lines, *stop])
            if not isinstance(line, Place):
                return
            self.field[line] = player
            self.log(player, "draws a wall along the", line, ".")
            self.recent.append((self.round, player.seat, line))
            if boxes := [cell for cell in line.cells if not self.field.steps(cell)]:
                self.claim(player, boxes)
            if not boxes or self.extra_line == "never":
                return
            if player.token:
                self.log(player, "gets another wall for closing a box.")
            stop = [STOP] if self.extra_line == "optional" else []

    def claim(self, player: Runner, boxes: list[Place]) -> None:
        for box in boxes:
            self.field[box] = player
            player.score += 1
            self.log(player, "closes the box at", box, ".")
        trapped = [each for each in self.players if each.token in boxes]
        if len(trapped) == len(self.remaining):
            self.end(*self.leaders(), reason="most boxes, with everyone boxed in")
        for loser in trapped:
            self.log(loser, "is boxed in.")
            self.event("boxed in by own line" if loser is player else "boxed in by a rival", loser)
            loser.token = None
            self.eliminate(loser)
        if len(self.remaining) == 1:
            self.end(*self.remaining, reason="the only one not boxed in")

    def progress(self, player: Runner) -> float:
        return self.room(player.token) if player.token else 0

    def room(self, cell: Place, walk: int = 2) -> int:
        """How many walks of this length start here. With none, the cell is a box."""
        steps = self.field.steps(cell)
        return len(steps) if walk == 1 else sum(self.room(step, walk - 1) for step in steps)

    @strategy
    def hunter(self, player: Runner, question: Question) -> object:
        """Step to the most open cell, and cut off the best escape of the most cramped rival."""
        places = [each for each in question.options if isinstance(each, Place)]
        rivals = [rival.token for rival in self.others(player) if rival.token]
        if question.prompt == PLACE:
            middle = (self.dots - 1) / 2
            return min(places, key=lambda c: abs(c.x - middle) + abs(c.y - middle) + self.uniform())
        if question.prompt == MOVE:
            return max(places, key=lambda c: (self.room(c, 1), self.room(c, 4), self.uniform()))

        def outlook(line: Place) -> tuple[float, ...]:
            self.field[line] = player
            mine = self.progress(player)
            theirs = min((self.room(cell, 1), self.room(cell, 4)) for cell in rivals)
            self.field[line] = None
            return (mine == 0, *theirs, -mine, self.uniform())

        near = {line for cell in rivals for step in self.field.steps(cell) for line in step.edges}
        return min([line for line in places if line in near] or places, key=outlook)
