cimport cython

from .costs cimport PileCosts
from .search cimport i64

cdef i64 STOCK, WASTE, RESERVE, ROOM, PAIR, BUILDS, MOVES, JOINED, ON_HOLE, ALL_OUT, NO_RESERVE
cdef i64 BLANK, RUNS, LINKS, ONE, FIRST_LEVEL

cdef class GeneralSearch(PileCosts):
    cdef int[::1] twin
    cdef i64 gap, gaps, cell, free_cells, safe_suits, gap_ranks, limit, spare, aim, tops, scale
    cdef i64 base_carries
    cdef readonly i64 least_to_do, cheapest, least_cost
    cdef bint open_gaps, gaps_are_room, waste_waits, single_cards, between_piles
    cdef bint part_piles, supermoves, skips_turns, pairs, outranked, stock_pairs, no_gaps
    cdef bint waste_empty, forces_safe, safe_waste, can_take_back, any_order, keeps_runs
    cdef bint coverable, turns_freely, counts_cards
    cdef public bint may_turn, greedy, take_back, hasty

    cdef void survey(self) noexcept nogil
    cdef void expand(self) noexcept nogil
    @cython.locals(one=i64, other=i64)
    cdef void play_pairs(self) noexcept nogil
    cdef bint is_outranked(self, i64 card) noexcept nogil
    cdef bint sink_takes(self, i64 card) noexcept nogil
    @cython.locals(chosen=i64, lowest=i64, card=i64, source=i64)
    cdef bint play_safe_card(self) noexcept nogil
    @cython.locals(builders=i64, theirs=i64, home=i64, height=i64, other=i64, at=i64)
    cdef i64 safe_home(self, i64 card) noexcept nogil
    @cython.locals(redealt=bint)
    cdef void play_stock(self) noexcept nogil
    @cython.locals(at=i64, card=i64)
    cdef bint play_safe_stock_card(self) noexcept nogil
    cdef void make(self, i64 source, i64 target, i64 count) noexcept nogil
    cdef void offer_safely(self) noexcept nogil
    cdef bint is_playable(self, i64 card) noexcept nogil
    cdef bint can_go_up(self, i64 card) noexcept nogil
    cdef bint splits_idly(self, i64 place, i64 height) noexcept nogil
    cdef bint is_in_run(self, i64 place, i64 height) noexcept nogil
    @cython.locals(pieces=i64, taken=i64, choice=i64)
    cdef void play_from(self, i64 source) noexcept nogil
    @cython.locals(gaps=i64, room=i64)
    cdef void play_to_tableau(self, i64 source, i64 card, i64 count, i64 pieces) noexcept nogil
    cdef void attempt(self, i64 source, i64 target, i64 count) noexcept nogil
    cdef void offer(self) noexcept nogil
    @cython.locals(won=bint, cost=i64)
    cdef void rank(self) noexcept nogil
    cpdef i64 cost_of(self, i64 node)
