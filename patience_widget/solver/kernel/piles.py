"""A position of any game as arrays of small numbers, with moves that can be taken back.

The stock and waste are one row, the *talon*, in which `pointer` cards lie on the waste.
"""

from __future__ import annotations

from .rows import RESERVE, ROOM, STOCK, TABLEAU, WASTE
from .search import Search, buffer

BREAK = 52  # in a key: the end of a pile
FACE_UP = 53  # in a key: the cards before this are face down
ONE = 1


class PileArrays(Search):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], homes: list[int]
    ) -> None:
        self.cells = TABLEAU + switches["piles"]
        self.foundations = self.cells + switches["cells"]
        self.places = self.foundations + switches["foundations"]
        self.total, self.turn = switches["cards"], switches["turn"]
        self.singly, self.compulsory = switches["singly"], switches["compulsory"]
        self.refill = switches["refill"]
        self.per_suit = switches["foundations"] // 4
        self.talon_words = switches["talon"] // 60 + 1
        self.pile_words = 1 + self.talon_words + switches["foundations"] // 15 + 1
        tokens = self.total + 2 * self.foundations
        Search.__init__(self, self.pile_words + tokens // 10 + 1, positions, memory)

        self.cards = buffer("i", self.places * ROOM)
        self.sizes, self.down = buffer("i", self.places), buffer("i", self.places)
        self.talon, self.present = buffer("i", ROOM), buffer("q", 4)
        self.order = buffer("i", self.places)
        self.journal = buffer("i", 6 * 2048)
        # For each card, its foundations, and the height at which each takes it.
        self.home, self.height = buffer("i", len(homes)), buffer("i", len(homes))
        self.starts = buffer("i", 52)
        for at in range(len(homes) // 2):
            card, place, height = at // self.per_suit, homes[2 * at], homes[2 * at + 1]
            self.home[at], self.height[at] = place, height
            self.cards[place * ROOM + height] = card
            self.starts[card] |= height == 0

    def load(self, packed: bytes) -> None:
        """Take up a position as `packing.pack` writes it, and make any compulsory moves."""
        self.talon_size = packed[3]
        for word in range(4):
            self.present[word] = 0
        at = 4
        for index in range(self.talon_size):
            self.talon[index] = packed[at + index]
            self.present[index // 60] |= ONE << index % 60
        at += self.talon_size
        self.pointer, self.redeals = packed[0], (packed[1] << 8 | packed[2]) - 1
        self.lay_talon()
        for place in range(RESERVE, self.places):
            if place > RESERVE:
                self.down[place] = packed[at]
                at += 1
            self.sizes[place] = packed[at]
            for height in range(packed[at]):
                self.cards[place * ROOM + height] = packed[at + 1 + height]
            at += packed[at] + 1
        self.entries = 0
        self.settle()
        self.entries = 0

    def lay_talon(self) -> None:
        """The waste's row holds the places in `talon` of the cards that are left."""
        length = 0
        for index in range(self.talon_size):
            self.cards[WASTE * ROOM + length] = index
            length += self.present[index // 60] >> index % 60 & 1
        self.sizes[WASTE] = length

    def top(self, place: int) -> int:
        """The card that can be played from a place, or -1."""
        if place == WASTE:
            return self.talon[self.cards[WASTE * ROOM + self.pointer - 1]] if self.pointer else -1
        return self.cards[place * ROOM + self.sizes[place] - 1] if self.sizes[place] else -1

    def play(self, source: int, target: int, count: int) -> None:
        self.shift(source, target, count)
        self.settle()

    def shift(self, source: int, target: int, count: int) -> None:
        entry = self.entries * 6
        self.entries += 1
        self.journal[entry], self.journal[entry + 1] = source, target
        self.journal[entry + 2], self.journal[entry + 3] = count, self.down[source]
        self.journal[entry + 4] = self.pointer
        left = self.sizes[WASTE] - self.pointer
        if target == WASTE:
            self.pointer += self.turn if left >= self.turn else (1 if self.singly else left)
        elif target == STOCK:
            self.pointer = 0
            self.redeals -= self.redeals > 0
        elif source <= WASTE:
            self.pointer -= source == WASTE
            row = WASTE * ROOM + self.pointer
            index = self.journal[entry + 5] = self.cards[row]
            for at in range(row, WASTE * ROOM + self.sizes[WASTE] - 1):
                self.cards[at] = self.cards[at + 1]
            self.sizes[WASTE] -= 1
            self.present[index // 60] ^= ONE << index % 60
            self.cards[target * ROOM + self.sizes[target]] = self.talon[index]
            self.sizes[target] += 1
        else:
            self.carry(source, target, count)
            self.down[source] = min(self.down[source], max(self.sizes[source] - 1, 0))

    def carry(self, source: int, target: int, count: int) -> None:
        self.sizes[source] -= count
        for at in range(count):
            card = self.cards[source * ROOM + self.sizes[source] + at]
            self.cards[target * ROOM + self.sizes[target] + at] = card
        self.sizes[target] += count

    def rewind(self, entries: int) -> None:
        while self.entries > entries:
            self.entries -= 1
            entry = self.entries * 6
            source, target = self.journal[entry], self.journal[entry + 1]
            self.pointer, self.down[source] = self.journal[entry + 4], self.journal[entry + 3]
            if target == STOCK:
                self.redeals += self.redeals >= 0
            elif source > WASTE:
                self.carry(target, source, self.journal[entry + 2])
            elif target != WASTE:
                index, row = (
                    self.journal[entry + 5],
                    WASTE * ROOM + self.pointer - (source == WASTE),
                )
                for at in range(WASTE * ROOM + self.sizes[WASTE], row, -1):
                    self.cards[at] = self.cards[at - 1]
                self.cards[row] = index
                self.sizes[WASTE] += 1
                self.present[index // 60] ^= ONE << index % 60
                self.sizes[target] -= 1

    def settle(self) -> None:
        """The compulsory moves, in the engine's order."""
        scan = TABLEAU
        while (self.compulsory or self.refill) and scan < self.foundations + 2:
            place = scan
            if scan >= self.cells:
                place = scan - 2 if scan >= self.cells + 2 else RESERVE + self.cells - scan
            scan = TABLEAU if self.settle_place(place) else scan + 1

    def settle_place(self, place: int) -> bool:
        card = self.top(place)
        if card >= 0 and self.compulsory and self.starts[card]:
            for at in range(card * self.per_suit, (card + 1) * self.per_suit):
                if self.height[at] == 0 and self.sizes[self.home[at]] == 0:
                    self.shift(place, self.home[at], 1)
                    return True
        elif card < 0 and self.refill and TABLEAU <= place < self.cells and self.sizes[self.refill]:
            self.shift(STOCK if self.top(self.refill) < 0 else self.refill, place, 1)
            return True
        return False

    def pack(self) -> None:
        """Write the position into `key`, with its piles and its cells in a standard order."""
        for at in range(self.width):
            self.key[at] = 0
        self.key[0] = self.pointer | self.sizes[RESERVE] << 8 | (self.redeals + 1) << 16
        for word in range(self.talon_words):
            self.key[1 + word] = self.present[word]
        for at in range(self.places - self.foundations):
            height = self.sizes[self.foundations + at]
            self.key[1 + self.talon_words + at // 15] |= (ONE * height) << at % 15 * 4
        for place in range(TABLEAU, self.foundations):
            at = place
            while at != TABLEAU and at != self.cells and self.precedes(place, self.order[at - 1]):
                self.order[at] = self.order[at - 1]
                at -= 1
            self.order[at] = place
        self.word, self.bit = self.pile_words, 0
        for at in range(TABLEAU, self.foundations):
            place = self.order[at]
            for height in range(self.sizes[place]):
                if height and height == self.down[place]:
                    self.write(FACE_UP)
                self.write(self.cards[place * ROOM + height])
            self.write(BREAK)

    def precedes(self, one: int, other: int) -> bool:
        """An order of piles in which most moves change nothing, so that sorting is quick."""
        for height in range(min(self.sizes[one], self.sizes[other])):
            difference = self.cards[one * ROOM + height] - self.cards[other * ROOM + height]
            if difference:
                return difference < 0
        if self.sizes[one] != self.sizes[other]:
            return self.sizes[one] < self.sizes[other]
        return self.down[one] < self.down[other]

    def write(self, token: int) -> None:
        self.key[self.word] |= token << self.bit
        self.bit += 6
        if self.bit == 60:
            self.word, self.bit = self.word + 1, 0

    def unpack(self, node: int) -> None:
        first = node * self.width
        header = self.words[first]
        self.pointer, self.sizes[RESERVE], self.redeals = (
            header & 255,
            header >> 8 & 255,
            (header >> 16) - 1,
        )
        for word in range(self.talon_words):
            self.present[word] = self.words[first + 1 + word]
        self.lay_talon()
        for at in range(self.places - self.foundations):
            heights = self.words[first + 1 + self.talon_words + at // 15]
            self.sizes[self.foundations + at] = heights >> at % 15 * 4 & 15
        at = 0
        for place in range(TABLEAU, self.foundations):
            self.sizes[place] = self.down[place] = 0
            while True:
                token = self.words[first + self.pile_words + at // 10] >> at % 10 * 6 & 63
                at += 1
                if token == BREAK:
                    break
                if token == FACE_UP:
                    self.down[place] = self.sizes[place]
                else:
                    self.cards[place * ROOM + self.sizes[place]] = token
                    self.sizes[place] += 1
        self.entries = 0
