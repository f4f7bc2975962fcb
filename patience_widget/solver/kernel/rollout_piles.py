"""A position that is only ever played forward, with the engine's own places and effects.

A card is its index in the pack. `rollout_tables.py` writes the switches and the tables.
"""

from __future__ import annotations

from .rollout_codes import DEALING, PLAYING
from .rows import BLANK, ROOM
from .search import buffer, filled

LOW_32 = 0xFFFFFFFF


class RolloutPiles:
    def __init__(self, switches: dict[str, int], tables: dict[str, list[int]]) -> None:
        self.stock, self.waste = switches["stock"], switches["waste"]  # or -1
        self.reserves, self.tableau = switches["reserves"], switches["tableau"]
        self.cells, self.foundations = switches["cells"], switches["foundations"]
        self.places, self.discard = switches["places"], switches["discard"]
        self.ranks, self.total = switches["ranks"], switches["cards"]
        self.turn, self.redeal = switches["turn"], switches["redeal"]  # as moves, or -1
        self.packet, self.singly = switches["packet"], switches["singly"]
        self.gathers, self.reshuffles = switches["gathers"], switches["reshuffles"]
        self.pairs, self.whole_suits = switches["pairs"], switches["whole_suits"]
        self.grid, self.accordion = switches["grid"], switches["accordion"]
        self.clock, self.closed = switches["clock"], switches["closed"]
        self.bases_go_up, self.has_covers = switches["bases_go_up"], switches["has_covers"]
        self.first_left, self.spare = switches["first_left"], switches["spare"]
        self.to_put_out, self.goal_spare = switches["to_put_out"], switches["goal_spare"]
        self.in_goal, self.covers = filled(tables["in_goal"]), filled(tables["covers"])
        self.automatic, self.automatics = filled(tables["automatic"]), len(tables["automatic"])
        self.first_filler, self.last_filler = switches["first_filler"], switches["last_filler"]
        self.waste_refills = switches["waste_refills"]
        # For each base rank and card, where its stretch of foundations and heights begins.
        self.homes_from = filled(tables["homes_from"])
        self.home, self.height = filled(tables["homes"]), filled(tables["heights"])
        self.cards, self.sizes = buffer("i", self.places * ROOM), buffer("i", self.places)
        self.down, self.hand = buffer("i", self.places), buffer("i", ROOM)
        self.dice = buffer("q", 8)

    def load(self, known: list[int], unseen: list[int], seeds: list[int]) -> None:
        """Take up a packed position, and the cards that its blanks stand for."""
        self.known, self.unseen, self.unseen_count = filled(known), filled(unseen), len(unseen)
        for at in range(8):
            self.dice[at] = seeds[at]

    def deal(self) -> None:
        """Lay the position out afresh, with the unseen cards in a new order."""
        self.base, self.redeals = self.known[0], self.known[1]
        self.in_way, self.changed = -self.goal_spare, True
        at, left = 2, self.unseen_count
        for place in range(self.places):
            size = self.known[at]
            self.sizes[place], self.down[place] = size, self.known[at + 1]
            self.in_way += size * self.in_goal[place]
            for height in range(size):
                card = self.known[at + 2 + height]
                if card == BLANK:
                    pick = self.below(DEALING, left)
                    left -= 1
                    card = self.unseen[pick]
                    self.unseen[pick] = self.unseen[left]
                    self.unseen[left] = card
                self.cards[place * ROOM + height] = card
            at += size + 2
        self.settle()

    def piles(self) -> list[list[int]]:
        return [
            [self.cards[place * ROOM + at] for at in range(self.sizes[place])]
            for place in range(self.places)
        ]

    def below(self, stream: int, limit: int) -> int:
        """A random number, by Blackman and Vigna's xoshiro128**."""
        a, b = self.dice[stream], self.dice[stream + 1]
        c, d = self.dice[stream + 2] ^ a, self.dice[stream + 3] ^ b
        self.dice[stream], self.dice[stream + 1] = a ^ d, b ^ c
        self.dice[stream + 2] = c ^ (b << 9 & LOW_32)
        self.dice[stream + 3] = (d << 11 | d >> 21) & LOW_32
        b = b * 5 & LOW_32
        return ((b << 7 | b >> 25) * 9 & LOW_32) * limit >> 32

    def top(self, place: int) -> int:
        return self.cards[place * ROOM + self.sizes[place] - 1] if self.sizes[place] else -1

    def held(self, first: int, stop: int) -> int:
        cards = 0
        for place in range(first, stop):
            cards += self.sizes[place]
        return cards

    def sorted_length(self, first: int) -> int:
        """How many cards run up in suit from a 2, in the row of a grid that starts at `first`."""
        card, length = self.top(first), 1
        if card < 0 or card % 13 != 1:
            return 0
        while length < self.ranks - 1 and self.top(first + length) == card + length:
            length += 1
        return length

    def cards_left(self) -> int:
        if not self.grid:
            return self.held(self.first_left, self.foundations) - self.spare
        left = self.to_put_out
        for row in range((self.cells - self.tableau) // self.ranks):
            left -= self.sorted_length(self.tableau + row * self.ranks)
        return left

    def cards_to_goal(self) -> int:
        return self.cards_left() if self.grid else self.in_way

    def is_covered(self, place: int) -> bool:
        if self.clock:
            arrived = self.sizes[place + self.ranks] + (place == self.cells - 1)
            return self.sizes[place] + arrived <= self.clock
        if place == self.closed:
            return self.sizes[place] > 1
        if self.covers[2 * place] < 0:
            return False
        return self.sizes[self.covers[2 * place]] + self.sizes[self.covers[2 * place + 1]] > 0

    def started_by(self, card: int) -> int:
        """The empty foundation that takes a card, or -1."""
        row = self.base * 52 + card
        for at in range(self.homes_from[row], self.homes_from[row + 1]):
            if self.height[at] == 0 and self.sizes[self.home[at]] == 0:
                return self.home[at]
        return -1

    def play(self, move: int) -> None:
        """A legal move, with a byte each for its source, its target and its size."""
        source, target = move >> 16, move >> 8 & 255
        if move == self.turn:
            self.turn_stock()
        elif move == self.redeal:
            self.redeals -= self.redeals > 0
            self.changed = False
            if self.grid:
                self.redeal_grid()
            elif self.gathers:
                self.gather()
            else:
                self.carry(self.waste, self.stock, self.sizes[self.waste])
        elif self.pairs and target != self.discard:
            self.carry(source, self.discard, 1)
            self.carry(target, self.discard, 1)
        elif self.accordion:
            self.carry(target, self.discard, 1)
            self.carry(source, target, 1)
            while source + 1 < self.discard and self.sizes[source + 1]:
                self.cards[source * ROOM] = self.cards[(source + 1) * ROOM]
                self.sizes[source], self.sizes[source + 1] = 1, 0
                source += 1
        else:
            if self.base == 0 and target >= self.foundations:
                self.base = self.top(source) % 13 + 1
            self.carry(source, target, move & 255)
        self.settle()

    def carry(self, source: int, target: int, count: int) -> None:
        left = self.sizes[source] - count
        first, onto = source * ROOM + left, target * ROOM + self.sizes[target]
        together = self.tableau <= target < self.cells
        for at in range(count):
            self.cards[onto + at] = self.cards[first + (at if together else count - 1 - at)]
        self.sizes[source] = left
        self.sizes[target] += count
        self.in_way += count * (self.in_goal[target] - self.in_goal[source])
        if self.down[source] >= left:
            self.down[source] = max(left - 1, 0)
        if target != self.stock and (source != self.stock or target != self.waste):
            self.changed = True

    def turn_stock(self) -> None:
        left = self.sizes[self.stock]
        if self.waste < 0:
            for place in range(self.tableau, min(self.cells, self.tableau + left)):
                self.carry(self.stock, place, 1)
        elif left >= self.packet:
            self.carry(self.stock, self.waste, self.packet)
        else:
            self.carry(self.stock, self.waste, 1 if self.singly else left)

    def shuffle_hand(self, count: int) -> None:
        for at in range(1, count):
            pick = self.below(PLAYING, at + 1)
            card = self.hand[pick]
            self.hand[pick] = self.hand[at]
            self.hand[at] = card

    def gather(self) -> None:
        """`gathers` is the size of the new piles."""
        count = 0
        for place in range(self.tableau, self.cells):
            for at in range(self.sizes[place]):
                self.hand[count] = self.cards[place * ROOM + self.sizes[place] - 1 - at]
                count += 1
        if self.reshuffles:
            self.shuffle_hand(count)
        for place in range(self.tableau, self.cells):
            first = (place - self.tableau) * self.gathers
            self.sizes[place] = max(min(self.gathers, count - first), 0)
            for at in range(self.sizes[place]):
                self.cards[place * ROOM + self.sizes[place] - 1 - at] = self.hand[first + at]

    def redeal_grid(self) -> None:
        count, rows = 0, (self.cells - self.tableau) // self.ranks
        for row in range(rows):
            first = self.tableau + row * self.ranks
            for place in range(first + self.sorted_length(first), first + self.ranks):
                self.hand[count] = self.cards[place * ROOM]
                count += self.sizes[place]
                self.sizes[place] = 0
        self.shuffle_hand(count)
        for row in range(rows):
            first = self.tableau + row * self.ranks
            for place in range(first + self.sorted_length(first) + 1, first + self.ranks):
                count -= 1
                self.cards[place * ROOM], self.sizes[place] = self.hand[count], 1

    def settle(self) -> None:
        while (self.whole_suits and self.put_suit_out()) or self.make_due_move():
            pass

    def make_due_move(self) -> bool:
        for at in range(self.automatics):
            place = self.automatic[at]
            if self.sizes[place]:
                card = self.cards[place * ROOM + self.sizes[place] - 1]
                if self.bases_go_up and (card % 13 + 1 == self.base or card % 13 + 1 == self.ranks):
                    target = self.started_by(card)
                    if target >= 0 and not self.is_covered(place):
                        self.carry(place, target, 1)
                        return True
            elif place == self.waste:
                if self.waste_refills and self.sizes[self.stock]:
                    self.turn_stock()
                    return True
            elif self.tableau <= place < self.cells and self.refill(place):
                return True
        return False

    def refill(self, gap: int) -> bool:
        """The fillers are the reserves in order, or else the waste and then the stock."""
        if self.first_filler < 0:
            return False
        source, step = self.first_filler, 1 if self.last_filler >= self.first_filler else -1
        while source != self.last_filler and self.sizes[source] == 0:
            source += step
        if self.sizes[source] == 0:
            return False
        self.carry(source, gap, 1)
        return True

    def put_suit_out(self) -> bool:
        for place in range(self.tableau, self.cells):
            last, count = place * ROOM + self.sizes[place] - 1, 1
            if self.sizes[place] - self.down[place] >= self.ranks and self.cards[last] % 13 == 0:
                while count < self.ranks and self.cards[last - count] == self.cards[last] + count:
                    count += 1
            if count == self.ranks:
                target = self.foundations
                while self.sizes[target]:
                    target += 1
                self.carry(place, target, count)
                return True
        return False
