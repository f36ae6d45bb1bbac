"""Each line of the log, in people's words."""

import re
from collections.abc import Sequence

from playbench.engine.observation.ending import ending
from playbench.engine.observation.folding import is_number
from playbench.engine.observation.view import View
from playbench.engine.words import (
    amount_words,
    option_words,
    pile_words,
    sentence,
    series,
    spaced,
    words,
)

MOST_MOVED = 10  # cards that one line names
MOST_CHANGED = 4
LONG_PROMPT = 60  # letters
_STOPS = tuple(".?!:\u2026\u3002\uff01\uff1f\u061f")
_QUESTION_END = re.compile(r"(?<=[?\u061f])(?: |$)|(?<=\uff1f)")
_SENTENCE_END = re.compile(r"(?<=[.?!\u061f]) |(?<=[\u3002\uff01\uff1f])(?!$)")
# Any other name gets "pile" after it, since it need not be a noun: "the sick pile".
_IS_A_PILE = re.compile(
    r"\b(deck|hand|pile|heap|stack|table|board|row|supply|market|bag|box|pot)\b|([^s]s|\d|\b.)$",
    re.I,
)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _pile(pile: View, names: Sequence[str], whose: int | None = None) -> str:
    """If it is `whose`, the sentence has named its owner already."""
    if "places" in pile:
        return series(pile["places"])
    name = spaced(pile.get("title") or pile["name"])
    own = whose is not None and pile["owner"] == whose
    told = f"their {name}" if own else pile_words(pile, names)
    return told if "title" in pile or _IS_A_PILE.search(name) else f"{told} pile"


def parted(prompt: str) -> tuple[str, str]:
    """A prompt as far as its question, and what it goes on to explain."""
    end = _QUESTION_END.search(prompt)
    if end is None and len(prompt) > LONG_PROMPT:
        end = _SENTENCE_END.search(prompt)
    return (prompt[: end.start()], prompt[end.end() :]) if end else (prompt, "")


def question_in(prompt: str) -> str:
    """The log need not repeat what a prompt explains, before or after it asks."""
    asking = parted(prompt)[0]
    return _SENTENCE_END.split(asking)[-1] if len(prompt) > LONG_PROMPT else asking


def _answer(line: View, names: Sequence[str]) -> str:
    who, answer = names[line["seat"]], line["answer"]
    if "offer" in line:
        return f"{who} {answer}s."
    if "done" in line:
        told = f"{who} chooses {line['done']}."
    elif answer == {"type": "secret"}:
        told = f"{who} chooses in secret."
    else:
        said = option_words(answer, names)
        if isinstance(answer, str) and " " in answer:  # "chooses end the turn" is no sentence
            said = f"\u201c{said}\u201d"
        told = f"{who} chooses {said}{'.' * (not said.endswith(_STOPS))}"
    prompt = question_in(line.get("prompt", "").strip())
    return f"{prompt}{':' * (not prompt.endswith(_STOPS))} {told}" if prompt else told


def _reason(line: View) -> str:
    return f" {line['reason']}" if "reason" in line else ""


def _roll(line: View, who: str) -> str:
    sides, value, reason = line["sides"], line["value"], _reason(line)
    die = "die" if sides == 6 else f"{sides}-sided die"
    if not line["named"]:
        return f"The {die}{reason} shows {value}."
    article = "an" if sides in (11, 18) or str(sides).startswith("8") else "a"
    return f"{who} rolls {value}{f' on {article} {die}' * (sides != 6)}{reason}."


def _move(line: View, names: Sequence[str]) -> str:
    cards, source, to = line["cards"], line["from"], line["to"]
    what = words(cards, names) if len(cards) <= MOST_MOVED else f"{len(cards)} cards"
    giver, taker = source["owner"], to["owner"]
    if len(line.get("places", ())) == len(cards) <= MOST_MOVED:  # tiles that are taken away
        source = {**source, "places": line["places"]}
    # The pile of a state, such as being sick, is named after its card.
    state = len(cards) == 1 and what.casefold() in (spaced(end["name"]) for end in (source, to))
    if taker is not None:
        who, origin = names[taker], _pile(source, names, taker)
        if line["manner"] == "draw":
            usual = source["name"] == "deck"
            return f"{who} draws {what}{'' if usual else f' from {origin}'}."
        if giver == taker:
            if line["manner"] == "put":
                return f"{who} puts {what} in {_pile(to, names, taker)}."
            if line["manner"]:
                return f"{who} {line['manner']}s {what}."
            return f"{who} moves {what} from {origin} to {_pile(to, names, taker)}."
        if giver is not None:
            return f"{who} gets {what} from {names[giver]}."
        return f"{who} gets {what}{'' if state else f' from {origin}'}."
    verb = "goes" if len(cards) == 1 else "go"
    where = f"{line['piles']} piles" if "piles" in line else _pile(to, names)
    if giver is None:
        return f"{_capital(what)} {verb} from {_pile(source, names)} to {where}."
    if state:
        return f"{names[giver]} no longer has the {what} card."
    if all("name" in card for card in cards) and len(cards) <= MOST_MOVED:
        return f"{names[giver]}'s {what} {verb} to {where}."
    return f"{_capital(what)} {verb} from {_pile(source, names)} to {where}."


