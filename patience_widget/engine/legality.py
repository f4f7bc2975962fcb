"""Which moves are legal."""

from collections.abc import Callable, Container, Iterator, Mapping
from functools import lru_cache

from .cards import PACK, Card
from .clauses.accordion import accordion_candidates
from .clauses.clause import Clause
from .clauses.discards import discard_candidates
from .clauses.grid import grid_candidates
from .clauses.in_force import clauses
from .description import Shift, Table
from .pile_spec import PileSpec, supports
from .position import Position
from .untold import asked

_MORE_CANDIDATES: dict[str | None, Callable[[Position], list[Shift]]] = {
    "grid": grid_candidates,
    "accordion": accordion_candidates,
    "pairs": discard_candidates,
    "outranked": discard_candidates,
}


class Rulebook:
    """A game's clauses, indexed for speed."""

    def __init__(self, table: Table) -> None:
        places, in_force = table.everywhere, clauses(table)
        still = [at for at in places if Shift(at, at) not in table.stock_moves]
        in_force += [Clause("it is the same pile", (at,), (at,)) for at in still]
        # A candidate's cards fit some pile's order, and so its target's, if there is just one.
        orders = table.grouped(lambda spec: spec.builds)
        needless = len(orders) == 1 and not table.removes
        self.routes = _routes(table, in_force)
        self.routes_of_candidates = _routes(
            table, [each for each in in_force if not (needless and each.of_building)]
        )
        self.carriers = supports(*orders)
        self.builders = table.where(lambda spec: spec.builds)
        self.holders = table.where(lambda spec: spec.gap_ranks and not spec.builds)
        self.sources = [
            (source, [Shift(source, target) for target in places], _runs(table.specs[source]))
            for source in (*table.exposed, *table.foundations)
            if table.specs[source].gives_to
        ]
        self.more_candidates = _MORE_CANDIDATES.get(table.mechanic or table.removes)


def _runs(spec: PileSpec) -> Mapping[Card, Container[Card]] | None:
    """For each card, those that it may lie on and move with."""
    if spec.sizes.any_order:
        return dict.fromkeys(PACK, frozenset(PACK))
    return supports(order) if (order := spec.run_order) else None


def _routes(table: Table, in_force: list[Clause]) -> list[list[tuple[list[Clause], ...]]]:
    """By source, target, and whether the target is empty."""
    places = table.everywhere
    routes: list[list[tuple[list[Clause], ...]]] = [[([], []) for _ in places] for _ in places]
    for clause in in_force:
        for empty in {"any": (False, True), "card": (False,), "gap": (True,)}[clause.onto]:
            for source in clause.sources:
                for target in clause.targets:
                    routes[source][target][empty].append(clause)
    for source, target, _ in table.stock_moves:
        for route in routes[source][target]:
            route[:] = [clause for clause in route if clause.of_stock]
    return routes


rulebook = lru_cache(maxsize=256)(Rulebook)


def broken_clause(position: Position, shift: Shift) -> Clause | None:
    """The first rule that `shift` breaks. Its cards must exist."""
    source, target, _ = shift
    for clause in rulebook(position.table).routes[source][target][not position.piles[target]]:
        if not clause.allows(position, shift):
            return clause
    return None


def is_legal(position: Position, shift: Shift) -> bool:
    table = position.table
    has_cards = shift[2] <= len(position.piles[shift[0]]) or (
        table.gathers and shift == table.redeal
    )
    return has_cards and not broken_clause(position, shift)


def legal_shifts(position: Position) -> list[Shift]:
    if position.shuffle is None and asked(position):
        return []
    # `broken_clause`, unrolled to save a call for each candidate in this hottest of loops.
    book, piles, legal = rulebook(position.table), position.piles, []
    routes = book.routes_of_candidates
    for shift in _candidates(position, book):
        target = shift[1]
        for clause in routes[shift[0]][target][not piles[target]]:
            if not clause.allows(position, shift):
                break
        else:
            legal.append(shift)
    return legal


def _candidates(position: Position, book: Rulebook) -> list[Shift]:
    """Every move whose cards fit together: a cheap superset of the legal ones."""
    table, piles = position.table, position.piles
    homes, carriers = table.homes(position.base_rank), book.carriers
    tops: dict[Card, tuple[int, ...]] = {}
    empty = []
    for place in book.builders:
        if not (pile := piles[place]):
            empty.append(place)
        elif (card := pile[-1]) in tops:
            tops[card] += (place,)
        else:
            tops[card] = (place,)
    for place in book.holders:
        if not piles[place]:
            empty.append(place)

    found: list[Shift] = []
    for source, one_card, runs in book.sources:
        if not ((pile := piles[source]) and (card := pile[-1]).rank):
            continue
        for target, height in homes[card]:
            if len(piles[target]) == height:
                found += _lifts(position, source, target)
        for under in carriers[card]:
            if under in tops:
                for target in tops[under]:
                    found.append(one_card[target])
        for target in empty:
            found.append(one_card[target])
        if runs:
            for size in range(2, len(pile) + 1):
                if pile[-size] not in runs[pile[1 - size]]:
                    break
                onto = [at for under in carriers[pile[-size]] for at in tops.get(under, ())]
                found += [Shift(source, at, size) for at in onto + empty]
    if book.more_candidates:
        found += book.more_candidates(position)
    for shift in table.stock_moves:
        if piles[shift[0]] or table.gathers:
            found.append(shift)
            break
    return found


def _lifts(position: Position, source: int, target: int) -> Iterator[Shift]:
    """The top card to a foundation that takes it, and any more that might go with it."""
    pile = position.piles[source]
    if first_twin(position, target) == target:
        for size in range(1, len(pile) + 1 if position.table.specs[source].lifts else 2):
            if pile[-size].suit != pile[-1].suit:
                break
            yield Shift(source, target, size)


def first_twin(position: Position, place: int) -> int:
    """Foundations that are alike are one choice: the first of them takes the card."""
    foundation, piles = position.table.foundation, position.piles
    first = earlier = place
    while foundation.get(earlier := earlier - 1) == foundation.get(place, ""):
        if len(piles[earlier]) == len(piles[place]):
            first = earlier
    return first


def stock_move(position: Position) -> Shift | None:
    """The turn or the redeal, if either is legal."""
    return next((shift for shift in position.table.stock_moves if is_legal(position, shift)), None)
