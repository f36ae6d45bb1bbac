"""A game's box: its cards, boards, tokens and sheets, from what trial games used."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from playbench import disk
from playbench.drawing import colours
from playbench.drawing.boards import owner_of, printed_board
from playbench.drawing.choices import kind_of
from playbench.drawing.context import Context
from playbench.drawing.scenes import scene_picture
from playbench.engine.loading.variant import Variant
from playbench.engine.observation.view import View
from playbench.engine.words import counted, series, spaced, words
from playbench.printing.gather import add_cards
from playbench.printing.kit import Board, Kit, PlayerSheet, Token
from playbench.printing.survey import Survey, survey, things
from playbench.sheets import roles

MOST_SPACE = 40  # mm from one space of a board to the next
LEAST_SPACE = 17  # a token is 16 mm across
PAGE = (259, 190)  # what both A4 and Letter hold, inside the margins
MAX_TOKENS = 120  # of one kind
MAX_GOODS = 12  # entries of a dict that each get a row on a sheet
MAX_KINDS = 40  # of mark on one board; more are numbers or words to write in
_GREY = "#5c6470"


def from_game(variant: Variant) -> Kit:
    rules, found = variant.rules, survey(variant)
    hidden = rules.layout.hide if rules.layout else []
    kit = Kit(
        rules.title,
        rules.file.parent,
        rules.id,
        version=variant.version if len(rules.versions) > 1 else "",
        file_name=rules.id,
        review=True,
        in_library=rules.in_library,
        notices=found.notices,
    )
    add_cards(kit, rules, found.cards.values())
    needs = [f"{'an' if str(n)[0] == '8' else 'a'} {n}-sided die" for n in sorted(found.dice)]
    if found.live:
        kit.notices.append(f"{kit.title} is played in real time, so it has no board to print.")
    else:
        kit.boards = list(_boards(found, hidden, kit.notices)) or list(_scenes(found, hidden))
        kit.tokens = _tokens(found, needs, hidden)
        kit.sheets = _sheets(found, hidden, rules.layout.score if rules.layout else "score")
    if variant.players < (most := max(rules.seats)):
        kit.notices.append(
            f"This is a set for {counted(variant.players, 'player')}. "
            f"Add --players {most} for a full table."
        )
    if rules.rulebook:
        text, guess = disk.decode(rules.rulebook.read_bytes())
        kit.rulebook = text + _about(variant, needs)
        if guess:
            kit.notices.append(f"{rules.rulebook.name}: {guess}")
    else:
        where = "beside rules.py"
        if rules.file.name != "rules.py":
            where = f"in a folder with {rules.file.name}, renamed rules.py"
        kit.no_rulebook = f"No rulebook is printed. For one, write rulebook.md {where}."
        if needs:
            kit.no_rulebook += f" To play, you will also need {series(needs)}."
    return kit


def _about(variant: Variant, needs: list[str]) -> str:
    rules = variant.rules
    edition = f", version {variant.version}" if len(rules.versions) > 1 else ""
    text = f"\n\n## This print\n\nMade for {counted(variant.players, 'player')}{edition}."
    if needs:
        text += f" You will also need {series(needs)}."
    for name, value in variant.options.items():
        text += f"\n- {rules.options[name].help or spaced(name)}: **{words(value, ())}**"
    return text


def _title(name: str) -> str:
    text = spaced(name)
    return text[:1].upper() + text[1:]


def _millimetres(across: float, down: float) -> tuple[float, float]:
    """A board's size: on as few pages as leave its spaces large enough for tokens."""
    long, short = max(across, down), min(across, down)
    space = float(LEAST_SPACE)
    for wide, high in ((1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (4, 4)):
        rooms = [sorted((a * wide, b * high), reverse=True) for a, b in (PAGE, PAGE[::-1])]
        fits = max(min(room[0] / long, room[1] / short) for room in rooms)
        if fits >= (LEAST_SPACE if wide > 1 else 21):  # names want a little more, if it is cheap
            space = min(fits, MOST_SPACE)
            break
    return math.floor(across * space), math.floor(across * space) * down / across


def _boards(found: Survey, hidden: list[str], notices: list[str]) -> Iterator[Board]:
    openings = [
        {(seat, name): value for seat, name, value in things(seen) if kind_of(value) == "board"}
        for seen in found.openings
    ]
    for (seat, name), board in openings[0].items():
        plan, title = board["plan"], _title(name)
        if plan["kind"] == "grid" and any(
            kind_of(m) in ("card", "pile") for _, m in board["marks"]
        ):
            notices.append(
                f"{title} is not printed: lay its cards on the table, {plan['columns']} across "
                f"and {plan['rows']} down."
            )
            continue
        # A wall that stands in every game is part of the printed board.
        walls = [
            mark
            for mark in board["marks"]
            if plan["places"][mark[0]]["kind"] == "edge"
            and all(mark in each.get((seat, name), board)["marks"] for each in openings)
        ]
        context = Context([player["name"] for player in found.openings[0]["players"]], None, hidden)
        picture, across, down = printed_board({**board, "marks": walls}, context)
        spaces: dict[str, dict[str, None]] = {}
        for place in plan["places"]:
            if text := roles.cell(place["fields"], "text"):
                spaces.setdefault(str(text), {})[place["name"]] = None
        key = [(", ".join(names), text) for text, names in spaces.items()]
        title += "" if seat is None else f", player {seat + 1}"
        yield Board(title, picture, *_millimetres(across, down), tuple(key))


def _scenes(found: Survey, hidden: list[str]) -> Iterator[Board]:
    """What a scene shows at the start of every game is its board."""
    for name, scene in found.scenes[0].items():
        fixed = [
            shape
            for shape in scene["shapes"]
            if kind_of(shape["colour"]) != "player"
            and all(shape in each[name]["shapes"] for each in found.scenes)
        ]
        if fixed and name not in hidden:
            long, short = sorted((scene["width"], scene["height"]), reverse=True)
            scale = min(PAGE[0] / long, PAGE[1] / short) * 0.999
            picture = scene_picture({**scene, "shapes": fixed}, Context(()), paper=colours.WHITE)
            yield Board(_title(name), picture, scene["width"] * scale, scene["height"] * scale)


def _token_for(mark: Any, names: list[str]) -> tuple[str, str] | None:
    """A mark's label and colour, if a token can stand for it."""
    if kind_of(mark) == "secret":
        mark = mark["value"]
    if kind_of(mark) in ("card", "pile") or mark is False:
        return None
    if (seat := owner_of(mark)) is not None:
        label = words(mark, [""] * len(names)).removeprefix(" and ").removesuffix(" and ")
        return label or str(seat + 1), colours.of_seat(seat)
    label = "" if mark is True else words(mark, names)
    return label, colours.common(label) or _GREY


def _in_use(
    seen: View, plans: set[str], needs: list[str], hidden: list[str]
) -> Counter[tuple[str, str, str]]:
    """The tokens on the table in one view: each one's label, colour and caption."""
    used: Counter[tuple[str, str, str]] = Counter()
    names = [player["name"] for player in seen["players"]]
    for seat, name, value in things(seen):
        attribute = name.split()[0].rstrip(":")
        if kind_of(value) == "place" and value["plan"] in plans and attribute not in hidden:
            what = spaced(attribute)
            if seat is not None:
                used[str(seat + 1), colours.of_seat(seat), what] += 1
            else:
                used[what, _GREY, ""] += 1
        elif kind_of(value) == "board":
            for number, marked in value["marks"]:
                if value["plan"]["places"][number]["kind"] == "edge":
                    needs += ["a pencil"] * ("a pencil" not in needs)
                    continue
                several = isinstance(marked, list) and owner_of(marked) is None
                for mark in marked if several else [marked]:
                    if token := _token_for(mark, names):
                        used[*token, ""] += 1
    return used


def _tokens(found: Survey, needs: list[str], hidden: list[str]) -> list[Token]:
    opening = found.openings[0]
    plans = {v["plan"]["key"] for _, _, v in things(opening) if kind_of(v) == "board"}
    most: Counter[tuple[str, str, str]] = Counter()
    for seen in found.openings if plans else ():
        most |= _in_use(seen, plans, needs, [])
    # What the table hides may be set out at the start, but what it gathers later is bookkeeping.
    for seen in found.later if plans else ():
        most |= _in_use(seen, plans, needs, hidden)
    if sum(not caption for _, _, caption in most) > MAX_KINDS:
        needs += ["a pencil"] * ("a pencil" not in needs)
        most = Counter({token: count for token, count in most.items() if token[2]})
    # Every colour gets as many marks as the one that needed most, and some to spare.
    seats = [(str(p["seat"] + 1), colours.of_seat(p["seat"]), "") for p in opening["players"]]
    if marks := max(most[token] for token in seats):
        most |= Counter(dict.fromkeys(seats, marks + marks // 4))
    return [
        Token(label, min(count, MAX_TOKENS), colour, caption)
        for (label, colour, caption), count in most.items()
    ]


def _spread(attributes: View, hidden: list[str]) -> View:
    """The attributes to show, with each entry of a dict, such as a store of goods."""
    shown = {k: v for k, v in attributes.items() if k not in hidden and not k.startswith("_")}
    for name, value in list(shown.items()):
        if kind_of(value) == "map":
            shown |= {f"{name}: {key}": n for key, n in value["items"] if isinstance(key, str)}
    return shown


def _counters(samples: list[View], openings: list[View], hidden: list[str]) -> dict[str, str]:
    """The numbers that change in play, each with its opening value if that is always the same."""
    found = {}
    samples, openings = ([_spread(each, hidden) for each in views] for views in (samples, openings))
    names = dict.fromkeys(name for each in samples for name in each)
    rows = Counter(name.partition(":")[0] for name in names)
    for name in (name for name in names if rows[name.partition(":")[0]] <= MAX_GOODS + 1):
        values = [each.get(name, 0) for each in samples]
        if len({value for value in values if type(value) in (int, float)}) > 1:
            starts = {words(each.get(name) or 0, ()) for each in openings if _is_plain(each, name)}
            found[_title(name)] = starts.pop() if len(starts) == 1 else ""
    return found


def _is_plain(attributes: View, name: str) -> bool:
    return not isinstance(attributes.get(name), list | dict)


def _sheets(found: Survey, hidden: list[str], score: str) -> list[PlayerSheet]:
    def held(views: list[View]) -> list[View]:
        return [{score: p["score"], **p["has"]} for seen in views for p in seen["players"]]

    everything = [*found.openings, *found.later]
    # A hidden card field may have the score's name, as in Layout(hide="gold", score="gold").
    unwanted = [name for name in hidden if name != score] + [score] * ("score" in hidden)
    own = _counters(held(everything), held(found.openings), unwanted)
    sheets = []
    for player in found.openings[0]["players"]:
        piles = [
            _title(name)
            for name, value in player["has"].items()
            if kind_of(value) == "pile" and value["kind"] != "hand" and name not in hidden
        ]
        if own or piles:
            seat = player["seat"]
            sheets.append(PlayerSheet(f"Player {seat + 1}", colours.of_seat(seat), own, piles))
    tables = [[seen["game"] for seen in views] for views in (everything, found.openings)]
    if shared := _counters(tables[0], tables[1], hidden):
        sheets.append(PlayerSheet("The table", _GREY, shared, []))
    return sheets
