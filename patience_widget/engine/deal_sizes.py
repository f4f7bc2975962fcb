"""How many cards a game's switches deal to each pile."""

from __future__ import annotations

from .switches import Switches


def pack_size(rules: Switches) -> int:
    return 4 * rules.ranks * rules.packs


def pile_sizes(rules: Switches) -> tuple[int, ...]:
    if isinstance(rules.depth, tuple):
        return rules.depth
    if isinstance(rules.depth, int):
        return (rules.depth,) * rules.piles
    if rules.depth == "staircase":
        return tuple(range(1, rules.piles + 1))
    sizes = _shared(max(_cards_for_piles_and_stock(rules), rules.piles), rules.piles)
    return sizes if rules.deal_from == "left" else sizes[::-1]


def face_down_sizes(rules: Switches) -> tuple[int, ...]:
    if isinstance(rules.face_down, tuple):
        return rules.face_down
    return tuple(max(size - 1, 0) * rules.face_down for size in pile_sizes(rules))


def reserve_sizes(rules: Switches) -> tuple[int, ...]:
    return _shared(rules.reserve, rules.reserve_piles) if rules.reserve else ()


def cell_sizes(rules: Switches) -> tuple[int, ...]:
    if isinstance(dealt := rules.cells_dealt, tuple):
        return dealt
    return tuple(int(cell < dealt) for cell in range(rules.cells))


def stock_size(rules: Switches) -> int:
    return _cards_for_piles_and_stock(rules) - sum(pile_sizes(rules))


def _shared(cards: int, piles: int) -> tuple[int, ...]:
    each, extra = divmod(cards, piles)
    return tuple(each + (pile < extra) for pile in range(piles))


def _cards_for_piles_and_stock(rules: Switches) -> int:
    return pack_size(rules) - _starting_cards(rules) - rules.reserve - sum(cell_sizes(rules))


def _starting_cards(rules: Switches) -> int:
    """Those that the deal lays where cards go out."""
    if not rules.bases_dealt:
        return rules.foundations == "waste" or (rules.base_rank is None and not rules.base_chosen)
    if rules.foundations == "hole":
        return 1
    return 4 * rules.packs if rules.duplicate_bases else 4
