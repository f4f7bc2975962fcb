"""Descriptions and positions in the kernel's terms."""

from functools import lru_cache

from ...engine.cards import ACE, PACK, STAND_INS, SUITS, Card
from ...engine.description import Shift, Table
from ...engine.gathering import redealt_pile_size, shuffled_order
from ...engine.pile_spec import Order, supports
from ...engine.position import Position
from ..kernel import rows
from ..kernel.canfield import CanfieldSearch
from ..kernel.general import GeneralSearch
from ..kernel.klondike import KlondikeSearch
from ..kernel.single_cards import AccordionSearch, GridSearch, SingleCardSearch
from .prunings import base_ends_runs, prunings, safe_cards_can_be_forced, suits_klondike_search
from .weights import COSTS, Weights, weights_for

FIRST_STAND_IN = 256
CODES = {card: code for code, card in (*enumerate(PACK), *enumerate(STAND_INS, FIRST_STAND_IN))}


MoveSearch = GeneralSearch | SingleCardSearch  # those that give a line as moves
_GOALS: dict[object, int] = {("reserve",): rows.NO_RESERVE, ("tableau",): rows.NO_TABLEAU}
_SPECIAL_SEARCHES = {"grid": GridSearch, "accordion": AccordionSearch}


def pack(position: Position) -> list[int]:
    """The size of the waste, the redeals, the talon, the reserve, and then each other pile.

    Last come any base rank that the player chooses, and the order of each shuffle to come.
    """
    table, piles, code = position.table, position.piles, CODES.__getitem__
    waste = () if table.hole == table.waste else position.waste
    talon = waste + position.stock[::-1]
    reserve = piles[table.reserves[0]] if table.reserves else ()
    redeals = 0 if position.redeals_left is None else position.redeals_left + 1
    packed = [len(waste), *divmod(redeals, 256), len(talon), *map(code, talon)]
    packed += [len(reserve), *map(code, reserve)]
    for place in _later_places(table):
        packed += [position.unseen[place], len(piles[place]), *map(code, piles[place])]
    packed += [position.base_rank] * table.base_chosen
    for redeal in range(1, redeals * table.reshuffles):
        packed += map(code, shuffled_order(table, position.shuffle or 0, redeal))
    return packed


def pack_with_blanks(known: Position) -> bytes:
    """A masked position, for a search that may uncover an unseen card but never play it."""
    return bytes(rows.BLANK if number >= FIRST_STAND_IN else number for number in pack(known))


def unpacked_shifts(table: Table, moves: list[int]) -> list[Shift]:
    """A search's moves, with places for its rows."""
    place = {row: at for at, row in enumerate(_rows(table))}
    stock_moves = {
        (rows.STOCK, rows.WASTE, 1): table.turn,
        (rows.WASTE, rows.STOCK, 1): table.redeal,
    }
    triples = ((move >> 16, move >> 8 & 255, move & 255) for move in moves)
    return [stock_moves.get((a, b, n)) or Shift(place[a], place[b], n or 1) for a, b, n in triples]


@lru_cache
def canfield_bits(base_rank: int) -> dict[Card, int]:
    def bit(card: Card) -> int:
        height, suit = (card.rank - base_rank) % 13, SUITS.index(card.suit)
        return 1 << (4 * height + (suit ^ (2 * (height % 2))))

    return {card: bit(card) for card in PACK}


def new_card_sets(position: Position, positions: int, memory: int) -> CanfieldSearch:
    """The quick search for a position that `suits_card_sets`."""
    bits = list(canfield_bits(position.base_rank).values())
    kind = KlondikeSearch if suits_klondike_search(position) else CanfieldSearch
    return kind(positions, memory, bits, _switches(position.table))


def new_search(
    position: Position,
    positions: int,
    memory: int,
    pruned: bool = True,
    weights: Weights | None = None,
) -> MoveSearch:
    table, allowed = position.table, prunings(position.table)
    if not allowed.searchable:
        raise NotImplementedError("The kernel does not know one of these rules: see prunings.py.")
    if special := _SPECIAL_SEARCHES.get(table.mechanic or ""):
        return special(positions, memory, _switches(table))
    switches = _switches(table) | {
        "talon": len(position.stock) + len(position.waste) * (table.hole != table.waste),
        "forces_safe": pruned and safe_cards_can_be_forced(position),
        "base_carries": not base_ends_runs(position),
        "free_redeals": position.redeals_left is None and not table.base_chosen,
        "skips_turns": pruned and allowed.late_turns,
        "keeps_runs": pruned and allowed.whole_runs,
        "counts_cards": pruned and allowed.full_rows,
    }
    search = GeneralSearch(positions, memory, switches, _tables(table, position.base_rank or ACE))
    weigh(search, weights or weights_for(table))
    return search


def weigh(search: GeneralSearch, weights: Weights) -> None:
    for name, weight in weights._asdict().items():
        setattr(search, f"w_{name}" if name in COSTS else name, weight)


@lru_cache(maxsize=64)
def _later_places(table: Table) -> tuple[int, ...]:
    """Those after the kernel's first reserve, in its order. A waste that is built on comes last."""
    later = table.everywhere[table.reserves.start + bool(table.reserves) :]
    return (*later, *(place for place in table.of("waste") if place == table.hole))


@lru_cache(maxsize=64)
def _rows(table: Table) -> list[int]:
    """The kernel's row for each place."""
    own = {"stock": rows.STOCK, "waste": rows.WASTE, "reserve": rows.RESERVE}
    later = {place: row for row, place in enumerate(_later_places(table), start=rows.TABLEAU)}
    return [later.get(at) or own[kind] for at, kind in enumerate(table.kinds)]


