cimport cython

from .rollout_piles cimport RolloutPiles
from .search cimport i64

cdef i64 ROOM, ONE, PLAYING, NEVER, TO_FOUNDATION, TO_CARD, TO_GAP, TO_LATE_GAP, TO_CELL, TO_HOLE

@cython.final
cdef class RolloutPlayer(RolloutPiles):
    cdef int[::1] routes, twins, moves, tops, gaps, ends
    cdef i64[::1] builds, on_hole, moves_with, joined
    cdef i64 hole, capacity, gap_ranks, roomy, last_source
    cdef i64 count, gap_count, open_cards, free_cells
    cdef bint outranked, shows_next, base_chosen, needs_no_gaps, needs_no_waste, builds_on_base
    cdef bint single, part, runs, needs_room, lifts

    @cython.locals(at=i64)
    cpdef list play_out(self, i64 first, bint greedy, i64 longest, i64 count)
    @cython.locals(at=i64)
    cpdef list legal(self)
    @cython.locals(made=i64)
    cdef void run(self, i64 first, bint greedy, i64 longest, i64 count) noexcept nogil
    @cython.locals(move=i64)
    cdef i64 advance(self, bint greedy) noexcept nogil
    cdef void add(self, i64 source, i64 target, i64 size) noexcept nogil
    @cython.locals(size=i64, card=i64)
    cdef void list_moves(self) noexcept nogil
    cdef void list_stock_move(self) noexcept nogil
    @cython.locals(hole=i64, allowed=i64, first=i64, stop=i64, source=i64, card=i64, routes=i64)
    @cython.locals(row=i64, twin=i64, at=i64, target=i64, to_gap=bint)
    cdef void list_building_moves(self) noexcept nogil
    @cython.locals(size=i64, pieces=i64, last=i64, count=i64, card=i64, over=i64)
    cdef void list_runs(self, i64 source, bint to_gap) noexcept nogil
    @cython.locals(room=i64, unders=i64)
    cdef void list_targets(
        self, i64 source, i64 card, i64 count, i64 pieces, bint to_gap
    ) noexcept nogil
    @cython.locals(last=i64, count=i64, card=i64, fits=bint, row=i64, at=i64)
    cdef void list_lifts(self, i64 source, i64 target) noexcept nogil
    @cython.locals(free=i64, ranks=i64, rank=i64, at=i64)
    cdef void list_pairs(self) noexcept nogil
    @cython.locals(showing=i64, card=i64, suit=i64)
    cdef void list_outranked(self) noexcept nogil
    @cython.locals(gap=i64, wanted=i64, left=i64)
    cdef void list_grid_moves(self) noexcept nogil
    @cython.locals(source=i64, card=i64, target=i64)
    cdef void list_accordion_moves(self) noexcept nogil
    @cython.locals(best=i64, least=i64, move=i64, order=i64)
    cdef i64 greediest(self) noexcept nogil
    @cython.locals(source=i64, target=i64, under=i64, at=i64)
    @cython.locals(starts_row=bint, onto_card=bint, from_tableau=bint)
    cdef i64 greed(self, i64 move) noexcept nogil
