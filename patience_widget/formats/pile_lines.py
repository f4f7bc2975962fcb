"""The line of a position that lists one pile, or a row of single cards."""

from __future__ import annotations

import re

from ..engine.description import Table
from ..engine.errors import NotationError
from .decks import cards_in
from .notation import place_named
from .partial_positions import ANY_CARD, MORE_CARDS, Sketch

_NO_CARDS = ("-", "--", "empty", "(empty)", "none")
Typed = tuple[Sketch, int | None]  # a pile, and how many of its cards are in brackets


def read_piles(table: Table, name: str, text: str, fill: bool) -> dict[int, Typed]:
    """Where places hold a card each, a line may run on into those that follow."""
    singles = (
        table.tableau
        if table.tableau_spec.capacity == 1 and not table.tableau_spec.receives
        else range(0)
    )
    if name[0] == "R" and len(table.reserves) > 1 == table.specs[table.reserves[0]].dealt:
        singles, name = table.reserves, "R1" if name == "R" else name
    place = place_named(table, name)
    words = (
        re.findall(r"\[[^]]*\]?|(?<!\S)--?(?!\S)|(?:(?!\s--?(?!\S))[^[])+", text)
        if place in singles
        else []
    )
    piles = [
        ((card,), unseen and 1) if card else ((), None)
        for word in filter(None, map(str.strip, words))
        for sketch, unseen in [read_pile_line(word, fill)]
        for card in sketch or [None]
    ]
    if len(piles) < 2:
        return {place: read_pile_line(text, fill and place not in table.foundation)}
    if place + len(piles) > singles.stop:
        raise NotationError(f"The line runs on past {table.names[singles[-1]]}, a card to a place.")
    return dict(enumerate(piles, start=place))


def read_pile_line(text: str, fill: bool) -> Typed:
    if text.lower() in _NO_CARDS:
        return (), None
    if not text.startswith("["):
        return _read_sketch(text, fill), None
    hidden, bracket, shown = text[1:].partition("]")
    if not bracket:
        raise NotationError("The [ before the unseen cards has no ].")
    unseen = _read_sketch(hidden, fill)
    if MORE_CARDS in unseen:
        raise NotationError("Brackets count their cards, so write ? for each, and not ...")
    return unseen + _read_sketch(shown, fill), len(unseen)


def _read_sketch(text: str, fill: bool) -> Sketch:
    if not fill:
        if ANY_CARD in text.split() or MORE_CARDS in text.split():
            raise NotationError(
                "? and ... stand for cards only with fill=True, and never on a foundation."
            )
        return cards_in(text)
    parts = re.split(r"(\?|\.\.\.)", text)
    if parts.count(MORE_CARDS) > 1:
        raise NotationError("A pile may have ... only once.")
    return tuple(
        item
        for part in parts
        for item in ((part,) if part in (ANY_CARD, MORE_CARDS) else cards_in(part))
    )
