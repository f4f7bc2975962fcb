"""The cards lying on a table."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from .cards import Card, Pile
from .compiler import table_for
from .description import Shift, Table
from .rules import RuleSet


class Position(NamedTuple):
    """The engine's form of a `State`. It may have compulsory moves still due."""

    table: Table
    piles: tuple[Pile, ...]
    unseen: tuple[int, ...]  # how many cards at the bottom of each pile the player has not seen
    base_rank: int  # 0 until the player has chosen it
    redeals_left: int | None
    shuffle: int | None = 0  # fixes the order of each reshuffle; None if hidden, as by untold.py

    def __reduce__(self) -> tuple[Any, ...]:
        return position_under, (self.table.rules, *self[1:])

    @property
    def stock(self) -> Pile:
        return () if (place := self.table.stock) is None else self.piles[place]

    @property
    def waste(self) -> Pile:
        return () if (place := self.table.waste) is None else self.piles[place]

    @property
    def unseen_stock(self) -> int:
        return 0 if (place := self.table.stock) is None else self.unseen[place]

    def held(self, places: Iterable[int]) -> int:
        """How many cards lie in some places."""
        piles, cards = self.piles, 0
        for place in places:
            cards += len(piles[place])
        return cards

    def cards_out(self) -> int:
        """How many cards have got to where the goal wants them."""
        table = self.table
        if table.foundations:
            return sum(map(len, self.piles[table.foundations.start :]))
        if table.mechanic == "grid":
            return sum(self.sorted_lengths())
        return table.to_put_out - self.held(table.left_places)

    def cards_left(self) -> int:
        return self.table.to_put_out - self.cards_out()

    def sorted_lengths(self) -> list[int]:
        """For each row of a grid, how many cards run up in suit from a 2 at its left end."""
        table, lengths = self.table, []
        for first in table.tableau[:: table.ranks]:
            row = enumerate(self.piles[first : first + table.ranks], start=2)
            suit = self.piles[first] and self.piles[first][0].suit
            wrong = (n for n, pile in row if not pile or (pile[0].rank, pile[0].suit) != (n, suit))
            lengths.append(next(wrong) - 2)
        return lengths

    def score(self) -> int | None:
        scoring = self.table.scoring
        return scoring and scoring.start + scoring.per_card * self.cards_out()

    def is_won(self) -> bool:
        if self.table.won_when_empty:
            return not any(map(self.piles.__getitem__, self.table.goal_places))
        return self.cards_left() <= 0

    def moving(self, shift: Shift) -> Pile:
        return self.piles[shift.source][-shift.size :]

    def touched(self, shift: Shift) -> tuple[Pile, Pile]:
        """The cards that move, and the one that they cover, if any."""
        return self.moving(shift), self.piles[shift.target][-1:]

    def is_covered(self, place: int) -> bool:
        """Whether the top card of a pile must wait, face down if the pile's cards are."""
        table, size = self.table, len(self.piles[place])
        if table.mechanic == "clock" and place in table.tableau:
            # Each card that arrives at an hour frees one there. The middle pile starts.
            arrived = len(self.piles[place + len(table.tableau)]) + (place == table.tableau[-1])
            return size + arrived <= table.specs[place].dealt
        spec = table.specs[place]
        return size > 1 if spec.closed else bool(self.held(spec.covered_by))

    def foundations_taking(self, card: Card) -> list[int]:
        piles = self.piles
        return [
            at for at, height in self.table.homes(self.base_rank)[card] if len(piles[at]) == height
        ]

    def foundation_started_by(self, card: Card) -> int | None:
        return next((at for at in self.foundations_taking(card) if not self.piles[at]), None)

    def stock_is_open(self) -> bool:
        """Whether the stock is down to the last cards that lie face up and turn singly."""
        return self.table.singly and len(self.stock) < self.table.packet

    def face_down(self, place: int) -> int:
        """How many of a pile's cards lie face down, though the player may have seen them."""
        if place == self.table.stock and not self.stock_is_open():
            return max(len(self.piles[place]) - self.table.shows_next, 0)
        return self.unseen[place]

    def most_unseen(self, place: int) -> int:
        """How many of a pile's cards the rules could be keeping from the player."""
        table, size = self.table, len(self.piles[place])
        if place == table.stock:
            return 0 if self.stock_is_open() else self.face_down(place)
        if not table.specs[place].face_down:
            return 0
        return size if table.coverable and self.is_covered(place) else max(size - 1, 0)

    def joins(self) -> int:
        """How many face-up tableau cards lie on the next higher card of their suit."""
        return sum(_joins(self.piles[at][self.unseen[at] :]) for at in self.table.tableau)


@lru_cache(maxsize=4096)
def _joins(pile: Pile) -> int:
    return sum(
        card.suit == under.suit and card.rank + 1 == under.rank for under, card in pairwise(pile)
    )


def position_under(rules: RuleSet, *fields: Any) -> Position:
    return Position(table_for(rules), *fields)
