"""The cards and their moves, in the form that the page reads. js/src/types.ts is the other half."""

import math
from collections import Counter, defaultdict
from itertools import count
from typing import Any

from ..engine.cards import Card
from ..engine.description import Shift
from ..engine.effects import shifts_of
from ..engine.legality import legal_shifts
from ..engine.position import Position
from ..picture.card_spots import drawn_pile
from ..solver.assist import obvious_shifts

Json = dict[str, Any]
WireCard = tuple[int, str, int, int, int]  # tag, face or "", x, y, template
WirePiles = dict[str, list[WireCard]]


class TaggedCards:
    """The cards on the table, each with a tag that follows it from move to move.

    Tags are handed out by place, so they say nothing of a face-down card.
    """

    def __init__(self, position: Position) -> None:
        fresh = count()
        self.position, self.peek = position, False
        self.tags = [[next(fresh) for _ in pile] for pile in position.piles]
        # Between piles or, part-way through a deal with no stock, off the table.
        self._loose: defaultdict[Card, list[int]] = defaultdict(list)
        self.piles: WirePiles = {
            name: self._wire(place) for name, place in position.table.places.items()
        }

    def show_hidden(self, peek: bool) -> None:
        if peek != self.peek:
            self.peek = peek
            self.piles = {name: self._wire(at) for name, at in self.position.table.places.items()}

    def move_to(self, position: Position) -> None:
        old, self.position = self.position, position
        changed = [
            place
            for place, pile in enumerate(position.piles)
            if pile != old.piles[place] or position.unseen[place] != old.unseen[place]
        ]
        for place in changed:
            kept = shared_length(old.piles[place], position.piles[place])
            for card, tag in zip(old.piles[place][kept:], self.tags[place][kept:], strict=True):
                self._loose[card].append(tag)
            del self.tags[place][kept:]
        self.piles = dict(self.piles)
        for place in changed:
            tags = self.tags[place]
            tags += [self._loose[card].pop() for card in position.piles[place][len(tags) :]]
            self.piles[position.table.names[place]] = self._wire(place)

    def _wire(self, place: int) -> list[WireCard]:
        return [
            (tag, str(card) if card else "", x, y, template)
            for tag, (card, x, y, template, _) in zip(
                self.tags[place], drawn_pile(self.position, place, self.peek, math.inf), strict=True
            )
        ]


def shared_length(first: Any, second: Any) -> int:
    """How many items two sequences share at their start."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def patch(old: WirePiles, new: WirePiles) -> Json:
    """For each pile that differs: how many cards stay, and the cards after them."""
    changed = {
        name: shared_length(old.get(name, []), new[name])
        for name in new
        if old.get(name) != new[name]
    }
    return {name: (kept, new[name][kept:]) for name, kept in changed.items()}


def choices(position: Position) -> Json:
    """The legal moves, with enough for the page to show one before Python has confirmed it."""
    table = position.table
    legal = legal_shifts(position)
    plays = [shift for shift in legal if shift not in table.stock_moves]
    obvious = obvious_shifts(position, plays)
    targets: defaultdict[str, list[str]] = defaultdict(list)
    for shift in sorted(plays, key=lambda shift: obvious.get((shift.source, shift.size)) != shift):
        targets[f"{table.names[shift.source]}x{shift.size}"].append(table.names[shift.target])
    for shift in filter(table.is_pair, plays):
        targets[f"{table.names[shift.target]}x1"].append(table.names[shift.source])
    # The page guesses only at a move that joins two piles.
    turns = [
        shifts_of(position, shift)[0]
        for shift in table.stock_moves
        if shift in legal and table.waste is not None
    ]
    stock = next(((table.names[at], table.names[to], size) for at, to, size in turns), None)
    return {
        "targets": targets,
        "stock": stock,
        "clicks": _clicks(position, plays),
    }


def _clicks(position: Position, plays: list[Shift]) -> Json:
    """The piles at which one click asks for a move, since nothing else could be meant."""
    table, names = position.table, position.table.names
    ends = Counter(place for shift in plays for place in shift[:2])
    clicks = {shift.source: shift[:2] for shift in plays if shift.target == table.discard}
    if table.mechanic == "grid":
        clicks = {place: shift[:2] for shift in plays for place in shift[:2] if ends[place] == 1}
    wired = {names[place]: [names[end] for end in move] for place, move in clicks.items()}
    # These can do nothing, so the answer will be the reason.
    for place in (at for at in table.tableau if not ends[at]):
        if table.removes == "outranked" and position.piles[place]:
            wired[names[place]] = [names[place], names[table.foundations[0]]]
        elif table.mechanic == "grid":
            wired[names[place]] = [names[place]]
    return wired
