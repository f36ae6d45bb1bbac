"""What the server can ask of a worker, and what it hears when the rules go wrong."""

import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from playbench import drawing
from playbench.engine.errors import NotReproducibleError, PlaybenchError
from playbench.engine.failure import Failure
from playbench.engine.sight import Viewer
from playbench.table.protocol import Broken, Position, Refused, Unknown
from playbench.table.worker import players, shelf
from playbench.table.worker.dealer import Dealer
from playbench.table.worker.reel import REAL_TIME_STRIDE, Reel
from playbench.table.worker.ticks import is_tick

MAX_REELS = 4

_dealers: dict[str, Dealer] = {}
_reels: dict[str, Reel] = {}


def _dealer(position: Position) -> Dealer:
    dealer = _dealers.get(position.match)
    if dealer is None or dealer.settled != position.count:
        if position.answers is None:
            raise Unknown
        dealer = _dealers[position.match] = Dealer(position)
    dealer.position, dealer.match.sealed = position, dict(position.sealed)
    return dealer


def _deal(method: Callable[..., Any], position: Position, *args: Any) -> Any:
    return method(_dealer(position), *args)


def _think(position: Position, seat: int) -> int:
    """This worker sees the match only when a bot is asked, so it catches up first."""
    assert position.answers is not None
    dealer = _dealers.get(position.match)
    if dealer and dealer.settled < position.count:
        dealer.match.extend(position.answers[dealer.settled :])
        dealer.settled = position.count
    return _dealer(position).think(seat)


def _still(position: Position, viewer: Viewer, at: int | None, answers: int) -> dict[str, Any]:
    """Still number `at` of a match that is over, or else the first one after so many answers."""
    reel = _reels.pop(position.match, None)
    if reel is None:
        if position.answers is None:
            raise Unknown
        start = shelf.variant_of(position).start(position.seed, position.names)
        reel = Reel(start, position.answers)
    _reels[position.match] = reel
    if len(_reels) > MAX_REELS:
        del _reels[next(iter(_reels))]
    last = len(reel.stills) - 1
    if at is None:
        at = next((n for n, still in enumerate(reel.stills) if still.answers >= answers), last)
    still = reel.stills[at := max(0, min(at, last))]
    lines, layout = reel.lines(still, viewer), still.state.variant.rules.layout
    seen, failed = still.view(viewer), reel.error if at == last else None
    return {
        "type": "still",
        "at": at,
        "last": last,
        "seat": viewer,
        "turn": still.state.turn,
        "answers": still.answers,
        "waiting": seen["waiting"],
        "seconds": REAL_TIME_STRIDE if still.questions and is_tick(still.questions[0]) else None,
        "open": not still.state.result and not failed,
        "prompt": next((q.prompt for q in still.questions if viewer in (q._seat, "all")), None),
        "failure": _broken(failed, position.file, position.kept) if failed else None,
        "frame": drawing.frame(seen, lines, layout=layout, asking=False),
    }


_JOBS: dict[str, Callable[..., Any]] = {
    "describe": shelf.describe,
    "prepare": shelf.prepare,
    "train": lambda position: players.train(shelf.variant_of(position)),
    "think": _think,
    "still": _still,
    **{name: partial(_deal, getattr(Dealer, name)) for name in ("begin", "look", "answer", "tick")},
}


def _broken(error: BaseException, file: Path, kept: Path | None) -> Broken:
    failure = Failure.of(error, file)
    if failure.line is None and kept and (copy := shelf.kept_file(kept)):
        failure = Failure.of(error, copy) if Failure.of(error, copy).line else failure
    if isinstance(error, NotReproducibleError):
        return Broken(str(error), str(failure))
    if failure.line is None and not isinstance(error, PlaybenchError | OSError | MemoryError):
        trace = "".join(traceback.format_exception(error))
        return Broken("This is a fault in Playbench, not in the game.", trace)
    return Broken("The rules ran into a mistake.", str(replace(failure, replay="")))


def run(job: str, args: tuple[Any, ...], file: Path, forget: list[str]) -> object:
    """The job's result, or the exception for the server to raise."""
    for match in forget:
        _dealers.pop(match, None)
        _reels.pop(match, None)
    try:
        return _JOBS[job](*args)
    except (Refused, Unknown, Broken) as error:
        return error
    except BaseException as error:
        position = args[0] if isinstance(args[0], Position) else None
        if position:
            _dealers.pop(position.match, None)
        return _broken(error, file, position.kept if position else None)