def _show(line: View, names: Sequence[str]) -> str:
    what, pile = words(line["things"], names), line["pile"]
    if line["seat"] is not None:
        where = f" in {_pile(pile, names, line['seat'])}" if pile else ""
        return f"{names[line['seat']]} looks at {what}{where}."
    if "held" in line:
        owners = ("The" if seat is None else f"{names[seat]}'s" for seat, _ in line["held"])
        return " ".join(
            f"{whose} {spaced(name)} is shown: {words(thing, names)}."
            for whose, (_, name), thing in zip(owners, line["held"], line["things"], strict=True)
        )
    if not pile:
        return f"Everyone sees {what}."
    if pile["owner"] is not None:
        return f"{names[pile['owner']]} shows {what}."
    verb = "is" if len(line["things"]) == 1 else "are"
    return f"{_capital(what)} {verb} turned up in {_pile(pile, names)}."


def _goods(line: View, names: Sequence[str]) -> str:
    what = amount_words(line["amounts"])
    source, to = (line[end] and words(line[end], names) for end in ("from", "to"))
    if source and to:
        return f"{_capital(source)} gives {what} to {to}."
    return f"{_capital(source or to)} {'pays' if source else 'gains'} {what}."


def _change(line: View, names: Sequence[str]) -> str:
    cards, name, before, value = line["cards"], line["name"], line["before"], line["value"]
    several, whose = len(cards) > 1, "" if line["seat"] is None else f"{names[line['seat']]}'s "
    if name == "place":  # the line itself says where they are
        cards = [{**card, "place": None} for card in cards]
    told = [words(card, names) for card in cards]
    if len(told) > MOST_CHANGED or (name == "place" and several):
        told = [f"{len(told)} {'pieces' if 'piece' in cards[0] else 'cards'}"]
    who = _capital(whose + series([each.removeprefix("a " * bool(whose)) for each in told]))
    if name == "place":
        if value is None:
            return f"{who} leave the board." if several else f"{who} leaves {before['name']}."
        if before is None:
            return f"{who} {'goes to' if 'piece' in cards[0] else 'is laid on'} {value['name']}."
        return f"{who} moves from {before['name']} to {value['name']}."
    if isinstance(value, bool):
        return f"{who} {'are' if several else 'is'} {'no longer ' * (not value)}{spaced(name)}."
    if is_number(value) and is_number(before):
        return f"{who}: {spaced(name)} {words(before, ())} → {words(value, ())}."
    return f"{who}: {spaced(name)} is now {words(value, names)}."


def _pawn(line: View, names: Sequence[str]) -> str:
    seat, pawn = line["seat"], spaced(line["name"])
    who = f"The {pawn}" if seat is None else names[seat] + f"'s {pawn}" * bool(pawn)
    if line["value"] is None:
        return f"{who} is taken off {line['before']['name']}."
    return f"{who} moves to {line['value']['name']}."


def _numbers(line: View, names: Sequence[str]) -> str:
    told = (f"{spaced(name)} {before:,} → {now:,}" for name, before, now in line["numbers"])
    return f"{names[line['seat']]}: {', '.join(told)}."


def text(line: View, names: Sequence[str]) -> str:
    who = "" if line["seat"] is None else names[line["seat"]]
    match line["kind"]:
        case "turn":
            return f"Turn {line['turn']}: {who}".removesuffix(": ") if line["turn"] else "Setup"
        case "round" | "phase":
            return f"{line['name']} begins."
        case "answer":
            return _answer(line, names)
        case "roll":
            return _roll(line, who)
        case "throw":
            faces = series([words(face, names) for face in line["faces"]])
            return f"{who} rolls {faces}." if who else f"The dice show {faces}."
        case "pick":
            return f"Picked at random{_reason(line)}: {words(line['value'], names)}."
        case "move":
            return _move(line, names)
        case "add":
            cards = line["cards"]
            what = words(cards, names) if len(cards) <= MOST_CHANGED else f"{len(cards)} new cards"
            verb = "is" if len(cards) == 1 else "are"
            return f"{_capital(what)} {verb} added to {_pile(line['to'], names)}."
        case "shuffle":
            pile = _pile(line["pile"], names)
            verb = "are" if pile.endswith("s") and not pile.endswith("ss") else "is"
            return f"{'T' + pile[1:] if line['pile']['owner'] is None else pile} {verb} shuffled."
        case "show":
            return _show(line, names)
        case "secret":
            known = "value" in line["value"]
            return f"{who} {'secretly ' * known}gets {words(line['value'], names)}."
        case "goods":
            return _goods(line, names)
        case "change":
            return _change(line, names)
        case "pawn":
            return _pawn(line, names)
        case "numbers":
            return _numbers(line, names)
        case "out":
            return f"{who} is out."
        case "end":
            return ending(line, names)
    told = sentence(line["parts"], names)
    if "audience" in line:
        return f"Only to {series([names[seat] for seat in line['audience']]) or 'nobody'}: {told}"
    return told
