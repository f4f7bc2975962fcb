"""Between moves as people write them and moves as the engine makes them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..engine.cards import Card, find_card, pretty
from ..engine.description import Shift, Table
from ..engine.effects import Movement, played
from ..engine.errors import IllegalMove, listed
from ..engine.legality import first_twin
from ..engine.position import Position
from ..words.refusals import refusal
from .move import Move
from .move_lists import TypedMove, read_move


@lru_cache(maxsize=8192)
def to_move(table: Table, shift: Shift) -> Move:
    source, target, size = shift
    foundation = table.foundation.get(target)
    return Move(table.names[source], foundation.group if foundation else table.names[target], size)


def to_shift(position: Position, move: Move | str) -> Shift:
    """The one legal shift that `move` means here. Raises IllegalMove if there is none."""
    if not isinstance(move, Move):
        readings = _readings(position, written := read_move(move))
    elif move.source in (places := position.table.places) and move.target in places:
        readings = [Shift(places[move.source], places[move.target], move.count)]
    else:
        readings = _readings(position, written := TypedMove(move.source, move.target, move.count))
    if len(readings) == 1:
        if refused := refusal(position, readings[0]):
            raise refused.error()
        return _usual(position, readings[0])

    refusals = [refused for shift in readings if (refused := refusal(position, shift))]
    illegal = {refused.shift for refused in refusals}
    legal = {_usual(position, shift): None for shift in readings if shift not in illegal}
    if not legal:
        raise max(refusals, key=lambda refused: _nearness(position, refused.shift)).error()
    if isinstance(written.source, str):
        # A move with no count is how one card is written, so that reading comes first.
        legal = {shift: None for shift in legal if shift.size == 1} or legal
    if len(legal) > 1:
        choices = listed(to_move(position.table, shift) for shift in legal)
        card = pretty(position.piles[(first := next(iter(legal))).source][-first.size])
        raise IllegalMove(f"{card} can go there in more than one way: choose {choices}")
    return next(iter(legal))


def likely_shift(position: Position, move: Move | str) -> Shift:
    """The shift that `move` most likely means, legal or not."""
    try:
        return to_shift(position, move)
    except IllegalMove:
        readings = _readings(position, read_move(str(move)))
        return max(readings, key=lambda shift: _nearness(position, shift))


def place_named(table: Table, name: str) -> int:
    if name not in table.places:
        raise IllegalMove(_no_such_pile(table, name))
    return table.places[name]


def _readings(position: Position, written: TypedMove) -> list[Shift]:
    starts = _starts(position, written)
    return [
        Shift(source, target, size)
        for source, size in starts
        for target in _targets(position, written.target, source)
    ]


def _starts(position: Position, written: TypedMove) -> list[tuple[int, int]]:
    """The piles that the move may start from, each with a number of cards."""
    table, piles = position.table, position.piles
    source, _, size = written
    if isinstance(source, Card):
        found = sorted(_lying(position, source), key=lambda start: start[1])
        if size and written.target in table.groups:
            # A lift may be named by its exposed card.
            return [(place, size) for place, _ in found]
        starts = [start for start in found if size in (None, start[1])]
        if not starts:
            raise IllegalMove(f"{pretty(source)} does not head a run of {size}")
        return starts
    places = table.groups.get(source) or (place_named(table, source),)
    places = tuple(place for place in places if piles[place]) or places
    if size or places[0] not in table.tableau:
        return [(place, size or 1) for place in places]
    return [(places[0], size) for size in range(1, max(len(piles[places[0]]), 1) + 1)]


def _targets(position: Position, target: str | Card, source: int) -> list[int]:
    table, piles = position.table, position.piles
    if isinstance(target, Card):
        tops = [place for place, depth in _lying(position, target) if depth == 1]
        if not tops:
            raise IllegalMove(f"Nothing can go on {pretty(target)}: it is covered")
        return tops
    if target not in table.groups:
        return [place_named(table, target)]
    places = table.groups[target]
    suit = piles[source][-1].suit if piles[source] and source != table.stock else None
    return [place for place in places if table.foundation[place].suit == suit] or [places[0]]


def _lying(position: Position, card: Card) -> list[tuple[int, int]]:
    """Where `card` lies face up, each as a place and a depth from the top."""
    found = [
        (place, len(pile) - index)
        for place, pile in enumerate(position.piles)
        for index in range(position.face_down(place), len(pile))
        if pile[index] is card
    ]
    if not found:
        raise IllegalMove(f"{pretty(card)} is not face up on the table")
    return found


def _usual(position: Position, shift: Shift) -> Shift:
    if shift.target not in position.table.foundations:
        return shift
    return Shift(shift.source, first_twin(position, shift.target), shift.size)


def _nearness(position: Position, shift: Shift) -> tuple[bool, bool]:
    """Ranks illegal readings, so that the refusal is about the move most likely meant."""
    table, pile = position.table, position.piles[shift.source]
    fits = bool(pile) and shift.target in position.foundations_taking(pile[-1])
    return shift.source not in table.foundations, fits


def _no_such_pile(table: Table, name: str) -> str:
    if name in table.groups:
        return f"{name} is more than one pile: name one of F1 to F{len(table.foundations)}"
    spans = [name for name in "SWR" if name in table.places] + [
        f"{table.names[places[0]]} to {table.names[places[-1]]}"
        for places in (table.tableau, table.cells, table.foundations)
        if places
    ]
    card = find_card(name)
    advice = f". Did you mean the card {card}?" if card else ""
    return f"This game has no pile {name}: it has {listed(spans, 'and')}{advice}"


def replay(position: Position, moves: Iterable[Move | str]) -> Iterator[Movement]:
    for move in moves:
        shift = to_shift(position, move)
        yield Movement(shift, position, position := played(position, shift))


def move_texts(entries: Iterable[Movement]) -> list[str]:
    return [move_text(entry.before.table, entry.shift) for entry in entries]


def line_text(table: Table, shifts: Iterable[Shift]) -> str:
    return " ".join(move_text(table, shift) for shift in shifts)


@lru_cache(maxsize=8192)
def move_text(table: Table, shift: Shift) -> str:
    return str(to_move(table, shift))
