"""A position of any game as arrays of small numbers, with moves that can be taken back.

The stock and waste are one row, the *talon*, in which `pointer` cards lie on the waste.
"""

from __future__ import annotations

from .rows import PAIR, RESERVE, ROOM, STOCK, TABLEAU, WASTE
from .search import Search, buffer, filled

BREAK = 52  # in a key: the end of a pile
FACE_UP = 53  # in a key: the cards before this are face down
ONE = 1


class PileArrays(Search):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        self.tableau = TABLEAU + max(switches["reserves"] - 1, 0)
        self.cells = self.tableau + switches["piles"]
        self.foundations = self.cells + switches["cells"]
        # After the foundations may come a hole or a discard pile, whose size is not stored.
        self.sink = self.foundations + switches["foundations"]
        self.places = self.sink + switches["sinks"]
        self.total, self.ranks, self.turn = switches["cards"], switches["ranks"], switches["turn"]
        self.singly, self.compulsory = switches["singly"], switches["compulsory"]
        self.refill, self.waste_refills = switches["refill"], switches["waste_refills"]
        self.has_hole, self.turns_to_hole = switches["has_hole"], switches["turns_to_hole"]
        self.deals_rows, self.whole_suits = switches["deals_rows"], switches["whole_suits"]
        self.gathers, self.reshuffles = switches["gathers"], switches["reshuffles"]
        self.still, self.base_chosen = switches["still"], switches["base_chosen"]
        self.closed, self.clock = switches["closed"], switches["clock"]
        self.talon_words = switches["talon"] // 60 + 1
        self.pile_words = 1 + self.talon_words + (switches["foundations"] + 11) // 12
        # A pile that only shrinks is stored as its size.
        tokens = 2 * (self.foundations - self.cells) + self.cells + 4
        tokens += 0 if self.still else self.total + self.cells - self.tableau
        Search.__init__(self, self.pile_words + tokens // 10 + 1, positions, memory)
        self.cards = buffer("i", self.places * ROOM)
        self.sizes, self.down = buffer("i", self.places), buffer("i", self.places)
        self.talon, self.present = buffer("i", ROOM), buffer("q", 4)
        self.order = buffer("i", self.places)
        self.journal = buffer("i", 6 * 2048)
        self.gathered, self.gathered_sizes = buffer("i", ROOM), buffer("i", self.places)
        self.wanted = buffer("i", 52)
        self.shuffles = buffer("i", self.reshuffles * self.total)
        self.automatic, self.automatics = filled(tables["automatic"]), len(tables["automatic"])
        self.covers, self.has_covers = filled(tables["covers"]), len(tables["covers"]) > 0
        # For each card, its foundations, and the height at which each takes it.
        self.home, self.height = filled(tables["homes"]), filled(tables["heights"])
        self.per_suit = len(tables["homes"]) // 52
        self.starts, self.base = buffer("i", 52), -1
        for at in range(52 * self.per_suit):
            self.cards[self.home[at] * ROOM + self.height[at]] = at // self.per_suit
            self.starts[at // self.per_suit] |= self.height[at] == 0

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
        if self.base_chosen:
            self.set_base(packed[at])
            at += 1
        for index in range(len(packed) - at):
            self.shuffles[index] = packed[at + index]
        self.entries = self.base_entry = 0
        self.settle()
        self.entries = 0

    def set_base(self, base: int) -> None:
        """Where the player chooses it. While it is 0, any card starts a foundation."""
        if base != self.base:
            self.base = base
            for at in range(52 * self.per_suit):
                card = at // self.per_suit
                if self.height[at] < ROOM - 1:
                    self.height[at] = (card % 13 + 1 - base + self.ranks) % self.ranks * (base > 0)
                    if base:
                        self.cards[self.home[at] * ROOM + self.height[at]] = card

    def lay_talon(self) -> None:
        """The waste's row holds the places in `talon` of the cards that are left."""
        length = 0
        for index in range(self.talon_size):
            self.cards[WASTE * ROOM + length] = index
            length += self.present[index // 60] >> index % 60 & 1
        self.sizes[WASTE] = length

    def top(self, place: int) -> int:
        """The card that can be played from a place, or -1."""
        if place == STOCK:
            left = self.sizes[WASTE] - self.pointer
            return self.talon[self.cards[WASTE * ROOM + self.pointer]] if left else -1
        if place == WASTE:
            return self.talon[self.cards[WASTE * ROOM + self.pointer - 1]] if self.pointer else -1
        return self.cards[place * ROOM + self.sizes[place] - 1] if self.sizes[place] else -1

    def is_covered(self, place: int) -> bool:
        if place == RESERVE:
            return self.sizes[place] > 1 and self.closed != 0
        if self.clock:
            arrived = self.sizes[place + self.ranks] + (place == self.cells - 1)
            return self.sizes[place] + arrived <= self.clock
        if self.has_covers and self.covers[2 * place]:
            return self.sizes[self.covers[2 * place]] + self.sizes[self.covers[2 * place + 1]] > 0
        return False

    def play(self, source: int, target: int, count: int) -> None:
        if count == PAIR:
            self.shift(source, self.sink, 1)
            self.shift(target, self.sink, 1)
        elif target == WASTE and self.deals_rows:
            for place in range(self.tableau, min(self.cells, self.tableau + self.sizes[WASTE])):
                self.shift(STOCK, place, 1)
        else:
            self.shift(
                source, self.sink if target == WASTE and self.turns_to_hole else target, count
            )
        self.settle()

    def shift(self, source: int, target: int, count: int) -> None:
        entry = self.entries * 6
        self.entries += 1
        self.journal[entry], self.journal[entry + 1] = source, target
        self.journal[entry + 2], self.journal[entry + 3] = count, self.down[source]
        self.journal[entry + 4] = self.pointer
        if self.base == 0 and target >= self.foundations:
            self.set_base(self.top(source) % 13 + 1)
            self.base_entry = self.entries
        left = self.sizes[WASTE] - self.pointer
        if target == WASTE:
            self.pointer += self.turn if left >= self.turn else (1 if self.singly else left)
        elif target == STOCK:
            self.pointer = 0
            if self.gathers:
                self.gather()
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

    def gather(self) -> None:
        """Pick the tableau up and deal it again. Only the latest such redeal can be taken back."""
        count = 0
        for place in range(self.tableau, self.cells):
            self.gathered_sizes[place] = self.sizes[place]
            for at in range(self.sizes[place]):
                self.gathered[count] = self.cards[place * ROOM + self.sizes[place] - 1 - at]
                self.wanted[self.gathered[count]] += self.reshuffles > 0
                count += 1
        source = (self.redeals - 1) * self.total
        for place in range(self.tableau, self.cells):
            first = (place - self.tableau) * self.gathers
            self.sizes[place] = max(min(self.gathers, count - first), 0)
            for at in range(self.sizes[place]):
                card = self.gathered[first + at]
                if self.reshuffles:
                    while self.wanted[self.shuffles[source]] == 0:
                        source += 1
                    card, source = self.shuffles[source], source + 1
                    self.wanted[card] -= 1
                self.cards[place * ROOM + self.sizes[place] - 1 - at] = card

    def ungather(self) -> None:
        count = 0
        for place in range(self.tableau, self.cells):
            self.sizes[place] = self.gathered_sizes[place]
            for at in range(self.sizes[place]):
                self.cards[place * ROOM + self.sizes[place] - 1 - at] = self.gathered[count]
                count += 1

    def rewind(self, entries: int) -> None:
        while self.entries > entries:
            if self.base > 0 and self.entries == self.base_entry:
                self.set_base(0)
                self.base_entry = 0
            self.entries -= 1
            entry = self.entries * 6
            source, target = self.journal[entry], self.journal[entry + 1]
            self.pointer, self.down[source] = self.journal[entry + 4], self.journal[entry + 3]
            if target == STOCK:
                self.redeals += self.redeals >= 0
                if self.gathers:
                    self.ungather()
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
        scan = 0
        while scan < self.automatics:
            scan = 0 if self.settle_place(self.automatic[scan]) else scan + 1

    def settle_place(self, place: int) -> bool:
        if self.whole_suits and self.put_suit_out():
            return True
        card = self.top(place)
        if card >= 0:
            if self.compulsory and self.starts[card] and not self.is_covered(place):
                for at in range(card * self.per_suit, (card + 1) * self.per_suit):
                    if self.height[at] == 0 and self.sizes[self.home[at]] == 0:
                        self.shift(place, self.home[at], 1)
                        return True
        elif place == WASTE:
            if self.waste_refills and self.sizes[WASTE]:
                self.shift(STOCK, WASTE, 1)
                return True
        elif self.refill and self.tableau <= place < self.cells:
            for source in range(self.refill, self.tableau if self.refill == RESERVE else RESERVE):
                if self.sizes[source]:
                    self.shift(STOCK if self.top(source) < 0 else source, place, 1)
                    return True
        return False

    def put_suit_out(self) -> bool:
        for place in range(self.tableau, self.cells):
            size, count = self.sizes[place], 1
            if size - self.down[place] >= self.ranks and self.top(place) % 13 == 0:
                last = place * ROOM + size - 1
                while count < self.ranks and self.cards[last - count] == self.cards[last] + count:
                    count += 1
            if count == self.ranks:
                target = self.foundations
                while self.sizes[target]:
                    target += 1
                self.shift(place, target, count)
                return True
        return False

    def order_matters(self) -> bool:
        """Whether the piles will be told apart, by a row from the stock or by a redeal."""
        if self.deals_rows:
            return self.sizes[WASTE] > 0
        return self.gathers > 0 and not self.reshuffles and self.redeals != 0

    def pack(self) -> None:
        """Write the position into `key`, with its piles and its cells in a standard order."""
        for at in range(self.width):
            self.key[at] = 0
        self.key[0] = self.pointer | self.sizes[RESERVE] << 8 | (self.redeals + 1) << 16
        self.key[0] |= (self.base + 1) << 32
        if self.has_hole and self.sizes[self.sink]:
            self.key[0] |= (self.top(self.sink) % 13 + 1) << 40
        for word in range(self.talon_words):
            self.key[1 + word] = self.present[word]
        for at in range(self.sink - self.foundations):
            height = self.sizes[self.foundations + at]
            self.key[1 + self.talon_words + at // 12] |= (ONE * height) << at % 12 * 5
        self.word, self.bit = self.pile_words, 0
        moving = self.cells if self.still else self.tableau
        for place in range(RESERVE + 1, moving):
            for _ in range(self.sizes[place] // 63):
                self.write(63)
            self.write(self.sizes[place] % 63)
        first_free = self.cells if self.order_matters() else moving
        for place in range(moving, self.foundations):
            at = place
            while at > first_free and at != self.cells and self.precedes(place, self.order[at - 1]):
                self.order[at] = self.order[at - 1]
                at -= 1
            self.order[at] = place
        for at in range(moving, self.foundations):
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

    def read(self) -> int:
        token = self.words[self.word] >> self.bit & 63
        self.bit += 6
        if self.bit == 60:
            self.word, self.bit = self.word + 1, 0
        return token

    def unpack(self, node: int) -> None:
        first = node * self.width
        header = self.words[first]
        self.pointer, self.sizes[RESERVE] = header & 255, header >> 8 & 255
        self.redeals = (header >> 16 & 65535) - 1
        if self.base_chosen:
            self.set_base((header >> 32 & 255) - 1)
        if self.places > self.sink:
            self.sizes[self.sink] = header >> 40 > 0
            self.cards[self.sink * ROOM] = (header >> 40) - 1
        for word in range(self.talon_words):
            self.present[word] = self.words[first + 1 + word]
        self.lay_talon()
        for at in range(self.sink - self.foundations):
            heights = self.words[first + 1 + self.talon_words + at // 12]
            self.sizes[self.foundations + at] = heights >> at % 12 * 5 & 31
        self.word, self.bit = first + self.pile_words, 0
        moving = self.cells if self.still else self.tableau
        for place in range(RESERVE + 1, moving):
            token = self.sizes[place] = self.read()
            while token == 63:
                token = self.read()
                self.sizes[place] += token
            self.down[place] = 0
        for place in range(moving, self.foundations):
            self.sizes[place] = self.down[place] = 0
            while True:
                token = self.read()
                if token == BREAK:
                    break
                if token == FACE_UP:
                    self.down[place] = self.sizes[place]
                else:
                    self.cards[place * ROOM + self.sizes[place]] = token
                    self.sizes[place] += 1
        self.entries = self.base_entry = 0
