from playbench import Game, Grid, Player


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
