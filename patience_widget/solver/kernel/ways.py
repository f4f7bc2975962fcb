"""The ways to the next unseen card, for the two searches that treat cards as sets.

A *way* is the three words of a position in which no unseen card shows, and then a step that
uncovers one. It names no unseen card, so it can be entered in any sampled deal.
"""

from __future__ import annotations

from .canfield import CanfieldSearch
from .rows import LINKS

WORDS = 3


def way_to(search: CanfieldSearch, node: int) -> tuple[int, int, int, int]:
    parent = search.links[node * LINKS]
    search.unpack(parent)
    step, at = search.steps_to(node)[0], parent * WORDS
    return search.words[at], search.words[at + 1], search.words[at + 2], step


def enter(search: CanfieldSearch, first: int, second: int, third: int, step: int) -> None:
    """Begin `search` again where a way leads, in the deal that it was last started on."""
    search.clear()
    search.words[0], search.words[1], search.words[2] = first, second, third
    search.only_step = step
    search.unpack(0)
    search.expand()
    search.only_step = 0


def first_showing(search: CanfieldSearch, cards: int) -> int:
    """The first position on the line to the goal in which one of `cards` shows."""
    node = first = search.goal
    while node >= 0:
        if search.showing(node) & cards:
            first = node
        node = search.links[node * LINKS]
    return first


def direct_stops(blind: CanfieldSearch, later: CanfieldSearch, most: int) -> list[int]:
    """The first positions at which `blind` stopped. `later` is like it, but does not stop.

    One is left out if an earlier one leads to it, since that move can wait until the card is seen.
    """
    stops: list[int] = []
    later.clear()
    for node in range(blind.count):
        if len(stops) < most and blind.showing(node) & blind.stop_at:
            for at in range(WORDS):
                later.key[at] = blind.words[node * WORDS + at]
            if later.is_new():
                stops.append(node)
                later.found = later.count - 1
            later.unpack(later.found)
            later.expand()
    return stops
