"""Layouts in which each card lies under two of the next row."""

from __future__ import annotations

import math


def overlapping_spots(layout: str, piles: int) -> list[tuple[int, int]]:
    """For each pile: how far across it is, in half cards, and its row. Empty for other layouts."""
    if layout == "pyramid":
        rows = math.isqrt(2 * piles)
        return [(rows - 1 - row + 2 * at, row) for row in range(rows) for at in range(row + 1)]
    if layout == "peaks":
        spots = {
            (row, 6 * peak + 3 - row + 2 * at)
            for peak in range(piles // 9)
            for row in range(4)
            for at in range(row + 1)
        }
        return [(across, row) for row, across in sorted(spots)]
    return []
