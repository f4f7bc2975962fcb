"""Which moves are legal, and why the others are not."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .cards import PACK, Card, pretty
from .clauses import KINDS, Clause, builds_on, clauses, moving
from .errors import IllegalMove, counted
from .table import REDEAL, STOCK, TURN, WASTE, Position, Shift, Table


class Rulebook:
    """A game's clauses, indexed for speed."""

    def __init__(self, table: Table) -> None:
        rules = table.rules
        in_force = list(clauses(table))
        by_kind = {
            (source, target): [c for c in in_force if source in c.sources and target in c.targets]
            for source in KINDS
            for target in KINDS
        }
        # By source, target, and whether the target is empty.
        self.routes = [
            [
                (by_kind[source, target], by_kind[source, "gap" if target == "tableau" else target])
                for target in table.kinds
            ]
            for source in table.kinds
        ]
        # The same for a candidate, whose cards are known to fit.
        self.routes_of_candidates = [
            [tuple([c for c in each if not c.of_fit] for each in pair) for pair in row]
            for row in self.routes
        ]
        self.supports = {
            card: tuple(under for under in PACK if builds_on(rules, card, under)) for card in PACK
        }
        comeback = table.foundations if rules.take_back else ()
        self.sources = (*table.exposed, *comeback)
        places = range(len(table.kinds))
        self.one_card = [[Shift(source, target) for target in places] for source in places]


rulebook = lru_cache(maxsize=256)(Rulebook)


def broken_clause(position: Position, shift: Shift) -> Clause | None:
    """The first rule that `shift` breaks. Its cards must exist."""
    source, target, _ = shift
    for clause in rulebook(position.table).routes[source][target][not position.piles[target]]:
        if not clause.allows(position, shift):
            return clause
    return None


def legal_shifts(position: Position) -> list[Shift]:
    # `broken_clause`, unrolled to save a call for each candidate in this hottest of loops.
    routes, piles, legal = rulebook(position.table).routes_of_candidates, position.piles, []
    for shift in _candidates(position):
        target = shift[1]
        for clause in routes[shift[0]][target][not piles[target]]:
            if not clause.allows(position, shift):
                break
        else:
            legal.append(shift)
    return legal


def _candidates(position: Position) -> list[Shift]:
    """Every move whose cards fit together: a cheap superset of the legal ones."""
    table, piles = position.table, position.piles
    book, homes = rulebook(table), table.homes(position.base_rank)
    supports, runs = book.supports, table.rules.movable != "card"
    tops: dict[Card, tuple[int, ...]] = {}
    empty = []
    for place in table.tableau:
        if not (pile := piles[place]):
            empty.append(place)
        elif (card := pile[-1]) in tops:
            tops[card] += (place,)
        else:
            tops[card] = (place,)
    for place in table.cells:
        if not piles[place]:
            empty.append(place)

    found: list[Shift] = []
    for source in book.sources:
        if not (pile := piles[source]):
            continue
        card, one_card = pile[-1], book.one_card[source]
        for target, height in homes[card]:
            if len(piles[target]) == height:
                found += _lifts(position, source, target)
        for under in supports[card]:
            if under in tops:
                for target in tops[under]:
                    found.append(one_card[target])
        for target in empty:
            found.append(one_card[target])
        if runs and source in table.tableau:
            for size in range(2, len(pile) + 1):
                if pile[-size] not in supports[pile[1 - size]]:
                    break
                onto = [at for under in supports[pile[-size]] for at in tops.get(under, ())]
                found += [Shift(source, at, size) for at in onto + empty if at != source]
    if piles[STOCK]:
        found.append(TURN)
    elif piles[WASTE]:
        found.append(REDEAL)
    return found


def _lifts(position: Position, source: int, target: int) -> Iterator[Shift]:
    """The top card to a foundation that takes it, and any more that might go with it."""
    table, pile = position.table, position.piles[source]
    if first_twin(position, target) == target:
        for size in range(1, len(pile) + 1 if table.rules.lifts and source in table.tableau else 2):
            if pile[-size].suit != pile[-1].suit:
                break
            yield Shift(source, target, size)


def first_twin(position: Position, place: int) -> int:
    """Foundations that are alike are one choice: the first of them takes the card."""
    foundation, piles = position.table.foundation, position.piles
    first = earlier = place
    while foundation.get(earlier := earlier - 1) == foundation[place]:
        if len(piles[earlier]) == len(piles[place]):
            first = earlier
    return first


class Refusal(NamedTuple):
    """Why a move is illegal. The text names only cards that lie face up."""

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
    if (source, target) in ((STOCK, WASTE), (WASTE, STOCK)):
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
        if target in table.foundations and not position.foundations_taking(piles[source][-1]):
            where = "to a foundation"  # of either kind
        reason = f"{clause.sentence}{clause.detail(position, shift)}"
        return Refusal(f"{_subject(position, shift)} can't go {where}: {reason}", shift, clause)
    return None


def _stock_refusal(position: Position, shift: Shift) -> Refusal | None:
    waste = position.table.spoken(WASTE)
    if shift.size > 1:
        text = "A turn or a redeal takes no count: the rules say how many cards move"
        return Refusal(text, shift)
    clause = broken_clause(position, shift)
    if shift == REDEAL and (clause or not position.piles[WASTE]):
        reason = clause.sentence if clause else f"{waste} is empty"
        return Refusal(f"You can't redeal: {reason}", shift, clause)
    if clause:
        advice = f", so redeal {waste}" if _stock_refusal(position, REDEAL) is None else ""
        return Refusal(f"There is no card to turn: the stock is empty{advice}", shift, clause)
    return None


def _subject(position: Position, shift: Shift) -> str:
    if shift.size + position.face_down(shift.source) > len(position.piles[shift.source]):
        return "A face-down card" if shift.size == 1 else "Face-down cards"
    return run_words(moving(position, shift))


def run_words(cards: tuple[Card, ...]) -> str:
    if len(cards) > 4:
        return f"{pretty(cards[0])} and the {len(cards) - 1} cards on it"
    return " ".join(map(pretty, cards))


def destination(position: Position, target: int) -> str:
    """Where a card would land, such as "on 9♣" or "into a gap"."""
    table, pile = position.table, position.piles[target]
    kind = table.kinds[target]
    if kind == "tableau":
        return f"on {pretty(pile[-1])}" if pile else f"into a {table.words.gap}"
    if kind == "foundation":
        return f"to {table.spoken_kind(target)}"
    return f"{'into' if kind == 'cell' else 'on'} {table.spoken(target)}"
