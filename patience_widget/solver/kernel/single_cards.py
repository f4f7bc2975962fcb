"""Games with one card to a place: a grid that is sorted, and a row that closes up."""

from .rows import LINKS, ROOM, STOCK, TABLEAU, WASTE
from .search import Search, buffer

GAP = 63
LONGEST_LINE = 255


class SingleCardSearch(Search):
    def __init__(self, positions: int, memory: int, switches: dict[str, int]) -> None:
        self.places, self.ranks, self.total = (
            switches["piles"],
            switches["ranks"],
            switches["cards"],
        )
        Search.__init__(self, self.places // 10 + 1, positions, memory)
        self.cards, self.saved = buffer("i", ROOM), buffer("i", ROOM)
        self.shuffles = buffer("i", switches["reshuffles"] * self.total)
        self.may_turn, self.greedy = True, False

    def load(self, packed: bytes) -> None:
        """Take up a position as `packing.pack` writes it."""
        self.redeals, at = packed[2] - 1, 5
        for place in range(self.places):
            self.cards[place] = packed[at + 2] if packed[at + 1] else GAP
            at += 2 + packed[at + 1]
        for index in range(len(packed) - at if self.redeals else 0):
            self.shuffles[index] = packed[at + index]

    def start(self, packed: bytes) -> None:
        self.clear()
        self.load(packed)
        self.offer()

    def line(self, packed: bytes, node: int) -> list[int]:
        """The moves from the start to `node`."""
        nodes, moves = self.path(node), []
        for at in range(1, len(nodes)):
            self.unpack(nodes[at - 1])
            moves += self.steps_to(nodes[at])
        return moves

    def offer(self) -> None:
        """Store and queue the working position, if it is new."""

    def attempt(self, source: int, target: int) -> None:
        self.trail_length = 0
        self.note(source << 16 | target << 8 | 1)
        self.offer()

    def is_stored(self) -> bool:
        """Whether the working position was new, and has now been stored."""
        for word in range(self.width):
            bits = 0
            for place in range(min(10 * word + 10, self.places) - 1, 10 * word - 1, -1):
                bits = bits << 6 | self.cards[place]
            self.key[word] = bits
        self.key[self.width - 1] |= self.redeals << 54
        return self.is_new()

    def unpack(self, node: int) -> None:
        for place in range(self.places):
            self.cards[place] = self.words[node * self.width + place // 10] >> place % 10 * 6 & 63
        self.redeals = self.words[(node + 1) * self.width - 1] >> 54


class GridSearch(SingleCardSearch):
    def __init__(self, positions: int, memory: int, switches: dict[str, int]) -> None:
        SingleCardSearch.__init__(self, positions, memory, switches)
        self.wanted = buffer("i", 64)

    def expand(self) -> None:
        for gap in range(self.places):
            if self.cards[gap] != GAP:
                continue
            starts_row = gap % self.ranks == 0
            wanted = -1 if starts_row or self.cards[gap - 1] == GAP else self.cards[gap - 1] + 1
            for source in range(self.places):
                card = self.cards[source]
                if card != GAP and (card % 13 == 1 if starts_row else card == wanted):
                    self.cards[gap], self.cards[source] = card, GAP
                    self.attempt(TABLEAU + source, TABLEAU + gap)
                    self.cards[gap], self.cards[source] = GAP, card
        if self.may_turn and self.redeals:
            self.redeal()

    def sorted_length(self, first: int) -> int:
        length, card = 0, self.cards[first]
        if card != GAP and card % 13 == 1:
            while length < self.ranks - 1 and self.cards[first + length] == card + length:
                length += 1
        return length

    def redeal(self) -> None:
        for place in range(self.places):
            self.saved[place] = self.cards[place]
        for row in range(self.places // self.ranks):
            first = row * self.ranks
            for place in range(first + self.sorted_length(first), first + self.ranks):
                self.wanted[self.cards[place]] += 1
        source = (self.redeals - 1) * self.total
        for row in range(self.places // self.ranks):
            gap = row * self.ranks + self.sorted_length(row * self.ranks)
            self.cards[gap] = GAP
            for place in range(gap + 1, (row + 1) * self.ranks):
                while self.wanted[self.shuffles[source]] == 0:
                    source += 1
                self.cards[place], source = self.shuffles[source], source + 1
                self.wanted[self.cards[place]] -= 1
        self.wanted[GAP] = 0
        self.redeals -= 1
        self.attempt(WASTE, STOCK)
        self.redeals += 1
        for place in range(self.places):
            self.cards[place] = self.saved[place]

    def offer(self) -> None:
        if not self.is_stored():
            return
        left, strays = self.total, 0
        for row in range(self.places // self.ranks):
            first = row * self.ranks
            left -= self.sorted_length(first)
            for place in range(first + 1, first + self.ranks):
                card, before = self.cards[place], self.cards[place - 1]
                if card == GAP:
                    strays += 5 * (before == GAP or before % 13 == self.ranks - 1)
                else:
                    # A card far from its column has many moves still to make.
                    strays += abs(card % 13 - 1 - (place - first))
        if self.redeals > 0 and not self.may_turn:
            # Before a shuffle that is not known, nothing counts but the sorted cards.
            self.queue(0, 64 * left + strays // 16, left == 0)
        elif self.redeals > 0:
            self.queue(LONGEST_LINE, 8 * left + strays, left == 0)
        else:
            # A win takes many moves that look no better, so lines of each length take turns.
            depth = self.links[self.parent * LINKS + 2] if self.parent >= 0 else 0
            self.queue(max(LONGEST_LINE - 1 - depth, 0), 2 * left + strays, left == 0)


class AccordionSearch(SingleCardSearch):
    def __init__(self, positions: int, memory: int, switches: dict[str, int]) -> None:
        SingleCardSearch.__init__(self, positions, memory, switches)
        self.lags = buffer("i", 13)

    def length(self) -> int:
        length = 0
        while length < self.places and self.cards[length] != GAP:
            length += 1
        return length

    def matches(self, one: int, other: int) -> bool:
        card, under = self.cards[one], self.cards[other]
        return card // 13 == under // 13 or card % 13 == under % 13

    def expand(self) -> None:
        length = self.length()
        for place in range(length):
            self.saved[place] = self.cards[place]
        for source in range(1, length):
            for target in range(source - 1, max(source - 4, -1), -2):
                if self.matches(source, target):
                    self.cards[target] = self.cards[source]
                    for place in range(source, length - 1):
                        self.cards[place] = self.cards[place + 1]
                    self.cards[length - 1] = GAP
                    self.attempt(TABLEAU + source, TABLEAU + target)
                    for place in range(target, length):
                        self.cards[place] = self.saved[place]

    def offer(self) -> None:
        if not self.is_stored():
            return
        length, matches = self.length(), 0
        for place in range(1, length):
            for distance in range(1, min(place, 4) + 1):
                matches += self.matches(place, place - distance) * (1 + distance % 2)
        # Each move shortens the row, so the search is a beam over rows of each length.
        self.queue(length, 16 * length - matches + 2 * self.sweeping(length), length == 1)

    def sweeping(self, length: int) -> int:
        """Cards of one rank at the end of the row can sweep up the rest. How far off is that?"""
        for rank in range(13):
            self.lags[rank] = 4 * length  # a card that has been covered counts as the farthest
        for place in range(length):
            self.lags[self.cards[place] % 13] -= place + 1
        least = self.lags[0]
        for rank in range(1, 13):
            least = min(least, self.lags[rank])
        return least
