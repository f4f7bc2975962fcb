cimport cython

from .search cimport i64

cdef i64 BLANK, ROOM, LOW_32, DEALING, PLAYING

cdef class RolloutPiles:
    cdef int[::1] cards, sizes, down, hand, known, unseen
    cdef int[::1] in_goal, covers, automatic, homes_from, home, height
    cdef i64[::1] dice
    cdef i64 stock, waste, reserves, tableau, cells, foundations, places, discard, ranks, total
    cdef i64 turn, redeal, packet, gathers, clock, closed, automatics, first_filler, last_filler
    cdef i64 first_left, spare, to_put_out, goal_spare, unseen_count, base, redeals, in_way
    cdef bint singly, reshuffles, pairs, whole_suits, grid, accordion, bases_go_up, has_covers
    cdef bint waste_refills, changed

    @cython.locals(at=i64, left=i64, size=i64, card=i64, place=i64, height=i64)
    cdef void deal(self) noexcept nogil
    @cython.locals(a=i64, b=i64, c=i64, d=i64)
    cdef i64 below(self, i64 stream, i64 limit) noexcept nogil
    cdef i64 top(self, i64 place) noexcept nogil
    @cython.locals(cards=i64)
    cdef i64 held(self, i64 first, i64 stop) noexcept nogil
    @cython.locals(card=i64, length=i64)
    cdef i64 sorted_length(self, i64 first) noexcept nogil
    @cython.locals(left=i64, row=i64)
    cdef i64 cards_left(self) noexcept nogil
    cdef i64 cards_to_goal(self) noexcept nogil
    @cython.locals(arrived=i64)
    cdef bint is_covered(self, i64 place) noexcept nogil
    @cython.locals(row=i64, at=i64)
    cdef i64 started_by(self, i64 card) noexcept nogil
    @cython.locals(source=i64, target=i64)
    cdef void play(self, i64 move) noexcept nogil
    @cython.locals(left=i64, first=i64, onto=i64, together=bint)
    cdef void carry(self, i64 source, i64 target, i64 count) noexcept nogil
    @cython.locals(left=i64, place=i64)
    cdef void turn_stock(self) noexcept nogil
    @cython.locals(at=i64, card=i64)
    cdef void shuffle_hand(self, i64 count) noexcept nogil
    @cython.locals(count=i64, first=i64, at=i64)
    cdef void gather(self) noexcept nogil
    @cython.locals(count=i64, rows=i64, row=i64, first=i64, place=i64)
    cdef void redeal_grid(self) noexcept nogil
    cdef void settle(self) noexcept nogil
    @cython.locals(place=i64, card=i64)
    cdef bint make_due_move(self) noexcept nogil
    @cython.locals(source=i64, step=i64)
    cdef bint refill(self, i64 gap) noexcept nogil
    @cython.locals(last=i64, count=i64, target=i64)
    cdef bint put_suit_out(self) noexcept nogil
