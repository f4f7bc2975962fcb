"""`View`: a position as its player knows it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, Literal, NoReturn

from ..engine.cards import Card, Pile
from ..engine.description import Shift
from ..engine.effects import played, settled
from ..engine.errors import (
    BadValue,
    IllegalMove,
    check_choice,
    known_keywords,
    quoted,
    whole_number,
)
from ..engine.legality import legal_shifts
from ..engine.masking import has_turned_blanks, masked, reveals, unmasked, unseen_cards
from ..engine.position import Position
from ..engine.turning import turned_up
from ..engine.untold import asked
from ..formats.move import Move
from ..formats.notation import to_move, to_shift
from ..play.game import Game, timeline_of
from ..play.named_piles import NamedPiles
from ..play.solving import read_count
from ..play.state import State, position_of, state_of
from ..solver.fair.far_progress import is_over
from ..solver.hints import Adviser, Hint
from ..words.real_cards import tell_first
from .rollouts import Rollouts, roll_out

_MOST_ROLLOUTS, _LAST_SEED = 1_000_000, 2**128 - 1


@dataclass
class PlayerState:
    """What stays with a player through one deal."""

    random: Random = field(default_factory=Random)
    memory: dict[Any, Any] = field(default_factory=dict)
    adviser: Adviser = field(default_factory=Adviser)


class View(NamedPiles[Card | None]):
    """A position with None for each card that the player has not seen.

    A player that is given to `simulate` gets one for each move, and `View(game)` makes one to
    try a player on. The unseen cards are not kept in it, so nothing here can depend on them.
    """

    _known: Position
    _player_state: PlayerState
    _shifts: tuple[Shift, ...]
    _is_blind: bool  # whether looking ahead has turned up a card that is still unknown

    def __init__(self, position: State | Game) -> None:
        shifts = []
        if isinstance(position, Game):
            with timeline_of(position).lock:
                shifts, position = timeline_of(position).shifts(), position.state
        if not isinstance(position, State):
            raise BadValue(f"View takes a State or a Game, not {quoted(position)}.")
        if asked(position_of(position)):
            raise BadValue(f"{tell_first(position_of(position))}.")
        view = view_of(masked(position_of(position)), PlayerState(), shifts)
        vars(self).update(vars(view))

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves that led here."""
        return tuple(to_move(self._known.table, shift) for shift in self._shifts)

    @property
    def random(self) -> Random:
        """A generator that `simulate` seeds afresh for each deal."""
        return self._player_state.random

    @property
    def memory(self) -> dict[Any, Any]:
        """The player's own notes. It starts empty for each deal, and lasts through it."""
        return self._player_state.memory

    def legal_moves(self) -> list[Move]:
        return [to_move(self._known.table, shift) for shift in self._legal]

    def parse_move(self, text: Move | str) -> Move:
        """The member of `legal_moves()` that `text` means. Raises IllegalMove if none."""
        return to_move(self._known.table, self._shift(text))

    def cards(self, move: Move | str) -> Pile:
        """The cards that `move` carries, bottom to top. A turn or a redeal has none."""
        shift = self._shift(move)
        known = self._known
        if known.table.is_pair(shift):
            return tuple(chain(*known.touched(shift)))
        return () if shift in known.table.stock_moves else known.moving(shift)

    def after(self, move: Move | str) -> View:
        """A look ahead. A card that the move would turn up stays None, and has no moves."""
        shift = self._shift(move)
        after = played(self._known, shift)
        blind = self._is_blind or reveals(self._known, after)
        return view_of(after, self._player_state, (*self._shifts, shift), blind)

    def reachable(self) -> Pile:
        """The cards that turning alone brings to the top of the waste, before any unseen one."""
        cards = []
        for card, position in turned_up(self._known):
            if reveals(self._known, position) or not card.rank:
                break
            cards.append(card)
        return tuple(dict.fromkeys(cards))

    def unseen(self) -> Pile:
        """The cards that the Nones stand for, by suit and rank."""
        return tuple(unseen_cards(self._known))

    def sample(self) -> State:
        """A position that this one could be, with the unseen cards dealt at random."""
        cards = unseen_cards(self._known)
        self.random.shuffle(cards)
        shuffle = self.random.getrandbits(32) if self._known.table.reshuffles else 0
        return state_of(settled(unmasked(self._known, reversed(cards), shuffle)))

    @known_keywords("rollouts")
    def rollouts(
        self,
        move: Move | str | None = None,
        count: int = 100,
        *,
        player: Literal["random", "greedy"] = "random",
        max_moves: int = 1000,
        seed: int | None = None,
    ) -> Rollouts:
        """Deal the unseen cards at random, make `move`, and let `player` play on, `count` times.

        The same `seed` gives the same cards for every move. Without one, `random` supplies it.
        """
        check_choice("player", player, ("random", "greedy"))
        count = read_count("count", count, _MOST_ROLLOUTS)
        longest = read_count("max_moves", max_moves, _MOST_ROLLOUTS)
        if move is not None and self._is_blind:
            raise BadValue(
                "This look ahead has turned up an unseen card, which may change what is legal. "
                "Give no move, or ask the view before it."
            )
        first = None if move is None else self._shift(move)
        seed = self.random.getrandbits(64) if seed is None else seed
        seed = whole_number("seed", seed, 0, _LAST_SEED)
        return roll_out(self._known, first, count, player == "greedy", longest, seed)

    def hint(self) -> Hint | None:
        """The fair hint, or None if the game is won or stuck."""
        if self._is_blind:
            raise BadValue("There is no hint here: this look ahead has turned up an unseen card.")
        # The search stops at the first unseen card, so any cards will do in their places.
        if is_over(self._known if has_turned_blanks(self._known) else self._filled):
            return None
        return self._player_state.adviser.hint(self._known, peek=False)

    @cached_property
    def _position(self) -> Position:  # type: ignore[override]
        piles: Any = tuple(
            tuple(card if card.rank else None for card in pile)
            if unseen or self._is_blind or self._known.shuffle is None
            else pile
            for pile, unseen in zip(self._known.piles, self._known.unseen, strict=True)
        )
        return self._known._replace(piles=piles)

    @cached_property
    def _filled(self) -> Position:
        """With real cards for the unseen ones, in no order that means anything."""
        return unmasked(self._known, reversed(unseen_cards(self._known)))

    @cached_property
    def _legal(self) -> list[Shift]:
        known = self._known
        if not self._is_blind:
            return legal_shifts(known)
        return [
            shift
            for shift in legal_shifts(self._filled)
            if shift in known.table.stock_moves
            or all(card.rank for card in chain(*known.touched(shift)))
        ]

    def _shift(self, move: Move | str) -> Shift:
        if not self._is_blind:
            return to_shift(self._known, move)
        try:
            shift = to_shift(self._filled, move)
        except IllegalMove:
            shift = None  # its reason might name a card that was only filled in
        if shift is None or shift not in self._legal:
            raise IllegalMove(
                f"{move} is not known to be legal: this look ahead has turned up an unseen card"
            )
        return shift

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A View cannot be changed. Keep notes in view.memory.")

    __delattr__ = __setattr__

    def __str__(self) -> str:
        return "\n".join(
            " ".join([f"{name}:", *(str(card or "??") for card in self._piles[place])])
            for name, place in self._known.table.places.items()
        )


def view_of(
    known: Position, player_state: PlayerState, shifts: Sequence[Shift], blind: bool = False
) -> View:
    """`known` is masked."""
    view = object.__new__(View)
    vars(view).update(
        _known=known, _player_state=player_state, _shifts=tuple(shifts), _is_blind=blind
    )
    return view
