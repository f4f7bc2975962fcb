"""Moves that need no thought: the obvious one, safe ones, and the run to the finish."""

from collections.abc import Collection, Iterable, Iterator

from ..engine.cards import Card
from ..engine.description import Shift
from ..engine.effects import Movement, movements, played, shifted
from ..engine.legality import legal_shifts
from ..engine.pile_compiler import SUIT_ORDERS
from ..engine.position import Position
from .exact.prunings import base_ends_runs, prunings


def obvious_shifts(position: Position, legal: Iterable[Shift]) -> dict[tuple[int, int], Shift]:
    """For each pile and number of cards, the move that a double-click on them means."""
    table, piles = position.table, position.piles

    def preference(shift: Shift) -> int | None:
        if shift in table.stock_moves:
            return None
        if shift.target in table.out_places:
            return 0
        if piles[shift.target]:
            return 1
        is_whole = shift.size == len(piles[shift.source])
        if (
            is_whole
            and table.kinds[shift.source] == table.kinds[shift.target]
            and not table.mechanic
        ):
            return None
        return 2 if shift.target in table.tableau else 3

    ranked = [(rank, shift) for shift in legal if (rank := preference(shift)) is not None]
    return {(shift.source, shift.size): shift for _, shift in sorted(ranked, reverse=True)}


def safe_shifts(position: Position, held_back: Collection[Card] = ()) -> Iterator[Shift]:
    """A line of moves that put up cards which nothing left in play has a use for."""
    while shift := next(
        (
            shift
            for shift in _to_foundations(position)
            if shift.size == 1
            and position.piles[shift.source][-1] not in held_back
            and _is_safe(position, shift)
        ),
        None,
    ):
        yield shift
        position = played(position, shift)


def finishing_shifts(position: Position) -> list[Shift] | None:
    """A line that gets every card out by turning and putting up alone, if all have been seen."""
    if any(position.unseen) or not (position.table.by_suit and position.base_rank):
        return None
    line: list[Shift] = []
    table, redealt_in_vain = position.table, False
    while position.cards_left():
        legal = legal_shifts(position)
        if shift := next((s for s in legal if s.target in table.foundations), None):
            redealt_in_vain = False
        elif table.turn and table.turn in legal:
            shift = table.turn
        elif table.redeal and table.redeal in legal and not (redealt_in_vain or table.gathers):
            shift, redealt_in_vain = table.redeal, True
        else:
            return None
        line.append(shift)
        position = played(position, shift)
    return line


def _to_foundations(position: Position) -> list[Shift]:
    return [shift for shift in legal_shifts(position) if shift.target in position.table.foundations]


def _is_safe(position: Position, shift: Shift) -> bool:
    table, card = position.table, position.piles[shift.source][-1]
    if not (prunings(table).auto_play and table.by_suit and position.base_rank):
        return False
    if table.gathers and not table.reshuffles and position.redeals_left != 0:
        return False  # taking a card changes how the rest are dealt again
    if shift.source == table.waste and table.packet > 1:
        return False  # taking a card changes which cards the next pass shows
    taking, copies = position.foundations_taking(card), _copies_left(position, card)
    if len(taking) < copies:
        return False  # its twin may need the place more
    if copies > 1 and len({table.foundation[place].group for place in taking}) > 1:
        return False  # up or down is the player's choice
    if any(each.shift.source in (table.stock, table.waste) for each in _refills(position, shift)):
        return False  # the gap would take a card that may be better left where it is
    return is_needless(shifted(position, shift), card, set())


def _refills(position: Position, shift: Shift) -> list[Movement]:
    return [
        each for each in movements(position, shift) if each.shift.target in position.table.tableau
    ]


def is_needless(position: Position, card: Card, checked: set[Card]) -> bool:
    """Whether every card that could be built on `card` is out, or could go up instead."""
    table, spec = position.table, position.table.tableau_spec
    in_suit = spec.builds and spec.builds.suits == SUIT_ORDERS["same-suit"]
    if card in checked or (card.rank == position.base_rank and not spec.builds_on_base):
        return True
    checked.add(card)
    # A builder may be under cards that move with it, but that cannot go up before it.
    may_be_held = spec.sizes.any_order or (spec.run_order and len(spec.run_order.steps) > 1)

    def can_do_without(builder: Card) -> bool:
        if not _copies_left(position, builder):
            # It may still come back, to carry another.
            return not table.takes_back or bool(in_suit) or is_needless(position, builder, checked)
        if builder.rank == position.base_rank and not spec.builds_on_base:
            if not base_ends_runs(position):
                return False  # cards that were dealt onto it may still move with it
        if may_be_held or not position.foundations_taking(builder):
            return False
        # Cards of the builder's own suit can follow it up; those of other suits cannot.
        return bool(in_suit) or is_needless(position, builder, checked)

    builders = (each for each in dict.fromkeys(table.cards) if card in table.supports[each])
    return all(map(can_do_without, builders))


def _copies_left(position: Position, card: Card) -> int:
    homes = position.table.homes(position.base_rank)[card]
    return position.table.copies - sum(len(position.piles[at]) > height for at, height in homes)
