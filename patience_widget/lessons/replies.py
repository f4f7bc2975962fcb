"""What the tutor says to a move that is not the one wanted."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..engine.cards import Pile, pretty
from ..engine.description import Shift, Table
from ..engine.errors import BadValue, IllegalMove
from ..engine.lines import Line
from ..engine.position import Position
from ..formats.move_lists import STOCK_MOVES, read_move
from ..formats.notation import likely_shift, place_named
from ..words.narration import destination, run_words
from ..words.refusals import citation, refusal
from .goals import Goal

Cards = tuple[Pile, Pile]


class Reply(NamedTuple):
    """A teacher's answer. It would often be untrue of other cards that came to the same piles."""

    move: str
    text: str
    cards: Cards | None  # None if the move cannot be tried on the way to the goal


def read_replies(wrong: Mapping[str, str], goal: Goal, line: Line) -> list[Reply]:
    """Each answer is for the cards that its move first concerns along `line`, the solution."""
    replies = []
    for move, text in wrong.items():
        _check_piles(line.end.table, move)
        chances, out_of_view = [], False
        for length, position in enumerate(line.positions[:-1]):
            try:
                shift = likely_shift(position, move)
            except IllegalMove:
                out_of_view = True
                continue
            if shift not in (goal.expected(tuple(line.shifts[:length])) or [line.shifts[length]]):
                chances.append((position, shift))
            elif not length and goal.expected(()) is None:
                raise BadValue(f"{move} begins the solution. Give a solution that does without it.")
        if not chances and not out_of_view:
            raise BadValue(f"{move} is the goal, so it cannot be a wrong move.")
        chances.sort(key=lambda chance: (refusal(*chance) is not None, not _cards(*chance)[0]))
        replies.append(Reply(move, text, _cards(*chances[0]) if chances else None))
    return replies


def first_replies(wrong: Mapping[str, str], start: Position) -> list[Reply]:
    """With no solution to go by, a move that is legal at the start is meant of the cards there."""
    replies = []
    for move, text in wrong.items():
        cards = None
        with suppress(IllegalMove):
            shift = likely_shift(start, move)
            cards = None if refusal(start, shift) else _cards(start, shift)
        replies.append(Reply(move, text, cards))
    return replies


def teachers_reply(replies: list[Reply], position: Position, shift: Shift) -> str | None:
    return next((text for meant, text in _meant(replies, position) if meant == shift), None)


def explained(replies: list[Reply], position: Position, error: IllegalMove) -> str:
    """The engine's refusal of an illegal move, and anything that the teacher adds to it."""
    refused, cited = str(error), citation(error)
    if cited and (text := teachers_reply(replies, position, cited.shift)):
        return f"{refused}. {text}"
    return refused if refused.endswith((".", "?")) else f"{refused}."


def nudge(position: Position, made: Shift, expected: list[Shift], misses: int) -> str:
    """Says how a legal move differs from the wanted one, and after a miss where to look.

    With nothing `expected`, as where hints are off, it gives nothing away.
    """
    wanted = max(
        expected,
        key=lambda each: (each.source == made.source, each.target == made.target),
        default=None,
    )
    table, advice = position.table, "this step asks for another move"
    if wanted in table.stock_moves:
        advice = "this step goes on with the stock: click it"
    elif wanted and misses:
        advice += f". Look at {table.spoken(wanted.source)}"
    if made in table.stock_moves:
        return f"You may {'turn' if made == table.turn else 'redeal'} now, but {advice}."
    cards = run_words(position.moving(made))
    if wanted and made.source == wanted.source and made.size != wanted.size:
        lead = pretty(position.moving(wanted)[0])
        how = f"move {lead} by itself" if wanted.size == 1 else f"take hold of {lead}"
        amount = "fewer" if wanted.size < made.size else "more"
        return f"That is allowed, but this step moves {amount} cards: {how}."
    where = destination(position, made.target)
    if wanted and made.source == wanted.source:
        return f"That is the right card. {cards} may go {where}, but this step wants it elsewhere."
    return f"{cards} may go {where}, but {advice}."


def _check_piles(table: Table, move: str) -> None:
    """A card may come into view on some other line, but a pile is there or it is not."""
    source, target, *_ = read_move(move)
    is_of_stock = table.stock is not None and (source, target) in STOCK_MOVES.values()
    for end in () if is_of_stock else (source, target):
        if isinstance(end, str) and end not in table.groups:
            place_named(table, end)


def _cards(position: Position, shift: Shift) -> Cards:
    """The cards that a move carries and the one that it covers; for the stock, the waste's top."""
    if shift in position.table.stock_moves:
        return (), position.waste[-1:]
    return position.touched(shift)


def _meant(replies: list[Reply], position: Position) -> Iterator[tuple[Shift, str]]:
    for move, text, cards in replies:
        with suppress(IllegalMove):  # it names a card that is not in play just now
            if cards in (None, _cards(position, shift := likely_shift(position, move))):
                yield shift, text
