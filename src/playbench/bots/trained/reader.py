"""Reads a question as tokens: some for the table, and some for each kind of option."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from playbench.bots.trained.glance import Glance
from playbench.bots.trained.holdings import Cards
from playbench.bots.trained.surroundings import FEW, Chart, between
from playbench.bots.trained.tokens import NAMING, Features, Made, Slot, rounded
from playbench.engine.model.boards import Place
from playbench.engine.model.cards import Card
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision, Site
from playbench.engine.model.visibility import is_closed_hand

# Every table and every option has one of these features. They serve as the network's biases.
ANY_TABLE, ANY_OPTION = "table", "option"
MOST_TERMS = 8
_LIES = {"hand": "held", "pile": "laid", "deck": ""}


class Reading(NamedTuple):
    table: list[int]
    kinds: list[tuple[int, ...]]  # options that look alike are one kind
    kind_of: Sequence[int]  # by option
    looked: int  # places examined


def always(name: str, feature: str) -> Features:
    yield feature, 1
    yield f"{name} {feature}", 1


def whole(name: str, members: tuple[Any, ...]) -> Features:
    yield f"{NAMING}{name}:{members}", 1


class Reader:
    def __init__(self, mint: Callable[[Features], int], copies: dict[str, int]) -> None:
        self.table = Slot("", mint)
        self.sites: Made[Site, Slot] = Made(lambda site: Slot(f"line {site.calls}", mint))
        self.cards, self.charts = Cards(copies), Made(Chart)

    def read(self, question: Decision, options: Sequence[Any]) -> Reading:
        glance = Glance(question.state, question.seat, self.cards, self.charts)
        site, table = self.sites[question.site], glance.table(self.table)
        self._asked(glance, question, site, table)
        slot, base = site.under["option"], site.under[always][ANY_OPTION]
        kinds, kind_of = _edges(glance, options, slot, base)
        numbers = {kind: number for number, kind in enumerate(kinds)}
        closely, last = len(question.options) <= FEW, question.options[-1]
        terms: list[int] = []  # an offer's, which describe what accepting it would do
        for position, term in enumerate(question.terms[:MOST_TERMS]):
            self._term(glance, term, slot.under["about"].under[position], terms)
        for option in options[len(kind_of) :]:
            tokens = [base, *terms] if option is question.options[0] else [base]
            self._option(glance, option, slot, tokens, closely)
            if type(option) is int and type(last) is int:
                tokens.append(slot.under["short of the last"][rounded(last - option)])
            kind_of.append(numbers.setdefault(tuple(tokens), len(numbers)))
        return Reading(table, list(numbers), kind_of, glance.surroundings.looked)

    def _asked(self, glance: Glance, question: Decision, site: Slot, out: list[int]) -> None:
        parts = site.under
        out += (parts[always][ANY_TABLE], parts["prompt"][_impersonal(question.prompt, glance)])
        # Seats that bid together must bid alike, or a report would find an advantage in a habit.
        if question.seconds or (question.kind != "sealed" and glance.state.whose is not None):
            out.append(self.table.under["seat"][question.seat])
        if question.picked:
            out.append(parts["picks"][len(question.picked)])
            for each in question.picked[-MOST_TERMS:]:
                self._option(glance, each, parts["picked"], out, False)

    def _term(self, glance: Glance, term: Any, slot: Slot, out: list[int]) -> None:
        """Part of an offer. The view does not say where its cards lie, so neither does this."""
        if isinstance(term, Card) and glance.sees(term):
            glance.holdings.relate(type(term), slot, out)
        elif isinstance(term, list | tuple):
            for each in term[:MOST_TERMS]:
                self._term(glance, each, slot, out)
        elif isinstance(term, str):
            self._option(glance, term, slot, out, False)
        else:
            glance.value(term, slot, "", out)

    def _option(
        self, glance: Glance, option: Any, slot: Slot, out: list[int], closely: bool
    ) -> None:
        if isinstance(option, Enum):
            option = option.name
        if type(option) is str:
            out.append(slot[_impersonal(option, glance)])
            if glance.holdings.own or glance.holdings.lists:
                glance.holdings.relate_text(option, slot, out)
            glance.surroundings.relate_text(option, slot, out)
            if isinstance(pile := vars(glance.state.players[glance.seat]).get(option), Pile):
                out.append(slot.under["pile size"][len(pile)])
        elif isinstance(option, Card):
            self._card(glance, option, slot, out)
        elif type(option) is Place:
            glance.surroundings.relate(option, slot, out, closely)
        elif isinstance(option, tuple):
            for position, member in enumerate(option):
                self._option(glance, member, slot.under[position], out, closely)
            if all(type(member) in (int, str) for member in option):
                words = [_impersonal(m, glance) if type(m) is str else m for m in option]
                out.append(slot.under[whole][tuple(words)])
        elif isinstance(option, Player):
            self._player(glance, option, slot, out)
        else:
            glance.value(option, slot, "", out)

    def _card(self, glance: Glance, card: Card, slot: Slot, out: list[int]) -> None:
        pile, lies, blind = card._pile, "", False
        if pile is not None:
            owner = pile._label.owner
            out.append(
                slot.under["from"][pile._label.name, owner is not None and glance.who[owner]]
            )
            lies = _LIES[pile._kind] if owner == glance.seat else ""
            blind = is_closed_hand(pile, glance.eyes)
        if blind or not glance.sees(card):
            out.append(slot.under["back"][card._back.name])
        else:
            glance.holdings.relate(type(card), slot, out, lies)

    def _player(self, glance: Glance, player: Player, slot: Slot, out: list[int]) -> None:
        players, parts = glance.state.players, slot.under
        out.append(slot[glance.who[player.seat]])
        out.append(parts["behind"][rounded(max(p.score for p in players) - player.score)])
        for name, value in vars(player).items():
            if isinstance(value, Pile):
                out.append(parts[name].under["size"][len(value)])
            elif name not in ("seat", "name"):
                glance.value(value, parts[name], "", out, 2)


def _edges(
    glance: Glance, options: Sequence[Any], slot: Slot, base: int
) -> tuple[list[tuple[int, ...]], list[int]]:
    """Reads hundreds of edges at once, if the options start with them."""
    if len(options) <= FEW or type(options[0]) is not Place:
        return [], []
    plan, count = options[0]._plan, len(options)
    while type(options[count - 1]) is not Place:
        count -= 1
    ids = list(map(glance.surroundings.charts[plan].edges.get, options[:count]))
    if None in ids:
        return [], []
    codes = glance.surroundings.edge_codes(plan).take(np.fromiter(ids, np.intp, count))
    found = np.unique(codes)
    edges = slot.under[between]
    return [(base, edges[code]) for code in found.tolist()], found.searchsorted(codes).tolist()


def _impersonal(text: str, glance: Glance) -> str:
    """Names differ from table to table, so each becomes what that player is to the seat."""
    for player in glance.state.players:
        if player.name in text:
            break
    else:
        return text
    who = {player.name: f"@{glance.who[player.seat]}" for player in glance.state.players}
    names = "|".join(map(re.escape, sorted(who, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: who[found[0]], text)
