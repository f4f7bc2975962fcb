"""The moves of any game that `prunings.py` calls searchable."""

from __future__ import annotations

from .costs import PileCosts
from .rows import (
    ALL_OUT,
    BLANK,
    BUILDS,
    JOINED,
    LINKS,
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
from .search import filled

ONE = 1
FIRST_LEVEL = 3000  # costs are scaled so that the start is near this level


class GeneralSearch(PileCosts):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        PileCosts.__init__(self, positions, memory, switches, tables)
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
        self.forces_safe, self.safe_waste = switches["forces_safe"], switches["safe_waste"]
        self.can_take_back, self.base_carries = switches["take_back"], switches["base_carries"]
        self.any_order, self.skips_turns = switches["any_order"], switches["skips_turns"]
        self.coverable = self.closed or self.clock > 0 or self.has_covers
        self.turns_freely = self.skips_turns and switches["free_redeals"] and not self.compulsory
        self.safe_waste = self.safe_waste and not self.turns_freely
        self.keeps_runs, self.counts_cards = switches["keeps_runs"], switches["counts_cards"]
        self.may_turn, self.greedy = True, False
        self.hasty = False  # never splits a run, so that it may miss a win
        self.cheapest = self.least_cost = 0

    def start(self, packed: bytes) -> None:
        self.clear()
        self.forget_piles()
        self.load(packed)
        self.forget_costs()
        self.first_redeals = self.redeals
        self.least_to_do = ROOM * 4  # how near the search has come, for fitting its weights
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
        self.gaps = self.free_cells = self.tops = 0
        for place in range(self.foundations - 1, self.tableau - 1, -1):
            if self.sizes[place] == 0 and place < self.cells:
                self.gap, self.gaps = place, self.gaps + 1
            elif self.sizes[place] == 0:
                self.cell, self.free_cells = place, self.free_cells + 1
            elif place < self.cells:
                self.tops |= ONE << self.cards[place * ROOM + self.sizes[place] - 1]

    def expand(self) -> None:
        self.survey()
        if not self.still:
            self.measure()
            self.home_stamp = self.stamp
        if self.forces_safe and (self.play_safe_card() or self.play_safe_stock_card()):
            self.offer_safely()
            self.rewind(0)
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
            return top < 0 or self.builds[card * 64 + top] & ON_HOLE != 0
        return self.is_outranked(card) if self.outranked else card % 13 + 1 == self.ranks

    def play_safe_card(self) -> bool:
        """Of several, take the lowest, so that the order of the piles does not matter."""
        if self.gathers and self.redeals != 0:
            return False
        chosen, lowest = -1, BLANK
        for source in range(WASTE if self.safe_waste else RESERVE, self.foundations):
            size = self.sizes[source]
            if size == 0:
                continue
            card = self.top(WASTE) if source == WASTE else self.cards[source * ROOM + size - 1]
            if not 0 <= card < lowest:
                continue
            first = card * self.per_suit
            if self.sizes[self.home[first]] < self.height[first]:
                continue  # the quick test, which most cards fail
            if self.safe_home(card) and not self.is_covered(source):
                # The waste would fill the gap, and perhaps with the wrong card.
                if size > 1 or self.refill != WASTE or self.sizes[WASTE] == 0:
                    chosen, lowest = source, card
        if chosen >= 0:
            self.make(chosen, self.safe_home(lowest), 1)
        return chosen >= 0

    def play_safe_stock_card(self) -> bool:
        """With a turn of one and no limit, every card of the stock is to hand."""
        if not (self.turns_freely and self.turn == 1):
            return False
        for at in range(self.sizes[WASTE]):
            card = self.talon[self.cards[WASTE * ROOM + at]]
            if card < BLANK and self.safe_home(card):
                while self.pointer != at + 1:
                    if self.pointer < self.sizes[WASTE]:
                        self.make(STOCK, WASTE, 1)
                    else:
                        self.make(WASTE, STOCK, 1)
                self.make(WASTE, self.safe_home(card), 1)
                return True
        return False

    def make(self, source: int, target: int, count: int) -> None:
        self.note(source << 16 | target << 8 | count)
        self.play(source, target, count)

    def safe_home(self, card: int) -> int:
        """Where `card` can go up, if its builders, and theirs, are out or could go up instead."""
        home, height = 0, self.height[card * self.per_suit]
        for at in range(card * self.per_suit, (card + 1) * self.per_suit):
            if self.sizes[self.home[at]] < height:
                return 0  # a copy of the card may need that place more
            if home == 0 and self.sizes[self.home[at]] == height:
                home = self.home[at]
        if home == 0:
            return 0
        builders = theirs = 13
        for other in range(4):
            for at in range(13 * other * self.per_suit, (13 * other + 1) * self.per_suit):
                if self.safe_suits >> (card // 13 * 8 + other) & 1:
                    builders = min(builders, self.sizes[self.home[at]])
                if self.safe_suits >> (card // 13 * 8 + other + 4) & 1:
                    theirs = min(theirs, self.sizes[self.home[at]])
        if self.base_carries and (builders == 0 or height == 0):
            return 0
        if builders >= height and not self.can_take_back:
            return home
        # A builder that may come with other cards on it cannot always go up instead.
        height += self.any_order
        return home * (builders >= height - 1 and theirs >= max(height - 2, self.base_carries))

    def play_stock(self) -> None:
        """Turn to the next card that can be played or, where turning is free, play each of them."""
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
            self.make(source, target, 1)
            if self.sizes[WASTE] < length or not self.skips_turns:
                self.offer()
                break
            if self.redeals < 0:
                self.play_from(WASTE)
            elif self.pointer and self.is_playable(self.top(WASTE)):
                self.offer_safely()
                break
        self.rewind(entries)

    def is_playable(self, card: int) -> bool:
        """False only if there is no place for `card`."""
        if self.cell >= 0 or (self.gap >= 0 and self.gap_ranks >> card % 13 & 1):
            return True
        return self.tops & self.carriers[card] != 0 or self.can_go_up(card)

    def can_go_up(self, card: int) -> bool:
        for at in range(card * self.per_suit, (card + 1) * self.per_suit):
            if self.sizes[self.home[at]] == self.height[at]:
                return True
        return False

    def play_from(self, source: int) -> None:
        card = self.top(source)
        if not 0 <= card < BLANK or (self.coverable and self.is_covered(source)):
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
                if not self.builds[above * 64 + card] & MOVES:
                    break
                pieces += not self.builds[above * 64 + card] & JOINED
            if self.gap < 0 and not self.tops & self.carriers[card]:
                continue
            if self.keeps_runs and self.splits_idly(source, size - count):
                continue
            if self.hasty and self.is_in_run(source, size - count):
                continue
            if self.part_piles or count == size or (count == 1 and self.single_cards):
                self.play_to_tableau(source, card, count, pieces)

    def splits_idly(self, place: int, height: int) -> bool:
        """Whether the cards from `height` up lie in a run, on a card that cannot go up now."""
        if height <= self.down[place] or self.order_matters():
            return False
        under = self.cards[place * ROOM + height - 1]
        if not self.builds[self.cards[place * ROOM + height] * 64 + under] & BUILDS:
            return False
        return not self.can_go_up(under)

    def is_in_run(self, place: int, height: int) -> bool:
        """Whether a card would move with the one under it, and that one cannot go up now."""
        if height <= self.down[place] or not self.part_piles:
            return False
        card, under = self.cards[place * ROOM + height], self.cards[place * ROOM + height - 1]
        return self.builds[card * 64 + under] & RUNS != 0 and not self.can_go_up(under)

    def play_to_tableau(self, source: int, card: int, count: int, pieces: int) -> None:
        """`card` leads `count` cards, which take the room of `pieces` in a supermove."""
        gaps = min(self.gaps, 9) if self.gaps_are_room else 0  # more than any pile needs
        room = self.free_cells + 1 if self.supermoves else ROOM
        if pieces <= room << gaps and self.tops & self.carriers[card]:
            for target in range(self.tableau, self.cells):
                size = self.sizes[target]
                if size and self.builds[card * 64 + self.cards[target * ROOM + size - 1]] & BUILDS:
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

    def attempt(self, source: int, target: int, count: int) -> None:
        entries, steps = self.entries, self.trail_length
        self.make(source, target, count)
        self.offer_safely()
        self.rewind(entries)
        self.trail_length = steps

    def offer_safely(self) -> None:
        while self.forces_safe and self.play_safe_card():
            pass
        self.offer()

    def offer(self) -> None:
        if self.counts_cards and self.sizes[WASTE] and self.parent >= 0:
            if self.held(RESERVE, self.foundations) < self.cells - self.tableau:
                return  # too few to fill the piles, so the next row can never be dealt
        pointer = self.pointer
        # A place in the stock that every pass comes to is as good as the start of the pass.
        if self.turns_freely and (pointer % self.turn == 0 or pointer == self.sizes[WASTE]):
            self.pointer = 0
        self.pack()
        if self.is_new():
            self.rank()
        self.pointer = pointer

    def rank(self) -> None:
        cost = self.judge()
        if self.parent < 0:
            self.scale = max(cost // FIRST_LEVEL + 1, 2)
        else:
            cost += self.w_move * (self.links[self.parent * LINKS + 2] + 1)
        if self.parent < 0 or cost < self.least_cost:
            self.cheapest, self.least_cost = self.count - 1, cost
        if self.parent >= 0:
            cost += self.staleness()
        self.least_to_do = min(self.least_to_do, self.left + self.concealed + 2 * self.breaks)
        if self.aim == ALL_OUT:
            won = self.left <= self.spare
        elif self.aim == NO_RESERVE:
            won = self.held(RESERVE, self.tableau) == 0
        else:
            won = self.held(self.tableau, self.cells) == 0
        self.queue(0 if self.greedy else self.stage, cost // self.scale, won)

    def cost_of(self, node: int) -> int:
        """For fitting the weights."""
        self.unpack(node)
        return self.judge()
