"""A short ending to win. The engine alone searches it, so it needs no compiled solver."""

from __future__ import annotations

import heapq
from collections.abc import Callable
from itertools import count, pairwise

from ...engine.cards import ACE, Card, Pile, card_of
from ...engine.dealing import as_dealt
from ...engine.description import Shift
from ...engine.effects import due_shift, played
from ...engine.legality import legal_shifts
from ...engine.position import Position
from ...engine.progress import position_key
from .sketch import Sketch, Unfit, is_tidy

_POSITIONS = 150
_LONGEST = 14


def ending(sketch: Sketch, size: int) -> tuple[Position, list[Shift]]:
    """About `size` cards to play, and the way to win. If fussy, one that takes a little thought."""
    table = sketch.table
    piles: list[Pile] = [()] * len(table.specs)
    kind = table.mechanic or table.removes or ("hole" if table.hole is not None else "")
    _LAYOUTS.get(kind, _last_of_foundations)(sketch, piles, size)
    start = as_dealt(table, piles, sketch.base_rank, table.redeals and 0)
    if not table.mechanic:  # the tableau is face up, so that the win can be worked out
        shown = (at in table.tableau and not start.is_covered(at) for at in table.everywhere)
        unseen = (cards * (not up) for cards, up in zip(start.unseen, shown, strict=True))
        start = start._replace(unseen=tuple(unseen))
    if due_shift(start) or start.is_won():
        raise Unfit
    way = _win(start)
    builds = any(shift.target in (*table.tableau, *table.cells) for shift in way)
    if sketch.fussy and (len(way) < 4 or (table.tableau_spec.receives and not builds)):
        raise Unfit
    return start, way


def _win(start: Position) -> list[Shift]:
    order, seen = count(), {position_key(start)}
    queue: list[tuple[int, int, Position, list[Shift]]] = [(0, 0, start, [])]
    while queue and len(seen) < _POSITIONS:
        *_, position, way = heapq.heappop(queue)
        for shift in legal_shifts(position) if len(way) < _LONGEST else ():
            if shift.source in start.table.foundations:
                continue
            if (after := played(position, shift)).is_won():
                return [*way, shift]
            if (key := position_key(after)) not in seen:
                seen.add(key)
                left = after.cards_left() - after.joins() * (start.table.removes == "whole-suits")
                heapq.heappush(queue, (2 * left + len(way), next(order), after, [*way, shift]))
    raise Unfit


