ctypedef long long i64

cdef i64 GROUPS, LEVELS, FIRST_SLOTS, LONGEST_TRAIL, LINKS, LOW_32, MIXER

cdef class Search:
    cdef i64[::1] words, slots, key, trail, route
    cdef int[::1] links, heads, lowest, highest
    cdef i64 width, slot_count, indexed, groups, allowance, quota, sought
    cdef i64 trail_length, route_length, best_level, work, found
    cdef public i64 first_quota, depth_cost
    cdef readonly i64 capacity, count, aside, waiting, goal, best, group, parent
    cdef readonly bint overflowed

    cpdef void clear(self)
    cpdef bint advance(self, i64 limit, i64 work)
    cdef void unpack(self, i64 node) noexcept nogil
    cdef void expand(self) noexcept nogil
    cdef bint is_open(self, i64 limit) noexcept nogil
    cdef void run(self, i64 limit, i64 work) noexcept nogil
    cdef i64 pop(self) noexcept nogil
    cdef bint is_new(self) noexcept nogil
    cdef void queue(self, i64 group, i64 score, bint won) noexcept nogil
    cdef bint claim(self, i64 node) noexcept nogil
    cdef bint holds(self, i64 node) noexcept nogil
    cdef void note(self, i64 step) noexcept nogil
