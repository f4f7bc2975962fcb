"""Rules and positions in the kernel's terms, and which of its prunings each game allows."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from ..engine.cards import ACE, PACK, SUITS, Card
from ..engine.clauses import builds_on
from ..engine.rules import Rules
from ..engine.table import RESERVE, STOCK, WASTE, Position
from .evaluation import weights_for
from .kernel.general import General
from .kernel.ladder import Ladder
from .kernel.runs import Runs
from .unseen import STAND_INS

FIRST_STAND_IN = 256
CODES = {card: code for code, card in (*enumerate(PACK), *enumerate(STAND_INS, FIRST_STAND_IN))}


def pack(position: Position) -> list[int]:
    """The size of the waste, the redeals, the talon, and then each other pile."""
    piles, code = position.piles, CODES.__getitem__
    talon = piles[WASTE] + piles[STOCK][::-1]
    redeals = 0 if position.redeals_left is None else position.redeals_left + 1
    packed = [len(piles[WASTE]), *divmod(redeals, 256), len(talon), *map(code, talon)]
    for place in range(RESERVE, len(piles)):
        packed += [position.unseen[place]] * (place != RESERVE)
        packed += [len(piles[place]), *map(code, piles[place])]
    return packed


def base_ends_runs(position: Position) -> bool:
    """Whether nothing can ever be built on a card of the base rank."""
    table, rules = position.table, position.table.rules
    if rules.bases_compulsory and rules.packs == 1:
        on_tableau = (card for place in table.tableau for card in position.piles[place])
        if all(card.rank != position.base_rank for card in on_tableau):
            return True
    return not rules.build_on_base or (position.base_rank == ACE and not rules.wrap)


def safe_cards_can_be_forced(position: Position) -> bool:
    rules = position.table.rules
    return (
        (rules.packs, rules.direction, rules.foundations) == (1, "down", "up")
        and (not rules.take_back or _is_like_klondike(rules))
        and rules.refill != "waste"
        and base_ends_runs(position)
    )


def _is_like_klondike(rules: Rules) -> bool:
    """Then `Runs` can search the game, and cards may safely come back."""
    tableau = (rules.packs, rules.build, rules.direction, rules.movable, rules.gaps, rules.wrap)
    return tableau == (1, "alternate-colors", "down", "run", "kings", False) and (
        rules.base_rank,
        rules.foundations,
        rules.cells,
        rules.refill,
    ) == (ACE, "up", 0, None)


def turning_is_free(rules: Rules) -> bool:
    """Whether turns can wait until a waste card is wanted."""
    return rules.redeals is None and rules.refill != "waste"


def ladder_fits(position: Position) -> bool:
    table, rules = position.table, position.table.rules
    piles = [position.piles[place] for place in table.tableau]
    return (
        safe_cards_can_be_forced(position)
        and turning_is_free(rules)
        and not rules.take_back
        and (rules.build, rules.movable, rules.cells) == ("alternate-colors", "run", 0)
        and rules.gaps in ("any", "reserve-or-tableau")
        and (rules.wrap or position.base_rank == ACE)
        and not any(position.unseen[place] for place in table.tableau)
        and all(
            builds_on(rules, card, under) and under.rank != position.base_rank
            for pile in piles
            for under, card in pairwise(pile)
        )
    )


@lru_cache
def ladder_bits(base_rank: int) -> dict[Card, int]:
    def bit(card: Card) -> int:
        height, suit = (card.rank - base_rank) % 13, SUITS.index(card.suit)
        return 1 << (4 * height + (suit ^ (2 * (height % 2))))

    return {card: bit(card) for card in PACK}


def new_ladder(position: Position, positions: int, memory: int) -> Ladder:
    rules = position.table.rules
    switches = {
        "piles": rules.piles,
        "turn": rules.turn,
        "singly": rules.last_cards == "singly",
        "compulsory": rules.bases_compulsory,
        "refills": rules.refill == "reserve",
        "reserve_wins": rules.win == "reserve",
        "waste_waits": rules.gaps == "reserve-or-tableau",
    }
    return Ladder(positions, memory, list(ladder_bits(position.base_rank).values()), switches)


def new_general(position: Position, positions: int, memory: int, pruned: bool = True) -> General:
    table, rules = position.table, position.table.rules
    switches = {
        "cards": len(PACK) * rules.packs,
        "talon": len(position.piles[STOCK]) + len(position.piles[WASTE]),
        "piles": rules.piles,
        "cells": rules.cells,
        "foundations": len(table.foundations),
        "turn": rules.turn,
        "singly": rules.last_cards == "singly",
        "compulsory": rules.bases_compulsory,
        "refill": {None: 0, "reserve": RESERVE, "waste": WASTE}[rules.refill],
        "gap_sources": rules.gaps != "waste",
        "kings_only": rules.gaps == "kings",
        "waste_waits": rules.gaps == "reserve-or-tableau",
        "take_back": rules.take_back,
        "single_cards": rules.movable != "pile",
        "whole_piles": rules.movable != "card",
        "part_piles": rules.movable in ("run", "supermove"),
        "supermoves": rules.movable == "supermove",
        "reserve_wins": rules.win == "reserve",
        "safe_suits": _builder_suits(rules) if pruned and safe_cards_can_be_forced(position) else 0,
        "free_turning": pruned and turning_is_free(rules),
    }
    homes = table.homes(position.base_rank)
    flat_homes = [number for card in PACK for home in homes[card] for number in home]
    kind = Runs if pruned and _is_like_klondike(rules) else General
    search = kind(positions, memory, switches, flat_homes, _builds(rules, position.base_rank))
    *weights, search.depth_cost = weights_for(rules)
    search.weigh(weights)
    search.first_quota = 30
    return search


def _builder_suits(rules: Rules) -> int:
    """Four bits for each suit: the suits that build on it."""
    return sum(
        builds_on(rules, Card(2, builder), Card(3, suit)) << (4 * row + column)
        for row, suit in enumerate(SUITS)
        for column, builder in enumerate(SUITS)
    )


@lru_cache(maxsize=64)
def _builds(rules: Rules, base_rank: int) -> bytes:
    return bytes(
        builds_on(rules, card, under) * (3 if rules.build_on_base or under.rank != base_rank else 1)
        for card in PACK
        for under in PACK
    )
