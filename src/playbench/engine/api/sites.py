"""Tells the rules' questions apart by where they are asked, and never by their wording."""

import sys
from itertools import islice
from pathlib import Path
from types import FrameType

from playbench.engine.model.question import Site

MAX_KNOWN = 10_000
NOWHERE = Site(0, "", "", 0)
RULES_MODULE = "playbench_rules_"  # and a number
_LOOP = f"{__package__}.loop"

_known: dict[tuple[int, ...], Site] = {}
_kept: list[object] = []  # the code behind those keys, so that its ids stay its own


def site_of_caller(prompt: str) -> Site:
    first = sys._getframe(2)
    frame: FrameType | None = first
    key: tuple[int, ...] = ()
    while frame is not None and frame.f_globals.get("__name__") != _LOOP:
        key += id(frame.f_code), frame.f_lasti
        frame = frame.f_back
    site = _known.get(key)
    if site is None:
        if len(_known) > MAX_KNOWN:
            _known.clear()
            _kept.clear()
        frames = [first]
        while len(frames) < len(key) // 2 and (back := frames[-1].f_back):
            frames.append(back)
        _kept.extend(each.f_code for each in frames)
        site = _known[key] = _site(frames, prompt)
    return site


def _site(frames: list[FrameType], prompt: str) -> Site:
    own = [frame for frame in frames if frame.f_globals.get("__package__") != __package__]
    if not own:
        return NOWHERE
    worded = next((frame for frame in own if not _was_given(frame, prompt)), own[0])
    # Recursion repeats its calls, and would make new questions without end.
    calls = "<".join(dict.fromkeys(map(_call, own)))
    return Site(worded.f_lineno, _file(worded), calls, own[0].f_lineno)


def _was_given(frame: FrameType, prompt: str) -> bool:
    code = frame.f_code
    arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return any(frame.f_locals.get(name) is prompt for name in (*arguments, *code.co_freevars))


def _file(frame: FrameType) -> str:
    is_rules = frame.f_globals.get("__name__", "").startswith(RULES_MODULE)
    return "" if is_rules else Path(frame.f_code.co_filename).name


def _call(frame: FrameType) -> str:
    line, _, column, _ = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    return f"{_file(frame)}{line}:{column}"
