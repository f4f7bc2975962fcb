"""`RealTimeline`: the moves of a game of real cards, which change as more cards are told."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ..engine.cards import UNTOLD, Card, find_card, pretty
from ..engine.compiler import table_for
from ..engine.effects import Movement, settled
from ..engine.errors import BadValue, IllegalMove, counted, listed, quoted, whole_number
from ..engine.games import rules_of
from ..engine.masking import masked
from ..engine.position import Position
from ..engine.real_deal import GAP, Origin, RealDeal, blank_deal, is_reshuffle, shuffled_slots
from ..engine.untold import Slot, as_real, asked
from ..formats.notation import place_named
from ..formats.pile_names import read_pile
from ..formats.real_positions import read_real_position, read_told
from ..formats.saved_games import Saved
from ..formats.text_lines import content_lines
from ..solver.untold import RealAdviser
from .rules import Rules
from .state import State, position_of
from .telling import Knowledge
from .timeline import Timeline

Told = Card | str | Iterable[Card | str]
Where = Card | str | tuple[str, int]

_MOST_TOLD = 1000
_LONGEST_TEXT = 10_000


class RealTimeline(Timeline):
    def __init__(self, dealt: Position) -> None:
        super().__init__(dealt)
        self.shuffles = ()
        self.adviser = RealAdviser()
        self._corrected: list[Origin] = []

    @property
    def knowledge(self) -> Knowledge:
        with self.lock:
            deal = RealDeal(self.dealt, self.shuffles or ())
            return Knowledge(deal, self.entries[:], self.cursor)

    def extend(self, entries: list[Movement]) -> None:
        if entries:
            # A shuffle that is made again, and not redone, deals other cards.
            deal = self.knowledge.deal
            self.shuffles = deal.shuffles[: deal.shuffles_before(self.position)] + tuple(
                dict.fromkeys(shuffled_slots(each.before), UNTOLD)
                for each in entries
                if is_reshuffle(self.dealt.table, each.shift)
            )
        super().extend(entries)

    def reveal(self, told: Iterable[Told], at: Where | None) -> None:
        cards = list(islice(self._cards(told), _MOST_TOLD))
        if not cards:
            raise BadValue("Say which card it is, as in reveal('9D').")
        with self.lock:
            if at is not None:
                self.correct(self._slot(at), cards)
                return
            known = self.knowledge
            for done, card in enumerate(cards):
                try:
                    if not (waiting := asked(known.position)):
                        raise BadValue("No card is waiting to be told.")
                    known = known.told(waiting[0], card)
                except BadValue as error:
                    which = f"Card {done + 1} of {len(cards)} failed, so none was told. "
                    raise BadValue(which * (len(cards) > 1) + str(error)) from None
            self.learn(known)

    def correct(self, slot: Slot, cards: list[Card]) -> None:
        """Tell the cards from `slot` up, whatever was told of them before."""
        (place, first), known, trusted = slot, self.knowledge, self._corrected[:]
        for height, card in enumerate(cards, start=first):
            if (place, height) not in known.slots():
                pile = known.position.table.spoken(place)
                raise BadValue(f"{counted(len(cards), 'card')} will not fit there in {pile}.")
            origin = known.origin((place, height))
            known = known.corrected((place, height), card, trusted)
            trusted = [*(each for each in trusted if each != origin), origin]
        self._corrected = trusted
        self.learn(known)

    def learn(self, known: Knowledge) -> None:
        self.dealt, self.shuffles = known.deal
        self.start, self.entries[:] = settled(self.dealt), known.entries
        self.go_to(known.cursor)

    def _cards(self, told: Iterable[Told]) -> Iterator[Card]:
        for each in told:
            several = isinstance(each, Iterable) and not isinstance(each, str | bytes)
            items: Any = each if several else [each]
            for item in items:
                if not isinstance(item, str):
                    yield Card.parse(item)
                    continue
                for line in content_lines(item, "A list of cards", _LONGEST_TEXT):
                    is_grid = self.dealt.table.mechanic == "grid"
                    yield from read_told(line.text.replace("-", f" {GAP} " if is_grid else "-"))

    def _slot(self, at: Where) -> Slot:
        table, cards = self.dealt.table, self.knowledge.slots()
        if isinstance(at, tuple | list) and len(at) == 2:
            try:
                place = place_named(table, read_pile(at[0]))
            except IllegalMove as error:
                raise BadValue(str(error)) from None
            if not (size := sum(slot[0] == place for slot in cards)):
                raise BadValue(f"There is no card to tell: {table.spoken(place)} is empty.")
            return place, whole_number("The height", at[1], -size, size - 1) % size
        card = find_card(at) if isinstance(at, str) else at
        if not isinstance(card, Card):
            raise BadValue(
                f"at takes a card, or a pile and a height such as ('T3', 0), not {quoted(at)}."
            )
        slots = [slot for slot, each in cards.items() if each is card]
        if not slots:
            raise BadValue(f"{pretty(card)} has not been told, so it can't be corrected.")
        if len(slots) > 1:
            choices = listed(f"at={table.names[place], height}" for place, height in slots)
            raise BadValue(f"There is more than one {pretty(card)}: choose {choices}.")
        return slots[0]


def real_start(start: str | Rules | State) -> Position:
    """A game's deal, a typed position, or a State less the cards that have not been seen."""
    if isinstance(start, State):
        position = position_of(start)
        return as_real(position if position.shuffle is None else masked(position))
    if isinstance(start, str) and any(sign in start for sign in ":=\n"):
        return read_real_position(start if "\n" in start.strip() else start.replace(" / ", "\n"))
    return blank_deal(table_for(rules_of(start)))


def restored(saved: Saved) -> RealTimeline:
    timeline = RealTimeline(saved.dealt)
    timeline.shuffles, timeline.entries, timeline.cursor = (
        saved.shuffles or (),
        saved.entries,
        saved.cursor,
    )
    return timeline
