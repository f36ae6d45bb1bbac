"""A whole table: the seats, what lies between them, and the question."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any, Literal

from playbench.drawing import colours, story, svg
from playbench.drawing.asides import asides
from playbench.drawing.asking import draw_ask, is_live
from playbench.drawing.choices import kind_of, target
from playbench.drawing.context import Context, Pictures
from playbench.drawing.dice import faces_of
from playbench.drawing.goods import icons_in
from playbench.drawing.memo import Memo
from playbench.drawing.pieces import standing_in
from playbench.drawing.scenes import draw_scene
from playbench.drawing.tray import draw_tray
from playbench.drawing.values import draw_attribute, draw_value, parts
from playbench.engine.api.declarations import Layout, hidden_by, label_of
from playbench.engine.observation.view import View
from playbench.sheets.display import Display

_NO_LAYOUT = Layout()
_UNFOLD = '<button class="pb-unfold" type="button"></button>'  # for when the script folds a seat


def _survey(name: str, value: Any, seat: int | None, context: Context) -> None:
    """Find the boards, and the places that stand for pieces."""
    kind = kind_of(value)
    if kind == "place":
        label = label_of(context.layout, name)
        context.pieces.setdefault(value["plan"], []).append((value["id"], seat, label))
    elif kind == "board":
        context.boards.append(value)
        context.plans[value["plan"]["key"]] = len(value["plan"]["places"])
        if seat is not None:
            context.own_boards.add((value["plan"]["key"], seat))
    elif kind == "pile":
        for standing in standing_in(value):
            context.standing.setdefault(standing.card["place"]["plan"], []).append(standing)
    elif kind == "goods":
        context.stores[seat] += 1
    elif kind != "card" and isinstance(value, list | dict):
        for part, each, whose in parts(name, value, context.names):
            _survey(part, each, seat if whose is None else whose, context)


@lru_cache(maxsize=1024)
def _order(names: tuple[str, ...], layout: Layout, whose: Literal["player", "game"]) -> list[str]:
    first = [name for row in layout.rows for name in row if name in names]
    hidden = hidden_by(layout, whose)
    return [n for n in dict.fromkeys((*first, *names)) if n not in hidden and n[:1] != "_"]


def _shown(attributes: View, layout: Layout, whose: Literal["player", "game"]) -> View:
    """The attributes to draw: those in the layout first, in its order."""
    return {name: attributes[name] for name in _order(tuple(attributes), layout, whose)}


@lru_cache(maxsize=4096)
def _heading(
    seat: int,
    colour: str,
    who: str,
    note: str,
    out: bool,
    skips: int,
    choice: int | None,
    *,
    mine: bool,
    playing: bool,
    waited: bool,
    won: bool,
) -> str:
    """The start of a seat, up to its counters."""
    states = {"mine": mine, "current": playing, "waited": waited, "out": out, "winner": won}
    classes = " ".join(f"pb-{name}" for name, on in states.items() if on)
    tags = ["you"] * mine + [note] * bool(note) + ["out"] * out
    if skips:
        tags.append("misses a turn" if skips == 1 else f"misses {skips} turns")
    doing = "winner" if won else "to play" if waited else "turn" * playing
    return (
        f'<section class="pb-seat {classes}" data-seat="{seat}"'
        f'{colours.paint(colour)}><div class="pb-who"><header{target(choice)}>'
        f"{who}<small>{escape(', '.join(tags))}</small><em>{doing}</em></header>"
    )


def _seat(player: View, view: View, note: str, score: str, context: Context) -> str:
    seat, result = player["seat"], view["result"]
    heading = _heading(
        seat,
        context.colours[seat],
        context.titles[seat],
        note,
        player["out"],
        player["skips"],
        context.choices.seats.get(seat),
        mine=seat == view["seat"],
        playing=not result and seat == view["current"] and view["turn"] > 0,
        waited=seat in view.get("waiting", ()),
        won=bool(result) and seat in result["winners"],
    )
    small = draw_value(score, player["score"], seat, context)[0] if score else ""
    large = ""
    for name, value in player["has"].items():
        drawn = draw_attribute(name, value, seat, context)
        small, large = small + drawn[0], large + drawn[1]
    return (
        f'{heading}<div class="pb-counters">{small}</div></div>'
        f'<div class="pb-things">{large}</div>{_UNFOLD}</section>'
    )


def _middle(view: View, shared: View, own: str, layout: Layout, tray: str, context: Context) -> str:
    drawn = {name: draw_attribute(name, value, None, context) for name, value in shared.items()}
    for name, scene in view.get("scenes", {}).items():
        if name not in hidden_by(layout, "game"):
            drawn[name] = ("", draw_scene(scene, name, context))
    rows = ["".join("".join(drawn.pop(name, ())) for name in row) for row in layout.rows]
    boards = [large for _, large in drawn.values() if large.startswith("<figure")]
    piles = [large for _, large in drawn.values() if not large.startswith("<figure")]
    small = "".join(small for small, _ in drawn.values())
    rows = [row for row in (*rows, "".join(boards) + own, "".join(piles)) if row]
    if not rows or "<figure" in rows[-1]:
        rows.append("")
    rows[-1] += (f'<div class="pb-counters">{small}</div>' if small else "") + tray
    lines = [f'<div class="pb-line">{row}</div>' for row in rows if row]
    html = "".join(line for line in lines if "<figure" in line)
    if (ring := html.find(" data-hollow>")) < 0:
        return "".join(lines)
    # The decks and dice go inside a ring, where the script finds that they fit.
    end = html.index(svg.AFTER_BOARD, ring)
    rest = "".join(line for line in lines if "<figure" not in line)
    return f'{html[:end]}<div class="pb-hollow">{rest}</div>{html[end:]}'


def _own_boards(players: list[View], view: View, context: Context) -> str:
    """The viewer's boards leave their seat, which must stay small enough to be always in view.

    With no board in common, everyone's do, if they are few.
    """
    everyone = not view.get("scenes") and len(context.boards) == len(context.own_boards) <= 4
    html = ""
    for player in (each for each in players if everyone or each["seat"] == view["seat"]):
        for name in [name for name, value in player["has"].items() if kind_of(value) == "board"]:
            html += draw_attribute(name, player["has"].pop(name), player["seat"], context)[1]
    return html


def _needs_room(player: View | None) -> bool:
    """Whether the viewer's own seat is too full to sit beside a board with the others."""
    return player is not None and any(
        kind_of(value) == "pile" and value["kind"] in ("hand", "outward")
        for value in player["has"].values()
    )


