cimport cython

from .keys cimport PileKeys
from .search cimport i64

cdef i64 BLANK, BUILDS, COST, FIELDS, MET, RESERVE, ROOM, RUNS, SHAPE, STAMP, WASTE, ONE, FAR, STAMPS
cdef i64 MIXER

cdef class PileCosts(PileKeys):
    cdef int[::1] builds, distance, nearest, met
    cdef i64[::1] carriers, builders
    cdef i64 stamp, home_stamp, heap_stamp, heap, first_redeals, breaks, left, concealed
    cdef i64 kinds, salt
    cdef readonly i64 stage
    cdef public i64 by_stock, by_concealed, by_left, by_breaks, w_move, w_alike
    cdef public i64 w_left, w_talon, w_reserve, w_reserve_stranded, w_reserve_far, w_uneven
    cdef public i64 w_heap, w_early_heap, w_smothered, w_heap_rise, w_redeal, w_unwelcome
    cdef public i64 w_pile, w_tall, w_down, w_deep, w_low_bottom, w_covering, w_buried, w_over_suit
    cdef public i64 w_bend, w_blocking, w_run_disorder, w_plain_break, w_mixed, w_dug, w_far_break
    cdef public i64 w_disorder, w_rise, w_over_carrier, w_first_break, w_early_break, w_stranded
    cdef public i64 w_heap_over_suit, w_heap_covering, w_reserve_covering
    cdef public i64 w_cell, w_cell_far, w_no_gap, w_no_room, w_little_room, w_stale

    @cython.locals(kind=i64)
    cpdef void forget_costs(self)
    @cython.locals(cards=i64, place=i64)
    cdef i64 held(self, i64 first, i64 end) noexcept nogil
    @cython.locals(stage=i64, clock=i64, place=i64)
    cdef i64 judge(self) noexcept nogil
    @cython.locals(kind=i64, total=i64, times=i64, first=i64, place=i64)
    cdef i64 staleness(self) noexcept nogil
    @cython.locals(card=i64, under=i64)
    cpdef void index_builds(self)
    @cython.locals(stamp=i64, nearest=i64, card=i64, at=i64, wait=i64, place=i64)
    cdef void measure(self) noexcept nogil
    @cython.locals(total=i64, most=i64, place=i64)
    cdef i64 cost(self) noexcept nogil
    @cython.locals(total=i64, gaps=i64, tops=i64, taken=i64, first=i64, card=i64, free=i64, near=i64, at=i64, place=i64)
    cdef i64 tableau_cost(self) noexcept nogil
    @cython.locals(total=i64, lead=i64, soonest=i64, way=i64, breaks=i64, below=i64, card=i64, under=i64, distance=i64, at=i64, size=i64, down=i64, suit=i64)
    cdef i64 pile_cost(self, i64 place, i64 first) noexcept nogil
    @cython.locals(stamp=i64, soonest=i64, smothered=i64, unlinked=i64, over_suit=i64, covering=i64, suit=i64, at=i64, under=i64, card=i64)
    cdef i64 heap_cost(self) noexcept nogil
    @cython.locals(total=i64, size=i64, beside=i64, excess=i64, at=i64, rank=i64, place=i64)
    cdef i64 still_cost(self) noexcept nogil
