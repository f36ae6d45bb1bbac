"""What the designer changed: options, and lines of the rules and sheets."""

import difflib
from itertools import islice

from playbench.playtest.comparing.model import Edit, OptionChange
from playbench.playtest.reporting.model import Game, Setting

MOST_LINES = 400  # of one file's difference


def options(before: Setting, after: Setting) -> list[OptionChange]:
    found = []
    for name in before | after:
        sides = {"before": before, "after": after}
        values = {side: each[name] for side, each in sides.items() if name in each}
        if len(values) == 1 or values["before"] != values["after"]:
            found.append(OptionChange(name=name, **values))
    return found


def _edit(name: str, old: str | None, new: str | None, status: str) -> Edit:
    was, now = ((text or "").splitlines() for text in (old, new))
    lines = list(islice(difflib.unified_diff(was, now, lineterm="", n=2), 2, None))
    return Edit(
        file=name,
        status=status,
        added=sum(line.startswith("+") for line in lines),
        removed=sum(line.startswith("-") for line in lines),
        diff=lines[:MOST_LINES],
        more=len(lines[MOST_LINES:]),
    )


def files(before: Game, after: Game) -> list[Edit]:
    if before.fingerprint == after.fingerprint:
        return []
    old, new = dict(before.files), after.files
    if old and new:  # the rules come first, and are each other's match whatever their names
        rules = old.pop(next(iter(old)))
        old[next(iter(new))] = rules
    found = []
    for name in new | old:
        status = "added" if name not in old else "removed" if name not in new else "edited"
        if status == "edited" and None in (old[name], new[name]):
            status = "unknown"  # no copy of its text was kept
        was, now = (None, None) if status == "unknown" else (old.get(name), new.get(name))
        edit = _edit(name, was, now, status)
        if edit.diff or status != "edited":
            found.append(edit)
    return found
