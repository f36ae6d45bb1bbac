"""Running totals for a batch of games. Their size does not grow with the number of games."""

from collections import Counter
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from playbench.engine.inspect import Site
from playbench.engine.loading.traits import Endings
from playbench.playtest.measuring.holes import Hole
from playbench.playtest.stats.ratio import MAX_KEYS, Ratios

K = TypeVar("K")
V = TypeVar("V")

MAX_HOLES = 20
MAX_BOARDS = 4  # rules that build a new board for every game have no one map to draw

# What is measured of a whole game: its outcome, its pace, and how a trial's player did.
OfOutcome = Literal["won", "everyone won", "shared", "no winner", "tie", "unfinished"]
OfSize = Literal["turns", "rounds", "score", "margin", "low score won", "waits", "seconds"]
OfChoice = Literal["decisions", "any decision", "turns with a choice", "won before any choice"]
OfOpening = Literal["won at once", "won before all played", "won before either", "over in one turn"]
OfWaiting = Literal["out early", "time out", "first out"]
OfTrial = Literal["share", "among winners", "lost", "took it"]
Total = OfOutcome | OfSize | OfChoice | OfOpening | OfWaiting | OfTrial | Literal["secret sides"]

Position = Literal["seat", "order"]  # the order counts from whoever had the first turn
Side = Literal["team", "role"]
SIDES: tuple[Side, ...] = ("team", "role")
Extreme = Literal["highest", "lowest"]
Use = Literal["visited", "chosen"]
Part = str | int  # a role, or the seat of a player who has none
Group = tuple[Literal["result", "seat", "role"], Part]
Cast = tuple[tuple[Part, ...], tuple[Part, ...]]  # a game's winners and losers


class Choice(NamedTuple):
    """One answer to one of the rules' questions."""

    site: Site
    kind: str  # "word", "number", "card" or "space"
    label: str


WARES = ("card", "space")


class Notes(dict[K, V]):
    """The first value that was noted for each key."""

    def note(self, key: K, value: V) -> None:
        if len(self) < 2 * MAX_KEYS:
            self.setdefault(key, value)

    def merge(self, other: Self) -> None:
        for key, value in other.items():
            self.note(key, value)


class _Totals:
    def merge(self, other: Self) -> None:
        for name, own in vars(self).items():
            if isinstance(own, Counter):
                own.update(getattr(other, name))
            elif isinstance(own, Ratios | Notes | _Totals):
                own.merge(getattr(other, name))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Totals) and vars(self) == vars(other)


class Wins(_Totals, Generic[K]):
    """The wins of each seat, role or team, and what would be fair."""

    def __init__(self) -> None:
        self.won = Ratios[K]()
        self.by_side = Ratios[K]()  # its due, if all sides deserve equal shares
        self.by_head = Ratios[K]()  # its due, if all players do
        self.in_first_seat = Ratios[K]()
        self.lost = Notes[K, int]()  # a game that it lost


class Tally(_Totals):
    def __init__(self, number: int = 0) -> None:
        self.number = number  # of the game that is being counted, in its run
        self.games = 0  # played to an end or a limit, so not those that failed
        self.steps = 0  # turns and answers, which is what the games cost
        self.hangs = 0
        self.holes: dict[object, Hole] = {}
        self.simultaneous = False  # whether each turn is everyone's
        self.endings: Endings | None = None

        self.game = Ratios[Total]()
        self.reasons, self.events = Ratios[str](), Ratios[str]()
        # For one player, by the event and a group: "winners", "losers", a seat or a role.
        self.earned, self.groups = Ratios[tuple[str, Group]](), Counter[Group]()
        self.scores_by_stage = Ratios[tuple[bool, int]]()  # of those who went on to win, or not
        self.lengths, self.margins, self.starters = Counter[int](), Counter[int](), Counter[int]()
        self.leaders = Ratios[tuple[Extreme, int]]()  # their wins, by the stage of the game
        self.leaders_by_chance = Ratios[tuple[Extreme, int]]()
        self.boards: dict[str, tuple[dict[str, Any], Counter[tuple[Use, int]]]] = {}

        self.seat, self.order = Wins[int](), Wins[int]()
        self.role, self.team = Wins[str](), Wins[str]()
        self.together = Ratios[Side]()  # wins that several of one name share
        self.pairings = Ratios[tuple[str, str]]()  # the first role's wins, with the second in play
        self.seated = Counter[tuple[int, str]]()
        self.gives_role = Ratios[Site]()
        self.casts, self.parts = Ratios[Cast](), Ratios[tuple[Position, int, Part]]()
        self.alliances: list[list[Part]] = []  # found from those, once a batch is over
        self.winners = Counter[tuple[int, ...]]()  # only a simulation counts these two
        self.among_winners = Ratios[tuple[Side, str]]()

        self.taken, self.taken_by_chance = Ratios[Choice](), Ratios[Choice]()
        self.forced = Ratios[Choice]()  # it was the only option
        self.first_offered = Notes[Choice, tuple[int, int]]()  # the game and the turn
        self.first_taken = Notes[Choice, tuple[int, int]]()
        self.wares = Notes[Choice, bool]()  # those that belong to nobody until they are taken
        self.scores, self.when = Ratios[Choice](), Ratios[Choice]()  # of taking one
        self.for_playing = Notes[Choice, bool]()  # cards that their owner gets to use
        self.prompts = Notes[Site, str]()

        # By the card's name. Those after `seen` count only the games where it was.
        self.seen, self.held, self.laid = Ratios[str](), Ratios[str](), Ratios[str]()
        self.played, self.unplayed, self.price = Ratios[str](), Ratios[str](), Ratios[str]()
        self.drawn = Ratios[str]()  # this and the next two are effects on the chance of winning
        self.picked, self.received = Ratios[tuple[Site, str]](), Ratios[tuple[Site, str]]()
        self.gained = Ratios[tuple[Site, str]]()  # the pick got the card, laid it out or scored
        self.handed_over = Ratios[Site]()
        self.backs = Notes[str, str]()
        self.won_with, self.lost_with = Notes[str, int](), Notes[str, int]()  # such a game

    def add(self, ratios: Ratios[K], key: K, numerator: float, denominator: float = 1) -> None:
        ratios.slot(key).add(numerator, denominator, self.number)

    def positions(self, group: Position) -> Wins[int]:
        return self.seat if group == "seat" else self.order

    def sides(self, group: Side) -> Wins[str]:
        return self.team if group == "team" else self.role

    def board(self, plan: dict[str, Any]) -> Counter[tuple[Use, int]]:
        """The counts for a board's places."""
        if plan["key"] not in self.boards:
            if len(self.boards) >= MAX_BOARDS:
                return Counter()
            self.boards[plan["key"]] = plan, Counter()
        return self.boards[plan["key"]][1]

    def fail(self, hole: Hole) -> None:
        if hole.key in self.holes or len(self.holes) < MAX_HOLES:
            self.holes[hole.key] = hole.joined(self.holes.get(hole.key))

    @property
    def failed(self) -> int:
        return sum(hole.count for hole in self.holes.values())

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.games += other.games
        self.steps += other.steps
        self.hangs += other.hangs
        self.simultaneous |= other.simultaneous
        self.endings = self.endings or other.endings
        for plan, counter in other.boards.values():
            self.board(plan).update(counter)
        for hole in other.holes.values():
            self.fail(hole)