def _status(view: View) -> str:
    if "round_name" in view or "phase" in view:
        named = str(view.get("round_name", f"Round {view['round']}"))
        return f"{named} · {view['phase']}" if "phase" in view else named
    if not view["turn"]:
        return "Setup"
    # Two players take turns in the same order either way round.
    reversed_ = " · turn order reversed" * (view["direction"] < 0 and len(view["players"]) > 2)
    if view["current"] is None:
        return f"Turn {view['turn']}"
    return f"Round {view['round']} · turn {view['turn']}{reversed_}"


def frame(
    view: View,
    log_lines: Sequence[View] = (),
    *,
    layout: Layout | None = None,
    blurb: str = "",
    notes: Mapping[int, str] | None = None,
    asking: bool = True,
    memo: Memo | None = None,
    pictures: Pictures | None = None,
    display: Display | None = None,
) -> dict[str, Any]:
    """What static/table.js shows, from one viewer's view and log alone.

    The `blurb` heads the log, and a phone shows it until all have had a turn and room runs short.
    `notes` are words to show beside seats' names. Without `asking`, nothing can be chosen.
    One `memo` for all the frames of a match makes them cheaper, and changes none of them.
    `pictures` is asked only about faces that are drawn. `display` shows cards as their lists do.
    """
    layout, notes = layout or _NO_LAYOUT, notes or {}
    question = view["question"] if asking else None
    question = None if question and is_live(question) else question
    names = [player["name"] for player in view["players"]]
    own_colours = [colours.of_player(player["has"]) for player in view["players"]]
    context = Context(
        names, question, hidden_by(layout, "card"), memo, pictures, own_colours, display
    )
    context.icons = icons_in(view)
    context.seat, context.layout = view["seat"], layout
    players = [
        {**player, "has": _shown(player["has"], layout, "player")} for player in view["players"]
    ]
    shared = _shown(view["game"], layout, "game")
    for player, colour in zip(players, own_colours, strict=True):
        for name in colours.HEADINGS if colour else ():  # the seat itself shows it
            player["has"].pop(name, None)
    # A pile that the layout hides may still have pieces on the board.
    for holder in (view["game"], *(player["has"] for player in view["players"])):
        for name in hidden_by(layout, "game" if holder is view["game"] else "player"):
            if kind_of(holder.get(name)) == "pile":
                _survey(name, holder[name], None, context)
    for seat, attributes in [(None, shared), *((p["seat"], p["has"]) for p in players)]:
        for name, value in attributes.items():
            if type(value) in (list, dict):
                _survey(name, value, seat, context)
                context.dice += faces_of(name, value)
    lines, keys, news = story.recent(log_lines, view["seat"])
    context.lines, context.news = lines, lines[news:]
    tray = draw_tray(lines, keys, news, context)
    middle = _middle(view, shared, _own_boards(players, view, context), layout, tray, context)
    # Every player has a score, so one that is unnamed and untouched may not be part of the game.
    scored = layout.score != "score" or any(player["score"] for player in players)
    score = layout.score if scored and "score" not in hidden_by(layout, "player") else ""
    seats = [_seat(p, view, notes.get(p["seat"], ""), score, context) for p in players]
    mine = ""
    if type(me := view["seat"]) is int:  # the others sit in turn order from the viewer's left
        mine, seats = seats[me], seats[me + 1 :] + seats[:me]
    board = "<figure" in middle
    beside = board and not _needs_room(players[me] if mine else None)
    html = (
        f'<div class="pb-felt{" pb-with-board" * board}{" pb-beside" * beside}">'
        f'<div class="pb-common"><div class="pb-rivals">{"".join(seats)}</div>'
        f'<div class="pb-middle">{middle}</div></div>'
        f'<div class="pb-near">{mine}</div></div>{draw_ask(view, question, layout, context)}'
    )
    return {
        "html": html,
        "seat": view["seat"],
        "status": _status(view),
        "choices": context.choices.to_json(),
        "log": story.told(lines, keys, context),
        "news": len(lines) - news,
        "asides": asides(lines[news:], view["seat"]),
        "blurb": blurb,
        "opening": view["turn"] <= len(players) and not view["result"],
        "colours": context.colours,
        "named": colours.NAMED if view.get("scenes") else {},
    }
