"""Hints for a position that was typed with `fill=True`, which count on no invented waste card."""

from __future__ import annotations

from ..engine.cards import UNTOLD
from ..engine.effects import movements, shifted
from ..engine.position import Position
from ..engine.untold import asked, with_cards
from ..solver.hints import Adviser, Hint
from .timeline import Timeline


class FilledAdviser(Adviser):
    """Until play shows one of those cards, it is as if it were a real card that nobody has told."""

    def __init__(self, timeline: Timeline, invented: tuple[int, ...]) -> None:
        """`invented` are heights in the waste."""
        super().__init__()
        start, waste = timeline.start, timeline.start.table.waste
        assert waste is not None
        unseen = (*start.unseen[:waste], max(invented) + 1, *start.unseen[waste + 1 :])
        blanks = {(waste, height): UNTOLD for height in invented}
        self._start = with_cards(start._replace(unseen=unseen), blanks)
        self._entries = timeline.entries

    def hint(self, position: Position, peek: bool) -> Hint:
        return super().hint(position if peek else self._as_typed(position), peek)

    def _as_typed(self, position: Position) -> Position:
        entries, typed = self._entries[:], self._start
        ends = (at for at, each in enumerate(entries, 1) if each.after.piles is position.piles)
        for entry in entries[: next(ends, 0)]:
            for step in movements(entry.before, entry.shift):
                typed = shifted(typed, step.shift)
                shown = {(at, height): step.after.piles[at][height] for at, height in asked(typed)}
                typed = with_cards(typed, shown) if shown else typed
            if typed.shuffle is not None:
                return position
        # The player may have undone the moves to `position` meanwhile, and made others.
        is_there = list(map(len, typed.piles)) == list(map(len, position.piles))
        return typed._replace(table=position.table) if is_there else position
