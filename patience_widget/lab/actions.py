"""A fixed numbering of every move that some position of a game might allow.

Trained agents depend on it, so a change needs a new version of the environment.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ..engine.cards import PACK
from ..engine.move import Move
from ..engine.notation import to_move
from ..engine.table import REDEAL, RESERVE, STOCK, TURN, WASTE, Position, Shift, Table

_SUIT = 13
_WHOLE_PILE = 0  # as a count, where a pile moves only as a whole

Key = tuple[str, str, int]


class Actions:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._whole_piles = table.rules.movable in ("pile", "pile-or-card")
        self._keys = list(dict.fromkeys(self._possible()))
        self._numbers = {key: number for number, key in enumerate(self._keys)}

    def __len__(self) -> int:
        return len(self._keys)

    def number(self, shift: Shift) -> int:
        """The action for a legal shift."""
        whole = self._whole_piles and shift.size > 1 and shift.target in self._table.tableau
        return self._numbers[self._key(shift, _WHOLE_PILE if whole else shift.size)]

    def move(self, number: int, position: Position) -> Move:
        source, target, count = self._keys[number]
        # A pile of one has its own action, so this one is then illegal.
        return Move(
            source, target, count or max(len(position.piles[self._table.places[source]]), 2)
        )

    def _key(self, shift: Shift, count: int) -> Key:
        move = to_move(self._table, Shift(shift.source, shift.target))
        return move.source, move.target, count

    def _possible(self) -> Iterator[Key]:
        table, rules = self._table, self._table.rules
        if STOCK in table.places.values():
            yield from (self._key(shift, 1) for shift in (TURN, REDEAL))
        sources = [at for at in (WASTE, RESERVE) if at in table.places.values()]
        sources += [*table.tableau, *table.cells, *(table.foundations if rules.take_back else ())]
        for source in sources:
            for target in (*table.foundations, *table.tableau, *table.cells):
                if source != target:
                    for count in self._counts(source, target):
                        yield self._key(Shift(source, target), count)

    def _counts(self, source: int, target: int) -> range | tuple[int, ...]:
        table, rules = self._table, self._table.rules
        if source in table.foundations:
            return (1,) if target in table.tableau else ()
        if source not in table.tableau or target in table.cells:
            return (1,)
        if target in table.foundations:
            return range(1, _SUIT + 1) if rules.lifts else (1,)
        if rules.movable == "card":
            return (1,)
        if self._whole_piles:
            return 1, _WHOLE_PILE
        # A run that may wrap or change direction can go on for longer than a suit. A base card
        # ends it, if it is sure to go up or takes no card, and was not dealt into the run.
        ended = not rules.build_on_base or (rules.bases_compulsory and rules.packs == 1)
        short = rules.direction == "down" and (not rules.wrap or (ended and rules.depth == 1))
        return range(1, (_SUIT if short else len(PACK) * rules.packs) + 1)


actions_for = lru_cache(maxsize=32)(Actions)
