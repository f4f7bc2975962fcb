"""Whether a game can still get anywhere."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from functools import lru_cache

from .effects import played
from .legality import legal_shifts
from .table import RESERVE, STOCK, WASTE, Position

SEARCH_LIMIT = 3000


@lru_cache(maxsize=512)
def is_stuck(start: Position, limit: int = SEARCH_LIMIT) -> bool | None:
    """True if no line of play makes progress, or None if `limit` positions do not settle it.

    Seeing a new card is progress, so the search never depends on a hidden one.
    """
    if start.unseen[STOCK]:
        return False
    # The most redeals left with each layout. The same cards with fewer can do nothing more.
    queue, known, searched = deque([start]), {layout(start): start.redeals_left or 0}, 1
    while queue:
        position = queue.popleft()
        for shift in legal_shifts(position):
            after = played(position, shift)
            if is_progress(start, after):
                return False
            if known.get(key := layout(after), -1) < (redeals := after.redeals_left or 0):
                if searched >= limit:
                    return None
                known[key], searched = redeals, searched + 1
                queue.append(after)
    return True


def is_progress(start: Position, end: Position) -> bool:
    return (
        end.unseen != start.unseen
        or _waiting(end) < _waiting(start)
        or end.cards_out() > start.cards_out()
    )


def _waiting(position: Position) -> int:
    piles = position.piles
    return len(piles[STOCK]) + len(piles[WASTE]) + len(piles[RESERVE])


def arrangement(position: Position) -> Hashable:
    """The same for positions that differ only in the order of their piles or cells."""
    return position.redeals_left, layout(position)


def layout(position: Position) -> Hashable:
    """The arrangement, however many redeals are left."""
    table, piles = position.table, position.piles
    tableau = sorted(((piles[at], position.unseen[at]) for at in table.tableau), key=hash)
    cells = sorted((piles[at] for at in table.cells), key=hash)
    foundations = piles[table.foundations.start :] if table.rules.take_back else ()
    return len(piles[STOCK]), foundations, *tableau, *cells
