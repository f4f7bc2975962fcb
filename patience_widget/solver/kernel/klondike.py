"""Games like Klondike, in which a run moves freely between the two cards that can carry it.

It then makes no difference which of those *twins* a card lies on. So a position is stored with
each top run cut down to its first card, and the other cards are laid out again when it is needed.
Sets of cards are bits, thirteen for each suit: clubs, spades, hearts, diamonds.
"""

from __future__ import annotations

from .general import GeneralSearch
from .piles import PileArrays
from .rows import ALL_OUT, RESERVE, ROOM, TABLEAU, WASTE
from .search import buffer

ONE = 1
SUIT = 0x1FFF
KING = 0x1000


class KlondikeSearch(GeneralSearch):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        GeneralSearch.__init__(self, positions, memory, switches, tables)
        self.whole = buffer("i", self.places)

    def first_of_run(self, place: int) -> int:
        """The height at which the top run of a pile starts. The pile must not be empty."""
        row, at = place * ROOM, self.sizes[place] - 1
        while (
            at > self.down[place]
            and self.builds[self.cards[row + at] * 52 + self.cards[row + at - 1]]
        ):
            at -= 1
        return at

    def carrier(self, card: int) -> int:
        """The first pile whose top card takes `card`, or -1."""
        for place in range(TABLEAU, self.cells):
            if self.sizes[place] and self.builds[card * 52 + self.top(place)]:
                return place
        return -1

    def off_tableau(self) -> int:
        """The cards in the stock, waste and reserve."""
        cards = 0
        for at in range(self.sizes[WASTE]):
            cards |= ONE << self.talon[self.cards[WASTE * ROOM + at]]
        for at in range(self.sizes[RESERVE]):
            cards |= ONE << self.cards[RESERVE * ROOM + at]
        return cards

    def out(self) -> int:
        cards = 0
        for suit in range(4):
            cards |= ((ONE << self.sizes[self.foundations + suit]) - 1) << 13 * suit
        return cards

    def pack(self) -> None:
        pointer = self.pointer
        if self.free_turning and not self.compulsory:
            # Turning leads from here to the start of a pass, and back.
            if pointer % self.turn == 0 or pointer == self.sizes[WASTE]:
                self.pointer = 0
        for place in range(TABLEAU, self.cells):
            self.whole[place] = self.sizes[place]
            if self.sizes[place]:
                self.sizes[place] = self.first_of_run(place) + 1
        PileArrays.pack(self)
        for place in range(TABLEAU, self.cells):
            self.sizes[place] = self.whole[place]
        self.pointer = pointer

    def unpack(self, node: int) -> None:
        PileArrays.unpack(self, node)
        placed = self.off_tableau() | self.out()
        for place in range(TABLEAU, self.cells):
            for at in range(self.sizes[place]):
                placed |= ONE << self.cards[place * ROOM + at]
        for rank in range(11, -1, -1):
            for card in range(rank, 52, 13):
                if not placed >> card & 1:
                    place = self.carrier(card)
                    self.cards[place * ROOM + self.sizes[place]] = card
                    self.sizes[place] += 1

    def expand(self) -> None:
        self.survey()
        # A search that may not turn wants the best position in reach, even in a lost game.
        if self.may_turn and self.aim == ALL_OUT and self.is_blocked():
            return
        for suit in range(4):
            card = 13 * suit + self.sizes[self.foundations + suit]
            if card < 13 * suit + 13 and self.is_safe(card) and self.put_up(card):
                return
        for suit in range(4):
            if self.sizes[self.foundations + suit] < 13:
                self.put_up(13 * suit + self.sizes[self.foundations + suit])
            if self.take_back:
                self.play_from(self.foundations + suit)
        if self.sizes[RESERVE]:
            self.play_to_tableau(RESERVE, self.top(RESERVE), 1, 1)
        for place in range(TABLEAU, self.cells):
            if self.sizes[place]:
                first = self.first_of_run(place)
                card = self.cards[place * ROOM + first]
                self.play_to_tableau(place, card, self.sizes[place] - first, 1)
        self.play_from(WASTE)
        if self.may_turn:
            self.play_stock()

    def put_up(self, card: int) -> bool:
        """Offer that move if `card` is exposed, or would be once its twin took the cards on it."""
        for source in range(RESERVE, self.cells):
            if self.top(source) == card:
                self.attempt(source, self.home[card], 1)
                return True
        for source in range(TABLEAU, self.cells):
            size = self.sizes[source]
            for at in range(self.first_of_run(source) if size else 0, size - 1):
                if self.cards[source * ROOM + at] == card:
                    target = self.carrier(self.cards[source * ROOM + at + 1])
                    if target >= 0:
                        entries = self.entries
                        self.note(source << 16 | target << 8 | (size - at - 1))
                        self.play(source, target, size - at - 1)
                        self.attempt(source, self.home[card], 1)
                        self.rewind(entries)
                        self.trail_length = 0
                    return target >= 0
        return False

    def is_blocked(self) -> bool:
        """Whether the game is lost even if a card, once uncovered, could carry any number."""
        up, to_hand = self.out(), self.off_tableau()
        spare = to_hand | up if self.take_back else to_hand
        bare = seated = 0  # the cards that could be uncovered, and those that could find a place
        gap, before = self.gap >= 0, -1
        while before != bare + seated + up:
            before = bare + seated + up
            carriers = bare | spare & seated
            black = (carriers | carriers >> 13) & SUIT
            red = (carriers >> 26 | carriers >> 39) & SUIT
            black, red = red >> 1 | KING * gap, black >> 1 | KING * gap
            seated = black | black << 13 | red << 26 | red << 39
            for suit in range(4):
                held = (up | bare | to_hand) >> 13 * suit & SUIT
                up |= (held & ~(held + 1)) << 13 * suit
            cleared = 0
            for place in range(TABLEAU, self.cells):
                leaves, above = True, 0
                for at in range(self.sizes[place] - 1, -1, -1):
                    card = self.cards[place * ROOM + at]
                    if leaves:
                        bare |= ONE << card
                    elif at < self.down[place] or not self.builds[above * 52 + card]:
                        break
                    leaves, above = (up | seated) >> card & 1 != 0, card
                cleared += leaves
            if cleared and not gap:
                gap, before = True, -1
        return up != (ONE << 52) - 1
