"""`State`: one position of one game."""

from __future__ import annotations

from itertools import takewhile
from typing import Any, Literal, NamedTuple, NoReturn

from ..engine.cards import Card, Pile
from ..engine.effects import movements, played, settled
from ..engine.errors import BadValue, check_flag, known_keywords, quoted
from ..engine.games import rules_of
from ..engine.legality import legal_shifts
from ..engine.position import Position
from ..engine.turning import turned_up
from ..formats.move import Move
from ..formats.notation import to_move, to_shift
from ..formats.other_programs import is_foreign, read_any_position, write_as
from ..formats.positions import write_position
from ..formats.real_positions import (
    invented_waste,
    read_real_position,
    says_real,
    write_real_position,
)
from .diff import Diff, difference
from .named_piles import NamedPiles
from .rules import Rules


class State(NamedPiles[Card]):
    """An immutable position. Get one from `Game.state`, `State.after` or `State.parse`.

    A pile is a tuple of cards, bottom to top. `str(state)` lists every card, hidden ones
    too; the repr and the picture show only what a player can see.
    """

    __slots__ = ("_invented", "_position")

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise BadValue("A State comes from Game(...).state or State.parse(text).")

    @staticmethod
    @known_keywords("State.parse")
    def parse(text: str, *, fill: bool = False, rules: str | Rules | None = None) -> State:
        """Read what `str(state)` writes, and make any compulsory moves.

        With `fill`, type only the cards that matter, and the rest are filled in. `rules` serve
        for a text that names no game, such as another program's deal.
        """
        check_flag("fill", fill)
        usual = None if rules is None else rules_of(rules)
        if says_real(text):
            return state_of(settled(read_real_position(text, usual)))
        typed = read_any_position(text, fill, usual)
        state = state_of(start := settled(typed))
        if fill and not is_foreign(text, usual):
            covered = start.waste[:-1] if typed.waste[: len(start.waste)] == start.waste else ()
            invented = tuple(at for at in invented_waste(text, typed) if at < len(covered))
            object.__setattr__(state, "_invented", invented)
        return state

    @known_keywords("to_text")
    def to_text(self, format: Literal["fc-solve", "solvitaire"] | None = None) -> str:
        """`str(state)`, or the position as another program reads it. It shows hidden cards."""
        if self._position.shuffle is None and format is None:
            return str(self)
        return write_as(format, self._position)

    def legal_moves(self) -> list[Move]:
        table = self._position.table
        return [to_move(table, shift) for shift in legal_shifts(self._position)]

    def parse_move(self, text: Move | str) -> Move:
        """The member of `legal_moves()` that `text` means. Raises IllegalMove if none."""
        return to_move(self._position.table, to_shift(self._position, text))

    def after(self, move: Move | str) -> State:
        """The position after `move` and the compulsory moves that follow it."""
        position = self._position
        return state_of(played(position, to_shift(position, move)))

    def steps(self, move: Move | str) -> list[MoveStep]:
        """`after`, a step at a time: `move` itself and then each compulsory move."""
        position = self._position
        return [
            MoveStep(to_move(position.table, shift), state_of(after), compulsory)
            for shift, _, after, compulsory in movements(position, to_shift(position, move))
        ]

    def reachable(self) -> Pile:
        """The cards that turning alone brings to the top of the waste, soonest first.

        Like `stock`, it includes cards that the player has not seen.
        """
        cards = (card for card, _ in turned_up(self._position))
        return tuple(dict.fromkeys(takewhile(lambda card: card.rank, cards)))

    def diff(self, other: State) -> Diff:
        """What changes on the way from this position to `other`."""
        if not isinstance(other, State):
            raise BadValue(f"diff takes a State, such as game.state, not {quoted(other)}.")
        return difference(self._position, other._position)

    def __reduce__(self) -> tuple[Any, ...]:
        return state_of, (self._position,)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A State cannot be changed. state.after(move) gives a new one.")

    __delattr__ = __setattr__

    def __str__(self) -> str:
        if self._position.shuffle is None:
            return "\n".join(write_real_position(self._position))
        return write_position(self._position)


class MoveStep(NamedTuple):
    """One movement of cards, and the position straight after it."""

    move: Move
    state: State
    compulsory: bool


def state_of(position: Position) -> State:
    state = object.__new__(State)
    object.__setattr__(state, "_position", position)
    return state


def invented_in(state: State) -> tuple[int, ...]:
    """The heights of the covered cards in the waste that `fill` has just made up."""
    return getattr(state, "_invented", ())


def position_of(state: State) -> Position:
    return state._position
