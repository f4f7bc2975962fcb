"""The description of a game, from which the rest of the package learns how it is played.

A field with `compare=False` has no bearing on which moves are legal or what they do. Any other
that is added, here or in `PileSpec`, switches off each pruning that does not name it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from operator import itemgetter
from typing import Any, Literal, NamedTuple, TypeVar

from .cards import ACE, KING, PACK, PASSED, SUITS, UNTOLD, Card, Pile, card_of
from .pile_spec import IN_PLAY, KINDS, Foundation, Kind, PileSpec, supports
from .rules import RuleSet

GROUP_WORDS = {"F": "a foundation", "FA": "an ace pile", "FK": "a king pile"}
T = TypeVar("T")


class Shift(NamedTuple):
    """The engine's form of a `Move`: so many cards from one place to another.

    A turn or a redeal is written as one, but may stand for several: see `effects.shifts_of`.
    """

    source: int
    target: int
    size: int = 1


class Starter(NamedTuple):
    """A card that the deal takes out of the pack, to start a foundation."""

    place: int
    rank: int
    suit: str  # "" for any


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


@dataclass(eq=False, kw_only=True)
class Table:
    """A game. Its piles are numbered in the order of `KINDS`, and such a number is a *place*."""

    rules: RuleSet = field(compare=False)  # only to name the game, and to write it down
    specs: tuple[PileSpec, ...] = field(compare=False)

    # The pack and the deal
    packs: int = 1
    ranks: int = KING
    suits: str = SUITS  # of each pack
    base_rank: int | None = None  # None if the deal or the player sets it
    base_chosen: bool = False  # by the first card that the player puts up from the reserve
    first_card_starts: bool = field(default=False, compare=False)
    starters: tuple[Starter, ...] = field(default=(), compare=False)
    # The place of each card, up to those of the stock.
    deal_order: tuple[int, ...] = field(default=(), compare=False)
    dealt_backward: bool = field(default=False, compare=False)
    dealt_last: Card | None = field(default=None, compare=False)
    kings_sunk: bool = field(default=False, compare=False)

    # What the stock does
    packet: int = 1  # the cards that a turn lays on each pile
    singly: bool = False  # the cards of a short last packet show, and turn one at a time
    shows_next: bool = False
    turns_onto: Kind = "waste"
    turn_needs: Literal["no-gaps", "waste-empty"] | None = None
    redeals: int | None = 0
    gathers: bool = False  # a redeal picks up the tableau, and deals it again
    reshuffles: bool = False  # before it does so

    # How cards go out, if not one at a time onto piles that take them
    removes: Literal["whole-suits", "pairs", "outranked"] | None = None
    mechanic: Literal["grid", "accordion", "clock"] | None = None
    bases_go_up: bool = False  # by themselves, as do whole suits and the card of a `refill`
    goal: tuple[Kind, ...] = IN_PLAY  # the game is won once these are cleared
    # A card that leaves these is progress.
    backlog: tuple[Kind, ...] = field(default=KINDS[:3], compare=False)
    scoring: Scoring | None = field(default=None, compare=False)
    shape: str = field(default="rows", compare=False)
    words: Vocabulary = field(default=Vocabulary(), compare=False)

    def __post_init__(self) -> None:
        self._number_places()
        self._count_cards()
        self._list_moves()
        # Piles in play with equal specs can swap their cards, unless their order matters.
        tied = {cover for spec in self.specs for cover in spec.covered_by}
        if self.mechanic or (self.gathers and not self.reshuffles):
            tied.update(self.tableau)
        like = self.grouped(lambda spec: spec.kind != "foundation" and spec).values()
        free = (tuple(place for place in places if place not in tied) for places in like)
        self.interchangeable = [places for places in free if len(places) > 1]
        fixed = [at for at in self.everywhere if not any(at in c for c in self.interchangeable)]
        self.fixed_piles = itemgetter(*fixed)
        self.supports = supports(*self.grouped(lambda s: s.kind == "tableau" and s.builds))
        self._homes: dict[int, Mapping[Card, tuple[tuple[int, int], ...]]] = {}

    def _number_places(self) -> None:
        self.kinds = tuple(spec.kind for spec in self.specs)
        self.everywhere = range(len(self.specs))
        edges = accumulate(map(self.kinds.count, KINDS), initial=0)
        rows = starmap(range, pairwise(edges))
        stocks, wastes, self.reserves, self.tableau, self.cells, self.foundations = rows
        self.stock, self.waste = next(iter(stocks), None), next(iter(wastes), None)
        self.names = [self._name(place) for place in self.everywhere]
        self.places = {name: place for place, name in enumerate(self.names)}
        self.tableau_spec = self.specs[self.tableau[0]]
        self.foundation = {at: s.foundation for at, s in enumerate(self.specs) if s.foundation}
        self.groups = {"F": tuple(self.foundations)} if self.foundations else {}
        self.groups |= self.grouped(lambda spec: spec.foundation and spec.foundation.group)
        # How a move names each place.
        self.target_names = [
            (spec.foundation.group if spec.foundation else "F" * (spec.kind == "foundation"))
            or name
            for spec, name in zip(self.specs, self.names, strict=True)
        ]
        # The one pile, a foundation or the waste, that cards are built on to get them out.
        self.hole = next(iter(self.where(lambda s: s.builds and s.kind != "tableau")), None)
        others = set(self.foundations) - {*self.foundation, self.hole}
        self.discard = others.pop() if others else None
        self.out_places = (*wastes,) * (self.hole in wastes) or tuple(self.foundations)
        self.by_suit = any(each.suit for each in self.foundation.values())

    def _count_cards(self) -> None:
        one_pack = [
            card_of(rank, suit) for suit in self.suits for rank in range(ACE, self.ranks + 1)
        ]
        self.deck = tuple(one_pack * self.packs)
        # A grid's aces only make its gaps.
        self.cards = tuple(c for c in self.deck if c.rank != ACE or self.mechanic != "grid")
        self.size, self.copies = len(self.cards), self.cards.count(self.cards[0])
        # All is done once these kinds of pile are down to the spare cards.
        self.to_clear = IN_PLAY[2:] if self.waste in self.out_places else IN_PLAY
        self.spare = (
            len(SUITS) if self.removes == "outranked" else int(self.mechanic == "accordion")
        )
        self.left_places = self.of(*self.to_clear)
        self.to_put_out = self.size - self.spare
        if self.to_clear != IN_PLAY:
            self.to_put_out = sum(self.specs[place].dealt for place in self.left_places)
        self.ends_early = self.goal != IN_PLAY
        self.goal_places = self.of(*self.goal) if self.ends_early else self.left_places
        self.won_when_empty = self.ends_early or not (self.spare or self.mechanic == "grid")
        self.backlog_places = tuple(p for p in self.of(*self.backlog) if p not in self.out_places)

    def _list_moves(self) -> None:
        stock, waste = self.stock, self.waste
        # A turn or a redeal that involves no waste, or that could be mistaken for a pair, is
        # written as from a pile to itself.
        self.turn = self.redeal = None
        if stock is not None and self.gathers:
            self.redeal = Shift(stock, stock)
        elif stock is not None and waste is None:
            self.turn = Shift(stock, stock)
        elif stock is not None and waste is not None:
            apart = self.removes != "pairs"
            self.turn = Shift(stock, waste if apart else stock)
            self.redeal = Shift(waste, stock if apart else waste)
        self.turn_targets = self.of(self.turns_onto)
        self.stock_moves = tuple(filter(None, (self.turn, self.redeal)))
        # The places whose top cards can be played, in the order that compulsory moves are sought.
        in_play = self.of("tableau", "reserve", "waste", "cell")
        self.exposed = tuple(place for place in in_play if place not in self.out_places)
        self.automatic = [
            (place, self.of(*self.specs[place].refill))
            for place in self.exposed
            if self.bases_go_up or self.specs[place].refill
        ]
        self.takes_back = any(self.specs[place].gives_to for place in self.foundations)
        self.coverable = self.where(
            lambda spec: spec.covered_by or spec.closed or (self.mechanic == "clock" and spec.dealt)
        )
        # Those in which a move may turn a card up, though it is not the move's source.
        watched = self.everywhere if self.removes == "pairs" else self.coverable
        self.watched = tuple(place for place in watched if self.specs[place].face_down)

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
        """The cards of a full foundation, from the bottom. Spades stand for any suit."""
        return _sequence(self.foundation[place], base_rank, self.ranks, self.packs)

    def homes(self, base_rank: int) -> Mapping[Card, tuple[tuple[int, int], ...]]:
        """For each card, its foundations and how many cards each must hold to take it."""
        if base_rank not in self._homes:
            homes: dict[Card, tuple[tuple[int, int], ...]] = dict.fromkeys(
                (*PACK, UNTOLD, PASSED), ()
            )
            for place, foundation in self.foundation.items():
                for height, card in enumerate(self.sequence(place, base_rank)):
                    for suit in foundation.suit or SUITS:
                        # While there is no base rank, any card may start a foundation.
                        homes[card_of(card.rank, suit)] += ((place, height if base_rank else 0),)
            self._homes[base_rank] = homes
        return self._homes[base_rank]

    def is_pair(self, shift: Shift) -> bool:
        """Whether a move is of two cards that leave together, one from each of its places."""
        return (
            self.removes == "pairs"
            and shift.target != self.discard
            and shift not in self.stock_moves
        )

    def word(self, kind: Kind) -> str:
        return {"tableau": self.words.pile, "waste": self.words.waste}.get(kind, kind)

    def spoken(self, place: int) -> str:
        """A place in a player's words, such as "the reserve" or "ray 7"."""
        if self.names[place] == "F1" and place in (self.hole, self.discard):
            return "the foundation" if place == self.hole else "the discard pile"
        word, number = self.word(self.kinds[place]), self.names[place][1:]
        if self.mechanic == "clock":
            hour = "the middle" if int(number) == self.ranks else f"{number} o'clock"
            pile = "the middle pile" if int(number) == self.ranks else f"the pile at {hour}"
            return hour if place in self.foundations else pile
        if self.mechanic == "grid" and number:
            row, column = divmod(int(number) - 1, self.ranks)
            return f"row {row + 1}, column {column + 1}"
        return f"{word} {number}" if number else f"the {word}"

    def _name(self, place: int) -> str:
        kind = self.kinds[place]
        alone = kind in KINDS[:3] and self.kinds.count(kind) == 1
        return kind[0].upper() + ("" if alone else str(place - self.kinds.index(kind) + 1))


@lru_cache(maxsize=1024)
def _sequence(foundation: Foundation, base_rank: int, top: int, packs: int) -> Pile:
    suit, up, _, step, start = foundation
    first = start or (base_rank or ACE if up else top)
    heights = range(top if step else len(SUITS) * packs)
    ranks = ((first - ACE + height * (step if up else -step)) % top for height in heights)
    return tuple(card_of(ACE + rank, suit or "S") for rank in ranks)
