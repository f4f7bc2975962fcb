cimport cython

from .search cimport Search, i64

cdef i64 ROOM, DEAL, FACE_DOWN, ONE, FAR, BUILDS, MOVES, JOINED, FOLLOWS
cdef i64 MOVE, WRONG, LOOSE, TURN, FIELD

cdef class ShortcutSearch(Search):
    cdef i64 pack_size, reserves, tableau, cells, foundations, talon, turn, singly, deals_rows
    cdef i64 no_gaps, whole_suits, refills, take_back, single_cards, part_piles, supermoves
    cdef i64 gaps_are_room, open_gaps, waste_waits, pile_limit, suit_size, out
    cdef i64 first_pointer, first_redeals, pointer, redeals, cost, entries, touched, move, mark
    cdef i64 limit, next_draw, redeals_wanted, last_node, last_step
    cdef bint runs_are_free
    cdef i64 free_cell, free_cells, gaps, reserve_left
    cdef int[::1] faces, suits, heights, fills_gap, pairs, home_suits, first_sizes, first_down
    cdef int[::1] cards, sizes, down, wanted, above, least, turns, costs, bounds, steps
    cdef i64[::1] estimates, saved_key, marks, log

    @cython.locals(move=i64, source=i64, target=i64, size=i64, step=i64)
    cpdef list steps_of(self, list moves)
    @cython.locals(step=i64, node=i64)
    cpdef void start(self, list steps, i64 first, i64 last)
    @cython.locals(node=i64)
    cpdef shortcut(self)
    @cython.locals(card=i64, place=i64, at=i64)
    cdef void restart(self) noexcept nogil
    @cython.locals(at=i64)
    cdef void swap(self, i64 one, i64 other) noexcept nogil
    @cython.locals(place=i64, at=i64, under=i64)
    cdef void want_this(self) noexcept nogil
    @cython.locals(at=i64, onto=i64)
    cdef i64 step_of(self, i64 source, i64 target, i64 size) noexcept nogil
    @cython.locals(card=i64, source=i64, target=i64, at=i64, size=i64)
    cdef bint take(self, i64 step) noexcept nogil
    @cython.locals(place=i64)
    cdef i64 place_for(self, i64 card, i64 onto) noexcept nogil
    @cython.locals(at=i64)
    cdef i64 index_in(self, i64 place, i64 card) noexcept nogil
    cdef i64 index_of(self, i64 card) noexcept nogil
    @cython.final
    cdef inline bint is_foundation(self, i64 place) noexcept nogil
    @cython.final
    cdef inline i64 under(self, i64 place, i64 at) noexcept nogil
    @cython.final
    cdef inline i64 pair(self, i64 card, i64 under) noexcept nogil
    @cython.locals(place=i64)
    cdef i64 home_for(self, i64 card) noexcept nogil
    @cython.locals(card=i64, value=i64, word=i64, bit=i64)
    @cython.final
    cdef inline void record(self, i64 place, i64 at) noexcept nogil
    @cython.locals(at=i64, place=i64, card=i64, first=i64)
    cdef void unpack(self, i64 node) noexcept nogil
    @cython.locals(left=i64)
    @cython.final
    cdef inline i64 turned(self, i64 pointer) noexcept nogil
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
    @cython.locals(place=i64, source=i64)
    cdef void expand(self) noexcept nogil
    @cython.locals(end=i64, card=i64, pieces=i64, size=i64, pair=i64)
    cdef void play_from(self, i64 source) noexcept nogil
    @cython.locals(size=i64, pointer=i64, index=i64, card=i64, redealt=bint)
    cdef void play_from_talon(self) noexcept nogil
    @cython.locals(lowest=i64, place=i64, source=i64, card=i64)
    cdef bint put_up_safe_card(self) noexcept nogil
    cdef bint can_go_out(self, i64 card) noexcept nogil
    @cython.locals(at=i64, card=i64, under=i64)
    cdef bint is_idle(self, i64 source, i64 size) noexcept nogil
    cdef void play_off_tableau(self, i64 source, i64 card, i64 size) noexcept nogil
    @cython.locals(drawn=bint, to_gap=bint, cards=i64, target=i64, height=i64, gaps=i64)
    cdef void play_to_tableau(self, i64 source, i64 card, i64 size, i64 pieces) noexcept nogil
    @cython.locals(step=i64)
    cdef void attempt(self, i64 source, i64 target, i64 size) noexcept nogil
    @cython.locals(total=i64, place=i64, moves=i64, turns=i64, loose=i64, node=i64)
    cdef i64 offer(self, i64 step) noexcept nogil
    cdef void arrive(self, i64 step) noexcept nogil
    @cython.locals(total=i64, is_out=bint, at=i64, wanted=i64)
    cdef i64 estimate(self, i64 place) noexcept nogil
    @cython.locals(total=i64, under=i64, stirred=bint, parked=bint, blocks=bint, suit=i64, at=i64, card=i64, wanted=i64, pair=i64)
    cdef i64 estimate_pile(self, i64 place) noexcept nogil
    @cython.locals(total=i64, last=i64, buried=bint, suit=i64, at=i64, card=i64, packet=i64, ahead=i64)
    cdef i64 estimate_talon(self) noexcept nogil
