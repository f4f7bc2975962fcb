"""Finding winnable deals, and the last point at which a game could be won."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..engine.dealing import numbered_deal
from ..engine.effects import settled
from ..engine.errors import PatienceError
from ..engine.rules import Rules
from ..engine.table import Position
from .exact import DEFAULT_POSITIONS, Budget, Verdict, search_position

MOST_DEALS = 200
# Enough for nearly every winnable deal, so that the hard ones are not left out.
_DEAL_POSITIONS = 100_000


def verdict_on(position: Position) -> Verdict:
    return search_position(position, Budget(DEFAULT_POSITIONS)).verdict


def winnable_deal(rules: Rules, numbers: Iterable[int]) -> int:
    """The first of `numbers` whose deal is proved winnable."""
    for number, _ in zip(numbers, range(MOST_DEALS), strict=False):
        position = settled(numbered_deal(rules, number))
        if search_position(position, Budget(_DEAL_POSITIONS)).line:
            return number
    raise PatienceError(f"No winnable deal was found in {MOST_DEALS} tries with these rules.")


def last_winnable(positions: Sequence[Position]) -> int | None:
    """The index of the last position of a game that is proved winnable, or None.

    What is lost stays lost, so bisection finds it. An undecided position counts as not proved.
    """
    low, high = -1, len(positions)
    while high - low > 1:
        probe = high - 1 if high == len(positions) else (low + high) // 2
        if verdict_on(positions[probe]) == "winnable":
            low = probe
        else:
            high = probe
    return low if low >= 0 else None
