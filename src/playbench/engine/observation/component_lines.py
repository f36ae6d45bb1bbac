"""The log's lines about goods, dice, pieces and rounds."""

from collections import Counter
from collections.abc import Sequence

from playbench.engine.observation.view import View
from playbench.engine.words import amount_words, pile_words, series, spaced, words

KINDS = frozenset({"goods", "throw", "change", "round", "phase", "add"})
MOST_NAMED = 4  # cards in one line about a change


def joined(last: View, line: View) -> View | None:
    """One line for two that tell of the same thing, such as two dice of one throw."""

    def alike(*facts: str) -> bool:
        return all(last.get(fact) == line[fact] for fact in ("kind", "seat", *facts))

    match line["kind"]:
        case "goods" if alike("from", "to"):
            return {**line, "amounts": dict(Counter(last["amounts"]) + Counter(line["amounts"]))}
        case "throw" if alike() and not line["first"]:
            return {**last, "faces": last["faces"] + line["faces"]}
        case "add" if alike("to"):
            return {**line, "cards": last["cards"] + line["cards"]}
        case "change" if alike("name", "value") and not _is_number(line["value"]):
            if line["name"] != "place" or line["value"] is None:
                return {**line, "cards": last["cards"] + line["cards"]}
    return None


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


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
    if len(told) > MOST_NAMED or (name == "place" and several):
        told = [f"{len(told)} {'pieces' if 'piece' in cards[0] else 'cards'}"]
    who = _capital(whose + series([each.removeprefix("a " * bool(whose)) for each in told]))
    if name == "place":
        if value is None:
            return f"{who} leave the board." if several else f"{who} leaves {before['name']}."
        if before is None:
            return f"{who} goes to {value['name']}."
        return f"{who} moves from {before['name']} to {value['name']}."
    if isinstance(value, bool):
        return f"{who} {'are' if several else 'is'} {'no longer ' * (not value)}{spaced(name)}."
    if _is_number(value) and _is_number(before):
        way = "rises" if value > before else "falls"
        return f"{who}: {spaced(name)} {way} from {words(before, ())} to {words(value, ())}."
    return f"{who}: {spaced(name)} is now {words(value, names)}."


def text(line: View, names: Sequence[str]) -> str:
    match line["kind"]:
        case "goods":
            return _goods(line, names)
        case "change":
            return _change(line, names)
        case "throw":
            who = "The dice show" if line["seat"] is None else f"{names[line['seat']]} rolls"
            return f"{who} {series([words(face, names) for face in line['faces']])}."
        case "add":
            cards = line["cards"]
            what = words(cards, names) if len(cards) <= MOST_NAMED else f"{len(cards)} new cards"
            verb = "is" if len(cards) == 1 else "are"
            return f"{_capital(what)} {verb} added to {pile_words(line['to'], names)}."
        case "round":
            return f"{line['name']} {line['number']} begins."
    return f"Phase: {line['name']}."
