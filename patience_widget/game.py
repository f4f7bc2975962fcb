"""`Game`: a deal and the moves made on it."""

from __future__ import annotations

import random
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from .engine.cards import Card, read_cards
from .engine.dealing import LAST_DEAL, deal, shuffled
from .engine.effects import played, settled
from .engine.errors import (
    BadValue,
    PatienceError,
    check_flag,
    check_keywords,
    counted,
    quoted,
    whole_number,
)
from .engine.games import GAMES, label
from .engine.move import Move, split_moves
from .engine.notation import to_move, to_shift
from .engine.progress import is_stuck
from .engine.rules import Rules
from .engine.state import State, position_of, state_of
from .engine.table import Position, Shift
from .picture.svg import draw
from .solver.hints import Adviser, Hint
from .solver.winnable import last_winnable, winnable_deal

Status = Literal["playing", "won", "stuck"]
Playable = Move | Hint | str

NEVER_WINNABLE = "No win was found from any position of this game, even from the deal."
# Short enough to read out or type.
_LAST_RANDOM_DEAL = 999_999


class Entry(NamedTuple):
    shift: Shift
    before: Position
    after: Position


class Timeline:
    """A game's moves, undone ones too. Boards share it with the `Game` that owns it."""

    def __init__(self, dealt: Position) -> None:
        self.dealt = dealt
        self.start = settled(dealt)
        self.entries: list[Entry] = []
        self.cursor = 0
        self.adviser = Adviser()
        # Jupyter may run a board's handlers on one thread while a cell runs on another.
        self.lock = threading.RLock()
        self.listeners: list[Callable[[], None]] = []

    @property
    def position(self) -> Position:
        with self.lock:
            return self.entries[self.cursor - 1].after if self.cursor else self.start

    def positions(self) -> list[Position]:
        """From the deal to now."""
        with self.lock:
            return [self.start, *(entry.after for entry in self.entries[: self.cursor])]

    def extend(self, entries: list[Entry]) -> None:
        if entries:
            self.entries[self.cursor :] = entries
            self.go_to(len(self.entries))

    def go_to(self, cursor: int) -> None:
        self.cursor = cursor
        for listener in tuple(self.listeners):
            listener()


