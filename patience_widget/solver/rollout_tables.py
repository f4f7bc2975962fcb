"""A game's description and a masked position, as the numbers that the kernel's rollouts read."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, groupby
from random import Random

from ..engine.cards import PACK, Card
from ..engine.description import Shift, Table
from ..engine.gathering import redealt_pile_size
from ..engine.masking import unseen_cards
from ..engine.pile_spec import Order, PileSpec
from ..engine.position import Position
from .kernel.rollout_codes import TO_CARD, TO_CELL, TO_FOUNDATION, TO_GAP, TO_HOLE, TO_LATE_GAP
from .kernel.rollouts import RolloutPlayer
from .kernel.rows import BLANK, ROOM

_CODES = {card: code for code, card in enumerate(PACK)}


def new_player(known: Position, seed: int) -> RolloutPlayer:
    """`known` is masked, so the kernel never learns where an unseen card lies."""
    player, dice = RolloutPlayer(*_described(known.table)), Random(f"rollouts {seed}")
    _load(player, known, [dice.getrandbits(32) for _ in range(8)])
    return player


class MoveLister:
    """The legal moves of a game that goes forward, which the kernel follows move by move."""

    def __init__(self) -> None:
        self._position: Position | None = None

    def __reduce__(self) -> tuple[type["MoveLister"], tuple[()]]:
        return MoveLister, ()

    def after(self, before: Position, shift: Shift, position: Position) -> list[Shift]:
        table = position.table
        if self._position is None:
            self._player = RolloutPlayer(*_described(table))
        if before is self._position and not (table.reshuffles and shift == table.redeal):
            self._player.follow(move_code(shift))
        else:
            _load(self._player, position, [0] * 8)
            self._player.play_out(-1, False, 0, 1)
        self._position = position
        return list(map(_shift, self._player.legal()))


@lru_cache(maxsize=2**16)
def _shift(code: int) -> Shift:
    return Shift(code >> 16, code >> 8 & 255, code & 255)


def move_code(shift: Shift | None) -> int:
    return shift.source << 16 | shift.target << 8 | shift.size if shift else -1


def _load(player: RolloutPlayer, known: Position, seeds: list[int]) -> None:
    numbers = [known.base_rank, -1 if known.redeals_left is None else known.redeals_left]
    for pile, unseen in zip(known.piles, known.unseen, strict=True):
        numbers += [len(pile), min(unseen, max(len(pile) - 1, 0))]
        numbers += [_CODES.get(card, BLANK) for card in pile]
    player.load(numbers, [_CODES[card] for card in unseen_cards(known)], seeds)


@lru_cache(maxsize=64)
def _described(table: Table) -> tuple[dict[str, int], dict[str, list[int]]]:
    return _switches(table) | _tableau_switches(table), _tables(table) | _bonds(table)


def _switches(table: Table) -> dict[str, int]:
    closed = table.where(lambda spec: spec.closed)
    places = {"stock": table.stock, "waste": table.waste, "hole": table.hole}
    places |= {"discard": table.discard, "closed": next(iter(closed), None)}
    return {name: -1 if place is None else place for name, place in places.items()} | {
        "reserves": table.reserves.start,
        "tableau": table.tableau.start,
        "cells": table.cells.start,
        "foundations": table.foundations.start,
        "places": len(table.specs),
        "last_source": len(table.specs) if table.takes_back else table.foundations.start,
        "first_left": min(table.left_places),
        "ranks": table.ranks,
        "cards": table.size,
        "spare": table.spare,
        "goal_spare": 0 if table.ends_early else table.spare,
        "to_put_out": table.to_put_out,
        "turn": move_code(table.turn),
        "redeal": move_code(table.redeal),
        "packet": table.packet,
        "singly": table.singly,
        "shows_next": table.shows_next,
        "no_gaps": table.turn_needs == "no-gaps",
        "waste_empty": table.turn_needs == "waste-empty" and table.waste is not None,
        "waste_refills": table.waste is not None and bool(table.specs[table.waste].refill),
        "gathers": table.gathers and redealt_pile_size(table),
        "reshuffles": table.reshuffles,
        "pairs": table.removes == "pairs",
        "outranked": table.removes == "outranked",
        "whole_suits": table.removes == "whole-suits",
        "grid": table.mechanic == "grid",
        "accordion": table.mechanic == "accordion",
        "clock": table.mechanic == "clock" and table.tableau_spec.dealt,
        "has_covers": bool(table.coverable),
        "bases_go_up": table.bases_go_up,
        "base_chosen": table.base_chosen,
    }


def _tableau_switches(table: Table) -> dict[str, int]:
    spec = table.tableau_spec
    fillers = table.of(*spec.refill) or (-1,)
    return {
        "first_filler": fillers[0],
        "last_filler": fillers[-1],
        "builds_on_base": spec.builds_on_base,
        "capacity": spec.capacity or ROOM,
        "gap_ranks": sum(1 << rank - 1 for rank in spec.gap_ranks),
        "roomy": spec.holds_any_card,
        "runs": bool(spec.run_order),
        "single": spec.sizes.single,
        "part": spec.sizes.part,
        "needs_room": spec.sizes.needs_room,
        "lifts": spec.lifts,
    }


def _tables(table: Table) -> dict[str, list[int]]:
    homes = [table.homes(base)[card] for base in range(table.ranks + 1) for card in PACK]
    alike = (list(places) for _, places in groupby(table.everywhere, table.foundation.get))
    return {
        "in_goal": [place in table.goal_places for place in table.everywhere],
        "covers": [at for spec in table.specs for at in ((*spec.covered_by,) * 2 or (-1, -1))[:2]],
        "automatic": [place for place, _ in table.automatic],
        "homes_from": list(accumulate(map(len, homes), initial=0)),
        "homes": [place for each in homes for place, _ in each],
        "heights": [height for each in homes for _, height in each],
        "twins": [places[0] for places in alike for _ in places],
        "routes": [_routes(table, spec) for spec in table.specs],
    }


def _routes(table: Table, spec: PileSpec) -> int:
    tableau, kinds = table.tableau_spec, spec.gives_to
    to_gap = TO_LATE_GAP if spec.kind in tableau.gap_waits else TO_GAP
    return (
        TO_FOUNDATION * ("foundation" in kinds and not table.removes)
        | TO_CARD * ("tableau" in kinds and bool(tableau.builds))
        | to_gap * ("tableau" in kinds and spec.kind in tableau.gap_sources and tableau.receives)
        | TO_CELL * ("cell" in kinds)
        | TO_HOLE * (table.hole is not None and table.kinds[table.hole] in kinds)
    )


def _bonds(table: Table) -> dict[str, list[int]]:
    spec, hole = table.tableau_spec, None if table.hole is None else table.specs[table.hole].builds
    builds = _fitting(spec.builds)
    if table.mechanic == "accordion":
        builds = _bits(lambda card, under: card.suit == under.suit or card.rank == under.rank)
    return {
        "builds": builds,
        "on_hole": _fitting(hole),
        "moves_with": _bits(lambda *_: True) if spec.sizes.any_order else _fitting(spec.run_order),
        "joined": _fitting(spec.together if spec.sizes.needs_room else None),
    }


@lru_cache(maxsize=64)
def _fitting(order: Order | None) -> list[int]:
    return _bits(order.fits) if order else [0] * len(PACK)


def _bits(test: Callable[[Card, Card], bool]) -> list[int]:
    return [sum(test(card, under) << code for under, code in _CODES.items()) for card in PACK]
