"""The rules of one pile, which are part of a game's description."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from .cards import ACE, ALL_RANKS, KING, PACK, Card

Kind = Literal["stock", "waste", "reserve", "tableau", "cell", "foundation"]
KINDS: tuple[Kind, ...] = get_args(Kind)
IN_PLAY = KINDS[:-1]


class Suits(NamedTuple):
    pairs: frozenset[str]  # "HS" lets a heart lie on a spade
    words: str


class Order(NamedTuple):
    """Which card may lie on which."""

    steps: tuple[int, ...]  # from a card's rank to that of a card on it; with none, any will do
    wraps: bool  # between ace and king
    suits: Suits
    top: int = KING  # the rank that plays the king's part

    def ranks_fit(self, card: Card, under: Card) -> bool:
        step = card.rank - under.rank
        if self.wraps and abs(step) == self.top - ACE:
            step = 1 if step < 0 else -1
        return step in self.steps or not self.steps

    def suits_fit(self, card: Card, under: Card) -> bool:
        return card.suit + under.suit in self.suits.pairs

    def fits(self, card: Card, under: Card) -> bool:
        return self.suits_fit(card, under) and self.ranks_fit(card, under)


class Sizes(NamedTuple):
    """How many cards may leave a pile together for another that builds."""

    single: bool = True
    whole: bool = False
    part: bool = False
    needs_room: bool = False  # for the cards to pass one by one through cells and gaps
    any_order: bool = False  # they need not form a run


class Foundation(NamedTuple):
    """A pile that takes its cards in a fixed order."""

    suit: str  # "" for any
    up: bool  # from the base rank, or else down from the king
    group: str  # how a move names it: F, FA or FK, or "" for by its own name
    step: int = 1  # with 0, it takes every card of one rank
    start: int | None = None  # its first rank, if that is its own


@dataclass(frozen=True, kw_only=True)
class PileSpec:
    """The rules of one pile."""

    kind: Kind

    # What it starts with
    dealt: int = field(default=0, compare=False)
    face_down: bool = False  # whether its covered cards may be
    dealt_down: int | None = field(default=None, compare=False)  # if not all but the top one

    # What it accepts
    builds: Order | None = None
    builds_on_base: bool = True
    foundation: Foundation | None = None
    capacity: int | None = None
    one_by_one: bool = False  # cards that come together land top card first

    # What it accepts while it is empty
    gap_ranks: frozenset[int] = frozenset()
    gap_sources: tuple[Kind, ...] = KINDS
    gap_waits: tuple[Kind, ...] = ()  # sources that must wait until the reserve is empty
    refill: tuple[Kind, ...] = ()  # the first of these that has a card fills it at once

    # What it gives up
    gives_to: tuple[Kind, ...] = KINDS
    sizes: Sizes = Sizes()  # noqa: RUF009
    together: Order | None = None  # what moves together, if that is not what builds
    lifts: bool = False  # a sequence may go to a foundation in one move
    covered_by: tuple[int, ...] = ()  # places that must be empty first
    closed: bool = False  # it counts as covered until its last card

    fan: Literal["squared", "stack", "packet", "column", "ray"] = field(
        default="squared", compare=False
    )

    @property
    def receives(self) -> bool:
        return bool(self.builds or self.gap_ranks) or self.kind == "foundation"

    @property
    def run_order(self) -> Order | None:
        """What makes cards a run, if several may move together."""
        several = self.builds and (self.sizes.whole or self.sizes.part)
        # In a supermove, what moves together is only a part of the run.
        together = None if self.sizes.needs_room else self.together
        return together or self.builds if several else None

    @property
    def holds_any_card(self) -> bool:
        """Whether, once it is empty, any tableau card may wait here."""
        return self.gap_ranks == ALL_RANKS and "tableau" in self.gap_sources


@lru_cache(maxsize=64)
def supports(*orders: Order) -> dict[Card, tuple[Card, ...]]:
    """For each card, those that it may lie on."""
    return {
        card: tuple(under for under in PACK if any(order.fits(card, under) for order in orders))
        for card in PACK
    }
