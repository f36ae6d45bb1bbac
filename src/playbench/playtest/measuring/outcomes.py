"""Who won one game: by seat, by role and by team."""

from collections import Counter
from itertools import permutations

from playbench.engine import inspect
from playbench.engine.inspect import MAX_NAME
from playbench.engine.model.state import Result, State
from playbench.engine.model.visibility import eye
from playbench.playtest.measuring.tally import SIDES, Part, Side, Tally
from playbench.playtest.stats.ratio import MAX_KEYS

MAX_NUMBER = 10**100  # its square must still fit a float


def _rounded(number: int) -> int:
    """Two significant digits, so that a count of any scores has few keys."""
    return number if number < 100 else round(number, 2 - len(str(number)))


def fair_part(sides: list[Part], side: Part) -> float:
    """What one member of a side is due, if all sides deserve equal shares."""
    return 1 / len(set(sides)) / sides.count(side)


def has_secret_sides(state: State) -> bool:
    """Whether some player's team or role is hidden from the next, at a table of three or more."""
    seats = len(state.players)
    return seats > 2 and any(
        inspect.side_of(player, side, eye((player.seat + 1) % seats)) != name
        for side in SIDES
        for player, name in zip(state.players, inspect.sides(state, side), strict=True)
        if name
    )


def _count_cast(tally: Tally, parts: list[Part], won: tuple[int, ...], order: list[int]) -> None:
    """What it takes to find the sides later, where the rules name no teams."""
    winners = sorted((parts[seat] for seat in won), key=str)
    losers = sorted((part for seat, part in enumerate(parts) if seat not in won), key=str)
    tally.add(tally.casts, (tuple(winners), tuple(losers)), 1)
    for position, seat in enumerate(order):
        tally.add(tally.parts, ("seat", seat, parts[seat]), 1)
        tally.add(tally.parts, ("order", position, parts[seat]), 1)


def count_sides(
    tally: Tally, group: Side, names: list[str | None], sides: list[Part], won: tuple[int, ...]
) -> None:
    """Each name's part of the win, and what would be fair if wins went by side or by head."""
    wins, winning = tally.sides(group), {sides[seat] for seat in won}
    # Rivals of one team who tie each get the team's whole credit, so fair shares grow with it.
    given = len({(names[seat], sides[seat]) for seat in won}) / len(winning)
    for name, heads in Counter(names).items():
        if name is None:
            continue
        seats = [seat for seat, each in enumerate(names) if each == name]
        own = {sides[seat] for seat in seats}
        credit = len({sides[seat] for seat in seats if seat in won}) / len(winning)
        tally.add(wins.won, name, credit)
        tally.add(wins.by_side, name, len(own) / len(set(sides)))
        tally.add(wins.by_head, name, given * heads / len(names))
        tally.add(wins.in_first_seat, name, 0 in seats)
        if not credit:
            wins.lost.note(name, tally.number)
        elif heads > 1:
            tally.add(tally.together, group, sum(seat in won for seat in seats) > 1)


def _count_pairings(tally: Tally, roles: list[str | None], won: tuple[int, ...]) -> None:
    for one, other in permutations(dict.fromkeys(filter(None, roles)), 2):
        tally.add(tally.pairings, (one, other), sum(roles[seat] == one for seat in won) / len(won))


def count_outcome(tally: Tally, state: State, result: Result, order: list[int]) -> None:
    """`order` is the seats, from the one that had the first turn."""
    won, seats = result.winners, len(state.players)
    roles, teams = inspect.sides(state, "role"), inspect.sides(state, "team")
    sides = [
        team or role or seat for seat, (team, role) in enumerate(zip(teams, roles, strict=True))
    ]
    for position, seat in enumerate(order):
        credit = 1 / len(won) if seat in won else 0
        tally.add(tally.seat.won, seat, credit)
        tally.add(tally.order.won, position, credit)
    tally.starters[order[0]] += 1
    scores = [max(-MAX_NUMBER, min(MAX_NUMBER, score)) for score in result.scores]
    everyone = len(won) == seats
    shared = len(won) > 1 and (everyone or len({sides[seat] for seat in won}) > 1)
    drawn = result.finished and not won
    tally.add(tally.game, "won", bool(won))
    tally.add(tally.game, "everyone won", everyone)
    tally.add(tally.game, "shared", shared)
    tally.add(tally.game, "no winner", drawn)
    tally.add(tally.game, "tie", shared or drawn)
    tally.add(tally.game, "unfinished", not result.finished)
    tally.add(tally.game, "turns", result.turns)
    tally.add(tally.game, "rounds", state.round if result.turns else 0)
    tally.add(tally.game, "score", sum(scores) / seats)
    tally.add(tally.reasons, result.reason[:MAX_NAME], 1)
    tally.lengths[result.turns] += 1
    tally.seated.update(
        (seat, role) for seat, role in enumerate(roles) if role and len(tally.seated) < MAX_KEYS
    )
    if won and seats > 2 and not any(teams):
        _count_cast(tally, sides, won, order)
    if won and (any(roles) or any(teams)):
        tally.add(tally.game, "among winners", len(won) / seats)
        for position, seat in enumerate(order):
            fair = fair_part(sides, sides[seat])
            tally.add(tally.seat.by_side, seat, fair)
            tally.add(tally.order.by_side, position, fair)
        _count_pairings(tally, roles, won)
        count_sides(tally, "role", roles, sides, won)
        count_sides(tally, "team", teams, sides, won)
    if won and not everyone and any(scores):
        rivals = [score for seat, score in enumerate(scores) if seat not in won]
        margin = min(abs(scores[won[0]] - score) for score in rivals)
        tally.add(tally.game, "margin", margin)
        tally.margins[_rounded(margin)] += 1
