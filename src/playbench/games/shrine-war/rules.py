from playbench import (
    Bank,
    Card,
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

HIRE = "Hire which unit? Gold has no other use. In an attack, each of its dice takes 1 hp on a 4+."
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
    """Score 1 for each kill, and 1 for each shrine that you stand on as your turn starts. Start a
    turn on the target score (usually 10), or kill every enemy, to win. Player 2 starts ahead."""

    seats = 2
    budget = option(11, "Gold for hiring", range(5, 16))
    target = option(10, "Points needed to win", range(4, 31))
    head_start = option(2, "Points that the second player starts with", range(4))
    sheet = option("balanced", "Which list of units", ["balanced", "first-draft"])
    versions = {"balanced": {}, "first-draft": {"sheet": "first-draft", "head_start": 1}}
    max_turns = 200
    layout = Layout("board", "dice", hide="barracks fallen")
    bank = Bank(gold="🪙")
    board = Hexes(MAP, KEY)
    dice = Dice(3)
    barracks = Supply()
    fallen = Pile()

    def setup(self) -> None:
        self.barracks.add(map(Piece, read_cards(f"units-{self.sheet}.csv")), changing=["hp"])
        self.players[1].score = self.head_start
        self.next_phase("Muster")
        for player in self.players:
            player.purse.gain(gold=self.budget)
        for player in self.players * 4:  # a camp has four hexes
            if offers := [unit for unit in self.barracks if unit.cost <= player.purse.gold]:
                unit = self.ask(player, HIRE, offers)
                player.purse.pay(gold=unit.cost)
                unit.move_to(player.army)
                camp = [place for place in self.board.empty if place.row == 6 * player.seat]
                unit.move_to(self.ask(player, f"Where does the {unit} start?", camp))
        self.next_phase("Battle")

    def turn(self, player: Captain) -> None:
        if held := sum(unit.place.terrain == "shrine" for unit in player.army):
            player.score += held
            self.log(player, f"scores {held} for shrines. {self.target} points win.")
        if player.score >= self.target:
            self.end(player, reason=f"started a turn with {self.target} points or more")
        ready = list(player.army)
        for nth in ["first", "second"][: len(ready)]:
            within, free = self.board.within, self.board.empty
            moves = [(u, to) for u in ready for to in within(u.place, u.move, through=free)]
            prompt = f"Which unit, and where? The {nth} of two this turn. It may stay, and attack."
            unit, place = self.ask(player, prompt, moves)
            ready.remove(unit)
            unit.move_to(place)
            if targets := self.in_range(unit, place):
                self.attack(unit, self.ask(player, "Attack whom? 4+ wounds (5+ in woods)", targets))

    def in_range(self, unit: Card, place: Place) -> list[Card]:
        enemies = self.after(unit.owner).army
        return [enemy for enemy in enemies if self.board.distance(place, enemy.place) <= unit.range]

    def attack(self, unit: Card, victim: Card) -> None:
        need = 5 if victim.place.terrain == "wood" else 4
        self.log(unit.owner, "'s", unit, "attacks", victim, f". Each {need}+ takes 1 hp.")
        victim.hp = max(0, victim.hp - sum(die >= need for die in self.dice.roll(unit.dice)))
        if victim.hp == 0:
            victim.move_to(self.fallen)
            unit.owner.score += 1
            if not self.after(unit.owner).army:
                self.end(unit.owner, reason="wiped out the enemy")

    @strategy
    def shrine_keeper(self, player: Captain, question: Question) -> object:
        """Hire one fast unit, one sturdy one and archers. Take shrines, and finish off the weak."""
        shrines = [place for place in self.board if place.terrain == "shrine"]

        def standing(unit: Card, place: Place) -> float:
            held = [other.place for other in player.army if other is not unit]
            far = min((self.board.distance(place, s) for s in shrines if s not in held), default=0)
            return {"shrine": 2, "wood": 0.4}.get(place.terrain, 0) - float(far)

        def worth(move: tuple[Card, Place] | Card | Place) -> float:
            if isinstance(move, Place):  # where a new unit starts
                return standing(player.army.top, move)
            if isinstance(move, tuple):
                attack = move[0].dice * max(map(worth, self.in_range(*move)), default=0)
                return float(standing(*move) - standing(move[0], move[0].place) + 1.5 * attack)
            if move.place is None:  # a unit for hire
                return float([move.move, move.hp / move.cost, move.range][min(2, len(player.army))])
            return float(1 + 2 / move.hp) / {"shrine": 2, "wood": 6}.get(move.place.terrain, 4)

        # Chance settles ties, or it would favour one side of the map.
        return max(question.options, key=lambda move: worth(move) + self.uniform(0, 0.01))
