"""Positions as the player knows them. Fair hints are given nothing else."""

from collections import Counter
from collections.abc import Iterable

from .cards import STAND_INS, Card
from .position import Position
from .untold import asked, replaced


def masked(position: Position) -> Position:
    """`position` with a stand-in for each card that has not been seen."""
    blanks = iter(STAND_INS)
    piles = tuple(
        (*(next(blanks) for _ in range(unseen)), *pile[unseen:]) if unseen else pile
        for pile, unseen in zip(position.piles, position.unseen, strict=True)
    )
    if position.shuffle is not None or position.table.reshuffles:
        shuffle = None if position.table.reshuffles else position.shuffle
        return position._replace(piles=piles, shuffle=shuffle)
    # Real cards. Unless some have been turned without being told, they now look like any others.
    piles = replaced(piles, {slot: next(blanks) for slot in _turned_blanks(position)})
    return position._replace(piles=piles, shuffle=None if has_turned_blanks(position) else 0)


def _turned_blanks(position: Position) -> list[tuple[int, int]]:
    """Those among the seen cards, in an order that turning and redealing do not change."""
    table, piles = position.table, position.piles
    return [
        (place, height)
        for place in table.of("waste", "stock")
        for height in range(position.unseen[place], len(piles[place]))[
            :: -1 if place == table.stock else 1
        ]
        if not piles[place][height].rank
    ]


def has_turned_blanks(position: Position) -> bool:
    """Whether real cards have got into the waste without being told, and are still unknown."""
    waste = position.table.waste
    if position.shuffle is not None or waste is None:
        return False
    return bool(position.unseen[waste] or _turned_blanks(position))


def has_secrets(position: Position) -> bool:
    """Whether there is an unseen card, or a shuffle still to come."""
    will_shuffle = bool(position.table.reshuffles and position.redeals_left)
    return any(position.unseen) or will_shuffle or has_turned_blanks(position)


def unseen_cards(known: Position) -> list[Card]:
    """The cards that the stand-ins of a masked position stand for, in a standard order."""
    seen = Counter(card for pile in known.piles for card in pile)
    return list((Counter(known.table.cards) - seen).elements())


def reveals(before: Position, after: Position) -> bool:
    if before.unseen != after.unseen:
        return True
    if before.table.reshuffles:
        return before.redeals_left != after.redeals_left
    return after.shuffle is None and _shows_blank(after)


def _shows_blank(position: Position) -> bool:
    """As when turning brings up a real card that was in the waste without being told."""
    return bool(asked(position)) or any(
        pile and not pile[-1].rank and len(pile) > position.face_down(place)
        for place, pile in enumerate(position.piles)
    )


def unmasked(known: Position, cards: Iterable[Card], shuffle: int = 0) -> Position:
    """`known` with `cards`, in turn, in the places of its stand-ins, and a shuffle of its own."""
    deal = iter(cards)
    piles = tuple(tuple(card if card.rank else next(deal) for card in pile) for pile in known.piles)
    return known._replace(piles=piles, shuffle=shuffle * known.table.reshuffles)