class Game:
    """A game in play, with unlimited undo and redo.

    `rules` is a game's name, a `Rules`, or a `State` to play on from. `seed` is a deal
    number and `deck` the cards in dealing order; with neither, a deal number is picked:
    with `winnable=True`, one that is proved winnable.
    """

    def __init__(
        self,
        rules: str | Rules | State = "canfield",
        seed: int | None = None,
        *,
        deck: str | Iterable[Card | str] | None = None,
        winnable: bool = False,
        **unknown: object,
    ) -> None:
        check_keywords("Game", unknown, ("rules", "seed", "deck", "winnable"))
        check_flag("winnable", winnable)
        if winnable and (seed is not None or deck is not None or isinstance(rules, State)):
            raise BadValue("winnable=True picks the deal, so it takes no seed, deck or State.")
        self._seed: int | None = None
        if isinstance(rules, State):
            if seed is not None or deck is not None:
                raise BadValue("A game that starts from a State takes no seed or deck.")
            self._rules = rules.rules
            self._timeline = Timeline(position_of(rules))
            return
        self._rules = rules if isinstance(rules, Rules) else GAMES[rules]
        if deck is None:
            if seed is None:
                seed = (
                    winnable_deal(self._rules, random_deals()) if winnable else next(random_deals())
                )
            self._seed = whole_number("A deal number", seed, 0, LAST_DEAL)
            deck = shuffled(self._rules.packs, self._seed)
        elif seed is not None:
            raise BadValue("Give a seed or a deck, not both.")
        self._timeline = Timeline(deal(self._rules, read_cards(deck)))

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seed(self) -> int | None:
        """The deal number, or None if the game began from a deck or a State."""
        return self._seed

    @property
    def state(self) -> State:
        return state_of(self._rules, self._timeline.position)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The player's moves so far, without the compulsory ones."""
        timeline = self._timeline
        with timeline.lock:
            entries = timeline.entries[: timeline.cursor]
        return tuple(to_move(timeline.start.table, entry.shift) for entry in entries)

    @property
    def status(self) -> Status:
        position = self._timeline.position
        if position.is_won():
            return "won"
        return "stuck" if is_stuck(position) else "playing"

    def play(self, *moves: Playable | Iterable[Playable]) -> None:
        """Make a move, or several as in "turn turn W-F". If one fails, none is made."""
        line = [move for each in moves for move in _each_move(each)]
        with self._timeline.lock:
            position, entries = self._timeline.position, []
            for number, move in enumerate(line, start=1):
                try:
                    shift = to_shift(position, move)
                except PatienceError as error:
                    if len(line) == 1:
                        raise
                    raise type(error)(
                        f"Move {number} of {len(line)} ({quoted(str(move))}) failed, "
                        f"so none was made. {error}"
                    ) from None
                entries.append(Entry(shift, position, position := played(position, shift)))
            self._timeline.extend(entries)

    def undo(self) -> None:
        """Take back one move, with the compulsory moves that it caused."""
        with self._timeline.lock:
            if not self._timeline.cursor:
                raise PatienceError("There is no move to undo.")
            self._timeline.go_to(self._timeline.cursor - 1)

    def redo(self) -> None:
        """Make again the move that was last taken back."""
        with self._timeline.lock:
            if self._timeline.cursor == len(self._timeline.entries):
                raise PatienceError("There is no move to redo.")
            self._timeline.go_to(self._timeline.cursor + 1)

    def restart(self) -> None:
        """Go back to the deal. `redo` can still replay the moves."""
        with self._timeline.lock:
            self._timeline.go_to(0)

    def hint(self, peek: bool = False, **unknown: object) -> Hint | None:
        """A move and its reason, or None if the game is won or stuck.

        It uses only the cards that the player has seen. With `peek` it uses the hidden ones
        too, and follows a proven win if it finds one.
        """
        check_keywords("hint", unknown, ("peek",))
        check_flag("peek", peek)
        position = self._timeline.position
        if position.is_won() or is_stuck(position):
            return None
        return self._timeline.adviser.hint(position, peek)

    def back_to_winnable(self) -> int:
        """Undo to the last position that is proved winnable. Returns how many moves were undone."""
        with self._timeline.lock:
            cursor = self._timeline.cursor
            index = last_winnable(self._timeline.positions())
            if index is None:
                raise PatienceError(NEVER_WINNABLE)
            self._timeline.go_to(index)
        return cursor - index

    def __getstate__(self) -> dict[str, Any]:
        # A copy has the same moves, but its own lock and no boards.
        timeline = self._timeline
        with timeline.lock:
            return {
                "dealt": state_of(self._rules, timeline.dealt),
                "seed": self._seed,
                "moves": [str(to_move(timeline.start.table, e.shift)) for e in timeline.entries],
                "cursor": timeline.cursor,
            }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        Game.__init__(self, saved["dealt"])
        self._seed = saved["seed"]
        self.play(saved["moves"])
        self._timeline.cursor = saved["cursor"]

    def __repr__(self) -> str:
        return f"<Game {label(self._rules)}, {summary(self)}>"

    def _repr_svg_(self) -> str:
        return draw(self.state, summary(self))


def random_deals() -> Iterator[int]:
    while True:
        yield random.SystemRandom().randint(1, _LAST_RANDOM_DEAL)


def timeline_of(game: Game) -> Timeline:
    return game._timeline


def summary(game: Game) -> str:
    number = "" if game.seed is None else f"deal {game.seed}, "
    return f"{number}{counted(timeline_of(game).cursor, 'move')}, {game.status}"


def _each_move(moves: Playable | Iterable[Playable]) -> Iterator[Move | str]:
    several = isinstance(moves, Iterable) and not isinstance(moves, str | bytes)
    for move in moves if several else [moves]:  # type: ignore[union-attr]
        if isinstance(move, str):
            yield from split_moves(move)
        elif isinstance(move, Move):
            yield move
        elif isinstance(move, Hint):
            if move.move is None:
                raise BadValue(f"This hint has no move to play. {move.reason}")
            yield move.move
        else:
            advice = " Did you mean its .moves?" if hasattr(move, "moves") else ""
            raise BadValue(
                f"Expected a Move, a Hint or text like 'W-T3', not {quoted(move)}.{advice}"
            )
