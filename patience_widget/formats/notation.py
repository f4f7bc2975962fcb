"""Between moves as people write them and moves as the engine makes them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ..engine.cards import Card, find_card, pretty
from ..engine.description import Shift, Table
from ..engine.effects import Movement, played
from ..engine.errors import IllegalMove, listed
from ..engine.legality import first_twin
from ..engine.pile_spec import KINDS
from ..engine.position import Position
from ..engine.untold import asked
from ..words.narration import top_card
from ..words.real_cards import tell_first
from ..words.refusals import refusal
from .move import Move
from .move_lists import STOCK_MOVES, TypedMove, read_move


@lru_cache(maxsize=8192)
def to_move(table: Table, shift: Shift) -> Move:
    source, target, size = shift
    if shift in table.stock_moves:
        return Move(*STOCK_MOVES["turn" if shift == table.turn else "redeal"])
    pair = table.is_pair(shift) and size == 1
    return Move(table.names[source], table.target_names[target], size, pair)


def to_shift(position: Position, move: Move | str) -> Shift:
    """The one legal shift that `move` means here. Raises IllegalMove if there is none."""
    if position.shuffle is None and asked(position):
        raise IllegalMove(tell_first(position))
    if not isinstance(move, Move):
        readings = _readings(position, written := read_move(move))
    elif shift := _plain_shift(position.table, move.source, move.target, move.count, move.pair):
        readings = [shift]
    else:
        written = TypedMove(move.source, move.target, move.count, move.pair)
        readings = _readings(position, written)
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
        if (
            len({position.moving(shift)[0] for shift in legal}) > 1
            and first.source in position.table.reserves
        ):
            raise IllegalMove(f"More than one card can go there: choose {choices}")
        raise IllegalMove(f"{card} can go there in more than one way: choose {choices}")
    return next(iter(legal))


@lru_cache(maxsize=8192)
def _plain_shift(table: Table, source: str, target: str, count: int, pair: bool) -> Shift | None:
    """The meaning of a move that names two piles, if it is the same in every position."""
    if pair or source == target or not {source, target} <= table.places.keys():
        return None
    if (source, target) in STOCK_MOVES.values():
        return _stock_reading(table, TypedMove(source, target, count))
    return Shift(table.places[source], table.places[target], count)


def likely_shift(position: Position, move: Move | str) -> Shift:
    """The shift that `move` most likely means, legal or not."""
    try:
        return to_shift(position, move)
    except IllegalMove:
        readings = _readings(position, read_move(str(move)))
        return max(readings, key=lambda shift: _nearness(position, shift))


def place_named(table: Table, name: str) -> int:
    if name == "R1" and "R" in table.places:
        return table.places["R"]
    if name == "F" and len(table.foundations) == 1:
        return table.foundations[0]
    if name not in table.places:
        raise IllegalMove(_no_such_pile(table, name))
    return table.places[name]


def _readings(position: Position, written: TypedMove) -> list[Shift]:
    table = position.table
    if written.pair and table.removes != "pairs":
        raise IllegalMove("Cards are not paired in this game: write a move as in T1-T2")
    if not written.pair and written[:2] in STOCK_MOVES.values():
        return [_stock_reading(table, written)]
    readings = [
        Shift(source, target, size)
        for source, size in _starts(position, written)
        for target in _targets(position, written.target, source)
    ]
    if all(shift.source != shift.target for shift in table.stock_moves):
        return readings
    # That is how the engine writes some turns and redeals, but nobody else does.
    own = [shift[:2] for shift in table.stock_moves]
    others = [shift for shift in readings if shift[:2] not in own]
    if not others:
        place = table.spoken(readings[0].source)
        raise IllegalMove(f"No card can move to {place}: it is the same pile")
    return others


def _stock_reading(table: Table, written: TypedMove) -> Shift:
    is_turn = written[:2] == STOCK_MOVES["turn"]
    if shift := table.turn if is_turn else table.redeal:
        return shift._replace(size=written.size or 1)
    if is_turn:
        raise IllegalMove("There is no card to turn: this game has no stock")
    raise IllegalMove("You can't redeal: this game allows no redeal")


def _starts(position: Position, written: TypedMove) -> list[tuple[int, int]]:
    """The piles that the move may start from, each with a number of cards."""
    table, piles = position.table, position.piles
    source, _, size, _ = written
    if isinstance(source, Card):
        found = sorted(_lying(position, source), key=lambda start: start[1])
        if size and written.target in table.groups:
            # A lift may be named by its exposed card.
            return [(place, size) for place, _ in found]
        starts = [start for start in found if size in (None, start[1])]
        if not starts and written.pair:
            raise IllegalMove(f"{pretty(source)} can't be paired: it is covered")
        if not starts:
            raise IllegalMove(f"{pretty(source)} does not head a run of {size}")
        return starts
    several = tuple(table.reserves) if source == "R" else table.groups.get(source)
    places = several or (place_named(table, source),)
    places = tuple(place for place in places if piles[place]) or places
    if size or places[0] not in table.tableau:
        return [(place, size or 1) for place in places]
    return [(places[0], size) for size in range(1, max(len(piles[places[0]]), 1) + 1)]


def _targets(position: Position, target: str | Card, source: int) -> list[int]:
    table = position.table
    if isinstance(target, Card):
        tops = [place for place, depth in _lying(position, target) if depth == 1]
        if not tops:
            raise IllegalMove(f"Nothing can go on {pretty(target)}: it is covered")
        if table.mechanic == "grid":  # as in "6S after 5S"
            beside = (at + 1 for at in tops if (at + 1 - table.tableau.start) % table.ranks)
            return [gap for gap in beside if not position.piles[gap]] or tops
        return tops
    if target not in table.groups:
        return [place_named(table, target)]
    places = table.groups[target]
    suit = top.suit if source != table.stock and (top := top_card(position, source)) else None
    if not table.by_suit:
        return list(places)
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
    if position.table.is_pair(shift):
        return Shift(*sorted(shift[:2]))
    if shift.target not in position.table.foundation:
        return shift
    return Shift(shift.source, first_twin(position, shift.target), shift.size)


def _nearness(position: Position, shift: Shift) -> tuple[bool, bool]:
    """Ranks illegal readings, so that the refusal is about the move most likely meant."""
    top = top_card(position, shift.source)
    fits = top is not None and shift.target in position.foundations_taking(top)
    return shift.source not in position.table.foundations, fits


def _no_such_pile(table: Table, name: str) -> str:
    def span(places: Sequence[int]) -> str:
        return " to ".join(dict.fromkeys((table.names[places[0]], table.names[places[-1]])))

    if several := table.foundations if name in table.groups else name == "R" and table.reserves:
        return f"{name} is more than one pile: name one of {span(several)}"
    spans = [span(places) for kind in KINDS[table.gathers :] if (places := table.of(kind))]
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
