"""A search for a quicker way between two positions of a line, counting turns and redeals.

Positions are grouped by how much is left to do, and those with the lowest estimate of the whole
length come first. The search prunes freely and proves nothing: it already has one line.
"""

from __future__ import annotations

from .rows import BUILDS, DEAL, JOINED, LOOSE, MOVES, ROOM, TOO_LONG, TURN, WRONG
from .search import buffer
from .shortcut_costs import ShortcutCosts

FIELD = 1023  # one part of an estimate


class ShortcutSearch(ShortcutCosts):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        ShortcutCosts.__init__(self, positions, memory, switches, tables)
        self.no_gaps, self.take_back = switches["no_gaps"], switches["take_back"]
        self.single_cards, self.part_piles = switches["single_cards"], switches["part_piles"]
        self.supermoves, self.gaps_are_room = switches["supermoves"], switches["gaps_are_room"]
        self.open_gaps, self.waste_waits = switches["open_gaps"], switches["waste_waits"]
        self.pile_limit = switches["pile_limit"]
        self.runs_are_free = self.part_piles != 0 and not self.supermoves
        self.estimates, self.turns = buffer("q", self.talon + 1), buffer("i", ROOM)
        self.bounds, self.steps = buffer("i", self.capacity), buffer("i", self.capacity)
        self.first_quota = 3

    def start(self, steps: list[int], first: int, last: int) -> None:
        """Look for something shorter than `steps[first:last]`."""
        self.length_of(steps[:last])
        self.want_this()
        self.limit, self.next_draw = self.cost, -1
        for step in [] if self.deals_rows else steps[last:]:
            if self.wanted[step >> 8] == self.pack_size + self.talon:
                # The turns to that card depend on where this part leaves the waste.
                self.next_draw = step >> 8
                self.limit += self.turn_to(self.index_of(self.next_draw))
                break
        self.redeals_wanted = self.redeals
        self.limit -= self.length_of(steps[:first])
        self.clear()
        self.aside = len(steps) // 4  # what the replays above are worth, in positions
        self.cost, self.touched = 0, -1
        self.last_node = -2  # from which the best way arrives; -1 if the part is not needed at all
        # The search starts from every position of that part, and so is never lost for long.
        node = self.offer(DEAL)
        for step in steps[first:last]:
            if node < 0 or self.bounds[node] >= self.limit:
                break
            self.parent = node
            self.unpack(node)
            node = self.offer(step) if self.take(step) else -1

    def shortcut(self) -> list[int] | None:
        """The best steps found, if there are any that save a move."""
        if self.last_node < 0:
            return [] if self.last_node == -1 else None
        steps = []
        for node in self.path(self.last_node)[1:]:
            steps.append(self.steps[node])
        return [*steps, self.last_step]

    def unpack(self, node: int) -> None:
        if self.bounds[node] < self.limit:
            self.lay_out(node)
            for place in range(self.talon + 1):
                self.estimates[place] = self.estimate(place)

    def expand(self) -> None:
        if self.bounds[self.parent] >= self.limit:
            return
        if self.put_up_safe_card():
            return
        self.free_cell, self.free_cells, self.gaps, self.reserve_left = -1, 0, 0, 0
        for place in range(self.reserves, self.foundations):
            if place < self.tableau:
                self.reserve_left += self.sizes[place]
            elif place < self.cells:
                self.gaps += self.sizes[place] == 0
            elif not self.sizes[place]:
                self.free_cell = place
                self.free_cells += 1
        for source in range(self.reserves, self.talon if self.take_back else self.foundations):
            if self.sizes[source]:
                self.play_from(source)
        if not self.deals_rows:
            self.play_from_talon()
        elif self.sizes[self.talon] and not (self.no_gaps and self.gaps):
            if self.wanted[self.cards[self.talon * ROOM]] != self.pack_size + self.talon:
                self.deal()
                self.offer(DEAL)
                self.rewind()

    def put_up_safe_card(self) -> bool:
        """If one is on its way out and level with the other suits, no other move is tried."""
        lowest = ROOM
        for place in range(self.foundations, self.talon):
            lowest = min(lowest, self.sizes[place])
        for source in range(self.tableau, self.foundations):
            if self.sizes[source]:
                card = self.cards[source * ROOM + self.sizes[source] - 1]
                if self.heights[card] <= lowest + 1 and self.can_go_out(card):
                    self.attempt(source, self.home_for(card), 1)
                    return True
        return False

    def can_go_out(self, card: int) -> bool:
        return self.wanted[card] == self.out and not self.whole_suits and self.home_for(card) >= 0

    def play_from(self, source: int) -> None:
        end = source * ROOM + self.sizes[source]
        card = self.cards[end - 1]
        if source < self.tableau and self.wanted[card] == self.pack_size + source:
            return
        if source < self.foundations:
            self.play_off_tableau(source, card, 1)
        elif self.wanted[card] == self.out:
            return
        if not self.tableau <= source < self.cells:
            self.play_to_tableau(source, card, 1, 1)
            return
        pieces = 1
        for size in range(1, self.sizes[source] - self.down[source] + 1):
            if size > 1:
                pair = self.pair(card, self.cards[end - size])
                if not pair & MOVES:
                    return
                card = self.cards[end - size]
                pieces += not pair & JOINED
            if self.is_idle(source, size):
                continue
            if self.part_piles or size == self.sizes[source] or (size == 1 and self.single_cards):
                self.play_to_tableau(source, card, size, pieces)

    def is_idle(self, source: int, size: int) -> bool:
        """Whether a move would split a run for nothing. Such moves would crowd out the rest."""
        at = self.sizes[source] - size
        if at <= self.down[source] or not self.runs_are_free:
            return False
        card, under = self.cards[source * ROOM + at], self.cards[source * ROOM + at - 1]
        return (
            self.pair(card, under) & BUILDS != 0
            and self.wanted[card] == self.out
            and self.wanted[under] == self.out
            and not self.can_go_out(under)
        )

    def play_from_talon(self) -> None:
        size, pointer = self.sizes[self.talon], self.pointer
        for index in range(size):
            self.turns[index] = 0
        redealt = self.redeals == 1
        while pointer < size or not redealt:
            if pointer:
                self.turns[pointer - 1] = 1
            if pointer < size:
                pointer = self.turned(pointer)
            else:
                pointer, redealt = 0, True
        for index in range(size):
            card = self.cards[self.talon * ROOM + index]
            if self.turns[index] or index == size - 1:
                if self.wanted[card] != self.pack_size + self.talon:
                    self.play_off_tableau(self.talon, card, index)
                    self.play_to_tableau(self.talon, card, index, 1)

    def play_off_tableau(self, source: int, card: int, size: int) -> None:
        if self.can_go_out(card):
            self.attempt(source, self.home_for(card), size)
        if self.free_cells and not self.cells <= source < self.foundations:
            self.attempt(source, self.free_cell, size)

    def play_to_tableau(self, source: int, card: int, size: int, pieces: int) -> None:
        drawn = source == self.talon
        cards, to_gap = 1 if drawn else size, self.fills_gap[card] != 0
        if drawn:
            to_gap = to_gap and not (self.waste_waits and self.reserve_left)
        else:
            to_gap = to_gap and self.open_gaps != 0
        for target in range(self.tableau, self.cells):
            height = self.sizes[target]
            if height:
                if not self.pair(card, self.cards[target * ROOM + height - 1]) & BUILDS:
                    continue
            elif not to_gap:
                continue
            else:
                to_gap = self.deals_rows != 0 and self.sizes[self.talon] != 0
            if self.supermoves:
                gaps = min(self.gaps - (height == 0), 8) * self.gaps_are_room
                if pieces > (self.free_cells + 1) << gaps:
                    continue
            if target != source and height + cards <= self.pile_limit:
                self.attempt(source, target, size)

    def attempt(self, source: int, target: int, size: int) -> None:
        step = self.step_of(source, target, size)
        if source == self.talon:
            self.cost += self.turn_to(size)
        self.play(source, target, size)
        self.offer(step)
        self.rewind()

    def offer(self, step: int) -> int:
        """Store the working position if it may help. Returns its node, or -1."""
        total = 0
        for place in range(self.talon + 1):
            total += self.estimate(place) if self.touched >> place & 1 else self.estimates[place]
        moves, turns, loose = total & FIELD, total // TURN & FIELD, total // LOOSE & FIELD
        self.aside += 1  # so that the limit counts every position tried
        if not total // WRONG & FIELD:
            self.arrive(step)
            return -1
        if self.cost + moves + turns >= self.limit:
            return -1
        self.key[self.width - 1] = self.redeals << 8 | self.pointer
        if not self.is_new():
            if self.overflowed:
                return -1
            if self.costs[self.found] <= self.cost:
                return self.found
            # The dearer copy is spoilt, so that this one can be stored and searched.
            self.words[(self.found + 1) * self.width - 1], self.bounds[self.found] = -1, TOO_LONG
            if not self.is_new():
                return -1
        self.aside -= 1
        node = self.count - 1
        self.costs[node], self.steps[node] = self.cost, step
        self.bounds[node] = self.cost + moves + turns
        self.queue(moves + loose, self.bounds[node], False)
        return node

    def arrive(self, step: int) -> None:
        if self.next_draw >= 0:
            self.cost += self.turn_to(self.index_of(self.next_draw))
            if self.redeals < self.redeals_wanted:
                return
        if self.cost < self.limit:
            self.limit, self.last_node, self.last_step = self.cost, self.parent, step
