"""A saved game of real cards. docs/notation.md gives the format."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..engine.cards import UNTOLD, Card
from ..engine.effects import Movement, settled
from ..engine.errors import IllegalMove, NotationError, counted
from ..engine.position import Position
from ..engine.real_deal import RealDeal, gathered, is_reshuffle, shuffled_slots
from ..engine.untold import Slot
from .labelled_lines import read_labelled
from .move import Move
from .notation import to_shift
from .real_positions import own_lines, read_told, real_position_from
from .saved_games import Saved, replayed
from .text_lines import LONGEST_TEXT, TextLine, reading


def replay_real(deal: RealDeal, moves: Iterable[Move | str]) -> Iterator[Movement]:
    """The moves from the deal on, with every card that has been told in its place."""
    position = settled(deal.dealt)
    for move in moves:
        entry = _made(deal, position, move)
        yield entry
        position = entry.after


def _made(deal: RealDeal, position: Position, move: Move | str) -> Movement:
    shift = to_shift(position, move)
    if is_reshuffle(position.table, shift):
        laid = deal.shuffles[deal.shuffles_before(position)]
        told = Counter(card for card in laid.values() if card.rank)
        if set(laid) != set(shuffled_slots(position)) or told - gathered(position):
            raise IllegalMove("The cards told after this shuffle are not those that it picks up")
    *_, last = deal.steps(position, shift)
    return Movement(shift, position, last.after)


def read_real_game(text: str) -> Saved:
    rest, own = own_lines(text, "A saved game", LONGEST_TEXT)
    found = read_labelled(rest, "A saved game", LONGEST_TEXT)
    if line := found.settings.get("deal") or next(iter(found.lists.get("deck", ())), None):
        with reading(line):
            raise NotationError("A game of real cards has no deal number or deck.")
    dealt = real_position_from(found.settings, own.pop("passed", None))
    shuffles: list[dict[Slot, Card]] = []

    def replay(moves: Iterable[str]) -> Iterator[Movement]:
        position = settled(dealt)
        for move in moves:
            if is_reshuffle(dealt.table, to_shift(position, move)):
                shuffles.append(_laid(position, own.pop(f"shuffled {len(shuffles) + 1}", None)))
            entry = _made(RealDeal(dealt, tuple(shuffles)), position, move)
            yield entry
            position = entry.after

    made, undone = (found.lists.get(name, []) for name in ("moves", "undone"))
    entries, cursor = replayed(dealt, made, undone, replay)
    for line in own.values():
        with reading(line):
            raise NotationError("The moves have no such shuffle.")
    return Saved(None, dealt, entries, cursor, tuple(shuffles))


def _laid(position: Position, line: TextLine | None) -> dict[Slot, Card]:
    slots = shuffled_slots(position)
    if line is None:
        return dict.fromkeys(slots, UNTOLD)
    with reading(line):
        if len(cards := read_told(line.text)) != len(slots):
            raise NotationError(f"This shuffle deals {counted(len(slots), 'card')}.")
    return dict(zip(slots, cards, strict=True))
