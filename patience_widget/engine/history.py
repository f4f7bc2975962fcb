"""Lines of play: each move with the positions on either side of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from .effects import played
from .move import Move
from .notation import to_move, to_shift
from .table import Position, Shift, Table


class Entry(NamedTuple):
    shift: Shift
    before: Position
    after: Position


def replay(position: Position, moves: Iterable[Move | str]) -> Iterator[Entry]:
    for move in moves:
        shift = to_shift(position, move)
        yield Entry(shift, position, position := played(position, shift))


def written(entries: Iterable[Entry]) -> list[str]:
    return [move_text(entry.before.table, entry.shift) for entry in entries]


def line_text(table: Table, shifts: Iterable[Shift]) -> str:
    return " ".join(move_text(table, shift) for shift in shifts)


@lru_cache(maxsize=8192)
def move_text(table: Table, shift: Shift) -> str:
    return str(to_move(table, shift))
