"""Everything that a user's program can rely on, as lines of text.

`make release` saves them. A later version may add lines, and must never lose one.
"""

import contextlib
import importlib
import inspect
import json
import re
import shutil
from pathlib import Path

import pytest
import typer
from support.cli import run
from support.serving import Server, play
from support.sites import RUNTIME

from playbench import playtest
from playbench.cli import app

GAME = Path(__file__).parents[1] / "fixtures" / "surface" / "fair"
MODULES = {
    "playbench": None,  # None for its `__all__`
    "playbench.testing": None,
    "playbench.playtest": None,
    "playbench.adapters.pettingzoo": ["env"],
    "playbench.adapters.openspiel": ["load"],
}
FAMILY = re.compile(
    r"^(win_share|order_share|team_share|role_share|ending|event|skill|strategy)\..*"
)


def _parameters(name, function):
    """A line for each way of giving each parameter, so that adding one loses no line."""
    with contextlib.suppress(ValueError, TypeError):
        parameters = inspect.signature(function).parameters.values()
        for at, each in enumerate(p for p in parameters if p.name != "self"):
            if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
                yield f"{name}({'*' if each.kind is each.VAR_POSITIONAL else '**'})"
                continue
            if each.kind is not each.KEYWORD_ONLY:
                yield f"{name}({each.name} at {at})"
            if each.kind is not each.POSITIONAL_ONLY:
                yield f"{name}({each.name}=)"
        needed = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
        yield f"{name}() needs only {', '.join(needed) or 'itself'}"
        # A parameter that has gained a default is no break: a call that gives it still works.
        for each in parameters:
            if each.default is not each.empty and each.kind is each.POSITIONAL_OR_KEYWORD:
                needed.append(each.name)
                yield f"{name}() needs only {', '.join(needed)}"


def python():
    pytest.importorskip("pyspiel")
    for module, names in MODULES.items():
        found = importlib.import_module(module)
        for name in names or found.__all__:
            thing, full = getattr(found, name), f"{module}.{name}"
            yield full
            yield from _parameters(full, thing)
            if inspect.isclass(thing):
                noted = [key for each in thing.__mro__ for key in inspect.get_annotations(each)]
                for member in {*dir(thing), *noted}:
                    if not member.startswith("_"):
                        yield f"{full}.{member}"
                        if inspect.isfunction(method := getattr(thing, member, None)):
                            yield from _parameters(f"{full}.{member}", method)


def flags():
    for name, command in typer.main.get_command(app.build()).commands.items():
        yield f"playbench {name}"
        arguments = (each for each in command.params if each.param_type_name == "argument")
        yield from (f"playbench {name} argument {at}" for at, _ in enumerate(arguments))
        for each in command.params:
            if each.param_type_name == "option":
                yield from (f"playbench {name} {flag}" for flag in each.opts + each.secondary_opts)
            if not each.required:
                yield f"playbench {name} runs without {each.opts[0]}"


def key_paths(value, path):
    if isinstance(value, list):
        for each in value:
            yield from key_paths(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            inner = path + " " + FAMILY.sub(r"\g<1>.*", key)
            yield inner
            yield from key_paths(each, inner)


def _commands(folder):
    game, edited = folder / "fair", folder / "edited"
    shutil.copytree(GAME, game)
    shutil.copytree(GAME, edited)
    with (edited / "rules.py").open("a") as rules:
        rules.write("# edited\n")
    small = "--games", 300, "--training", 3000, "--jobs", 1
    tiny = "--games", 30, "--bots", "random", "--jobs", 1
    yield "new", folder / "new"
    yield ("list",)
    yield "rules", game
    yield "cards", game / "cards.csv"
    yield "check", game, "--set", "broken=true", "--effort", 0.02, "--jobs", 1
    yield "simulate", game, *tiny
    yield "simulate", game, *tiny, "--set", "broken=true"
    yield "replay", game
    yield "report", game, *small, "--data", folder / "data"
    yield "compare", game, edited, "--set", "head_start=0", *tiny[2:], "--games", 300
    yield "sweep", game, "head_start=0,8", *tiny[2:], "--games", 100
    yield "tune", game, "head_start=0,8", *tiny
    yield "print", game, "--out", folder / "fair.pdf"
    yield "export", game, "--out", folder / "pictures", "--dpi", 72
    yield "reviews", "--data", folder / "data"
    yield "tournament", game, "--bots", "random,greedy", "--games", 30, "--jobs", 1
    yield "examples", folder / "new", "--out", folder / "examples.html"
    yield ("docs",)
    yield "docs", "--search", "deal"
    yield "share", game, "--out", folder / "site", "--runtime", RUNTIME, "--data", folder / "shared"


def _routes(server):
    made = server.create("fair", "Ada", "Bo")
    yield from key_paths(made, "POST /api/matches")
    clients = server.seat_all(made)
    clients[0].do("flag", seat=0, note="Slow")
    play(clients)
    clients[0].do("review", seat=0, review={"again": 4, "why": "Quick"})
    yield from key_paths(clients[0].room, "/api/matches/ID/socket room")
    yield from (f"/api/matches/ID/socket frame {key}" for key in clients[0].frame)
    paper = {"game": "fair", "players": 2, "review": {"name": "Cy", "again": 2}}
    yield from key_paths(server.as_host("reviews", paper).json(), "POST /api/reviews")
    for path in ("games", "games/fair/rulebook", "questions", "matches", "reviews"):
        reply = server.as_host(path).raise_for_status().json()
        if path == "games":  # the library's options are its own affair
            reply["games"] = [game for game in reply["games"] if game["id"] == "fair"]
        yield from key_paths(reply, f"GET /api/{path}")
    headings = server.as_host("reviews.csv").content.decode("utf-8-sig").splitlines()[0]
    yield from (f"GET /api/reviews.csv {heading}" for heading in headings.split(","))
    for path in ("/", "/reviews", "/match/any", "/api/games/fair/picture"):
        reply = server.http.get(path)
        if reply.is_success or "error" in reply.json():  # an unknown route has no error of ours
            yield f"GET {path}"


def results(folder):
    """The routes, and the keys of all that the commands and functions return."""
    with Server(folder, GAME) as server:
        yield from _routes(server)
    with contextlib.chdir(folder):
        for command in _commands(folder):
            yield from key_paths(run(*command, "--json").json, f"playbench {command[0]} --json")
    for function in (playtest.measure, playtest.each_game):
        found = function(GAME, bots="random", games=30, jobs=1)
        yield from key_paths(json.loads(json.dumps(found)), f"playtest.{function.__name__}()")
