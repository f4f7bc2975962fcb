"""Descriptions and positions in the kernel's terms."""

from functools import lru_cache

from ...engine.cards import ACE, PACK, SUITS, Card
from ...engine.description import Shift, Table, supports
from ...engine.masking import STAND_INS
from ...engine.position import Position
from ..kernel import rows
from ..kernel.canfield import CanfieldSearch
from ..kernel.general import GeneralSearch
from ..kernel.klondike import KlondikeSearch
from .prunings import prunings, safe_cards_can_be_forced
from .weights import weights_for

FIRST_STAND_IN = 256
CODES = {card: code for code, card in (*enumerate(PACK), *enumerate(STAND_INS, FIRST_STAND_IN))}


def pack(position: Position) -> list[int]:
    """The size of the waste, the redeals, the talon, the reserve, and then each other pile."""
    table, piles, code = position.table, position.piles, CODES.__getitem__
    talon = position.waste + position.stock[::-1]
    reserve = piles[table.reserves[0]] if table.reserves else ()
    redeals = 0 if position.redeals_left is None else position.redeals_left + 1
    packed = [len(position.waste), *divmod(redeals, 256), len(talon), *map(code, talon)]
    packed += [len(reserve), *map(code, reserve)]
    for place in range(table.tableau.start, len(piles)):
        packed += [position.unseen[place], len(piles[place]), *map(code, piles[place])]
    return packed


def unpacked_shifts(table: Table, moves: list[int]) -> list[Shift]:
    """The general search's moves, with places for its rows."""
    place = {row: at for at, row in enumerate(_rows(table))}
    return [Shift(place[move >> 16], place[move >> 8 & 255], move & 255) for move in moves]


@lru_cache
def canfield_bits(base_rank: int) -> dict[Card, int]:
    def bit(card: Card) -> int:
        height, suit = (card.rank - base_rank) % 13, SUITS.index(card.suit)
        return 1 << (4 * height + (suit ^ (2 * (height % 2))))

    return {card: bit(card) for card in PACK}


def new_canfield(position: Position, positions: int, memory: int) -> CanfieldSearch:
    bits = list(canfield_bits(position.base_rank).values())
    return CanfieldSearch(positions, memory, bits, _switches(position.table))


def new_general(
    position: Position, positions: int, memory: int, pruned: bool = True
) -> GeneralSearch:
    table, allowed = position.table, prunings(position.table)
    if not allowed.searchable:
        raise NotImplementedError("The kernel does not know one of these rules: see prunings.py.")
    switches = _switches(table) | {
        "talon": len(position.stock) + len(position.waste),
        "safe_suits": _builder_suits(table) if pruned and safe_cards_can_be_forced(position) else 0,
        "free_turning": pruned and allowed.free_turning,
    }
    homes, row = table.homes(position.base_rank), _rows(table)
    flat_homes = [each for card in PACK for at, height in homes[card] for each in (row[at], height)]
    kind = KlondikeSearch if pruned and allowed.klondike else GeneralSearch
    search = kind(positions, memory, switches, flat_homes, _builds(table, position.base_rank))
    *weights, search.depth_cost = weights_for(table)
    search.weigh(weights)
    search.first_quota = 30
    return search


def _rows(table: Table) -> list[int]:
    """The kernel's row for each place."""
    own = {"stock": rows.STOCK, "waste": rows.WASTE, "reserve": rows.RESERVE}
    start = table.tableau.start
    return [own.get(kind, rows.TABLEAU + at - start) for at, kind in enumerate(table.kinds)]


@lru_cache(maxsize=64)
def _switches(table: Table) -> dict[str, int]:
    spec = table.tableau_spec
    return {
        "cards": table.size,
        "piles": len(table.tableau),
        "cells": len(table.cells),
        "foundations": len(table.foundations),
        "turn": table.packet,
        "singly": table.singly,
        "compulsory": table.bases_go_up,
        "refill": _rows(table)[table.of(*spec.refill)[0]] if spec.refill else 0,
        "open_gaps": "tableau" in spec.gap_sources,
        "gap_ranks": sum(1 << rank - ACE for rank in spec.gap_ranks),
        "gaps_are_room": spec.holds_any_card,
        "waste_waits": bool(spec.gap_waits),
        "take_back": table.takes_back,
        "single_cards": spec.sizes.single,
        "whole_piles": spec.sizes.whole,
        "part_piles": spec.sizes.part,
        "supermoves": spec.sizes.needs_room,
        "reserve_wins": table.goal == ("reserve",),
    }


@lru_cache(maxsize=64)
def _builder_suits(table: Table) -> int:
    """Four bits for each suit: the suits that build on it."""
    return sum(
        table.builds_on(Card(2, builder), Card(3, suit)) << (4 * row + column)
        for row, suit in enumerate(SUITS)
        for column, builder in enumerate(SUITS)
    )


@lru_cache(maxsize=64)
def _builds(table: Table, base_rank: int) -> bytes:
    spec = table.tableau_spec
    runs = supports(spec.together) if spec.together and spec.builds else table.supports
    return bytes(
        rows.RUNS * (under in runs[card])
        + rows.BUILDS
        * (table.builds_on(card, under) and (spec.builds_on_base or under.rank != base_rank))
        for card in PACK
        for under in PACK
    )
