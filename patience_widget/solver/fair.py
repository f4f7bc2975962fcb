"""Choosing a line of play from the cards that the player has seen."""

from __future__ import annotations

import random
from functools import lru_cache
from typing import Literal, NamedTuple

from ..engine.table import RESERVE, STOCK, TURN, WASTE, Position
from . import packing
from .assist import safe_shifts
from .exact import DEFAULT_MEMORY, Budget, direct, general_line, greedy_search, search_position
from .kernel.general import General
from .lines import Line
from .options import ways_on
from .shorten import shortened
from .unseen import reveals, unseen_cards

Basis = Literal["proof", "lost", "safe", "look", "vote", "judgement"]

# Budgets, in positions
PROOF = 150_000
TIDYING = 1500
SAMPLE = 2000
VOTE = 700_000
# Samples are drawn in rounds, after each of which options that are well behind drop out.
ROUND, MOST_ROUNDS = 12, 8
# A search that knows the sampled cards overrates moves that commit before a card is seen.
REVEAL_BONUS = 0.04
MOVE_COST = 0.001
EASE = 0.3
UNKNOWN = 0.3


class Plan(NamedTuple):
    """A line that ends in progress, and no later than the first unseen card."""

    line: Line
    basis: Basis
    chance: float | None = None
    others: tuple[tuple[Line, float], ...] = ()


@lru_cache(maxsize=128)
def fair_plan(known: Position) -> Plan | None:
    """`known` is masked, so nothing here can depend on a hidden card."""
    rules = known.table.rules
    if not any(known.unseen):
        return _open_plan(known)
    if known.redeals_left is not None and not any(known.unseen[WASTE:]) and rules.refill != "waste":
        return _tidy_and_turn(known)
    if packing.safe_cards_can_be_forced(known) and (shift := next(safe_shifts(known), None)):
        if shift.source != WASTE or packing.turning_is_free(rules):
            return Plan(Line(known).then([shift]), "safe")
    in_step = len(known.piles[WASTE]) % rules.turn == 0
    if known.unseen[STOCK] and packing.turning_is_free(rules) and in_step:
        return Plan(Line(known).then([TURN]), "look")
    options = some_ways_on(known)
    return _vote(known, options) if options else None


def some_ways_on(known: Position) -> list[Line]:
    return sorted(ways_on(known) or ways_on(known, 3000), key=_plain_merit)


def _plain_merit(line: Line) -> tuple[int, int, int]:
    return len(line.end.piles[RESERVE]), -line.end.cards_out(), len(line.shifts)


def _open_plan(known: Position) -> Plan | None:
    verdict, line = search_position(known, budget := Budget(PROOF))
    if line is not None:
        return Plan(direct(line, budget), "proof", 1.0)
    if not (options := some_ways_on(known)):
        return None
    return (
        Plan(options[0], "lost", 0.0) if verdict == "unwinnable" else Plan(options[0], "judgement")
    )


def _tidy_and_turn(known: Position) -> Plan:
    """Where a turn cannot be taken back, get to the best position in reach first."""
    search = packing.new_general(known, TIDYING, DEFAULT_MEMORY)
    search.may_turn = False
    packed = _Sampler(known).fill(packing.pack(known))
    search.start(packed)
    Budget(TIDYING).run(search)
    line = general_line(known, search.line(packed, max(search.goal, search.best)))
    line = shortened(line)
    if not line.end.is_won():
        line.play(TURN)
    return Plan(line, "judgement")


class _Sampler:
    def __init__(self, known: Position) -> None:
        self._cards = [packing.CODES[card] for card in unseen_cards(known)]
        self._dice = random.Random(repr(packing.pack(known)))

    def shuffle(self) -> None:
        self._dice.shuffle(self._cards)

    def fill(self, packed: list[int]) -> bytes:
        cards, first = self._cards, packing.FIRST_STAND_IN
        return bytes([number if number < first else cards[number - first] for number in packed])


def _vote(known: Position, options: list[Line]) -> Plan:
    """Deal the unseen cards at random, and see after which option a brief search wins most."""
    sampler, search = _Sampler(known), greedy_search(known, SAMPLE)
    packed = [packing.pack(line.end) for line in options]
    merits, wins, samples = [0.0] * len(options), [0.0] * len(options), [0] * len(options)
    running, searched = list(range(len(options))), 0

    bonuses = [
        REVEAL_BONUS * reveals(known, line.end) - MOVE_COST * len(line.shifts) for line in options
    ]

    def merit(option: int) -> float:
        return merits[option] / samples[option] + bonuses[option]

    for rounds in range(1, MOST_ROUNDS + 1):
        for _ in range(ROUND):
            sampler.shuffle()
            for option in running:
                search.start(sampler.fill(packed[option]))
                verdict = Budget(SAMPLE).run(search)
                won = 1.0 if verdict == "winnable" else UNKNOWN * (verdict == "unknown")
                merits[option] += won * (1 - EASE * search.count / SAMPLE)
                wins[option] += won
                samples[option] += 1
                searched += search.count * (4 if isinstance(search, General) else 1)
        running.sort(key=merit, reverse=True)
        cut = merit(running[0]) - abs(merit(running[0])) / (2 * rounds)
        running = [option for option in running if merit(option) >= cut][: max(12 // rounds, 2)]
        if len(running) == 1 or searched > VOTE:
            break
    best = running[0]
    chance = wins[best] / samples[best]
    # Those that dropped out early have rougher estimates, which are capped at the winner's.
    others = [
        (line, min(wins[at] / samples[at], chance)) for at, line in enumerate(options) if at != best
    ]
    others.sort(key=lambda other: -other[1])
    return Plan(options[best], "vote", chance, tuple(others))
