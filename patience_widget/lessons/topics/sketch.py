"""`Sketch`: the few cards that matter in a position that is being made."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable

from ...engine.cards import ACE, Card, Pile
from ...engine.description import Table
from ...engine.errors import listed
from ...engine.pile_spec import PileSpec
from ...engine.position import Position

Test = Callable[[Card], object]


class Unfit(Exception):
    """These cards do not show the rule. Others may."""


class Sketch:
    """A `fussy` one insists on a clear picture, which odd rules and short packs may not allow."""

    def __init__(self, dealt: Position, dice: random.Random, fussy: bool) -> None:
        table = self.table = dealt.table
        self.dealt, self.dice, self.fussy = dealt, dice, fussy
        self.base_rank = dealt.base_rank or table.ranks - 1
        self.redeals_left = table.redeals
        self.free = Counter(table.cards)
        self.named: list[Card] = []
        self.tops: dict[int, Pile] = {}
        self.beneath: dict[int, int] = {}  # how many other cards, where that matters
        self.hidden: dict[int, int] = {}  # how many of the named cards are face down
        self._last_out: tuple[Card, int] | None = None
        for place in table.foundation:
            if dealt.piles[place]:
                self.found(place, 1)

    def find(self, test: Test = lambda card: True) -> Card | None:
        """Take a free card. A middling one is best, since it has no special part to play."""
        table, middle = self.table, (self.base_rank + self.table.ranks // 2) % self.table.ranks

        def oddness(card: Card) -> tuple[bool, bool, float]:
            is_special = card.rank in (ACE, table.ranks, self.base_rank)
            distance = abs(card.rank - middle) * self.fussy
            return card in self.named, is_special and self.fussy, distance + 8 * self.dice.random()

        cards = [card for card, copies in self.free.items() if copies and test(card)]
        if not cards:
            return None
        self.free[card := min(cards, key=oddness)] -= 1
        self.named.append(card)
        return card

    def card(self, test: Test = lambda card: True) -> Card:
        if (card := self.find(test)) is None:
            raise Unfit
        return card

    def take(self, card: Card) -> Card:
        return self.card(lambda each: each is card)

    def ranked(self, rank: int) -> Card:
        return self.card(lambda card: card.rank == rank)

    def goes_on(self, card: Card, under: Card) -> bool:
        """Whether it builds in the tableau, downward if there is a choice."""
        order = self.table.tableau_spec.builds
        return bool(order and order.fits(card, under) and card.rank - under.rank != 1)

    def child(self, under: Card) -> Card:
        return self.card(lambda card: self.goes_on(card, under) and self.is_plain(card))

    def parent(self, card: Card) -> Card:
        return self.card(lambda under: self.goes_on(card, under) and self.is_plain(under))

    def is_plain(self, card: Card) -> bool:
        """A base card would be better off on a foundation, which muddles any other point."""
        return not (self.fussy and self.table.by_suit and card.rank == self.base_rank)

    def put(self, place: int, *cards: Card, beneath: int | None = None, hidden: int = 0) -> int:
        self.tops[place], self.hidden[place] = cards, hidden
        if beneath is not None:
            self.beneath[place] = beneath
        return place

    def empty(self, *places: int) -> None:
        for place in places:
            self.put(place, beneath=0)

    def open_piles(self) -> list[int]:
        """Those not yet used, that nothing covers."""
        table = self.table
        return [at for at in table.tableau if not (at in self.tops or table.specs[at].covered_by)]

    def pile(self, *cards: Card, beneath: int | None = None, hidden: int = 0) -> int:
        """Put cards on top of a pile of their own."""
        if not (places := self.open_piles()):
            raise Unfit
        return self.put(places[0], *cards, beneath=beneath, hidden=hidden)

    def gap(self) -> int:
        return self.pile(beneath=0)

    def show(self, card: Card) -> int:
        """Put a card where it can be played: on a pile or, when they run out, anywhere else."""
        spare = self._spare_places()
        return self.pile(card) if self.open_piles() or not spare else self.put(spare[0], card)

    def offer(self, card: Card) -> int:
        """Put a card where it can be moved alone to a pile."""
        spec = self.table.tableau_spec
        if self.open_piles() and "tableau" in spec.gives_to and spec.sizes.single:
            return self.pile(card)
        if spare := self._spare_places():
            return self.put(spare[0], card)
        return self.pile(card, beneath=0)

    def found(self, place: int, height: int) -> Card:
        """Build a foundation up to a height. Returns its top card."""
        pile = self.tops.get(place, ())
        if not 0 < height <= len(self.table.sequence(place, self.base_rank)):
            raise Unfit
        while len(pile) < height:
            pile += (self.wanted(place, len(pile)),)
            self.named.pop()
        self.put(place, *pile, beneath=0)
        return pile[-1]

    def wanted(self, place: int, height: int) -> Card:
        """Take the card that a foundation needs when it holds so many."""
        for model in self.table.sequence(place, self.base_rank)[height:][:1]:
            return self.card(_like(model, self.table.by_suit))
        raise Unfit

    def a_foundation(self, up: bool = True) -> int:
        """The first of its twins, and one that the deal starts if there is one."""
        table = self.table
        kinds = table.grouped(lambda spec: spec.foundation and spec.foundation.up == up and spec)
        firsts: list[int] = [places[0] for places in kinds.values()]
        started = [at for at in firsts if at in self.tops and self.fussy]
        return self.dice.choice(started or firsts)

    def next_out(self) -> tuple[Card, int]:
        """Take a card that can be played at once, or just after the last such; and its target."""
        table, last = self.table, self._last_out
        if table.removes == "pairs":
            card = self.card(lambda card: card.rank < table.ranks)
            return card, self.show(self.ranked(table.ranks - card.rank))
        if table.removes == "outranked":
            high = last[0] if last else self.ranked(table.ranks)
            if not last:
                self.pile(high)
            card = self.card(lambda card: card.suit == high.suit and ACE < card.rank < table.ranks)
            target = table.foundations[0]
        elif table.removes == "whole-suits":
            under, target = last or ((first := self.card()), self.pile(first))
            card = self.card(lambda card: self.goes_on(card, under))
        elif (hole := table.hole) is not None:
            under, target = last or ((first := self.card()), self.put(hole, first))
            card = self.card(lambda card: abs(card.rank - under.rank) == 1)
        else:
            target = last[1] if last else self.a_foundation()
            if not last:
                self.found(target, self.dice.randint(1, min(3, table.ranks - 2)))
            card = self.wanted(target, len(self.tops[target]) + bool(last))
        self._last_out = card, target
        return card, target

    def out_words(self, target: int) -> str:
        """Where `next_out` sends a card, as in "to its foundation"."""
        table = self.table
        if target not in table.out_places:
            return f"onto {self.tops[target][-1]}" + ", to make a pair" * (table.removes == "pairs")
        return "to its foundation" if table.by_suit else f"to {table.spoken(target)}"

    def called(self, card: Card) -> str:
        """A card, and where it is unless that is the tableau."""
        place = next(at for at, cards in reversed(self.tops.items()) if card in cards)
        kind = self.table.kinds[place]
        return str(card) if kind == "tableau" else f"the {self.table.word(kind)}'s {card}"

    def either(self, *cards: Card) -> str:
        """Cards to choose from, in no telling order."""
        return listed(self.dice.sample(cards, len(cards)))

    def _spare_places(self) -> list[int]:
        table = self.table
        places = (at for at in table.of("waste", "reserve", "cell") if at in table.exposed)
        return [at for at in places if not (at in self.tops or table.specs[at].closed)]


def _like(model: Card, in_suit: bool) -> Test:
    return lambda card: card is model if in_suit else card.rank == model.rank


def is_tidy(table: Table) -> bool:
    """Whether the face-up cards of a pile are always built on one another."""
    order, specs = table.tableau_spec.builds, (table.specs[at] for at in table.tableau)
    is_dealt_on = table.turns_onto == "tableau" or table.gathers
    return bool(order and order.steps) and not is_dealt_on and max(map(_dealt_up, specs)) <= 1


def _dealt_up(spec: PileSpec) -> int:
    if spec.face_down and spec.dealt_down is None:
        return 1
    return spec.dealt - (spec.dealt_down or 0)
