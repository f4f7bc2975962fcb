"""Naming the cards in a hint's reason so that, with several packs, it is clear which is meant."""

from __future__ import annotations

from ..engine.cards import Card, pretty
from ..engine.effects import steps
from ..engine.table import STOCK, WASTE
from .lines import Line

Spot = tuple[int, int]  # a place, and a height in it


class CardNames:
    """For the move at `index` of a line. A card is named by where it lies before that move."""

    def __init__(self, line: Line, index: int) -> None:
        self._line, self._index = line, index
        self._now = now = line.positions[index]
        source, target, size = line.shifts[index]
        self._moved = [(source, height) for height in range(len(now.piles[source]))][-size:]
        covers = target in now.table.tableau and now.piles[target]
        # The reason begins by naming these.
        self._named = self._moved + ([self._top(target)] if covers else [])

    def top(self, place: int) -> str:
        """A card of the move itself, which only a twin on top of another pile is mistaken for."""
        spot = self._top(place)
        rivals = [twin for twin in self._twins(spot) if twin == self._top(twin[0])]
        return self._located(spot, []) if rivals else pretty(self._card(spot))

    def other(self, card: Card) -> str:
        """A card that the move neither carries nor covers, where the sentence says which."""
        if card not in map(self._card, self._named):
            return pretty(card)
        return f"{'the other' if self._now.table.rules.packs == 2 else 'another'} {pretty(card)}"

    def later(self, index: int, place: int, depth: int = 1) -> str:
        """The card that is so far down a pile before a later move of the line."""
        then = place, len(self._line.positions[index].piles[place]) - depth
        spot = self._origin(index, *then)
        card, twins = self._card(spot), self._twins(spot)
        if not twins:
            return pretty(card)
        if spot in self._named:
            return "it" if [spot] == self._moved else f"the same {pretty(card)}"
        return self._located(spot, twins, "in" if spot == then else "from")

    def _located(self, spot: Spot, twins: list[Spot], preposition: str = "in") -> str:
        (place, height), card = spot, self._card(spot)
        beside = [twin[1] for twin in twins if twin[0] == place and twin not in self._named]
        if beside:
            words = f"the {'upper' if height > max(beside) else 'lower'} {pretty(card)}"
        elif any(twin in self._named for twin in twins):
            words = self.other(card)
        else:
            words = f"the {pretty(card)}"
        return f"{words} {preposition} {self._now.table.spoken(place)}"

    def _twins(self, spot: Spot) -> list[Spot]:
        """Those in play that the player can see."""
        now = self._now
        shown = [
            (place, height)
            for place in now.table.exposed
            for height in range(len(now.piles[place]))
            if place != WASTE or (place, height) == self._top(place)
        ]
        card = self._card(spot)
        return [each for each in {*shown, *self._named} - {spot} if self._card(each) is card]

    def _origin(self, index: int, place: int, height: int) -> Spot:
        line = self._line
        for at in reversed(range(self._index, index)):
            for shift, before, after, _ in reversed([*steps(line.positions[at], line.shifts[at])]):
                if place == shift.target and (above := height - len(before.piles[place])) >= 0:
                    turned = place in (STOCK, WASTE) or place in before.table.foundations
                    place = shift.source
                    top, left = len(before.piles[place]) - 1, len(after.piles[place])
                    height = top - above if turned else left + above
        return place, height

    def _top(self, place: int) -> Spot:
        return place, len(self._now.piles[place]) - 1

    def _card(self, spot: Spot) -> Card:
        return self._now.piles[spot[0]][spot[1]]
