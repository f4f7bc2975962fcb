"""The difference between two positions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from ..engine.cards import Card, Pile, pretty
from ..engine.errors import BadValue, counted
from ..engine.position import Position
from ..engine.rules import differences


class Moved(NamedTuple):
    """`seen` is whether the player has seen the card in either position."""

    card: Card
    source: str
    target: str
    seen: bool


@dataclass(frozen=True, repr=False)
class Diff:
    """False if the positions are equal. The repr names no card that is unseen in both."""

    moved: tuple[Moved, ...]
    revealed: Pile
    concealed: Pile
    # `base_rank`, `redeals_left` and any field of the rules, each as (before, after)
    changed: dict[str, tuple[object, object]] = field(hash=False)

    def __bool__(self) -> bool:
        return bool(self.moved or self.revealed or self.concealed or self.changed)

    def __repr__(self) -> str:
        routes: dict[tuple[str, str], list[str]] = {}
        for card, source, target, seen in self.moved:
            routes.setdefault((source, target), []).append(pretty(card) if seen else "??")
        parts = [
            f"{' '.join(cards)} from {source} to {target}"
            for (source, target), cards in routes.items()
        ]
        for word, pile in (("revealed", self.revealed), ("concealed", self.concealed)):
            parts += [f"{' '.join(map(pretty, pile))} {word}"] if pile else []
        parts += [f"{name} from {old!r} to {new!r}" for name, (old, new) in self.changed.items()]
        return f"<Diff: {'; '.join(parts) or 'none'}>"


class _Lying(NamedTuple):
    card: Card
    pile: str
    seen: bool


def difference(before: Position, after: Position) -> Diff:
    old_rules, new_rules = before.table.rules, after.table.rules
    if (packs := before.table.packs) != after.table.packs:
        raise BadValue(
            f"These positions have different cards: {counted(packs, 'pack')} in one, "
            f"and {after.table.packs} in the other."
        )
    if before.table.cards != after.table.cards:
        raise BadValue("These positions have different cards: their suits or ranks differ.")
    left: list[_Lying] = []
    arrived: list[_Lying] = []
    for name in before.table.places | after.table.places:
        for gone, come in _edits(_pile(before, name), _pile(after, name)):
            left += gone
            arrived += come
    moved, strangers = [], []
    for card, target, seen in (each for each in arrived if each.card.rank):
        # Of twins, one that the player has seen is the likelier to have moved.
        twins = (each for each in left if each.card is card)
        if (origin := max(twins, key=lambda each: each.seen, default=None)) is None:
            strangers.append(card)  # a real card that has been told since
            continue
        left.remove(origin)
        moved.append(Moved(card, origin.pile, target, seen or origin.seen))
    values = {
        **{k: (getattr(old_rules, k), v) for k, v in differences(new_rules, old_rules).items()},
        "base_rank": (before.base_rank, after.base_rank),
        "redeals_left": (before.redeals_left, after.redeals_left),
        "shuffle": (before.shuffle or 0, after.shuffle or 0),
    }
    return Diff(
        tuple(moved),
        (*(_unseen(before) - _unseen(after)).elements(), *strangers),
        (*(_unseen(after) - _unseen(before)).elements(), *(e.card for e in left if e.card.rank)),
        {name: pair for name, pair in values.items() if pair[0] != pair[1]},
    )


def _pile(position: Position, name: str) -> list[_Lying]:
    if (place := position.table.places.get(name)) is None:
        return []
    unseen = position.unseen[place]
    return [_Lying(card, name, at >= unseen) for at, card in enumerate(position.piles[place])]


def _edits(old: list[_Lying], new: list[_Lying]) -> Iterator[tuple[list[_Lying], list[_Lying]]]:
    """What left a pile and what joined it. Cards that keep their order there have not moved."""
    matcher = SequenceMatcher(None, [a.card for a in old], [b.card for b in new], autojunk=False)
    for tag, start, stop, first, last in matcher.get_opcodes():
        if tag != "equal":
            yield old[start:stop], new[first:last]


def _unseen(position: Position) -> Counter[Card]:
    piles = zip(position.piles, position.unseen, strict=True)
    return Counter(card for pile, unseen in piles for card in pile[:unseen] if card.rank)
