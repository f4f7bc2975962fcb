"""Which cards move together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise

from ..description import Shift, Table
from ..pile_spec import Order, Sizes
from ..position import Position
from .clause import Clause, direction_words, is_one_card

_replaying_file = ContextVar("replaying_file", default=False)


@contextmanager
def replaying_file() -> Iterator[None]:
    """Within this, every gap is room for a supermove, since files of format 1 may count on it."""
    token = _replaying_file.set(True)
    try:
        yield
    finally:
        _replaying_file.reset(token)


def run_clauses(table: Table) -> Iterator[Clause]:
    groups = table.grouped(
        lambda spec: (
            spec.kind == "tableau"
            and (spec.builds or spec.lifts)
            and (spec.sizes, spec.run_order, spec.together)
        )
    )
    for (sizes, order, together), sources in groups.items():
        yield from _runs_from(table, sources, sizes, order, together)


def _runs_from(
    table: Table, sources: Sequence[int], sizes: Sizes, order: Order | None, together: Order | None
) -> Iterator[Clause]:
    pile, targets = table.words.pile, table.tableau
    if order is None:
        yield Clause(
            f"cards move from {pile} to {pile} one at a time",
            sources,
            targets,
            is_one_card,
            obvious="tableau" not in table.specs[sources[0]].gives_to,
        )
        return

    def is_whole_or_single(position: Position, shift: Shift) -> bool:
        return shift.size == len(position.piles[shift.source]) or (shift.size == 1 and sizes.single)

    def is_run(position: Position, shift: Shift) -> bool:
        return shift.size == 1 or all(
            order.fits(card, under) for under, card in pairwise(position.moving(shift))
        )

    roomy = [at for at in table.tableau if table.specs[at].holds_any_card]

    def room(position: Position, shift: Shift) -> int:
        cells = sum(not position.piles[at] for at in table.cells)
        gaps = table.tableau if _replaying_file.get() else roomy
        return (cells + 1) << sum(not position.piles[at] and at != shift.target for at in gaps)

    def pieces(position: Position, shift: Shift) -> int:
        if not together:
            return shift.size
        return 1 + sum(
            not together.fits(card, under) for under, card in pairwise(position.moving(shift))
        )

    if not sizes.part:
        sentence = f"only a whole {pile}{' or its top card' * sizes.single} moves to another {pile}"
        yield Clause(sentence, sources, targets, is_whole_or_single)
    if order.steps and not sizes.any_order:
        sentence = (
            f"cards move together only if they run {direction_words(order)} {order.suits.words}"
        )
        if together and sizes.needs_room:
            way = f"{direction_words(order)} {order.suits.words}"
            sentence = f"several pieces move together only if they run {way}"
        yield Clause(sentence, sources, targets, is_run)
    if sizes.needs_room:
        places = f"free cells and empty {pile}s" if roomy else "free cells"
        places = places if table.cells or not roomy else f"empty {pile}s"
        way = "piece by piece" if together else "card by card"
        yield Clause(
            f"a run moves only if {places} could carry it {way}",
            sources,
            targets,
            lambda position, shift: pieces(position, shift) <= room(position, shift),
            lambda position, shift: f", and there is room for {room(position, shift)}",
        )
