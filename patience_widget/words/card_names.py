"""Naming the cards in a hint's reason so that, with several packs, it is clear which is meant."""

from ..engine.cards import Card, pretty
from ..engine.effects import movements, shifts_of
from ..engine.lines import Line

Slot = tuple[int, int]  # a place, and a height in it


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
        slot = self._top(place)
        rivals = [twin for twin in self._twins(slot) if twin == self._top(twin[0])]
        return self._located(slot, []) if rivals else pretty(self._card(slot))

    def other(self, card: Card) -> str:
        """A card that the move neither carries nor covers, where the sentence says which."""
        if card not in map(self._card, self._named):
            return pretty(card)
        return f"{'the other' if self._now.table.copies == 2 else 'another'} {pretty(card)}"

    def later(self, index: int, place: int, depth: int = 1) -> str:
        """The card that is so far down a pile before a later move of the line."""
        then = place, len(self._line.positions[index].piles[place]) - depth
        slot = self._origin(index, *then)
        card, twins = self._card(slot), self._twins(slot)
        if not twins:
            return pretty(card)
        if slot in self._named:
            return "it" if [slot] == self._moved else f"the same {pretty(card)}"
        return self._located(slot, twins, "in" if slot == then else "from")

    def _located(self, slot: Slot, twins: list[Slot], preposition: str = "in") -> str:
        (place, height), card = slot, self._card(slot)
        beside = [twin[1] for twin in twins if twin[0] == place and twin not in self._named]
        if beside:
            words = f"the {'upper' if height > max(beside) else 'lower'} {pretty(card)}"
        elif any(twin in self._named for twin in twins):
            words = self.other(card)
        else:
            words = f"the {pretty(card)}"
        return f"{words} {preposition} {self._now.table.spoken(place)}"

    def _twins(self, slot: Slot) -> list[Slot]:
        """Those in play that the player can see."""
        now = self._now
        shown = [
            (place, height)
            for place in now.table.exposed
            for height in range(len(now.piles[place]))
            if place != now.table.waste or (place, height) == self._top(place)
        ]
        card = self._card(slot)
        return [each for each in {*shown, *self._named} - {slot} if self._card(each) is card]

    def _origin(self, index: int, place: int, height: int) -> Slot:
        line = self._line
        for at in reversed(range(self._index, index)):
            for move, before, after, _ in reversed(
                [*movements(line.positions[at], line.shifts[at])]
            ):
                landing = (each for each in shifts_of(before, move) if each.target == place)
                if (shift := next(landing, None)) and (
                    above := height - len(before.piles[place])
                ) >= 0:
                    turned = before.table.specs[place].one_by_one
                    place = shift.source
                    top, left = len(before.piles[place]) - 1, len(after.piles[place])
                    height = top - above if turned else left + above
        return place, height

    def _top(self, place: int) -> Slot:
        return place, len(self._now.piles[place]) - 1

    def _card(self, slot: Slot) -> Card:
        return self._now.piles[slot[0]][slot[1]]
