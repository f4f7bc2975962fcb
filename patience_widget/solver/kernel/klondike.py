"""Klondike as sets of cards, on the plan of `canfield.py`.

The tableau is the cards of the top runs, and a *bottom* is the first card of such a run, unless it
is a king with nothing under it. Each bottom always hides the same cards, so a key needs no more.
"""

from __future__ import annotations

from .canfield import CanfieldSearch
from .search import buffer

try:
    import cython
except ImportError:
    from . import without_cython as cython

if not cython.compiled:
    from .canfield import both, either, outnumbering, safe, size, wanted

PACK = 0xFFFFFFFFFFFFF
LOW_PAIRS = 0x3333333333333
KINGS = 15 << 48
TO_FOUNDATION = 1 << 52
TO_TABLEAU = 1 << 53
ONE_REDEAL = 1 << 52
SLOTS = 53  # each card's bit leaves a remainder of its own
MOST_REDEALS = 100  # more than any stock can use


def following(cards: int) -> int:
    """The next card of each one's suit."""
    return ((cards & LOW_PAIRS) << 6 | (cards & LOW_PAIRS << 2) << 2) & PACK


def preceding(cards: int) -> int:
    return cards >> 6 & LOW_PAIRS | cards >> 2 & LOW_PAIRS << 2


