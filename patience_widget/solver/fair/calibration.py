"""Turns what a search found into the chance that the hints go on to win.

A search that knows a sample's cards wins more often than a player could. So the chance is a
logistic curve over a few *signs*, which `benchmarks/fit_chances.py` fits to hinted games.
"""

import csv
import math
from functools import cache
from importlib.resources import files

from ...engine.position import Position
from ..exact.weights import rules_named, unlikeness

FILE_NAME = "chances.csv"
UNDECIDED = 0.3  # what a search that runs out is worth, as a share of a win

Signs = tuple[float, ...]


@cache
def curves() -> dict[tuple[str, str], Signs]:
    """By game, and by how its plans are chosen."""
    rows = csv.reader(files(__package__).joinpath(FILE_NAME).read_text().splitlines())
    return {(game, basis): tuple(map(float, rest)) for game, basis, *rest in rows}


def vote_signs(known: Position, worth: float, undecided: int, samples: int) -> Signs:
    """`worth` is that of all the samples together, where an easy win is worth 1."""
    unseen = sum(known.unseen) / 10
    odds = math.log((worth + 0.5) / (samples - worth + 0.5))
    return 1, odds, undecided / samples, unseen, odds * unseen


def outlook_signs(end: Position, cost: int) -> Signs:
    stock = len(end.stock) / 50
    return 1, cost / 10_000, stock, len(end.waste) / 10, end.cards_left() / 50


def vote_curve(known: Position) -> Signs:
    """That of the fitted game that is most like this one."""
    games = (game for game, basis in curves() if basis == "vote")
    return curves()[min(games, key=lambda game: unlikeness(known.table.rules, game)), "vote"]


def chance_by_outlook(known: Position, signs: Signs) -> float | None:
    """A cost means something else in each game, so only a fitted one has a chance."""
    name = known.table.rules.name
    curve = curves().get((name, "judgement"))
    return chance(curve, signs) if curve and known.table.rules == rules_named(name) else None


def chance(curve: Signs, signs: Signs) -> float:
    odds = sum(weight * sign for weight, sign in zip(curve, signs, strict=True))
    return round(short_of_proof((1 + math.tanh(odds / 2)) / 2), 3)


def short_of_proof(estimate: float) -> float:
    """Exactly 0 and 1 are kept for proofs."""
    return min(max(estimate, 0.01), 0.99)
