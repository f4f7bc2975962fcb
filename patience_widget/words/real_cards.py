"""What a game of real cards asks the player, and what it says that it does not know."""

from collections import Counter

from ..engine.description import Table
from ..engine.errors import counted, listed
from ..engine.position import Position
from ..engine.real_deal import is_blank
from ..engine.untold import Slot, asked, in_play_blanks
from .deal_passages import deal_passages

_MOST_PILES_NAMED = 4


def instructions(position: Position) -> str:
    """What the player is to do before the game can go on, if anything."""
    if not asked(position):
        return ""
    return f"{laying_out(position)} Tell {waiting_for(position)}.".strip()


def laying_out(position: Position) -> str:
    """How to deal, until the first card has been told."""
    return how_to_deal(position.table) if is_blank(position) else ""


def how_to_deal(table: Table) -> str:
    gaps = " Tell any ace for a gap." * (table.mechanic == "grid")
    return f"Lay out {' '.join(passage.text for passage in deal_passages(table))}{gaps}"


def card_at(position: Position, slot: Slot) -> str:
    """Such as "the top card of pile 3"."""
    (place, height), table = slot, position.table
    size, pile = len(position.piles[place]), table.spoken(place)
    if place in table.foundation and not position.base_rank:
        return "the base card"
    if place == table.stock and height == size - 1 >= position.face_down(place):
        return f"the {'next' if size > 1 else 'last'} card of {pile}, which lies face up"
    if size <= 1:
        is_one_place = table.tableau_spec.capacity == 1 and place in table.tableau
        return f"the card {'at' if is_one_place else 'in'} {pile}"
    if height == size - 1:
        return f"the top card of {pile}"
    if place in (table.stock, table.waste):
        return f"the {_ordinal(size - height)} card from the top of {pile}"
    return f"the {_ordinal(height + 1)} of the {size} cards in {pile}"


def waiting_for(position: Position) -> str:
    first, *rest = asked(position)
    return card_at(position, first) + f", and {len(rest)} more" * bool(rest)


def tell_first(position: Position) -> str:
    return f"The game is waiting to be told {waiting_for(position)}"


def still_needed(position: Position) -> str:
    """What a search that sees every card lacks, such as "12 more cards: 12 in the reserve"."""
    table, counts = position.table, Counter(place for place, _ in in_play_blanks(position))
    if not counts:
        return "how the cards will fall at the next shuffle"
    if len(counts) > _MOST_PILES_NAMED:
        kinds = Counter(table.kinds[place] for place in counts.elements())
        words = {"tableau": f"{table.words.pile}s", "cell": "cells", "foundation": "foundations"}
        parts = {f"the {words.get(kind) or table.word(kind)}": n for kind, n in kinds.items()}
    else:
        parts = {table.spoken(place): count for place, count in counts.items()}
    cards = counted(counts.total(), "more card")
    if len(parts) == 1:
        return f"{cards}, in {next(iter(parts))}"
    return f"{cards}: {listed((f'{count} in {pile}' for pile, count in parts.items()), 'and')}"


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 * (number % 100 // 10 != 1), "th")
    return f"{number}{ending}"
