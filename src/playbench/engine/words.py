"""Values from a view, in words."""

import re
import shlex
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any


def series(items: Sequence[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def span(numbers: Sequence[int]) -> str:
    """Player counts, as a game's box gives them."""
    if len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]}-{numbers[-1]}"
    return ", ".join(map(str, numbers))


def command_line(arguments: Iterable[str]) -> str:
    """Words to paste into this system's terminal."""
    if sys.platform != "win32":
        return shlex.join(arguments)
    # Both cmd and PowerShell take double quotes. PowerShell reads a bare "a,b" as a list.
    bare = re.compile(r"[\w./\\:=+-][\w./\\:=+@-]*").fullmatch
    return " ".join(w if bare(w) else '"' + w.replace('"', '""') + '"' for w in arguments)


def spaced(name: str) -> str:
    return name.replace("_", " ").strip()


def amount_words(amounts: Mapping[str, int]) -> str:
    return series([f"{count:,} {spaced(good)}" for good, count in amounts.items()]) or "nothing"


def pile_words(pile: dict[str, Any], names: Sequence[str]) -> str:
    whose = "the" if pile["owner"] is None else f"{names[pile['owner']]}'s"
    return f"{whose} {spaced(pile.get('title') or pile['name'])}"


def _several(values: list[Any], names: Sequence[str]) -> str:
    said = []
    for text, group in groupby(words(value, names) for value in values):
        count = len(list(group))
        if text == "a card" and count > 1:
            said.append(f"{count} cards")
        else:
            many = count > (3 if text[:1].isdigit() else 2)
            said += [f"{text} \u00d7{count}"] if many else [text] * count
    return series(said) or "nothing"


def words(value: Any, names: Sequence[str]) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "none"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if isinstance(value, list):
        return _several(value, names)
    if not isinstance(value, dict):
        return str(value)
    match value.get("type"):
        case "card":
            unseen = "a piece" if value.get("piece") else "a card"
            at = f" at {value['place']['name']}" if value.get("place") else ""
            return f"{value.get('name', unseen)}{at}"
        case "goods":
            return amount_words({good: count for good, count in value["held"].items() if count})
        case "dice":
            return _several(value["showing"], names)
        case "player":
            return names[value["seat"]]
        case "pile":
            return pile_words(value, names)
        case "secret":
            return words(value["value"], names) if "value" in value else "a secret"
        case "map":
            return ", ".join(f"{words(k, names)}: {words(v, names)}" for k, v in value["items"])
        case "object":
            return ", ".join(f"{spaced(k)} {words(v, names)}" for k, v in value["fields"].items())
        case "board":
            return "the board"
        case "place":
            return str(value["name"])
    return ", ".join(f"{key}: {words(each, names)}" for key, each in value.items())


def value_words(name: str, value: Any, names: Sequence[str]) -> str:
    """One of a card's changing values, as in "tapped" or "wounds 2"."""
    if isinstance(value, bool):
        return f"{'not ' * (not value)}{spaced(name)}"
    return f"{spaced(name)} {words(value, names)}"


def values_shown(card: dict[str, Any]) -> dict[str, Any]:
    """The changing values that are worth a counter: those that the face does not say already.

    On a board the face is out of sight, so a piece there shows those too.
    """
    printed, placed = card.get("fields", {}), card.get("place")
    return {
        name: value
        for name, value in card.get("now", {}).items()
        if (value or printed.get(name)) and (placed or value != printed.get(name))
    }


def option_words(option: Any, names: Sequence[str]) -> str:
    """Like `words`, but a tuple reads as one phrase and a face-down card gives its position."""
    if isinstance(option, list):
        if all(isinstance(member, dict) and member["type"] == "card" for member in option):
            return series([option_words(member, names) for member in option]) or "nothing"
        told = [option_words(member, names) for member in option]
        kinds = [isinstance(member, dict) and member["type"] for member in option]
        if kinds[-2:] == ["card", "place"]:
            told.insert(-1, "to" if "piece" in option[-2] else "on")
            if option[-2].get("place") == option[-1]:
                told[-1] = "stay"
        return " ".join(told)
    if not isinstance(option, dict) or option.get("type") != "card":
        return words(option, names)
    text = words(option, names)
    if "at" in option and "name" not in option and not option.get("place"):
        text = f"card {option['at'] + 1} of {pile_words(option['pile'], names)}"
    values = ", ".join(value_words(*each, names) for each in values_shown(option).items())
    return f"{text} ({values})" if values else text


def sentence(parts: Iterable[Any], names: Sequence[str]) -> str:
    text = ""
    for part in parts:
        said = words(part, names)
        joined = isinstance(part, str) and said.startswith(
            (",", ".", ":", ";", "!", "?", "'s", ")")
        )
        text += said if not text or joined or text.endswith("(") else f" {said}"
    return text
