# mypy: disable-error-code="attr-defined, arg-type, misc, no-untyped-def, no-any-return"
from playbench import (
    Bank,
    Choice,
    Dice,
    Game,
    Goods,
    Hexes,
    Layout,
    Piece,
    Pile,
    Place,
    Player,
    Question,
    Supply,
    option,
    read_cards,
    strategy,
)

MAP = """
   h h h h
  . . . . .
 . . . w S .
. . w S w . .
 . S w . . .
  . . . . .
   h h h h
"""
KEY = {
    "h": {"name": "camp", "colour": "tan", "icon": "⛺", "text": "Hired units start here."},
    "w": {"name": "wood", "colour": "green", "icon": "🌲", "text": "Only a 5 or 6 wounds here."},
    "S": {"name": "shrine", "colour": "gold", "icon": "⛩", "text": "Scores as your turn starts."},
}


class Captain(Player):
    purse = Goods()
    army = Pile()


class ShrineWar(Game[Captain]):
    """Muster an army, hold the shrines, and break the enemy."""

    seats = 2
    budget = option(11, "Gold for hiring", range(5, 16))
    target = option(10, "Points needed to win", range(4, 31))
    head_start = option(1, "Points that the second player starts with", range(4))
    max_turns = 200
    layout = Layout("board", "barracks dice fallen")
    bank = Bank(gold="🪙")
    board = Hexes(MAP, KEY)
    dice = Dice(3)
    barracks = Supply()
    fallen = Pile()

    def setup(self) -> None:
        self.barracks.add(map(Piece, read_cards("units.csv")), changing={"hp": 0})
        self.players[1].score = self.head_start
        self.next_phase("Muster")
        for player in self.players:
            player.purse.gain(gold=self.budget)
        for player in self.players * 4:  # a camp has four hexes
            dear = [unit for unit in self.barracks if not player.purse.can_afford(gold=unit.cost)]
            if len(dear) < len(self.barracks):
                units = [Choice(u, closed=u in dear and "Too little gold.") for u in self.barracks]
                unit = self.ask(player, "Hire a unit", units)
                player.purse.pay(gold=unit.cost)
                unit.move_to(player.army)
                camp = [place for place in self.board.empty if place.row == 6 * player.seat]
                unit.move_to(self.ask(player, f"Where does the {unit} start?", camp))
        self.next_phase("Battle")

    def turn(self, player: Captain) -> None:
        player.score += sum(unit.place.terrain == "shrine" for unit in player.army)
        if player.score >= self.target:
            self.end(player, reason="held the shrines")
        ready = list(player.army)
        for _ in range(min(2, len(ready))):
            moves = [(unit, place) for unit in ready for place in self.reach(unit)]
            unit, place = self.ask(player, "Move a unit, or pick its own hex to stay", moves)
            ready.remove(unit)
            unit.move_to(place)
            if targets := self.in_range(unit, place):
                self.attack(unit, self.ask(player, "Attack whom?", targets))

    def reach(self, unit: Piece) -> list[Place]:
        return self.board.within(unit.place, unit.move, through=self.board.empty)

    def in_range(self, unit: Piece, place: Place) -> list[Piece]:
        near = self.board.within(place, unit.range)
        return [enemy for enemy in self.after(unit.owner).army if enemy.place in near]

    def attack(self, unit: Piece, victim: Piece) -> None:
        need = 5 if victim.place.terrain == "wood" else 4
        victim.hp = max(0, victim.hp - sum(die >= need for die in self.dice.roll(unit.dice)))
        if victim.hp == 0:
            victim.move_to(self.fallen)
            unit.owner.score += 1
            if not self.after(unit.owner).army:
                self.end(unit.owner, reason="wiped out the enemy")

    @strategy
    def shrine_keeper(self, player: Captain, question: Question) -> object:
        """Take the nearest shrines, and gang up on the weakest enemy."""
        held = [unit.place for unit in player.army]
        shrines = [place for place in self.board if place.terrain == "shrine"]

        def standing(unit: Piece, place: Place) -> float:
            goals = [shrine for shrine in shrines if shrine not in held or shrine == unit.place]
            return -min((self.board.distance(place, goal) for goal in goals), default=0)

        def gain(move: tuple[Piece, Place]) -> float:
            unit, place = move
            return standing(unit, place) - standing(unit, unit.place) + bool(self.in_range(*move))

        first = question.options[0]
        if isinstance(first, tuple):
            return max(question.options, key=gain)
        if isinstance(first, Place):
            return max(question.options, key=lambda place: standing(player.army.top, place))
        return min(question.options, key=lambda unit: unit.hp if unit.place else -unit.move)
