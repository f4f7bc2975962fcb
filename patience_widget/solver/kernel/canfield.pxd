cimport cython

from .search cimport Search, i64

cdef i64 PACK, PAIRS, LOW_PAIRS, LOW_HALVES, BASES, TO_FOUNDATION, TO_TABLEAU, WON, LOST, LONGEST_PROBE

cdef i64 either(i64 cards) noexcept nogil
cdef i64 both(i64 cards) noexcept nogil
cdef i64 outnumbering(i64 these, i64 those) noexcept nogil
cdef i64 size(i64 cards) noexcept nogil
cdef i64 wanted(i64 out) noexcept nogil
cdef i64 safe(i64 out) noexcept nogil

cdef class CanfieldSearch(Search)
cdef class RelaxedCanfield(CanfieldSearch)

cdef class CanfieldSearch(Search):
    cdef public RelaxedCanfield relaxed
    cdef dict switches
    cdef i64[::1] bits, talon, row, reserve_top, reserve_cards
    cdef i64 node, only_step, talon_size, piles, turn
    cdef bint singly, compulsory, refills, reserve_wins, waste_waits
    cdef public i64 stock_cost, tableau_cost, pile_cost, reserve_cost, unseen, stop_at

    @cython.locals(pointer=i64, at=i64, reserve=i64, stock=i64, tableau=i64, bottoms=i64)
    cpdef void start(self, bytes packed)
    cdef i64 showing(self, i64 node) noexcept nogil
    cdef void unpack(self, i64 node) noexcept nogil
    cdef void expand(self) noexcept nogil
    cdef bint is_hopeless(self, i64 tableau, i64 bottoms, i64 stock, i64 reserve) noexcept nogil
    cdef i64 useful(self, i64 tableau, i64 bottoms, i64 stock, i64 top, i64 next_up) noexcept nogil
    @cython.locals(length=i64)
    cdef bint play_stock(
        self, i64 tableau, i64 bottoms, i64 stock, i64 pointer, i64 reserve, i64 up, i64 down
    ) noexcept nogil
    cdef void begin(self, i64 step) noexcept nogil
    cdef bint is_passed_over(self) noexcept nogil
    cdef i64 pile_count(self, i64 tableau) noexcept nogil
    @cython.locals(in_step=bint, won=bint)
    cdef void offer(self, i64 tableau, i64 bottoms, i64 stock, i64 pointer, i64 reserve) noexcept nogil

cdef class RelaxedCanfield(CanfieldSearch):
    cdef int[::1] stack
    cdef i64 height
    cdef bint winning

    cdef bint is_lost(self, i64 tableau, i64 bottoms, i64 stock, i64 reserve) noexcept nogil
    cdef bint is_new(self) noexcept nogil
    cdef void queue(self, i64 group, i64 score, bint won) noexcept nogil
    cdef void push(self, i64 node) noexcept nogil