class KlondikeSearch(CanfieldSearch):
    def __init__(
        self, positions: int, memory: int, bits: list[int], switches: dict[str, int]
    ) -> None:
        CanfieldSearch.__init__(self, positions, memory, bits, switches)
        self.reserves, self.take_back = switches["reserves"], switches["take_back"]
        # For each bottom: all that it hides, the run that it leaves on top, and that run's bottom.
        self.beneath, self.next_run = buffer("q", SLOTS), buffer("q", SLOTS)
        self.next_bottom = buffer("q", SLOTS)
        self.stock_cost, self.tableau_cost, self.pile_cost, self.reserve_cost = 2, 1, 0, 0

    def start(self, packed: bytes) -> None:
        self.clear()
        self.talon_size = self.loose = stock = tableau = bottoms = hidden = 0
        pointer, redeals, at = packed[0], min((packed[1] << 8 | packed[2]), MOST_REDEALS), 3
        for _ in range(packed[at]):
            at += 1
            self.talon[self.talon_size] = self.bits[packed[at]]
            self.talon_size += 1
            stock |= self.bits[packed[at]]
        for reserve in range(max(self.reserves, 1)):
            at += 2 if reserve else 1
            if packed[at]:
                at += 1
                self.loose |= self.bits[packed[at]]
        for _ in range(self.piles):
            down, at = packed[at + 1], at + 2
            under = run = bottom = beneath = 0
            for height in range(packed[at]):
                at += 1
                card = self.bits[packed[at]]
                if height <= down or not either(under) >> 4 & either(card):
                    beneath |= run
                    self.beneath[card % SLOTS], self.next_run[card % SLOTS] = beneath, run
                    self.next_bottom[card % SLOTS] = bottom
                    run, bottom = 0, card if height else card & ~KINGS
                under, run = card, run | card
            tableau, bottoms, hidden = tableau | run, bottoms | bottom, hidden | beneath
        self.trail_length = 0
        stock |= self.loose
        self.to_hand = self.loose | (stock if self.turn == 1 and redeals == 0 else 0)
        self.offer(tableau, bottoms, stock, pointer, hidden | redeals << 52)

    def expand(self) -> None:
        first, second = self.words[self.node * 3], self.words[self.node * 3 + 1]
        tableau, redeals, stock, pointer = first & PACK, first >> 52, second & PACK, second >> 52
        rest = bottoms = self.words[self.node * 3 + 2]
        hidden = 0
        while rest:
            hidden |= self.beneath[(rest & -rest) % SLOTS]
            rest &= rest - 1
        out, covered = PACK ^ tableau ^ stock ^ hidden, hidden | redeals << 52
        if tableau & self.stop_at:
            return
        if self.node == 0 and not self.unseen and self.is_blocked(tableau, bottoms, stock, out):
            return
        next_up = wanted(out) & ~self.unseen
        exposed = self.exposed(tableau, bottoms)
        fitting = exposed >> 4
        if size(bottoms | tableau & KINGS) < self.piles:
            fitting |= KINGS

        talon = stock & ~self.to_hand
        if talon & (next_up | fitting):
            self.play_stock(tableau, bottoms, stock, pointer, covered, next_up, fitting)
        if talon and pointer and redeals != 1:
            # Many positions share the next pass, so it is a position of its own.
            self.trail_length = 0
            self.offer(tableau, bottoms, stock, 0, covered - (ONE_REDEAL if redeals else 0))
        rest = self.movable_spares(stock & self.to_hand, out if self.take_back else 0, fitting)
        if rest:
            homeless = (bottoms | self.shown(talon, pointer)) & ~fitting
            waiting = either(homeless) << 4 | either(tableau & next_up & ~exposed)
            rest = self.useful_spares(waiting, rest, out) & fitting & ~preceding(out)
        while rest:
            card = rest & -rest
            rest ^= card
            self.begin(card | TO_TABLEAU)
            self.offer(tableau | card, bottoms, stock & ~card, pointer, covered)
        rest = next_up & (tableau & exposed | stock & self.to_hand)
        while rest:
            card = rest & -rest
            rest ^= card
            self.begin(card | TO_FOUNDATION)
            self.leave(card, tableau & ~card, bottoms, stock & ~card, pointer, covered)
        rest = bottoms & fitting & ~self.unseen
        while rest:
            card = rest & -rest
            rest ^= card
            self.begin(card | TO_TABLEAU)
            self.leave(card, tableau, bottoms, stock, pointer, covered)

    def showing(self, node: int) -> int:
        return self.words[node * 3] & PACK

    def exposed(self, tableau: int, bottoms: int) -> int:
        """The pairs of which a card could lie on top of a pile."""
        return outnumbering(tableau & ~self.unseen, (tableau & ~bottoms & ~KINGS) << 4)

    def shown(self, talon: int, pointer: int) -> int:
        """The cards that the rest of this pass brings to the top of the waste."""
        cards = count = 0
        last_packet = size(talon) - (size(talon) - pointer) % self.turn
        for at in range(self.talon_size if talon else 0):
            if self.talon[at] & talon:
                count += 1
                if count >= pointer and (count > last_packet or (count - pointer) % self.turn == 0):
                    cards |= self.talon[at]
        return cards

    def movable_spares(self, to_hand: int, out: int, fitting: int) -> int:
        """Of the cards to hand, and those that may come back, all that could find a place."""
        cards, before = 0, -1
        while cards != before:
            before = cards
            cards = (to_hand | out & ~preceding(out & ~cards)) & (fitting | either(cards) * 3 >> 4)
        return cards

    def useful_spares(self, pairs: int, spare: int, out: int) -> int:
        """A card that is always to hand can wait until it must carry another, or make way."""
        cards, before = 0, -1
        while cards != before:
            before = cards
            cards |= pairs * 3 & spare | following(cards & out) & out
            pairs |= either(cards) << 4 & PACK
        return cards

    def leave(
        self, card: int, tableau: int, bottoms: int, stock: int, pointer: int, covered: int
    ) -> None:
        """Offer the position in which `card` has left its place, and shows what it hid."""
        if card & bottoms:
            run = self.next_run[card % SLOTS]
            bottoms ^= card | self.next_bottom[card % SLOTS]
            tableau, covered = tableau | run, covered ^ run
        self.offer(tableau, bottoms, stock, pointer, covered)

    def is_blocked(self, tableau: int, bottoms: int, stock: int, out: int) -> bool:
        """Whether the game is lost even if a card, once uncovered, could carry any number."""
        spare, seated, before = stock | (out if self.take_back else 0), 0, -1
        gap = size(bottoms | tableau & KINGS) < self.piles
        while before != tableau + seated + out + gap:
            before = tableau + seated + out + gap
            seated = either(tableau | spare & seated) * 3 >> 4 | KINGS * gap
            out |= wanted(out) & (tableau | stock)
            gap = gap or out & KINGS != 0
            while bottoms & (seated | out):
                card = bottoms & (seated | out)
                card &= -card
                tableau |= self.next_run[card % SLOTS]
                bottoms ^= card | self.next_bottom[card % SLOTS]
                gap = gap or self.next_run[card % SLOTS] == 0
        return out != PACK

    def offer(self, tableau: int, bottoms: int, stock: int, pointer: int, covered: int) -> None:
        """`covered` is the hidden cards and then, as in a key, the redeals."""
        if self.is_passed_over():
            return
        while True:
            out = PACK & ~(tableau | stock | covered)
            card = safe(out)
            if self.take_back:
                # A builder that is out could come back, to carry a card that is not.
                card &= (both(out | wanted(out)) << 8 & PACK | 0x55) * 3
            card &= tableau & self.exposed(tableau, bottoms) & ~self.unseen | stock & self.to_hand
            if card == 0:
                break
            card &= -card
            self.note(card | TO_FOUNDATION)
            tableau, stock = tableau & ~card, stock & ~card
            if card & bottoms:
                run = self.next_run[card % SLOTS]
                bottoms ^= card | self.next_bottom[card % SLOTS]
                tableau, covered = tableau | run, covered ^ run

        length = size(stock & ~self.loose)
        if covered >> 52 == 0:
            # A place in the stock that every pass comes to is as good as the start of the pass.
            last_packet = length - length % self.turn if self.singly else length
            if pointer % self.turn == 0 or pointer >= last_packet:
                pointer = 0
        self.key[0], self.key[1] = tableau | covered & ~PACK, stock | pointer << 52
        self.key[2] = bottoms
        if self.is_new():
            hidden = size(covered & PACK)
            score = self.stock_cost * size(stock) + self.tableau_cost * size(tableau)
            score += self.reserve_cost * hidden + self.pile_cost * size(bottoms)
            self.queue(0 if self.reserve_cost else hidden, score, out == PACK)
