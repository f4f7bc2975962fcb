"""A deck that was typed with a line for each pile, as FreeCell boards usually are."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from itertools import chain

from .cards import Pile
from .dealing import tableau_order
from .rules import Rules, pile_sizes


def dealing_order(rules: Rules, lines: Sequence[Pile]) -> Pile:
    """The deck that lines of cards stand for. They are piles only if their shape is sure."""
    lines = [line for line in lines if line]
    lengths, sizes = tuple(map(len, lines)), pile_sizes(rules)
    wrapped = len(set(lengths[:-1])) == 1 and lengths[-1] <= lengths[0]
    if lengths == sizes and sum(sizes) == 52 * rules.packs and not wrapped:
        piles = [iter(line) for line in lines]
        return tuple(next(piles[number]) for number in tableau_order(rules))
    if _may_be_piles(lengths, sizes):
        warnings.warn(
            "The lines of this deck are as long as the game's piles, but it is read in dealing "
            "order. If that is right, put it on one line. If they are piles, label them as in "
            "'T1: 7H 6S', and use State.parse.",
            stacklevel=3,
        )
    return tuple(chain(*lines))


def _may_be_piles(lengths: tuple[int, ...], sizes: tuple[int, ...]) -> bool:
    """Whether they are the piles in another order, or the piles and lines for the other cards."""
    if len(sizes) == 1 or max(sizes) == 1:
        return False
    if len(set(sizes)) == 1 and lengths.count(sizes[0]) > len(sizes):
        return False  # the whole deck is typed so many to a line
    stretches = (lengths[at : at + len(sizes)] for at in range(len(lengths)))
    return sorted(lengths) == sorted(sizes) or sizes in stretches
