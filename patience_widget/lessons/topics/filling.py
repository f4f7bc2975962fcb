"""Makes a whole position of a sketch, with the other cards laid out so as not to distract."""

from __future__ import annotations

from contextlib import suppress

from ...engine.cards import ACE, Card, Pile
from ...engine.dealing import as_dealt
from ...engine.position import Position
from .sketch import Sketch, Unfit, is_tidy


def filled(sketch: Sketch) -> Position:
    table = sketch.table
    for place in table.foundation if table.bases_go_up else ():
        with suppress(Unfit):
            if place not in sketch.tops:
                sketch.found(place, 1)
    if is_tidy(table) and not table.tableau_spec.face_down:
        _add_parents(sketch)
    counts = {place: _usual_count(sketch, place) for place in table.everywhere}
    _balance(sketch, counts)
    rest = list(sketch.free.elements())
    sketch.dice.shuffle(rest)
    piles = [sketch.tops.get(place, ()) for place in table.everywhere]
    if table.removes == "outranked":  # no ace may be discarded
        rest.sort(key=lambda card: card.rank == ACE)
        piles[-1] = (*rest[: counts[len(piles) - 1]], *piles[-1])
        del rest[: counts.pop(len(piles) - 1)]
    _add_quiet_tops(sketch, piles, counts, rest)
    position = _with_the_rest(sketch, piles, counts, rest)
    if table.removes == "outranked" and any(card.rank == ACE for card in position.piles[-1]):
        raise Unfit
    return position


def _add_parents(sketch: Sketch) -> None:
    """A card lies on one that it could have been built on."""
    for place in sketch.table.tableau:
        if (cards := sketch.tops.get(place)) and place not in sketch.beneath:
            count = _usual_count(sketch, place)
            sketch.beneath[place] = 0
            with suppress(Unfit):
                if count:
                    sketch.tops[place] = (sketch.parent(cards[0]), *cards)


def _usual_count(sketch: Sketch, place: int) -> int:
    """How many cards to add to a pile: about as many as the deal gives it."""
    spec, named = sketch.table.specs[place], len(sketch.tops.get(place, ()))
    if place in sketch.beneath:
        return sketch.beneath[place]
    if place == sketch.table.hole:
        return 0 if named else len(sketch.dealt.piles[place])
    if spec.kind == "waste":
        return int(bool(spec.refill) and not named)
    # A pile that fills itself is not left empty, even if the deal gives it nothing.
    count = max(max(spec.dealt, bool(spec.refill)) - named, 0)
    if spec.kind != "tableau" or not named:
        return count
    room = (spec.capacity or sketch.table.size) - named
    if room < 0:
        raise Unfit
    return max(min(count, room - 1), min(room, 1))


def _balance(sketch: Sketch, counts: dict[int, int]) -> None:
    """Change the counts, and build up foundations, until every card has a place."""
    table = sketch.table

    def loose(*places: int) -> list[int]:
        return [place for place in places if place not in sketch.beneath]

    def surplus() -> int:
        return sketch.free.total() - sum(counts.values())

    stocks, piles = loose(*table.of("stock") * bool(table.turn)), loose(*table.tableau)
    # A stock that is dealt in rows keeps its size, so that the rows come out even.
    turned = stocks * (table.waste is not None)
    givers = (turned, 1), (piles, 1), (loose(*table.reserves), 1), (stocks + piles, 0)
    for places, fewest in givers:
        while surplus() < 0 and (full := [at for at in places if counts[at] > fewest]):
            counts[max(full, key=counts.__getitem__)] -= 1
    growing = [at for at in table.foundation if at not in sketch.tops or len(sketch.tops[at]) == 1]
    growing = [at for at in growing if not _is_in_use(sketch, at) and not table.removes]
    while surplus() > 0 and growing and sketch.base_rank:
        place = min(growing, key=lambda at: len(sketch.tops.get(at, ())))
        try:
            sketch.found(place, len(sketch.tops.get(place, ())) + 1)
        except Unfit:
            growing.remove(place)
    heaps = (loose(at) for at in (table.waste, table.hole, table.discard) if at is not None)
    for places in (*heaps, turned, piles, loose(*table.reserves)):
        while surplus() > 0 and (roomy := [at for at in places if _has_room(sketch, counts, at)]):
            counts[min(roomy, key=counts.__getitem__)] += 1
    if surplus():
        raise Unfit


def _is_in_use(sketch: Sketch, place: int) -> bool:
    """Whether a foundation is waiting for one of the named cards."""
    homes, height = sketch.table.homes(sketch.base_rank), len(sketch.tops.get(place, ()))
    return any((place, height) in homes[card] for card in sketch.named)


def _has_room(sketch: Sketch, counts: dict[int, int], place: int) -> bool:
    most, named = sketch.table.specs[place].capacity, len(sketch.tops.get(place, ()))
    return most is None or counts[place] + named + bool(named) < most


def _add_quiet_tops(
    sketch: Sketch, piles: list[Pile], counts: dict[int, int], rest: list[Card]
) -> None:
    """Top each other pile with a card that offers no move, if there is one."""
    table, homes = sketch.table, sketch.table.homes(sketch.base_rank)
    showing = list(sketch.named)

    def clashes(card: Card, other: Card) -> bool:
        if table.removes == "pairs":
            return card.rank + other.rank == table.ranks or card.rank == table.ranks
        if table.removes == "outranked":
            return card.suit == other.suit
        if table.hole is not None:
            return abs(card.rank - other.rank) in (0, 1, table.ranks - 1)
        return card is other or table.builds_on(card, other) or table.builds_on(other, card)

    def goes_up(card: Card) -> bool:
        return not table.removes and any(len(piles[at]) == height for at, height in homes[card])

    for place in (*table.out_places, *reversed(table.exposed)):
        if counts.get(place) and not piles[place] and place != table.discard:
            calm = [card for card in rest if not goes_up(card) and card not in sketch.named]
            apart = [card for card in calm if not any(clashes(card, n) for n in sketch.named)]
            quiet = (card for card in apart if not any(clashes(card, n) for n in showing))
            card = next(quiet, (apart or calm or rest)[0])
            rest.remove(card)
            showing.append(card)
            piles[place], counts[place] = (card,), counts[place] - 1


def _with_the_rest(
    sketch: Sketch, piles: list[Pile], counts: dict[int, int], rest: list[Card]
) -> Position:
    """Twins of the named cards go where they cannot be seen."""
    table = sketch.table
    slots = [(place, height) for place, count in counts.items() for height in range(count)]
    slots.sort(key=lambda slot: (not table.specs[slot[0]].face_down, slot[1]))
    rest.sort(key=lambda card: card not in sketch.named)
    for (place, _), card in reversed(list(zip(slots, rest, strict=True))):
        piles[place] = (card, *piles[place])
    position = as_dealt(table, piles, sketch.base_rank, sketch.redeals_left)
    unseen = list(position.unseen)
    for place, cards in sketch.tops.items():
        if place != table.stock and cards and not position.is_covered(place):
            covered = len(piles[place]) - len(cards) + sketch.hidden[place]
            usual = position.most_unseen(place) if sketch.hidden[place] else unseen[place]
            unseen[place] = min(usual, covered)
    return position._replace(unseen=tuple(unseen))
