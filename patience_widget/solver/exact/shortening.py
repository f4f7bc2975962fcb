"""Takes the aimless moves out of a line of play."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.description import Shift
from ...engine.legality import first_twin
from ...engine.lines import Line
from ...engine.position import Position
from ...engine.progress import position_key
from .prunings import prunings


class Aim(NamedTuple):
    """A move by its cards, so that it keeps its meaning when an earlier move is left out."""

    shift: Shift
    card: Card | None  # None for a turn or a redeal that is needed for its own sake
    onto: Card | None
    end: int  # how many of the line's moves have been made once this is done


def shortened(line: Line, may_go_on: Callable[[], bool] = lambda: True) -> Line:
    """Drop each move that the line can do without, and still win or reach the same position."""
    table = line.end.table
    # Where cards can only go out, no move is aimless.
    changed = (
        table.tableau_spec.receives
        or bool(table.cells)
        or table.gathers
        or table.mechanic == "grid"
    )
    while changed and may_go_on():
        changed = False
        aims = _aims(line)
        index = len(aims)
        while index and may_go_on():
            index -= 1
            for dropped in (1, 2):
                if (shorter := _without(line, aims, index, dropped)) is not None:
                    line, aims, changed = shorter, _aims(shorter), True
                    index = min(index, len(aims))
                    break
    return _with_lifts(line) if table.tableau_spec.lifts else line


def _aims(line: Line) -> list[Aim]:
    table, aims = line.end.table, []
    for index, shift in enumerate(line.shifts):
        before, after = line.positions[index : index + 2]
        if shift not in table.stock_moves:
            onto = before.piles[shift.target][-1:] or (None,)
            aims.append(Aim(shift, before.piles[shift.source][-shift.size], onto[0], index + 1))
        elif not prunings(table).free_turning:
            aims.append(Aim(shift, None, None, index + 1))
        elif after.cards_out() > before.cards_out():
            # Turning up a base card is a way of putting it up.
            home = next(at for at in after.table.foundations if after.piles[at] != before.piles[at])
            source = shift.target if shift == table.turn else shift.source
            aims.append(Aim(Shift(source, home), after.piles[home][0], None, index + 1))
    return aims


def _without(line: Line, aims: list[Aim], index: int, dropped: int) -> Line | None:
    """A shorter line that leaves out some aims, if the later ones can still be met."""
    first = aims[index - 1].end if index else 0
    trial = Line(line.positions[first])
    won = line.end.is_won()
    for later in range(index + dropped - 1, len(aims)):
        aim = aims[later]
        if later >= index + dropped and not _meet(trial, aim):
            return None
        if won and trial.end.is_won():
            return _spliced(line, first, trial, [])
        shorter = len(trial.shifts) < aim.end - first
        if shorter and _alike(trial.end, line.positions[aim.end]):
            return _spliced(line, first, trial, aims[later + 1 :])
    return None


def _alike(one: Position, other: Position) -> bool:
    # The quick test first, since most positions fail it.
    fixed = one.table.fixed_piles
    return fixed(one.piles) == fixed(other.piles) and position_key(one) == position_key(other)


def _spliced(line: Line, first: int, trial: Line, rest: list[Aim]) -> Line | None:
    if not all(_meet(trial, aim) for aim in rest):
        return None
    if first + len(trial.shifts) >= len(line.shifts):
        return None
    if not (trial.end.is_won() if line.end.is_won() else _alike(trial.end, line.end)):
        return None
    trial.shifts[:0], trial.positions[:0] = line.shifts[:first], line.positions[:first]
    return trial


def _meet(line: Line, aim: Aim) -> bool:
    """Make the move that has the aim's effect now. True too if there is no need."""
    shift, card, onto, _ = aim
    if card is None:
        return line.play(shift)
    table = line.end.table
    if table.mechanic == "grid":
        lying = [at for at in table.tableau if line.end.piles[at] == (card,)]
        return shift.target in lying or any(line.play(Shift(at, shift.target)) for at in lying)
    if prunings(table).free_turning and (shift.source == table.waste or table.copies == 1):
        if not line.turn_to(card):
            return False
    position, piles = line.end, line.end.piles
    if shift.target in table.foundations:
        if onto is None and card in piles[shift.target] and table.copies == 1:
            return True
        targets = [first_twin(position, shift.target)]
    else:
        places = table.tableau if shift.target in table.tableau else table.cells
        targets = [
            at for at in (shift.target, *places) if piles[at][-1:] == ((onto,) if onto else ())
        ]

    settled = False
    for source in (shift.source, *table.exposed):
        pile = piles[source]
        if card in pile:
            size = pile[::-1].index(card) + 1
            if source in table.tableau and shift.target in table.tableau:
                if (pile[-size - 1] if size < len(pile) else None) is onto:
                    settled = settled or size <= shift.size or table.copies == 1
                    continue
            if any(line.play(Shift(source, target, size)) for target in targets[:2]):
                return True
    return settled


def _with_lifts(line: Line) -> Line:
    """Cards that go up from one pile in a row become one move."""
    lifted = Line(line.positions[0])
    for index, shift in enumerate(line.shifts):
        last = lifted.shifts[-1] if lifted.shifts else None
        if last and last.source == shift.source and shift.target in line.end.table.foundations:
            whole, trial = (
                Shift(last.source, last.target, last.size + shift.size),
                Line(lifted.positions[-2]),
            )
            if trial.play(whole) and trial.end == line.positions[index + 1]:
                lifted.shifts[-1], lifted.positions[-1] = whole, trial.end
                continue
        lifted.shifts.append(shift)
        lifted.positions.append(line.positions[index + 1])
    return lifted