def _scatter(sketch: Sketch, piles: list[Pile], cards: list[Card]) -> None:
    """Onto a few piles, and sometimes the reserve and the stock."""
    table, dice, spec = sketch.table, sketch.dice, sketch.table.tableau_spec
    dice.shuffle(cards)
    others = [*table.reserves[:1], *table.of("stock") * (table.waste is not None)]
    needed = table.reserves[:1] if table.goal == ("reserve",) else ()
    aside = [at for at in others if at in needed or dice.random() < 0.6] * 2
    places = list(table.tableau)
    if spec.capacity == 1:
        pass  # the tip of a pyramid comes first
    elif not (table.turn_needs == "no-gaps" or set(aside) & set(table.of(*spec.refill))):
        places = places[: max(3, len(cards) // (spec.capacity or 3) + 1)]
    for place in aside[: len(cards) - 1]:
        piles[place] += (cards.pop(),)
    for card in cards:
        roomy = [at for at in places if len(piles[at]) < (spec.capacity or table.size)]
        if is_tidy(table) and sketch.fussy:
            roomy = [at for at in roomy if not piles[at] or table.builds_on(card, piles[at][-1])]
            roomy = roomy or aside
        if not roomy:
            raise Unfit
        piles[next((at for at in roomy if not piles[at]), dice.choice(roomy))] += (card,)


def _last_of_foundations(sketch: Sketch, piles: list[Pile], size: int) -> None:
    table = sketch.table
    heights = dict.fromkeys(table.foundation, table.ranks)
    if "FK" in table.groups and len(heights) * table.ranks > table.size:
        heights = {at: (table.ranks + each.up) // 2 for at, each in table.foundation.items()}
    if table.goal == ("reserve",) and table.tableau_spec.refill:
        size += len(table.tableau)
    unfinished = sketch.dice.sample(list(heights), min(len(heights), 3 + size // 9))
    for _ in range(size):
        place = sketch.dice.choice(unfinished)
        heights[place] = max(heights[place] - 1, 1)
    for place, height in heights.items():
        sketch.found(place, height)
        piles[place] = sketch.tops[place]
    _scatter(sketch, piles, list(sketch.free.elements()))


def _last_suit(sketch: Sketch, piles: list[Pile], size: int) -> None:
    table, dice = sketch.table, sketch.dice
    *done, last = (
        tuple(card_of(rank, suit) for rank in range(ACE, table.ranks + 1))
        for suit in table.suits * table.packs
    )
    if not sketch.goes_on(last[0], last[1]):
        raise Unfit
    piles[table.foundations.start : table.foundations.stop - 1] = done
    cuts = sorted(dice.sample(range(1, table.ranks), min(size // 2, table.ranks - 1)))
    if not (table.tableau_spec.run_order and table.tableau_spec.sizes.part):
        cuts = list(range(max(table.ranks - size // 2, 1), table.ranks))
    pieces = [last[::-1][a:b] for a, b in pairwise([0, *cuts, table.ranks])]
    dice.shuffle(pieces)
    places = [*table.of("reserve")[:1] * (table.goal == ("reserve",)), *table.tableau[:3]]
    for number, piece in enumerate(pieces):
        piles[places[number % len(places)]] += piece
    if any(len(piles[at]) > (table.specs[at].capacity or table.size) for at in places):
        raise Unfit


def _chain(sketch: Sketch, piles: list[Pile], size: int) -> None:
    cards = [sketch.card()]
    for _ in range(size):
        cards.append(sketch.card(lambda card: abs(card.rank - cards[-1].rank) == 1))
    piles[sketch.table.out_places[0]] = (*sketch.free.elements(), cards[0])
    _scatter(sketch, piles, cards[1:])


def _last_pairs(sketch: Sketch, piles: list[Pile], size: int) -> None:
    total = sketch.table.ranks
    cards = [sketch.card(lambda card: card.rank < total) for _ in range(size // 2)]
    cards += [sketch.ranked(total - card.rank) for card in cards] + [sketch.ranked(total)]
    piles[-1] = tuple(sketch.free.elements())
    _scatter(sketch, piles, cards)


def _aces_and_others(sketch: Sketch, piles: list[Pile], size: int) -> None:
    cards = [sketch.ranked(ACE) for _ in range(sketch.table.spare)]
    cards += [sketch.card() for _ in range(max(size - 3, 1))]
    piles[-1] = tuple(sketch.free.elements())
    _scatter(sketch, piles, cards)


def _short_row(sketch: Sketch, piles: list[Pile], size: int) -> None:
    for place in sketch.table.tableau[: max(size - 2, 2)]:
        piles[place] = (sketch.card(),)
    piles[-1] = tuple(sketch.free.elements())


def _nearly_sorted(sketch: Sketch, piles: list[Pile], size: int) -> None:
    table = sketch.table
    loose: list[int] = []
    for first, suit in zip(table.tableau[:: table.ranks], table.suits * table.packs, strict=True):
        for column in range(table.ranks - 1):
            piles[first + column] = (card_of(column + 2, suit),)
        if len(loose) < size + 2:
            loose += range(first + max(table.ranks - 3, 0), first + table.ranks)
    mixed = sketch.dice.sample([piles[at] for at in loose], len(loose))
    for place, pile in zip(loose, mixed, strict=True):
        piles[place] = pile


def _last_hours(sketch: Sketch, piles: list[Pile], size: int) -> None:
    table = sketch.table
    cards = [sketch.card(lambda card: card.rank < table.ranks) for _ in range(max(size - 3, 1))]
    cards.append(sketch.ranked(table.ranks))
    hours = [sketch.dice.randrange(ACE, table.ranks), *(card.rank for card in cards)]
    for hour, card in zip(hours, cards, strict=False):
        piles[table.tableau[hour - 1]] = (card, *piles[table.tableau[hour - 1]])
    for card in sketch.free.elements():
        piles[table.foundations[card.rank - 1]] += (card,)


_LAYOUTS: dict[str, Callable[[Sketch, list[Pile], int], None]] = {
    "whole-suits": _last_suit,
    "hole": _chain,
    "pairs": _last_pairs,
    "outranked": _aces_and_others,
    "accordion": _short_row,
    "grid": _nearly_sorted,
    "clock": _last_hours,
}
