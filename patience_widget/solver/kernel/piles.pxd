cimport cython

from .search cimport Search, i64

cdef i64 STOCK, WASTE, RESERVE, TABLEAU, ROOM, BREAK, FACE_UP, ONE

cdef class PileArrays(Search):
    cdef int[::1] cards, sizes, down, talon, order, journal, home, height, starts
    cdef i64[::1] present
    cdef i64 cells, foundations, places, total, turn, refill, per_suit, talon_words, pile_words
    cdef i64 talon_size, pointer, redeals, entries, word, bit
    cdef bint singly, compulsory

    @cython.locals(at=i64, index=i64, height=i64)
    cpdef void load(self, bytes packed)
    cdef void lay_talon(self) noexcept nogil
    cdef i64 top(self, i64 place) noexcept nogil
    cdef void play(self, i64 source, i64 target, i64 count) noexcept nogil
    cdef void shift(self, i64 source, i64 target, i64 count) noexcept nogil
    cdef void carry(self, i64 source, i64 target, i64 count) noexcept nogil
    @cython.locals(row=i64, at=i64)
    cdef void rewind(self, i64 entries) noexcept nogil
    cdef void settle(self) noexcept nogil
    cdef bint settle_place(self, i64 place) noexcept nogil
    cdef void pack(self) noexcept nogil
    cdef bint precedes(self, i64 one, i64 other) noexcept nogil
    cdef void write(self, i64 token) noexcept nogil
    cdef void unpack(self, i64 node) noexcept nogil
