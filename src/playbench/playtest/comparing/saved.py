"""Checks a saved report before it is compared. People edit files, and downloads break."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playbench.engine.errors import InputError
from playbench.playtest.api import MAX_GAMES
from playbench.playtest.reporting.results import MAX_KEPT_BYTES, Report

SUFFIXES = (".html", ".htm", ".json")
LARGEST = 1e100  # its square is still a number

Shape = Callable[[Any], bool]


class _Broken(Exception):
    def __init__(self) -> None:
        self.path: list[str] = []


def _at(key: object, shape: Shape, value: object) -> bool:
    try:
        if not shape(value):
            raise _Broken
    except _Broken as broken:
        broken.path.insert(0, str(key))
        raise
    return True


def _is(*kinds: type) -> Shape:
    return lambda value: type(value) in kinds


def _between(low: float, high: float = LARGEST, kinds: tuple[type, ...] = (int, float)) -> Shape:
    return lambda value: type(value) in kinds and low <= value <= high


def _maybe(shape: Shape) -> Shape:
    return lambda value: value is None or shape(value)


def _list(shape: Shape) -> Shape:
    return lambda v: isinstance(v, list) and all(_at(n, shape, x) for n, x in enumerate(v))


def _map(shape: Shape) -> Shape:
    return lambda v: isinstance(v, dict) and all(_at(k, shape, x) for k, x in v.items())


def _object(**shapes: Shape) -> Shape:
    missing = object()
    return lambda v: (
        isinstance(v, dict) and all(_at(k, s, v.get(k, missing)) for k, s in shapes.items())
    )


_TEXT, _NUMBER, _COUNT = _is(str), _between(-LARGEST), _between(0, kinds=(int,))
_FIGURES = _object(
    unit=_TEXT,
    estimate=_NUMBER,
    error=_between(0),
    low=_NUMBER,
    high=_NUMBER,
    sample=_between(1, kinds=(int,)),
)


def _measure(value: Any) -> bool:
    in_range = _FIGURES(value) and (value["unit"] != "share" or 0 <= value["estimate"] <= 1)
    return in_range and _NUMBER(value.get("fair", 0))


def _scalar(value: object) -> bool:
    return math.isfinite(value) if isinstance(value, float) else not isinstance(value, list | dict)


_MEASURES = _map(lambda value: _measure(value) and _TEXT(value.get("label")))
_WAYS = dict.fromkeys(("seen", "played", "drawn", "picked", "received"), _maybe(_measure))
_REPORT = _object(
    playbench=_TEXT,
    seed=_is(int),
    training=_maybe(_between(1, kinds=(int,))),
    game=_object(
        **dict.fromkeys(("id", "title", "version", "fingerprint"), _TEXT),
        versions=_list(_TEXT),
        options=_map(_scalar),
        changed=_map(_scalar),
        files=_map(_maybe(lambda text: _TEXT(text) and len(text) <= MAX_KEPT_BYTES)),
    ),
    findings=_list(
        _object(
            **dict.fromkeys(("kind", "title", "message"), _TEXT),
            **dict.fromkeys(("where", "example"), _maybe(_TEXT)),
            subject=_maybe(_object(type=_TEXT, id=_is(str, int))),
            players=_COUNT,
            severity=_NUMBER,
        )
    ),
    tables=_list(
        _object(
            **dict.fromkeys(("players", "games", "failed"), _COUNT),
            contest=_TEXT,
            bots=lambda names: _list(_TEXT)(names) and bool(names),
            measures=_MEASURES,
            checks=_list(_object(kind=_TEXT, verdict=_TEXT, message=_TEXT)),
            cards=_list(_object(card=_TEXT, **_WAYS)),
            choices=_list(_object(choice=_TEXT, question=_TEXT, taken=_measure)),
            other_bots=_list(_object(bots=_TEXT, games=_COUNT, measures=_MEASURES)),
        )
    ),
)


def is_saved(name: str | Path) -> bool:
    return Path(name).suffix.lower() in SUFFIXES and not Path(name).is_dir()


def checked(report: Report, name: str) -> Report:
    try:
        _at("report", _REPORT, report)
        _at("games_asked", _maybe(_between(1, MAX_GAMES, (int,))), report.get("games_asked"))
    except _Broken as broken:
        raise InputError(
            f"{name} is damaged, or is not a report: {'.'.join(broken.path)} is missing or wrong. "
            "Make it again with playbench report."
        ) from None
    return report
