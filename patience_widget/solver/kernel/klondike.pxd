cimport cython

from .general cimport GeneralSearch
from .piles cimport PileArrays
from .search cimport i64

cdef i64 ALL_OUT, WASTE, RESERVE, TABLEAU, ROOM, ONE, SUIT, KING

cdef class KlondikeSearch(GeneralSearch):
    cdef int[::1] whole

    @cython.locals(at=i64)
    cdef i64 first_of_run(self, i64 place) noexcept nogil
    cdef i64 carrier(self, i64 card) noexcept nogil
    @cython.locals(cards=i64)
    cdef i64 off_tableau(self) noexcept nogil
    @cython.locals(cards=i64, suit=i64)
    cdef i64 out(self) noexcept nogil
    cdef void pack(self) noexcept nogil
    @cython.locals(placed=i64, place=i64, rank=i64, card=i64)
    cdef void unpack(self, i64 node) noexcept nogil
    @cython.locals(suit=i64, card=i64)
    cdef void expand(self) noexcept nogil
    @cython.locals(size=i64, at=i64)
    cdef bint put_up(self, i64 card) noexcept nogil
    @cython.locals(up=i64, to_hand=i64, spare=i64, bare=i64, seated=i64, before=i64, carriers=i64, black=i64, red=i64, held=i64, suit=i64, above=i64, card=i64, at=i64, cleared=i64, gap=bint, leaves=bint)
    cdef bint is_blocked(self) noexcept nogil
