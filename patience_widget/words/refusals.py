"""Why a move is illegal, in words that name only cards which lie face up."""

from typing import NamedTuple

from ..engine.clauses.clause import Clause
from ..engine.description import Shift
from ..engine.errors import IllegalMove, counted
from ..engine.legality import broken_clause, stock_move
from ..engine.position import Position
from .narration import destination, run_words


class Refusal(NamedTuple):
    text: str
    shift: Shift
    clause: Clause | None = None  # None if the move makes no sense, as from an empty pile

    def error(self) -> IllegalMove:
        error = IllegalMove(self.text)
        # Without its clause's functions, so that the error can be pickled.
        vars(error)["_citation"] = Citation(self.shift, self.clause and self.clause.sentence)
        return error


class Citation(NamedTuple):
    """A refused move, and the key of the rule that it broke."""

    shift: Shift
    rule: str | None


def citation(error: BaseException | None) -> Citation | None:
    """That of a refusal's error, or of an error that was raised in its place."""
    while isinstance(error, IllegalMove) and "_citation" not in vars(error):
        error = error.__cause__ or error.__context__
    return getattr(error, "_citation", None)


def refusal(position: Position, shift: Shift) -> Refusal | None:
    table, piles = position.table, position.piles
    source, target, size = shift
    if (source, target, 1) in table.stock_moves:
        return _stock_refusal(position, shift)
    if not piles[source]:
        return Refusal(f"There is no card to move: {table.spoken(source)} is empty", shift)
    if size > len(piles[source]):
        held = counted(len(piles[source]), "card")
        return Refusal(f"{size} cards can't move: {table.spoken(source)} has only {held}", shift)
    if source == target:
        cards = _subject(position, shift)
        return Refusal(f"{cards} can't move to {table.spoken(source)}: it is the same pile", shift)
    if clause := broken_clause(position, shift):
        where = destination(position, target)
        if (
            table.by_suit
            and target in table.foundations
            and not position.foundations_taking(piles[source][-1])
        ):
            where = "to a foundation"  # of either kind
        reason = f"{clause.sentence}{clause.detail(position, shift)}"
        return Refusal(f"{_subject(position, shift)} can't go {where}: {reason}", shift, clause)
    return None


def _stock_refusal(position: Position, shift: Shift) -> Refusal | None:
    redeal, waste = position.table.redeal, f"the {position.table.words.waste}"
    if shift.size > 1:
        text = "A turn or a redeal takes no count: the rules say how many cards move"
        return Refusal(text, shift)
    clause = broken_clause(position, shift)
    if shift == redeal and (clause or not (position.waste or position.table.gathers)):
        reason = clause.sentence if clause else f"{waste} is empty"
        if position.table.gathers and position.redeals_left == 0:
            reason += ", and none is left"
        return Refusal(f"You can't redeal: {reason}", shift, clause)
    if clause and position.stock:
        action = "deal a row" if position.table.waste is None else "turn the stock"
        return Refusal(f"You can't {action} yet: {clause.sentence}", shift, clause)
    if clause:
        advice = f", so redeal {waste}" if stock_move(position) else ""
        return Refusal(f"There is no card to turn: the stock is empty{advice}", shift, clause)
    return None


def _subject(position: Position, shift: Shift) -> str:
    if shift.size + position.face_down(shift.source) > len(position.piles[shift.source]):
        return "A face-down card" if shift.size == 1 else "Face-down cards"
    return run_words(position.moving(shift))
