"""A position as what each card lies on, and the moves and lines that change it.

A card lies on another, or on a *floor*. Piles that are alike share a floor, and each copy of a card
has its own number. So unlike `piles.py`, this can say which cards are not yet where they should be.
A line is a list of *steps*, each a card and what it is put on. Turns are not steps: they are made,
and paid for, when a card is drawn.

Places are the engine's, and one more, the talon, holds the waste and then the stock.
"""

from __future__ import annotations

from .rows import DEAL, FOLLOWS, ROOM, TOO_LONG
from .search import Search, buffer, filled

FACE_DOWN = 256  # added to what a card lies on
ONE = 1


class ShortcutPiles(Search):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        self.pack_size = switches["cards"]
        Search.__init__(self, (self.pack_size + 6) // 7 + 1, positions, memory)
        self.reserves, self.tableau = switches["reserves"], switches["tableau"]
        self.cells, self.foundations = switches["cells"], switches["foundations"]
        self.talon, self.turn = switches["talon"], switches["turn"]
        self.singly, self.deals_rows = switches["singly"], switches["deals_rows"]
        self.whole_suits, self.suit_size = switches["whole_suits"], switches["suit_size"]
        self.refills = switches["refills"]
        self.first_pointer, self.first_redeals = switches["pointer"], switches["redeals"]
        self.out = self.pack_size + self.foundations
        self.faces, self.suits = filled(tables["faces"]), filled(tables["suits"])
        self.heights, self.builds = filled(tables["heights"]), filled(tables["builds"])
        self.home_suits = filled(tables["home_suits"])
        self.first_sizes, self.first_down = filled(tables["sizes"]), filled(tables["down"])

        places = self.talon + 1
        self.cards = buffer("i", places * ROOM)
        self.sizes, self.down = buffer("i", places), buffer("i", places)
        self.saved_key, self.log = buffer("q", self.width), buffer("q", 4 * ROOM)
        self.above, self.costs = buffer("i", ROOM), buffer("i", self.capacity)
        self.cost = 0

    def restart(self) -> None:
        card = 0
        for place in range(self.talon + 1):
            self.sizes[place], self.down[place] = self.first_sizes[place], self.first_down[place]
            for at in range(self.sizes[place]):
                self.cards[place * ROOM + at] = card
                card += 1
        for place in range(self.talon + 1):
            for at in range(self.sizes[place]):
                self.record(place, at)
        self.pointer, self.redeals = self.first_pointer, self.first_redeals
        self.cost = self.entries = self.touched = 0

    def is_foundation(self, place: int) -> bool:
        return self.foundations <= place < self.talon

    def under(self, place: int, at: int) -> int:
        """What a card at that height lies on."""
        if at and place != self.talon:
            return self.cards[place * ROOM + at - 1]
        if self.tableau <= place < self.cells:
            if not (self.deals_rows and self.sizes[self.talon]):
                place = self.tableau
        elif self.cells <= place < self.foundations:
            place = self.cells
        elif self.whole_suits and self.is_foundation(place):
            place = self.foundations
        return self.pack_size + place

    def pair(self, card: int, under: int) -> int:
        return self.builds[self.faces[card] * 64 + self.faces[under]]

    def home_for(self, card: int) -> int:
        for place in range(self.foundations, self.talon):
            if (
                self.home_suits[place] == self.suits[card]
                and self.sizes[place] == self.heights[card]
            ):
                return place
        return -1

    def record(self, place: int, at: int) -> None:
        """Bring the key up to date for one card."""
        card, value = self.cards[place * ROOM + at], self.under(place, at)
        if at < self.down[place]:
            value += FACE_DOWN
        word, bit = card // 7, card % 7 * 9
        self.key[word] ^= ((self.key[word] >> bit & 511) ^ value) << bit

    def lay_out(self, node: int) -> None:
        """Make `node` the working position."""
        for at in range(self.width):
            self.key[at] = self.saved_key[at] = self.words[node * self.width + at]
        self.pointer, self.redeals = self.key[self.width - 1] & 255, self.key[self.width - 1] >> 8
        for place in range(self.talon + 1):
            self.sizes[place] = self.down[place] = 0
        for card in range(self.pack_size):
            self.above[card] = -1
        for card in range(self.pack_size):
            self.above[self.key[card // 7] >> card % 7 * 9 & 255] = card
        for first in range(self.pack_size):
            place = (self.key[first // 7] >> first % 7 * 9 & 255) - self.pack_size
            if place == self.talon:
                self.cards[place * ROOM + self.sizes[place]] = first
                self.sizes[place] += 1
            elif place >= 0:
                while self.sizes[place]:
                    place += 1
                card = first
                while card >= 0:
                    self.cards[place * ROOM + self.sizes[place]] = card
                    self.sizes[place] += 1
                    self.down[place] += self.key[card // 7] >> (card % 7 * 9 + 8) & 1
                    card = self.above[card]
        self.cost, self.entries, self.touched = self.costs[node], 0, 0

    def turned(self, pointer: int) -> int:
        """The size of the waste after one more turn."""
        left = self.sizes[self.talon] - pointer
        if left >= self.turn:
            return pointer + self.turn
        return pointer + (1 if self.singly else left)

    def turn_to(self, index: int) -> int:
        """Bring a card to the top of the waste. Returns the moves that it takes, or `TOO_LONG`."""
        moves, redealt = 0, False
        while self.pointer != index + 1:
            if self.pointer < self.sizes[self.talon]:
                self.pointer = self.turned(self.pointer)
            elif redealt or self.redeals == 1:
                return TOO_LONG
            else:
                # The count is one more than the redeals left, or 0 for any number.
                self.pointer, self.redeals, redealt = 0, max(self.redeals - 1, 0), True
            moves += 1
        return moves

    def shift(self, source: int, target: int, size: int) -> None:
        self.log[self.entries] = self.down[source] << 24 | source << 16 | target << 8 | size
        self.entries += 1
        self.touched |= ONE << source | ONE << target
        row, height = source * ROOM, self.sizes[target]
        if source == self.talon:
            self.cards[target * ROOM + height] = self.cards[row + size]
            for at in range(row + size + 1, row + self.sizes[source]):
                self.cards[at - 1] = self.cards[at]
            self.pointer, size = size, 1
        else:
            for at in range(size):
                card = self.cards[row + self.sizes[source] - size + at]
                self.cards[target * ROOM + height + at] = card
        self.sizes[source] -= size
        self.sizes[target] += size
        self.record(target, height)
        if self.down[source] and self.down[source] == self.sizes[source]:
            self.down[source] -= 1
            self.record(source, self.down[source])

    def rewind(self) -> None:
        """Go back to the position that was unpacked."""
        while self.entries:
            self.entries -= 1
            entry = self.log[self.entries]
            source, target, size = entry >> 16 & 255, entry >> 8 & 255, entry & 255
            row, end = source * ROOM, target * ROOM + self.sizes[target]
            if source == self.talon:
                for at in range(row + self.sizes[source], row + size, -1):
                    self.cards[at] = self.cards[at - 1]
                self.cards[row + size], size = self.cards[end - 1], 1
            else:
                for at in range(size):
                    self.cards[row + self.sizes[source] + at] = self.cards[end - size + at]
            self.sizes[source] += size
            self.sizes[target] -= size
            self.down[source] = entry >> 24
        for at in range(self.width):
            self.key[at] = self.saved_key[at]
        self.pointer, self.redeals = self.key[self.width - 1] & 255, self.key[self.width - 1] >> 8
        self.cost, self.touched = self.costs[self.parent], 0

    def play(self, source: int, target: int, size: int) -> None:
        self.shift(source, target, size)
        self.cost += 1
        if self.whole_suits:
            self.remove_suit(target)
            self.remove_suit(source)
        if self.refills and self.tableau <= source < self.cells and not self.sizes[source]:
            for reserve in range(self.reserves, self.tableau):
                if self.sizes[reserve] and not self.sizes[source]:
                    self.shift(reserve, source, 1)

    def deal(self) -> None:
        for place in range(self.tableau, self.cells):
            if self.sizes[self.talon]:
                self.shift(self.talon, place, 0)
        for place in range(self.tableau, self.cells):
            if self.sizes[place]:
                # After the last row, the piles share a floor.
                self.record(place, 0)
                self.touched |= ONE << place
            if self.whole_suits:
                self.remove_suit(place)
        self.cost += 1

    def remove_suit(self, place: int) -> None:
        size, end = self.suit_size, place * ROOM + self.sizes[place]
        if not self.tableau <= place < self.cells or self.sizes[place] - self.down[place] < size:
            return
        for at in range(end - 1, end - size, -1):
            if not self.pair(self.cards[at], self.cards[at - 1]) & FOLLOWS:
                return
        target = self.foundations
        while self.sizes[target]:
            target += 1
        self.shift(place, target, size)
        self.remove_suit(place)

    def step_of(self, source: int, target: int, size: int) -> int:
        at = size if source == self.talon else self.sizes[source] - size
        onto = self.out if self.is_foundation(target) else self.under(target, self.sizes[target])
        return self.cards[source * ROOM + at] << 8 | onto

    def take(self, step: int) -> bool:
        """Make a step if its cards are free, and leave the move in `move`."""
        self.entries, self.move = 0, DEAL
        if step == DEAL:
            self.deal()
            return True
        card, source, target = step >> 8, 0, self.place_for(step >> 8, step & 255)
        at = self.index_in(source, card)
        while at < 0:
            source += 1
            at = self.index_in(source, card)
        size = at if source == self.talon else self.sizes[source] - at
        if target < 0 or target == source or at < self.down[source]:
            return False
        if source == self.talon:
            self.cost += self.turn_to(at)
        elif size > 1 and not (self.tableau <= source < self.cells and target < self.cells):
            return False
        self.move = source << 16 | target << 8 | size
        self.play(source, target, size)
        return self.cost < TOO_LONG

    def place_for(self, card: int, onto: int) -> int:
        if onto == self.out:
            return self.home_for(card)
        for place in range(self.tableau, self.foundations):
            if self.under(place, self.sizes[place]) == onto:
                return place
        return -1

    def index_in(self, place: int, card: int) -> int:
        for at in range(self.sizes[place]):
            if self.cards[place * ROOM + at] == card:
                return at
        return -1

    def index_of(self, card: int) -> int:
        return self.index_in(self.talon, card)

    def swap(self, one: int, other: int) -> None:
        """Exchange two piles that are alike, to follow a line that chose the other."""
        if one != other:
            for at in range(max(self.sizes[one], self.sizes[other])):
                card = self.cards[one * ROOM + at]
                self.cards[one * ROOM + at] = self.cards[other * ROOM + at]
                self.cards[other * ROOM + at] = card
            self.sizes[one], self.sizes[other] = self.sizes[other], self.sizes[one]

    def steps_of(self, moves: list[int]) -> list[int]:
        """Empty if the moves cannot be followed.

        A move is a source, a target and a size. From the talon, the size is the card's index.
        """
        self.restart()
        steps = []
        for move in moves:
            step = DEAL
            if move != DEAL:
                source, target, size = move >> 16, move >> 8 & 255, move & 255
                if size + (source == self.talon) > self.sizes[source]:
                    return []
                step = self.step_of(source, target, size)
            if not self.take(step):
                return []
            steps.append(step)
            if move != DEAL:
                self.swap(self.move >> 8 & 255, target)
        return steps

    def moves_of(self, steps: list[int]) -> list[int]:
        self.restart()
        moves = []
        for step in steps:
            self.take(step)
            moves.append(self.move)
        return moves

    def length_of(self, steps: list[int]) -> int:
        """In moves, with the turns and redeals. It is `TOO_LONG` if a step cannot be taken."""
        self.restart()
        for step in steps:
            if not self.take(step):
                return TOO_LONG
        return self.cost
