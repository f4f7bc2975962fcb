"""Takes the aimless moves out of a line of play."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.description import Shift
from ...engine.legality import first_twin
from ...engine.lines import Line
from ...engine.pile_spec import IN_PLAY
from ...engine.position import Position
from ...engine.progress import position_key
from .prunings import prunings

_WORK = 100_000
_MOVE = 5  # the work of making a move, where that of looking it up is 1
_LONG = 400  # aims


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
    draft = _Draft(line)
    while changed and draft.work > 0 and may_go_on():
        changed = False
        index = len(draft.aims)
        while index and draft.work > 0 and may_go_on():
            index -= 1
            if draft.drop(index, 1) or draft.drop(index, 2):
                changed, index = True, min(index, len(draft.aims))
    return _with_lifts(draft.line) if table.tableau_spec.lifts else draft.line


class _Draft:
    """A line that is being shortened, and the work that may still be spent on it."""

    def __init__(self, line: Line) -> None:
        self.line, self.aims, self.work = line, _aims(line), _WORK
        self._won, self._is_long = line.end.is_won(), len(self.aims) > _LONG
        self._tried: dict[object, tuple[bool, Line]] = {}
        # On a long line each trial gives up sooner, so that the work reaches all of it.
        self._reach = max(_WORK // _MOVE // len(self.aims), 8) if self._is_long else _LONG

    def drop(self, index: int, count: int) -> bool:
        """Leave out some aims, if the later ones can still be met in fewer moves."""
        line, aims = self.line, self.aims
        if any(map(self._is_essential, aims[index : index + count])):
            return False
        first = aims[index - 1].end if index else 0
        trial = Line(line.positions[first])
        for later in range(index + count - 1, min(index + self._reach, len(aims))):
            aim = aims[later]
            if later >= index + count and not self._meet(trial, aim):
                return False
            if self._won and trial.end.is_won():
                return self._splice(index, trial, len(aims))
            shorter = len(trial.shifts) < aim.end - first
            if shorter and _alike(trial.end, line.positions[aim.end]):
                return self._splice(index, trial, later + 1)
        return False

    def _is_essential(self, aim: Aim) -> bool:
        """Whether the move can never be undone, and nothing else can do its work."""
        table = self.line.end.table
        if self._won and table.ends_early:
            return False
        if aim.card is None:
            return table.redeals == 0 and table.to_clear == IN_PLAY
        is_built_up = aim.shift.target in table.foundation and aim.onto is not None
        return is_built_up and not (table.takes_back or table.tableau_spec.lifts)

    def _meet(self, trial: Line, aim: Aim) -> bool:
        # Trials often repeat each other. Positions are slow to hash, so they go by identity, and
        # each entry keeps its own alive.
        key = id(trial.end), aim[:3]
        if key not in self._tried:
            part = Line(trial.end)
            self._tried[key] = _meet(part, aim), part
            self.work -= _MOVE * max(len(part.shifts), 1)
        met, part = self._tried[key]
        trial.shifts += part.shifts
        trial.positions += part.positions[1:]
        self.work -= 1
        return met

    def _splice(self, index: int, trial: Line, rest: int) -> bool:
        """Put `trial` in the place of the aims from `index` up to `rest`."""
        line, aims = self.line, self.aims
        first = aims[index - 1].end if index else 0
        while rest < len(aims):
            if trial.end == (same := line.positions[aims[rest - 1].end]):
                trial.positions[-1] = same
                # Meeting the later aims afresh trims them, but a long line cannot afford it.
                if self._is_long:
                    break
            if not self._meet(trial, aims[rest]):
                return False
            rest += 1
        if rest < len(aims):
            last = aims[rest - 1].end
        elif trial.end.is_won() if self._won else _alike(trial.end, line.end):
            last = len(line.shifts)
        else:
            return False
        if (saved := last - first - len(trial.shifts)) <= 0:
            return False
        self.line = Line(line.positions[0])
        self.line.shifts = line.shifts[:first] + trial.shifts + line.shifts[last:]
        self.line.positions = line.positions[:first] + trial.positions + line.positions[last + 1 :]
        kept = [Aim(*aim[:3], aim.end - saved) for aim in aims[rest:]]
        self.aims = aims[:index] + _aims(trial, first) + kept
        self.work -= len(kept) // 16
        return True


def _aims(line: Line, earlier: int = 0) -> list[Aim]:
    table, aims = line.end.table, []
    for index, shift in enumerate(line.shifts):
        before, after = line.positions[index : index + 2]
        end = earlier + index + 1
        if shift not in table.stock_moves:
            onto = before.piles[shift.target][-1:] or (None,)
            aims.append(Aim(shift, before.piles[shift.source][-shift.size], onto[0], end))
        elif not prunings(table).free_turning:
            aims.append(Aim(shift, None, None, end))
        elif after.cards_out() > before.cards_out():
            # Turning up a base card is a way of putting it up.
            home = next(at for at in after.table.foundations if after.piles[at] != before.piles[at])
            source = shift.target if shift == table.turn else shift.source
            aims.append(Aim(Shift(source, home), after.piles[home][0], None, end))
    return aims


def _alike(one: Position, other: Position) -> bool:
    # The quick test first, since most positions fail it.
    fixed = one.table.fixed_piles
    return fixed(one.piles) == fixed(other.piles) and position_key(one) == position_key(other)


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
