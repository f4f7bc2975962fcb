"""The places that a game has, and the cards lying on them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from .cards import PACK, SUITS, Card, Pile
from .rules import Rules, stock_size

Kind = Literal["stock", "waste", "reserve", "tableau", "cell", "foundation"]

# Every game numbers these three alike, whether or not it uses them.
STOCK, WASTE, RESERVE = 0, 1, 2


class Foundation(NamedTuple):
    suit: str
    up: bool
    group: str  # how a move names it: F, FA or FK


class Words(NamedTuple):
    """What players of this game call things."""

    pile: str
    gap: str
    waste: str


class Table:
    """A game's places, numbered: stock, waste, reserve, tableau, cells, foundations."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        circle = rules.layout == "circle"
        self.words = Words("ray", "vacancy", "heap") if circle else Words("pile", "gap", "waste")
        groups = ("F",) if rules.foundations == "up" else ("FA", "FK")
        foundations = [
            Foundation(suit, group != "FK", group)
            for group in groups
            for suit in SUITS
            for _ in range(rules.packs if rules.duplicate_bases else 1)
        ]
        self.names = ["S", "W", "R"]
        self.kinds: list[Kind] = ["stock", "waste", "reserve"]
        self.tableau = self._add("T", "tableau", rules.piles)
        self.cells = self._add("C", "cell", rules.cells)
        self.foundations = self._add("F", "foundation", len(foundations))
        # The places whose top cards can be played, in the order that compulsory moves are sought.
        self.exposed = (*self.tableau, RESERVE, WASTE, *self.cells)
        self.foundation = dict(zip(self.foundations, foundations, strict=True))

        unused = (() if stock_size(rules) else (STOCK, WASTE)) + (
            () if rules.reserve else (RESERVE,)
        )
        self.places = {name: at for at, name in enumerate(self.names) if at not in unused}
        self.groups = {
            group: tuple(at for at, each in self.foundation.items() if group in ("F", each.group))
            for group in ("F", *groups)
        }
        self._homes: dict[int, Mapping[Card, tuple[tuple[int, int], ...]]] = {}

    def __reduce__(self) -> tuple[object, tuple[Rules]]:
        return table_for, (self.rules,)

    def _add(self, letter: str, kind: Kind, count: int) -> range:
        first = len(self.names)
        self.names += [f"{letter}{number + 1}" for number in range(count)]
        self.kinds += [kind] * count
        return range(first, first + count)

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

    def spoken(self, place: int) -> str:
        """A place in a player's words, such as "the reserve" or "ray 7"."""
        kind = self.kinds[place]
        if place <= RESERVE:
            return f"the {self.words.waste if place == WASTE else kind}"
        return f"{self.words.pile if kind == 'tableau' else kind} {self.names[place][1:]}"

    def spoken_kind(self, foundation: int) -> str:
        names = {"F": "a foundation", "FA": "an ace pile", "FK": "a king pile"}
        return names[self.foundation[foundation].group]


@lru_cache(maxsize=256)
def table_for(rules: Rules) -> Table:
    return Table(rules)


class Position(NamedTuple):
    """The engine's working form of a `State`. It may have compulsory moves still due."""

    table: Table
    piles: tuple[Pile, ...]
    unseen: tuple[int, ...]  # how many cards at the bottom of each pile the player has not seen
    base_rank: int
    redeals_left: int | None

    def cards_out(self) -> int:
        return sum(map(len, self.piles[self.table.foundations.start :]))

    def cards_left(self) -> int:
        return len(PACK) * self.table.rules.packs - self.cards_out()

    def score(self) -> int | None:
        return 5 * self.cards_out() - 52 if self.table.rules.scoring == "casino" else None

    def is_won(self) -> bool:
        if self.table.rules.win == "reserve":
            return not self.piles[RESERVE]
        return not self.cards_left()

    def foundations_taking(self, card: Card) -> list[int]:
        piles = self.piles
        return [
            at for at, height in self.table.homes(self.base_rank)[card] if len(piles[at]) == height
        ]

    def foundation_started_by(self, card: Card) -> int | None:
        return next((at for at in self.foundations_taking(card) if not self.piles[at]), None)

    def stock_is_open(self) -> bool:
        """Whether the stock is down to the last cards that lie face up and turn singly."""
        rules = self.table.rules
        return rules.last_cards == "singly" and len(self.piles[STOCK]) < rules.turn

    def face_down(self, place: int) -> int:
        """How many of a pile's cards lie face down, though the player may have seen them."""
        if place == STOCK and not self.stock_is_open():
            return len(self.piles[STOCK])
        return self.unseen[place]


class Shift(NamedTuple):
    """The engine's working form of a `Move`: so many cards from one place to another."""

    source: int
    target: int
    size: int = 1


TURN = Shift(STOCK, WASTE)
REDEAL = Shift(WASTE, STOCK)
