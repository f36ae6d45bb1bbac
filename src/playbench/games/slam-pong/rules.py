import math

from playbench import Game, Layout, Player, Question, Shape, option, scene, strategy

TICK = 1 / 60  # seconds: each turn is one tick, for both players
WIDTH, HEIGHT, RADIUS = 800, 500, 6
PADDLE, PADDLE_SPEED = 80, 420
CONTACT = (30, 770)  # where the ball's centre is when it meets each paddle
REACH = PADDLE / 2 + RADIUS
SERVE_SPEED, SERVE_ANGLE, SERVE_WAIT = 300, 30, 60
MAX_ANGLE, HIT_GAIN, SLAM_GAIN, LONGEST_RALLY = 60, 1.05, 1.8, 200

PROMPT = "Move your paddle, and slam just as a red ball meets it"
MOVES = ["stay", "up", "down", "slam"]
STEPS = {"up": -1, "down": 1}
LEFT_KEYS = {"KeyW": "up", "KeyX": "down", "KeyS": "slam"}
RIGHT_KEYS = {"Numpad8": "up", "Numpad2": "down", "Numpad5": "slam"}
RIGHT_KEYS |= {"KeyI": "up", "Comma": "down", "KeyK": "slam"}


def off_the_walls(y: float, down: float, seconds: float) -> tuple[float, float]:
    """A ball's height and downward speed some seconds on, after any bounces."""
    bounces, rest = divmod(y + down * seconds - RADIUS, HEIGHT - 2 * RADIUS)
    return (HEIGHT - RADIUS - rest, -down) if bounces % 2 else (RADIUS + rest, down)


class Paddler(Player):
    paddle: float = HEIGHT / 2
    pressed = 0  # ticks since the first slam press of this approach, counting its own


