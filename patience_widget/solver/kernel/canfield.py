"""Canfield as sets of cards, three words to a position.

Two cards of one rank and colour are *twins*, and a run moves freely from one to the other. So it
does not matter which lies on which, only which cards are in the tableau. While the reserve refills
gaps it also matters which are at the bottom of a pile. Once gaps are free it does not, since piles
can be joined and split again at will.

A card is one bit: four to a rank, counted from the base rank, with twins side by side, and each
pair four bits below the pair that it builds on. `prunings.py` says which games it suits.
"""

from __future__ import annotations

from .search import Search, buffer

PACK = 0xFFFFFFFFFFFFF
PAIRS = 0x5555555555555
LOW_PAIRS = 0x3333333333333
LOW_HALVES = 0x0F0F0F0F0F0F0F
BASES = 15
# Steps in a trail are a card's bit and one of these.
TO_FOUNDATION = 1 << 52
TO_TABLEAU = 1 << 53
# What is known of a position in the relaxed game.
WON = 1
LOST = 2
LONGEST_PROBE = 200


def either(cards: int) -> int:
    """One bit for each pair with a card in `cards`."""
    return (cards | cards >> 1) & PAIRS


def both(cards: int) -> int:
    return cards & cards >> 1 & PAIRS


def outnumbering(these: int, those: int) -> int:
    """The pairs with more cards in `these` than in `those`, each as both its bits."""
    return (either(these) & ~either(those) | both(these) & ~both(those)) * 3


def size(cards: int) -> int:
    cards -= cards >> 1 & PAIRS
    cards = (cards & LOW_PAIRS) + (cards >> 2 & LOW_PAIRS)
    return ((cards + (cards >> 4)) & LOW_HALVES) % 255


def wanted(out: int) -> int:
    """The next card of each foundation. Its colour is the same, so its pair is the other one."""
    return (((out & LOW_PAIRS) << 6 | (out & LOW_PAIRS << 2) << 2) & PACK | BASES) & ~out


def safe(out: int) -> int:
    """The wanted cards whose builders, and theirs, are out or could go up instead."""
    next_up = wanted(out)
    ready = both(out | next_up)
    return next_up & ((ready << 4 | 5) & (both(out) << 4 | ready << 8 | 0x55)) * 3


