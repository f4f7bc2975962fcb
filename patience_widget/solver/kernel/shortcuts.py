"""A search for a quicker way between two positions of a line, counting turns and redeals.

A position is stored as what each card lies on: another card, or a *floor*. Piles that are alike
share a floor, and each copy of a card has its own number. A line is a list of *steps*, each a card
and what it is put on. Turns are not steps: they are made, and paid for, when a card is drawn.

Positions are grouped by how much is left to do, and those with the lowest estimate of the whole
length come first. The search prunes freely and proves nothing: it already has one line.

Places are the engine's, and one more, the talon, holds the waste and then the stock.
"""

from __future__ import annotations

from .search import Search, buffer, filled

ROOM = 256  # for the cards of one place
DEAL = -1  # as a step or a move: a row from the stock
FACE_DOWN = 256  # added to what a card lies on
ONE = 1
FAR = 1 << 20
# What may be true of a card and one under it.
BUILDS = 1  # it may be put there
MOVES = 2  # they move together
JOINED = 4  # they take the room of one card in a supermove
FOLLOWS = 8  # it is the next higher card of a whole suit
# An estimate is a sum of these.
MOVE = 1  # a move that is still needed
WRONG = 1 << 10  # a card that is not where it is wanted
LOOSE = 1 << 20  # such a card that is not yet built on another
TURN = 1 << 30  # a turn that is still needed
FIELD = 1023


class ShortcutSearch(Search):
    def __init__(
        self, positions: int, memory: int, switches: dict[str, int], tables: dict[str, list[int]]
    ) -> None:
        self.pack_size = switches["cards"]
        Search.__init__(self, (self.pack_size + 6) // 7 + 1, positions, memory)
        self.reserves, self.tableau = switches["reserves"], switches["tableau"]
        self.cells, self.foundations = switches["cells"], switches["foundations"]
        self.talon, self.turn = switches["talon"], switches["turn"]
        self.singly, self.deals_rows = switches["singly"], switches["deals_rows"]
        self.no_gaps, self.whole_suits = switches["no_gaps"], switches["whole_suits"]
        self.refills, self.take_back = switches["refills"], switches["take_back"]
        self.single_cards, self.part_piles = switches["single_cards"], switches["part_piles"]
        self.supermoves, self.gaps_are_room = switches["supermoves"], switches["gaps_are_room"]
        self.open_gaps, self.waste_waits = switches["open_gaps"], switches["waste_waits"]
        self.pile_limit, self.suit_size = switches["pile_limit"], switches["suit_size"]
        self.first_pointer, self.first_redeals = switches["pointer"], switches["redeals"]
        self.runs_are_free = self.part_piles != 0 and not self.supermoves
        self.out = self.pack_size + self.foundations
        self.faces, self.suits = filled(tables["faces"]), filled(tables["suits"])
        self.heights, self.fills_gap = filled(tables["heights"]), filled(tables["fills_gap"])
        self.pairs, self.home_suits = filled(tables["pairs"]), filled(tables["home_suits"])
        self.first_sizes, self.first_down = filled(tables["sizes"]), filled(tables["down"])

        places = self.talon + 1
        self.cards = buffer("i", places * ROOM)
        self.sizes, self.down = buffer("i", places), buffer("i", places)
        self.estimates, self.saved_key = buffer("q", places), buffer("q", self.width)
        self.wanted, self.above = buffer("i", ROOM), buffer("i", ROOM)
        self.marks, self.least = buffer("q", ROOM), buffer("i", 4)
        self.turns, self.log = buffer("i", ROOM), buffer("q", 4 * ROOM)
        self.costs, self.bounds = buffer("i", self.capacity), buffer("i", self.capacity)
        self.steps = buffer("i", self.capacity)
        self.mark = self.cost = 0
        self.first_quota = 3

    # Lines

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
        """In moves, with the turns and redeals. It is `FAR` if a step cannot be taken."""
        self.restart()
        for step in steps:
            if not self.take(step):
                return FAR
        return self.cost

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

    def swap(self, one: int, other: int) -> None:
        """Exchange two piles that are alike, to follow a line that chose the other."""
        if one != other:
            for at in range(max(self.sizes[one], self.sizes[other])):
                card = self.cards[one * ROOM + at]
                self.cards[one * ROOM + at] = self.cards[other * ROOM + at]
                self.cards[other * ROOM + at] = card
            self.sizes[one], self.sizes[other] = self.sizes[other], self.sizes[one]

    def want_this(self) -> None:
        for place in range(self.talon + 1):
            for at in range(self.sizes[place]):
                under = self.under(place, at)
                if self.is_foundation(place) and not self.whole_suits:
                    under = self.out
                elif place < self.tableau:
                    under = self.pack_size + place
                self.wanted[self.cards[place * ROOM + at]] = under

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
        return self.cost < FAR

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

    # The working position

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
        return self.pairs[self.faces[card] * 52 + self.faces[under]]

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

    def unpack(self, node: int) -> None:
        if self.bounds[node] >= self.limit:
            return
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
        for place in range(self.talon + 1):
            self.estimates[place] = self.estimate(place)
        self.cost, self.entries, self.touched = self.costs[node], 0, 0

    def turned(self, pointer: int) -> int:
        """The size of the waste after one more turn."""
        left = self.sizes[self.talon] - pointer
        if left >= self.turn:
            return pointer + self.turn
        return pointer + (1 if self.singly else left)

    def turn_to(self, index: int) -> int:
        """Bring a card to the top of the waste. Returns the moves that it takes, or `FAR`."""
        moves, redealt = 0, False
        while self.pointer != index + 1:
            if self.pointer < self.sizes[self.talon]:
                self.pointer = self.turned(self.pointer)
            elif redealt or self.redeals == 1:
                return FAR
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

    # Successors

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
            self.words[(self.found + 1) * self.width - 1], self.bounds[self.found] = -1, FAR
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

    # Estimates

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
