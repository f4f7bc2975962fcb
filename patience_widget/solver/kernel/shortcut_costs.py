"""How many moves a position needs, at least, to become a wanted one."""

from __future__ import annotations

from .rows import BUILDS, LOOSE, MOVE, MOVES, ROOM, TURN, WRONG
from .search import buffer, filled
from .shortcut_piles import ShortcutPiles


class ShortcutCosts(ShortcutPiles):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        ShortcutPiles.__init__(self, positions, memory, switches, tables)
        self.fills_gap, self.wanted = filled(tables["fills_gap"]), buffer("i", ROOM)
        self.marks, self.least = buffer("q", ROOM), buffer("i", 4)
        self.mark = 0

    def want_this(self) -> None:
        for place in range(self.talon + 1):
            for at in range(self.sizes[place]):
                under = self.under(place, at)
                if self.is_foundation(place) and not self.whole_suits:
                    under = self.out
                elif place < self.tableau:
                    under = self.pack_size + place
                self.wanted[self.cards[place * ROOM + at]] = under

    def estimate(self, place: int) -> int:
        if place == self.talon:
            return self.estimate_talon()
        if self.tableau <= place < self.cells:
            return self.estimate_pile(place)
        total, is_out = 0, self.is_foundation(place)
        for at in range(self.sizes[place]):
            wanted = self.wanted[self.cards[place * ROOM + at]]
            if not is_out:
                if wanted != self.under(place, 0):
                    total += WRONG + LOOSE + (0 if self.refills and place < self.tableau else MOVE)
            elif wanted != (self.under(place, at) if self.whole_suits else self.out):
                total += WRONG + MOVE
        return total

    def estimate_pile(self, place: int) -> int:
        """Each wrong card must move once, and some must first get out of the way."""
        total, under, stirred, parked = 0, self.under(place, 0), False, False
        self.mark += 1
        for suit in range(4):
            self.least[suit] = ROOM
        for at in range(self.sizes[place]):
            card = self.cards[place * ROOM + at]
            wanted, pair = self.wanted[card], 0
            if at > self.down[place]:
                pair = self.pair(card, under)
            elif at == 0 and not self.down[place]:
                pair = BUILDS * self.fills_gap[card]
            parked = parked and pair & MOVES != 0  # one move parks a whole run
            if wanted == under:
                if stirred and not pair & MOVES:
                    total += 2 * MOVE
                    parked = True
            else:
                total += WRONG if pair & BUILDS else WRONG + LOOSE
                if wanted != self.out:
                    total += MOVE
                    blocks = self.marks[wanted] == self.mark
                elif self.whole_suits:
                    blocks = False
                else:
                    total += MOVE
                    blocks = self.least[self.suits[card]] < self.heights[card]
                    if not blocks:
                        self.least[self.suits[card]] = self.heights[card]
                if blocks and not parked:
                    total += MOVE
                    parked = True
                stirred = True
            self.marks[card], under = self.mark, card
        return total

    def estimate_talon(self) -> int:
        total, last, buried = 0, -1, False
        for suit in range(4):
            self.least[suit] = ROOM
        for at in range(self.sizes[self.talon]):
            card = self.cards[self.talon * ROOM + at]
            if self.wanted[card] == self.pack_size + self.talon:
                buried = buried or (at < self.pointer and last >= 0)
                continue
            last = at
            total += WRONG + LOOSE + (0 if self.deals_rows else MOVE)
            if at < self.pointer and self.wanted[card] == self.out:
                if self.least[self.suits[card]] < self.heights[card]:
                    total += TURN
                else:
                    self.least[self.suits[card]] = self.heights[card]
        packet = self.cells - self.tableau if self.deals_rows else self.turn
        # A wanted card under one that stays needs the rest of this pass, and another.
        ahead = self.sizes[self.talon] + 2 * packet if buried else last + 1
        return total + max(ahead - self.pointer + packet - 1, 0) // packet * TURN
