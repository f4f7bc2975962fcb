"""Completing a position that was typed with only the cards that matter."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice, pairwise

from ..engine.cards import ACE, PACK, Card, Pile
from ..engine.dealing import shuffled
from ..engine.description import Table
from ..engine.errors import NotationError, counted
from ..engine.pile_spec import IN_PLAY
from ..engine.position import Position

ANY_CARD, MORE_CARDS = "?", "..."
Sketch = tuple[Card | str, ...]


def filled(table: Table, base_rank: int, typed: Mapping[int, Sketch]) -> list[Pile]:
    """Every pile in full. A pile that is not in `typed` is dealt as usual.

    The same text must always give the same cards, since teachers keep their lessons.
    """
    typed = _with_starters(table, typed)
    sketches = {at: _sketch(table, typed, at) for at in table.everywhere}
    named = Counter(card for pile in typed.values() for card in pile if isinstance(card, Card))
    spare = []
    for card in shuffled(table, 1):
        named[card] -= 1
        spare += [card] if named[card] < 0 and card in table.cards else []
    extra = _shares(table, sketches, len(spare))
    slots: dict[int, list[Card | None]] = {
        place: [
            slot
            for item in sketch
            for slot in [item if isinstance(item, Card) else None]
            * (extra[place] if item == MORE_CARDS else 1)
        ]
        for place, sketch in sketches.items()
    }
    if table.removes == "outranked":  # whose aces are never discarded
        spare.sort(key=lambda card: card.rank != ACE)
        slots[table.foundations[0]] = [card or spare.pop() for card in slots[table.foundations[0]]]
    _choose_quiet_cards(table, base_rank, slots, spare)
    return [tuple(card or spare.pop() for card in pile) for pile in slots.values()]


def _with_starters(table: Table, typed: Mapping[int, Sketch]) -> Mapping[int, Sketch]:
    """Foundations that take any suit get their dealt cards, unless those are typed elsewhere."""
    sketches = dict(typed)
    for place, rank, suit in () if table.by_suit else table.starters:
        named = Counter(card for pile in sketches.values() for card in pile)
        free = (
            c for c in table.cards if c.rank == rank and suit in c.suit and named[c] < table.copies
        )
        sketches.setdefault(place, tuple(islice(free, 1)))
    return sketches


def _sketch(table: Table, typed: Mapping[int, Sketch], place: int) -> Sketch:
    sketch, spec = typed.get(place), table.specs[place]
    if place in (table.hole, table.discard):  # cards that have no other place have gone out
        return sketch if sketch and MORE_CARDS in sketch else (MORE_CARDS, *(sketch or ()))
    if sketch is not None:
        return sketch
    # A row that closes up ends with the last card typed.
    is_past_end = table.mechanic == "accordion" and place > max(
        typed.keys() & table.tableau, default=place
    )
    is_dealt = spec.kind in ("waste", "tableau") or spec.dealt
    return (MORE_CARDS,) if is_dealt and not is_past_end else ()


def with_runs_shown(position: Position, typed: Mapping[int, Sketch]) -> Position:
    """`position` with the run that was typed at the top of each tableau pile face up."""
    table, unseen = position.table, list(position.unseen)
    for place in typed.keys() & table.tableau:
        for shown, (card, under) in enumerate(pairwise(reversed(typed[place])), start=2):
            if isinstance(card, str) or isinstance(under, str):
                break
            if not table.builds_on(card, under):
                break
            unseen[place] = min(unseen[place], len(position.piles[place]) - shown)
    return position._replace(unseen=tuple(unseen))


def _shares(table: Table, sketches: Mapping[int, Sketch], spare: int) -> Counter[int]:
    """How many cards each "..." stands for: as many as the deal gives, and then the rest."""
    spare -= sum(sketch.count(ANY_CARD) for sketch in sketches.values())
    if spare < 0:
        raise NotationError(f"The position has {counted(-spare, 'card')} too many.")
    sizes = {place: table.specs[place].dealt for place in table.of(*IN_PLAY[1:])}
    takers = [place for place, sketch in sketches.items() if MORE_CARDS in sketch]
    shares = Counter[int]()
    for place in sorted(takers, key=lambda place: place in table.reserves):
        shares[place] = min(max(sizes.get(place, 0) - len(sketches[place]) + 1, 0), spare)
        spare -= shares[place]
    stocks = [place for place in takers if place in table.backlog_places]
    out = [place for place in takers if place in (table.hole, table.discard)]
    roomy = [
        place
        for extra in range(spare)
        for place in stocks[:1] or out or takers
        if len(sketches[place]) + shares[place] + extra
        <= (table.specs[place].capacity or 2 * table.size)
    ]
    if spare > len(roomy):
        raise NotationError(
            f"There is nowhere to put the other {counted(spare, 'card')}. "
            "Write ... in the pile that should hold them."
        )
    shares.update(roomy[:spare])
    return shares


def _choose_quiet_cards(
    table: Table, base_rank: int, slots: dict[int, list[Card | None]], spare: list[Card]
) -> None:
    """Fill the slots nearest the top with cards that neither go up by themselves nor distract."""
    homes = table.homes(base_rank)
    starters = {table.sequence(place, base_rank)[0].rank for place in table.foundation}
    playable = {card for card in PACK for at, height in homes[card] if len(slots[at]) == height}

    def touching(card: Card, others: Iterable[Card]) -> int:
        return sum(table.builds_on(card, one) or table.builds_on(one, card) for one in others)

    in_play = [card for at in (*table.exposed, *table.of("stock")) for card in slots[at] if card]
    for depth in (1, 2, 3):
        for place in table.exposed:
            pile = slots[place]
            if len(pile) >= depth and pile[-depth] is None:
                card = min(
                    spare, key=lambda c: (c.rank in starters, c in playable, touching(c, in_play))
                )
                spare.remove(card)
                pile[-depth] = card
                in_play += [card] * (depth == 1)
