"""The different ways in which a player could next make progress."""

from collections.abc import Hashable, Iterator

from ...engine.description import Shift
from ...engine.effects import played
from ...engine.legality import broken_clause, legal_shifts
from ...engine.lines import Line
from ...engine.position import Position
from ...engine.progress import is_progress, position_key
from ...engine.turning import turns

_MOST_ARRANGEMENTS = 40


def lines_to_progress(start: Position) -> list[Line]:
    """Shortest lines that end in progress, one for each card and kind of destination.

    Each moves some cards about, then turns the stock, and then makes the move that counts.
    """
    found: dict[Hashable, Line] = {}
    table, turned = start.table, list(turns(start))
    talon = table.reserves.start  # the stock and the waste come before
    for line in _arrangements(start):
        for shift in legal_shifts(line.end):
            if shift.source >= talon:
                _consider(found, line, [], line.end, shift)
        for turning, position, turn in turns(line.end) if table.turn_needs else turned:
            here = position._replace(piles=position.piles[:talon] + line.end.piles[talon:])
            for last in [turn] if turn else _waste_shifts(here):
                _consider(found, line, turning, here, last)
    return list(found.values())


def _arrangements(start: Position) -> Iterator[Line]:
    lines, known = [Line(start)], {position_key(start)}
    for line in lines:
        yield line
        for shift in legal_shifts(line.end) if len(lines) < _MOST_ARRANGEMENTS else ():
            if shift.target in start.table.foundations:
                continue  # that is progress, unless it only makes up for a card taken back
            if shift.source not in start.table.backlog_places or start.table.gathers:
                after = played(line.end, shift)
                if not is_progress(start, after) and (key := position_key(after)) not in known:
                    known.add(key)
                    lines.append(line.then([shift]))


def _waste_shifts(position: Position) -> Iterator[Shift]:
    table, piles, card = position.table, position.piles, position.waste[-1]
    assert table.waste is not None
    if not table.by_suit or not position.base_rank:
        plays = (each for each in legal_shifts(position) if each not in table.stock_moves)
        yield from (each for each in plays if each.source <= table.waste)
        return
    carriers, others = table.supports[card], (*table.tableau, *table.cells)
    places = [at for at in others if not piles[at] or piles[at][-1] in carriers]
    for target in position.foundations_taking(card) + places:
        if broken_clause(position, shift := Shift(table.waste, target)) is None:
            yield shift


def _consider(
    found: dict[Hashable, Line], line: Line, turning: list[Shift], position: Position, last: Shift
) -> None:
    table = position.table
    lead = None if last == table.turn else position.piles[last.source][-last.size]
    kind = table.foundation.get(last.target) or (
        table.kinds[last.target],
        not position.piles[last.target],
    )
    key = lead, table.kinds[last.source], kind
    if key not in found and is_progress(line.positions[0], played(position, last)):
        found[key] = line.then([*turning, last])
