"""Best-first search over positions packed into words. Subclasses know the game.

Positions wait in groups, such as by cards left in the stock, and the search takes a few of the
best from each group in turn. That makes it a beam which widens until it has seen everything.
"""

from __future__ import annotations

import mmap
from array import array
from contextlib import suppress
from typing import Literal

from .rows import LINKS

try:
    import cython
except ImportError:
    from . import without_cython as cython

GROUPS = 256
LEVELS = 8192
FIRST_SLOTS = 4096
LONGEST_TRAIL = 1024
LOW_32 = 0xFFFFFFFF
MIXER = 0x2545F491
SMALL = 2**16  # bytes that are quicker to clear than to map


def buffer(kind: Literal["i", "q"], length: int, at_random: bool = False) -> memoryview[int]:
    """Zeros that cost no memory until they are used."""
    size = max(length, 1) * (4 if kind == "i" else 8)
    if size <= SMALL:
        return memoryview(bytearray(size)).cast(kind)
    if not hasattr(mmap, "MADV_HUGEPAGE"):
        return memoryview(mmap.mmap(-1, size)).cast(kind)
    memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    if at_random and size >= 2**21:
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory).cast(kind)


def filled(numbers: list[int]) -> memoryview[int]:
    return memoryview(array("i", numbers or [0]))


