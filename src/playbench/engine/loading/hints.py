"""Python's errors about our own objects, in the table's words."""

import difflib
import re
import traceback

from playbench.engine.model.cards import TO_CHANGE, Card
from playbench.engine.model.goods import Goods, icons_of
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.secret import Secret

_NO_NUMBER = re.compile(r"(?=.*'(str|NoneType)')(?=.*'(int|float)')|concatenate str|str.* integer")


_CALLS = {
    r"\.draw\(\) missing": "Say where the card goes, as in deck.draw(player.hand).",
    r"between instances of '(Hand|Pile|Deck)' and 'int'": "Count a pile with len(pile). To deal, "
    "give the pile first, as in deck.deal(player.hand, 5).",
    r"\.end\(\) got an unexpected keyword": 'Write self.end(player, reason="...").',
}


def _has_a_card(error: BaseException) -> bool:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(isinstance(each, Card) for frame in frames[-2:] for each in frame.f_locals.values())


def _last_line(error: BaseException) -> str:
    return "".join(frame.line or "" for frame in traceback.extract_tb(error.__traceback__)[-1:])


def hint(error: BaseException) -> str:
    """What to add to Python's message, if anything."""
    if isinstance(error, TypeError) and _NO_NUMBER.search(str(error)) and _has_a_card(error):
        return "If that is a card's number, `playbench cards` finds its odd or blank cells."
    if isinstance(error, TypeError):
        return next((told for slip, told in _CALLS.items() if re.search(slip, str(error))), "")
    if isinstance(error, IndexError) and ".unplaced[" in _last_line(error):
        return "Every piece of that pile is on the board. Test `if pile.unplaced:` first."
    if not isinstance(error, AttributeError):
        return ""
    thing, name = error.obj, error.name
    if str(error).startswith(("'Card' object", "'Piece' object")) and name is None:  # assignment
        return f"A card never changes. {TO_CHANGE}"
    if name is None:
        return ""
    if isinstance(thing, Card):
        if thing.name == "?" and not thing._fields:
            return "This seat has not seen that card."
        return f"The card {thing.name} has: {', '.join(['name', *thing._fields | thing._starts])}."
    if isinstance(thing, Pile):
        return "A pile has add, shuffle, top, draw, deal, move_all and swap. A card has move_to."
    if isinstance(thing, Secret):
        return "Read a secret through its value."
    for store, goods in vars(thing).items() if isinstance(thing, Player) else ():
        if isinstance(goods, Goods) and name in icons_of(goods):
            return f"That is one of their goods: write {store}.{name}."
    if type(thing) is Player:
        return "Declare it on your own Player class, and name that class as in Game[MyPlayer]."
    known = [each for each in dir(thing) if not each.startswith("_")]
    near = difflib.get_close_matches(name, known, n=1)
    return f"Did you mean {near[0]!r}?" if near else ""
