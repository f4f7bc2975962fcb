"""How promising a position looks. `exact/weights.py` says what each weight is for."""

from __future__ import annotations

from .keys import PileKeys
from .rows import BLANK, BUILDS, COST, FIELDS, MET, RESERVE, ROOM, RUNS, SHAPE, STAMP, WASTE
from .search import buffer, filled

ONE = 1
MIXER = 0x2545F491
FAR = 13
STAMPS = 0x3FFFFFFF
MOST_KINDS = 2**16


class PileCosts(PileKeys):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        PileKeys.__init__(self, positions, memory, switches, tables)
        self.builds = filled(tables["builds"])  # by 64 times a card, and the card under it
        self.distance, self.nearest = buffer("i", BLANK + 1), buffer("i", 16)
        # For each card, as bits: those that it may be put on, and those that may be put on it.
        self.carriers, self.builders = buffer("q", BLANK + 1), buffer("q", BLANK + 1)
        self.index_builds()
        self.kinds = 256
        while self.kinds < min(self.capacity // 2, MOST_KINDS):
            self.kinds *= 2
        self.met = buffer("i", self.kinds)  # how often each kind of position has been
        self.salt = self.first_redeals = 0
        # `packing.weigh` sets these.
        self.by_stock = self.by_concealed = self.by_left = self.by_breaks = self.w_move = 0
        self.w_alike = self.w_left = self.w_talon = self.w_reserve = self.w_reserve_stranded = 0
        self.w_reserve_far = self.w_uneven = self.w_heap = self.w_early_heap = self.w_smothered = 0
        self.w_heap_rise = self.w_redeal = self.w_unwelcome = self.w_pile = self.w_tall = 0
        self.w_down = self.w_deep = self.w_low_bottom = self.w_covering = self.w_buried = 0
        self.w_over_suit = self.w_bend = self.w_blocking = self.w_run_disorder = 0
        self.w_plain_break = self.w_mixed = self.w_dug = self.w_far_break = self.w_disorder = 0
        self.w_rise = self.w_over_carrier = self.w_first_break = self.w_stranded = 0
        self.w_early_break = 0
        self.w_heap_over_suit = self.w_heap_covering = self.w_reserve_covering = self.w_cell = 0
        self.w_cell_far = self.w_no_gap = self.w_no_room = self.w_little_room = self.w_stale = 0

    def forget_costs(self) -> None:
        self.salt += 1
        self.stamp = self.home_stamp = self.heap_stamp = 0
        for kind in range(self.kinds):
            self.met[kind] = 0

    def index_builds(self) -> None:
        for card in range(52):
            for under in range(52):
                if self.builds[card * 64 + under] & BUILDS:
                    self.carriers[card] |= ONE << under
                    self.builders[under] |= ONE << card

    def measure(self) -> None:
        """Find how many cards must go up before each card can, and stamp that state of affairs."""
        stamp = self.salt * 16 + self.base + 1
        for place in range(self.foundations, self.sink if self.per_suit else 0):
            stamp = (stamp * 31 + self.sizes[place]) & STAMPS
        if stamp + 1 == self.stamp:
            return
        self.stamp = stamp + 1
        for card in range(52):
            nearest = FAR if self.per_suit else card % 13
            for at in range(card * self.per_suit, (card + 1) * self.per_suit):
                wait = self.height[at] - self.sizes[self.home[at]]
                if 0 <= wait < nearest:
                    nearest = wait
            self.distance[card] = nearest
        self.distance[BLANK] = FAR // 2

    def held(self, first: int, end: int) -> int:
        cards = 0
        for place in range(first, end):
            cards += self.sizes[place]
        return cards

    def judge(self) -> int:
        """The cost of a position whose piles have their numbers. Lower is better."""
        self.breaks, self.concealed = 0, self.held(RESERVE, self.tableau)
        self.left = self.held(RESERVE if self.turns_to_hole else WASTE, self.foundations)
        cost = self.cost()
        for place in range(self.tableau, self.tableau if self.still else self.cells):
            self.concealed += self.down[place]
        # Positions compete with those at the same stage, by the measure that suits the game.
        stage = self.by_concealed * self.concealed + self.by_left * self.left
        stage += self.by_breaks * self.breaks
        if self.redeals >= 0:
            # The clock goes by the stock as it was dealt, so that playing a card does not move it.
            clock = self.redeals * (self.talon_size + (self.gathers > 0))
            if self.pointer < self.sizes[WASTE]:
                clock += self.talon_size - self.cards[WASTE * ROOM + self.pointer]
            stage += self.by_stock * clock
        self.stage = stage // 2
        return cost

    def staleness(self) -> int:
        """Without this, a search would dwell on the many ways to arrange one good position."""
        kind = self.key[0] ^ self.present[0] ^ self.present[1] >> 1
        kind = (kind ^ kind >> 30) & STAMPS ^ self.stamp
        kind = (kind * 64 + self.breaks) * 64 + self.concealed
        kind = ((kind ^ kind >> 21) & STAMPS) * MIXER >> 24 & (self.kinds - 1)
        total, times = 0, self.met[kind]
        self.met[kind] += 1
        while times:
            total, times = total + self.w_alike, times >> 1
        times = STAMPS
        for place in range(self.tableau, self.tableau if self.still else self.cells):
            if self.sizes[place]:
                first = self.numbers[place * ROOM + self.sizes[place] - 1] * FIELDS
                times = min(times, self.tree[first + MET])
                self.tree[first + MET] += 1
        while 0 < times < STAMPS:
            total, times = total + self.w_stale, times >> 1
        return total

    def cost(self) -> int:
        total = self.w_left * self.left + self.w_talon * self.sizes[WASTE]
        total += self.w_reserve * self.held(RESERVE, self.tableau)
        if self.still:
            return total + self.still_cost()
        self.measure()
        total += self.tableau_cost()
        if self.redeals >= 0 and self.talon_size:
            total += self.heap_cost() + self.w_redeal * (self.first_redeals - self.redeals)
        if self.per_suit and self.w_uneven:
            most = 0
            for place in range(self.foundations, self.sink):
                most = max(most, self.sizes[place])
                total -= self.w_uneven * self.sizes[place]
            total += self.w_uneven * most * (self.sink - self.foundations)
        return total

    def tableau_cost(self) -> int:
        total = gaps = tops = taken = 0
        for place in range(self.tableau, self.cells):
            size = self.sizes[place]
            if size == 0:
                gaps += 1
                continue
            first = self.numbers[place * ROOM + size - 1] * FIELDS
            if self.tree[first + STAMP] == self.stamp:
                total += self.tree[first + COST]
            else:
                own = self.pile_cost(place, first)
                total += own
                # Most successors leave the foundations alone, so theirs is the cost to keep.
                if self.stamp == self.home_stamp:
                    self.tree[first + STAMP], self.tree[first + COST] = self.stamp, own
            self.breaks += self.tree[first + SHAPE] >> 8
            card = self.cards[place * ROOM + size - 1]
            tops |= ONE << card
            taken |= self.builders[card]
        for place in range(self.tableau, self.cells):
            if self.sizes[place]:
                first = self.numbers[place * ROOM + self.sizes[place] - 1] * FIELDS
                lead = self.tree[first + SHAPE] & 255
                total += self.w_stranded * (tops & self.carriers[lead] == 0)
        if self.sizes[RESERVE]:
            card = self.top(RESERVE)
            total += self.w_reserve_stranded * (tops & self.carriers[card] == 0)
            total += self.w_reserve_far * self.distance[card]
            for at in range(self.sizes[RESERVE]):
                near = max(5 - self.distance[self.cards[RESERVE * ROOM + at]], 0)
                total += self.w_reserve_covering * near * (self.sizes[RESERVE] - 1 - at)
        for at in range(self.pointer, min(self.pointer + 6, self.sizes[WASTE])):
            card = self.talon[self.cards[WASTE * ROOM + at]]
            total += self.w_unwelcome * (taken >> card & 1 == 0 and self.distance[card] > 0)
        free = gaps
        for place in range(self.cells, self.foundations):
            if self.sizes[place]:
                total += self.w_cell + self.w_cell_far * self.distance[self.cards[place * ROOM]]
            else:
                free += 1
        total += self.w_no_gap * (gaps == 0) + self.w_no_room * (free == 0)
        total += self.w_little_room * (free < 2)
        return total

    def pile_cost(self, place: int, first: int) -> int:
        """It also notes the pile's breaks, and the card that leads its top run."""
        row, size, down = place * ROOM, self.sizes[place], self.down[place]
        lead = self.cards[row]
        total = self.w_pile + self.w_tall * size * size + down * (self.w_down + self.w_deep * down)
        total += self.w_low_bottom * (FAR - 1 - min(self.distance[lead], FAR - 1))
        soonest, way, breaks, below = FAR, 0, 0, 0
        for suit in range(5):
            self.nearest[suit] = FAR
        for at in range(size):
            card = self.cards[row + at]
            distance = self.distance[card]
            total += self.w_covering * (size - 1 - at) * max(5 - distance, 0)
            if at:
                under = self.cards[row + at - 1]
                fit = self.builds[card * 64 + under]
                if fit & RUNS:
                    total += self.w_bend * (way == under - card)
                    total += self.w_blocking * (distance > self.distance[under])
                    total += self.w_run_disorder * (distance > soonest)
                    way = card - under
                else:
                    total += self.w_mixed if fit & BUILDS else self.w_plain_break
                    total += self.w_dug * (FAR - soonest) + self.w_far_break * distance
                    total += self.w_disorder * (distance > soonest)
                    total += self.w_rise * (distance > self.distance[under])
                    total += self.w_over_carrier * (below & self.carriers[card] != 0)
                    total += self.w_first_break * (breaks == 0)
                    total += self.w_early_break * max(5 - breaks, 0)
                    way, breaks, lead = 0, breaks + 1, card
                total += self.w_buried * (soonest == 0)
                total += self.w_over_suit * (distance > self.nearest[card // 13])
                below |= ONE << under
            soonest = min(soonest, distance)
            self.nearest[card // 13] = min(self.nearest[card // 13], distance)
        self.tree[first + SHAPE] = breaks << 8 | lead
        return total

    def heap_cost(self) -> int:
        stamp = self.stamp * 31 + self.pointer * 977 + self.redeals
        stamp ^= self.present[0] ^ self.present[1] >> 1
        if stamp != self.heap_stamp:
            soonest, smothered, unlinked, under = FAR, 0, 0, BLANK
            over_suit = covering = 0
            for suit in range(5):
                self.nearest[suit] = FAR
            for at in range(self.pointer if self.redeals == 0 else 0):
                card = self.talon[self.cards[WASTE * ROOM + at]]
                over_suit += self.distance[card] > self.nearest[card // 13]
                self.nearest[card // 13] = min(self.nearest[card // 13], self.distance[card])
                covering += (self.pointer - 1 - at) * max(5 - self.distance[card], 0)
                smothered += max(self.distance[card] - soonest, 0) + 4 * (soonest == 0)
                unlinked += self.distance[card] > self.distance[under] + 1
                soonest, under = min(soonest, self.distance[card]), card
            self.heap_stamp = stamp
            self.heap = self.w_early_heap * self.pointer
            if self.redeals == 0:
                self.heap = self.w_heap * self.pointer + self.w_smothered * smothered
                self.heap += self.w_heap_rise * unlinked + self.w_heap_over_suit * over_suit
                self.heap += self.w_heap_covering * covering
        return self.heap

    def still_cost(self) -> int:
        """Where cards only leave, what counts is that the ranks last as long as one another."""
        total = 0
        for rank in range(self.ranks):
            self.nearest[rank] = 0
        for place in range(self.tableau, self.foundations):
            size = self.sizes[place]
            if place >= self.cells:
                total += self.w_cell * size
            elif size:
                total += self.w_pile + self.w_tall * size * size
                if self.has_covers:
                    total += self.w_down * (self.cells - place)
            for at in range(place * ROOM, place * ROOM + size):
                self.nearest[self.cards[at] % 13] += self.cards[at] != BLANK
        if self.has_hole:
            for rank in range(self.ranks):
                beside = self.nearest[(rank + 1) % self.ranks]
                beside += self.nearest[(rank + self.ranks - 1) % self.ranks]
                excess = max(2 * self.nearest[rank] - beside, 0)
                total += self.w_uneven * excess * excess
        return total + self.w_heap * self.pointer
