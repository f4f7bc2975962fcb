"""Whether a game can still get anywhere."""

from collections import deque
from collections.abc import Hashable
from functools import lru_cache

from .effects import played
from .legality import legal_shifts, stock_move
from .masking import reveals
from .position import Position
from .untold import asked

SEARCH_LIMIT = 3000


@lru_cache(maxsize=512)
def is_stuck(start: Position, limit: int = SEARCH_LIMIT) -> bool | None:
    """True if no line of play makes progress, or None if `limit` positions do not settle it.

    Seeing a new card is progress, so the search never depends on a hidden one.
    """
    if (start.unseen_stock and stock_move(start)) or asked(start):
        return False
    # The most redeals left with each set of piles. The same cards with fewer can do nothing more.
    queue, known, searched = deque([start]), {cards_key(start): start.redeals_left or 0}, 1
    while queue:
        position = queue.popleft()
        for shift in legal_shifts(position):
            after = played(position, shift)
            if is_progress(start, after):
                return False
            if known.get(key := cards_key(after), -1) < (redeals := after.redeals_left or 0):
                if searched >= limit:
                    return None
                known[key], searched = redeals, searched + 1
                queue.append(after)
    return True


def is_progress(start: Position, end: Position) -> bool:
    backlog = start.table.backlog_places
    return (
        reveals(start, end)
        or end.held(backlog) < start.held(backlog)
        or end.cards_out() > start.cards_out()
        or end.is_won() > start.is_won()
        or (start.table.removes == "whole-suits" and end.joins() > start.joins())
    )


def position_key(position: Position) -> Hashable:
    """The same for positions that differ only in the order of their interchangeable piles."""
    return position.redeals_left, cards_key(position)


def cards_key(position: Position) -> Hashable:
    """As `position_key`, however many redeals are left."""
    table, piles, unseen = position[:3]
    key: list[Hashable] = [table.fixed_piles(piles)]
    for places in table.interchangeable:
        alike = [(piles[place], unseen[place]) for place in places]
        # The next row from the stock will tell tableau piles apart.
        in_order = places[0] in table.turn_targets and position.stock
        key += alike if in_order else sorted(alike, key=hash)
    return tuple(key)
