"""What the server can ask of a worker, and what it hears when the rules go wrong."""

import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from playbench import drawing
from playbench.engine.errors import NotReproducibleError, PlaybenchError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.model.visibility import Viewer
from playbench.table.pictures import Gallery
from playbench.table.protocol import Broken, Position, Refused, Unknown
from playbench.table.worker import players, snapshots
from playbench.table.worker.dealer import Dealer, Thinker
from playbench.table.worker.frames import REAL_TIME_STRIDE, Replay
from playbench.table.worker.positions import differences
from playbench.table.worker.trials import try_out
from playbench.workers.watchdog import guard

MAX_REPLAYS = 4

_dealers: dict[str, Dealer] = {}
_thinkers: dict[str, Thinker] = {}
_replays: dict[str, Replay] = {}


def _deal(method: Callable[..., Any], position: Position, *args: Any) -> Any:
    dealer = _dealers.get(position.match)
    # It is ahead of the server if its last step could not be committed.
    stale = dealer and (dealer.settled != (position.count, position.turn) or method is Dealer.begin)
    if dealer is None or stale or dealer.position.names != position.names:
        if position.answers is None:
            raise Unknown
        dealer = _dealers[position.match] = Dealer(position)
    dealer.position, dealer.match.sealed = position, dict(position.sealed)
    return method(dealer, *args)


def _think(position: Position, seat: int, seconds: float, strongest: str) -> int:
    """This worker sees the match only when a bot is asked, so it catches up first."""
    assert position.answers is not None
    thinker = _thinkers.get(position.match)
    ahead = thinker and len(thinker.match.answers) > position.count
    if thinker is None or ahead or thinker.position.names != position.names:
        thinker = _thinkers[position.match] = Thinker(position)
    elif news := position.answers[len(thinker.match.answers) :]:
        thinker.match.extend(news)
    thinker.position = position
    return thinker.think(seat, seconds, strongest)


def _rename(position: Position, seat: int, name: str) -> None:
    """It fails if the match's moves would lead to another game under this name."""
    if position.answers is None:
        raise Unknown
    Dealer(replace(position, names=(*position.names[:seat], name, *position.names[seat + 1 :])))


def _compare(
    position: Position, kept: Path, options: dict[str, Any], turn: int, answers: int
) -> list[str]:
    """How a moment of the match differs under the rules that are kept in `kept`."""
    if position.answers is None:
        raise Unknown
    then = replace(position, answers=position.answers[:answers], turn=turn)
    return differences(then, replace(then, kept=kept, options=options))


def _forget(match: str) -> None:
    for kept in (_dealers, _thinkers, _replays):
        kept.pop(match, None)


def _still(
    position: Position, viewer: Viewer, at: int | None, turn: int, answers: int
) -> dict[str, Any]:
    """Still number `at` of a match that is over, or else the first to be that far along."""
    replay = _replays.pop(position.match, None)
    if replay is None:
        if position.answers is None:
            raise Unknown
        start = snapshots.variant_of(position).start(position.seed, position.names)
        replay = Replay(start, position.answers, position.turn if position.ended_early else None)
    _replays[position.match] = replay
    if len(_replays) > MAX_REPLAYS:
        del _replays[next(iter(_replays))]
    last = len(replay.stills) - 1
    if at is None:
        late = (still.answers >= answers and still.state.turn >= turn for still in replay.stills)
        at = next((number for number, is_late in enumerate(late) if is_late), last)
    still = replay.stills[at := max(0, min(at, last))]
    lines, layout = replay.lines(still, viewer), still.state.variant.rules.layout
    seen, failed = still.view(viewer), replay.error if at == last else None
    gallery = Gallery.of(still.state, position.file.parent, position.picture_key)
    return {
        "type": "still",
        "at": at,
        "last": last,
        "seat": viewer,
        "turn": still.state.turn,
        "answers": still.answers,
        "waiting": seen["waiting"],
        "seconds": REAL_TIME_STRIDE if still.questions and still.questions[0].is_tick else None,
        "open": not still.state.result and not failed,
        "prompt": next((q.prompt for q in still.questions if viewer in (q.seat, "all")), None),
        "failure": _broken(failed, position.file) if failed else None,
        "frame": drawing.frame(
            seen, lines, layout=layout, asking=False, pictures=gallery, display=gallery.display
        ),
    }


_JOBS: dict[str, Callable[..., Any]] = {
    "describe": snapshots.describe,
    "prepare": snapshots.prepare,
    "train": lambda position: players.train(snapshots.variant_of(position)),
    "coach": lambda position: players.strongest(snapshots.variant_of(position)),
    "think": _think,
    "still": _still,
    "try": try_out,
    "rename": _rename,
    "compare": _compare,
    **{name: partial(_deal, getattr(Dealer, name)) for name in ("begin", "look", "answer", "tick")},
}


def _broken(error: BaseException, file: Path) -> Broken:
    failure = Failure.of(error, file)
    if isinstance(error, NotReproducibleError):
        return Broken(str(error), str(failure))
    if failure.line is None and not isinstance(error, PlaybenchError | OSError | MemoryError):
        trace = "".join(traceback.format_exception(error))
        return Broken("This is a fault in Playbench, not in the game.", trace)
    return Broken("The rules ran into a mistake.", str(replace(failure, replay="")))


def run(
    job: str, args: tuple[Any, ...], file: Path, seconds: float | None, forget: list[str]
) -> object:
    """The job's result, or the exception for the server to raise."""
    for match in forget:
        _forget(match)
    try:
        with guard(seconds):
            return _JOBS[job](*args)
    except (Refused, Unknown, Broken) as error:
        return error
    except BaseException as error:
        position = args[0] if isinstance(args[0], Position) else None
        if position:
            _forget(position.match)
        if isinstance(error, GameFailedError) and error.failure.kind == "never-ends":
            return Broken.halted(error.failure, seconds)
        return _broken(error, file)
