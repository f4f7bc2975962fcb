"""Telling a game of real cards what one card is, and replaying its moves on that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from ..engine.cards import ACE, PASSED, UNTOLD, Card, pretty
from ..engine.effects import Movement, settled
from ..engine.errors import BadValue, IllegalMove, PatienceError, listed
from ..engine.position import Position
from ..engine.real_deal import GAP, Origin, RealDeal
from ..engine.untold import Slot, may_pass
from ..formats.notation import to_move
from ..formats.real_games import replay_real
from ..words.real_cards import card_at


class Knowledge:
    """What has been told, and the moves as that makes them. Telling more gives a new one."""

    def __init__(self, deal: RealDeal, entries: list[Movement], cursor: int) -> None:
        self.deal, self.entries, self.cursor = deal, entries, cursor
        self.position = entries[cursor - 1].after if cursor else settled(deal.dealt)

    @cached_property
    def _origins(self) -> tuple[tuple[Origin, ...], ...]:
        return self.deal.origins(self.entries[: self.cursor])

    def origin(self, slot: Slot) -> Origin:
        place, height = slot
        return self._origins[place][height] if self._origins[place] else Origin(0, *slot)

    def slots(self) -> dict[Slot, Card]:
        """Every card on the table. Until the first move, a grid's gaps count as its aces."""
        found = {
            (place, height): card
            for place, pile in enumerate(self.position.piles)
            for height, card in enumerate(pile)
        }
        if self.position.table.mechanic == "grid" and not self.cursor:
            found = {(place, 0): GAP for place in self.position.table.tableau} | found
        return found

    def possible(self, slot: Slot, swapping: bool = False) -> list[Card]:
        """The cards that `slot` could hold. With `swapping`, those told elsewhere are too."""
        origin = self.origin(slot)
        left = self.deal.pack(origin, self.entries)
        if not swapping:
            left -= Counter(self._others(origin).values())
        return [card for card in left if self.deal.fits(origin, card)]

    def told(self, slot: Slot, card: Card) -> Knowledge:
        """`slot` is a blank, and a card that cannot be there is refused."""
        card = self._meant(slot, card)
        if card is UNTOLD:
            raise BadValue(
                f"The game can't go on without {card_at(self.position, slot)}. "
                "Only a card under the top of the waste may be left as ?."
            )
        if card.rank and card not in self.possible(slot):
            raise BadValue(self._where_it_is(card))
        return self._replayed(self.deal.told(self.origin(slot), card))

    def corrected(self, slot: Slot, card: Card, trusted: Sequence[Origin] = ()) -> Knowledge:
        """If `card` was told elsewhere, the two change places. Of twins, the `trusted` one stays.

        Those later in `trusted` are trusted more.
        """
        card, origin = self._meant(slot, card), self.origin(slot)
        old, deal = self.deal.cards(origin.shuffle)[origin], self.deal.told(origin, card)
        if not card.rank:
            try:
                return self._replayed(deal)
            except BadValue:
                raise BadValue(
                    "Moves have been made since that card was seen, so it can't be left as ?. "
                    "Give the right card, or undo those moves."
                ) from None
        if card in self.possible(slot):
            return self._replayed(deal)
        holders = [at for at, held in self._others(origin).items() if held is card]
        holders.sort(key=lambda at: trusted.index(at) if at in trusted else -1)
        errors: list[PatienceError] = []
        for other in (at for at in holders if self.deal.fits(at, old)):
            try:
                return self._replayed(deal.told(other, old if old.rank else UNTOLD))
            except BadValue as error:
                errors.append(error)
        raise errors[0] if errors else BadValue(self._where_it_is(card))

    def _others(self, origin: Origin) -> dict[Origin, Card]:
        return {at: card for at, card in self.deal.cards(origin.shuffle).items() if at != origin}

    def _meant(self, slot: Slot, card: Card) -> Card:
        """What to record for `card`, if the rules alone do not keep it from `slot`."""
        table, origin = self.position.table, self.origin(slot)
        if table.mechanic == "grid" and card.rank == ACE:
            card = GAP
        if not card.rank and self.deal.fits(origin, card):
            is_face_up = slot[1] >= self.position.face_down(slot[0])
            return PASSED if is_face_up and may_pass(self.position, slot) else UNTOLD
        if card in self.possible(slot, swapping=True):
            return card
        if not self.deal.fits(origin, card):
            named = pretty(card) if card.rank else "An untold card"
            raise BadValue(f"{named} can't be there: it does not fit {table.spoken(origin.place)}.")
        if card not in table.deck:
            raise BadValue(f"This game is played without {pretty(card)}.")
        raise BadValue(f"{pretty(card)} can't be there: it was not among the cards shuffled.")

    def _where_it_is(self, card: Card) -> str:
        table = self.position.table
        if table.mechanic == "grid" and card is GAP:
            return "That can't be a gap: the grid has all of its gaps. Correct one if it is wrong."
        places = [place for (place, _), each in self.slots().items() if each is card]
        piles = listed(dict.fromkeys(map(table.spoken, places)), "and")
        is_one = len(places) == 1
        return (
            f"{pretty(card)} can't be there: {'it is' if is_one else 'every one is'} in {piles}. "
            f"If that was a slip, correct {'it' if is_one else 'one'} first."
        )

    def _replayed(self, deal: RealDeal) -> Knowledge:
        """Every move that was made must stand. Undone ones are kept as far as they can be."""
        moves = [to_move(each.before.table, each.shift) for each in self.entries]
        entries: list[Movement] = []
        try:
            for entry in replay_real(deal, moves):
                entries.append(entry)
        except IllegalMove as error:
            if len(entries) < self.cursor:
                raise BadValue(
                    f"Then move {len(entries) + 1} ({moves[len(entries)]}) could not have been "
                    f"made, so nothing was changed. {error}. Undo that move first."
                ) from None
        end: Position = entries[-1].after if entries else deal.dealt
        deal = deal._replace(shuffles=deal.shuffles[: deal.shuffles_before(end)])
        return Knowledge(deal, entries, self.cursor)
