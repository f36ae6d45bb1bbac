"""All that a guest is told about a match, apart from the game itself."""

from typing import TYPE_CHECKING, Any

from playbench.engine.observation.ending import ending
from playbench.store.matches import Saved
from playbench.table.guest import Guest
from playbench.table.limits import BEAT
from playbench.table.protocol import encode

if TYPE_CHECKING:
    from playbench.table.table import Table


def summary(saved: Saved) -> dict[str, Any]:
    """What anyone who may watch a match may know of it."""
    names = [seat.name for seat in saved.seats]
    return {
        "id": saved.id,
        "created": saved.created,
        "game": saved.game,
        "title": saved.title,
        "version": saved.version,
        "fingerprint": saved.fingerprint,
        "options": {name: saved.options[name] for name in saved.changed},
        "origin": saved.origin,
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in saved.seats],
        "status": "over" if saved.result else "playing" if all(names) else "waiting",
        "winners": saved.result["winners"] if saved.result else None,
        "ending": ending(saved.result, names) if saved.result else None,
    }


def describe(table: "Table", guest: Guest) -> bytes:
    saved, problem = table.saved, table.problem
    entry = table.house.catalogue.known(table.file)
    return encode(
        {
            "type": "room",
            **summary(saved),
            "mine": guest.seats,
            "moved": guest.moved,
            "open_seats": table.open_seats,
            "lent": [n for n, seat in enumerate(saved.seats) if seat.bot and seat.token],
            "owner": guest.owner,
            "host": guest.host,
            "present": sorted(table.present),
            "spectators": sum(not each.seats for each in table.guests),
            "invited": guest.invited,
            "reachable": table.house.address.shared is not None,
            "pace": saved.pace,
            "pace_seconds": table.pace,
            "beat": BEAT * table.pace,
            "training": table.training,
            "controls": {s: keys for s, keys in table.asking.controls.items() if s in guest.seats},
            "real_time": table.asking.real_time,
            "ready": sorted(table.ready),
            "rules_changed": table.rules_changed,
            "rules_mistake": entry.mistake,
            "rules_warning": entry.warning if guest.host else None,
            "problem": problem and problem.summary,
            "detail": problem.detail if problem and guest.host else None,
            "reviewed": sorted(table.reviewed.intersection(guest.seats)),
            "stopped": saved.ended_early,
            "scores": saved.result["scores"] if saved.result else [],
            "can_skip": table.only_bots_left,
            "skipping": table.skipping,
            "rematch": saved.rematch,
            "seed": str(saved.seed) if saved.result else None,
        }
    )
