"""Canfield and the Corona written out again on plain lists, sharing no code with the engine.

Neither has a published win rate, so `win_rates` has each recorded win judged here too. The
functions take a deal number of 32,000 or more and the moves as text, and fail an assertion at an
illegal move.
"""

from __future__ import annotations

import random
import re

Card = tuple[int, str]


def dealing_order(deal: int, packs: int) -> list[Card]:
    cards = [(rank, suit) for suit in "CSHD" * packs for rank in range(1, 14)]
    dice = random.Random(deal)
    for last in range(len(cards) - 1, 0, -1):
        other = int(dice.random() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]
    return cards[::-1]


def take(piles: dict[str, list[Card]], move: str) -> tuple[str, str, list[Card]]:
    """The source and target of a move, and its cards, which are taken off the source."""
    source, target, *count = re.split("[-x]", move)
    size = int(count[0]) if count else 1
    assert source != target
    assert size <= len(piles[source])
    assert size == 1 or source[0] == "T"
    return source, target, [piles[source].pop() for _ in range(size)][::-1]


def wins_canfield(deal: int, moves: list[str]) -> bool:
    (base, first_suit), *cards = dealing_order(deal, 1)
    heights, stock = {first_suit: 1}, cards[17:]
    piles = {"R": cards[:13], "W": []} | {f"T{4 - at}": [cards[13 + at]] for at in range(4)}

    def start_foundations() -> None:
        for pile in piles.values():
            while pile and pile[-1][0] == base:
                heights[pile.pop()[1]] = 1

    start_foundations()
    for move in moves:
        if move == "turn":
            piles["W"] += [stock.pop(0) for _ in range(3 if len(stock) >= 3 else 1)]
        elif move == "redeal":
            assert not stock
            stock, piles["W"] = piles["W"], []
        else:
            source, target, run = take(piles, move)
            rank, suit = run[0]
            if target == "F":
                assert len(run) == 1
                assert (rank - base) % 13 == heights[suit]
                heights[suit] += 1
            else:
                assert target[0] == "T"
                if piles[target]:
                    under_rank, under_suit = piles[target][-1]
                    assert (under_rank - rank) % 13 == 1
                    assert (under_suit in "HD") != (suit in "HD")
                else:
                    assert source != "W" or not piles["R"]
                piles[target] += run
        start_foundations()
    return not piles["R"]


def wins_corona(deal: int, moves: list[str]) -> bool:
    cards = dealing_order(deal, 2)
    piles = {"W": list[Card]()} | {f"T{at + 1}": cards[at:36:12] for at in range(12)}
    stock = cards[36:]
    tops: dict[int, list[Card]] = {1: [], -1: []}  # of the ace piles and the king piles, by step

    def start_foundations() -> None:
        for pile in piles.values():
            while pile and pile[-1][0] in (1, 13):
                tops[1 if pile[-1][0] == 1 else -1].append(pile.pop())

    start_foundations()
    for move in moves:
        if move == "turn":
            piles["W"].append(stock.pop(0))
        else:
            _, target, run = take(piles, move)
            rank, suit = run[-1]
            if target[0] == "F":
                steps = {"FA": [1], "FK": [-1], "F": [1, -1]}[target]
                (step,) = (each for each in steps if (rank - each, suit) in tops[each])
                assert run[::-1] == [(rank + step * at, suit) for at in range(len(run))]
                assert run[0][0] not in (1, 13)
                tops[step].remove((rank - step, suit))
                tops[step].append(run[0])
            else:
                assert (target[0], len(run)) == ("T", 1)
                assert piles[target][-1:] in ([], [(rank - 1, suit)], [(rank + 1, suit)])
                piles[target] += run
        start_foundations()
    return not stock and not any(piles.values())


REFEREES = {"canfield": wins_canfield, "corona": wins_corona}
