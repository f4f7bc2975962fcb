"""Searching a game of real cards. A search that sees every card says which it still lacks."""

from ..engine.errors import PatienceError
from ..engine.masking import unmasked, unseen_cards
from ..engine.position import Position
from ..engine.untold import asked, blanks, in_play_blanks
from ..words.real_cards import still_needed, tell_first
from .hints import Adviser, Hint


class NeedsCards(PatienceError):
    pass


class RealAdviser(Adviser):
    def hint(self, position: Position, peek: bool) -> Hint:
        if asked(position):
            raise NeedsCards(f"{tell_first(position)}.")
        position = fully_known(position, "Peek") if peek else _with_discards_known(position)
        return super().hint(position, peek)


def lacks(position: Position) -> str | None:
    """What a search would still need to know, if anything."""
    if position.shuffle is not None or position.is_won():
        return None
    will_shuffle = position.table.reshuffles and position.redeals_left
    return still_needed(position) if will_shuffle or in_play_blanks(position) else None


def fully_known(position: Position, searcher: str) -> Position:
    """`position` as a search may take it. `searcher` names who is asking, as in "The solver"."""
    if needed := lacks(position):
        raise NeedsCards(f"{searcher} needs to know {needed}.")
    return _with_discards_known(position)


def all_fully_known(positions: list[Position], searcher: str) -> list[Position]:
    """Those of one game. If it was won, none will be searched."""
    if positions[-1].is_won():
        return positions
    return [fully_known(position, searcher) for position in reversed(positions)][::-1]


def _with_discards_known(position: Position) -> Position:
    """If only cards that have gone out are untold, they are those left, and their order is idle."""
    if position.shuffle is not None or in_play_blanks(position) or not blanks(position):
        return position
    whole = unmasked(position, unseen_cards(position))
    out = (position.table.hole, position.table.discard)
    unseen = tuple(0 if place in out else count for place, count in enumerate(position.unseen))
    return whole._replace(unseen=unseen, shuffle=None if position.table.reshuffles else 0)
