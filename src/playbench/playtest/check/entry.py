"""A whole check, from a game's name, with rules that may fail or hang even as they load."""

import io
from collections.abc import Mapping
from contextlib import redirect_stdout

from playbench.engine.loading.failure import GameFailedError
from playbench.engine.loading.files import locate
from playbench.engine.loading.loader import read_rules
from playbench.engine.loading.variant import vary
from playbench.playtest.check.schedule import Checked, find_holes
from playbench.playtest.kinds import HANG_HINT
from playbench.playtest.measuring.holes import Hole
from playbench.workers.runner import Progress, Workers


def check(
    game: str,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    seed: int = 0,
    effort: float = 1.0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Checked:
    file, version = locate(game)
    with Workers(jobs, progress=progress) as workers:
        try:
            workers.try_loading(file)
            with redirect_stdout(io.StringIO()):
                rules = read_rules(file)
            counts = rules.seats if players is None else [players]
            variants = [vary(rules, version, count, options) for count in counts]
            return find_holes(variants, workers, seed=seed, effort=effort)
        except GameFailedError as error:
            hint = HANG_HINT if error.failure.kind == "never-ends" else ""
            note = "The check could go no further. Mend this, and check again."
            return Checked([Hole(error.failure, hint)], notes=[note])
