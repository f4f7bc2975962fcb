"""Packs a position of piles into a few words.

A move changes two piles, and the same piles come up again and again. So each different pile is
given a number, in a tree of cards, and a key holds only the numbers.
"""

from __future__ import annotations

from .piles import PileArrays
from .rows import FIELDS, FIRST_OVER, MET, NEXT, RESERVE, ROOM, STAMP, TOKEN, UNDER
from .search import buffer

FACE_DOWN = 64  # a token is a card, perhaps with this, and then its height
TOKENS = 128
NUMBER_BITS = 30
WORD_BITS = 60


class PileKeys(PileArrays):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        self.talon_words = switches["talon"] // WORD_BITS + 1
        # A pile that only shrinks is stored as its size.
        bytes_needed = switches["foundations"] + max(switches["reserves"] - 1, 0)
        bytes_needed += switches["cells"] + switches["piles"] * switches["still"]
        width = 1 + self.talon_words + (bytes_needed + 6) // 7
        width += 0 if switches["still"] else (switches["piles"] + 1) // 2
        self.most_piles = min(8 * positions + 4096, memory // 6 // (4 * FIELDS))
        spare = memory - 4 * FIELDS * self.most_piles
        PileArrays.__init__(self, positions, spare, switches | {"width": width}, tables)
        self.tree = buffer("i", self.most_piles * FIELDS)
        self.numbers, self.order = buffer("i", self.places * ROOM), buffer("i", self.places)
        self.forget_piles()

    def forget_piles(self) -> None:
        """Number 0 is the empty pile, and those of one card come next."""
        for at in range((TOKENS + 1) * FIELDS):
            self.tree[at] = 0
        for token in range(TOKENS):
            self.tree[(token + 1) * FIELDS + TOKEN] = token
        self.known_piles = TOKENS + 1

    def number(self, place: int) -> int:
        row, size = place * ROOM, self.sizes[place]
        for height in range(self.numbered[place], size):
            token = self.cards[row + height] + FACE_DOWN * (height < self.down[place])
            self.numbers[row + height] = (
                self.pile_over(self.numbers[row + height - 1], token + TOKENS * height)
                if height
                else token + 1
            )
        self.numbered[place] = size
        return self.numbers[row + size - 1] if size else 0

    def pile_over(self, under: int, token: int) -> int:
        pile = self.tree[under * FIELDS + FIRST_OVER]
        while pile and self.tree[pile * FIELDS + TOKEN] != token:
            pile = self.tree[pile * FIELDS + NEXT]
        if pile == 0:
            pile, first = self.known_piles, self.known_piles * FIELDS
            self.known_piles += 1
            # Enough is held back for the moves in hand.
            self.overflowed |= self.known_piles > self.most_piles - 2048
            self.known_piles = min(self.known_piles, self.most_piles - 1)
            self.tree[first + UNDER], self.tree[first + TOKEN] = under, token
            self.tree[first + NEXT] = self.tree[under * FIELDS + FIRST_OVER]
            self.tree[first + FIRST_OVER] = self.tree[first + MET] = self.tree[first + STAMP] = 0
            if pile < self.known_piles:
                self.tree[under * FIELDS + FIRST_OVER] = pile
        return pile

    def pack(self) -> None:
        """Write the position into `key`, with its piles and its cells in a standard order."""
        header = self.pointer | self.sizes[RESERVE] << 8 | (self.redeals + 1) << 16
        header |= (self.base + 1) << 32
        if self.has_hole and self.sizes[self.sink]:
            header |= (self.top(self.sink) % 13 + 1) << 40
        self.key[0] = header
        for word in range(self.talon_words):
            self.key[1 + word] = self.present[word]
        word = 1 + self.talon_words
        if not self.still:
            first_free = self.cells if self.order_matters() else self.tableau
            for place in range(self.tableau, self.cells):
                size = self.sizes[place]
                if size and self.numbered[place] == size:
                    number = self.numbers[place * ROOM + size - 1]
                else:
                    number = self.number(place)
                at = place
                while at > first_free and number < self.order[at - 1]:
                    self.order[at] = self.order[at - 1]
                    at -= 1
                self.order[at] = number
            for at in range(self.tableau, self.cells, 2):
                second = self.order[at + 1] if at + 1 < self.cells else 0
                self.key[word] = second << NUMBER_BITS | self.order[at]
                word += 1
        for place in range(self.cells, self.foundations):
            at, number = place, self.cards[place * ROOM] + 1 if self.sizes[place] else 0
            while at > self.cells and number < self.order[at - 1]:
                self.order[at] = self.order[at - 1]
                at -= 1
            self.order[at] = number
        bits = used = 0
        for place in range(RESERVE + 1, self.sink):
            if self.still or not self.tableau <= place < self.cells:
                in_cell = self.cells <= place < self.foundations
                number = self.order[place] if in_cell else self.sizes[place]
                bits, used = bits | number << used, used + 8
                if used == 56:
                    self.key[word] = bits
                    word, bits, used = word + 1, 0, 0
        if used:
            self.key[word] = bits

    def unpack(self, node: int) -> None:
        word = node * self.width
        header = self.words[word]
        self.pointer, self.sizes[RESERVE] = header & 255, header >> 8 & 255
        self.redeals = (header >> 16 & 65535) - 1
        if self.base_chosen:
            self.set_base((header >> 32 & 255) - 1)
        if self.places > self.sink:
            self.sizes[self.sink] = header >> 40 > 0
            self.cards[self.sink * ROOM] = (header >> 40) - 1
        changed = False
        for at in range(self.talon_words):
            changed |= self.present[at] != self.words[word + 1 + at]
            self.present[at] = self.words[word + 1 + at]
        if changed:
            self.lay_talon()
        word += 1 + self.talon_words
        if not self.still:
            for at in range(self.cells - self.tableau):
                both = self.words[word + at // 2] >> at % 2 * NUMBER_BITS
                self.lay_pile(self.tableau + at, both & ((1 << NUMBER_BITS) - 1))
            word += (self.cells - self.tableau + 1) // 2
        used = 0
        for place in range(RESERVE + 1, self.sink):
            if self.still or not self.tableau <= place < self.cells:
                number = self.words[word] >> used & 255
                if self.cells <= place < self.foundations:
                    self.cards[place * ROOM], number = number - 1, min(number, 1)
                self.sizes[place], self.down[place] = number, 0
                used += 8
                if used == 56:
                    word, used = word + 1, 0
        self.entries = self.base_entry = 0

    def lay_pile(self, place: int, pile: int) -> None:
        row, valid = place * ROOM, self.numbered[place]
        size = self.tree[pile * FIELDS + TOKEN] // TOKENS + 1 if pile else 0
        self.sizes[place] = self.numbered[place] = size
        down, height = 0, size - 1
        while pile and not (height < valid and self.numbers[row + height] == pile):
            token = self.tree[pile * FIELDS + TOKEN]
            self.numbers[row + height], self.cards[row + height] = pile, token & (FACE_DOWN - 1)
            if down == 0 and token & FACE_DOWN:
                down = height + 1
            pile, height = self.tree[pile * FIELDS + UNDER], height - 1
        self.down[place] = down or min(self.down[place], height + 1)
