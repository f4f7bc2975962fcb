"""The different ways in which a player could next make progress."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from ..engine.cards import Card
from ..engine.effects import played
from ..engine.legality import broken_clause, legal_shifts, rulebook
from ..engine.progress import arrangement, is_progress
from ..engine.table import REDEAL, RESERVE, STOCK, TURN, WASTE, Position, Shift
from .lines import Line

_MOST_ARRANGEMENTS = 40


def ways_on(start: Position, most_arrangements: int = _MOST_ARRANGEMENTS) -> list[Line]:
    """Shortest lines that end in progress, one for each card and kind of destination.

    Each moves some cards about, then turns the stock, and then makes the move that counts.
    """
    found: dict[Hashable, Line] = {}
    turned = list(_turns(start))
    for line in _arrangements(start, most_arrangements):
        for shift in legal_shifts(line.end):
            if shift.source > WASTE:
                _consider(found, line, [], line.end, shift)
        for turns, position, turn in turned:
            here = position._replace(piles=position.piles[:RESERVE] + line.end.piles[RESERVE:])
            for last in [turn] if turn else _waste_shifts(here):
                _consider(found, line, turns, here, last)
    return list(found.values())


def reachable_cards(start: Position) -> list[Card]:
    """The seen cards that turning alone can bring to the top of the waste."""
    return list(
        {position.piles[WASTE][-1]: None for _, position, turn in _turns(start) if not turn}
    )


def _arrangements(start: Position, most: int) -> Iterator[Line]:
    lines, known = [Line(start)], {arrangement(start)}
    for line in lines:
        yield line
        for shift in legal_shifts(line.end) if len(lines) < most else ():
            if shift.source > RESERVE and not is_progress(start, after := played(line.end, shift)):
                if (key := arrangement(after)) not in known:
                    known.add(key)
                    lines.append(line.then([shift]))


def _turns(start: Position) -> Iterator[tuple[list[Shift], Position, Shift | None]]:
    """Each new top card that turning brings, and last any turn that is progress in itself."""
    line, tops = Line(start), set()
    while True:
        position = line.end
        if (top := position.piles[WASTE][-1:]) and (*top, len(position.piles[WASTE])) not in tops:
            tops.add((*top, len(position.piles[WASTE])))
            yield list(line.shifts), position, None
        if not position.piles[STOCK] and (REDEAL in line.shifts or not line.play(REDEAL)):
            return
        before = line.end
        if not line.play(TURN):
            return
        if is_progress(start, line.end):
            yield line.shifts[:-1], before, TURN
            return


def _waste_shifts(position: Position) -> Iterator[Shift]:
    table, piles = position.table, position.piles
    card, supports = piles[WASTE][-1], rulebook(table).supports
    places = [
        at
        for at in (*table.tableau, *table.cells)
        if not piles[at] or piles[at][-1] in supports[card]
    ]
    for target in position.foundations_taking(card) + places:
        if broken_clause(position, Shift(WASTE, target)) is None:
            yield Shift(WASTE, target)


def _consider(
    found: dict[Hashable, Line], line: Line, turns: list[Shift], position: Position, last: Shift
) -> None:
    table = position.table
    lead = None if last == TURN else position.piles[last.source][-last.size]
    kind = table.foundation.get(last.target) or (
        table.kinds[last.target],
        not position.piles[last.target],
    )
    key = lead, table.kinds[last.source], kind
    if key not in found and is_progress(line.positions[0], played(position, last)):
        found[key] = line.then([*turns, last])
