cimport cython

from .search cimport Search, i64

cdef i64 STOCK, WASTE, RESERVE, TABLEAU, ROOM, PAIR, BLANK, ONE

cdef class PileArrays(Search):
    cdef int[::1] cards, sizes, down, talon, numbered, journal, home, height, starts
    cdef int[::1] gathered, gathered_sizes, wanted, shuffles, automatic, covers
    cdef i64[::1] present
    cdef i64 tableau, cells, foundations, sink, places, total, ranks, turn, refill, per_suit
    cdef i64 talon_size, pointer, redeals, entries
    cdef i64 automatics, gathers, reshuffles, clock, base, base_entry
    cdef bint singly, compulsory, waste_refills, has_hole, turns_to_hole, deals_rows, whole_suits
    cdef bint still, base_chosen, closed, has_covers

    @cython.locals(at=i64, index=i64, height=i64)
    cpdef void load(self, bytes packed)
    cdef void set_base(self, i64 base) noexcept nogil
    cdef void lay_talon(self) noexcept nogil
    cdef i64 top(self, i64 place) noexcept nogil
    @cython.locals(arrived=i64)
    cdef bint is_covered(self, i64 place) noexcept nogil
    cdef void play(self, i64 source, i64 target, i64 count) noexcept nogil
    cdef void shift(self, i64 source, i64 target, i64 count) noexcept nogil
    cdef void carry(self, i64 source, i64 target, i64 count) noexcept nogil
    @cython.locals(count=i64, source=i64, card=i64)
    cdef void gather(self) noexcept nogil
    @cython.locals(count=i64)
    cdef void ungather(self) noexcept nogil
    @cython.locals(row=i64, at=i64)
    cdef void rewind(self, i64 entries) noexcept nogil
    @cython.locals(scan=i64)
    cdef void settle(self) noexcept nogil
    @cython.locals(source=i64)
    cdef bint settle_place(self, i64 place) noexcept nogil
    @cython.locals(count=i64)
    cdef bint put_suit_out(self) noexcept nogil
    cdef bint order_matters(self) noexcept nogil
