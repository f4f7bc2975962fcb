"""Solvitaire's deals, both as it reads them and as it prints them, and lonelybot's."""

from __future__ import annotations

import json
import re
from collections import Counter

from ..engine.cards import ACE, RANKS, Card, Pile, rank_label
from ..engine.compiler import table_for
from ..engine.description import Table
from ..engine.errors import NotationError, counted, did_you_mean, quoted
from ..engine.position import Position
from ..engine.rules import RuleSet
from .positions import checked_position
from .solvitaire_rules import read_json

_KEYS = (
    "tableau piles",
    "foundations",
    "cells",
    "reserve",
    "stock",
    "waste",
    "hole",
    "sequences",
    "accordion",
)
_NUMBERED_RANK = re.compile(r"^1[123]?(?=\D)")


def read_solvitaire_deal(text: str, rules: RuleSet) -> Position:
    """Compulsory moves are left to be made."""
    data = read_json(text, "A position")
    if "foundation" in data and "foundations" not in data:  # as lonelybot spells it
        data["foundations"] = data.pop("foundation")
    table = table_for(rules)
    names: dict[int, list[str]] = {}
    for key, value in data.items():
        if key not in _KEYS or isinstance(value, dict):
            is_rules = isinstance(value, dict)
            advice = (
                " If these are rules, Rules.parse reads them."
                if is_rules
                else did_you_mean(key, _KEYS)
            )
            raise NotationError(
                f"{quoted(key)} is not a list of cards in a deal of Solvitaire's.{advice}"
            )
        if key != "foundations":
            names |= _placed(table, key, value)
    piles = [tuple(map(_card, names.get(place, ()))) for place in table.everywhere]
    base_rank = _put_out(table, piles, data.get("foundations"))
    position = checked_position(table, piles, base_rank)
    unseen = list(position.unseen)
    for place in table.tableau:
        # A suit in lower case lies face down.
        down = sum(name[-1].islower() for name in names.get(place, ()))
        unseen[place] = min(down, position.most_unseen(place))
    return position._replace(unseen=tuple(unseen))


def write_solvitaire_deal(position: Position) -> str:
    """In the form that Solvitaire reads, which is stricter than the one that it prints."""
    table = position.table

    def names(*places: int) -> list[str]:
        return [
            rank_label(card.rank) + (card.suit.lower() if is_down else card.suit)
            for place in places
            for height, card in enumerate(position.piles[place])
            for is_down in [place in table.tableau and height < position.unseen[place]]
        ]

    def slots(places: range) -> list[str]:
        return ["".join(names(place)) for place in places]

    data: dict[str, object] = {}
    if table.mechanic == "grid":
        firsts = table.tableau[:: table.ranks]
        data["sequences"] = [slots(range(first, first + table.ranks)) for first in firsts]
    elif table.mechanic == "accordion":
        data["accordion"] = names(*table.tableau)
    else:
        data["tableau piles"] = [names(place) for place in table.tableau]
    if table.foundation:
        # Solvitaire takes the base rank from the last card.
        data["foundations"] = names(*sorted(table.foundation, key=lambda at: -len(names(at))))
    if table.hole is not None and position.piles[table.hole]:
        data["hole"] = names(table.hole)[-1]
    if names(*table.cells):  # some releases refuse this key, even with nothing in it
        data["cells"] = slots(table.cells)
    if table.reserves:
        data["reserve"] = names(*table.reserves)
        if len(table.reserves) > 1 and any(len(names(at)) != 1 for at in table.reserves):
            data["reserve"] = [names(place) for place in table.reserves]
    for key, place in (("stock", table.stock), ("waste", table.waste)):
        if place is not None and place != table.hole and not table.gathers:
            data[key] = names(place)
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    return "{\n" + ",\n".join(lines).replace("], [", "],\n    [") + "\n}\n"


def _names(key: str, value: object, depth: int = 2) -> list[str]:
    """An empty pile may be written as an empty text."""
    if isinstance(value, str):
        return [value] if value else []
    if not (isinstance(value, list) and depth):
        raise NotationError(
            f"{key!r} holds {quoted(value)}, where a card or a list of cards belongs."
        )
    return [name for each in value for name in _names(key, each, depth - 1)]


def _card(name: str) -> Card:
    if name == "##":
        raise NotationError("The deal shows its face-down cards as ##, so they can't be known.")
    return Card.parse(_NUMBERED_RANK.sub(lambda rank: RANKS[int(rank[0]) - 1], name))


def _placed(table: Table, key: str, value: object) -> dict[int, list[str]]:
    names = _names(key, value)
    items = [_names(key, each) for each in value] if isinstance(value, list) else [names]
    places: list[int] = list(table.tableau)
    if key == "sequences" and isinstance(value, list):
        slots = [_names(key, slot) for row in value if isinstance(row, list) for slot in row]
        items = [[name for name in slot if _card(name).rank != ACE] for slot in slots]
    elif key == "accordion":
        items = [pile[-1:] for pile in items] + [[]] * (len(places) - len(items))
    elif key == "hole":
        places, items = [] if table.hole is None else [table.hole], [names]
    elif key != "tableau piles":
        places = [place for place in table.everywhere if table.kinds[place] == key.rstrip("s")]
        items = [names] if len(places) == 1 else items + [[]] * (len(places) - len(items))
    if len(items) != len(places) and (names or places):
        raise NotationError(
            f"{key!r} has {counted(len(items), 'pile')}, but these rules have {len(places)}. "
            "If it is a deal of another game, choose that game."
        )
    return dict(zip(places, items, strict=False))


def _put_out(table: Table, piles: list[Pile], foundations: object) -> int:
    """Add the cards that are out, many of which a deal leaves unsaid. Returns the base rank."""
    missing = Counter(table.cards) - Counter(card for pile in piles for card in pile)
    cards = list(map(_card, _names("foundations", foundations or [])))
    if not table.foundation:
        if cards:
            raise NotationError("'foundations' has cards, but these rules have no foundations.")
        for place in table.out_places:
            piles[place] = (*missing.elements(), *piles[place])
        return ACE
    if foundations is None:
        cards = [Card(rank, suit or "S") for _, rank, suit in table.starters]
    if (
        not (base_rank := table.base_rank or (cards[0].rank if cards else 0))
        and not table.base_chosen
    ):
        raise NotationError("The deal needs a card in 'foundations', to give the base rank.")
    homes = table.homes(base_rank)
    # Whole suits are listed from the king down.
    for card in sorted(cards, key=lambda card: card.rank) if table.removes else cards:
        taking = (at for at, height in homes[card] if len(piles[at]) == height)
        fitting = (
            at
            for at in taking
            if not (table.removes and piles[at] and piles[at][0].suit != card.suit)
        )
        if (place := next(fitting, None)) is None:
            raise NotationError(f"{card} is in 'foundations', but fits none of them.")
        piles[place] += (card,)
    return base_rank
