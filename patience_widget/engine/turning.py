"""What turning the stock, and nothing else, brings to the top of the waste."""

from collections.abc import Iterator

from .cards import Card
from .description import Shift
from .effects import movements
from .legality import stock_move
from .lines import Line
from .position import Position
from .progress import is_progress


def turned_up(position: Position) -> Iterator[tuple[Card, Position]]:
    """Each top card, with its position, until they repeat. Some may go up by themselves."""
    if position.table.waste is None:
        return
    passed, stops = set(), [position]
    while (talon := (position.stock, position.waste)) not in passed:
        passed.add(talon)
        yield from ((stop.waste[-1], stop) for stop in stops if stop.waste)
        if not (shift := stock_move(position)):
            return
        stops = [each.after for each in movements(position, shift)]
        position = stops[-1]


def turns(start: Position) -> Iterator[tuple[list[Shift], Position, Shift | None]]:
    """Each new top card that turning brings, and last any turn that is progress in itself."""
    table, line, tops = start.table, Line(start), set()
    while True:
        position = line.end
        if (waste := position.waste) and (waste[-1], len(waste)) not in tops:
            tops.add((waste[-1], len(waste)))
            yield list(line.shifts), position, None
        if table.gathers:
            return
        if not position.stock and (table.redeal in line.shifts or not line.play(table.redeal)):
            return
        before = line.end
        if not line.play(table.turn):
            return
        if is_progress(start, line.end):
            yield line.shifts[:-1], before, table.turn
            return


def reachable_cards(start: Position) -> list[Card]:
    """The seen cards that turning can bring to the top of the waste, short of any progress."""
    return list({position.waste[-1]: None for _, position, turn in turns(start) if not turn})
