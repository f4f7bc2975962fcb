cimport cython

from .search cimport Search, i64

cdef i64 ROOM, STOCK, TABLEAU, WASTE, GAP, LINKS, LONGEST_LINE

cdef class SingleCardSearch(Search):
    cdef int[::1] cards, saved, shuffles
    cdef i64 places, ranks, total, redeals
    cdef public bint may_turn, greedy

    @cython.locals(at=i64, index=i64)
    cpdef void load(self, bytes packed)
    cdef void offer(self) noexcept nogil
    cdef void attempt(self, i64 source, i64 target) noexcept nogil
    @cython.locals(bits=i64, place=i64)
    cdef bint is_stored(self) noexcept nogil
    cdef void unpack(self, i64 node) noexcept nogil

cdef class GridSearch(SingleCardSearch):
    cdef int[::1] wanted

    @cython.locals(starts_row=bint, wanted=i64)
    cdef void expand(self) noexcept nogil
    @cython.locals(length=i64)
    cdef i64 sorted_length(self, i64 first) noexcept nogil
    @cython.locals(source=i64)
    cdef void redeal(self) noexcept nogil
    @cython.locals(left=i64, strays=i64, depth=i64)
    cdef void offer(self) noexcept nogil

cdef class AccordionSearch(SingleCardSearch):
    cdef int[::1] lags

    @cython.locals(rank=i64, place=i64, least=i64)
    cdef i64 sweeping(self, i64 length) noexcept nogil
    @cython.locals(length=i64)
    cdef i64 length(self) noexcept nogil
    cdef bint matches(self, i64 one, i64 other) noexcept nogil
    @cython.locals(source=i64, target=i64)
    cdef void expand(self) noexcept nogil
    @cython.locals(matches=i64, distance=i64, place=i64)
    cdef void offer(self) noexcept nogil
