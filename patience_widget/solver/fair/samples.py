"""Ways in which the cards that the player has not seen might lie."""

import random
from collections.abc import Iterator

from ...engine.masking import unmasked, unseen_cards
from ...engine.position import Position
from ..exact.packing import CODES, FIRST_STAND_IN, pack


def sampled_orders(known: Position) -> Iterator[list[int]]:
    """Without end, orders for the unseen cards, in the kernel's terms.

    Each shuffle is used once from every starting card. So every card comes to every place equally
    often, and fewer samples tell as much.
    """
    cards = [CODES[card] for card in unseen_cards(known)]
    dice = random.Random(repr(pack(known)))
    while True:
        dice.shuffle(cards)
        for cut in range(max(len(cards), 1)):
            yield cards[cut:] + cards[:cut]


def filled(packed: list[int], order: list[int]) -> bytes:
    """A packed position, with cards in the places of its stand-ins."""
    first = FIRST_STAND_IN
    return bytes([number if number < first else order[number - first] for number in packed])


def sampled_positions(known: Position) -> Iterator[Position]:
    """Without end, ways in which the unseen cards and the shuffles to come might lie."""
    dice, cards = random.Random(repr(pack(known))), unseen_cards(known)
    while True:
        dice.shuffle(cards)
        yield unmasked(known, cards, dice.getrandbits(32) if known.table.reshuffles else 0)
