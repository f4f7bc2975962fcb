"""The table and its cards in the form that the page reads. js/src/types.ts is the other half."""

from collections import defaultdict
from itertools import count
from typing import Any

from ..engine.cards import SUIT_NAMES, Card
from ..engine.description import GROUP_WORDS, Kind, Table
from ..engine.effects import shifts_of
from ..engine.legality import legal_shifts
from ..engine.position import Position
from ..picture import art
from ..picture.card_spots import drawn_pile, place_art, spots
from ..picture.layout import WASTE_FAN, Arrangement, layout_for, waste_shown
from ..picture.vignettes import vignette
from ..solver.assist import obvious_shifts
from ..words.rules_text import guide

Json = dict[str, Any]
WireCard = tuple[int, str, int, int, int]  # tag, face or "", x, y, template
WirePiles = dict[str, list[WireCard]]

_TABLEAU_KEYS = "1234567890-="
_CELL_KEYS = "zxcv"
_GROUP_KEYS = {"F": "f", "FA": "a", "FK": "k"}
_KEY_HELP: dict[tuple[Kind, ...], str] = {
    ("tableau",): "Pick up from, or put down on, each pile in order",
    ("cell",): "The same for each cell",
    ("waste", "reserve"): "Pick up the top card of the waste or reserve",
    ("stock",): "Turn the stock",
}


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
            for tag, (card, x, y, template) in zip(
                self.tags[place], drawn_pile(self.position, place, self.peek), strict=True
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
    table, piles = position.table, position.piles
    legal = legal_shifts(position)
    plays = [shift for shift in legal if shift not in table.stock_moves]
    obvious = obvious_shifts(position, plays)
    targets: defaultdict[str, list[str]] = defaultdict(list)
    for shift in sorted(plays, key=lambda shift: obvious.get((shift.source, shift.size)) != shift):
        targets[f"{table.names[shift.source]}x{shift.size}"].append(table.names[shift.target])
    turns = [shifts_of(position, shift)[0] for shift in table.stock_moves if shift in legal]
    stock = next(((table.names[at], table.names[to], size) for at, to, size in turns), None)
    landings = {
        table.names[at]: spots(table, at, len(piles[at]) + 1, position.face_down(at))[-1][:2]
        for at in table.tableau
    }
    return {"targets": targets, "stock": stock, "landings": landings}


def table_setup(position: Position) -> Json:
    """All that stays the same throughout a deal."""
    table = position.table
    layout, names = layout_for(table), table.names
    keys = {place: names[place].lower() for place in table.everywhere if len(names[place]) == 1}
    keys.update(zip(table.tableau, _TABLEAU_KEYS, strict=False))
    keys.update(zip(table.cells, _CELL_KEYS, strict=False))
    return {
        "places": [_place(position, place, keys.get(place, "")) for place in table.everywhere],
        "groups": [(_GROUP_KEYS[group], GROUP_WORDS[group], group) for group in table.groups],
        "keyHelp": [
            ([keys[place] for place in table.of(*kinds) if place in keys], meaning)
            for kinds, meaning in _KEY_HELP.items()
        ],
        "wide": _arrangement(table, layout.wide),
        "tall": _arrangement(table, layout.tall),
        "guide": [
            (
                title,
                [(text, [names[at] for at in places], *rest) for text, places, *rest in passages],
                [(vignette(each), str(each)) for each in examples],
            )
            for title, passages, examples in guide(table, position.base_rank)
        ],
    }


def _place(position: Position, place: int, key: str) -> Json:
    table = position.table
    spec, lie = table.specs[place], layout_for(table).places[place]
    fan = [round(art.STRIP * along) for along in lie.direction]
    return {
        "name": table.names[place],
        "title": _title(table, place),
        "group": spec.foundation and spec.foundation.group,
        "key": key,
        "angle": lie.angle,
        "fan": (WASTE_FAN * (waste_shown(table) > 1), 0) if spec.fan == "packet" else fan,
        "labelAt": lie.label_at,
        "art": place_art(position, place),
        "turns": place == table.stock,
        "receives": spec.receives,
        "builds": bool(spec.builds),
        "final": bool(spec.foundation),
        "squared": not lie.room,
        "closesUp": spec.fan != "packet",
    }


def _arrangement(table: Table, arrangement: Arrangement) -> Json:
    centres = {table.names[at]: (round(x), round(y)) for at, (x, y) in arrangement.centres.items()}
    return {**arrangement._asdict(), "centres": centres}


def _title(table: Table, place: int) -> str:
    if place in table.foundations:
        suit, up, _ = table.foundation[place]
        return f"{table.spoken(place).capitalize()}, {SUIT_NAMES[suit]} {'up' if up else 'down'}"
    return table.spoken(place).removeprefix("the ").capitalize()
