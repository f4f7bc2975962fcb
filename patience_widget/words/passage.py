"""`Passage`: one point of a rules page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

# The keys of the passages that make compulsory moves.
GOES_UP, GAPS_FILL, WASTE_FILLS = "bases go up", "gaps fill", "waste fills"


class Passage(NamedTuple):
    text: str
    places: Sequence[int] = ()  # that it speaks of
    key: str = ""  # by which a move can cite it
    obvious: bool = False
