"""The description of a game, from which the rest of the package learns how it is played.

A field with `compare=False` has no bearing on which moves are legal or what they do. Any other
that is added here switches off each of the solver's prunings that does not name it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from operator import itemgetter
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from .cards import ACE, ALL_RANKS, KING, PACK, Card, Pile
from .rules import RuleSet

Kind = Literal["stock", "waste", "reserve", "tableau", "cell", "foundation"]
KINDS: tuple[Kind, ...] = get_args(Kind)
IN_PLAY = KINDS[:-1]
GROUP_WORDS = {"F": "a foundation", "FA": "an ace pile", "FK": "a king pile"}
T = TypeVar("T")


class Shift(NamedTuple):
    """The engine's form of a `Move`: so many cards from one place to another.

    A turn or a redeal is written as one, but may stand for several: see `effects.shifts_of`.
    """

    source: int
    target: int
    size: int = 1


class Suits(NamedTuple):
    pairs: frozenset[str]  # "HS" lets a heart lie on a spade
    words: str


class Order(NamedTuple):
    """Which card may lie on which."""

    steps: tuple[int, ...]  # from a card's rank to that of a card on it
    wraps: bool  # between ace and king
    suits: Suits

    def ranks_fit(self, card: Card, under: Card) -> bool:
        step = card.rank - under.rank
        if self.wraps and abs(step) == KING - ACE:
            step = 1 if step < 0 else -1
        return step in self.steps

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


class Foundation(NamedTuple):
    suit: str
    up: bool  # from the base rank, or else down from the king
    group: str  # how a move names it: F, FA or FK


class Scoring(NamedTuple):
    start: int
    per_card: int


class Vocabulary(NamedTuple):
    """What the players of a game call things."""

    pile: str = "pile"
    gap: str = "gap"
    waste: str = "waste"
    tableau_title: str = "Tableau"
    gaps_title: str = "Gaps"
    waste_in_full: str = "waste"
    top_card: str = "top card"


@dataclass(frozen=True, kw_only=True)
class PileSpec:
    """The rules of one pile."""

    kind: Kind

    # What it starts with
    dealt: int = field(default=0, compare=False)
    face_down: bool = False  # whether its covered cards are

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

    fan: Literal["squared", "stack", "packet", "column", "ray"] = field(
        default="squared", compare=False
    )

    @property
    def receives(self) -> bool:
        return bool(self.builds or self.foundation or self.gap_ranks)

    @property
    def run_order(self) -> Order | None:
        """What makes cards a run, if several may move together."""
        several = self.builds and (self.sizes.whole or self.sizes.part)
        return self.together or self.builds if several else None

    @property
    def holds_any_card(self) -> bool:
        """Whether, once it is empty, any tableau card may wait here."""
        return self.gap_ranks == ALL_RANKS and "tableau" in self.gap_sources


@dataclass(eq=False, kw_only=True)
class Table:
    """A game. Its piles are numbered in the order of `KINDS`, and such a number is a *place*."""

    rules: RuleSet = field(compare=False)  # only to name the game, and to write it down
    specs: tuple[PileSpec, ...] = field(compare=False)

    # The pack and the deal
    packs: int = 1
    base_rank: int | None = None  # None if the first card dealt sets it
    bases_dealt: bool = field(default=False, compare=False)
    # The place of each card, up to those of the stock.
    deal_order: tuple[int, ...] = field(default=(), compare=False)

    # What the stock does
    packet: int = 1  # the cards that a turn lays on each pile
    singly: bool = False  # the cards of a short last packet show, and turn one at a time
    turns_onto: Kind = "waste"
    redeals: int | None = 0

    bases_go_up: bool = False  # by themselves; the other automatic move is a pile's `refill`
    goal: tuple[Kind, ...] = IN_PLAY  # the game is won once these are empty
    # A card that leaves these is progress.
    backlog: tuple[Kind, ...] = field(default=KINDS[:3], compare=False)

    scoring: Scoring | None = field(default=None, compare=False)
    shape: Literal["rows", "circle"] = field(default="rows", compare=False)
    words: Vocabulary = field(default=Vocabulary(), compare=False)

    def __post_init__(self) -> None:
        self.kinds = tuple(spec.kind for spec in self.specs)
        self.everywhere = range(len(self.specs))
        edges = accumulate(map(self.kinds.count, KINDS), initial=0)
        rows = starmap(range, pairwise(edges))
        stocks, wastes, self.reserves, self.tableau, self.cells, self.foundations = rows
        self.stock, self.waste = next(iter(stocks), None), next(iter(wastes), None)
        self.names = [self._name(place) for place in self.everywhere]
        self.places = {name: place for place, name in enumerate(self.names)}
        self.size = len(PACK) * self.packs
        self.tableau_spec = self.specs[self.tableau[0]]

        # The two moves. With no waste, a turn is written as from the stock to itself.
        self.turn = next((Shift(at, *wastes or stocks) for at in stocks), None)
        self.redeal = next((Shift(at, *stocks) for at in wastes), None)
        self.turn_targets = self.of(self.turns_onto)
        self.stock_moves = tuple(filter(None, (self.turn, self.redeal)))

        # The places whose top cards can be played, in the order that compulsory moves are sought.
        self.exposed = self.of("tableau", "reserve", "waste", "cell")
        self.automatic = [
            (place, self.of(*self.specs[place].refill))
            for place in self.exposed
            if self.bases_go_up or self.specs[place].refill
        ]
        self.goal_places, self.backlog_places = self.of(*self.goal), self.of(*self.backlog)
        self.takes_back = any(self.specs[place].gives_to for place in self.foundations)

        # Piles in play with equal specs can swap their cards, unless one of them covers a pile.
        covers = {cover for spec in self.specs for cover in spec.covered_by}
        like = self.grouped(lambda spec: not spec.foundation and spec).values()
        free = (tuple(place for place in places if place not in covers) for places in like)
        self.interchangeable = [places for places in free if len(places) > 1]
        fixed = [at for at in self.everywhere if not any(at in c for c in self.interchangeable)]
        self.fixed_piles = itemgetter(*fixed)

        orders = self.grouped(lambda spec: spec.builds)
        self.supports = supports(*orders)
        self.foundation = {at: s.foundation for at, s in enumerate(self.specs) if s.foundation}
        self.groups = {"F": tuple(self.foundations)}
        self.groups |= self.grouped(lambda spec: spec.foundation and spec.foundation.group)
        self._homes: dict[int, Mapping[Card, tuple[tuple[int, int], ...]]] = {}

    def of(self, *kinds: Kind) -> tuple[int, ...]:
        """The places of some kinds, in that order."""
        return tuple(at for kind in kinds for at in self.everywhere if self.kinds[at] == kind)

    def where(self, test: Callable[[PileSpec], object]) -> tuple[int, ...]:
        return tuple(place for place, spec in enumerate(self.specs) if test(spec))

    def grouped(self, key: Callable[[PileSpec], T | Literal[False] | None]) -> dict[T, Any]:
        """Places by some part of their specs, leaving out those that lack it."""
        groups: dict[T, tuple[int, ...]] = {}
        for place, spec in enumerate(self.specs):
            if value := key(spec):
                groups[value] = (*groups.get(value, ()), place)
        return groups

    def builds_on(self, card: Card, under: Card) -> bool:
        return under in self.supports.get(card, ())

    def sequence(self, place: int, base_rank: int) -> Pile:
        """The thirteen cards of a full foundation, from the bottom."""
        suit, up, _ = self.foundation[place]
        cards = [card for card in PACK if card.suit == suit]
        return tuple(cards[base_rank - 1 :] + cards[: base_rank - 1] if up else cards[::-1])

    def homes(self, base_rank: int) -> Mapping[Card, tuple[tuple[int, int], ...]]:
        """For each card, its foundations and how many cards each must hold to take it."""
        if base_rank not in self._homes:
            homes: dict[Card, tuple[tuple[int, int], ...]] = dict.fromkeys(PACK, ())
            for place in self.foundations:
                for height, card in enumerate(self.sequence(place, base_rank)):
                    homes[card] += ((place, height),)
            self._homes[base_rank] = homes
        return self._homes[base_rank]

    def word(self, kind: Kind) -> str:
        return {"tableau": self.words.pile, "waste": self.words.waste}.get(kind, kind)

    def spoken(self, place: int) -> str:
        """A place in a player's words, such as "the reserve" or "ray 7"."""
        word, number = self.word(self.kinds[place]), self.names[place][1:]
        return f"{word} {number}" if number else f"the {word}"

    def _name(self, place: int) -> str:
        kind = self.kinds[place]
        alone = kind in KINDS[:3] and self.kinds.count(kind) == 1
        return kind[0].upper() + ("" if alone else str(place - self.kinds.index(kind) + 1))


@lru_cache(maxsize=64)
def supports(*orders: Order) -> dict[Card, tuple[Card, ...]]:
    """For each card, those that it may lie on."""
    return {
        card: tuple(under for under in PACK if any(order.fits(card, under) for order in orders))
        for card in PACK
    }
