"""`Review`: a played game, gone through with hindsight."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import takewhile

from ..engine.description import Shift
from ..engine.errors import counted, whole_number
from ..engine.lines import Line
from ..engine.masking import has_secrets, reveals
from ..engine.position import Position
from ..formats.move import Move
from ..formats.notation import to_move
from ..picture.pdf import as_pdf
from ..picture.strip import verdict_strip
from ..picture.svg import Marks, as_image, document, natural_scale, panel, used_height
from ..solver.exact.search import Verdict
from ..solver.exact.winnable import WinnableSpan, span_of
from ..solver.hindsight import Foresight, foresight
from ..words.narration import caption
from .state import State, state_of

_ARROWS = "red lost the game, and gold was better."


class Review:
    """What `game.review()` found. Moves count from 1, and position `n` follows move `n`."""

    def __init__(self, positions: Sequence[Position], shifts: Sequence[Shift], budget: int) -> None:
        self._positions, self._shifts = positions, shifts
        self._span = won, lost = span_of(positions, budget)
        self._foresight: Foresight | None = None
        if won >= 0 and won + 1 == lost < len(positions):
            self._foresight = foresight(positions[won], shifts[won], budget)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(to_move(self._positions[0].table, shift) for shift in self._shifts)

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        """The verdict on the deal, and after each move."""
        return tuple(map(self._span.verdict, range(len(self._positions))))

    @property
    def lost_at(self) -> int | None:
        """The number of the move that threw a win away, if one is proved to have."""
        return self._span.first_lost if self._foresight else None

    @property
    def losing_move(self) -> Move | None:
        return self.moves[self.lost_at - 1] if self.lost_at else None

    @property
    def better_move(self) -> Move | None:
        """A move that would have kept the win, in place of `losing_move`."""
        return self._foresight and to_move(self._positions[0].table, self._foresight.better)

    @property
    def foreseeable(self) -> bool | None:
        """Whether the cards seen by then showed `losing_move` to be a mistake."""
        return self._foresight and self._foresight.foreseeable

    def state(self, number: int) -> State:
        """The position after so many moves."""
        number = whole_number("The move number", number, 0, len(self._shifts))
        return state_of(self._positions[number])

    def __str__(self) -> str:
        (won, lost), moves = self._span, len(self._shifts)
        if found := self._foresight:
            before = self._positions[won]
            return (
                f"Move {lost} lost the game: {_words(before, self._shifts[won])}. "
                f"This would have kept the win: {_advice(before, found.line)}. "
                f"{_could_have_known(before, found)}"
            )
        if self._positions[-1].is_won():
            return f"Won in {counted(moves, 'move')}, so the game was winnable all the way."
        if won == moves:
            return "No move has lost the game: it can still be won."
        if lost == 0:
            return "This deal could never have been won, so no move is to blame."
        known = [
            f"It could be won {f'after move {won}' if won else 'from the deal'}."
            if won >= 0
            else "No win was found, even from the deal.",
            f"It was lost by move {lost}." if lost <= moves else "It is not proved lost.",
        ]
        return " ".join([*known, "The search could not decide the rest."])

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_html_(self) -> str:
        strip = verdict_strip(self._span, len(self._positions))
        parts = [f"<p>{escape(str(self))}</p>", as_image(strip)]
        if found := self._foresight:
            words = f"Move {self.lost_at}: {_ARROWS}"
            parts += ["<br>", as_image(self._mistake(found, words), words)]
        return "".join(parts)

    def _repr_pdf_(self) -> bytes | None:
        if found := self._foresight:
            return as_pdf(self._mistake(found, f"Move {self.lost_at}: {_ARROWS}\n{self}"))
        return None

    def _mistake(self, found: Foresight, words: str) -> str:
        won = self._span.last_winnable
        before, arrows = self._positions[won], [(self._shifts[won], False), (found.better, True)]
        scale = natural_scale(before) * 0.8
        drawn = panel(before, scale, "", words, Marks(arrows), used_height(before, False))
        return document(*drawn, scale, words)


def findings(review: Review) -> tuple[WinnableSpan, Foresight | None]:
    return review._span, review._foresight


def _words(position: Position, shift: Shift) -> str:
    # A turn that was never made must not name the card that it would have shown.
    table = position.table
    return str(to_move(table, shift)) if shift in table.stock_moves else caption(position, shift)


def _advice(position: Position, line: Line) -> str:
    """The first move of a line, or the card that its first turns are after, if it has been seen."""
    table = position.table
    turns = len(list(takewhile(table.stock_moves.__contains__, line.shifts)))
    if 0 < turns < len(line.shifts) and not reveals(line.positions[0], line.positions[turns]):
        if (shift := line.shifts[turns]).source == table.waste:
            return f"turn, until you can play {caption(line.positions[turns], shift)}"
    return _words(position, line.shifts[0])


def _could_have_known(position: Position, found: Foresight) -> str:
    if not has_secrets(position):
        return "You could have known, since every card had been seen."
    if found.foreseeable is None:
        return "The search could not tell whether you could have known."
    if found.chances is None:
        return "You could not have known: a hint from the cards that you had seen loses too."
    made, hinted = found.chances
    odds = (
        f"With the unseen cards dealt at random, yours wins {made:.0%} and the other {hinted:.0%}"
    )
    if found.foreseeable:
        return f"You could have known. {odds}."
    if f"{made:.0%}" == f"{hinted:.0%}":
        return "That was bad luck: from the cards that you had seen, the two looked equally good."
    if made > hinted:
        return f"That was bad luck, for yours looked the better. {odds}."
    return f"That was bad luck, or too close to call. {odds}."
