"""The turn loop."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy

from playbench.engine.api.core import RESERVED, taken
from playbench.engine.errors import RulesError
from playbench.engine.model.chance import branches
from playbench.engine.model.copying import copy_state
from playbench.engine.model.naming import drop_spares
from playbench.engine.model.state import PLAYING, State, Unwind
from playbench.engine.model.supplies import refill_markets
from playbench.engine.model.visibility import EVERYONE, MAX_SEATS

_BITS = [1 << seat for seat in range(MAX_SEATS)]


def _next_seat(state: State) -> int:
    """Whose turn it is, when that is not simply the next seat."""
    if len(state.out) == len(state.players):
        state.finish((), "everyone is out")
    seat, state.next_seat = state.next_seat, None
    if seat is None:
        seat = 0 if state.current is None else state.seat_after(state.current)
    elif seat == state.current:
        state.played &= ~(1 << seat)  # going again starts no new round
    while seat in state.out or seat in state.skips:
        if seat not in state.out:
            skips = list(state.skips)
            skips.remove(seat)
            state.skips = tuple(skips)
            if state.played >> seat & 1:
                state.round, state.played = state.round + (not state.round_name), 0
            state.played |= 1 << seat
            if state.watcher:
                state.watcher.said([state.players[seat], "misses a turn."], EVERYONE, True)
        seat = state.seat_after(seat)
    return seat


def _raised_limit(state: State) -> int:
    """Rules that use `max_turns` count something of their own by it. Others stop here."""
    variant = state.variant
    if state.turn >= variant.own_limit or not (state.counts_turns or _about_to_count(state)):
        state.finish((), f"still going after {state.turn:,} turns", finished=False)
    state.counts_turns = True
    return variant.own_limit


def _about_to_count(state: State) -> bool:
    """Rules may look at `max_turns` only once a round, so a copy plays one more."""
    if state.variant.declared_turns is None:
        return False
    ahead = copy_state(state, chance=False)
    ahead.variant = copy(state.variant)
    ahead.variant.max_turns = ahead.variant.own_limit = state.turn + len(state.players)
    ahead.quick = branches(0, len(state.players) + 1)
    with suppress(Exception):
        run(ahead)
    return ahead.counts_turns


def _turns(state: State, between: Callable[[State], None] | None) -> None:
    game, players = state.game, state.players
    if not state.ready:
        if between:
            between(state)
        if state.watcher:
            state.watcher.began(state)
        game.setup()
        state.ready = True
    turn, count, limit = game.turn, len(players), state.variant.max_turns
    while True:
        if state.stopped:  # a bare `except` in the rules can swallow the end
            return
        if state.spares:
            drop_spares(state)
        if state.markets:
            refill_markets(state)
        if between:
            between(state)
        if state.turn >= limit:
            limit = _raised_limit(state)
        seat = state.current
        if state.next_seat is not None or state.out or state.skips:
            seat = _next_seat(state)
        elif seat is None:
            seat = 0
        else:
            seat += state.direction
            if seat == count:
                seat = 0
            elif seat < 0:
                seat += count
        bit = _BITS[seat]
        if state.played & bit:
            state.round += not state.round_name
            state.played = bit
        else:
            state.played += bit
        state.current = seat
        state.turn += 1
        state.asked = 0
        if state.watcher:
            state.watcher.began(state)
        turn(players[seat])
        if state.watcher:
            state.watcher.paused()


def _misuse(state: State) -> RulesError | None:
    game = state.game
    if not RESERVED.isdisjoint(game.__dict__):
        return taken(min(RESERVED.intersection(game.__dict__)))
    if game.players == state.players:
        return None
    if isinstance(game.players, list) and game.players and game.players[0] in state.players:
        return RulesError("self.players stays in seat order. Change a copy: list(self.players).")
    return taken("players")


def run(state: State, between: Callable[[State], None] | None = None) -> None:
    """Play on from a checkpoint until the game ends or its decider stops it.

    `between` is called before each turn, where the state is plain data.
    """
    token = PLAYING.set(state)
    try:
        _turns(state, between)
    except Unwind:
        pass
    except SystemExit as error:
        problem = RulesError("The rules called exit(). End a game with self.end().")
        raise problem.with_traceback(error.__traceback__) from None
    except Exception as error:
        if misuse := _misuse(state):
            raise misuse.with_traceback(error.__traceback__) from None
        if not state.stopped:  # otherwise a `finally` block tripped on a half-played turn
            raise
    finally:
        PLAYING.reset(token)
    if misuse := _misuse(state):
        raise misuse
