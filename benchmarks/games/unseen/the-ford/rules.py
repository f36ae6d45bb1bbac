from playbench import Game, Grid, Place, Player, Question, option, strategy

ROWS, COLUMNS = 6, 5
Square = tuple[int, int]
Herds = dict[Square, int]


def moves(herds: Herds, seat: int) -> list[tuple[Square, Square]]:
    ahead = 1 if seat == 0 else -1
    found = []
    for (row, column), owner in sorted(herds.items()):
        if owner != seat:
            continue
        for down, across in ((ahead, -1), (ahead, 0), (ahead, 1), (0, -1), (0, 1)):
            to = (row + down, column + across)
            if herds.get(to) == 1 - seat:
                to = (row + 2 * down, column + 2 * across)
            elif not down:
                continue
            if to not in herds and 0 <= to[0] < ROWS and 0 <= to[1] < COLUMNS:
                found.append(((row, column), to))
    return found


def moved(herds: Herds, start: Square, to: Square) -> tuple[Herds, int]:
    """The position after a move, and the points that it scores."""
    herds = dict(herds)
    seat = herds.pop(start)
    points = 0
    if 2 in (abs(to[0] - start[0]), abs(to[1] - start[1])):
        del herds[(start[0] + to[0]) // 2, (start[1] + to[1]) // 2]
        points += 1
    if to[0] == (ROWS - 1 if seat == 0 else 0):
        points += 2
    else:
        herds[to] = seat
    return herds, points


class TheFord(Game[Player]):
    """Two herds of eight goats cross a river in opposite directions.

    Move one goat a step forward, straight or diagonally, to an empty stone. Or jump an adjacent
    rival, forward, diagonally forward or sideways, to the empty stone beyond: that goat is swept
    away and you score one. A goat that reaches the far row leaves the board and scores two. The
    first to nine points wins. If the player to move cannot, the higher score wins.
    """

    seats = 2
    goal = option(9, "Points that win", range(4, 15))
    river = Grid(ROWS, COLUMNS)

    def setup(self) -> None:
        for player, (back, front) in zip(self.players, ((0, 1), (5, 4)), strict=True):
            for column in range(COLUMNS):
                self.river[self.river.at(back, column)] = player
            for column in (0, 2, 4):
                self.river[self.river.at(front, column)] = player

    def herds(self) -> Herds:
        return {(cell.row, cell.column): owner.seat for cell, owner in self.river.items()}

    def turn(self, player: Player) -> None:
        herds = self.herds()
        legal = {
            (self.river.at(*start), self.river.at(*to)): (start, to)
            for start, to in moves(herds, player.seat)
        }
        if not legal:
            self.end(*self.leaders(), reason="no move is left")
        herds, points = moved(herds, *legal[self.ask(player, "Move a goat", list(legal))])
        for cell in self.river:
            seat = herds.get((cell.row, cell.column))
            self.river[cell] = None if seat is None else self.players[seat]
        player.score += points
        if player.score >= self.goal:
            self.end(player, reason="reached the goal")

    @strategy
    def expert(self, player: Player, question: Question) -> tuple[Place, Place]:
        """Push on, but look at the rival's best reply and at the jump that would answer it."""
        me, rival = player.seat, self.after(player)

        def standing(herds: Herds) -> float:
            total = 0.0
            for (row, _), seat in herds.items():
                worth = 1 + 0.04 * (row if seat == 0 else ROWS - 1 - row) ** 2
                total += worth if seat == me else -worth
            return total

        def outlook(move: tuple[Square, Square]) -> float:
            herds, won = moved(self.herds(), *move)
            if player.score + won >= self.goal:
                return 100
            outcomes = []
            for reply in moves(herds, rival.seat):
                then, lost = moved(herds, *reply)
                value = won - lost + standing(then)
                if rival.score + lost >= self.goal:
                    value -= 50
                elif lost and any(len(moved(then, *m)[0]) < len(then) for m in moves(then, me)):
                    value += 1.5
                outcomes.append(value)
            return min(outcomes, default=50 if player.score + won > rival.score else -50)

        start, to = max(moves(self.herds(), me), key=outlook)
        return self.river.at(*start), self.river.at(*to)
