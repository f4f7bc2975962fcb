"""What the player can ask a board to do to its game."""

from __future__ import annotations

from ..engine.cards import Card, pretty
from ..engine.clauses import moving
from ..engine.errors import IllegalMove, PatienceError, whole_number
from ..engine.history import Entry
from ..engine.legality import broken_clause, legal_shifts
from ..engine.move import Move, read_pile
from ..engine.notation import place_named, to_move
from ..engine.table import STOCK, WASTE, Position, Shift
from ..game import Game, timeline_of
from ..solver.assist import finishing_shifts, obvious_shifts, safe_shifts
from .requests import Request
from .wire import TaggedCards


class Actions:
    """One player's hands on one game."""

    def __init__(self, game: Game, cards: TaggedCards) -> None:
        self._game, self._timeline, self._cards = game, timeline_of(game), cards
        self._held_back: set[Card] = set()
        self._restarted_from: list[Entry] = []

    def move(self, request: Request) -> None:
        """Move cards to a target or, with none, to the obvious place."""
        position = self._timeline.position
        source, target = read_pile(request.get("source", str)), request.optional("target", str)
        place, size = place_named(position.table, source), request.optional("count", int)
        if size is not None:
            whole_number("count", size, 1, 999)
        tag = request.optional("card", int)
        if tag is not None and self._cards.tags[place][-(size or 1) :][:1] != [tag]:
            raise IllegalMove("That card has already moved")
        if target is None:
            self._play([_obvious(position, place, size or 1)])
        else:
            self._play([Move(source, target, size) if size else f"{source}-{read_pile(target)}"])

    def stock(self) -> None:
        piles = self._timeline.position.piles
        self._play(["turn" if piles[STOCK] or not piles[WASTE] else "redeal"])

    def finish(self) -> None:
        position = self._timeline.position
        line = finishing_shifts(position)
        if line is None:
            raise PatienceError(
                "The game can't finish itself yet: there are still choices to make."
            )
        self._play([to_move(position.table, shift) for shift in line])

    def go_to(self, move: int) -> None:
        self._timeline.go_to(whole_number("The move number", move, 0, len(self._timeline.entries)))

    def restart(self) -> None:
        self._held_back.clear()
        self._game.restart()
        self._restarted_from = self._timeline.entries[:1]

    def play_safe_cards(self) -> None:
        self._hold_back_undone_cards()
        position = self._timeline.position
        self._game.play(to_move(position.table, s) for s in safe_shifts(position, self._held_back))

    def _play(self, moves: list[Move | str]) -> None:
        self._hold_back_undone_cards()
        self._game.play(moves)
        self._restarted_from = []
        self._held_back -= _put_up(self._timeline.entries[-1]) if moves else set()

    def _hold_back_undone_cards(self) -> None:
        """A card that the player took back stays down until they put it up themselves."""
        timeline = self._timeline
        # A restart takes nothing back: it begins afresh.
        if timeline.cursor or timeline.entries[:1] != self._restarted_from:
            self._held_back.update(*map(_put_up, timeline.entries[timeline.cursor :]))


def _put_up(entry: Entry) -> set[Card]:
    shift, before, _ = entry
    return set(moving(before, shift)) if shift.target in before.table.foundations else set()


def _obvious(position: Position, place: int, size: int) -> Move:
    table, pile = position.table, position.piles[place]
    if shift := obvious_shifts(position, legal_shifts(position)).get((place, size)):
        return to_move(table, shift)
    if size > len(pile) - position.face_down(place):
        raise IllegalMove("There is no face-up card there to move")
    clause = broken_clause(position, Shift(place, table.foundations[0], size))
    if clause and place not in table.tableau and clause.sources == (table.kinds[place],):
        raise IllegalMove(f"{pretty(pile[-size])} can't move: {clause.sentence}")
    raise IllegalMove(f"{pretty(pile[-size])} has nowhere useful to go")
