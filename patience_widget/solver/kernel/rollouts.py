"""Playing a position to its end, many times. Unlike a search, it lists every legal move."""

from __future__ import annotations

from array import array

from .rollout_codes import PLAYING, TO_CARD, TO_CELL, TO_FOUNDATION, TO_GAP, TO_HOLE, TO_LATE_GAP
from .rollout_piles import RolloutPiles
from .rows import ROOM
from .search import buffer, filled

try:
    import cython
except ImportError:
    from . import without_cython as cython

ONE = 1
NEVER = 9  # as the greedy player's rank for a move


class RolloutPlayer(RolloutPiles):
    def __init__(self, switches: dict[str, int], tables: dict[str, list[int]]) -> None:
        RolloutPiles.__init__(self, switches, tables)
        self.hole, self.outranked = switches["hole"], switches["outranked"]
        self.shows_next, self.base_chosen = switches["shows_next"], switches["base_chosen"]
        self.needs_no_gaps, self.needs_no_waste = switches["no_gaps"], switches["waste_empty"]
        self.builds_on_base, self.capacity = switches["builds_on_base"], switches["capacity"]
        self.gap_ranks, self.roomy = switches["gap_ranks"], switches["roomy"]
        self.single, self.part = switches["single"], switches["part"]
        self.runs, self.needs_room = switches["runs"], switches["needs_room"]
        self.lifts, self.last_source = switches["lifts"], switches["last_source"]
        self.routes, self.twins = filled(tables["routes"]), filled(tables["twins"])
        # For each card, a bit for every card that it has some bond with.
        self.builds = memoryview(array("q", tables["builds"]))
        self.on_hole = memoryview(array("q", tables["on_hole"]))
        self.moves_with = memoryview(array("q", tables["moves_with"]))
        self.joined = memoryview(array("q", tables["joined"]))
        self.moves = buffer("i", (self.total + self.places) * self.places)
        self.tops, self.gaps = buffer("i", self.places), buffer("i", self.places)

    def play_out(self, first: int, greedy: bool, longest: int, count: int) -> list[int]:
        """For each rollout, the cards short of the goal, the cards out and the moves made.

        Each begins with the move `first`, unless that is -1.
        """
        self.ends = buffer("i", 3 * count)
        with cython.nogil:
            self.run(first, greedy, longest, count)
        return [self.ends[at] for at in range(3 * count)]

    def legal(self) -> list[int]:
        """The moves where the last rollout ended."""
        self.list_moves()
        return [self.moves[at] for at in range(self.count)]

    def step(self, greedy: bool) -> int:
        """Carry the last rollout on by one move, and return it, or -1."""
        return self.advance(greedy)

    def follow(self, move: int) -> None:
        """Carry it on by a legal move that was chosen elsewhere."""
        self.play(move)

    def run(self, first: int, greedy: bool, longest: int, count: int) -> None:
        for at in range(count):
            self.deal()
            made = 0
            if first >= 0:
                self.play(first)
                made = 1
            while made < longest and self.advance(greedy) >= 0:
                made += 1
            self.ends[3 * at] = self.cards_to_goal()
            self.ends[3 * at + 1] = self.to_put_out - self.cards_left()
            self.ends[3 * at + 2] = made

    def advance(self, greedy: bool) -> int:
        if self.cards_to_goal() <= 0:
            return -1
        self.list_moves()
        if self.count == 0:
            return -1
        move = self.greediest() if greedy else self.moves[self.below(PLAYING, self.count)]
        if move >= 0:
            self.play(move)
        return move

    def add(self, source: int, target: int, size: int) -> None:
        self.moves[self.count] = source << 16 | target << 8 | size
        self.count += 1

    def list_moves(self) -> None:
        self.count = self.gap_count = self.open_cards = 0
        for place in range(self.last_source):
            size = self.sizes[place]
            self.tops[place] = self.cards[place * ROOM + size - 1] if size else -1
        for place in range(self.tableau, self.cells):
            card = self.tops[place]
            if card < 0:
                self.gaps[self.gap_count] = place
                self.gap_count += 1
            elif self.builds_on_base or card % 13 + 1 != self.base:
                self.open_cards |= ONE << card
        if self.grid:
            self.list_grid_moves()
        elif self.accordion:
            self.list_accordion_moves()
        else:
            if self.has_covers:
                for place in range(self.reserves, self.cells):
                    if self.tops[place] >= 0 and self.is_covered(place):
                        self.tops[place] = -1
            if self.pairs:
                self.list_pairs()
            else:
                self.list_building_moves()
            if self.outranked:
                self.list_outranked()
        self.list_stock_move()

    def list_stock_move(self) -> None:
        if self.gathers:
            if self.redeals and self.cards_left() and self.held(self.tableau, self.cells):
                self.add(self.stock, self.stock, 1)
        elif self.stock >= 0 and self.sizes[self.stock]:
            if not (
                (self.needs_no_gaps and self.gap_count)
                or (self.needs_no_waste and self.sizes[self.waste])
                or (self.base_chosen and self.base == 0)
            ):
                self.add(self.stock, self.turn >> 8 & 255, 1)
        elif self.waste >= 0 and self.sizes[self.waste] and self.redeals:
            self.add(self.waste, self.redeal >> 8 & 255, 1)

    def list_building_moves(self) -> None:
        self.free_cells = self.foundations - self.cells - self.held(self.cells, self.foundations)
        hole = self.top(self.hole) if self.hole >= 0 else -1
        allowed = TO_FOUNDATION | TO_CARD | TO_HOLE | (TO_CELL if self.free_cells else 0)
        if self.gap_count:
            allowed |= TO_GAP | (0 if self.held(self.reserves, self.tableau) else TO_LATE_GAP)
        first, stop = 0, self.last_source
        if self.base_chosen and self.base == 0:
            first, stop = self.reserves, self.tableau
        for source in range(first, stop):
            card, routes = self.tops[source], self.routes[source] & allowed
            if card < 0 or routes == 0:
                continue
            if source >= self.foundations and self.bases_go_up and self.sizes[source] == 1:
                continue
            if routes & TO_FOUNDATION:
                row, twin = self.base * 52 + card, -1
                for at in range(self.homes_from[row], self.homes_from[row + 1]):
                    target = self.home[at]
                    if self.sizes[target] == self.height[at] and self.twins[target] != twin:
                        twin = self.twins[target]
                        self.add(source, target, 1)
                        if self.lifts and self.tableau <= source < self.cells:
                            self.list_lifts(source, target)
            if routes & TO_HOLE and (hole < 0 or self.on_hole[card] >> hole & 1):
                self.add(source, self.hole, 1)
            if routes & TO_CELL:
                for target in range(self.cells, self.foundations):
                    if self.sizes[target] == 0:
                        self.add(source, target, 1)
            to_gap = routes & (TO_GAP | TO_LATE_GAP) != 0
            if routes & TO_CARD and self.runs and self.tableau <= source < self.cells:
                self.list_runs(source, to_gap)
            elif to_gap or (routes & TO_CARD and self.builds[card] & self.open_cards):
                self.list_targets(source, card, 1, 1, to_gap)

    def list_runs(self, source: int, to_gap: bool) -> None:
        size, pieces = self.sizes[source], 1
        last = source * ROOM + size
        for count in range(1, size - self.down[source] + 1):
            card = self.cards[last - count]
            if count > 1:
                over = self.cards[last - count + 1]
                if not self.moves_with[over] >> card & 1:
                    return
                pieces += 1 - (self.joined[over] >> card & 1)
            if self.part or count == size or (count == 1 and self.single):
                if to_gap or self.builds[card] & self.open_cards:
                    self.list_targets(source, card, count, pieces, to_gap)

    def list_targets(self, source: int, card: int, count: int, pieces: int, to_gap: bool) -> None:
        """`card` is the lowest of those that move. A supermove needs room for its `pieces`."""
        room = ROOM << 1
        if self.needs_room:
            room = (self.free_cells + 1) << (min(self.gap_count, 9) if self.roomy else 0)
        unders = self.builds[card] & self.open_cards
        if unders and pieces <= room:
            for target in range(self.tableau, self.cells):
                if self.tops[target] >= 0 and unders >> self.tops[target] & 1:
                    if target != source and self.sizes[target] + count <= self.capacity:
                        self.add(source, target, count)
        if to_gap and self.gap_ranks >> card % 13 & 1 and count <= self.capacity:
            if pieces <= room >> self.roomy:
                for at in range(self.gap_count):
                    self.add(source, self.gaps[at], count)

    def list_lifts(self, source: int, target: int) -> None:
        last = source * ROOM + self.sizes[source]
        for count in range(1, self.sizes[source] - self.down[source] + 1):
            card, fits = self.cards[last - count], False
            row = self.base * 52 + card
            for at in range(self.homes_from[row], self.homes_from[row + 1]):
                if self.home[at] == target and self.height[at] == self.sizes[target] + count - 1:
                    fits = True
            if not fits or self.started_by(card) >= 0:
                return
            if count > 1:
                self.add(source, target, count)

    def list_pairs(self) -> None:
        free, ranks = 0, 0  # `hand` holds the places whose cards are free
        for place in range(self.foundations):
            if self.tops[place] >= 0 and (place != self.stock or self.shows_next):
                rank = self.tops[place] % 13 + 1
                if rank == self.ranks and place != self.stock:
                    self.add(place, self.discard, 1)
                if ranks >> (self.ranks - rank) & 1:
                    for at in range(free):
                        if self.tops[self.hand[at]] % 13 + 1 + rank == self.ranks:
                            self.add(self.hand[at], place, 1)
                self.hand[free] = place
                free, ranks = free + 1, ranks | ONE << rank

    def list_outranked(self) -> None:
        showing = 0
        for place in range(self.tableau, self.cells):
            if self.tops[place] >= 0:
                showing |= ONE << self.tops[place]
        for place in range(self.foundations):
            card = self.tops[place]
            if card >= 0 and card % 13 and place != self.stock:
                suit = showing >> (card - card % 13) & 0x1FFF
                if suit & 1 or suit >> (card % 13 + 1):
                    self.add(place, self.discard, 1)

    def list_grid_moves(self) -> None:
        for at in range(self.gap_count):
            gap = self.gaps[at]
            wanted = ONE << 1 | ONE << 14 | ONE << 27 | ONE << 40  # the twos
            if (gap - self.tableau) % self.ranks:
                left = self.tops[gap - 1]
                if left < 0 or left % 13 + 1 == self.ranks:
                    continue
                wanted = ONE << (left + 1)
            for source in range(self.tableau, self.cells):
                if self.tops[source] >= 0 and wanted >> self.tops[source] & 1:
                    self.add(source, gap, 1)

    def list_accordion_moves(self) -> None:
        for source in range(self.tableau + 1, self.cells):
            card = self.tops[source]
            if card >= 0:
                for target in range(source - 1, max(source - 4, self.tableau - 1), -2):
                    if self.tops[target] >= 0 and self.builds[card] >> self.tops[target] & 1:
                        self.add(source, target, 1)

    def greediest(self) -> int:
        """The choice of lab's greedy player, or -1."""
        best, least = -1, NEVER << 32
        for at in range(self.count):
            move = self.moves[at]
            order = self.greed(move) << 32 | (255 - (move & 255)) << 16 | move >> 8
            if order < least:
                best, least = move, order
        return -1 if best == self.redeal and not (self.changed or self.reshuffles) else best

    def greed(self, move: int) -> int:
        source, target = move >> 16, move >> 8 & 255
        if move == self.turn or move == self.redeal:
            return 7
        if source >= self.foundations:
            return NEVER
        if target >= self.foundations or target == self.hole or self.pairs or self.accordion:
            return 1
        if self.grid:
            starts_row = (source - self.tableau) % self.ranks == 0 and self.tops[source] % 13 == 1
            return NEVER if starts_row else 4
        under, onto_card = self.sizes[source] - (move & 255), self.sizes[target] > 0
        from_tableau, at = self.tableau <= source < self.cells, source * ROOM + under
        if from_tableau and under > self.down[source]:
            if self.builds[self.cards[at]] >> self.cards[at - 1] & 1:
                return NEVER
        if target >= self.cells:
            return 8 if from_tableau and under else NEVER
        if self.reserves <= source < self.tableau:
            return 2 if onto_card else 3
        if source == self.waste:
            return 5 if onto_card else 6
        if onto_card:
            return 4
        return 6 if under or source >= self.cells else NEVER
