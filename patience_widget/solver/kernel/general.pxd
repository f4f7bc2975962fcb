cimport cython

from .piles cimport PileArrays
from .search cimport i64

cdef i64 STOCK, WASTE, RESERVE, ROOM, PAIR, RUNS, BUILDS, MOVES, JOINED, ON_HOLE, ALL_OUT, NO_RESERVE

cdef class GeneralSearch(PileArrays):
    cdef int[::1] builds, twin, weights, distance
    cdef i64 gap, gaps, cell, free_cells, safe_suits, gap_ranks, limit, spare, aim
    cdef bint open_gaps, gaps_are_room, waste_waits, single_cards, between_piles
    cdef bint part_piles, supermoves, free_turning, pairs, outranked, stock_pairs, no_gaps
    cdef bint waste_empty
    cdef public bint may_turn, greedy, take_back

    cdef void survey(self) noexcept nogil
    cdef void expand(self) noexcept nogil
    @cython.locals(one=i64, other=i64)
    cdef void play_pairs(self) noexcept nogil
    cdef bint is_outranked(self, i64 card) noexcept nogil
    cdef bint sink_takes(self, i64 card) noexcept nogil
    cdef bint play_safe_card(self) noexcept nogil
    @cython.locals(builders=i64, others=i64, reached=i64, suit=i64, other=i64)
    cdef bint is_safe(self, i64 card) noexcept nogil
    @cython.locals(redealt=bint)
    cdef void play_stock(self) noexcept nogil
    @cython.locals(pieces=i64, taken=i64, choice=i64)
    cdef void play_from(self, i64 source) noexcept nogil
    @cython.locals(gaps=i64, room=i64)
    cdef void play_to_tableau(self, i64 source, i64 card, i64 count, i64 pieces) noexcept nogil
    @cython.locals(cards=i64)
    cdef i64 held(self, i64 first, i64 end) noexcept nogil
    cdef void attempt(self, i64 source, i64 target, i64 count) noexcept nogil
    @cython.locals(group=i64, left=i64, concealed=i64, won=bint, place=i64)
    cdef void offer(self) noexcept nogil
    @cython.locals(soonest=i64, total=i64, dug=i64, buried=i64, smothered=i64, way=i64, breaks=i64, bends=i64, blocking=i64, gaps=i64, mixed=i64, tall=i64)
    cdef i64 cost(self, i64 left, i64 concealed) noexcept nogil
