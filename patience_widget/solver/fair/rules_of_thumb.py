"""How good each move looks to a beginner, from the cards that show. Above 0, it gains something."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from ...engine.cards import ACE, Card
from ...engine.description import Shift
from ...engine.position import Position

_OUT = 1000  # a card goes out
# What it is worth to move cards away from somewhere.
_FROM = {"reserve": 60, "cell": 40, "waste": 32}
_TURNS_UP, _UNTIDY, _EMPTIES, _FREES = 58, 48, 60, 70
_SHORT = 3  # less for each card that is left in the pile
_IN_SUIT = 20  # where only cards of one suit move together
# What it costs to put them somewhere.
_GAP, _WASTE_IN_GAP, _RESERVED_GAP, _CELL, _BLOCKS = 32, 20, 5, 55, 45
_NEEDED = 30  # for a card on top of its pile that could go out now; less if deeper or later
_MARGIN = 8  # so that a card stays put, unless another place is clearly better
_NEVER = 99


def merits(known: Position, shifts: Iterable[Shift]) -> list[tuple[float, Shift]]:
    """The moves that are worth a thought, each with its merit. None may be a turn or a redeal."""
    table = known.table
    merit: Callable[[Shift], float | None]
    if table.mechanic == "grid":
        merit = partial(_in_grid, known)
    elif table.hole is not None or table.mechanic or table.removes in ("pairs", "outranked"):
        merit = partial(_clearing, known)
    else:
        merit = _Building(known).merit
    return [(value, shift) for shift in shifts if (value := merit(shift)) is not None]


def _is_pointless(known: Position, shift: Shift) -> bool:
    """Whether the move takes a card back, or only changes which of two like places is empty."""
    table, (source, target, size) = known.table, shift
    return source in table.foundations or (
        table.kinds[source] == table.kinds[target]
        and size == len(known.piles[source])
        and not known.piles[target]
    )


class _Building:
    """For games in which cards are built on each other, on their way to the foundations."""

    def __init__(self, known: Position) -> None:
        self._known, self._table = known, known.table
        self._homes = known.table.homes(known.base_rank)
        self._waits: dict[Card, int] = {}
        self._needs: dict[tuple[int, int], float] = {}

    def merit(self, shift: Shift) -> float | None:
        source, target, size = shift
        if _is_pointless(self._known, shift):
            return None
        pile = self._known.piles[source]
        left, card = len(pile) - size, pile[-size]
        if target in self._table.foundations:
            return _OUT + 10 * size + self._leaving(source, left, card)
        return self._leaving(source, left, card) + self._arriving(source, target, card, size)

    def _leaving(self, source: int, left: int, card: Card) -> float:
        table, hidden = self._table, self._known.unseen[source]
        if source not in table.tableau:
            return _FROM[table.kinds[source]]
        if not left:
            return _EMPTIES if table.specs[source].gap_ranks else _EMPTIES / 4
        # A short pile will soon be a gap, which matters if any card can use one.
        length = -_SHORT * min(left, 6) if table.specs[source].holds_any_card else hidden
        if left == hidden:
            return _TURNS_UP + length
        under = self._known.piles[source][left - 1]
        merit = self._need(source, left) + _FREES * (self._wait(under) == 0)
        if table.builds_on(card, under):
            return merit - self._fit(card, under)
        return merit + _UNTIDY + length

    def _arriving(self, source: int, target: int, card: Card, size: int) -> float:
        table, pile = self._table, self._known.piles[target]
        spec = table.specs[target]
        if target in table.cells:
            return -_CELL
        if pile and spec.builds and not spec.builds.steps:
            return self._piling(card, target)
        if pile:
            covering = self._need(target, len(pile))
            if self._splits(source, size):
                covering += _MARGIN
            elif spec.run_order:
                covering /= 2  # since the covered card can still move
            return self._fit(card, pile[-1]) - covering
        if len(spec.gap_ranks) == 1:
            return -_RESERVED_GAP
        # A high card makes the most of a gap.
        height = (card.rank - self._known.base_rank) % table.ranks
        return height / 2 - 6 - (_WASTE_IN_GAP if source == table.waste else _GAP)

    def _splits(self, source: int, size: int) -> bool:
        pile = self._known.piles[source]
        return (
            source in self._table.tableau
            and size < len(pile)
            and self._table.builds_on(pile[-size], pile[-size - 1])
        )

    def _fit(self, card: Card, under: Card) -> float:
        """How much better or worse than usual it is for one card to be built on another."""
        if together := self._table.tableau_spec.together:
            return _IN_SUIT * together.fits(card, under)
        order = self._table.tableau_spec.builds
        goes_both_ways = order is not None and len(order.steps) > 1
        return -_BLOCKS * (goes_both_ways and self._wait(under) < self._wait(card))

    def _piling(self, card: Card, target: int) -> float:
        """Where any card may go on any other, cover those that are wanted just after it."""
        shown = self._known.piles[target][self._known.unseen[target] :]
        later = min(map(self._wait, shown), default=0) - self._wait(card)
        return -later if later >= 0 else later - _WASTE_IN_GAP - _MARGIN

    def _wait(self, card: Card) -> int:
        """How many cards must go out on a foundation before this one can."""
        if card not in self._waits:
            least, piles = _NEVER, self._known.piles
            for place, height in self._homes.get(card, ()):
                if 0 <= (wait := height - len(piles[place])) < least:
                    least = wait
            self._waits[card] = least
        return self._waits[card]

    def _need(self, place: int, height: int) -> float:
        """How pressing it is to dig in a pile, were it only so high."""
        if (place, height) not in self._needs:
            delay, digging = math.inf, 1.0
            for card in reversed(self._known.piles[place][self._known.unseen[place] : height]):
                if digging >= delay:
                    break
                delay, digging = min(delay, digging + self._wait(card)), digging + 0.5
            self._needs[place, height] = _NEEDED / delay
        return self._needs[place, height]


def _clearing(known: Position, shift: Shift) -> float | None:
    """For games in which cards are cleared away in pairs, onto one pile, or by each other."""
    table, piles, (source, target, size) = known.table, known.piles, shift
    if table.mechanic:
        return _OUT - source - target / len(piles)
    if _is_pointless(known, shift):
        return None
    if table.is_pair(shift):
        return _OUT + sum(place in table.tableau for place in (source, target))
    pile = piles[source]
    if target not in table.out_places:
        # Moving a card aside helps most if it is a high one, which will be there a long time.
        card = pile[-size]
        if size < len(pile) and table.builds_on(card, pile[-size - 1]):
            return 0
        return table.ranks + 1 if card.rank == ACE else card.rank
    if table.hole is None or not (order := table.specs[table.hole].builds):
        return _OUT
    # A card that another can follow is better, and then one from a tall pile.
    tops = [piles[at][-1] for at in table.exposed if piles[at] and not known.is_covered(at)]
    follows = any(card.rank and order.fits(card, pile[-1]) for card in (*tops, *pile[-2:-1]))
    return _OUT + 10 * follows + len(pile)


def _in_grid(known: Position, shift: Shift) -> float | None:
    """Lengthen a sorted row, and leave a gap that can be filled."""
    table, piles, lengths = known.table, known.piles, known.sorted_lengths()
    row, column = divmod(shift.source - table.tableau.start, table.ranks)
    if column < lengths[row]:
        return None
    to_row, to_column = divmod(shift.target - table.tableau.start, table.ranks)
    before = piles[shift.source - 1] if column else ()
    is_dead = bool(before) and before[0].rank == table.ranks
    return 10 + 20 * (to_column == lengths[to_row]) + 15 * (column == lengths[row]) - 8 * is_dead