class CanfieldSearch(Search):
    def __init__(
        self, positions: int, memory: int, bits: list[int], switches: dict[str, int]
    ) -> None:
        Search.__init__(self, 3, positions, memory)
        self.bits = buffer("q", len(bits))
        for card, bit in enumerate(bits):
            self.bits[card] = bit
        self.talon, self.row = buffer("q", 52), buffer("q", 52)
        self.reserve_top, self.reserve_cards = buffer("q", 53), buffer("q", 53)
        self.piles, self.turn = switches["piles"], switches["turn"]
        self.singly, self.compulsory = switches["singly"], switches["compulsory"]
        self.refills, self.reserve_wins = switches["refill"] != 0, switches["reserve_wins"]
        self.waste_waits = switches["waste_waits"]
        self.switches = switches
        self.relaxed: RelaxedCanfield | None = None
        self.stock_cost, self.tableau_cost, self.pile_cost, self.reserve_cost = 3, 1, 1, 0
        # For a fair search: the cards that it may not use, and those that end a line if they show.
        self.unseen = self.stop_at = 0
        self.only_step = 0  # if set, no other successor is offered

    def start(self, packed: bytes) -> None:
        """Begin from a position as `packing.pack` writes it."""
        self.clear()
        self.talon_size = reserve = stock = tableau = bottoms = 0
        pointer, at = packed[0], 3
        for _ in range(packed[at]):
            at += 1
            self.talon[self.talon_size] = self.bits[packed[at]]
            self.talon_size += 1
            stock |= self.bits[packed[at]]
        at += 1
        for _ in range(packed[at]):
            at += 1
            reserve += 1
            self.reserve_top[reserve] = self.bits[packed[at]]
            self.reserve_cards[reserve] = self.reserve_cards[reserve - 1] | self.bits[packed[at]]
        for _ in range(self.piles):
            at += 2
            for height in range(packed[at]):
                at += 1
                tableau |= self.bits[packed[at]]
                bottoms |= self.bits[packed[at]] if height == 0 else 0
        while self.compulsory and pointer > 0 and self.talon[pointer - 1] & BASES:
            pointer -= 1
            stock ^= self.talon[pointer]
        self.trail_length = 0
        self.offer(tableau, bottoms, stock, pointer, reserve)

    def relax(self, positions: int, memory: int) -> None:
        """From now on, pass over positions that are lost even in the relaxed game."""
        self.relaxed = RelaxedCanfield(positions, memory, self.switches)
        self.relaxed.talon, self.relaxed.talon_size = self.talon, self.talon_size
        self.relaxed.reserve_top, self.relaxed.reserve_cards = self.reserve_top, self.reserve_cards

    def line(self, node: int) -> list[int]:
        """The steps to `node`, each a bit and where it goes."""
        path = self.path(node)
        steps = []
        for at in range(1, len(path)):
            self.unpack(path[at - 1])
            steps += self.steps_to(path[at])
        return steps

    def opening(self) -> list[int]:
        """The safe steps that `start` has just made."""
        return [self.trail[at] for at in range(self.trail_length)]

    def showing(self, node: int) -> int:
        return self.words[node * 3] & PACK | self.reserve_top[self.words[node * 3] >> 52]

    def unpack(self, node: int) -> None:
        self.node = node

    def expand(self) -> None:
        first, second = self.words[self.node * 3], self.words[self.node * 3 + 1]
        tableau, reserve, stock = first & PACK, first >> 52, second & PACK
        bottoms, top = self.words[self.node * 3 + 2], self.reserve_top[reserve] & ~self.unseen
        pointer = second >> 52
        if self.showing(self.node) & self.stop_at:
            return
        if self.is_hopeless(tableau, bottoms, stock, reserve):
            return
        next_up = wanted(PACK ^ tableau ^ stock ^ self.reserve_cards[reserve])
        exposed = outnumbering(tableau, (tableau ^ bottoms) << 4)
        fitting = exposed >> 4
        from_reserve, from_waste, leaving = fitting, fitting, tableau & next_up & exposed
        if bottoms == 0 and self.pile_count(tableau) < self.piles:
            # A gap takes a card, or the run that covers a card.
            from_reserve, leaving = PACK, tableau & next_up
            from_waste = either(tableau) * 3 >> 4 if self.waste_waits and reserve else PACK
        if self.turn == 1:
            from_waste &= self.useful(tableau, bottoms, stock, top, next_up)

        if stock & (next_up | from_waste):
            passed = self.play_stock(tableau, bottoms, stock, pointer, reserve, next_up, from_waste)
            if passed and pointer:
                # Many positions share the next pass, so it is a position of its own.
                self.trail_length = 0
                self.offer(tableau, bottoms, stock, 0, reserve)
        while leaving:
            card = leaving & -leaving
            leaving ^= card
            self.begin(card | TO_FOUNDATION)
            self.offer(tableau ^ card, bottoms & ~card, stock, pointer, reserve)
        joining = bottoms & fitting
        while joining:
            card = joining & -joining
            joining ^= card
            self.begin(card | TO_TABLEAU)
            self.offer(tableau, bottoms ^ card, stock, pointer, reserve)
        if top & from_reserve:
            self.begin(top | TO_TABLEAU)
            self.offer(tableau | top, bottoms, stock, pointer, reserve - 1)
        if top & next_up:
            self.begin(top | TO_FOUNDATION)
            self.offer(tableau, bottoms, stock, pointer, reserve - 1)

    def is_hopeless(self, tableau: int, bottoms: int, stock: int, reserve: int) -> bool:
        if self.relaxed is None or self.sought >= 0:
            return False
        lost = self.relaxed.is_lost(tableau, bottoms, stock, reserve)
        self.work -= self.relaxed.work
        self.aside = self.relaxed.count
        return lost

    def useful(self, tableau: int, bottoms: int, stock: int, top: int, next_up: int) -> int:
        """With every stock card to hand, one is worth playing only to carry other cards."""
        homeless = bottoms if bottoms else outnumbering(tableau, tableau >> 4)
        needed = either(homeless | top) << 4 | either(tableau & next_up)
        reached = needed
        while reached:
            reached = (reached & either(stock)) << 4 & ~needed
            needed |= reached
        return needed * 3

    def play_stock(
        self, tableau: int, bottoms: int, stock: int, pointer: int, reserve: int, up: int, down: int
    ) -> bool:
        """Play each card that this pass comes to. Returns whether the pass can be finished."""
        length = 0
        for at in range(self.talon_size):
            self.row[length] = self.talon[at]
            length += (self.talon[at] & stock) != 0
        forced = BASES if self.compulsory else 0
        while True:
            card = self.row[pointer - 1] if pointer else 0
            if card & (up | down):
                rest, below = stock ^ card, pointer - 1
                while below > 0 and self.row[below - 1] & forced:
                    below -= 1
                    rest ^= self.row[below]
                if card & down & ~forced:
                    self.begin(card | TO_TABLEAU)
                    self.offer(tableau | card, bottoms, rest, below, reserve)
                if card & up:
                    self.begin(card | TO_FOUNDATION)
                    self.offer(tableau, bottoms, rest, below, reserve)
            if card & forced or pointer == length:
                return not card & forced
            if length - pointer >= self.turn:
                pointer += self.turn
            else:
                pointer = pointer + 1 if self.singly else length

    def begin(self, step: int) -> None:
        self.trail[0] = step
        self.trail_length = 1

    def is_passed_over(self) -> bool:
        return self.only_step != 0 and (self.trail_length == 0 or self.trail[0] != self.only_step)

    def pile_count(self, tableau: int) -> int:
        """How many piles these cards make when all that can be joined are."""
        parents = tableau >> 4
        return size(either(tableau) & ~either(parents) | (both(tableau) & ~both(parents)) << 1)

    def offer(self, tableau: int, bottoms: int, stock: int, pointer: int, reserve: int) -> None:
        """Make the compulsory moves and the safe ones, and queue what results."""
        if self.is_passed_over():
            return
        while True:
            while self.refills and reserve and size(bottoms) < self.piles:
                tableau |= self.reserve_top[reserve]
                bottoms |= self.reserve_top[reserve]
                reserve -= 1
            if not (self.refills and reserve):
                bottoms = 0
            exposed = tableau & outnumbering(tableau, (tableau ^ bottoms) << 4)
            to_hand = exposed | self.reserve_top[reserve] | (stock if self.turn == 1 else 0)
            card = safe(PACK ^ tableau ^ stock ^ self.reserve_cards[reserve])
            card &= to_hand & ~self.unseen
            if card == 0:
                break
            card &= -card
            self.note(card | TO_FOUNDATION)
            reserve -= card == self.reserve_top[reserve]
            tableau, bottoms, stock = tableau & ~card, bottoms & ~card, stock & ~card

        length = size(stock)
        # A place in the stock that every pass comes to is as good as the start of the pass.
        in_step = pointer % self.turn == 0 or pointer == length
        if self.singly and pointer > length - length % self.turn:
            in_step = True
        if in_step and not (self.compulsory and stock & BASES):
            pointer = 0
        self.key[0], self.key[1], self.key[2] = (
            tableau | reserve << 52,
            stock | pointer << 52,
            bottoms,
        )
        if self.is_new():
            score = self.stock_cost * length + self.tableau_cost * size(tableau)
            score += self.pile_cost * self.pile_count(tableau) + self.reserve_cost * reserve
            won = reserve == 0 and (self.reserve_wins != 0 or (tableau | stock) == 0)
            self.queue(0 if self.reserve_cost else reserve, score, won)


