"""The moves of any game that `prunings.py` calls searchable, and how promising a position looks."""

from __future__ import annotations

from .piles import PileArrays
from .rows import (
    ALL_OUT,
    BUILDS,
    JOINED,
    MOVES,
    NO_RESERVE,
    ON_HOLE,
    PAIR,
    RESERVE,
    ROOM,
    RUNS,
    STOCK,
    WASTE,
)
from .search import buffer, filled


class GeneralSearch(PileArrays):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        PileArrays.__init__(self, positions, memory, switches, tables)
        self.builds = filled(tables["builds"])  # by card and the card under it
        self.twin = filled(tables["twins"])  # for each foundation, the first that is like it
        self.limit, self.between_piles = switches["limit"], switches["between_piles"]
        self.pairs, self.outranked = switches["pairs"], switches["outranked"]
        self.stock_pairs, self.spare = switches["stock_pairs"], switches["spare"]
        self.no_gaps, self.waste_empty = switches["no_gaps"], switches["waste_empty"]
        self.open_gaps, self.gap_ranks = switches["open_gaps"], switches["gap_ranks"]
        self.gaps_are_room = switches["gaps_are_room"]
        self.waste_waits, self.take_back = switches["waste_waits"], switches["take_back"]
        self.single_cards = switches["single_cards"]
        self.part_piles, self.supermoves = switches["part_piles"], switches["supermoves"]
        self.aim, self.safe_suits = switches["goal"], switches["safe_suits"]
        self.free_turning = switches["free_turning"]
        self.may_turn, self.greedy = True, False
        self.weights, self.distance = buffer("i", 32), buffer("i", 52)

    def weigh(self, weights: list[int]) -> None:
        for at, weight in enumerate(weights):
            self.weights[at] = weight

    def start(self, packed: bytes) -> None:
        self.clear()
        self.load(packed)
        self.offer()

    def line(self, packed: bytes, node: int) -> list[int]:
        """The moves from the start to `node`, with the piles in their true order."""
        self.load(packed)
        moves: list[int] = []
        for successor in self.path(node)[1:]:
            for move in self.steps_to(successor):
                self.play(move >> 16, move >> 8 & 255, move & 255)
                moves.append(move)
            self.entries = self.base_entry = 0
        return moves

    def survey(self) -> None:
        """Find the empty places, before any successor is offered."""
        self.trail_length = 0
        self.gap = self.cell = -1
        self.gaps = self.free_cells = 0
        for place in range(self.foundations - 1, self.tableau - 1, -1):
            if self.sizes[place] == 0 and place < self.cells:
                self.gap, self.gaps = place, self.gaps + 1
            elif self.sizes[place] == 0:
                self.cell, self.free_cells = place, self.free_cells + 1

    def expand(self) -> None:
        self.survey()
        if self.safe_suits and self.play_safe_card():
            return
        for source in range(RESERVE, self.places if self.take_back else self.foundations):
            self.play_from(source)
        self.play_from(WASTE)
        if self.pairs:
            self.play_pairs()
        if self.may_turn and self.gathers:
            if self.redeals != 0:
                self.attempt(WASTE, STOCK, 1)
        elif self.may_turn:
            self.play_stock()

    def play_pairs(self) -> None:
        for one in range(STOCK if self.stock_pairs else WASTE, self.cells):
            if self.top(one) >= 0 and not self.is_covered(one):
                wanted = self.ranks - 2 - self.top(one) % 13
                for other in range(one + 1, self.cells):
                    card = self.top(other)
                    if card >= 0 and card % 13 == wanted and not self.is_covered(other):
                        self.attempt(one, other, PAIR)

    def is_outranked(self, card: int) -> bool:
        for place in range(self.tableau, self.cells):
            top = self.top(place)
            if top >= 0 and top // 13 == card // 13 and card % 13 and not self.is_covered(place):
                if top > card or top % 13 == 0:
                    return True
        return False

    def sink_takes(self, card: int) -> bool:
        if self.has_hole:
            top = self.top(self.sink)
            return top < 0 or self.builds[card * 52 + top] & ON_HOLE != 0
        return self.is_outranked(card) if self.outranked else card % 13 + 1 == self.ranks

    def play_safe_card(self) -> bool:
        """Of several, take the lowest, so that the order of the piles does not matter."""
        chosen, lowest = -1, 52
        for source in range(RESERVE, self.foundations):
            card = self.top(source)
            if 0 <= card < lowest and self.sizes[self.home[card]] == self.height[card]:
                if self.is_safe(card):
                    chosen, lowest = source, card
        if chosen >= 0:
            self.attempt(chosen, self.home[lowest], 1)
        return chosen >= 0

    def is_safe(self, card: int) -> bool:
        """Whether the cards that build on `card`, and theirs, are out or could go up instead."""
        suit, height = card // 13, self.height[card]
        builders = others = 13
        for other in range(4):
            reached = self.sizes[self.foundations + other]
            if self.safe_suits >> (4 * suit + other) & 1:
                builders = min(builders, reached)
            else:
                others = min(others, reached)
        if builders >= height and not self.take_back:
            return True
        return builders >= height - 1 and others >= height - 2

    def play_stock(self) -> None:
        """Turn once or, where turning is free, play each card that turning can reach."""
        entries, length, redealt = self.entries, self.sizes[WASTE], self.pointer == 0
        while length:
            if self.pointer < length:
                if (
                    self.base == 0
                    or (self.no_gaps and self.gaps)
                    or (self.waste_empty and self.pointer)
                ):
                    break
                source, target = STOCK, WASTE
            elif self.redeals != 0 and not redealt:
                source, target, redealt = WASTE, STOCK, True
            else:
                break
            self.note(source << 16 | target << 8 | 1)
            self.play(source, target, 1)
            if self.sizes[WASTE] < length or not self.free_turning:
                self.offer()
                break
            self.play_from(WASTE)
        self.rewind(entries)

    def play_from(self, source: int) -> None:
        card = self.top(source)
        if card < 0 or self.is_covered(source):
            return
        if self.base == 0 and not RESERVE <= source < self.tableau:
            return
        if source >= self.foundations:
            if self.sizes[source] > self.compulsory:
                self.play_to_tableau(source, card, 1, 1)
            return
        taken = -1
        for at in range(card * self.per_suit, (card + 1) * self.per_suit):
            # Twin foundations are one choice.
            choice = self.twin[self.home[at]] * ROOM + self.height[at]
            if self.sizes[self.home[at]] == self.height[at] and choice != taken:
                taken = choice
                self.attempt(source, self.home[at], 1)
        if self.places > self.sink and self.sink_takes(card):
            self.attempt(source, self.sink, 1)
        if self.cell >= 0 and source < self.cells:
            self.attempt(source, self.cell, 1)
        if self.still:
            return
        if source < self.tableau or source >= self.cells:
            self.play_to_tableau(source, card, 1, 1)
            return
        size, pieces = self.sizes[source], 1
        for count in range(1, (size - self.down[source]) * self.between_piles + 1):
            above, card = card, self.cards[source * ROOM + size - count]
            if count > 1:
                if not self.builds[above * 52 + card] & MOVES:
                    break
                pieces += not self.builds[above * 52 + card] & JOINED
            if self.part_piles or count == size or (count == 1 and self.single_cards):
                self.play_to_tableau(source, card, count, pieces)

    def play_to_tableau(self, source: int, card: int, count: int, pieces: int) -> None:
        """`card` leads `count` cards, which take the room of `pieces` in a supermove."""
        gaps = min(self.gaps, 9) if self.gaps_are_room else 0  # more than any pile needs
        room = self.free_cells + 1 if self.supermoves else ROOM
        if pieces <= room << gaps:
            for target in range(self.tableau, self.cells):
                size = self.sizes[target]
                if size and self.builds[card * 52 + self.cards[target * ROOM + size - 1]] & BUILDS:
                    if target != source and size + count <= self.limit:
                        self.attempt(source, target, count)
        if self.gap < 0 or pieces > room << max(gaps - 1, 0):
            return
        if not self.gap_ranks >> card % 13 & 1:
            return
        if source == WASTE:
            if self.waste_waits and self.held(RESERVE, self.tableau):
                return
        elif not self.open_gaps:
            return
        if self.order_matters():
            for target in range(self.gap, self.cells):
                if self.sizes[target] == 0:
                    self.attempt(source, target, count)
        elif not (self.tableau <= source < self.cells and count == self.sizes[source]):
            self.attempt(source, self.gap, count)

    def held(self, first: int, end: int) -> int:
        cards = 0
        for place in range(first, end):
            cards += self.sizes[place]
        return cards

    def attempt(self, source: int, target: int, count: int) -> None:
        entries, steps = self.entries, self.trail_length
        self.note(source << 16 | target << 8 | count)
        self.play(source, target, count)
        self.offer()
        self.rewind(entries)
        self.trail_length = steps

    def offer(self) -> None:
        self.pack()
        if not self.is_new():
            return
        reserve, concealed = self.held(RESERVE, self.tableau), 0
        left = self.held(RESERVE if self.turns_to_hole else WASTE, self.foundations)
        for place in range(self.tableau, self.tableau if self.still else self.cells):
            concealed += self.down[place]
        concealed += reserve
        # A stock that runs out is the clock of the game; otherwise the covered cards are.
        group = 0 if self.greedy else concealed
        if self.redeals >= 0:
            group = self.sizes[WASTE] * (self.redeals + 1) - self.pointer
            group += self.redeals * (self.gathers > 0)
        if self.aim == ALL_OUT:
            won = left <= self.spare
        else:
            won = (reserve if self.aim == NO_RESERVE else self.held(self.tableau, self.cells)) == 0
        self.queue(group, self.cost(left, concealed), won)

    def cost(self, left: int, concealed: int) -> int:
        """Lower is better. `weights.Weights` names the terms, in this order."""
        # How many cards must go up before each card can.
        for card in range(52):
            nearest = 13
            for at in range(card * self.per_suit, (card + 1) * self.per_suit):
                wait = self.height[at] - self.sizes[self.home[at]]
                if 0 <= wait < nearest:
                    nearest = wait
            self.distance[card] = nearest
        breaks = bends = blocking = buried = gaps = dug = mixed = tall = 0
        for place in range(self.tableau, self.cells):
            size, soonest, way = self.sizes[place], 13, 0
            gaps += size == 0
            tall += size * size
            for at in range(place * ROOM, place * ROOM + size):
                card = self.cards[at]
                if at > place * ROOM:
                    under = self.cards[at - 1]
                    if not self.builds[card * 52 + under] & RUNS:
                        breaks += 1
                        mixed += self.builds[card * 52 + under] & BUILDS != 0
                        dug += 13 - soonest
                        way = 0
                    else:
                        bends += way == under - card
                        way = card - under
                        blocking += self.distance[card] > self.distance[under]
                    buried += soonest == 0
                soonest = min(soonest, self.distance[card])
        heap = smothered = 0
        if self.redeals >= 0:
            heap, soonest = self.pointer, 13
            for at in range(self.pointer):
                card = self.talon[self.cards[WASTE * ROOM + at]]
                smothered += max(self.distance[card] - soonest, 0) + 4 * (soonest == 0)
                soonest = min(soonest, self.distance[card])
        total = self.weights[0] * left + self.weights[1] * concealed + self.weights[2] * heap
        total += self.weights[3] * breaks + self.weights[4] * bends + self.weights[5] * blocking
        total += self.weights[6] * buried + self.weights[7] * dug + self.weights[8] * smothered
        total += self.weights[9] * (self.cells - self.tableau - gaps) + self.weights[10] * (
            gaps == 0
        )
        total += self.weights[11] * (gaps < 2)
        total += self.weights[13] * mixed + self.weights[14] * tall
        for place in range(self.cells, self.foundations):
            total += self.weights[12] * self.sizes[place]
        return total >> 2
