cimport cython

from .search cimport i64
from .shortcut_piles cimport ShortcutPiles

cdef i64 BUILDS, LOOSE, MOVE, MOVES, ROOM, TURN, WRONG

cdef class ShortcutCosts(ShortcutPiles):
    cdef i64 mark
    cdef int[::1] fills_gap, wanted, least
    cdef i64[::1] marks

    @cython.locals(place=i64, at=i64, under=i64)
    cdef void want_this(self) noexcept nogil
    @cython.locals(total=i64, is_out=bint, at=i64, wanted=i64)
    cdef i64 estimate(self, i64 place) noexcept nogil
    @cython.locals(total=i64, under=i64, stirred=bint, parked=bint, blocks=bint, suit=i64, at=i64, card=i64, wanted=i64, pair=i64)
    cdef i64 estimate_pile(self, i64 place) noexcept nogil
    @cython.locals(total=i64, last=i64, buried=bint, suit=i64, at=i64, card=i64, packet=i64, ahead=i64)
    cdef i64 estimate_talon(self) noexcept nogil
