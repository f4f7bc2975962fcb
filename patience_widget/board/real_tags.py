"""Tags for real cards, which change their faces as they are told."""

from collections import defaultdict
from itertools import count

from ..engine.cards import Card
from ..engine.position import Position
from ..engine.untold import Slot
from .wire import TaggedCards


class RealTags(TaggedCards):
    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._fresh = count(sum(map(len, position.piles)))

    def move_to(self, position: Position) -> None:
        """A tag follows its card if that is known, or else stays put, or else is any left over."""
        old, new = _cards(self.position), _cards(position)
        loose = {(place, height): self.tags[place][height] for place, height in old}
        tags = {slot: loose.pop(slot) for slot, card in new.items() if old.get(slot) is card}
        moved: defaultdict[Card, list[Slot]] = defaultdict(list)
        for slot in loose:
            moved[old[slot]].append(slot)
        for slot, card in new.items():
            if slot not in tags and card.rank and moved[card]:
                tags[slot] = loose.pop(moved[card].pop())
        tags |= {slot: loose.pop(slot) for slot in new if slot not in tags and slot in loose}
        for slot in new:
            if slot not in tags:  # a fresh one is for a gap in a grid that was really a card
                tags[slot] = loose.popitem()[1] if loose else next(self._fresh)
        self.position = position
        self.tags = [
            [tags[place, height] for height in range(len(pile))]
            for place, pile in enumerate(position.piles)
        ]
        self.piles = {name: self._wire(place) for name, place in position.table.places.items()}


def _cards(position: Position) -> dict[Slot, Card]:
    return {
        (place, height): card
        for place, pile in enumerate(position.piles)
        for height, card in enumerate(pile)
    }
