"""Loads rules, and finds out which files they are made from."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from playbench.engine.api.loop import run
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.files import Watch, fingerprint, locate
from playbench.engine.loading.importer import Runner, execute
from playbench.engine.loading.mentions import named_beside, named_in
from playbench.engine.loading.rules import Rules
from playbench.engine.loading.sandbox import LOADING, allowance, sandbox
from playbench.engine.loading.validation import Misdeclared
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.model.chance import branches
from playbench.engine.model.state import State

MAX_SETUPS, SETUP_LINES = 60, 500_000

_loaded: dict[Path, tuple[Rules, list[Path]]] = {}


def _line_of(name: str, file: Path) -> int | None:
    declares = re.compile(rf"\s+((async )?def {name}\(|{name}\s*[:=])").match
    lines = file.read_text("utf-8", "replace").splitlines()
    return next((number for number, line in enumerate(lines, 1) if declares(line)), None)


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        with LOADING:
            yield
    except InputError:
        raise
    except Misdeclared as error:
        failure = Failure.at("crash", str(error), file, _line_of(error.name, file))
        raise GameFailedError(failure) from None
    except (Exception, SystemExit) as error:
        raise GameFailedError(Failure.of(error, file)) from None


def _settings(rules: Rules) -> Iterator[Variant]:
    """Those that could each have a sheet of their own."""
    yield from (vary(rules, version) for version in rules.versions)
    yield from (vary(rules, players=count) for count in rules.seats)
    for name, option in rules.options.items():
        if isinstance(option.choices, tuple):
            yield from (vary(rules, options={name: choice}) for choice in option.choices)


def _after_setup(state: State) -> None:
    if state.ready:
        state.stop()


def _try_out(rules: Rules, named: list[Path]) -> set[Path]:
    """Load a spare copy and lay it out. Returns the files that it read, or tried to."""
    reads: set[Path] = set()
    rules.spare = rules
    with sandbox(allowance(10 * SETUP_LINES), reads):
        rules.spare = spare = Rules(*execute(rules.file, named))
        spare.spare = spare
    meter = allowance(SETUP_LINES)
    with suppress(InputError):
        for variant in islice(_settings(rules.spare), MAX_SETUPS):
            with sandbox(meter, reads):
                state = variant.start(0)
                state.quick = branches(0, variant.players + 1)
                run(state, _after_setup)
    return reads


def _read(file: Path, named: list[Path]) -> Rules:
    before = Watch(named)  # so that a save during the load is noticed afterwards
    rules = Rules(*execute(file, named))
    wanted = _try_out(rules, named)
    read = set(filter(Path.is_file, wanted))
    folders = {file.parent, *(each.parent for each in read)}
    found = {*rules.modules, *read, *named_in(folders, rules.modules)}
    extra = {os.path.normpath(each): each for each in sorted(found)}
    for each in named:
        extra.pop(os.path.normpath(each), None)
    rules.files = [*named, *extra.values()]
    rules.fingerprint = fingerprint(rules.files)
    rules.fingerprints = (rules.fingerprint, fingerprint(named))
    rules.watch = Watch([*rules.files, *wanted])
    rules.watch.stamps |= before.stamps
    return rules


def read_rules(file: Path) -> Rules:
    """The game in `file`, loaded again only if one of its files has changed."""
    with _explained(file):
        named = named_beside(file)
        if file not in _loaded or _loaded[file][1] != named or _loaded[file][0].watch.changed():
            _loaded[file] = _read(file, named), named
        return _loaded[file][0]


def copy_of(rules: Rules, runner: Runner) -> Rules:
    """The same game with globals of its own, with each of its modules run by `runner`."""
    with _explained(rules.file):
        copy = Rules(*execute(rules.file, named_beside(rules.file), runner))
    for name in ("files", "fingerprint", "fingerprints", "watch", "spare"):
        setattr(copy, name, getattr(rules, name))
    return copy


def load(
    game: str | Path, *, players: int | None = None, options: Mapping[str, object] | None = None
) -> Variant:
    """A library id, a rules file or a folder, with an optional @version."""
    file, version = locate(str(game))
    return vary(read_rules(file), version, players, options)
