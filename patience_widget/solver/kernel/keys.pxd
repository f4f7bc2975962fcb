cimport cython

from .piles cimport PileArrays
from .search cimport i64

cdef i64 RESERVE, ROOM, UNDER, TOKEN, FIRST_OVER, NEXT
cdef i64 FACE_DOWN, TOKENS, NUMBER_BITS, WORD_BITS, MET, STAMP, FIELDS

cdef class PileKeys(PileArrays):
    cdef int[::1] tree, numbers, order
    cdef i64 talon_words, most_piles, known_piles

    @cython.locals(at=i64, token=i64)
    cpdef void forget_piles(self)
    @cython.locals(row=i64, size=i64, height=i64, token=i64)
    cdef i64 number(self, i64 place) noexcept nogil
    @cython.locals(pile=i64, first=i64)
    cdef i64 pile_over(self, i64 under, i64 token) noexcept nogil
    @cython.locals(header=i64, word=i64, number=i64, at=i64, second=i64, bits=i64, used=i64, place=i64, size=i64, in_cell=bint)
    cdef void pack(self) noexcept nogil
    @cython.locals(word=i64, changed=bint, both=i64, used=i64, number=i64, at=i64, place=i64)
    cdef void unpack(self, i64 node) noexcept nogil
    @cython.locals(row=i64, valid=i64, size=i64, down=i64, height=i64, token=i64)
    cdef void lay_pile(self, i64 place, i64 pile) noexcept nogil
