"""What turning the stock, and nothing else, brings to the top of the waste."""

from __future__ import annotations

from collections.abc import Iterator

from .cards import Card
from .effects import steps
from .legality import refusal
from .table import REDEAL, RESERVE, STOCK, TURN, WASTE, Position


def turned_up(position: Position) -> Iterator[tuple[Card, Position]]:
    """Each top card, with its position, until they repeat. Some may go up by themselves."""
    passed, stops = set(), [position]
    while (talon := position.piles[:RESERVE]) not in passed:
        passed.add(talon)
        yield from ((stop.piles[WASTE][-1], stop) for stop in stops if stop.piles[WASTE])
        shift = TURN if position.piles[STOCK] else REDEAL
        if refusal(position, shift):
            return
        stops = [step.after for step in steps(position, shift)]
        position = stops[-1]
