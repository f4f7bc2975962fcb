cimport cython

from .canfield cimport CanfieldSearch, both, either, outnumbering, safe, size, wanted
from .search cimport i64

cdef i64 PACK, LOW_PAIRS, KINGS, TO_FOUNDATION, TO_TABLEAU, ONE_REDEAL, SLOTS, MOST_REDEALS

cdef i64 following(i64 cards) noexcept nogil
cdef i64 preceding(i64 cards) noexcept nogil

cdef class KlondikeSearch(CanfieldSearch):
    cdef i64[::1] beneath, next_run, next_bottom
    cdef i64 reserves, loose, to_hand
    cdef bint take_back

    @cython.locals(at=i64, stock=i64, tableau=i64, bottoms=i64, hidden=i64, pointer=i64, redeals=i64, under=i64, run=i64, bottom=i64, beneath=i64, card=i64, down=i64, height=i64, reserve=i64)
    cpdef void start(self, bytes packed)
    @cython.locals(rest=i64, hidden=i64, fitting=i64, card=i64)
    cdef void expand(self) noexcept nogil
    cdef i64 showing(self, i64 node) noexcept nogil
    cdef i64 exposed(self, i64 tableau, i64 bottoms) noexcept nogil
    @cython.locals(cards=i64, count=i64, at=i64)
    cdef i64 shown(self, i64 talon, i64 pointer) noexcept nogil
    @cython.locals(cards=i64, before=i64)
    cdef i64 movable_spares(self, i64 to_hand, i64 out, i64 fitting) noexcept nogil
    @cython.locals(cards=i64, before=i64)
    cdef i64 useful_spares(self, i64 pairs, i64 spare, i64 out) noexcept nogil
    cdef void leave(self, i64 card, i64 tableau, i64 bottoms, i64 stock, i64 pointer, i64 covered) noexcept nogil
    @cython.locals(spare=i64, seated=i64, before=i64, gap=bint, card=i64)
    cdef bint is_blocked(self, i64 tableau, i64 bottoms, i64 stock, i64 out) noexcept nogil
    @cython.locals(card=i64, score=i64, last_packet=i64)
    cdef void offer(self, i64 tableau, i64 bottoms, i64 stock, i64 pointer, i64 covered) noexcept nogil