@lru_cache(maxsize=64)
def _tables(table: Table, base_rank: int) -> dict[str, list[int]]:
    row = _rows(table)
    homes = [() if table.removes else table.homes(base_rank)[card] for card in PACK]
    # Each card has as many homes as any other, though some may be out of reach.
    most, nowhere = max(map(len, homes)), (table.foundations.start, rows.ROOM - 1)
    flat = [home for own in homes for home in (*own, *[nowhere] * (most - len(own)))]
    covers, twins = [0] * 2 * (max(row) + 1), [0] * (max(row) + 1)
    for place in table.where(lambda spec: spec.covered_by):
        covers[2 * row[place] : 2 * row[place] + 2] = (
            row[at] for at in table.specs[place].covered_by
        )
    for place, foundation in table.foundation.items():
        twins[row[place]] = list(table.foundation.values()).index(foundation)
    automatic = [row[place] for place, _ in table.automatic]
    return {
        "homes": [row[place] for place, _ in flat],
        "heights": [height for _, height in flat],
        "twins": twins,
        "covers": covers * any(covers),
        # A finished suit is looked for along with any other compulsory move.
        "automatic": automatic or [rows.STOCK] * (table.removes == "whole-suits"),
        "builds": builds_table(table, base_rank),
    }


@lru_cache(maxsize=64)
def _switches(table: Table) -> dict[str, int]:
    spec = table.tableau_spec
    return {
        "cards": table.size,
        "piles": len(table.tableau),
        "cells": len(table.cells),
        "ranks": table.ranks,
        "reserves": len(table.reserves),
        "foundations": len(table.foundation),
        "sinks": table.hole is not None or table.discard is not None,
        "has_hole": table.hole is not None,
        "turns_to_hole": table.hole is not None and table.hole == table.waste,
        "whole_suits": table.removes == "whole-suits",
        "pairs": table.removes == "pairs",
        "outranked": table.removes == "outranked",
        "stock_pairs": table.shows_next,
        "spare": table.spare,
        "deals_rows": table.turns_onto == "tableau",
        "no_gaps": table.turn_needs == "no-gaps",
        "waste_empty": table.turn_needs == "waste-empty",
        "waste_refills": any(table.specs[place].refill for place in table.of("waste")),
        "gathers": table.gathers and redealt_pile_size(table),
        "reshuffles": table.reshuffles and (table.redeals or 0),
        "still": not (
            spec.receives or spec.refill or table.gathers or table.turns_onto == "tableau"
        ),
        "base_chosen": table.base_chosen,
        "closed": any(each.closed for each in table.specs),
        "clock": table.mechanic == "clock" and spec.dealt,
        "limit": spec.capacity or rows.ROOM,
        "between_piles": "tableau" in spec.gives_to,
        "turn": table.packet,
        "singly": table.singly,
        "compulsory": table.bases_go_up,
        "refill": {"reserve": rows.RESERVE, "waste": rows.WASTE}[spec.refill[0]]
        if spec.refill
        else 0,
        "open_gaps": "tableau" in spec.gap_sources,
        "gap_ranks": sum(1 << rank - ACE for rank in spec.gap_ranks),
        "gaps_are_room": spec.holds_any_card,
        "waste_waits": bool(spec.gap_waits),
        "take_back": table.takes_back,
        "single_cards": spec.sizes.single,
        "part_piles": spec.sizes.part,
        "supermoves": spec.sizes.needs_room,
        "any_order": spec.sizes.any_order or spec.together is not None,
        "safe_suits": _builder_suits(table),
        # Taking the waste's card must change nothing else that the stock will do.
        "safe_waste": table.packet == 1 and not any("stock" in each.refill for each in table.specs),
        "reserve_wins": table.goal == ("reserve",),
        "goal": _GOALS.get(table.goal, rows.ALL_OUT),
    }


def _builder_suits(table: Table) -> int:
    """Eight bits for each suit: the suits that build on it, and those that build on them."""

    def builders(suits: str) -> str:
        order = table.tableau_spec.builds
        pairs = order.suits.pairs if order else frozenset()
        return "".join(each for each in SUITS if any(each + suit in pairs for suit in suits))

    return sum(
        1 << 8 * row + 4 * level + SUITS.index(builder)
        for row, suit in enumerate(SUITS)
        for level, found in enumerate((builders(suit), builders(builders(suit))))
        for builder in found
    )


@lru_cache(maxsize=64)
def builds_table(table: Table, base_rank: int) -> list[int]:
    """What is true of each card and one under it, as the flags of `rows.py`."""
    spec, hole = table.tableau_spec, None if table.hole is None else table.specs[table.hole].builds

    def follows(order: Order | None, card: Card, under: Card) -> bool:
        return order is not None and under in supports(order)[card]

    fits = [
        rows.RUNS * follows(spec.together or spec.builds, card, under)
        + rows.BUILDS
        * (follows(spec.builds, card, under) and (spec.builds_on_base or under.rank != base_rank))
        + rows.MOVES * (spec.sizes.any_order or follows(spec.run_order, card, under))
        + rows.JOINED * follows(spec.together, card, under)
        + rows.ON_HOLE * follows(hole, card, under)
        + rows.FOLLOWS * (card.suit == under.suit and card.rank + 1 == under.rank)
        for card in PACK
        for under in PACK
    ]
    # Rows of 64, with nothing true of a blank.
    return [
        fits[card * 52 + under] if card < 52 and under < 52 else 0
        for card in range(rows.BLANK + 1)
        for under in range(64)
    ]
