"""The piles of a position by name, as a `State` and a player's `View` both show them."""

from __future__ import annotations

import dataclasses
from typing import Any, Generic, TypeVar, cast

from ..engine.cards import Card, pretty
from ..engine.errors import BadValue, IllegalMove
from ..engine.games import label
from ..engine.position import Position
from ..formats.move import Move
from ..formats.notation import place_named
from ..formats.pile_names import read_pile
from ..picture.pdf import PdfOutput
from ..picture.svg import draw
from .optional_imports import need
from .rules import Rules, public_rules

# A view has None for each card that the player has not seen, and real cards for each untold one.
Face = TypeVar("Face", bound=Card | None)

_COLUMNS = {
    "card": "string",
    "rank": "Int64",
    "suit": "string",
    "color": "string",
    "pile": "string",
    "kind": "string",
    "height": "int64",
    "depth": "int64",
    "seen": "bool",
    "face_up": "bool",
}


class NamedPiles(PdfOutput, Generic[Face]):
    __slots__ = ()
    _position: Position

    @property
    def rules(self) -> Rules:
        return public_rules(self._position.table.rules)

    @property
    def tableau(self) -> tuple[tuple[Face, ...], ...]:
        return self._row(self._position.table.tableau)

    @property
    def foundations(self) -> tuple[tuple[Face, ...], ...]:
        """In most games: clubs, spades, hearts, diamonds, and any that build down after them."""
        return self._row(self._position.table.foundations)

    @property
    def cells(self) -> tuple[tuple[Face, ...], ...]:
        return self._row(self._position.table.cells)

    @property
    def reserve(self) -> tuple[Face, ...]:
        """With several reserves, the cards of all. `pile("R1")` gives those of one."""
        return sum(self._row(self._position.table.reserves), ())

    @property
    def waste(self) -> tuple[Face, ...]:
        return self._pile(self._position.table.waste)

    @property
    def stock(self) -> tuple[Face, ...]:
        """The last card is the next to be turned."""
        return self._pile(self._position.table.stock)

    @property
    def base_rank(self) -> int:
        """0 while the player has still to choose it."""
        return self._position.base_rank

    @property
    def redeals_left(self) -> int | None:
        """None if there is no limit."""
        return self._position.redeals_left

    @property
    def score(self) -> int | None:
        """The casino score, in games that keep one: 5 for each card out, less 52."""
        return self._position.score()

    @property
    def is_won(self) -> bool:
        return self._position.is_won()

    def pile(self, name: str) -> tuple[Face, ...]:
        """The pile with a name such as "W", "T3" or "F1"."""
        return self._pile(self._place(name))

    def hidden(self, name: str) -> int:
        """How many of a pile's cards the player has not seen. They are its lowest."""
        return 0 if (place := self._place(name)) is None else self._position.unseen[place]

    def parse_move(self, text: Move | str) -> Move:
        raise NotImplementedError

    def why_not(self, move: Move | str) -> str | None:
        """None if `move` is legal, or else the rule that it breaks."""
        try:
            self.parse_move(move)
        except IllegalMove as error:
            return str(error)
        return None

    def to_dict(self) -> dict[str, Any]:
        """Plain data that `json.dumps` takes, under the names of the attributes."""

        def written(pile: tuple[Face, ...]) -> list[str | None]:
            return [str(card) if card else None for card in pile]

        position = self._position
        return {
            "game": label(self.rules),
            "rules": dataclasses.asdict(self.rules),
            "base_rank": self.base_rank,
            "redeals_left": self.redeals_left,
            "score": self.score,
            "is_won": self.is_won,
            "stock": written(self.stock),
            "waste": written(self.waste),
            "reserve": written(self.reserve),
            "tableau": list(map(written, self.tableau)),
            "cells": list(map(written, self.cells)),
            "foundations": list(map(written, self.foundations)),
            "hidden": {name: position.unseen[at] for name, at in position.table.places.items()},
        }

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each card.

        `height` counts the cards under it, and `depth` the cards on it.
        """
        pandas, position = need("pandas"), self._position
        rows = [
            (
                *_face(card),
                name,
                position.table.kinds[place],
                height,
                len(position.piles[place]) - height - 1,
                card is not None and height >= position.unseen[place],
                height >= position.face_down(place),
            )
            for name, place in position.table.places.items()
            for height, card in enumerate(self._piles[place])
        ]
        return pandas.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)

    @property
    def _piles(self) -> tuple[tuple[Face, ...], ...]:
        piles: Any = self._position.piles
        if self._position.shuffle is None:
            piles = tuple(tuple(c if c and c.rank else None for c in pile) for pile in piles)
        return cast("tuple[tuple[Face, ...], ...]", piles)

    def _pile(self, place: int | None) -> tuple[Face, ...]:
        return () if place is None else self._piles[place]

    def _row(self, places: range) -> tuple[tuple[Face, ...], ...]:
        return self._piles[places.start : places.stop]

    def _place(self, name: str) -> int | None:
        name = read_pile(name)
        table = self._position.table
        if name in ("S", "W") or (name == "R" and not table.reserves):
            return table.places.get(name)  # empty, not missing, in a game without them
        try:
            return place_named(table, name)
        except IllegalMove as error:
            raise BadValue(str(error)) from None

    def _repr_svg_(self) -> str:
        return draw(self._position)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._position[1:] == other._position[1:] and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(self._position[1:])

    def __repr__(self) -> str:
        def top(place: int) -> str:
            pile = cast("tuple[Card | None, ...]", self._piles[place])
            if not pile:
                return "--"
            return (
                pretty(card) if (card := pile[-1]) and position.unseen[place] < len(pile) else "??"
            )

        position, table = self._position, self._position.table
        parts = [" ".join(map(top, table.tableau))]
        if len(table.reserves) > 1:
            parts.append(f"reserves {' '.join(map(top, table.reserves))}")
        for place in (table.places[name] for name in "RWS" if name in table.places):
            if pile := self._piles[place]:
                name = table.spoken(place).removeprefix("the ")
                parts.append(f"{name} {len(pile)}" + f" ({top(place)})" * (place != table.stock))
        kind = type(self).__name__
        return f"<{kind} {label(self.rules)}: {', '.join(parts)}, {position.cards_out()} out>"


def _face(card: Card | None) -> tuple[object, ...]:
    return (str(card), card.rank, card.suit, card.color) if card else (None,) * 4
