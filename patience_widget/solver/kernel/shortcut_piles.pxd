cimport cython

from .search cimport Search, i64

cdef i64 DEAL, FOLLOWS, ROOM, TOO_LONG, FACE_DOWN, ONE

cdef class ShortcutPiles(Search):
    cdef i64 pack_size, reserves, tableau, cells, foundations, talon, turn, singly, deals_rows
    cdef i64 whole_suits, refills, suit_size, out, first_pointer, first_redeals
    cdef i64 pointer, redeals, cost, entries, touched, move
    cdef int[::1] faces, suits, heights, builds, home_suits, first_sizes, first_down
    cdef int[::1] cards, sizes, down, above, costs
    cdef i64[::1] saved_key, log

    @cython.locals(card=i64, place=i64, at=i64)
    cdef void restart(self) noexcept nogil
    cdef bint is_foundation(self, i64 place) noexcept nogil
    cdef i64 under(self, i64 place, i64 at) noexcept nogil
    cdef i64 pair(self, i64 card, i64 under) noexcept nogil
    @cython.locals(place=i64)
    cdef i64 home_for(self, i64 card) noexcept nogil
    @cython.locals(card=i64, value=i64, word=i64, bit=i64)
    cdef void record(self, i64 place, i64 at) noexcept nogil
    @cython.locals(at=i64, place=i64, card=i64, first=i64)
    cdef void lay_out(self, i64 node) noexcept nogil
    @cython.locals(left=i64)
    cdef i64 turned(self, i64 pointer) noexcept nogil
    @cython.locals(moves=i64, redealt=bint)
    cdef i64 turn_to(self, i64 index) noexcept nogil
    @cython.locals(row=i64, height=i64, at=i64)
    cdef void shift(self, i64 source, i64 target, i64 size) noexcept nogil
    @cython.locals(entry=i64, source=i64, target=i64, size=i64, row=i64, end=i64, at=i64)
    cdef void rewind(self) noexcept nogil
    @cython.locals(reserve=i64)
    cdef void play(self, i64 source, i64 target, i64 size) noexcept nogil
    @cython.locals(place=i64)
    cdef void deal(self) noexcept nogil
    @cython.locals(size=i64, end=i64, at=i64, target=i64)
    cdef void remove_suit(self, i64 place) noexcept nogil
    @cython.locals(at=i64, onto=i64)
    cdef i64 step_of(self, i64 source, i64 target, i64 size) noexcept nogil
    @cython.locals(card=i64, source=i64, target=i64, at=i64, size=i64)
    cdef bint take(self, i64 step) noexcept nogil
    @cython.locals(place=i64)
    cdef i64 place_for(self, i64 card, i64 onto) noexcept nogil
    @cython.locals(at=i64)
    cdef i64 index_in(self, i64 place, i64 card) noexcept nogil
    cdef i64 index_of(self, i64 card) noexcept nogil
    @cython.locals(at=i64)
    cdef void swap(self, i64 one, i64 other) noexcept nogil
    @cython.locals(move=i64, source=i64, target=i64, size=i64, step=i64)
    cpdef list steps_of(self, list moves)
