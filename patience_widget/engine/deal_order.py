"""The place that each card of a deck is dealt to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from .deal_sizes import face_down_sizes
from .pile_spec import Kind, PileSpec
from .rules import RuleSet


def deal_order(rules: RuleSet, specs: Sequence[PileSpec]) -> Iterator[int]:
    """It leaves out the cards that start foundations, and those of the stock."""

    def sizes(kind: Kind) -> dict[int, int]:
        return {place: spec.dealt for place, spec in enumerate(specs) if spec.kind == kind}

    reserve = list(_rows(sizes("reserve").items()))
    yield from [] if rules.reserve_last else reserve
    yield from _tableau_order(rules, sizes("tableau"))
    yield from reserve if rules.reserve_last else []
    yield from _rows((sizes("waste") | sizes("cell")).items())


def _tableau_order(rules: RuleSet, sizes: dict[int, int]) -> Iterator[int]:
    """Up to three batches, each a row at a time: face-down cards, face-up ones, and the tops."""
    down = dict(zip(sizes, face_down_sizes(rules), strict=True))
    in_rows = rules.deal_pattern in ("rows", "backward")
    tops_last = rules.deal_pattern == "tops-last" or (bool(rules.face_down) and not in_rows)
    batches = {}
    for place in list(sizes)[:: 1 if rules.deal_from == "left" else -1]:
        first, last = down[place] * (not in_rows), min(sizes[place], tops_last)
        batches[place] = first, sizes[place] - first - last, last
    for batch in range(3):
        yield from _rows((place, counts[batch]) for place, counts in batches.items())


def _rows(sizes: Iterable[tuple[int, int]]) -> list[int]:
    cards = [(row, place) for place, size in sizes for row in range(size)]
    return [place for _, place in sorted(cards, key=lambda card: card[0])]
