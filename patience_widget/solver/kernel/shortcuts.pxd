cimport cython

from .search cimport i64
from .shortcut_costs cimport ShortcutCosts

cdef i64 BUILDS, DEAL, JOINED, LOOSE, MOVES, ROOM, TOO_LONG, TURN, WRONG, FIELD

cdef class ShortcutSearch(ShortcutCosts):
    cdef i64 no_gaps, take_back, single_cards, part_piles, supermoves
    cdef i64 gaps_are_room, open_gaps, waste_waits, pile_limit
    cdef i64 limit, next_draw, redeals_wanted, last_node, last_step
    cdef i64 free_cell, free_cells, gaps, reserve_left
    cdef bint runs_are_free
    cdef int[::1] turns, bounds, steps
    cdef i64[::1] estimates

    @cython.locals(step=i64, node=i64)
    cpdef void start(self, list steps, i64 first, i64 last)
    @cython.locals(node=i64)
    cpdef shortcut(self)
    @cython.locals(place=i64)
    cdef void unpack(self, i64 node) noexcept nogil
    @cython.locals(place=i64, source=i64)
    cdef void expand(self) noexcept nogil
    @cython.locals(lowest=i64, place=i64, source=i64, card=i64)
    cdef bint put_up_safe_card(self) noexcept nogil
    cdef bint can_go_out(self, i64 card) noexcept nogil
    @cython.locals(end=i64, card=i64, pieces=i64, size=i64, pair=i64)
    cdef void play_from(self, i64 source) noexcept nogil
    @cython.locals(at=i64, card=i64, under=i64)
    cdef bint is_idle(self, i64 source, i64 size) noexcept nogil
    @cython.locals(size=i64, pointer=i64, index=i64, card=i64, redealt=bint)
    cdef void play_from_talon(self) noexcept nogil
    cdef void play_off_tableau(self, i64 source, i64 card, i64 size) noexcept nogil
    @cython.locals(drawn=bint, to_gap=bint, cards=i64, target=i64, height=i64, gaps=i64)
    cdef void play_to_tableau(self, i64 source, i64 card, i64 size, i64 pieces) noexcept nogil
    @cython.locals(step=i64)
    cdef void attempt(self, i64 source, i64 target, i64 size) noexcept nogil
    @cython.locals(total=i64, place=i64, moves=i64, turns=i64, loose=i64, node=i64)
    cdef i64 offer(self, i64 step) noexcept nogil
    cdef void arrive(self, i64 step) noexcept nogil
