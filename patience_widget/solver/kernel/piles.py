"""A position of any game as arrays of small numbers, with moves that can be taken back.

The stock and waste are one row, the *talon*, in which `pointer` cards lie on the waste.
"""

from __future__ import annotations

from .rows import BLANK, PAIR, RESERVE, ROOM, STOCK, TABLEAU, WASTE
from .search import Search, buffer, filled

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
        Search.__init__(self, switches["width"], positions, memory)
        self.cards = buffer("i", self.places * ROOM)
        self.sizes, self.down = buffer("i", self.places), buffer("i", self.places)
        self.talon, self.present = buffer("i", ROOM), buffer("q", 4)
        self.numbered = buffer("i", self.places)  # how far up each pile its numbers still hold
        self.journal = buffer("i", 6 * 2048)
        self.gathered, self.gathered_sizes = buffer("i", ROOM), buffer("i", self.places)
        self.wanted = buffer("i", BLANK + 1)
        self.shuffles = buffer("i", self.reshuffles * self.total)
        self.automatic, self.automatics = filled(tables["automatic"]), len(tables["automatic"])
        self.covers, self.has_covers = filled(tables["covers"]), len(tables["covers"]) > 0
        # For each card, its foundations, and the height at which each takes it.
        self.home, self.height = filled(tables["homes"]), filled(tables["heights"])
        self.per_suit = len(tables["homes"]) // 52
        self.starts, self.base = buffer("i", BLANK + 1), -1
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
            self.sizes[place], self.numbered[place] = packed[at], 0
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
        if self.top(place) == BLANK:
            return True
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
            if self.down[source] and self.down[source] >= self.sizes[source]:
                self.down[source] = max(self.sizes[source] - 1, 0)
                self.numbered[source] = min(self.numbered[source], self.down[source])

    def carry(self, source: int, target: int, count: int) -> None:
        self.sizes[source] -= count
        self.numbered[source] = min(self.numbered[source], self.sizes[source])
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
            first, self.numbered[place] = (place - self.tableau) * self.gathers, 0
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
            self.sizes[place], self.numbered[place] = self.gathered_sizes[place], 0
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
            if self.down[source] != self.journal[entry + 3]:
                self.numbered[source] = min(self.numbered[source], self.down[source])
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
                self.numbered[target] = min(self.numbered[target], self.sizes[target])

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