class Search:
    def __init__(self, width: int, positions: int, memory: int) -> None:
        self.width = width
        # The hash table has at most four slots of 8 bytes for each position.
        fitting = (memory - memory // 8 - 2**21) // (8 * width + 4 * LINKS + 32)
        self.capacity = max(min(positions, fitting, 2**29), 1)
        self.words = buffer("q", self.capacity * width)
        self.links = buffer("i", self.capacity * LINKS)
        self.slots = buffer("q", FIRST_SLOTS)
        self.heads = buffer("i", GROUPS * LEVELS)
        self.lowest = buffer("i", GROUPS)
        self.highest = buffer("i", GROUPS)
        self.key = buffer("q", width)
        self.trail = buffer("q", LONGEST_TRAIL)
        self.route = buffer("q", LONGEST_TRAIL)
        self.slot_count = FIRST_SLOTS
        self.groups = self.trail_length = self.route_length = 0
        self.first_quota, self.depth_cost = 1, 0
        self.clear()

    def clear(self) -> None:
        for slot in range(self.slot_count):
            self.slots[slot] = 0
        for group in range(self.groups):
            for level in range(self.lowest[group], self.highest[group] + 1):
                self.heads[group * LEVELS + level] = 0
        self.count = self.indexed = self.waiting = self.groups = self.group = self.allowance = 0
        self.aside = 0  # positions that a helping search has looked at
        self.quota = self.first_quota
        self.goal = self.parent = self.sought = self.best = -1
        self.best_level = LEVELS
        self.overflowed = False

    def grow_fully(self) -> None:
        """Make the empty hash table as large as it will need to be, for use without `advance`."""
        while self.slot_count < 2 * self.capacity:
            self.slot_count *= 2
        self.slots = buffer("q", self.slot_count, at_random=True)

    def advance(self, limit: int, work: int) -> bool:
        """Do so much work, or search to `limit` positions. Returns whether there is more to do."""
        if self.count * 2 > self.slot_count:
            # The new table is filled a slice at a time, so that no call takes long.
            self.slot_count *= 4 if self.count * 8 < self.capacity else 2
            self.slots = buffer("q", self.slot_count, at_random=True)
            self.indexed = 0
        with cython.nogil:
            self.run(limit, work)
        return self.is_open(limit)

    def path(self, node: int) -> list[int]:
        """The positions from the start to `node`."""
        nodes = []
        while node >= 0:
            nodes.append(node)
            node = self.links[node * LINKS]
        return nodes[::-1]

    def steps_to(self, node: int) -> list[int]:
        """The trail from the working position to its successor `node`. No moves are stored."""
        self.sought, self.route_length = node, 0
        self.expand()
        self.sought = -1
        return [self.route[at] for at in range(self.route_length)]

    def unpack(self, node: int) -> None:
        """Make `node` the working position."""

    def expand(self) -> None:
        """Offer each successor of the working position to `is_new`."""

    def is_open(self, limit: int) -> bool:
        return (
            self.goal < 0
            and self.waiting > 0
            and self.count + self.aside < limit
            and not self.overflowed
        )

    def run(self, limit: int, work: int) -> None:
        while self.indexed < self.count and work > 0:
            for _ in range(min(16, self.count - self.indexed)):
                for at in range(self.width):
                    self.key[at] = self.words[self.indexed * self.width + at]
                self.claim(self.indexed)
                self.indexed += 1
            work -= 1
        self.work = work
        while self.work > 0 and self.is_open(limit) and self.count * 2 <= self.slot_count:
            self.parent = self.pop()
            self.unpack(self.parent)
            self.expand()
            self.work -= 1

    def pop(self) -> int:
        while self.allowance == 0 or self.lowest[self.group] > self.highest[self.group]:
            if self.group == 0:
                self.group = self.groups
                self.quota += 1
            self.group -= 1
            self.allowance = self.quota
        self.allowance -= 1
        self.waiting -= 1
        first, level = self.group * LEVELS, self.lowest[self.group]
        node = self.heads[first + level] - 1
        self.heads[first + level] = self.links[node * LINKS + 1]
        while level <= self.highest[self.group] and self.heads[first + level] == 0:
            level += 1
        self.lowest[self.group] = level
        return node

    def is_new(self) -> bool:
        """Store the position in `key`, if it is new. Then `queue` must follow."""
        if self.sought >= 0:
            if self.route_length == 0 and self.holds(self.sought):
                for at in range(self.trail_length):
                    self.route[at] = self.trail[at]
                self.route_length = self.trail_length
            return False
        if self.count == self.capacity or self.count + 1 == self.slot_count:
            self.overflowed = True
            return False
        if not self.claim(self.count):
            return False
        for at in range(self.width):
            self.words[self.count * self.width + at] = self.key[at]
        self.count += 1
        self.indexed = self.count
        return True

    def queue(self, group: int, score: int, won: bool) -> None:
        """Queue the position just stored. Lower scores come first."""
        node = self.count - 1
        depth = self.links[self.parent * LINKS + 2] + 1 if self.parent >= 0 else 0
        level = max(min(score + depth * self.depth_cost, LEVELS - 1), 0)
        group = min(group, GROUPS - 1)
        while self.groups <= group:
            self.lowest[self.groups], self.highest[self.groups] = 1, 0
            self.groups += 1
        if self.lowest[group] > self.highest[group]:
            self.lowest[group] = self.highest[group] = level
        elif level < self.lowest[group]:
            self.lowest[group] = level
        elif level > self.highest[group]:
            self.highest[group] = level
        self.links[node * LINKS] = self.parent
        self.links[node * LINKS + 1] = self.heads[group * LEVELS + level]
        self.links[node * LINKS + 2] = depth
        self.heads[group * LEVELS + level] = node + 1
        self.waiting += 1
        if level < self.best_level:
            self.best, self.best_level = node, level
        if won and self.goal < 0:
            self.goal = node

    def claim(self, node: int) -> bool:
        """Enter `key` in the hash table as `node`, unless it is there. Keys are compared whole."""
        mixed = 0
        for at in range(self.width):
            word = self.key[at]
            mixed = ((mixed ^ word) & LOW_32) * MIXER
            mixed = ((mixed ^ (mixed >> 29) ^ (word >> 32)) & LOW_32) * MIXER
            mixed ^= mixed >> 31
        tag, slot = mixed >> 32, mixed & (self.slot_count - 1)
        while self.slots[slot] != 0:
            if self.slots[slot] >> 32 == tag and self.holds((self.slots[slot] & LOW_32) - 1):
                self.found = (self.slots[slot] & LOW_32) - 1
                return False
            slot = (slot + 1) & (self.slot_count - 1)
        self.slots[slot] = tag << 32 | (node + 1)
        return True

    def holds(self, node: int) -> bool:
        at = 0
        while at < self.width and self.words[node * self.width + at] == self.key[at]:
            at += 1
        return at == self.width

    def note(self, step: int) -> None:
        if self.trail_length < LONGEST_TRAIL:
            self.trail[self.trail_length] = step
            self.trail_length += 1