class RelaxedCanfield(CanfieldSearch):
    """The same deal with every stock card to hand. What is lost here is lost in the real game.

    No move can be undone, so a depth-first search can remember each answer for good.
    """

    def __init__(self, positions: int, memory: int, switches: dict[str, int]) -> None:
        CanfieldSearch.__init__(self, positions, memory, [], switches | {"turn": 1})
        self.grow_fully()
        self.stack = buffer("i", 2**15)
        self.height = 0

    def is_lost(self, tableau: int, bottoms: int, stock: int, reserve: int) -> bool:
        """False if it is won, or would take too long to settle."""
        self.height = self.work = 0
        self.winning = False
        self.offer(tableau, bottoms, stock, 0, reserve)
        # A position waits on the stack as its number, and as ~number while its successors do.
        while self.height and not self.winning:
            if self.overflowed or self.work == LONGEST_PROBE:
                return False
            self.height -= 1
            node = self.stack[self.height]
            if node < 0:
                self.links[~node] = LOST
            elif self.links[node] != LOST:
                self.push(~node)
                self.unpack(node)
                self.expand()
                self.work += 1
        for at in range(self.height):
            if self.stack[at] < 0:
                self.links[~self.stack[at]] = WON
        return not self.winning and not self.overflowed

    def is_new(self) -> bool:
        if CanfieldSearch.is_new(self):
            return True
        if not self.overflowed:
            self.winning |= self.links[self.found] == WON
            self.push(self.found)
        return False

    def queue(self, group: int, score: int, won: bool) -> None:
        self.links[self.count - 1] = WON if won else 0
        self.winning |= won
        self.push(self.count - 1)

    def push(self, node: int) -> None:
        self.stack[self.height] = node
        self.height += 1
