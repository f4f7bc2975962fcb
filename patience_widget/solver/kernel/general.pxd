cimport cython

from .piles cimport PileArrays
from .search cimport i64

cdef i64 STOCK, WASTE, RESERVE, TABLEAU, ROOM, RUNS, BUILDS

cdef class GeneralSearch(PileArrays):
    cdef int[::1] builds, weights, distance
    cdef i64 gap, gaps, cell, free_cells, safe_suits, gap_ranks
    cdef bint open_gaps, gaps_are_room, waste_waits, take_back, single_cards, whole_piles
    cdef bint part_piles, supermoves, reserve_wins, free_turning
    cdef public bint may_turn, greedy

    cdef void survey(self) noexcept nogil
    cdef void expand(self) noexcept nogil
    cdef bint play_safe_card(self) noexcept nogil
    @cython.locals(builders=i64, others=i64, reached=i64, suit=i64, other=i64)
    cdef bint is_safe(self, i64 card) noexcept nogil
    @cython.locals(redealt=bint)
    cdef void play_stock(self) noexcept nogil
    cdef void play_from(self, i64 source) noexcept nogil
    cdef void play_to_tableau(self, i64 source, i64 card, i64 count) noexcept nogil
    cdef void attempt(self, i64 source, i64 target, i64 count) noexcept nogil
    @cython.locals(group=i64, left=i64, concealed=i64, won=bint)
    cdef void offer(self) noexcept nogil
    @cython.locals(soonest=i64, total=i64, dug=i64, buried=i64, smothered=i64, way=i64, breaks=i64, bends=i64, blocking=i64, gaps=i64)
    cdef i64 cost(self, i64 left, i64 concealed) noexcept nogil