class SlamPong(Game[Paddler]):
    """Move your paddle up and down, and get the ball past your rival. The first to 11 wins. Five
    hits turn the ball red: then press slam just as it meets your paddle, for a much faster shot."""

    versions = {"original": {}}
    points = option(11, "Points that win the match", range(1, 22))
    charge_hits = option(5, "Hits that turn the ball red", range(1, 11))
    slam_window = option(5, "Ticks, up to contact, in which a press slams", range(1, 16))
    keep_boost = option(False, "The return of a slam keeps its extra speed")
    stay_red = option(False, "A slam leaves the ball red, so it can be slammed back")
    max_turns = 36_000  # ten minutes

    x: float = WIDTH / 2
    y: float = HEIGHT / 2
    across = 0.0  # the ball's speed to the right, a second
    down = 0.0
    pace: float = SERVE_SPEED  # its speed without a slam's boost
    charge = 0
    hits = 0
    slammed = False
    wait = 0  # ticks until the serve
    layout = Layout("court", hide="x y across down pace charge hits slammed wait paddle pressed")

    def setup(self) -> None:
        self.serve(self.pick(self.players, reason="to receive the serve"))

    def serve(self, to: Paddler) -> None:
        self.x, self.y, self.wait = WIDTH / 2, HEIGHT / 2, SERVE_WAIT
        self.pace, self.charge, self.hits, self.slammed = SERVE_SPEED, 0, 0, False
        self.send(to, self.pace, self.uniform(-SERVE_ANGLE, SERVE_ANGLE))

    def send(self, to: Paddler, speed: float, degrees: float) -> None:
        self.across = speed * math.cos(math.radians(degrees)) * (1 if to.seat else -1)
        self.down = speed * math.sin(math.radians(degrees))
        to.pressed = 0

    def turn(self, player: Paddler) -> None:
        options = dict.fromkeys(self.players, MOVES)
        keys = dict(zip(self.players, (LEFT_KEYS, RIGHT_KEYS), strict=True))
        moves = self.ask_timed(PROMPT, options, seconds=TICK, default="stay", keys=keys)
        for each, move in moves.items():
            step = STEPS.get(move, 0) * PADDLE_SPEED * TICK
            each.paddle = max(PADDLE / 2, min(HEIGHT - PADDLE / 2, each.paddle + step))
        receiver = self.players[self.across > 0]
        if receiver.pressed or moves[receiver] == "slam":
            receiver.pressed += 1
        if self.wait:
            self.wait -= 1
        else:
            self.fly(receiver, TICK)

    def fly(self, receiver: Paddler, seconds: float) -> None:
        # Stop at the paddle's line on the way, so that no ball is too fast to be hit.
        until_contact = (CONTACT[receiver.seat] - self.x) / self.across
        if 0 < until_contact <= seconds:
            self.travel(until_contact)
            self.x, seconds = CONTACT[receiver.seat], seconds - until_contact
            if abs(self.y - receiver.paddle) <= REACH:
                self.hit(receiver)
                if self.hits <= LONGEST_RALLY:
                    self.fly(self.after(receiver), seconds)
                else:
                    self.log("The rally is too long. The point is replayed.")
                    self.serve(receiver)
                return
        self.travel(seconds)
        if not 0 <= self.x <= WIDTH:
            self.miss(receiver)

    def travel(self, seconds: float) -> None:
        self.x += self.across * seconds
        self.y, self.down = off_the_walls(self.y, self.down, seconds)

    def hit(self, player: Paddler) -> None:
        red = self.charge == self.charge_hits
        self.slammed = red and 0 < player.pressed <= self.slam_window
        self.hits += 1
        speed = self.pace = self.pace * HIT_GAIN
        if self.slammed:
            speed *= SLAM_GAIN
            self.pace = speed if self.keep_boost else self.pace
            self.charge = self.charge if self.stay_red else 0
            self.log(player, "slams!")
            self.event("slam", player)
        elif red:
            self.event("slam pressed too early" if player.pressed else "slam not pressed", player)
        else:
            self.charge += 1
        if self.hits == self.charge_hits:
            self.event("rally reached red")
        self.send(self.after(player), speed, MAX_ANGLE * (self.y - player.paddle) / REACH)

    def miss(self, loser: Paddler) -> None:
        scorer = self.after(loser)
        scorer.score += 1
        shot = "a slam" if self.slammed else "an ordinary hit" if self.hits else "the serve"
        rally = f" in a rally of {self.hits}" if self.hits > 1 else ""
        self.log(loser, f"misses {shot}{rally}.")
        self.event(f"point from {shot}", scorer)
        self.event("paddle hit", amount=self.hits)
        if scorer.score >= self.points:
            self.end(scorer, reason="reached the winning score")
        self.serve(loser)

    def progress(self, player: Paddler) -> float:
        return player.score - abs(player.paddle - self.y) / HEIGHT

    @scene(WIDTH, HEIGHT)
    def court(self) -> list[Shape]:
        heat = self.charge / self.charge_hits
        glow = f"#{int(60 + 195 * heat):02x}{int(220 - 170 * heat):02x}3c"
        shapes = [
            Shape("box", WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT, colour="#14202b"),
            Shape("box", WIDTH / 2, HEIGHT / 2, 2, HEIGHT, colour="#3b4c5c"),
        ]
        for player, x, score_x in zip(self.players, (19, 781), (200, 600), strict=True):
            score = f"{player.name[:12]}: {player.score}"  # over their own half of the court
            shapes.append(Shape("text", score_x, 50, 40, colour="white", text=score))
            shapes.append(Shape("box", x, player.paddle, 10, PADDLE, colour=player))
        # The meter repeats the ball's colour for those who cannot tell red from green.
        for step in range(self.charge_hits):
            along = WIDTH / 2 + 26 * (step - (self.charge_hits - 1) / 2)
            lit = glow if step < self.charge else "#3b4c5c"
            shapes.append(Shape("box", along, HEIGHT - 18, 22, 10, colour=lit))
        call = "SLAM!" if heat == 1 else ""
        shapes.append(Shape("text", WIDTH / 2, HEIGHT - 44, 22, colour="white", text=call))
        return [*shapes, Shape("disc", self.x, self.y, 2 * RADIUS, colour=glow)]

    @strategy
    def club_player(self, player: Paddler, question: Question) -> str:
        """Reacts in a quarter of a second, misjudges fast balls, and slams a little off time."""
        notes, shot = question.notes, (self.hits, sum(each.score for each in self.players))
        if notes.get("shot") != shot:
            error = self.gauss(0, 0.07 * math.hypot(self.across, self.down))
            notes.update(shot=shot, delay=15, error=error, lead=self.gauss(3, 2))
        if notes["delay"]:
            notes["delay"] -= 1
            return "stay"
        target = HEIGHT / 2
        if (self.across > 0) == bool(player.seat):
            seconds = (CONTACT[player.seat] - self.x) / self.across
            if self.charge == self.charge_hits and seconds / TICK <= notes["lead"] + 0.5:
                return "slam"
            target = off_the_walls(self.y, self.down, seconds)[0] + notes["error"]
        way = "up" if target < player.paddle else "down"
        return "stay" if abs(target - player.paddle) < PADDLE_SPEED * TICK else way
