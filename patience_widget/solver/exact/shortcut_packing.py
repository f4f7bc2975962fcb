"""Games and lines in the terms of the search for shortcuts."""

from ...engine.cards import SUITS
from ...engine.description import Shift
from ...engine.legality import stock_move
from ...engine.lines import Line
from ...engine.pile_spec import Foundation
from ...engine.position import Position
from ..kernel.rows import DEAL
from ..kernel.shortcuts import ShortcutSearch
from .packing import CODES, builds_table

_MOST_PLACES, _MOST_CODES = 62, 255


def suits_shortcut_search(position: Position) -> bool:
    """Whether the search knows the game. A rule that it misses costs a shortcut, and no more."""
    table, spec = position.table, position.table.tableau_spec
    plain_homes = [Foundation(suit, True, "F") for suit in SUITS]
    return (
        bool(position.base_rank and spec.builds and "tableau" in spec.gives_to)
        and not (table.mechanic or table.gathers or table.bases_go_up or table.coverable)
        and not (spec.lifts or any(table.specs[place].refill for place in table.of("waste")))
        and spec.refill in ((), ("reserve",))
        and table.hole is None
        and table.removes in (None, "whole-suits")
        and (bool(table.removes) or all(each in plain_homes for each in table.foundation.values()))
        and (table.packet == 1 if table.turns_onto == "tableau" else table.turn_needs is None)
        and len(table.specs) < min(_MOST_PLACES, _MOST_CODES - table.size)
    )


def new_shortcut_search(start: Position, positions: int, memory: int) -> ShortcutSearch:
    table, spec = start.table, start.table.tableau_spec
    piles = [() if at < table.reserves.start else start.piles[at] for at in table.everywhere]
    piles.append(start.waste + start.stock[::-1])
    cards = [card for pile in piles for card in pile]
    switches = {
        "cards": len(cards),
        "reserves": table.reserves.start,
        "tableau": table.tableau.start,
        "cells": table.cells.start,
        "foundations": table.foundations.start,
        "talon": len(table.specs),
        "pointer": len(start.waste),
        "redeals": 0 if start.redeals_left is None else start.redeals_left + 1,
        "turn": table.packet,
        "singly": table.singly,
        "deals_rows": table.turns_onto == "tableau",
        "no_gaps": table.turn_needs == "no-gaps",
        "whole_suits": table.removes == "whole-suits",
        "suit_size": table.ranks,
        "refills": bool(spec.refill),
        "take_back": table.takes_back,
        "single_cards": spec.sizes.single,
        "part_piles": spec.sizes.part,
        "supermoves": spec.sizes.needs_room,
        "gaps_are_room": spec.holds_any_card,
        "open_gaps": "tableau" in spec.gap_sources,
        "waste_waits": bool(spec.gap_waits),
        "pile_limit": spec.capacity or len(cards),
    }
    home_suits = {at: SUITS.find(each.suit) for at, each in table.foundation.items()}
    tables = {
        "faces": [CODES[card] for card in cards],
        "suits": [SUITS.index(card.suit) for card in cards],
        "heights": [(card.rank - start.base_rank) % table.ranks for card in cards],
        "fills_gap": [int(card.rank in spec.gap_ranks) for card in cards],
        "builds": builds_table(table, start.base_rank),
        "home_suits": [home_suits.get(at, -1) for at in table.everywhere],
        "sizes": list(map(len, piles)),
        "down": [start.unseen[at] if at in table.tableau else 0 for at in range(len(piles))],
    }
    return ShortcutSearch(positions, memory, switches, tables)


def packed_moves(line: Line) -> list[int]:
    table, moves = line.end.table, []
    for before, shift in zip(line.positions, line.shifts, strict=False):
        if shift in table.stock_moves:
            moves += [DEAL] * (table.waste is None)
        elif shift.source == table.waste:
            moves.append(len(table.specs) << 16 | shift.target << 8 | len(before.waste) - 1)
        else:
            moves.append(shift.source << 16 | shift.target << 8 | shift.size)
    return moves


def unpacked_win(start: Position, moves: list[int]) -> Line | None:
    """The search's moves with their turns, if the engine agrees that they win."""
    table, line = start.table, Line(start)
    for move in moves:
        source, target, size = move >> 16, move >> 8 & 255, move & 255
        if source == len(table.specs) and table.waste is not None:
            # Two passes show every card that turning can.
            for _ in range(2 * table.size + 1):
                if len(line.end.waste) == size + 1 or not line.play(stock_move(line.end)):
                    break
            source, size = table.waste, 1
        if not line.play(table.turn if move == DEAL else Shift(source, target, size)):
            return None
        if line.end.is_won():
            return line
    return None
