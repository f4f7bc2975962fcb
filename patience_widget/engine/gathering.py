"""Redeals that pick up the tableau, and deal it again."""

from __future__ import annotations

import math
import random
from collections import Counter
from functools import lru_cache
from itertools import islice

from .cards import UNTOLD, Card, Pile
from .description import Table
from .position import Position


def redealt_tableau(position: Position) -> list[Pile]:
    table = position.table
    piles = [position.piles[place] for place in table.tableau]
    if table.mechanic == "grid":
        return _redealt_grid(position, piles)
    # Each pile is picked up, and later put down, from its top card.
    cards = [card for pile in piles for card in reversed(pile)]
    size = redealt_pile_size(table)
    hand = iter(_in_shuffled_order(position, cards) if table.reshuffles else cards)
    return [tuple(islice(hand, size))[::-1] for _ in piles]


@lru_cache(maxsize=64)
def redealt_pile_size(table: Table) -> int:
    """As large as at the deal, and large enough for every card that could be in the tableau."""
    in_play = sum(table.specs[place].dealt for place in table.exposed)
    dealt = max(table.specs[place].dealt for place in table.tableau)
    return max(dealt, math.ceil(in_play / len(table.tableau)))


@lru_cache(maxsize=256)
def shuffled_order(table: Table, shuffle: int, redeals_left: int) -> Pile:
    """The whole pack, in the order that one reshuffle gives to whichever cards it picks up.

    Saved games replay it, so it must never change.
    """
    dice = random.Random(shuffle * 1000 + redeals_left)
    return tuple(sorted(table.cards, key=lambda card: dice.random()))


def _in_shuffled_order(position: Position, cards: list[Card]) -> list[Card]:
    if position.shuffle is None:
        return [UNTOLD] * len(cards)
    wanted, ordered = Counter(cards), []
    for card in shuffled_order(position.table, position.shuffle, position.redeals_left or 0):
        wanted[card] -= 1
        if wanted[card] >= 0:
            ordered.append(card)
    return ordered


def _redealt_grid(position: Position, piles: list[Pile]) -> list[Pile]:
    """The sorted cards of each row stay, and a gap is left after them."""
    width, lengths = position.table.ranks, position.sorted_lengths()
    past_sorted = [at % width - lengths[at // width] for at in range(len(piles))]
    loose = [
        card for pile, past in zip(piles, past_sorted, strict=True) for card in pile if past >= 0
    ]
    hand = iter(_in_shuffled_order(position, loose))
    return [
        pile if past < 0 else (next(hand),) if past else ()
        for pile, past in zip(piles, past_sorted, strict=True)
    ]
