"""What the search takes a position's faults to cost.

`benchmarks/fit_weights.py` fits them to some games, and writes the .csv files beside this one.
Any other game takes those of the fitted game that is most like it.
"""

import csv
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from ...engine.deal_sizes import stock_size
from ...engine.description import Table
from ...engine.games import NAMED_GAMES
from ...engine.rules import RuleSet

Use = Literal["exact", "fair"]


class Weights(NamedTuple):
    """A card is *near* if few cards must go up before it can, and *ready* if none must.

    A *break* is a tableau card that does not follow the one under it.
    """

    left: int = 0  # each card that is not out
    talon: int = 0  # each card in the stock or waste
    reserve: int = 0  # each card in a reserve
    reserve_stranded: int = 0  # a reserve card with no card to go on
    reserve_far: int = 0  # the reserve card, by how far it is
    reserve_covering: int = 0  # each reserve card, by the nearness of all those under it
    uneven: int = 0  # foundations, or on a hole the ranks, that lag behind the others

    # Where redeals are limited
    heap: int = 0  # each card on the waste, in the last pass
    early_heap: int = 0  # the same, before that
    smothered: int = 0  # each waste card, by how much nearer a card under it is
    heap_rise: int = 0  # each waste card that lies on a much nearer one
    heap_over_suit: int = 0  # each waste card above a nearer one of its suit
    heap_covering: int = 0  # each waste card, by the nearness of all those under it
    redeal: int = 0  # each redeal used
    unwelcome: int = 0  # each of the next stock cards that has no place

    pile: int = 0  # each pile that is not empty
    tall: int = 0  # each pile, by the square of its size
    down: int = 0  # each face-down card
    deep: int = 0  # each pile, by the square of its face-down cards
    low_bottom: int = 0  # each pile, by how near its first card is
    covering: int = 0  # each card, by the nearness of all those under it
    buried: int = 0  # each card above a ready one
    over_suit: int = 0  # each card above a nearer one of its suit
    bend: int = 0  # each change of direction in a run
    blocking: int = 0  # each card of a run that lies on a nearer one
    run_disorder: int = 0  # each card of a run that is above a nearer one
    plain_break: int = 0  # each break that could not have been built
    mixed: int = 0  # each break that could
    dug: int = 0  # each break, by the nearness of the nearest card under it
    far_break: int = 0  # each break, by how far it is
    disorder: int = 0  # each break above a nearer card
    rise: int = 0  # each break that lies on a nearer card
    over_carrier: int = 0  # each break above a card that it could go on
    first_break: int = 0  # each pile with a break
    early_break: int = 0  # each break, by how far it falls short of being its pile's sixth
    stranded: int = 0  # each top run with no card to go on

    cell: int = 0  # each cell in use
    cell_far: int = 0  # each card in a cell, by how far it is
    no_gap: int = 0
    no_room: int = 0  # neither a gap nor a free cell
    little_room: int = 0  # fewer than two of them

    # Those that depend on the search so far
    alike: int = 0  # each doubling of how often the same cards have been out, and in the stock
    stale: int = 0  # each doubling of how often the rarest pile has been met
    move: int = 0  # each move made

    # How the search sorts positions into groups, in halves, and how many it takes from each
    by_stock: int = 0
    by_concealed: int = 0
    by_left: int = 0
    by_breaks: int = 0
    first_quota: int = 1


COSTS = Weights._fields[: Weights._fields.index("by_stock")]
# How much a difference in each switch tells against a likeness.
_TELLING = {
    **dict.fromkeys(("foundations", "turn_onto"), 12),
    **dict.fromkeys(("redeals", "build", "movable", "direction", "cells", "reserve"), 4),
    **dict.fromkeys(("packs", "gaps", "refill", "face_down", "redeal_by", "turn"), 3),
    **dict.fromkeys(("piles", "depth", "together", "suits", "take_back", "reserve_piles"), 1),
}


def file_name(use: Use) -> str:
    return f"{use}_weights.csv"


def rules_named(name: str) -> RuleSet:
    """A game's name, and then any changes, as in "freecell cells=2"."""
    game, *changes = name.split()
    pairs = (change.split("=") for change in changes)
    return NAMED_GAMES[game].replace(**{key: int(v) if v.isdigit() else v for key, v in pairs})


@cache
def fitted(use: Use) -> dict[str, Weights]:
    rows = csv.DictReader(files(__package__).joinpath(file_name(use)).read_text().splitlines())
    return {row.pop("game"): Weights(**{key: int(row[key]) for key in row}) for row in rows}


@lru_cache(maxsize=256)
def weights_for(table: Table, use: Use = "exact") -> Weights:
    rules, rows = table.rules, fitted(use)
    return rows[min(rows, key=lambda name: (unlikeness(rules, name), name != rules.name))]


def unlikeness(rules: RuleSet, name: str) -> int:
    other, total = _rules_named(name), 0
    for switch, weight in _TELLING.items():
        mine, theirs = getattr(rules, switch), getattr(other, switch)
        # Two numbers differ by less than a number and none.
        both_some = isinstance(mine, int) and isinstance(theirs, int) and mine and theirs
        total += (mine != theirs) * (1 if both_some and switch != "packs" else weight)
    return total + 12 * (bool(stock_size(rules)) != bool(stock_size(other)))


_rules_named = cache(rules_named)
