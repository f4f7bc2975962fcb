"""`State`: one position of one game."""

from __future__ import annotations

from typing import Any, NamedTuple, NoReturn

from . import effects
from .cards import Pile, pretty
from .errors import BadValue, IllegalMove
from .games import label
from .legality import legal_shifts
from .move import Move, read_pile
from .notation import place_named, to_move, to_shift
from .position_text import read_position, write_position
from .rules import Rules
from .table import RESERVE, STOCK, WASTE, Position, table_for


class State:
    """An immutable position. Get one from `Game.state`, `State.after` or `State.parse`.

    A pile is a tuple of cards, bottom to top. `str(state)` lists every card, hidden ones
    too; the repr and the picture show only what a player can see.
    """

    __slots__ = ("_position", "_rules")
    _position: Position
    _rules: Rules

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise BadValue("A State comes from Game(...).state or State.parse(text).")

    @staticmethod
    def parse(text: str) -> State:
        """Read what `str(state)` writes, and make any compulsory moves."""
        return state_of(*read_position(text))

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def tableau(self) -> tuple[Pile, ...]:
        return self._piles(self._position.table.tableau)

    @property
    def foundations(self) -> tuple[Pile, ...]:
        """Clubs, spades, hearts, diamonds; the piles that build up, then any that build down."""
        return self._piles(self._position.table.foundations)

    @property
    def cells(self) -> tuple[Pile, ...]:
        return self._piles(self._position.table.cells)

    @property
    def reserve(self) -> Pile:
        return self._position.piles[RESERVE]

    @property
    def waste(self) -> Pile:
        return self._position.piles[WASTE]

    @property
    def stock(self) -> Pile:
        """The last card is the next to be turned."""
        return self._position.piles[STOCK]

    @property
    def base_rank(self) -> int:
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

    def pile(self, name: str) -> Pile:
        """The pile with a name such as "W", "T3" or "F1"."""
        return self._position.piles[self._place(name)]

    def hidden(self, name: str) -> int:
        """How many of a pile's cards the player has not seen. They are its lowest."""
        return self._position.unseen[self._place(name)]

    def legal_moves(self) -> list[Move]:
        table = self._position.table
        return [to_move(table, shift) for shift in legal_shifts(self._position)]

    def parse_move(self, text: Move | str) -> Move:
        """The member of `legal_moves()` that `text` means. Raises IllegalMove if none."""
        return to_move(self._position.table, to_shift(self._position, text))

    def why_not(self, move: Move | str) -> str | None:
        """None if `move` is legal, or else the rule that it breaks."""
        try:
            to_shift(self._position, move)
        except IllegalMove as error:
            return str(error)
        return None

    def after(self, move: Move | str) -> State:
        """The position after `move` and the compulsory moves that follow it."""
        position = self._position
        return state_of(self._rules, effects.played(position, to_shift(position, move)))

    def steps(self, move: Move | str) -> list[Step]:
        """`after`, a step at a time: `move` itself and then each compulsory move."""
        position = self._position
        return [
            Step(
                to_move(position.table, step.shift),
                state_of(self._rules, step.after),
                step.compulsory,
            )
            for step in effects.steps(position, to_shift(position, move))
        ]

    def _piles(self, places: range) -> tuple[Pile, ...]:
        return self._position.piles[places.start : places.stop]

    def _place(self, name: str) -> int:
        name = read_pile(name)
        if name in ("S", "W", "R"):  # empty, not missing, in a game without them
            return "SWR".index(name)
        try:
            return place_named(self._position.table, name)
        except IllegalMove as error:
            raise BadValue(str(error)) from None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._position[1:] == other._position[1:] and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(self._position[1:])

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._rules, *self._position[1:])

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A State cannot be changed. state.after(move) gives a new one.")

    __delattr__ = __setattr__

    def __str__(self) -> str:
        return write_position(self._rules, self._position)

    def __repr__(self) -> str:
        position = self._position
        parts = [" ".join(pretty(pile[-1]) if pile else "--" for pile in self.tableau)]
        for place in (RESERVE, WASTE, STOCK):
            if pile := position.piles[place]:
                top = "" if place == STOCK else f" ({pretty(pile[-1])})"
                parts.append(
                    f"{position.table.spoken(place).removeprefix('the ')} {len(pile)}{top}"
                )
        return f"<State {label(self._rules)}: {', '.join(parts)}, {position.cards_out()} out>"

    def _repr_svg_(self) -> str:
        from ..picture.svg import draw

        return draw(self)


class Step(NamedTuple):
    """One movement of cards, and the position straight after it."""

    move: Move
    state: State
    compulsory: bool


def state_of(rules: Rules, position: Position) -> State:
    state = object.__new__(State)
    object.__setattr__(state, "_rules", rules)
    object.__setattr__(state, "_position", position)
    return state


def position_of(state: State) -> Position:
    return state._position


def _restore(rules: Rules, *fields: Any) -> State:
    return state_of(rules, Position(table_for(rules), *fields))
