from functools import cache

from playbench import Game, Grid, Place, Player, Question, strategy


class TicTacToe(Game):
    """Take turns to mark a square. Three in a row wins."""

    seats = 2
    board = Grid(3, 3)

    def turn(self, player: Player) -> None:
        free = self.board.empty
        square = self.ask(player, "Mark a square", free)
        self.board[square] = player
        if self.board.in_a_row(square) == 3:
            self.end(player, reason="three in a row")
        if len(free) == 1:
            self.end(*self.players, reason="the board is full")

    @strategy
    def perfect(self, player: Player, question: Question) -> Place:
        """Never lose. Among the best squares, pick at random."""
        mine = frozenset(square for square, mark in self.board.items() if mark is player)
        theirs = frozenset(square for square, _ in self.board.items()) - mine
        results = {square: outcome(mine | {square}, theirs) for square in self.board.empty}
        best = max(results.values())
        return self.pick([square for square, result in results.items() if result == best])


@cache
def outcome(mine: frozenset[Place], theirs: frozenset[Place]) -> int:
    """How best play ends for the player who has just moved: 1 won, 0 drawn, -1 lost."""
    board = TicTacToe.board
    if any(mine.issuperset(line) for line in board.lines(3)):
        return 1
    free = set(board) - mine - theirs
    return -max((outcome(theirs | {square}, mine) for square in free), default=0)
