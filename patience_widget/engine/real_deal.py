"""A deal of real cards: all that the player has told of it, card by card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .cards import ACE, PACK, UNTOLD, Card, Pile, card_of
from .dealing import as_dealt
from .description import Shift, Table
from .effects import Movement, movements, shifted
from .position import Position
from .untold import Slot, as_real, blanks, replaced, with_cards

GAP = PACK[0]  # any ace makes a gap in a grid, and this one stands for them all


class Origin(NamedTuple):
    """Where a card was dealt. It names the card for good, whether or not it has been told."""

    shuffle: int  # 0 for the deal, and then 1 for the first redeal that shuffles
    place: int
    height: int


class RealDeal(NamedTuple):
    """With the moves, it gives every position of a game."""

    dealt: Position
    shuffles: tuple[dict[Slot, Card], ...] = ()  # where each redeal that shuffles laid its cards

    def shuffles_before(self, position: Position) -> int:
        used = (self.dealt.redeals_left or 0) - (position.redeals_left or 0)
        return used * position.table.reshuffles

    def steps(self, position: Position, shift: Shift | None) -> Iterator[Movement]:
        """As `movements`, with the cards that a shuffle is known to have dealt."""
        if shift and is_reshuffle(position.table, shift):
            told = self.shuffles[self.shuffles_before(position) :][:1]
            after = with_cards(shifted(position, shift), told[0] if told else {})
            yield Movement(shift, position, after)
            position, shift = after, None
        yield from movements(position, shift)

    def cards(self, shuffle: int) -> dict[Origin, Card]:
        """Those of the deal, or of one shuffle."""
        if shuffle:
            return {Origin(shuffle, *at): card for at, card in self.shuffles[shuffle - 1].items()}
        table, piles = self.dealt.table, self.dealt.piles
        return {
            Origin(0, place, height): card
            for place, pile in enumerate(piles)
            for height, card in enumerate(pile or (GAP,) * _is_in_grid(table, place))
        }

    def told(self, origin: Origin, card: Card) -> RealDeal:
        shuffle, place, height = origin
        if shuffle:
            shuffles = list(self.shuffles)
            shuffles[shuffle - 1] = shuffles[shuffle - 1] | {(place, height): card}
            return self._replace(shuffles=tuple(shuffles))
        dealt, table = self.dealt, self.dealt.table
        piles = list(replaced(dealt.piles, {(place, height): card}))
        if _is_in_grid(table, place) and card is GAP:
            piles[place] = ()
        if is_base_card(dealt, place):  # its suit says which foundation it starts
            dealt, piles[place] = dealt._replace(base_rank=card.rank), ()
            homes = table.homes(card.rank)[card]
            piles[homes[0][0] if homes else table.foundations[0]] = (card,)
        return self._replace(dealt=as_real(dealt._replace(piles=tuple(piles))))

    def pack(self, origin: Origin, entries: Iterable[Movement]) -> Counter[Card]:
        """The cards that were dealt along with `origin`, which may be any of them."""
        table = self.dealt.table
        if not origin.shuffle:
            return Counter(table.cards) + Counter({GAP: len(table.deck) - table.size})
        before = [each.before for each in entries if is_reshuffle(table, each.shift)]
        return gathered(before[origin.shuffle - 1])

    def fits(self, origin: Origin, card: Card) -> bool:
        """False if the card was dealt to a foundation that does not take it."""
        dealt, (_, place, height) = self.dealt, origin
        if place not in dealt.table.foundation or is_base_card(dealt, place):
            return True
        if dealt.table.by_suit or dealt.table.removes:
            return card is dealt.piles[place][height]
        return card.rank in (0, dealt.table.sequence(place, ACE)[height].rank)

    def origins(self, entries: Iterable[Movement]) -> tuple[tuple[Origin, ...], ...]:
        """For each card after some moves, pile by pile."""
        dealt = self.dealt
        piles: Any = tuple(
            tuple(Origin(0, place, height) for height in range(len(pile)))
            for place, pile in enumerate(dealt.piles)
        )
        # The engine moves these labels about just as it moves cards.
        labels = Position(dealt.table, piles, (0,) * len(piles), ACE, None)
        for before, shift in [(dealt, None), *((each.before, each.shift) for each in entries)]:
            for step in self.steps(before, shift):
                if is_reshuffle(dealt.table, step.shift):
                    labels = self._relabelled(labels, step)
                else:
                    labels = shifted(labels, step.shift)
        piles = labels.piles
        return tuple(piles)

    def _relabelled(self, labels: Position, step: Movement) -> Position:
        shuffle = self.shuffles_before(step.after)
        piles: Any = tuple(
            tuple(
                Origin(shuffle, place, height)
                if (place, height) in self.shuffles[shuffle - 1]
                else labels.piles[place][height]
                for height in range(len(pile))
            )
            for place, pile in enumerate(step.after.piles)
        )
        return labels._replace(piles=piles)


def blank_deal(table: Table) -> Position:
    """The table as it is dealt, with only those cards known that the rules pick out."""
    piles: list[Pile] = [()] * len(table.specs)
    if table.first_card_starts:
        piles[table.foundations[0]] = (UNTOLD,)
    for place, rank, suit in table.starters:
        piles[place] = (card_of(rank, suit) if suit else UNTOLD,)
    for place in table.deal_order:
        piles[place] += (UNTOLD,)
    if rest := len(table.deck) - sum(map(len, piles)):
        piles[table.foundations[0] if table.stock is None else table.stock] = (UNTOLD,) * rest
    dealt = as_dealt(table, piles, table.base_rank or 0, table.redeals)
    # Nobody need tell the cards that a short row of Accordion leaves over.
    unseen = (len(piles[at]) if at == table.discard else n for at, n in enumerate(dealt.unseen))
    return as_real(dealt._replace(unseen=tuple(unseen)))


def is_blank(dealt: Position) -> bool:
    return dealt == blank_deal(dealt.table)


def knows_all_of(dealt: Position, earlier: Position) -> bool:
    """Whether a deal could have come from an earlier one by telling more of its cards."""
    if is_blank(earlier):
        return True
    now, then = RealDeal(dealt).cards(0), RealDeal(earlier).cards(0)
    return now.keys() == then.keys() and all(now[at] is then[at] for at in then if then[at].rank)


def is_reshuffle(table: Table, shift: Shift) -> bool:
    return table.reshuffles and shift == table.redeal


def shuffled_slots(position: Position) -> list[Slot]:
    """Where a redeal that shuffles would lay the cards that it picks up."""
    table = position.table
    assert table.redeal
    return [slot for slot in blanks(shifted(position, table.redeal)) if slot[0] in table.tableau]


def gathered(position: Position) -> Counter[Card]:
    """The cards that a redeal that shuffles would pick up."""
    table = position.table
    assert table.redeal
    old, new = (
        Counter(card for place in table.tableau for card in each.piles[place])
        for each in (position, shifted(position, table.redeal))
    )
    return old - new


def is_base_card(dealt: Position, place: int) -> bool:
    """Whether a pile is the one card that sets the base rank."""
    table = dealt.table
    is_set_by_a_card = table.base_rank is None and place in table.foundation
    return is_set_by_a_card and dealt.held(table.foundations) == 1


def _is_in_grid(table: Table, place: int) -> bool:
    return table.mechanic == "grid" and place in table.tableau
