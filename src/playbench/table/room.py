"""All that a guest is told about a match, apart from the game itself."""

from typing import TYPE_CHECKING, Any

from playbench.engine.observation.ending import ending
from playbench.store.matches import Saved
from playbench.table.guest import Guest
from playbench.table.limits import PACES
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
            "owner": guest.owner,
            "host": guest.host,
            "present": sorted(table.present),
            "spectators": sum(not each.seats for each in table.guests),
            "invited": guest.invited,
            "reachable": table.house.address.shared is not None,
            "pace": saved.pace,
            "pace_seconds": PACES[saved.pace],
            "training": table.training,
            "controls": {s: keys for s, keys in table.asking.controls.items() if s in guest.seats},
            "real_time": table.asking.real_time,
            "ready": sorted(table.ready),
            "rules_changed": bool(entry.fingerprints)
            and saved.fingerprint not in entry.fingerprints,
            "rules_mistake": entry.mistake,
            "problem": problem and problem.summary,
            "detail": problem.detail if problem and guest.host else None,
            "reviewed": sorted(table.reviewed.intersection(guest.seats)),
            "stopped": bool(saved.result and not saved.result["scores"]),
            "rematch": table.rematch,
            "seed": str(saved.seed) if saved.result else None,
        }
    )
