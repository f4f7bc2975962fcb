"""The lines of a position that give its foundations and its base rank."""

from __future__ import annotations

from collections import Counter
from itertools import product

from ..engine.cards import ACE, KING, Card, Pile, a_rank, find_card, rank_label, rank_name
from ..engine.description import Table
from ..engine.errors import NotationError, quoted
from .pile_lines import read_pile_line
from .text_lines import TextLine, reading


def read_base(table: Table, line: TextLine | None, foundations: list[Pile]) -> int:
    if line:
        with reading(line):
            card = find_card(line.text + " S") or find_card(line.text)
            if card is None or card.rank > table.ranks:
                raise NotationError(f"{quoted(line.text)} is not a rank.")
            if table.base_rank not in (None, card.rank):
                raise NotationError(f"This game's base rank cannot be {rank_name(card.rank)}.")
            return card.rank
    if table.base_chosen and not foundations:
        return 0
    if table.base_rank is None and not foundations:
        raise NotationError("With no foundation begun, a position needs a line such as 'base: Q'.")
    return table.base_rank or foundations[0][0].rank


def read_tops(table: Table, group: str, text: str) -> list[Pile]:
    """A line such as "F: 5H 3C": a card for each foundation or, failing that, one foundation."""
    if group == "F" and len(table.groups) > 1:
        raise NotationError("Write FA for the ace piles and FK for the king piles.")
    cards = tuple(card for card in read_pile_line(text, fill=False)[0] if isinstance(card, Card))
    if table.removes == "whole-suits" and len(cards) == table.ranks:
        return [cards]
    if (
        table.by_suit
        and len({card.suit for card in cards}) == 1
        and 4 * len(cards) > len(table.groups[group])
    ):
        return [cards]
    return [(card,) for card in cards]


def check_one_base(foundations: list[tuple[TextLine, str, Pile]], group: str) -> None:
    if len({cards[0].rank for _, name, cards in foundations if name == group}) > 1:
        raise NotationError(
            "These top cards need a line such as 'base: Q', which gives the rank that the "
            "foundations start from."
        )


def foundation_for(
    table: Table, piles: list[Pile], name: str, cards: Pile, base_rank: int, fill: bool
) -> tuple[int, Pile]:
    """Each place belongs to a suit, which a person typing need not know.

    With `fill`, the top cards stand for the whole foundation, of the kind named if they can.
    """
    if name in table.groups:
        searches = [(table.groups[name], KING)]
    else:
        named = table.places[name]
        anywhere, alike = (named, *table.foundations), table.groups[table.foundation[named].group]
        searches = [(anywhere, 1), *([((named, *alike), KING), (anywhere, KING)] if fill else [])]
    for places, starts in searches:
        for start, place in product(range(starts), places):
            whole = table.sequence(place, base_rank)[: start + len(cards)]
            if not piles[place] and whole[start:] == cards:
                return place, whole
    raise NotationError(
        f"{quoted(' '.join(map(str, cards)))} fits no free foundation: "
        f"each runs in one suit from its base card, and the base rank is {rank_name(base_rank)}."
    )


def suitless_foundation_for(
    table: Table, piles: list[Pile], name: str, cards: Pile, spare: Counter[Card] | None
) -> tuple[int, Pile]:
    """For foundations that take any suit. `spare` cards, if given, fill in under those typed."""
    free = [at for at in table.groups.get(name) or (table.places[name],) if not piles[at]]
    if table.removes == "whole-suits":
        suit = tuple(Card(rank, cards[0].suit) for rank in range(ACE, table.ranks + 1))
        if free and (
            cards in (suit, suit[::-1]) or (spare is not None and cards == suit[-len(cards) :])
        ):
            return next(at for at in table.foundations if not piles[at]), suit
        raise NotationError("A foundation of this game is a whole suit, or else is empty.")
    typed = [card.rank for card in cards]
    for place in free:
        ranks = [card.rank for card in table.sequence(place, ACE)]
        for start in range(1 if spare is None else len(ranks)):
            if ranks[start : start + len(cards)] == typed:
                return place, (*(_take(rank, spare or Counter()) for rank in ranks[:start]), *cards)
    order = free and " ".join(rank_label(card.rank) for card in table.sequence(free[0], ACE))
    fault = (
        f"does not fit {table.names[free[0]]}, which runs {order}"
        if free
        else "fits no free foundation"
    )
    raise NotationError(f"{quoted(' '.join(map(str, cards)))} {fault}.")


def _take(rank: int, spare: Counter[Card]) -> Card:
    card = next((card for card in spare.elements() if card.rank == rank), None)
    if card is None:
        raise NotationError(f"This foundation needs {a_rank(rank)}, but all are used elsewhere.")
    spare[card] -= 1
    return card
