"""The cards lying on a table."""

from __future__ import annotations

from collections.abc import Iterable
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
    base_rank: int
    redeals_left: int | None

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
        return sum(map(len, self.piles[self.table.foundations.start :]))

    def cards_left(self) -> int:
        return self.table.size - self.cards_out()

    def score(self) -> int | None:
        scoring = self.table.scoring
        return scoring and scoring.start + scoring.per_card * self.cards_out()

    def is_won(self) -> bool:
        return not any(map(self.piles.__getitem__, self.table.goal_places))

    def moving(self, shift: Shift) -> Pile:
        return self.piles[shift.source][-shift.size :]

    def touched(self, shift: Shift) -> tuple[Pile, Pile]:
        """The cards that move, and the one that they cover, if any."""
        return self.moving(shift), self.piles[shift.target][-1:]

    def is_covered(self, place: int) -> bool:
        return bool(self.held(self.table.specs[place].covered_by))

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
            return len(self.piles[place])
        return self.unseen[place]


def position_under(rules: RuleSet, *fields: Any) -> Position:
    return Position(table_for(rules), *fields)
