"""A position as the arrays that an agent sees."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces

from ..engine.cards import KING, PACK, Pile
from ..engine.description import Shift, Table
from ..engine.position import Position
from .action_numbers import action_numbers

Observation = Any  # a dict of arrays, which releases of Gymnasium type differently

_CODES = {card: code for code, card in enumerate(PACK, start=1)}  # 0 is no card
_UNSEEN = len(PACK) + 1
_INT8, _INT16 = np.dtype(np.int8), np.dtype(np.int16)


class Observer:
    """It keeps the last position's rows, since a move changes few of them."""

    def __init__(self, table: Table) -> None:
        self._number = action_numbers(table).number
        self._actions, self._width = len(action_numbers(table)), table.size
        self._numbers: dict[Shift, int] = {}
        self._piles: tuple[Pile, ...] = ((),) * len(table.specs)
        self._unseen = (0,) * len(table.specs)
        self._rows = bytearray(len(table.specs) * table.size)
        self._shape = len(table.specs), table.size
        self.space = spaces.Dict(
            {
                "piles": spaces.Box(0, _UNSEEN, self._shape, np.int8),
                "base_rank": spaces.Box(int(not table.base_chosen), KING, (1,), np.int8),
                "redeals_left": spaces.Box(-1, table.redeals or 0, (1,), np.int16),
                "action_mask": spaces.MultiBinary(self._actions),
            }
        )

    def by_action(self, legal: Iterable[Shift]) -> dict[int, Shift]:
        numbers, shifts = self._numbers, {}
        for shift in legal:
            if (number := numbers.get(shift)) is None:
                number = numbers[shift] = self._number(shift)
            shifts[number] = shift
        return shifts

    def mask(self, actions: Iterable[int]) -> Any:
        mask = bytearray(self._actions)
        for action in actions:
            mask[action] = 1
        return np.frombuffer(mask, _INT8)

    def observe(self, position: Position, actions: Iterable[int]) -> Observation:
        _, piles, unseen, base_rank, redeals, _ = position
        rows, width, old, old_unseen = self._rows, self._width, self._piles, self._unseen
        for place, pile in enumerate(piles):
            if pile is not old[place] or unseen[place] != old_unseen[place]:
                # Top card first, so that the card which can move is always in the same column.
                shown = bytes(map(_CODES.__getitem__, pile[unseen[place] :]))[::-1]
                row = shown.ljust(len(pile), _UNSEEN.to_bytes(1, "big")).ljust(width, b"\0")
                rows[place * width : (place + 1) * width] = row
        self._piles, self._unseen = piles, unseen
        return {
            "piles": np.ndarray(self._shape, _INT8, rows.copy()),
            "base_rank": np.array([base_rank], _INT8),
            "redeals_left": np.array([-1 if redeals is None else redeals], _INT16),
            "action_mask": self.mask(actions),
        }
